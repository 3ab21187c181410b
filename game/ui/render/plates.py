"""Armor, drawn just inside the edges of the hit box."""

import math
from functools import lru_cache

from game.collision.shapes import Point
from game.sim.views import UnitView
from game.ui.render.color import WHITE, Color, Palette, mix
from game.ui.render.paths import between, place
from game.ui.render.pen import Pen

MIRROR: Color = (225, 240, 255)
CORNER_GAP = 0.12  # Of an edge, at each end: it parts the plates and lets the silhouette through.


def plate_thickness(armor: float) -> float:
    return min(1.2 + 0.56 * math.sqrt(armor), 10.0)


def weak_sides(unit: UnitView) -> list[int]:
    """The sides of a boss that are far thinner than its best."""
    thinnest = min(unit.full_plates)
    if unit.phases == 1 or thinnest > 0.6 * max(unit.full_plates):
        return []
    return [side for side, full in enumerate(unit.full_plates) if full == thinnest]


@lru_cache(512)
def _plate_color(color: Color, tenths_left: int) -> Color:
    return mix(color, WHITE, 0.05 * tenths_left)


def draw_plates(pen: Pen, unit: UnitView, color: Color, palette: Palette, pulse: float) -> None:
    """Bevelled plates. `pulse` swings from 0 to 1."""
    weak = weak_sides(unit)
    for side, (armor, full) in enumerate(zip(unit.plates, unit.full_plates, strict=True)):
        out, half = (unit.half_width, unit.half_length) if side % 2 else (unit.half_length, unit.half_width)
        end = half * (1 - 2 * CORNER_GAP)
        facing, center = unit.angle + side * math.pi / 2, (unit.x, unit.y)
        if armor > 0:
            thickness = plate_thickness(armor)
            outer, inner, bevel = out - 0.3, out - thickness + 1, thickness * 0.7
            shade = palette.accent if side in weak else _plate_color(color, int(10 * armor / full))
            if side == 0 and unit.mirror:
                shade, end = MIRROR, half
            slab = ((outer, -end), (outer, end), (inner, end - bevel), (inner, bevel - end))
            pen.polygon(place(slab, center, facing), shade)
            if side == 0 and unit.ram:
                teeth = [(outer + 4 * (i % 2), end * (i / 3 - 1)) for i in range(7)]
                pen.lines(place(teeth, center, facing), shade, 2)
        elif full:
            a, b = place(((out, -half), (out, half)), center, facing)
            _draw_stripped(pen, a, b, mix(palette.danger, WHITE, 0.3 * pulse))
        if side in weak:
            tip = out + 10 + 6 * pulse
            for y in (-22, 0, 22):
                chevron = ((tip + 8, y - 7), (tip, y), (tip + 8, y + 7))
                pen.lines(place(chevron, center, facing), palette.accent, 2.5)


def draw_plain_plates(pen: Pen, unit: UnitView, color: Color, palette: Palette) -> None:
    """The same plates as single lines, for a crowd."""
    cos, sin = math.cos(unit.angle), math.sin(unit.angle)
    out, half = unit.half_length, unit.half_width
    for side, (armor, full) in enumerate(zip(unit.plates, unit.full_plates, strict=True)):
        if full:
            thickness = min(plate_thickness(armor), 3.4 / pen.scale)
            depth, end = out - thickness / 2, half * (1 - 2 * CORNER_GAP)
            x, y, dx, dy = unit.x + cos * depth, unit.y + sin * depth, -sin * end, cos * end
            if armor > 0:
                shade = MIRROR if side == 0 and unit.mirror else _plate_color(color, int(10 * armor / full))
                pen.line((x - dx, y - dy), (x + dx, y + dy), shade, thickness)
            else:
                _draw_stripped(pen, (x - dx, y - dy), (x + dx, y + dy), palette.danger)
        cos, sin, out, half = -sin, cos, half, out


def _draw_stripped(pen: Pen, a: Point, b: Point, color: Color) -> None:
    count = max(3, int(math.dist(a, b) / 10))
    for i in range(count):
        pen.line(between(a, b, (i + 0.28) / count), between(a, b, (i + 0.72) / count), color, 2)
