"""Shows how good a hit was. A good one bursts through its target, and a wasted one drops dully off the plate."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from game.content.constants import ticks
from game.sim.events import BOUNDARY, Caught, Struck, Woke
from game.sim.vectors import ahead, bearing
from game.ui.effects.decor import Decor
from game.ui.effects.particles import Particle
from game.ui.effects.remarks import remark_on
from game.ui.gfx.color import WHITE, Palette, mix
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.view.openings import judge_hit
from game.view.views import UnitView

GOOD_WORDS = {"rear": "REAR HIT", "bank": "BANK HIT", "bait": "BAITED"}
CAUGHT_WORDS = {"bank": "OFF GUARD", "laser": "COUNTER"}
OPENING_WORD, WEAK_SPOT, WASTED_WORD, WOKE_WORD = "OPENING", "WEAK SPOT", "ARMOR", "WOKE IT"
FIRST_BANK_WORD = "BANK AGAIN"
BETWEEN_OPENINGS = ticks(0.12)  # On one enemy. The pellets of a volley, or the ticks of a beam, share one burst.
BETWEEN_SCRATCHES = ticks(0.15)  # On the whole field. A late build makes dozens in that time.
STAR = ((1.5, 0), (0.2, 0.2), (0, 0.9), (-0.2, 0.2), (-0.8, 0), (-0.2, -0.2), (0, -0.9), (0.2, -0.2))


@dataclass(slots=True, kw_only=True)
class Star(Particle):
    angle: float
    size: float

    def draw(self, pen: Pen, palette: Palette) -> None:
        outline = place(STAR, (self.x, self.y), self.angle, self.size * math.sqrt(self.left))
        pen.polygon(outline, mix(palette.blue, WHITE, self.left - 0.3))


@dataclass(slots=True, kw_only=True)
class Dent(Particle):
    """A dent is the grey arc that lifts off a plate which has stopped a shot."""

    outward: float

    def draw(self, pen: Pen, palette: Palette) -> None:
        bow = [(x + 8 * self.spread, y) for x, y in ((0, -15), (6, -7), (6, 7), (0, 15))]
        pen.lines(place(bow, (self.x, self.y), self.outward), mix(palette.floor, palette.dim_text, 2 * self.left), 3)


@dataclass(slots=True, kw_only=True)
class Scratch(Particle):
    """A scratch is the thin, pale line that unaimed damage leaves along a plate."""

    along: float

    def draw(self, pen: Pen, palette: Palette) -> None:
        ends = [ahead((self.x, self.y), self.along, way * (4 + 7 * self.spread)) for way in (-1, 1)]
        pen.lines(ends, mix(palette.floor, palette.text, self.left), 1)


class Hits:
    def __init__(self, decor: Decor) -> None:
        self._decor = decor
        self._opened_at: dict[int, int] = {}  # By target.
        self._scratched_at = -BETWEEN_SCRATCHES

    def show(self, hit: Struck, units: Mapping[int, UnitView], tick: int) -> None:
        target, shooter = units.get(hit.target), units.get(hit.unit)
        if target and target.player:
            self._hurt(hit, target)
        if not (target and shooter and shooter.player) or target.player:
            self._plain(hit)
            return
        if hit.kind == "bank" and target.tells and target.tells.shaken and not self._decor.remarks:
            self._decor.remarks.append(remark_on(target, FIRST_BANK_WORD, self._decor.palette.good))
        match judge_hit(hit, target):
            case "opening":
                self._opening(hit, tick)
                self._decor.score.name(OPENING_WORD)
            case "scratch":
                self._scratch(hit, tick)
            case "good":
                self._good(hit)
                if hit.plated:
                    self._decor.score.name(GOOD_WORDS.get(hit.kind, WEAK_SPOT))
            case "wasted":
                self._wasted(hit)
                if not self._decor.remarks:  # It must not replace the news that this very shot woke an enemy.
                    self._decor.remarks.append(remark_on(target, WASTED_WORD, self._decor.palette.dim_text))
            case _ if hit.plated:
                self._plain(hit)

    def show_waking(self, woke: Woke, unit: UnitView) -> None:
        """The ring of the opening snaps shut, in the colour of danger."""
        decor, radius = self._decor, math.hypot(unit.half_length, unit.half_width)
        decor.ring(woke.point, radius + 60, radius, 0.3, decor.palette.danger)
        decor.glint(woke.point, radius * 2, decor.palette.danger, 0.3)
        decor.remarks.append(remark_on(unit, WOKE_WORD, mix(decor.palette.danger, WHITE, 0.3)))

    def show_catching(self, caught: Caught, unit: UnitView) -> None:
        """The ring of the opening springs open, in the colour that says to shoot."""
        decor, radius = self._decor, math.hypot(unit.half_length, unit.half_width)
        decor.ring(caught.point, radius, radius + 90, 0.35, decor.palette.good)
        decor.glint(caught.point, radius * 2, decor.palette.good, 0.25)
        decor.remarks.append(remark_on(unit, CAUGHT_WORDS[caught.by], decor.palette.good))
        decor.score.name(CAUGHT_WORDS[caught.by])  # The beam that counters can cover the remark.
        decor.jolt(0.3)

    def _opening(self, hit: Struck, tick: int) -> None:
        """The hit goes right through the hull, and sprays out of its far side."""
        if abs(tick - self._opened_at.get(hit.target, -BETWEEN_OPENINGS)) < BETWEEN_OPENINGS:
            return
        self._opened_at[hit.target] = tick
        decor, color = self._decor, self._decor.palette.accent
        decor.sparks.burst(hit.point, 28, 1300, 0.45, color, hit.angle, 0.6)
        decor.sparks.burst(hit.point, 8, 520, 0.3, WHITE, bearing((0, 0), hit.normal), 2.8)
        decor.marks.append(Star(*hit.point, 0.2, angle=hit.angle, size=52))
        decor.ring(hit.point, 12, 84, 0.28, mix(color, WHITE, 0.4))
        decor.glint(hit.point, 70, color, 0.2)
        decor.jolt(0.45)

    def _scratch(self, hit: Struck, tick: int) -> None:
        if abs(tick - self._scratched_at) >= BETWEEN_SCRATCHES:
            self._scratched_at = tick
            along = bearing((0, 0), hit.normal) + math.pi / 2 + self._decor.random.uniform(-0.5, 0.5)
            self._decor.marks.append(Scratch(*hit.point, 0.25, along=along))
            self._decor.sparks.burst(hit.point, 2, 200, 0.2, self._decor.palette.dim_text, along, 0.5)

    def _good(self, hit: Struck) -> None:
        decor, color = self._decor, self._decor.palette.blue
        decor.sparks.burst(hit.point, 2 if hit.beam else 16, 720, 0.4, color, hit.angle, 1.1)
        if not hit.beam:
            decor.mark(Star(*hit.point, 0.2, angle=hit.angle, size=34 if hit.kind == "bank" else 26))
            decor.glint(hit.point, 44, color, 0.2)

    def _wasted(self, hit: Struck) -> None:
        decor, outward = self._decor, bearing((0, 0), hit.normal)
        decor.sparks.burst(hit.point, 1 if hit.beam else 4, 170, 0.25, decor.palette.dim_text, outward, 2.6)
        if not hit.beam:
            decor.mark(Dent(*hit.point, 0.25, outward=outward))

    def _plain(self, hit: Struck) -> None:
        decor = self._decor
        color = decor.palette.danger if hit.core_damage else decor.palette.team(hit.team)
        decor.sparks.burst(hit.point, 2 if _is_steady(hit) else 9, 400, 0.35, color, bearing((0, 0), hit.normal), 2.2)
        if not _is_steady(hit):
            decor.glint(hit.point, 34, mix(color, WHITE, 0.5), 0.16)

    def _hurt(self, hit: Struck, player: UnitView) -> None:
        """Shakes the screen for a hit on a player, harder than for anything else, so they know without looking."""
        self._decor.jolt(0.85 if hit.core_damage else 0.5)
        if hit.core_damage and not _is_steady(hit):
            self._decor.ring((player.x, player.y), 30, 110, 0.35, self._decor.palette.danger)


def _is_steady(hit: Struck) -> bool:
    """Whether the hit is one that repeats on every tick, and so should throw only a few sparks each time."""
    return hit.beam or hit.weapon == BOUNDARY
