"""Where the mouse aims. The hull turns at its own rate, so the aim line still says where a shot would go."""

import math

from game.collision.shapes import Point
from game.sim.vectors import ahead
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import WHITE, Color, mix


def draw_crosshair(canvas: Canvas, at: Point, color: Color) -> None:
    """It has a dark edge, so that it shows over a beam or an explosion."""
    for shade, width in ((canvas.palette.background, 6), (mix(color, WHITE, 0.6), 2.5)):
        canvas.circle(at, 12, shade, width)
        for quarter in range(4):
            canvas.line(ahead(at, quarter * math.pi / 2, 7), ahead(at, quarter * math.pi / 2, 21), shade, width)
