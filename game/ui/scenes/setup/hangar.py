"""A run's hull and tier on the set-up screen: what is open, and how to open the rest."""

import math
from collections.abc import Callable, Collection

from pygame import FRect

from game.content.specs import Content
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.widgets.challenges import draw_padlock
from game.ui.widgets.emblems import draw_hull
from game.ui.widgets.items import Tabs, draw_panel


class HullTabs(Tabs[str]):
    """Each hull has a pip for every tier, lit once it is won."""

    def __init__(
        self, content: Content, profile: Profile, hulls: dict[str, str], first: str, changed: Callable[[str], object]
    ) -> None:
        super().__init__("Hull", hulls, first, changed, "What player 1 flies.")
        self.locked: Collection[str] = ()
        self._content = content
        self._profile = profile

    def draw_tab(self, canvas: Canvas, cell: FRect, value: str, ink: Color) -> None:
        hull, palette = self._content.units[value], canvas.palette
        scale = min(1.1, 62 / math.hypot(hull.length, hull.width))
        draw_hull(canvas, hull, "blue", (cell.centerx, cell.centery - 10), scale, -math.pi / 2, 0.0)
        if value in self.locked:
            draw_padlock(canvas, (cell.centerx, cell.bottom - 17), 16, palette.gold)
            return
        tiers = len(self._content.tournament.tiers) + 1
        for tier in range(tiers):
            color = palette.good if tier < self._profile.tiers_won.get(value, 0) else fade(palette.wall, 0.4)
            x = cell.centerx + (tier - (tiers - 1) / 2) * min(8.0, (cell.w - 20) / tiers)
            canvas.line((x, cell.bottom - 21), (x, cell.bottom - 11), color, 4)


def draw_tier_rules(canvas: Canvas, content: Content, chosen: int, top: int, rect: FRect) -> None:
    """Those in force are lit, and those above the `top` that is open have a lock."""
    palette, tiers = canvas.palette, content.tournament.tiers
    draw_panel(canvas, rect, fade(palette.wall, 0.55))
    step = (rect.h - 28) / (len(tiers) or 1)
    for number, tier in enumerate(tiers, 1):
        y, in_force = rect.y + 14 + (number - 0.5) * step, number <= chosen
        color = palette.gold if in_force else palette.dim_text
        if number > top:
            draw_padlock(canvas, (rect.x + 34, y), 14, fade(palette.wall, 0.6))
        else:
            canvas.text(str(number), (rect.x + 34, y), 13, color, "center")
        canvas.text(tier.title.upper(), (rect.x + 58, y), 12, color, "left", 160)
        canvas.text(tier.rule, (rect.x + 228, y), 12, palette.text if in_force else color, "left", rect.w - 246)
