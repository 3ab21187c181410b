"""The marks that teach an enemy: its weak sides, its opening, an elite's trim, and a gun about to fire."""

import math
from collections.abc import Sequence

from pygame import Surface

from game.collision.shapes import Point
from game.sim.vectors import ahead
from game.ui.field.units.plates import weak_sides
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.icons import GRID, icon_strokes
from game.ui.gfx.paths import Stroke, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked, neon, padded, tinted
from game.ui.gfx.style import Style
from game.view.views import MuzzleView, Tells, UnitView

ARROW_ANGLES = 64
ARROW = ((4.0, -9.0), (-4.0, 0.0), (4.0, 9.0))  # It points toward -x, at the hull.
HATCH_OPENS = 0.07  # The share of a stall that its doors take to swing open.
BEADS = 24  # In the ring of a whole stall.
NEAR, CLEARANCE = 120, 12  # Hulls this near are neighbours, and marks keep this far from their edges.
TRIM_MARGIN = 1.6  # An elite's icon is stretched over this much of its box, so that the icon's own box fits round it.


def draw_tells(pen: Pen, unit: UnitView, tells: Tells, style: Style, hulls: Sequence[UnitView] = ()) -> None:
    """Marks an enemy's weak sides. One that gives openings has only a dim arrow there until it stalls.

    Arrows, beads and light that would lie on another of `hulls` are left out, or a pile would be one green blot.
    """
    if tells.elite:
        _draw_trim(pen, unit, tells, style)
    sides = weak_sides(unit)
    near = [hull for hull in hulls if math.hypot(hull.x - unit.x, hull.y - unit.y) < NEAR and hull is not unit]
    if tells.shaken:
        _draw_half_opening(pen, unit, tells.shaken, style)
    if tells.recovering:
        pen.shade((unit.x, unit.y), min(unit.half_length, unit.half_width) * 1.3)  # Its lights go down.
    for side in sides:
        facing, out = unit.angle + side * math.pi / 2, unit.half_width if side % 2 else unit.half_length
        if tells.recovering:
            _draw_hatch(pen, unit, side, tells.left, near, style)
            _draw_time_left(pen, unit, facing, tells.left / len(sides), near, style)
        elif spots := _clear_of(near, [ahead((unit.x, unit.y), facing, out + 9)]):
            color = fade(style.palette.good, 0.6) if tells.stalls else mix(style.palette.good, WHITE, 0.2)
            pen.stamps(_arrow(color, pen.scale, _arrow_step(facing)), spots)


def _clear_of(neighbours: Sequence[UnitView], spots: list[Point]) -> list[Point]:
    """Returns the spots that lie on no neighbour, and not right beside one."""
    for hull in neighbours:
        cos, sin = math.cos(hull.angle), math.sin(hull.angle)
        spots = [
            (x, y)
            for x, y in spots
            if abs((x - hull.x) * cos + (y - hull.y) * sin) > hull.half_length + CLEARANCE
            or abs((y - hull.y) * cos - (x - hull.x) * sin) > hull.half_width + CLEARANCE
        ]
    return spots


def _draw_hatch(pen: Pen, unit: UnitView, side: int, left: float, near: Sequence[UnitView], style: Style) -> None:
    """Two doors swing out of a weak side and bare a bright gap, and arrows run into it."""
    center, facing, green = (unit.x, unit.y), unit.angle + side * math.pi / 2, style.palette.good
    out, half = (unit.half_width, unit.half_length) if side % 2 else (unit.half_length, unit.half_width)
    half, swing = half * 0.75, 2.1 * min((1 - left) / HATCH_OPENS, 1.0)
    pen.glows(_clear_of(near, [ahead(center, facing, out + 8)]), 30 + half, fade(green, 0.55))
    hinges = place(((out, -half), (out, half)), center, facing)
    pen.line(hinges[0], hinges[1], mix(green, WHITE, 0.45), 4.5)
    for hinge, way in zip(hinges, (1, -1), strict=True):
        pen.line(hinge, ahead(hinge, facing + way * (math.pi / 2 - swing), min(half, 18)), green, 3)
    run = 0.0 if style.calm else style.seconds * 40 % 14
    spots = _clear_of(near, [ahead(center, facing, out + distance - run) for distance in (44, 58, 72)])
    pen.stamps(_arrow(mix(green, WHITE, 0.25), pen.scale, _arrow_step(facing)), spots)


def _draw_time_left(
    pen: Pen, unit: UnitView, facing: float, share: float, near: Sequence[UnitView], style: Style
) -> None:
    """A ring of beads runs down toward a weak side, which is also the way to fly. A player's own ring is a line."""
    center, radius = (unit.x, unit.y), math.hypot(unit.half_length, unit.half_width) + 12
    each_way = math.ceil(share * BEADS / 2)
    beads = [ahead(center, facing + (bead + 0.5) * math.tau / BEADS, radius) for bead in range(-each_way, each_way)]
    pen.dots(
        _clear_of(near, beads), 2.6, fade(style.palette.good, 0.7)
    )  # They must not outshine the gap, or a player's hull.


def _draw_half_opening(pen: Pen, unit: UnitView, share: float, style: Style) -> None:
    """A first bank lights an arc on each flank, which shrinks while there is time for the second."""
    radius, sweep = math.hypot(unit.half_length, unit.half_width) + 12, share * math.pi / 2
    for flank in (unit.angle - math.pi / 2, unit.angle + math.pi / 2):
        pen.arc((unit.x, unit.y), radius, flank - sweep / 2, sweep, style.palette.good, 3)


def _arrow_step(facing: float) -> int:
    return round(facing / math.tau * ARROW_ANGLES) % ARROW_ANGLES


def _draw_trim(pen: Pen, unit: UnitView, tells: Tells, style: Style) -> None:
    """Draws an elite's icon stretched over its hull, so that each part of the icon lies on the side it is about."""
    center, color = (unit.x, unit.y), style.palette.text
    along, across = (2 * TRIM_MARGIN * half / GRID for half in (unit.half_length, unit.half_width))
    for stroke in icon_strokes(tells.elite) if tells.elite else ():
        pen.lines(place([(x * along, y * across) for x, y in stroke], center, unit.angle), color, 1.8)
    if tells.shift is not None:  # A bead runs from the weak side to the one that will be weak next.
        for side in weak_sides(unit):
            way = unit.angle + (side + tells.shift) * math.pi / 2
            pen.circle(ahead(center, way, math.hypot(unit.half_length, unit.half_width) + 12), 4, style.palette.good, 0)


def draw_muzzle(pen: Pen, muzzle: MuzzleView, style: Style) -> None:
    """Lights gathers in the colour of the shot, and a ray grows along each line that a pellet will take."""
    point, color = (muzzle.x, muzzle.y), style.palette.shot
    pen.glow(point, 16 + 26 * muzzle.progress, color)
    for pellet in range(muzzle.pellets):
        angle = muzzle.angle + muzzle.spread * (pellet - (muzzle.pellets - 1) / 2)
        pen.line(ahead(point, angle, 12), ahead(point, angle, 18 + 46 * muzzle.progress), mix(color, WHITE, 0.45), 1.6)
    pen.circle(point, 2 + 3.5 * muzzle.progress, WHITE, 0)


@baked(1)
def _arrow(color: Color, scale: float, step: int) -> Surface:
    half = 4 * math.ceil(15 * scale / 4)
    middle: Point = half, half
    stroke: Stroke = tuple(place(ARROW, middle, step * math.tau / ARROW_ANGLES, scale))
    return padded(tinted(neon([stroke], (2 * half, 2 * half), 3 * scale, 3 * scale), color))
