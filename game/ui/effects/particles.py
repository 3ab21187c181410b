"""Short-lived decoration that is few enough to be kept as objects. Sparks, which are many, have their own file."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from game.collision.shapes import Point
from game.ui.field.grid import RippleRing
from game.ui.field.units.hulls import Skin, draw_skin
from game.ui.gfx.color import Color, Palette, fade, mix
from game.ui.gfx.paths import Stroke, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen

BOSS_DEATH_SECONDS = 0.8
# A scorch cools to grey. A red one would pass for a shot.
EMBERS = [fade(mix((110, 110, 120), (255, 230, 200), (heat / 12) ** 3), heat / 22) for heat in range(1, 13)]


@dataclass(slots=True)
class Particle:
    """A particle is a decoration that lasts for `life` seconds. `Decor` ages it and removes it."""

    x: float
    y: float
    life: float
    age: float = 0.0

    @property
    def left(self) -> float:
        """The share of its life that remains."""
        return 1 - self.age / self.life

    @property
    def spread(self) -> float:
        """How far it has spread out, from 0 to 1, quickly at first."""
        return 1 - self.left**3

    def draw(self, pen: Pen, palette: Palette) -> None:
        """Draws the particle. Ripples and scorches do nothing here, because they are drawn in batches."""


@dataclass(slots=True, kw_only=True)
class Ripple(Particle):
    reach: float
    strength: float

    @property
    def ring(self) -> RippleRing:
        radius = self.reach * (1 - math.pow(self.left, 1.6))
        return RippleRing(self.x, self.y, radius, self.strength * self.left)


@dataclass(slots=True, kw_only=True)
class Flash(Particle):
    radius: float
    color: Color

    def draw(self, pen: Pen, palette: Palette) -> None:
        pen.glow((self.x, self.y), self.radius, fade(self.color, math.ceil(self.left**2 * 10) / 10))


@dataclass(slots=True, kw_only=True)
class Scorch(Particle):
    """A spot that cools from white heat."""

    @property
    def heat(self) -> int:
        return int(self.left * (len(EMBERS) - 1))


def draw_scorches(pen: Pen, scorches: Iterable[Scorch]) -> None:
    """Draws scorches in one batch for each heat. They come oldest first, so equal heats are neighbours."""
    for heat, spots in groupby(scorches, attrgetter("heat")):
        pen.glows([(spot.x, spot.y) for spot in spots], 15, EMBERS[heat])


@dataclass(slots=True, kw_only=True)
class Ring(Particle):
    start: float
    end: float
    color: Color

    def draw(self, pen: Pen, palette: Palette) -> None:
        radius = self.start + (self.end - self.start) * self.spread
        if self.left < 0.7:  # Smoothing a wide ring is slow, and a fading one's jagged edge does not show.
            pen = RoughPen(pen)
        pen.circle((self.x, self.y), radius, mix(palette.floor, self.color, self.left), 1 + 3 * self.left**2)


@dataclass(slots=True, kw_only=True)
class Shard(Particle):
    """A plate or a piece of hull that tumbles away. With no drift or spin it is a dash's after-image."""

    outline: Stroke
    angle: float
    color: Color
    width: float
    drift: Point = (0.0, 0.0)  # In its whole life.
    spin: float = 0.0
    solid: bool = False

    def draw(self, pen: Pen, palette: Palette) -> None:
        left, spread = self.left, self.spread
        center = (self.x + self.drift[0] * spread, self.y + self.drift[1] * spread)
        angle = self.angle + self.spin * (1 - left**2)
        if self.solid:
            pen.polygon(place(self.outline, center, angle), mix(palette.floor, self.color, left * 0.5))
        pen.shape(self.outline, center, angle, mix(palette.floor, self.color, left * 1.8), self.width)


@dataclass(slots=True, kw_only=True)
class DyingBoss(Particle):
    """A destroyed boss's hull, which shudders and heats up until it bursts."""

    skin: Skin
    angle: float

    def draw(self, pen: Pen, palette: Palette) -> None:
        heat = round(8 * (1 - self.left)) / 8
        center = (self.x + 4 * heat * math.sin(self.age * 71), self.y + 4 * heat * math.sin(self.age * 53))
        draw_skin(pen, self.skin, center, self.angle)
        pen.glow(center, self.skin.look.half_size[0] * 1.6, fade(self.skin.color, heat))
