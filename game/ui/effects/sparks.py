"""Sparks, as rows of one array, drawn as streaks in one batched blit."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial

import numpy as np
import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.ui.gfx.batch import SpriteBatch, Stamp
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, from_light, stroke_distance, tinted_light

DRAG = 3.3  # Speed falls as exp(-DRAG * seconds).
LENGTHS = (3.0, 8.0, 14.0, 21.0, 30.0)
SPEED_STEP = 70.0  # A spark is one length longer for each of these.
ANGLES = 24  # In half a turn.
HEATS = 6  # The steps in which a spark dims.
MOST_COLORS = 128  # The game uses under 40. Any beyond the limit would be drawn in the first ones.
SPRITES_A_COLOR = ANGLES * len(LENGTHS) * HEATS
KINDS = MOST_COLORS * SPRITES_A_COLOR
HEAD_START = 0.025  # Seconds of flight at birth. Sparks born on one spot would add up to a white blot.
HALO = 3.0  # How far from its streak a spark's light can be seen.
MEGABYTES = 8  # Of sprites.

# Drag never turns a spark, so the rest of its flight is known at birth, and a row never changes.
# It would come to rest at (END_X, END_Y), and at any moment it is `velocity / DRAG` short of there.
# Sprites are numbered by colour, angle, length and heat. FIRST_SPRITE is the part that colour and angle give.
END_X, END_Y, VX, VY, SPEED, BORN, LIFE, FIRST_SPRITE = range(8)


class Sparks:
    """All the sparks in flight. There are hundreds, so NumPy moves them and no Python runs for any one."""

    def __init__(self) -> None:
        self._rows = np.empty((0, 8))
        self._seconds = 0.0
        self._bursts: list[tuple[float, ...]] = []
        self._colors: dict[Color, int] = {}
        self._random = np.random.default_rng(0)
        # Where sparks cross, the brighter shows. Added up, the sparks of a few kills would be one white blot.
        self._batch = SpriteBatch(partial(_stamp, self._colors), KINDS, MEGABYTES, pygame.BLEND_RGB_MAX)

    def __len__(self) -> int:
        return len(self._rows)

    def burst(
        self, at: Point, count: int, speed: float, life: float, color: Color, angle: float = 0, fan: float = math.tau
    ) -> None:
        """Throws `count` sparks from a point, spread over `fan` radians around `angle`."""
        index = self._colors.setdefault(color, len(self._colors) % MOST_COLORS)
        self._bursts.append((*at, speed, life, index, angle, fan, count))

    def update(self, seconds: float, limit: int) -> None:
        if not limit:
            self._rows, self._bursts = self._rows[:0], []
            return
        rows = np.concatenate([self._rows, self._born(limit)]) if self._bursts else self._rows
        self._seconds += seconds
        self._rows = rows.compress(self._seconds - rows[:, BORN] < rows[:, LIFE], axis=0)[-limit:]

    def draw(self, pen: Pen) -> None:
        if not len(rows := self._rows):
            return
        end, velocity = rows[:, END_X : VY + 1].view(np.complex128).T
        age = self._seconds - rows[:, BORN]
        slowed = np.exp(age * -DRAG)
        length = np.minimum(rows[:, SPEED] * slowed / SPEED_STEP, len(LENGTHS) - 1).astype(np.intp)
        cooling = (age / rows[:, LIFE] * HEATS).astype(np.intp)
        first = rows[:, FIRST_SPRITE].astype(np.intp)
        first -= (length == 0) * (first % SPRITES_A_COLOR)  # The shortest is a dot, which has no angle.
        numbers = first + length * HEATS + np.minimum(cooling, HEATS - 1)
        self._batch.draw(pen, numbers, end - velocity * (slowed / DRAG))

    def _born(self, limit: int) -> np.ndarray:
        """The rows of the sparks that the waiting bursts throw."""
        # When sparks are scarce, new bursts thin out, or they would push every spark out before it had flown.
        room = max(limit - len(self._rows), limit / 10)
        share = min(1.0, room / max(sum(burst[-1] for burst in self._bursts), 1))
        bursts = np.array(self._bursts)
        self._bursts.clear()
        counts = bursts[:, -1] * share + self._random.random(len(bursts))
        x, y, speed, life, color, angle, fan, _ = bursts.repeat(counts.astype(np.intp), axis=0).T
        fan_roll, speed_roll, life_roll = self._random.random((3, len(x)))
        angle = angle + (fan_roll - 0.5) * fan
        speed = speed * (0.2 + 0.8 * speed_roll)
        rows = np.empty((len(x), 8))
        rows[:, VX], rows[:, VY] = vx, vy = speed * np.cos(angle), speed * np.sin(angle)
        rows[:, END_X], rows[:, END_Y] = x + vx * (HEAD_START + 1 / DRAG), y + vy * (HEAD_START + 1 / DRAG)
        rows[:, SPEED], rows[:, BORN], rows[:, LIFE] = speed, self._seconds, life * (0.5 + 0.5 * life_roll)
        rows[:, FIRST_SPRITE] = (color * ANGLES + np.rint(angle * (ANGLES / math.pi)) % ANGLES) * (len(LENGTHS) * HEATS)
        return rows


def _stamp(colors: Iterable[Color], number: int, scale: float) -> Stamp:
    number, cooling = divmod(number, HEATS)
    number, length = divmod(number, len(LENGTHS))
    index, angle = divmod(number, ANGLES)
    white = streak_sprite(LENGTHS[length], angle, scale)
    width, height = white.size
    return tinted_light(white, _cooled(list(colors)[index], cooling)), complex(-width / 2, -height / 2)


@lru_cache(256)
def _cooled(color: Color, cooling: int) -> Color:
    return fade(mix(color, WHITE, 0.3 * (1 - cooling)), 0.9 - 0.13 * cooling)


@baked(2)
def streak_sprite(length: float, angle: int, scale: float) -> Surface:
    dx, dy = (length / 2 * scale * part(angle * math.pi / ANGLES) for part in (math.cos, math.sin))
    x = 4 * math.ceil((abs(dx) + HALO * scale) / 4)  # Rows of a multiple of eight pixels blend fastest.
    y = math.ceil(abs(dy) + HALO * scale)
    distance = stroke_distance([((x - dx, y - dy), (x + dx, y + dy))], (x * 2, y * 2))
    light = np.maximum(
        np.clip(0.8 * scale + 0.5 - distance, 0, 1), 0.45 * np.clip(1 - distance / (5 * scale), 0, 1) ** 2
    )
    return from_light(255 * light[..., None])
