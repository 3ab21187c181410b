"""Draws shots. The bright part of a shot is one tick's travel, which is what can hit, and the rest is a faint trail.

There may be a thousand shots, so no Python runs for any one of them. NumPy rounds each shot's angle, length and kind to
the number of a baked sprite, and one call blits them all.
"""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.content.specs import Team
from game.content.specs.cards import ShotForm
from game.sim.vectors import ahead
from game.ui.field.devices import family_color
from game.ui.gfx.batch import SpriteBatch, Stamp
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import Floats, baked, cut_out, from_light, trimmed, turned
from game.view.card_looks import color_and_form
from game.view.views import ShotTable

ANGLES = 128
PLAIN_STRIDE = 4  # A shot with no trail is short, so every fourth angle will do.
LENGTHS, LENGTH_STEP = 33, 2  # How many lengths are baked, and the field units between two.
FRESH, TRAILING, PLAIN = range(3)  # A shot's tail. A fresh one has a halo, and no trail yet.
LIGHT, HEAVY, BANKED = range(3)  # A shot's weight.
GIRTHS = (1.0, 1.3, 2.0)
RED, KINDS = 1, 18  # A shot's kind is 0 for plain blue, 1 for red, and then one for each other look that has been seen.
KEY_SHAPE = (ANGLES, LENGTHS, 3, KINDS, 3)  # Angle, length, tail, kind and weight.
MEGABYTES = 8  # Of sprites. Cut-outs keep only their solid pixels, and take far less.
TRAIL, LANCE_TRAIL = 30.0, 52.0
FORM_HALO = 9.0  # The least that has room for any family's form.
TRAIL_FROM = 70.0  # The distance after which a trail cannot reach back past the muzzle, or through a wall.
# A build fills the field with blue shots. They are this dim, so that they outshine no threat and no weak side.
OWN_LIGHT, OWN_HEART = 0.8, 0.15
HEAVY_DAMAGE = 18
HALO = {"blue": 10.0, "red": 16.0}
PLAIN_HALO = {"blue": 4.0, "red": 7.0}


class ShotShape(NamedTuple):
    color: Color
    dart: bool
    girth: float
    length: int
    trail: float
    halo: float
    form: ShotForm = "needle"

    @property
    def span(self) -> float:
        return self.halo + self.length + max(self.trail, self.halo)


class ShotLook(NamedTuple):
    family: int  # As in `ShotView.look`.
    second_player: bool


TEAM_LOOK = ShotLook(0, second_player=False)


