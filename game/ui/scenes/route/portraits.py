"""An enemy, drawn to fit a given room."""

import math

from game.collision.shapes import Point
from game.content.specs import Content, UnitSpec
from game.ui.gfx.canvas import Canvas
from game.ui.widgets.emblems import draw_hull

LARGEST_SCALE = 1.1  # Fodder stays small beside plated enemies, as it is in the field.


def draw_portrait(
    canvas: Canvas, content: Content, spec: UnitSpec, center: Point, room: float, angle: float, seconds: float
) -> None:
    scale = min(LARGEST_SCALE, room / math.hypot(spec.length, spec.width))
    draw_hull(canvas, spec, "red", center, scale, angle, seconds)
