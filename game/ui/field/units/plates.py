"""Armor, drawn just inside the edges of the hit box."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.collision.shapes import Point
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import UnitView

MIRROR_PLATE: Color = (110, 190, 255)  # Bluer than a wall's, since a red hull's glow whitens it.
SPAN = 0.8  # The share of its edge that a plate covers. The gaps at the corners let the silhouette show.
KEYLINE = 1.8  # A dark edge parts a plate from its own hull, and from the next one in a clump.
THINNEST_WEAK = 3.2  # However worn, a weak plate must show its green.
WEAR_STEPS = 4
THICKEST = 7.5  # Any more would hide the hull. Flight school has plates of thousands.


class Plate(NamedTuple):
    side: int
    thickness: float
    color: Color
    toothed: bool
    span: float = SPAN
    cracks: int = 0
    weak: bool = False


def wear_of(unit: UnitView) -> tuple[int, ...]:
    """Returns how many of WEAR_STEPS each plate has left. A side that never had a plate counts as unworn."""
    return _wear(unit.plates, unit.full_plates)


@lru_cache(512)
def _wear(plates: tuple[float, ...], full_plates: tuple[float, ...]) -> tuple[int, ...]:
    pairs = zip(plates, full_plates, strict=True)
    return tuple([math.ceil(WEAR_STEPS * armor / full) if full else WEAR_STEPS for armor, full in pairs])


def plate_thickness(steps_left: int, full: float) -> float:
    """Stronger plates are thicker, and each thins in steps as it wears."""
    return min(2.3 + 1.3 * math.log1p(full / 5), THICKEST) * (0.2 + 0.8 * steps_left / WEAR_STEPS)


def weak_sides(unit: UnitView) -> list[int]:
    """Returns the sides of an enemy whose plates are far thinner than its best."""
    if not unit.tells or not any(unit.full_plates) or min(unit.full_plates) > 0.6 * max(unit.full_plates):
        return []
    return [side for side, full in enumerate(unit.full_plates) if full == min(unit.full_plates)]


def plates_of(unit: UnitView, wear: tuple[int, ...], plating: float, palette: Palette) -> tuple[Plate, ...]:
    """Whatever the hull's hue, its plates are a pale shade of its team's colour."""
    colors = [mix(palette.team(unit.team, unit.player), WHITE, 0.66)] * 4
    if unit.gear.mirror:
        colors[0] = MIRROR_PLATE
    for side in unit.tells.mirrors if unit.tells else ():
        colors[side] = MIRROR_PLATE
    for side in (weak := weak_sides(unit)):
        colors[side] = palette.good
    plates = []
    for side, full in enumerate(unit.full_plates):
        if wear[side] and full:
            # A common enemy's lesser plates are drawn slight, or four of them would make any hull a box.
            size = 0.5 if unit.tells and full < 0.7 * max(unit.full_plates) else 1.0
            thickness = max(plate_thickness(wear[side], full) * size * plating, THINNEST_WEAK * (side in weak))
            # A common enemy's plate takes many shots to thin, so it also gains a crack with each step of wear.
            cracks = WEAR_STEPS - wear[side] if unit.tells else 0
            toothed = unit.gear.ram and side == 0
            plates.append(Plate(side, thickness, colors[side], toothed, SPAN * size, cracks, side in weak))
    return tuple(plates)


def paint_plate(pen: Pen, plate: Plate, half_size: Point) -> None:
    """Paints a plate as a bevelled slab with a dark edge and a bright middle, on a hull at (0, 0) that faces +x."""
    out, end = half_size[plate.side % 2], half_size[1 - plate.side % 2] * plate.span
    facing, thickness = plate.side * math.pi / 2, plate.thickness
    heart = mix(plate.color, WHITE, 0.3 if plate.weak else 0.7)
    for inset, shade in ((-KEYLINE, fade(plate.color, 0.05)), (0.0, plate.color), (thickness * 0.32, heart)):
        outer, inner, tip = out - inset, out - thickness + inset + 0.5, end - inset * 2
        bevel = (outer - inner) * 0.6
        slab = ((outer, -tip), (outer, tip), (inner, tip - bevel), (inner, bevel - tip))
        pen.polygon(place(slab, (0, 0), facing), shade)
    for crack in range(plate.cracks):
        y = end * (2 * (crack + 1) / (plate.cracks + 1) - 1)
        notch = ((out + 1, y - 2.6), (out + 1, y + 2.6), (out - thickness - 1, y + 1), (out - thickness - 1, y - 1))
        pen.polygon(place(notch, (0, 0), facing), fade(plate.color, 0.1))
    for y in (-0.62 * end, 0, 0.62 * end) if plate.toothed else ():
        pen.polygon(((out, y - 3), (out + 5, y), (out, y + 3)), mix(plate.color, WHITE, 0.5))


def draw_plain_plates(pen: Pen, center: Point, angle: float, half_size: Point, plates: tuple[Plate, ...]) -> None:
    """Draws plates as single lines, for a unit that is not ornate."""
    scale, (center_x, center_y) = pen.scale, pen.pixel(center)
    cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
    normals = ((cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos))
    for side, thickness, color, _, span, *_ in plates:
        (nx, ny), depth, end = normals[side], half_size[side % 2] - thickness / 2, half_size[1 - side % 2] * span
        x, y, dx, dy = center_x + nx * depth, center_y + ny * depth, -ny * end, nx * end
        pygame.draw.aaline(pen.surface, color, (x - dx, y - dy), (x + dx, y + dy), int(thickness * scale) or 1)


def draw_stripped_edges(pen: Pen, unit: UnitView, wear: tuple[int, ...], style: Style, over_plates: bool) -> None:
    """Flashes the edges whose plates are gone. `over_plates` first blots out a plate that the sprite still shows."""
    scale, (center_x, center_y) = pen.scale, pen.pixel((unit.x, unit.y))
    for side, steps_left in enumerate(wear):
        if steps_left:
            continue
        out, half = (unit.half_width, unit.half_length) if side % 2 else (unit.half_length, unit.half_width)
        facing = unit.angle + side * math.pi / 2
        nx, ny = math.cos(facing) * scale, math.sin(facing) * scale
        dx, dy = -ny * half, nx * half
        if over_plates:
            thickness = plate_thickness(WEAR_STEPS, unit.full_plates[side]) + 3
            depth, width = out - thickness / 2 + 1, round(thickness * scale)
            x, y = center_x + nx * depth, center_y + ny * depth
            pygame.draw.line(pen.surface, style.palette.background, (x - dx, y - dy), (x + dx, y + dy), width)
        if not style.plain:
            spots = place(((out, -0.4 * half), (out, 0.4 * half)), (unit.x, unit.y), facing)
            pen.glows(spots, min(40, half), fade(style.palette.danger, 0.4))
        count = max(2, int(half / 12)) if style.plain else max(3, int(half / 5.5))
        _draw_dashes(pen, (center_x + nx * out, center_y + ny * out), (dx, dy), count, style)


def _draw_dashes(pen: Pen, middle: Point, to_end: Point, count: int, style: Style) -> None:
    """Draws `count` dashes along an edge, given in pixels by its middle and the step from there to one end."""
    color, width = _alarm_color(style), round(3.4 * pen.scale) or 1
    line = pygame.draw.line if style.plain else pygame.draw.aaline
    (x, y), (dx, dy) = middle, to_end
    for i in range(count):
        start, end = (2 * i + 0.5) / count - 1, (2 * i + 1.5) / count - 1
        line(pen.surface, color, (x + dx * start, y + dy * start), (x + dx * end, y + dy * end), width)


@lru_cache(1)
def _alarm_color(style: Style) -> Color:
    return mix(style.palette.danger, WHITE, 0.06 + 0.34 * style.pulse(2))