class ShotSprites:
    """Blue shots are thin, in the form of their family. Red ones are fat darts, which hide all that is behind them."""

    def __init__(self, palette: Palette) -> None:
        self._looks = [TEAM_LOOK, TEAM_LOOK]  # By kind.
        bake = partial(_stamp, palette, self._looks)
        self._batch = SpriteBatch(bake, math.prod(KEY_SHAPE), MEGABYTES, pygame.BLEND_PREMULTIPLIED)
        self._cut_outs = SpriteBatch(partial(_cut_out_stamp, palette, self._looks), math.prod(KEY_SHAPE), MEGABYTES, 0)

    def draw(self, pen: Pen, shots: ShotTable, team: Team, alpha: float, plain: bool, crowded: bool = False) -> None:
        """Draws one team's shots. The blue team's go under the hulls and their marks, and the red team's over all."""
        if not shots or not len(columns := shots.columns.compress(shots.columns["red"] == (team == "red"))):
            return
        step = columns["step"]
        straight = columns["straight"]  # Ticks since it was fired or last turned.
        travel = np.abs(step)
        # A late build's shots come in so many looks and speeds that their sprites would not all fit in memory.
        every = 1 if team == "red" else 2
        length = np.minimum(np.rint(travel / (LENGTH_STEP * every)) * every, LENGTHS - 1).astype(np.intp)
        stride = PLAIN_STRIDE if plain else 1
        angle = np.rint(np.angle(step) * (ANGLES / stride / math.tau)).astype(np.intp) * stride % ANGLES
        tail = PLAIN if plain else np.where(travel * straight > TRAIL_FROM, TRAILING, FRESH)
        weight = np.where(columns["banked"], BANKED, columns["damage"] >= HEAVY_DAMAGE)
        parts = (angle, length, tail, RED if team == "red" else self._kinds(columns), weight)
        numbers = np.asarray(np.ravel_multi_index(parts, KEY_SHAPE))
        # A shot that has just been fired or turned is not moved back, which could put it inside a hull or a wall.
        ticks_back = (straight > 0) * (1 - alpha)
        batch = self._cut_outs if crowded else self._batch
        batch.draw(pen, numbers, columns["tip"] - step * ticks_back)

    def _kinds(self, columns: NDArray[np.void]) -> NDArray[np.intp]:
        """Returns each blue shot's kind. Once all the kinds are taken, any further family is drawn plain blue."""
        looks = list(zip(columns["look"].tolist(), (columns["player"] == 2).tolist(), strict=True))
        kinds = {look: self._kind(ShotLook(*look)) for look in set(looks)}
        return np.fromiter(map(kinds.get, looks), np.intp)

    def _kind(self, look: ShotLook) -> int:
        if look not in self._looks and len(self._looks) < KINDS:
            self._looks.append(look)
        return self._looks.index(look) if look in self._looks else 0


def _stamp(palette: Palette, looks: list[ShotLook], number: int, scale: float) -> Stamp:
    angle, length, tail, kind, weight = map(int, np.unravel_index(number, KEY_SHAPE))
    team: Team = "red" if kind == RED else "blue"
    shape = _shape(palette, team, weight, max(length, 1) * LENGTH_STEP, tail == TRAILING, tail == PLAIN)
    if color_and_form(looks[kind].family)[0]:
        shape = _of_family(shape, looks[kind].family, palette, keeps_color=weight == BANKED)
    if looks[kind].second_player and weight != BANKED:  # Their colour wins over the family's.
        shape = shape._replace(color=palette.second)
    # Turning is slow and mirroring is not, so only the headings from right to straight down are turned.
    upward = angle > ANGLES // 2
    angle = ANGLES - angle if upward else angle
    leftward = angle > ANGLES // 4
    angle = ANGLES // 2 - angle if leftward else angle
    lit = _turned(shape, angle, scale)
    x, y = ahead(lit.get_offset(), angle * math.tau / ANGLES, (shape.halo - shape.span / 2) * scale)
    left, top = x - lit.get_abs_parent().width / 2, y - lit.get_abs_parent().height / 2
    corner = complex(-left - lit.width if leftward else left, -top - lit.height if upward else top)
    return pygame.transform.flip(lit, leftward, upward), corner + 1 + 1j


@baked(10)
def _turned(shape: ShotShape, angle: int, scale: float) -> Surface:
    return trimmed(turned(_master(shape, scale), angle * math.tau / ANGLES, scale / _fineness(scale)))


def _cut_out_stamp(palette: Palette, looks: list[ShotLook], number: int, scale: float) -> Stamp:
    sprite, corner = _stamp(palette, looks, number, scale)
    return cut_out(sprite), corner


@lru_cache(256)
def _shape(palette: Palette, team: Team, weight: int, length: int, trailing: bool, plain: bool) -> ShotShape:
    color, halo = palette.shot if team == "red" else palette.blue, (PLAIN_HALO if plain else HALO)[team]
    if weight == BANKED and team == "blue":
        color, halo = mix(palette.blue, WHITE, 0.3), halo * 1.3
    girth = 5.6 * GIRTHS[min(weight, HEAVY)] if team == "red" else 2.0 * GIRTHS[weight]
    return ShotShape(color, team == "red", girth, length, TRAIL * trailing, halo)


