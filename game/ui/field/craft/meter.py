"""The laser meter round a player's hull, where their eyes already are."""

import math

from game.content.constants import FIELD_WIDTH
from game.ui.gfx.color import WHITE, fade, mix
from game.ui.gfx.paths import chamfered
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.view.views import UnitView

TOP = -math.pi / 2


def draw_hull_meter(pen: Pen, unit: UnitView, share: float, glow: float, key: str, style: Style) -> None:
    """It fills like a clock face. `key` fires the laser, and shows beside the hull while there is a charge."""
    palette, center = style.palette, (unit.x, unit.y)
    radius = math.hypot(unit.half_length, unit.half_width) + 16
    if glow and not style.calm:
        pen.glow(center, radius * 2, fade(palette.good, 0.45 * glow))
    if share:
        pen.circle(center, radius, mix(palette.floor, palette.good, 0.3), 1)
        pen.arc(center, radius, TOP, math.tau * share, mix(palette.good, WHITE, 0.7 * glow), 3.5 + 2 * glow)
    if unit.power_ups.charges and key:
        half_width = pen.text_width(key, 13) / 2 + 7
        reach = radius + half_width + 4
        cap = pen.moved((unit.x + (reach if unit.x + reach + half_width < FIELD_WIDTH else -reach), unit.y + 26))
        color = mix(palette.good, WHITE, round(4 * style.pulse(2)) / 6)
        cap.polygon(chamfered((-half_width, -11, 2 * half_width, 22), 4), color)
        cap.text(key, (0, 0), 13, palette.background, "center")
