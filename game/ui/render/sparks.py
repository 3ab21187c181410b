"""Sparks, as rows of one array, drawn as streaks in one batched blit."""

import math

import numpy as np
import pygame
from pygame import Surface

from game.collision.shapes import Point
from game.ui.render.color import WHITE, Color, fade, mix
from game.ui.render.pen import Pen
from game.ui.render.sprites import baked, from_light, stroke_distance

DRAG = 3.3  # A second.
LENGTHS = (3.0, 8.0, 14.0, 21.0, 30.0)
SPEED_STEP = 70.0  # A spark is one length longer for each of these.
ANGLES = 24  # In half a turn.
HEATS = 6
HEAD_START = 0.025  # Seconds. Sparks born on one spot would add up to a white blot.
KEPT_SPRITES = 3000  # At a scale of 1, where they take about 8 MB.

X, Y, VX, VY, LEFT, LIFE, COLOR = range(7)


class Sparks:
    def __init__(self) -> None:
        self._rows = np.empty((0, 7))
        self._bursts: list[tuple[float, ...]] = []
        self._colors: dict[Color, int] = {}
        self._random = np.random.default_rng(0)
        self._sprites: dict[int, Surface] = {}
        self._scale = 0.0

    def __len__(self) -> int:
        return len(self._rows)

    def burst(
        self, at: Point, count: int, speed: float, life: float, color: Color, angle: float = 0, fan: float = math.tau
    ) -> None:
        index = self._colors.setdefault(color, len(self._colors))
        self._bursts.append((*at, speed, life, index, angle, fan, count))

    def update(self, seconds: float, limit: int) -> None:
        if self._bursts:
            self._rows = np.concatenate([self._rows, self._born(limit)])
        rows = self._rows
        rows[:, X : Y + 1] += rows[:, VX : VY + 1] * seconds
        rows[:, VX : VY + 1] *= math.exp(-DRAG * seconds)
        rows[:, LEFT] -= seconds
        self._rows = rows[rows[:, LEFT] > 0][-limit:]

    def draw(self, pen: Pen) -> None:
        if pen.scale != self._scale or len(self._sprites) * pen.scale**2 > KEPT_SPRITES:
            self._sprites, self._scale = {}, pen.scale
        x, y, vx, vy, left, life, color = self._rows.T
        length = np.minimum(np.hypot(vx, vy) / SPEED_STEP, len(LENGTHS) - 1).astype(int)
        angle = np.round(np.arctan2(vy, vx) * (ANGLES / math.pi)).astype(int) % ANGLES * (length > 0)
        heat = np.minimum(left / life * HEATS, HEATS - 1).astype(int)
        keys = (((color.astype(int) * HEATS + heat) * len(LENGTHS) + length) * ANGLES + angle).tolist()
        for key in set(keys).difference(self._sprites):
            self._sprites[key] = self._bake(key)
        half = np.array([_half_side(each, pen.scale) for each in LENGTHS])[length]
        xs = (x * pen.scale + pen.origin[0] - half).astype(int).tolist()
        ys = (y * pen.scale + pen.origin[1] - half).astype(int).tolist()
        sprites = map(self._sprites.__getitem__, keys)
        pen.surface.fblits(zip(sprites, zip(xs, ys, strict=True), strict=True), pygame.BLEND_RGB_ADD)

    def _born(self, limit: int) -> np.ndarray:
        bursts = np.array(self._bursts)
        self._bursts.clear()
        # When sparks are scarce, new bursts thin out, or they would push every spark out before it had flown.
        room = max(limit - len(self._rows), limit / 10)
        counts = bursts[:, -1] * min(1.0, room / max(bursts[:, -1].sum(), 1)) + self._random.random(len(bursts))
        x, y, speed, life, color, angle, fan, _ = np.repeat(bursts, counts.astype(int), axis=0).T
        aim, pace, span = self._random.random((3, len(x)))
        angle, speed, life = angle + (aim - 0.5) * fan, speed * (0.2 + 0.8 * pace), life * (0.5 + 0.5 * span)
        vx, vy = speed * np.cos(angle), speed * np.sin(angle)
        return np.stack([x + vx * HEAD_START, y + vy * HEAD_START, vx, vy, life, life, color], axis=1)

    def _bake(self, key: int) -> Surface:
        key, angle = divmod(key, ANGLES)
        key, length = divmod(key, len(LENGTHS))
        index, heat = divmod(key, HEATS)
        color = mix(list(self._colors)[index], WHITE, 0.3 * (heat - 4))
        sprite = _streak(LENGTHS[length], angle, self._scale).copy()
        sprite.fill(fade(color, 0.25 + 0.14 * heat), special_flags=pygame.BLEND_RGB_MULT)
        return sprite


def _half_side(length: float, scale: float) -> int:
    return 4 * math.ceil((length / 2 + 3) * scale / 4)  # Rows of a multiple of eight pixels blend fastest.


@baked(6)
def _streak(length: float, angle: int, scale: float) -> Surface:
    half = _half_side(length, scale)
    dx, dy = (length / 2 * scale * part(angle * math.pi / ANGLES) for part in (math.cos, math.sin))
    distance = stroke_distance([((half - dx, half - dy), (half + dx, half + dy))], (half * 2, half * 2))
    light = np.maximum(
        np.clip(0.8 * scale + 0.5 - distance, 0, 1), 0.45 * np.clip(1 - distance / (5 * scale), 0, 1) ** 2
    )
    return from_light(255 * light[..., None])
