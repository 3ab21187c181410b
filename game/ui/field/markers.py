"""Draws the marks on the floor: pickups, spawn markers, and the goals of a round."""

import math

from pygame import Surface

from game.content.constants import FIELD_CENTER, FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import PickupKind
from game.sim.vectors import ahead
from game.ui.gfx.color import WHITE, Color, Palette, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import place, regular_polygon
from game.ui.gfx.pen import Pen, sprite_pen
from game.ui.gfx.sprites import baked
from game.ui.gfx.style import Style
from game.view.views import MarkerView, PickupView, Snapshot, TwistView, UnitView

EXPIRY_WARNING = 3.0  # Seconds.
PICKUP_OUTLINES = {  # With a radius of about 1.
    "laser": [(1.45, 0.0), (0.0, 1.05), (-1.45, 0.0), (0.0, -1.05)],
    "overdrive": [ahead((0, 0), ray * math.pi / 8, 0.95 if ray % 2 else 1.35) for ray in range(16)],
    "repair": regular_polygon((0, 0), 1, 20),
    "shield": regular_polygon((0, 0), 1.1, 6, math.pi / 2),
}

EMBLEM_SIZE = 150
ZONE_TICKS = 24
POINTER_DISTANCE = 74  # From a player's hull to the arrow that shows the way to the goal.
NEAR_QUARRY = 260  # Closer than this, the arrow would only be in the way.
UP = -math.pi / 2

ARROW_ANGLES = 48


def pickup_color(kind: PickupKind, palette: Palette) -> Color:
    pale = mix(palette.blue, WHITE, 0.5)
    return {"laser": pale, "overdrive": palette.accent, "repair": palette.blue, "shield": palette.text}[kind]


def draw_pickup(pen: Pen, pickup: PickupView, style: Style) -> None:
    color, center, radius = pickup_color(pickup.kind, style.palette), (pickup.x, pickup.y), pickup.half_size * 1.25
    strength = 1.0 if pickup.seconds_left > EXPIRY_WARNING else 0.35 + 0.65 * style.pulse(2.5)
    outline = place(PICKUP_OUTLINES[pickup.kind], center, 0, radius)
    pen.fill(outline, fade(color, 0.14))  # The edge hides the rough fill.
    pen.glow(center, radius * 3.2, fade(color, 0.3 * strength))
    pen.lines(outline, fade(color, strength), 2.4, closed=True)
    draw_icon(pen, pickup.kind, center, radius, mix(color, WHITE, 0.6))
    for half in (0, math.pi):
        pen.arc(center, radius * 1.45 + 4, style.seconds * 2 + half, 1.0, fade(color, 0.6 * strength), 1.5)


def draw_marker(pen: Pen, marker: MarkerView, now: Snapshot, style: Style) -> None:
    palette, center, radius, progress = style.palette, (marker.x, marker.y), marker.radius, marker.progress
    if marker.heading is not None:  # Fodder comes by the dozen, so each gets one arrow, and the arrows draw the shape.
        step = round(marker.heading / math.tau * ARROW_ANGLES) % ARROW_ANGLES
        pen.add(_fodder_arrow(palette.team(marker.team), round(progress * 6) / 6, step, pen.scale), center)
        return
    if marker.kind == "spawn":
        color = palette.team(marker.team)
        pen.glow(center, radius * 1.6, fade(color, 0.1 + 0.4 * progress))
        out = radius * (1.5 - 0.7 * progress)
        for quarter in range(4):
            angle = (quarter + (1 - progress) ** 2) * math.pi / 2
            pen.lines(place(((out + 8, -8), (out, 0), (out + 8, 8)), center, angle), color, 2.4)
        pen.arc(center, radius * 0.55, -math.pi / 2, math.tau * progress, color, 2)
        return
    color = palette.accent if marker.kind == "goal" else palette.blue
    pen.glow(center, radius * 1.7, fade(color, 0.2 + 0.12 * style.pulse(1)))
    for sixth in range(6):
        pen.arc(center, radius, style.seconds * 0.8 + sixth * math.tau / 6, 0.7, color, 2.4)
    if progress:
        pen.arc(center, radius - 8, -math.pi / 2, math.tau * progress, WHITE, 3)
    draw_icon(pen, "unknown" if marker.kind == "goal" else "repair", center, 22, color)
    if marker.kind == "goal" and any(
        unit.player and math.dist((unit.x, unit.y), center) < radius for unit in now.units
    ):
        return
    words = "FLY HERE" if marker.kind == "goal" else "STAY HERE TO REVIVE"
    margin = pen.text_width(words, 15) / 2 + 12
    y = marker.y + (radius + 22) * (1 if marker.y + radius < FIELD_HEIGHT - 90 else -1)
    pen.caption(words, (min(max(marker.x, margin), FIELD_WIDTH - margin), y), 15, color)


