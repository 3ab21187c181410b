"""The ways in which a boss or a rival comes on. Its file chooses one with the key `arrival`.

An arrival is given the units as they stand in the round's first snapshot, and works backward from there. Its time `t`
runs from 0 to 1, when every unit must be in its place, and on past 1 while the name is shown. Points are in field
units, and nothing here knows which boss it has been given, so each way works for a mod's boss too.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.specs.units import ArrivalStyle
from game.sim.vectors import ahead, bearing, between
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.paths import box_corners, place, spaced
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.ui.hud.emblems import eased
from game.ui.moments.show import share
from game.view.views import UnitView

OFFSTAGE = 1100.0  # From the resting place. No camera of an entrance sees so far.


class Impact(NamedTuple):
    """A jolt with sparks and a ripple, such as a part landing."""

    t: float
    point: Point
    strength: float  # From 0 to 1.


class Arrival:
    """The base of every way to arrive. A subclass gives `pose`, and may add impacts and scenery."""

    def __init__(self, units: Sequence[UnitView], color: Color) -> None:
        """The first unit is the hull, and the others are its parts."""
        self.units, self.color = units, color
        self.hull, *self.parts = units
        self.center = self.hull.x, self.hull.y
        self.radius = max(self.distance(unit) + math.hypot(unit.half_length, unit.half_width) for unit in units)

    def pose(self, t: float) -> Sequence[UnitView]:
        """Returns the units that can be seen at a time before 1."""
        raise NotImplementedError

    def impacts(self) -> list[Impact]:
        """Those before the last, which every arrival has at 1."""
        return []

    def draw_under(self, pen: Pen, t: float, style: Style) -> None:
        """Draws on the floor, under the units."""

    def draw_over(self, pen: Pen, t: float, style: Style) -> None:
        """Draws over the units."""

    def distance(self, unit: UnitView) -> float:
        return math.dist(self.center, (unit.x, unit.y))

    def carried(self, unit: UnitView, center: Point, turn: float = 0.0, spread: float = 1.0) -> UnitView:
        """Returns a unit as it would be if the whole body stood at `center`, turned and spread out."""
        ((x, y),) = place([(unit.x - self.hull.x, unit.y - self.hull.y)], center, turn, spread)
        return replace(unit, x=x, y=y, angle=unit.angle + turn)

    def local(self, points: Sequence[Point]) -> list[Point]:
        """Converts points from ahead of the resting hull and to its right."""
        return place(points, self.center, self.hull.angle)


def _loose(unit: UnitView) -> UnitView:
    """A part that flies on its own, with no strut drawn to its holder."""
    return replace(unit, part=replace(unit.part, joint="trailing")) if unit.part else unit


class Build(Arrival):
    """A plan is drawn on the floor, and the pieces slam into it one by one, from the outside in."""

    FLIGHT = 0.12

    def _landings(self) -> list[tuple[float, UnitView]]:
        def order(part: UnitView) -> tuple[int, float]:
            return -round(self.distance(part) / 20), bearing(self.center, (part.x, part.y))

        parts = sorted(self.parts, key=order)
        return [(0.3 + 0.55 * index / len(parts), part) for index, part in enumerate(parts)]

    def pose(self, t: float) -> Sequence[UnitView]:
        flying = [(1 - share(t, lands - self.FLIGHT, lands) ** 2, part) for lands, part in self._landings()]
        return [
            replace(_loose(self.carried(part, self.center, 0.0, 1 + 5 * left)), dashing=left > 0)
            for left, part in flying
            if left < 1
        ]

    def impacts(self) -> list[Impact]:
        return [Impact(lands, (part.x, part.y), 0.35) for lands, part in self._landings()]

    def draw_under(self, pen: Pen, t: float, style: Style) -> None:
        if not (ink := 1 - share(t, 1.0, 1.3)):
            return
        drawn, line = eased(t, 0.3), fade(style.palette.text, 0.6 * ink)
        for ring in (0.45, 1.1):
            pen.arc(self.center, self.radius * ring, ring * 4, math.tau * drawn, fade(line, 0.6), 1.5)
        for spoke in range(8):
            tip = ahead(self.center, spoke * math.pi / 4, 1 + self.radius * 1.5 * drawn)
            pen.dashed(self.center, tip, fade(line, 0.5), 1)
        for unit in self.units:
            corners = box_corners((unit.x, unit.y), unit.half_length, unit.half_width, unit.angle)
            for a, b in pairwise([*corners, corners[0]]):
                pen.line(a, between(a, b, drawn), line, 1.5)
        pen.glow(self.center, self.radius * share(t, 0.7, 1.0), fade(self.color, 0.7 * ink))


class Breach(Arrival):
    """It pounds twice on a pair of blast doors, forces them apart, and comes through with its jaws wide."""

    POUNDS, OPENS = (0.14, 0.33), 0.5

    def pose(self, t: float) -> Sequence[UnitView]:
        left = 1 - share(t, self.OPENS, 1.0)
        center = ahead(self.center, self.hull.angle, -self.radius * 1.2 * left**2)
        gape = math.sin(math.pi * share(t, self.OPENS, 1.0) ** 3)
        posed = [replace(self.carried(self.hull, center), thrust=1.0)]
        for part in self.parts:
            side = math.sin(bearing(self.center, (part.x, part.y)) - self.hull.angle)
            turn = math.copysign(0.45 * gape, side) if abs(side) > 0.05 else 0.0
            posed.append(replace(self.carried(part, center, turn, 1 + 0.15 * gape), thrust=1.0))
        return posed

    def impacts(self) -> list[Impact]:
        return [Impact(t, self.center, 0.7) for t in (*self.POUNDS, self.OPENS)]

    def draw_over(self, pen: Pen, t: float, style: Style) -> None:
        dented = sum(7 * eased(t - pound, 0.04) for pound in self.POUNDS)
        gap = 1 + dented + 480 * share(t, self.OPENS, 0.95) ** 1.5
        if t >= 0.95:
            return
        palette, (x, y) = style.palette, self.center
        steel = mix(palette.background, palette.steel, 0.2)
        for way in (-1, 1):

            def door(*points: Point, edge: float = y + way * gap, way: int = way) -> list[Point]:
                return [(x + along, edge + way * back) for along, back in points]

            pen.fill(door((-OFFSTAGE, 0), (OFFSTAGE, 0), (OFFSTAGE, 600), (-OFFSTAGE, 600)), steel)
            for along in range(-1080, 1080, 60):
                stripe = door((along, 6), (along + 30, 6), (along + 62, 38), (along + 32, 38))
                pen.polygon(stripe, fade(palette.sand, 0.75))
            for along in range(-1080, 1080, 180):
                panel = door((along + 12, 60), (along + 168, 60), (along + 168, 260), (along + 12, 260))
                pen.lines(panel, mix(steel, palette.steel, 0.3), 2, closed=True)
                pen.dots(
                    door(*((along + dx, back) for dx in (26, 154) for back in (74, 246))), 3, fade(palette.steel, 0.5)
                )
            pen.lines(door((-OFFSTAGE, 0), (OFFSTAGE, 0)), palette.steel, 3)
            for lamp in door((-270, 110), (270, 110)):
                pen.glow(lamp, 130, fade(self.color, 0.3 + 0.5 * style.pulse(2)))
                pen.circle(lamp, 11, mix(self.color, WHITE, 0.4), 0)
        seam = spaced(((x - 420, y), (x + 420, y)), 30)
        pen.glows(seam, 24 + 3 * dented, fade(self.color, 0.25 * (1 - share(t, self.OPENS, 0.65))))


class Slither(Arrival):
    """It winds across the floor, and then draws itself up into its coil. Every link follows the head's track."""

    WINDING = 1500  # The length of the track before the place of the tail.

    def __init__(self, units: Sequence[UnitView], color: Color) -> None:
        super().__init__(units, color)
        self._links = [self.hull, *(part for part in self.parts if part.part and part.part.joint == "trailing")]
        track = [(link.x, link.y) for link in self._links]  # From the head backward.
        heading = self._links[-1].angle + math.pi
        for step in range(0, self.WINDING, 15):
            # The track leaves the coil, bends toward the far side of the view, and waves about that line.
            wanted = math.pi + 1.1 * math.sin(step / 75) - 0.003 * (self.center[1] - track[-1][1])
            heading += max(-0.2, min(0.2, math.remainder(wanted - heading, math.tau)))
            track.append(ahead(track[-1], heading, 15))
        self._track = np.array([complex(*point) for point in track])
        self._along = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(track))]

    def _at(self, along: float) -> Point:
        point = complex(np.interp(along, self._along, self._track))
        return point.real, point.imag

    def _still_to_go(self, t: float) -> float:
        """How far back along the track every link is from its place. It starts with the head out of view."""
        return (self._along[len(self._links) - 1] + 750) * math.pow(1 - min(t, 1.0), 1.25)

    def pose(self, t: float) -> Sequence[UnitView]:
        behind, posed = self._still_to_go(t), []
        for link, along in zip(self._links, self._along, strict=False):
            x, y = self._at(along + behind)
            angle = bearing(self._at(along + behind + 30), self._at(along + behind - 30))
            angle += math.remainder(link.angle - angle, math.tau) * share(t, 0.9, 1.0)
            posed.append(replace(link, x=x, y=y, angle=angle, thrust=1.0))
        head = posed[0]
        riders = (part for part in self.parts if part not in self._links)
        return [*posed, *(self.carried(part, (head.x, head.y), head.angle - self.hull.angle) for part in riders)]

    def draw_under(self, pen: Pen, t: float, style: Style) -> None:
        """Its track glows on the floor for a while."""
        behind = self._still_to_go(t)
        marks = [self._at(along) for along in range(int(behind) // 24 * 24, int(self._along[-1]), 24)]
        pen.glows(marks, 46, fade(self.color, 0.16 * (1 - share(t, 1.0, 1.5))))


class Spear(Arrival):
    """It crosses the view three times, each along a line that warns of it, and the third time stops dead."""

    # Each pass has the time at which it begins and ends, and its angle from the hull's heading at rest.
    PASSES = ((0.14, 0.36, 2.7), (0.42, 0.64, -2.5), (0.76, 1.0, 0.0))
    WARNING = 0.16

    def pose(self, t: float) -> Sequence[UnitView]:
        for start, end, turn in self.PASSES:
            if start <= t < end:
                flown = share(t, start, end)
                along = 2 * flown - 1 if turn else -((1 - flown) ** 2)
                center = ahead(self.center, self.hull.angle + turn, along * (300 + 2.5 * self.radius))
                return [replace(self.carried(unit, center, turn), dashing=True) for unit in self.units]
        return []

    def impacts(self) -> list[Impact]:
        return [Impact((start + end) / 2, self.center, 0.5) for start, end, turn in self.PASSES if turn]

    def draw_under(self, pen: Pen, t: float, style: Style) -> None:
        for start, end, turn in self.PASSES:
            heat = share(t, start - self.WARNING, start) * (1 - share(t, end, end + 0.7))
            for side in (-1, 0, 1) if heat else ():
                ends = [(way * OFFSTAGE, side * self.radius * 0.45) for way in (-1, 1)]
                a, b = place(ends, self.center, self.hull.angle + turn)
                if t < start:
                    pen.dashed(a, b, fade(self.color, heat), 2, 24, style.seconds * 400)
                else:
                    pen.glows(spaced((a, b), 22), 26, fade(self.color, 0.25 * heat))
                    pen.line(a, b, mix(style.palette.background, mix(self.color, WHITE, 0.4), heat), 2)


class Collide(Arrival):
    """Its two halves circle each other like duellists, back away, and crash together."""

    def _gap(self, t: float) -> float:
        circling = 300 - 250 * eased(t, 0.5)
        return (circling + 70 * share(t, 0.62, 0.86)) * (1 - share(t, 0.88, 1.0) ** 2)

    def _turn(self, t: float) -> float:
        return -math.tau * 0.75 * (1 - share(t, 0.0, 0.8)) ** 2

    def pose(self, t: float) -> Sequence[UnitView]:
        posed, turn = [], self._turn(t)
        for unit in self.parts or self.units:
            front = math.cos(bearing(self.center, (unit.x, unit.y)) - self.hull.angle) >= 0
            center = ahead(self.center, self.hull.angle + turn, self._gap(t) * (1 if front else -1))
            posed.append(replace(_loose(self.carried(unit, center, turn)), dashing=t > 0.88 or t < 0.4))
        return posed

    def draw_under(self, pen: Pen, t: float, style: Style) -> None:
        """Each half has its own light, and sparks jump between them."""
        if not (lit := share(t, 0.0, 0.2) * (1 - share(t, 1.0, 1.4))):
            return
        axis, reach = self.hull.angle + self._turn(t), self._gap(t) + self.radius * 0.3
        for way, color in ((1, self.color), (-1, style.palette.sand)):
            pen.glow(ahead(self.center, axis, way * (reach + 40)), 260, fade(color, 0.45 * lit))
        for strand in range(3 if 0.3 < t < 1 else 0):
            phase = strand * 2.1 + style.seconds * (3 if style.calm else 17)
            waves = [
                (reach * step / 12, 22 * math.cos(step * math.pi / 24) * math.sin(step * (1.3 + strand) + phase))
                for step in range(-12, 13)
            ]
            pen.lines(place(waves, self.center, axis), mix(self.color, WHITE, 0.3 * strand), 1.5)


class Crown(Arrival):
    """It waits in a wheel of light while its court spirals in and takes its places."""

    RAYS = 18

    def _lands(self, part: UnitView) -> float:
        return 0.55 + 0.4 * (bearing(self.center, (part.x, part.y)) % math.tau) / math.tau

    def pose(self, t: float) -> Sequence[UnitView]:
        posed = [self.carried(self.hull, ahead(self.center, -math.pi / 2, 460 * (1 - eased(t, 0.6))))]
        for part in self.parts:
            if part.part and part.part.joint == "rigid":
                posed.append(self.carried(part, (posed[0].x, posed[0].y)))
            else:
                left = 1 - eased(t - self._lands(part) + 0.55, 0.6) if t < self._lands(part) + 0.05 else 0.0
                posed.append(_loose(self.carried(part, self.center, -5 * left, 1 + 5 * left)))
        return posed

    def impacts(self) -> list[Impact]:
        court = (part for part in self.parts if part.part and part.part.joint != "rigid")
        return [Impact(self._lands(part), (part.x, part.y), 0.15) for part in court]

    def draw_under(self, pen: Pen, t: float, style: Style) -> None:
        grown, gold = eased(t, 0.9), style.palette.gold
        for ray in range(self.RAYS):
            angle, reach = ray * math.tau / self.RAYS + style.seconds * 0.2, (900 if ray % 2 else 520) * grown
            wedge = [self.center, ahead(self.center, angle - 0.05, reach), ahead(self.center, angle + 0.05, reach)]
            pen.polygon(wedge, mix(style.palette.background, gold, 0.2))
        pen.glow(self.center, self.radius * 1.8, fade(gold, 0.4 * grown))
        pen.arc(self.center, self.radius * 1.15, -math.pi / 2, math.tau * share(t, 0.3, 1.0), gold, 2.5)


class Swoop(Arrival):
    """A lap of honour: it flies in, loops round its place under a spotlight, and spins to a stop."""

    def _at(self, t: float) -> Point:
        left = 1 - t
        return self.local([ahead((0, 0), 8.2 * (1 - left), 80 * math.sqrt(left) + 260 * left**9)])[0]

    def pose(self, t: float) -> Sequence[UnitView]:
        flying = bearing(self._at(t - 0.01), self._at(t)) - self.hull.angle
        stopping = share(t, 0.8, 1.0)
        if stopping:
            last = bearing(self._at(0.79), self._at(0.8)) - self.hull.angle
            flying = (last % math.tau - 2 * math.tau) * (1 - stopping) ** 2
        return [
            replace(self.carried(unit, self._at(t), flying), thrust=1.0, dashing=not stopping) for unit in self.units
        ]

    def draw_under(self, pen: Pen, t: float, style: Style) -> None:
        now, left = min(t, 1.0), 1 - share(t, 1.0, 1.6)
        pen.glow(self._at(now), 150, fade(self.color, 0.5))
        if left:
            trail = [self._at(now * step / 80) for step in range(81)]
            pen.lines(trail, mix(style.palette.background, self.color, 0.7 * left), 1.5)


ARRIVALS: dict[ArrivalStyle, type[Arrival]] = {
    "build": Build,
    "breach": Breach,
    "slither": Slither,
    "spear": Spear,
    "collide": Collide,
    "crown": Crown,
    "swoop": Swoop,
}