def _of_family(shape: ShotShape, look: int, palette: Palette, keeps_color: bool) -> ShotShape:
    """Gives a shot its family's form and colour.

    A banked shot stays pale and wide, which is what marks it as banked.
    """
    code, form = color_and_form(look)
    return shape._replace(
        color=shape.color if keeps_color else family_color(code, palette),
        form=form,
        trail=LANCE_TRAIL if shape.trail and form == "lance" else shape.trail,
        halo=max(shape.halo, FORM_HALO),
    )


def _outside(shape: ShotShape, x: Floats, y: Floats) -> Floats:
    """How far each point lies outside a shot's bright part. x runs back from the tip, and y away from the axis."""
    girth, length = shape.girth, shape.length
    along = np.clip(x, girth / 2, length)
    distance: Floats
    match shape.form:
        case "gem":
            distance = (np.abs(x - 5) * 0.7 + y - 3 - girth * 0.6) * 0.8
        case "lance":
            barb = np.hypot(x - 2 * np.minimum(y, 3.5), y - np.minimum(y, 3.5)) / 2
            distance = np.minimum(np.hypot(x - along, y), barb + 0.6) - 0.9 - girth / 4
        case "pulse":
            distance = np.hypot(x - np.clip(np.round(x / 8), 0, 2) * 8, y) - girth - 0.9 + along / length
        case "slug":
            distance = np.maximum(np.abs(x - 5) - 5, y - 2 - girth * 0.7)
        case "chevron":
            arm = np.minimum(y, 5)
            distance = np.hypot(np.minimum(np.abs(x - arm), np.abs(x - arm - 7)), y - arm) - 1 - girth / 4
        case "twin":
            distance = np.hypot(x - np.minimum(along, 10), y - 3.2) - 0.9 - girth / 4
        case "needle":
            distance = np.hypot(x - along, y) - girth * (1 - (0.5 if shape.dart else 0.3) * along / length) - 0.5
    return distance


def _fineness(scale: float) -> float:
    """Returns the pixels per unit of a shot's master sprite: double the scale, unless it is already large."""
    return 2 * scale if scale < 2 else scale


@baked(2)
def _master(shape: ShotShape, scale: float) -> Surface:
    """Paints a shot that points along +x. In the arrays, x runs back from the tip and y away from the axis."""
    color, dart, girth, length, trail, halo, _ = shape
    fine = _fineness(scale)
    x = np.arange(round(shape.span * fine), dtype=np.float32)[::-1, None] / fine - halo
    rows = round(halo * fine)  # Of one side, which the other mirrors.
    y = (np.arange(rows, dtype=np.float32) + 0.5)[None, :] / fine
    outside = _outside(shape, x, y)
    body = np.clip(0.5 - outside * scale, 0, 1)
    heart = np.clip(-0.1 - (outside + girth * (0.3 if dart else 0.24)) * scale, 0, 1)
    if not dart:
        heart *= OWN_HEART
        color = fade(color, OWN_LIGHT)
    glow = (0.8 if dart else 0.36) * np.clip(1 - outside / (halo - girth / 2), 0, 1) ** 2.5
    streak = 0.42 * np.clip(1 - (x - length) / (trail + 1e-9), 0, 1) * (x > 0) * np.clip(1.5 - y, 0, 1)
    light = np.maximum(np.maximum(body, glow), streak)[..., None] * np.array(color, dtype=np.float32)
    # A blue shot's halo covers as much as it lights, so that a swarm of them never adds up to white.
    rim = np.clip(1.2 - outside / 5, 0, 1) * 0.9 if dart else np.maximum(glow, streak)
    side = from_light(light + (255 - light) * heart[..., None], np.maximum(rim, body))
    sprite = Surface((side.width, 2 * rows), pygame.SRCALPHA)
    sprite.fblits([(pygame.transform.flip(side, False, True), (0, 0)), (side, (0, rows))], pygame.BLEND_RGBA_MAX)
    return sprite
