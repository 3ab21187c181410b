"""Draws the marks that explain a boss without words: its joints, its open edges, and where to fly or shoot."""

import math
from collections.abc import Mapping

from game.collision.shapes import Point
from game.sim.vectors import ahead, between
from game.ui.field.units.unit import unit_color
from game.ui.gfx.color import WHITE, Color, fade, mix
from game.ui.gfx.paths import place, regular_polygon
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import LureView, UnitView

CHEVRON_GAP = 30.0


def draw_frames(pen: Pen, units: Mapping[int, UnitView], style: Style) -> None:
    """Draws what lies under the hulls: the struts that hold parts on, and the light around a boss."""
    for unit in units.values():
        if unit.boss:
            _draw_halo(pen, unit, style)
        elif (part := unit.part) and part.joint != "trailing" and (holder := units.get(part.holder)):
            color, ends = unit_color(holder, style.palette), ((holder.x, holder.y), (unit.x, unit.y))
            if part.joint == "rigid" and holder.boss:
                pen.line(*ends, fade(color, 0.3), 9)
                pen.line(*ends, style.palette.background, 4)
            elif part.joint == "orbiting":
                pen.dashed(*ends, fade(color, 0.6), 2, 14, style.seconds * 50)


def _draw_halo(pen: Pen, boss: UnitView, style: Style) -> None:
    center, color = (boss.x, boss.y), unit_color(boss, style.palette)
    pen.glow(center, 260, fade(color, 0.22))
    if boss.core <= 0:
        for ray in range(9):
            angle = ray * 2.4 + style.seconds * 0.6
            tip = ahead(center, angle, 200 + 60 * (ray % 4) + 50 * style.pulse(1 + ray % 3))
            for width, shade in ((11, fade(color, 0.7)), (4, mix(color, WHITE, 0.8))):
                pen.polygon((*place(((0, -width), (0, width)), center, angle), tip), shade)
    elif shield := boss.power_ups.shield:
        for ring in range(3):
            share = (shield * 0.9 + ring / 3) % 1
            corners = regular_polygon(center, 70 + 260 * share, 6, style.seconds * 0.5)
            pen.lines(corners, mix(style.palette.floor, color, (1 - share) * min(shield * 2, 1)), 3, closed=True)


def draw_open_edges(pen: Pen, unit: UnitView, style: Style) -> None:
    """Draws a green bar on each edge that can be damaged, with arrows that point into it."""
    center, green, beat = (unit.x, unit.y), style.palette.good, style.pulse(1.5)
    for side in unit.open_sides:
        out, half = (unit.half_width, unit.half_length) if side % 2 else (unit.half_length, unit.half_width)
        facing, count = unit.angle + side * math.pi / 2, max(1, round(half / CHEVRON_GAP))
        spots = [(row - (count - 1) / 2) * CHEVRON_GAP for row in range(count)]
        pen.glows(place([(out, y) for y in spots], center, facing), 40, fade(green, 0.4))
        bar = place(((out - 1.5, -half * 0.86), (out - 1.5, half * 0.86)), center, facing)
        pen.line(bar[0], bar[1], fade(green, 0.45), 5)
        # The bright length of the bar is the core that is left.
        pen.line(between(bar[0], bar[1], 0.5 - unit.core / 2), between(bar[0], bar[1], 0.5 + unit.core / 2), green, 5)
        for y in spots:
            _draw_chevron(pen, place(((out + 8 + 6 * beat, y),), center, facing)[0], facing, green)


def draw_lure(pen: Pen, lure: LureView, style: Style) -> None:
    color, beat = style.palette.accent if lure.kind == "stand" else style.palette.good, style.pulse(1.2)
    pen.glow(lure.point, 70, fade(color, 0.2 + 0.15 * beat))
    if lure.kind == "stand":
        for third in range(3):
            pen.arc(lure.point, 38, style.seconds + third * math.tau / 3, 1.5, color, 2.5)
        # The way that the beam will come back, or that a shot should go.
        for step in range(3):
            tip = ahead(lure.point, lure.facing, 62 + 18 * step + 8 * beat)
            _draw_chevron(pen, tip, lure.facing + math.pi, fade(color, 0.8 - 0.2 * step))
    else:
        pen.polygon(regular_polygon(lure.point, 8, 4), mix(color, WHITE, 0.3))
        pen.lines(regular_polygon(lure.point, 17 + 5 * beat, 4), color, 2.5, closed=True)
        pen.dashed(lure.point, lure.boss, fade(color, 0.45), 2, 16, style.seconds * 80)


def _draw_chevron(pen: Pen, tip: Point, facing: float, color: Color) -> None:
    """Draws a chevron whose open side is toward `facing`."""
    pen.lines(place(((8, -7), (0, 0), (8, 7)), tip, facing), color, 2.6)
