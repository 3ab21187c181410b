"""Shots. The bright part is one tick's travel, which is what can hit; the rest is a faint trail."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

import numpy as np
import pygame
from pygame import Surface

from game.sim.views import ShotView
from game.ui.render.color import Color, Palette
from game.ui.render.pen import Pen
from game.ui.render.sprites import from_light, turned

ANGLES = 128
LENGTH_STEP = 3.0
LENGTHS = 16
TRAIL = 2.2  # Ticks of travel.
HEAVY_DAMAGE = 18
HALO = 11.0
PLAIN_HALO = 6.5
KEPT_PIXELS = 3_000_000

_FIELDS = [attrgetter(name) for name in ("x", "y", "dx", "dy", "flown", "damage")]

Stamp = tuple[Surface, int, int]  # A sprite, and its corner as seen from the shot's tip.


class ShotSprites:
    """Blue shots are needles; red ones are fat darts with a dark rim, which shows them even against an explosion."""

    def __init__(self, palette: Palette, scale: float) -> None:
        self._palette = palette
        self._scale = scale
        self._stamps: dict[int, Stamp] = {}
        self._pixels = 0

    def draw(self, pen: Pen, shots: Sequence[ShotView], alpha: float, plain: bool) -> None:
        if not shots:
            return
        if self._pixels > KEPT_PIXELS:
            self._stamps, self._pixels = {}, 0
        x, y, dx, dy, flown, damage = (np.fromiter(map(field, shots), float, len(shots)) for field in _FIELDS)
        red = np.array([shot.team == "red" for shot in shots])
        speed = np.hypot(dx, dy) + 1e-9
        behind = np.minimum(1 - alpha, flown / speed)
        trailing = flown / speed - behind > TRAIL + 1
        length = np.clip(np.round(speed / LENGTH_STEP), 1, LENGTHS - 1)
        angle = np.round(np.arctan2(dy, dx) * (ANGLES / math.tau)) % ANGLES
        kind = red * 4 + (damage >= HEAVY_DAMAGE) * 2 + (8 if plain else trailing)
        keys = ((kind * LENGTHS + length) * ANGLES + angle).astype(int).tolist()
        for key in set(keys).difference(self._stamps):
            self._stamps[key] = self._bake(key)
        xs = ((x - dx * behind) * pen.scale + pen.origin[0] + 0.5).astype(int).tolist()
        ys = ((y - dy * behind) * pen.scale + pen.origin[1] + 0.5).astype(int).tolist()
        stamps = zip(map(self._stamps.__getitem__, keys), xs, ys, strict=True)
        pen.surface.fblits([(s, (x + ox, y + oy)) for (s, ox, oy), x, y in stamps], pygame.BLEND_PREMULTIPLIED)

    def _bake(self, key: int) -> Stamp:
        key, step = divmod(key, ANGLES)
        kind, steps_long = divmod(key, LENGTHS)
        red, heavy, trailing = bool(kind & 4), bool(kind & 2), bool(kind & 1)
        halo = PLAIN_HALO if kind & 8 else HALO
        color = self._palette.red if red else self._palette.blue
        master = _master(color, red, heavy, trailing, steps_long * LENGTH_STEP, halo, self._scale)
        angle = step * math.tau / ANGLES
        sprite = turned(master, angle)
        tip = master.width / 4 - halo * self._scale
        self._pixels += sprite.width * sprite.height
        left, top = -tip * math.cos(angle) - sprite.width / 2, -tip * math.sin(angle) - sprite.height / 2
        return sprite, round(left + 0.5), round(top + 0.5)


@lru_cache(64)
def _master(color: Color, dart: bool, heavy: bool, trailing: bool, length: float, halo: float, scale: float) -> Surface:
    """Pointing along +x, at twice its size. Below, x runs back from the tip and y away from the axis."""
    trail = length * TRAIL if trailing else 0.0
    fine = 2 * scale
    x = np.arange(round((length + max(trail, halo) + halo) * fine))[::-1, None] / fine - halo
    rows = round(halo * fine) * 2
    y = np.abs(np.arange(rows) - (rows - 1) / 2)[None, :] / fine
    girth = (4.7 if dart else 2.0) * (1.3 if heavy else 1.0)
    along = np.clip(x, girth / 2, length)
    radius = girth * (1 - (0.62 if dart else 0.3) * along / length) + 0.5
    outside = np.hypot(x - along, y) - radius
    body = np.clip(0.5 - outside * scale, 0, 1)
    heart = np.clip(-0.1 - (outside + girth * 0.24) * scale, 0, 1)
    glow = 0.62 * np.clip(1 - outside / (halo - girth / 2), 0, 1) ** 2.5
    streak = 0.42 * np.clip(1 - (x - length) / (trail + 1e-9), 0, 1) * (x > 0) * np.clip(1.5 - y, 0, 1)
    light = np.maximum(np.maximum(body, glow), streak)[..., None] * np.array(color)
    rim = np.clip(1.2 - outside / 2.5, 0, 1) * 0.8 if dart else body
    return from_light(light + (255 - light) * heart[..., None], np.maximum(rim, body))
