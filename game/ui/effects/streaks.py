"""Shows fodder being cut in two, and counts kill streaks. A beam's kills pop one by one, outward from the hull."""

import math
from dataclasses import dataclass
from functools import partial

from game.collision.shapes import Point
from game.content.constants import ticks
from game.sim.events import Struck
from game.sim.vectors import ahead
from game.ui.effects.decor import Decor
from game.ui.effects.particles import Particle, Ripple, Shard
from game.ui.field.units.unit import unit_color
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import strip
from game.ui.gfx.pen import Pen
from game.view.views import UnitView

STREAK_GAP = ticks(0.3)  # A longer wait for the next kill ends a streak.
SHORTEST_STREAK = 4
FUSE_SPEED = 2800.0  # Field units a second at which the pops run along a beam.


@dataclass(slots=True, kw_only=True)
class Slash(Particle):
    angle: float
    reach: float

    def draw(self, pen: Pen, palette: Palette) -> None:
        at, reach = (self.x, self.y), self.reach * (0.5 + 0.5 * self.spread)
        left, _, _, right = strip(at, ahead(at, self.angle, 1), 5 * self.left)
        pen.polygon((ahead(at, self.angle, -reach), left, ahead(at, self.angle, reach), right), WHITE)


@dataclass(slots=True)
class Streak:
    tick: int  # Of its last kill.
    popped: int = 0


class Streaks:
    def __init__(self, decor: Decor) -> None:
        self._decor = decor
        self._streaks: dict[int, Streak] = {}  # By player.

    def cut(self, unit: UnitView, blow: Struck, killer: UnitView | None, tick: int) -> None:
        at, color = (unit.x, unit.y), unit_color(unit, self._decor.palette)
        streak = self._streak_of(killer.player, tick) if killer and killer.player else None
        wait = math.dist(at, (killer.x, killer.y)) / FUSE_SPEED if killer and blow.beam else 0.0
        if wait:
            self._decor.fireball(at, 30, color, wait + 0.15)
        self._decor.after(wait, partial(self._pop, at, unit.half_length, blow.angle, color, streak))

    def _streak_of(self, player: int, tick: int) -> Streak:
        streak = self._streaks.get(player)
        if streak is None or tick - streak.tick > STREAK_GAP:
            streak = self._streaks[player] = Streak(tick)
        streak.tick = tick
        return streak

    def _pop(self, at: Point, size: float, angle: float, color: Color, streak: Streak | None) -> None:
        """Shows one kill. Each kill of a streak is larger than the last."""
        decor, bright = self._decor, mix(color, WHITE, 0.4)
        heat = min(streak.popped / 8, 1.0) if streak else 0.0
        if streak:
            self._count(streak, at, heat)
        if decor.is_ablaze(at):
            return
        decor.marks.append(Slash(*at, 0.16, angle=angle, reach=size * 2 + 14 + 20 * heat))
        for way in (-1, 1):
            across = angle + way * math.pi / 2
            half = ((size, 0), (0, way * size * 0.8), (-size, 0))
            drift = ahead((0, 0), across - way * 0.4, 40 + 30 * heat)
            decor.shards.append(
                Shard(*at, 0.4, outline=half, angle=angle, color=bright, width=2, drift=drift, spin=way)
            )
            decor.sparks.burst(at, round(5 + 6 * heat), 420 + 380 * heat, 0.4, color, across - way * 0.3, 0.9)
        decor.ring(at, size * 0.5, 38 + 34 * heat, 0.28, bright)
        # Light adds up, and a crowd falls on one spot, so each later pop is wider but dimmer.
        decor.fireball(at, 52 + 36 * heat, fade(color, 0.8 - 0.5 * heat), 0.25)

    def _count(self, streak: Streak, at: Point, heat: float) -> None:
        decor = self._decor
        streak.popped += 1
        if streak.popped < SHORTEST_STREAK:
            return
        decor.score.count_kills(streak.popped)
        decor.jolt(0.35 + 0.3 * heat)
        if streak.popped % 2 == 0:
            decor.ripples.append(Ripple(*at, 0.55, reach=200, strength=14 + 14 * heat))
