"""A mission's medals, as marks and as a list."""

import math
from collections.abc import Collection

from game.collision.shapes import Point
from game.content.specs.missions import Medal, MissionSpec
from game.modes.tactics.mission import medal_text
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.paths import regular_polygon


def draw_medal(canvas: Canvas, center: Point, radius: float, won: bool) -> None:
    color = canvas.palette.gold if won else fade(canvas.palette.dim_text, 0.6)
    canvas.lines(regular_polygon(center, radius, 6, math.pi / 2), color, 1.5, closed=True)
    if won:
        canvas.glow(center, radius * 2.2, fade(color, 0.35))
        canvas.polygon(regular_polygon(center, radius * 0.6, 6, math.pi / 2), color)


def draw_medal_list(canvas: Canvas, mission: MissionSpec, won: Collection[Medal], at: Point, step: float = 36) -> None:
    palette = canvas.palette
    for row, medal in enumerate(mission.medals):
        x, y = at[0], at[1] + row * step
        draw_medal(canvas, (x + 12, y), 12, medal in won)
        canvas.text(medal_text(mission, medal), (x + 40, y), 16, palette.text if medal in won else palette.dim_text)
