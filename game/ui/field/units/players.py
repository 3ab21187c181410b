"""Draws the marks that only a player's hull has: a ring, a name tag and the laser meter. A rival has a tag too."""

import math
from collections.abc import Iterable

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.ui.gfx.color import WHITE, Palette, fade, mix
from game.ui.gfx.paths import chamfered, place
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import UnitView

RING_ARCS = {1: ((-2.7, 5.4),), 2: ((-2.7, 1.2), (-0.6, 1.2), (1.5, 1.2))}  # Start and sweep, from astern.

TOP = -math.pi / 2
TAG_OUT = 24  # From the ring to the middle of the tag.


def draw_player_ring(pen: Pen, unit: UnitView, style: Style) -> None:
    """Draws the ring that refills with the dash. It is whole for player 1, and in three parts for player 2."""
    palette, center = style.palette, (unit.x, unit.y)
    color = palette.team(unit.team, unit.player)
    radius = _ring_radius(unit)
    if unit.core_is_low:
        color = mix(palette.danger, WHITE, 0.4 * style.pulse(2))
    behind, ready = unit.angle + math.pi, unit.gauges.dash >= 1
    for start, sweep in RING_ARCS[unit.player]:
        pen.arc(
            center,
            radius,
            behind + start,
            sweep,
            mix(color, WHITE, 0.4) if ready else fade(color, 0.6),
            2.2 if ready else 1,
        )
        if not ready:
            pen.arc(center, radius, behind + start, sweep * unit.gauges.dash, color, 2.2)
    pen.lines(place(((radius - 2, -7), (radius + 6, 0), (radius - 2, 7)), center, unit.angle), WHITE, 2.4)


def tag_side(unit: UnitView, players: Iterable[UnitView]) -> int:
    """Returns -1 if a player's tag is above the hull, and 1 if the field's edge or the other player is in its way."""
    reach = _ring_radius(unit) + TAG_OUT
    above = unit.x, unit.y - reach
    taken = any(
        other.id != unit.id and math.dist((other.x, other.y), above) < _ring_radius(other) + 20 for other in players
    )
    return 1 if above[1] < 20 or (taken and unit.y + reach < FIELD_HEIGHT) else -1


def draw_player_tag(pen: Pen, unit: UnitView, players: Iterable[UnitView], palette: Palette) -> None:
    side, color = tag_side(unit, players), mix(palette.team(unit.team, unit.player), WHITE, 0.55)
    tag = pen.moved((unit.x, unit.y + side * (_ring_radius(unit) + TAG_OUT)))
    tag.polygon(((-19, -11), (19, -11), (19, 11), (-19, 11)), color)
    tag.polygon(((-7, -side * 11), (7, -side * 11), (0, -side * 19)), color)
    tag.text(f"P{unit.player}", (0, 0), 14, palette.background, "center")


def draw_rival_tag(pen: Pen, unit: UnitView, palette: Palette) -> None:
    """Draws a pointer above a rival, whose small hull is easily lost among its own shots."""
    reach = _ring_radius(unit) + 22
    side = 1 if unit.y - reach < 20 else -1
    tag = pen.moved((unit.x, unit.y + side * reach))
    tag.polygon(((-17, side * 11), (17, side * 11), (0, -side * 14)), palette.background)
    tag.polygon(((-13, side * 9), (13, side * 9), (0, -side * 10)), mix(palette.red, WHITE, 0.15))


def _ring_radius(unit: UnitView) -> float:
    return math.hypot(unit.half_length, unit.half_width) + 9


def draw_hull_meter(pen: Pen, unit: UnitView, share: float, glow: float, key: str, style: Style) -> None:
    """Draws the laser meter round the hull, where the player is looking. With a charge, `key` shows beside it."""
    palette, center = style.palette, (unit.x, unit.y)
    radius, ink = math.hypot(unit.half_length, unit.half_width) + 16, palette.team(unit.team, unit.player)
    if glow and not style.calm:
        pen.glow(center, radius * 2, fade(ink, 0.45 * glow))
    if share:
        pen.circle(center, radius, mix(palette.floor, ink, 0.3), 1)
        pen.arc(center, radius, TOP, math.tau * share, mix(ink, WHITE, 0.3 + 0.6 * glow), 3.5 + 2 * glow)
    if unit.power_ups.charges and key:
        half_width = pen.text_width(key, 13) / 2 + 7
        reach = radius + half_width + 4
        cap = pen.moved((unit.x + (reach if unit.x + reach + half_width < FIELD_WIDTH else -reach), unit.y + 26))
        color = mix(ink, WHITE, round(4 * style.pulse(2)) / 6)
        cap.polygon(chamfered((-half_width, -11, 2 * half_width, 22), 4), color)
        cap.text(key, (0, 0), 13, palette.background, "center")
