"""Walls: hatched when solid, bright when mirrors, and cracked panes when they are cover."""

import random

from game.sim.views import WallView
from game.ui.render.color import WHITE, Color, Palette, mix
from game.ui.render.paths import box_corners, place
from game.ui.render.pen import Pen
from game.ui.render.plates import MIRROR

HATCH_SPACING = 13


def is_fixed(wall: WallView) -> bool:
    return not wall.turning and wall.kind != "cover"


def wall_color(wall: WallView, palette: Palette) -> Color:
    return {"solid": palette.wall, "mirror": MIRROR, "cover": mix(palette.wall, palette.dim_text, 0.7)}[wall.kind]


def wall_corners(wall: WallView) -> list[tuple[float, float]]:
    return box_corners((wall.x, wall.y), wall.half_length, wall.half_width, wall.angle)


def draw_wall(pen: Pen, wall: WallView, palette: Palette) -> None:
    color, corners, center = wall_color(wall, palette), wall_corners(wall), (wall.x, wall.y)
    pen.polygon(corners, mix(palette.background, color, 0.14 if wall.kind == "cover" else 0.22))
    if wall.kind == "cover":
        _draw_cracks(pen, wall, mix(palette.background, color, 0.8))
        for i in range(4):
            pen.dashed(corners[i - 1], corners[i], mix(palette.floor, color, 0.5 + 0.5 * wall.strength), 2.4, 16)
        pen.lines(corners, mix(palette.floor, color, 0.6), 1, closed=True)
        return
    _draw_hatching(pen, wall, mix(palette.background, color, 0.75 if wall.kind == "mirror" else 0.42))
    pen.lines(corners, color, 3 if wall.kind == "mirror" else 2.4, closed=True)
    if wall.turning:
        pen.circle(center, 7, palette.background, 0)
        pen.circle(center, 7, mix(color, WHITE, 0.4), 2)


def _draw_hatching(pen: Pen, wall: WallView, color: Color) -> None:
    """The lines x + y = k, cut to the wall's inside. A mirror has only a few, in pairs, like glints."""
    half_x, half_y = wall.half_length - 4, wall.half_width - 4
    if min(half_x, half_y) <= 0:
        return
    count = int((half_x + half_y) / HATCH_SPACING)
    for i in range(-count, count + 1):
        if wall.kind != "mirror" or i % 5 < 2:
            k = i * HATCH_SPACING
            low, high = max(-half_x, k - half_y), min(half_x, k + half_y)
            a, b = place(((low, k - low), (high, k - high)), (wall.x, wall.y), wall.angle)
            pen.line(a, b, color, 1.5)


def _draw_cracks(pen: Pen, wall: WallView, color: Color) -> None:
    if wall.strength >= 1:
        return
    chance = random.Random(wall.id)  # The same cracks in every frame.
    for _ in range(1 + int((1 - wall.strength) * 6)):
        x = chance.uniform(-0.7, 0.7)
        crack = [((x + chance.uniform(-0.3, 0.3)) * wall.half_length, y * wall.half_width) for y in (-1, -0.3, 0.3, 1)]
        pen.lines(place(crack, (wall.x, wall.y), wall.angle), color, 1)
