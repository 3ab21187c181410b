"""Walls: of the venue's material when solid, bright when mirrors, and cracked panes when they are cover."""

import math
import random
from functools import lru_cache

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.collision.shapes import Point
from game.content.specs.art import Material
from game.sim.vectors import between
from game.ui.field.materials import paint_solid
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import box_corners, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked
from game.view.views import WallView

MIRROR: Color = (215, 235, 255)
HATCH_SPACING = 13
GLOW_SPACING = 24
CRACKS = 5
LARGEST_BAKED_COVER = 240**2  # The area of its sprite. A long, slanted wall's would be mostly empty.


def is_fixed(wall: WallView) -> bool:
    return not wall.turning and wall.kind != "cover"


def wall_color(wall: WallView, palette: Palette) -> Color:
    return {"solid": palette.wall, "mirror": MIRROR, "cover": mix(palette.wall, palette.text, 0.15)}[wall.kind]


def wall_corners(wall: WallView) -> list[tuple[float, float]]:
    return box_corners((wall.x, wall.y), wall.half_length, wall.half_width, wall.angle)


def draw_wall(pen: Pen, wall: WallView, palette: Palette, material: Material) -> None:
    if wall.kind == "cover" and not wall.turning and _sprite_area(wall) <= LARGEST_BAKED_COVER:
        cracked = replace(wall, strength=math.ceil(wall.strength * CRACKS) / CRACKS)
        pen.stamp(_cover_sprite(cracked, palette, pen.scale), (wall.x, wall.y))
    elif wall.kind == "solid":
        paint_solid(pen, wall, palette, material)
    else:
        _paint_wall(pen, wall, palette)
    if wall.turning:
        pen.stamp(_hub(palette.background, mix(wall_color(wall, palette), WHITE, 0.4), pen.scale), (wall.x, wall.y))


def draw_wall_glow(pen: Pen, wall: WallView, palette: Palette) -> None:
    """Draws the glow of a turning bar. The glow of a fixed wall is baked into the floor."""
    steps = int(max(wall.half_length, wall.half_width) / GLOW_SPACING)
    angle = wall.angle if wall.half_length > wall.half_width else wall.angle + math.pi / 2
    spine = place([(GLOW_SPACING * i, 0) for i in range(-steps, steps + 1)], (wall.x, wall.y), angle)
    pen.glows(spine, min(wall.half_length, wall.half_width, 30) + 44, fade(wall_color(wall, palette), 0.24))


def _sprite_area(wall: WallView) -> float:
    cos, sin, length, width = abs(math.cos(wall.angle)), abs(math.sin(wall.angle)), wall.half_length, wall.half_width
    return 4 * (length * cos + width * sin) * (length * sin + width * cos)


@baked(4)
def _cover_sprite(wall: WallView, palette: Palette, scale: float) -> Surface:
    corners = box_corners((0, 0), wall.half_length, wall.half_width, wall.angle)
    width, height = (2 * math.ceil((max(parts) + 3) * scale) for parts in zip(*corners, strict=True))
    pen = Pen(Surface((width, height), pygame.SRCALPHA), scale, (width / 2, height / 2))
    _paint_wall(pen.moved((-wall.x, -wall.y)), wall, palette)
    return pen.surface.premul_alpha()


def _paint_wall(pen: Pen, wall: WallView, palette: Palette) -> None:
    color, corners, center = wall_color(wall, palette), wall_corners(wall), (wall.x, wall.y)
    # The outline below covers this fill's rough edges.
    pen.fill(corners, mix(palette.grid, color, {"solid": 0.08, "mirror": 0.2, "cover": 0}[wall.kind]))
    if wall.kind == "cover":
        inside = box_corners(center, max(0, wall.half_length - 7), max(0, wall.half_width - 7), wall.angle)
        pen.lines(inside, mix(palette.grid, color, 0.1 + 0.35 * wall.strength), 1, closed=True)
        _draw_cracks(pen, wall, color)
        pen.lines(corners, mix(palette.floor, color, 0.7), 1, closed=True)
        for i, corner in enumerate(corners):
            reach = 0.08 + 0.24 * wall.strength
            pen.lines(
                [between(corner, corners[i - 1], reach), corner, between(corner, corners[i - 3], reach)], color, 3
            )
        return
    _draw_hatching(pen, wall, mix(palette.grid, color, 0.75 if wall.kind == "mirror" else 0.35))
    pen.lines(corners, color, 3 if wall.kind == "mirror" else 2.4, closed=True)


@baked(0.1)
def _hub(inside: Color, rim: Color, scale: float) -> Surface:
    half = math.ceil(10 * scale)
    pen = Pen(Surface((2 * half, 2 * half), pygame.SRCALPHA), scale, (half - 1, half - 1))
    pen.circle((0, 0), 7, inside, 0)
    pen.circle((0, 0), 7, rim, 2)
    return pen.surface.premul_alpha()


def _draw_hatching(pen: Pen, wall: WallView, color: Color) -> None:
    ends = place(_hatch_ends(wall.half_length - 4, wall.half_width - 4, wall.kind), (wall.x, wall.y), wall.angle)
    for a, b in zip(ends[::2], ends[1::2], strict=True):
        pen.line(a, b, color, 1.5)


@lru_cache(32)
def _hatch_ends(half_x: float, half_y: float, kind: str) -> list[Point]:
    """The lines x + y = k, cut to the wall's inside. A mirror has only a few, in pairs, like glints."""
    if min(half_x, half_y) <= 0:
        return []
    ends, count = [], int((half_x + half_y) / HATCH_SPACING)
    for i in range(-count, count + 1):
        if kind != "mirror" or i % 5 < 2:
            k = i * HATCH_SPACING
            low, high = max(-half_x, k - half_y), min(half_x, k + half_y)
            ends += [(low, k - low), (high, k - high)]
    return ends


def _draw_cracks(pen: Pen, wall: WallView, color: Color) -> None:
    chance = random.Random(wall.id)  # The same cracks in every frame.
    for _ in range(round((1 - wall.strength) * CRACKS)):
        x = chance.uniform(-0.7, 0.7)
        crack = [((x + chance.uniform(-0.3, 0.3)) * wall.half_length, y * wall.half_width) for y in (-1, -0.3, 0.3, 1)]
        pen.lines(place(crack, (wall.x, wall.y), wall.angle), color, 1)
