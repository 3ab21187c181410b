"""Draws walls. Each has a bright edge, which is exactly what a shot or a hull meets, and its top tells its kind."""

import math
import random

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.content.specs.arenas import TURNS_BEAMS
from game.content.specs.art import Material
from game.sim.vectors import between
from game.ui.field.materials import GLASS, KINDS, MATERIALS, SWING_ARROW, WallTop
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import box_corners, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.sprites import baked
from game.view.views import WallView

MIRROR: Color = (204, 224, 244)
GLOW_SPACING = 24
CRACKS = 5
PANEL_ANGLES = 1800  # In half a turn, after which a panel looks the same.
PANEL_ANGLE = math.pi / PANEL_ANGLES
LARGEST_SPRITE = 240**2  # Its area. A long, slanted wall's would be mostly empty.


def is_fixed(wall: WallView) -> bool:
    return not wall.turning and wall.kind != "cover"


def wall_color(wall: WallView, palette: Palette) -> Color:
    if wall.kind in TURNS_BEAMS:
        return MIRROR
    return mix(palette.wall, palette.text, {"cover": 0.15, "bumper": 0.5, "panel": 0.8}.get(wall.kind, 0))


def wall_corners(wall: WallView) -> list[tuple[float, float]]:
    return box_corners((wall.x, wall.y), wall.half_length, wall.half_width, wall.angle)


def draw_wall(pen: Pen, wall: WallView, palette: Palette, material: Material) -> None:
    corners, color = wall_corners(wall), wall_color(wall, palette)
    if wall.kind == "cover":
        _paint_cover(pen, wall, palette)
    else:
        if wall.kind == "prism":
            pen.polygon(corners, GLASS, 0.35)  # The floor shows through, since a prism is no shelter.
        else:
            pen.fill(corners, fade(color, 0.42 if wall.kind == "solid" else 0.16))  # The edge hides the rough fill.
        paint = MATERIALS[material] if wall.kind == "solid" else KINDS[wall.kind]
        paint(WallTop(pen, wall), color, palette)
        pen.lines(corners, color, {"solid": 2.4, "prism": 1.5}.get(wall.kind, 3), closed=True)
    if wall.turning:
        pen.stamp(_hub(palette.background, mix(color, WHITE, 0.4), pen.scale), (wall.x, wall.y))


def draw_resting_wall(pen: Pen, wall: WallView, palette: Palette, material: Material) -> None:
    """Draws cover, or a panel between swings, from a sprite that is kept for as long as it looks the same."""
    if _sprite_area(wall) <= LARGEST_SPRITE:
        pen.stamp(_sprite(_look_of(wall), palette, material, pen.scale), (wall.x, wall.y))
    else:
        draw_wall(pen, wall, palette, material)


def draw_wall_glow(pen: Pen, wall: WallView, palette: Palette, strength: float) -> None:
    """Lights the ground beside a wall, by the strength that its venue gives. A mirror shines in any venue."""
    strength = max(strength, 0.5 * (wall.kind in TURNS_BEAMS))
    if not strength:
        return
    steps = int(max(wall.half_length, wall.half_width) / GLOW_SPACING)
    angle = wall.angle if wall.half_length > wall.half_width else wall.angle + math.pi / 2
    spine = place([(GLOW_SPACING * i, 0) for i in range(-steps, steps + 1)], (wall.x, wall.y), angle)
    light = fade(wall_color(wall, palette), 0.22 * strength)
    pen.glows(spine, min(wall.half_length, wall.half_width, 60) * 1.6 + 38, light)


def _look_of(wall: WallView) -> WallView:
    """Rounds off all that does not show, so that a panel finds its sprite again after any number of swings."""
    if wall.kind == "panel":
        return replace(wall, id=0, x=0.0, y=0.0, angle=round(wall.angle / PANEL_ANGLE) % PANEL_ANGLES * PANEL_ANGLE)
    return replace(wall, strength=math.ceil(wall.strength * CRACKS) / CRACKS)


def _sprite_area(wall: WallView) -> float:
    cos, sin, length, width = abs(math.cos(wall.angle)), abs(math.sin(wall.angle)), wall.half_length, wall.half_width
    return 4 * (length * cos + width * sin) * (length * sin + width * cos)


@baked(4)
def _sprite(wall: WallView, palette: Palette, material: Material, scale: float) -> Surface:
    corners = box_corners((0, 0), wall.half_length, wall.half_width, wall.angle)
    margin = 3 if wall.kind == "cover" else SWING_ARROW + 12
    width, height = (8 * math.ceil((max(parts) + margin) * scale / 4) for parts in zip(*corners, strict=True))
    pen = Pen(Surface((width, height), pygame.SRCALPHA), scale, (width / 2, height / 2))
    draw_wall(pen.moved((-wall.x, -wall.y)), wall, palette, material)
    return pen.surface.premul_alpha()


def _paint_cover(pen: Pen, wall: WallView, palette: Palette) -> None:
    color, corners, center = wall_color(wall, palette), wall_corners(wall), (wall.x, wall.y)
    pen.fill(corners, palette.grid)
    inside = box_corners(center, max(0, wall.half_length - 7), max(0, wall.half_width - 7), wall.angle)
    pen.lines(inside, mix(palette.grid, color, 0.1 + 0.35 * wall.strength), 1, closed=True)
    _draw_cracks(pen, wall, color)
    pen.lines(corners, mix(palette.floor, color, 0.7), 1, closed=True)
    for i, corner in enumerate(corners):
        reach = 0.08 + 0.24 * wall.strength
        pen.lines([between(corner, corners[i - 1], reach), corner, between(corner, corners[i - 3], reach)], color, 3)


@baked(0.1)
def _hub(inside: Color, rim: Color, scale: float) -> Surface:
    half = math.ceil(10 * scale)
    pen = Pen(Surface((2 * half, 2 * half), pygame.SRCALPHA), scale, (half - 1, half - 1))
    pen.circle((0, 0), 7, inside, 0)
    pen.circle((0, 0), 7, rim, 2)
    return pen.surface.premul_alpha()


def _draw_cracks(pen: Pen, wall: WallView, color: Color) -> None:
    chance = random.Random(wall.id)  # The same cracks in every frame.
    for _ in range(round((1 - wall.strength) * CRACKS)):
        x = chance.uniform(-0.7, 0.7)
        crack = [((x + chance.uniform(-0.3, 0.3)) * wall.half_length, y * wall.half_width) for y in (-1, -0.3, 0.3, 1)]
        pen.lines(place(crack, (wall.x, wall.y), wall.angle), color, 1)
