"""Shows the laser energy that a well-angled hit earns, as orbs that fly from the hit to the player's meter."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from game.collision.shapes import Point
from game.sim.events import Charged
from game.sim.vectors import ahead, between
from game.ui.effects.decor import Decor
from game.ui.gfx.color import WHITE, mix
from game.ui.gfx.pen import Pen
from game.view.views import UnitView

FLIGHT, STAGGER = 0.4, 0.025  # Seconds.
ORBS_A_CHARGE, MOST_AT_ONCE = 14, 10
GLOW_SECONDS = 0.35


@dataclass(slots=True)
class Orb:
    """An orb carries a share of a laser charge, its `worth`, to one unit."""

    unit: int
    start: Point
    bend: Point  # It sets out toward here, and then homes in.
    worth: float
    age: float  # Below 0 until it sets out.

    def at(self, end: Point, age: float) -> Point:
        t = max(age / FLIGHT, 0.0)
        return between(between(self.start, self.bend, t), between(self.bend, end, t * t), t)


class Energy:
    """The orbs in flight. The rules fill the meter at once, but it is drawn as if each orb filled it on arrival."""

    def __init__(self, decor: Decor) -> None:
        self._decor = decor
        self._units: Mapping[int, UnitView] = {}
        self._orbs: deque[Orb] = deque(maxlen=40)
        self._glow: dict[int, float] = {}  # By unit: seconds left.

    def follow(self, units: Mapping[int, UnitView]) -> None:
        for unit in units.values():
            before = self._units.get(unit.id)
            if unit.player and before and unit.power_ups.charges > before.power_ups.charges:
                announce = partial(self._announce_charge, unit.id, first=not before.power_ups.charges)
                self._decor.after(FLIGHT + MOST_AT_ONCE * STAGGER, announce)
        self._units = units

    def release(self, event: Charged) -> None:
        if not self._units[event.unit].player:
            return
        count = min(math.ceil(event.amount * ORBS_A_CHARGE), MOST_AT_ONCE)
        for number in range(count):
            bend = ahead(event.point, self._decor.random.uniform(0, math.tau), 150)
            self._orbs.append(Orb(event.unit, event.point, bend, event.amount / count, -number * STAGGER))
        if event.source == "glance":
            self._decor.score.name("GLANCE")

    def meter(self, unit: UnitView) -> float:
        """Returns how full to draw a unit's meter: its real level, less what is still in flight."""
        share = round((unit.gauges.laser or 0.0) - sum(orb.worth for orb in self._orbs if orb.unit == unit.id), 6)
        return share if share >= 0 else max(share + 1, 0.0)

    def glow(self, unit: UnitView) -> float:
        """Returns how brightly a unit's meter glows: 1 as an orb arrives, fading to 0."""
        return self._glow.get(unit.id, 0.0) / GLOW_SECONDS

    def update(self, seconds: float) -> None:
        self._glow = {unit: left - seconds for unit, left in self._glow.items() if left > seconds}
        for orb in list(self._orbs):
            orb.age += seconds
            if orb.age >= FLIGHT:
                self._orbs.remove(orb)
                self._glow[orb.unit] = GLOW_SECONDS

    def draw(self, pen: Pen) -> None:
        color, heads = self._decor.palette.blue, []
        for orb in self._orbs:
            if orb.age > 0 and (unit := self._units.get(orb.unit)):
                tail = [orb.at((unit.x, unit.y), orb.age - back) for back in (0, 0.02, 0.04)]
                pen.lines(tail, color, 2.5)
                heads.append(tail[0])
        if heads:
            pen.glows(heads, 20, color)
            pen.dots(heads, 3.5, mix(color, WHITE, 0.7))

    def _announce_charge(self, unit_id: int, first: bool) -> None:
        if (unit := self._units.get(unit_id)) is None or not unit.power_ups.charges:
            return
        decor, at, color = self._decor, (unit.x, unit.y), self._decor.palette.blue
        decor.ring(at, 50, 190, 0.5, color)
        decor.ring(at, 40, 130, 0.4, WHITE)
        if first:  # A late build earns a charge every second or two, and would never be free of these words.
            decor.score.name("LASER READY")
