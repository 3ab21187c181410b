"""The marks that teach an enemy: arrows at its weak sides, an elite's trim, and a gun about to fire."""

import math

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
TRIM_MARGIN = 1.6  # An elite's icon is stretched over this much of its box, so that the icon's own box fits round it.


def draw_tells(pen: Pen, unit: UnitView, tells: Tells, style: Style) -> None:
    """Point arrows at an enemy's weak sides. They double while it recovers from an attack and is easy to hit."""
    center, color = (unit.x, unit.y), mix(style.palette.good, WHITE, 0.2)
    if tells.elite:
        _draw_trim(pen, unit, tells, style)
    for side in weak_sides(unit):
        facing = unit.angle + side * math.pi / 2
        out = (unit.half_width if side % 2 else unit.half_length) + 9
        step = round(facing / math.tau * ARROW_ANGLES) % ARROW_ANGLES
        if tells.recovering:
            pen.glow(ahead(center, facing, out - 6), 34, fade(color, 0.5))
            out += 4 * style.pulse(3)
            pen.stamp(_arrow(mix(color, WHITE, 0.4), pen.scale, step), ahead(center, facing, out + 9))
        pen.stamp(_arrow(color, pen.scale, step), ahead(center, facing, out))


def _draw_trim(pen: Pen, unit: UnitView, tells: Tells, style: Style) -> None:
    """Draw an elite's icon stretched over its hull, so that each part of the icon lies on the side it is about."""
    center, color = (unit.x, unit.y), style.palette.text
    along, across = (2 * TRIM_MARGIN * half / GRID for half in (unit.half_length, unit.half_width))
    for stroke in icon_strokes(tells.elite) if tells.elite else ():
        pen.lines(place([(x * along, y * across) for x, y in stroke], center, unit.angle), color, 1.8)
    if tells.shift is not None:  # A bead runs from the weak side to the one that will be weak next.
        for side in weak_sides(unit):
            way = unit.angle + (side + tells.shift) * math.pi / 2
            pen.circle(ahead(center, way, math.hypot(unit.half_length, unit.half_width) + 12), 4, style.palette.good, 0)


def draw_muzzle(pen: Pen, muzzle: MuzzleView, style: Style) -> None:
    """Light gathers in the colour of the shot, and a ray grows along each line that a pellet will take."""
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
