"""Draws the warning of a fan of pellets as one shape, since a line for each would hide which floor is safe.

A fan that is still aiming is two dashed edges with a brace between them. A locked one is hatched, as the floor that a
laser can sweep is, and has solid edges and a tick where each pellet's first straight flight ends.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.specs import Team
from game.sim.vectors import ahead, between
from game.ui.field.beams import warning_color
from game.ui.gfx.color import fade, mix
from game.ui.gfx.hatching import Hatching
from game.ui.gfx.pen import Pen
from game.ui.gfx.rough_pen import RoughPen
from game.ui.gfx.style import Style
from game.view.views import WarningView

SPACING, PLAIN_SPACING = 8, 16
WIDEST_GAP = math.radians(15)  # Between pellets that are further apart than this, the floor is safe.
SAME_WAY = math.radians(1)
SAME_SOURCE = 8.0
TICK, BRACE = 16.0, 70.0  # A tick's length, and how far a brace is from the muzzle.


class Leg(NamedTuple):
    """One straight piece of a pellet's flight."""

    start: Point
    end: Point
    angle: float
    length: float


class Sector(NamedTuple):
    """Legs that spread side by side from one point, which is the muzzle or its image in the walls that they left."""

    source: Point
    legs: list[Leg]
    first: int  # The place of its first pellet among the warnings.
    banked: bool

    @property
    def outline(self) -> list[Point]:
        starts = [leg.start for leg in self.legs[::-1]] if self.banked else [self.source]
        return [*starts, *[leg.end for leg in self.legs]]

    @property
    def edges(self) -> list[Leg]:
        return self.legs[:: max(1, len(self.legs) - 1)]


def sectors_of(pellets: Sequence[WarningView]) -> list[Sector]:
    """Sorts the legs of all pellets into sectors. A fan that meets two walls leaves them as two."""
    sectors: list[Sector] = []
    of_this_gun: list[Sector] = []
    for place, pellet in enumerate(pellets):
        if place and pellet.path[0] != pellets[place - 1].path[0]:
            of_this_gun = []
        flown = 0.0
        for start, end in pairwise(pellet.path):
            leg = Leg(start, end, math.atan2(end[1] - start[1], end[0] - start[0]), math.dist(start, end))
            source = ahead(start, leg.angle, -flown) if flown else start
            if not _join(of_this_gun, source, leg):
                of_this_gun.append(Sector(source, [leg], place, banked=flown > 0))
                sectors.append(of_this_gun[-1])
            flown += leg.length
    return sectors


def _join(sectors: list[Sector], source: Point, leg: Leg) -> bool:
    """Adds a leg to the sector that it lies beside, if there is one."""
    for sector in sectors:
        if math.dist(sector.source, source) < SAME_SOURCE:
            last = sector.legs[-1]
            gap = abs(math.remainder(leg.angle - last.angle, math.tau))
            if gap < SAME_WAY:  # Where a prism splits a pellet, the half that goes through covers the other.
                sector.legs[-1] = leg if leg.length > last.length else last
                return True
            if gap < WIDEST_GAP:
                sector.legs.append(leg)
                return True
    return False


class Fans:
    """Draws the fans, and keeps the shapes of the locked ones for as long as they stand still."""

    def __init__(self) -> None:
        self._cache_key: object = None
        self._locked: list[WarningView] = []
        self._sectors: list[Sector] = []
        self._hatchings: dict[Team, Hatching] = {}

    def draw_floor(self, camera: Pen, shaken: Pen, warnings: Sequence[WarningView], style: Style) -> None:
        """Hatches the floor under the locked fans, each side's as one shape. Call it before `draw_edges`."""
        self._locked = [warning for warning in warnings if warning.kind == "fan" and warning.locked]
        spacing = PLAIN_SPACING if style.plain else SPACING
        paths = [(warning.team, warning.path) for warning in self._locked]
        if (cache_key := (camera.surface.size, camera.scale, camera.origin, spacing, paths)) != self._cache_key:
            self._cache_key, self._sectors = cache_key, sectors_of(self._locked)
            outlines: dict[Team, list[list[Point]]] = {}
            for sector in self._sectors:
                if len(sector.legs) > 1:
                    outlines.setdefault(self._locked[sector.first].team, []).append(sector.outline)
            self._hatchings = {team: Hatching(camera, shapes, spacing) for team, shapes in outlines.items()}
        for team, hatching in self._hatchings.items():
            hatching.draw(shaken, fade(warning_color(team, style.palette), 0.42))

    def draw_edges(self, pen: Pen, warnings: Sequence[WarningView], style: Style) -> None:
        rough = RoughPen(pen)
        for sector in self._sectors:
            _draw_locked(rough, sector, self._locked[sector.first], style)
        aiming = [warning for warning in warnings if warning.kind == "fan" and not warning.locked]
        for sector in sectors_of(aiming):
            _draw_aiming(rough, sector, aiming[sector.first], style)


def _draw_aiming(pen: Pen, sector: Sector, warning: WarningView, style: Style) -> None:
    shade = mix(style.palette.floor, warning_color(warning.team, style.palette), 0.8 + 0.2 * warning.progress)
    for edge in sector.edges:
        pen.dashed(edge.start, edge.end, shade, 1.2, 40, style.seconds * 160)
    pen.lines([ahead(leg.start, leg.angle, min(BRACE, leg.length)) for leg in sector.legs], shade, 1.2)


def _draw_locked(pen: Pen, sector: Sector, warning: WarningView, style: Style) -> None:
    """The edges are lit from the muzzle outward, and the shots come when the light reaches their ends.

    Past a bounce the hatching is left to speak alone, as edges would cross each other. A lone pellet keeps its line.
    """
    color = warning_color(warning.team, style.palette)
    shade = mix(style.palette.floor, color, 0.85)
    if sector.banked:
        if len(sector.legs) == 1:
            pen.line(sector.legs[0].start, sector.legs[0].end, shade, 1.2)
        return
    for edge in sector.edges:
        pen.line(edge.start, edge.end, shade, 2)
        pen.line(edge.start, between(edge.start, edge.end, warning.progress**2), color, 3.4)
    for leg in sector.legs[1:-1]:
        pen.line(ahead(leg.end, leg.angle, -min(TICK, leg.length)), leg.end, shade, 2)
