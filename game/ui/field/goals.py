"""A round's marks on the floor: its twist's emblem, a zone to hold, a quarry, and stragglers about to be routed."""

import math

from game.content.constants import FIELD_CENTER
from game.ui.gfx.color import WHITE, fade, mix
from game.ui.gfx.icons import draw_icon
from game.ui.gfx.paths import place
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import MarkerView, Snapshot, TwistView, UnitView

EMBLEM_SIZE = 150
ZONE_TICKS = 24
POINTER_DISTANCE = 74  # From a player's hull to the arrow that shows the way to the goal.
NEAR_QUARRY = 260  # Closer than this, the arrow would only be in the way.
UP = -math.pi / 2


def draw_emblem(pen: Pen, twist: TwistView, style: Style) -> None:
    """Painted in the centre circle, as on a sports field, and dimmer than the grid, or it would pass for a wall."""
    color = mix(style.palette.floor, style.palette.grid, 0.55)
    draw_icon(pen, twist.icon, FIELD_CENTER, EMBLEM_SIZE, color)


def draw_zone(pen: Pen, zone: MarkerView, now: Snapshot, style: Style) -> None:
    center, players = (zone.x, zone.y), [unit for unit in now.units if unit.player]
    outside = [unit for unit in players if math.dist((unit.x, unit.y), center) >= zone.radius]
    held = len(outside) < len(players)
    color = style.palette.good if held else style.palette.accent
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
    """A fuse that burns down to the rout."""
    pen.arc((straggler.x, straggler.y), straggler.radius, UP, math.tau * straggler.progress, style.palette.accent, 3)


def _point_the_way(pen: Pen, unit: UnitView, goal: MarkerView, style: Style) -> None:
    out = POINTER_DISTANCE + unit.half_length / 2 + 6 * style.pulse(1.5)
    way = math.atan2(goal.y - unit.y, goal.x - unit.x)
    pen.polygon(place(((out, -9), (out + 16, 0), (out, 9)), (unit.x, unit.y), way), style.palette.accent)


ROUND_MARKS = {"zone": draw_zone, "quarry": draw_quarry, "straggler": draw_straggler}