@baked(1)
def _fodder_arrow(color: Color, progress: float, step: int, scale: float) -> Surface:
    pen = sprite_pen((17, 17), scale)
    arrow = place(((-7, -8), (5, 0), (-7, 8)), (0, 0), step * math.tau / ARROW_ANGLES, 0.9 + 0.5 * progress)
    pen.lines(arrow, fade(mix(color, WHITE, 0.5 * progress), 0.7 + 0.25 * progress), 2.8)
    return pen.surface


def draw_emblem(pen: Pen, twist: TwistView, style: Style) -> None:
    """Draws a twist's icon in the centre circle. It is dimmer than the grid, or it would pass for a wall."""
    color = mix(style.palette.floor, style.palette.grid, 0.55)
    draw_icon(pen, twist.icon, FIELD_CENTER, EMBLEM_SIZE, color)


def draw_zone(pen: Pen, zone: MarkerView, now: Snapshot, style: Style) -> None:
    center, players = (zone.x, zone.y), [unit for unit in now.units if unit.player]
    outside = [unit for unit in players if math.dist((unit.x, unit.y), center) >= zone.radius]
    held = len(outside) < len(players)
    color = style.palette.blue if held else style.palette.accent
    pen.glow(center, zone.radius * 1.25, fade(color, 0.16 if held else 0.08 + 0.1 * style.pulse(1)))
    pen.circle(center, zone.radius, color, 2)
    for tick in range(ZONE_TICKS):
        lit = tick < zone.progress * ZONE_TICKS
        a, b = place(((zone.radius - 16, 0), (zone.radius - 6, 0)), center, UP + math.tau * tick / ZONE_TICKS)
        pen.line(a, b, mix(color, WHITE, 0.5) if lit else fade(color, 0.35), 5 if lit else 2)
    pen.arc(center, zone.radius, UP, math.tau * zone.progress, mix(color, WHITE, 0.5), 5)
    if not held:
        pen.caption("HOLD THIS ZONE", center, 16, color)
        for unit in outside:
            _point_the_way(pen, unit, zone, style)


def draw_quarry(pen: Pen, quarry: MarkerView, now: Snapshot, style: Style) -> None:
    center, color, radius = (quarry.x, quarry.y), style.palette.accent, quarry.radius
    pen.glow(center, radius * 1.8, fade(color, 0.22))
    for quarter in range(4):
        angle = style.seconds * 1.5 + quarter * math.pi / 2
        pen.arc(center, radius, angle + 0.3, math.pi / 2 - 0.6, color, 2.4)
        pen.lines(place(((radius - 7, 0), (radius + 12, 0)), center, angle), color, 2.4)
    for unit in now.units:
        if unit.player and math.dist((unit.x, unit.y), center) > NEAR_QUARRY:
            _point_the_way(pen, unit, quarry, style)


def draw_straggler(pen: Pen, straggler: MarkerView, _: Snapshot, style: Style) -> None:
    """Draws a ring that counts down until one of a round's last enemies is routed."""
    pen.arc((straggler.x, straggler.y), straggler.radius, UP, math.tau * straggler.progress, style.palette.accent, 3)


def _point_the_way(pen: Pen, unit: UnitView, goal: MarkerView, style: Style) -> None:
    out = POINTER_DISTANCE + unit.half_length / 2 + 6 * style.pulse(1.5)
    way = math.atan2(goal.y - unit.y, goal.x - unit.x)
    pen.polygon(place(((out, -9), (out + 16, 0), (out, 9)), (unit.x, unit.y), way), style.palette.accent)


ROUND_MARKS = {"zone": draw_zone, "quarry": draw_quarry, "straggler": draw_straggler}
