"""The best score of each hull at each tier, and which tiers it has won."""

import math

from pygame import FRect

from game.content.specs import Content
from game.play.career.unlocks import locked_hulls, top_tier
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.scenes.common.pages import BODY, Page
from game.ui.scenes.records.scores import marks_of
from game.ui.widgets.challenges import draw_padlock
from game.ui.widgets.emblems import draw_hull
from game.ui.widgets.items import Item, draw_panel

NAME_WIDTH, HEAD_HEIGHT, GAP = 220, 34, 6


class HullsPage(Page):
    def __init__(self, content: Content, profile: Profile) -> None:
        self._content = content
        self._profile = profile
        self._hulls = [spec for spec in content.units.values() if spec.playable]
        self._locked = locked_hulls(content, profile)
        self._tiers = len(content.tournament.tiers) + 1
        won = sum(min(profile.tiers_won.get(hull.name, 0), self._tiers) for hull in self._hulls)
        self.summary = f"{won} of {self._tiers * len(self._hulls)} won. A win opens that hull's next tier."

    def draw(self, canvas: Canvas, focus: Item, seconds: float) -> None:
        palette = canvas.palette
        width, height = (BODY.w - NAME_WIDTH + GAP) / self._tiers, (BODY.h - HEAD_HEIGHT + GAP) / len(self._hulls)
        for tier in range(self._tiers):
            at = (BODY.x + NAME_WIDTH + (tier + 0.5) * width - GAP / 2, BODY.y + 12)
            canvas.text(f"TIER {tier}", at, 12, palette.dim_text, "center", width - GAP)
        for row, hull in enumerate(self._hulls):
            top = BODY.y + HEAD_HEIGHT + row * height
            y, scale = top + (height - GAP) / 2, min(1.0, 56 / math.hypot(hull.length, hull.width))
            draw_hull(canvas, hull, "blue", (BODY.x + 30, y), scale, -0.6, 0.0)
            canvas.text(hull.title.upper(), (BODY.x + 72, y), 14, palette.text, "left", NAME_WIDTH - 84)
            for tier in range(self._tiers):
                cell = FRect(BODY.x + NAME_WIDTH + tier * width, top, width - GAP, height - GAP)
                self._draw_cell(canvas, hull.name, tier, cell)

    def _draw_cell(self, canvas: Canvas, hull: str, tier: int, cell: FRect) -> None:
        palette, best = canvas.palette, self._profile.best_of_hull(hull, tier)
        won = tier < self._profile.tiers_won.get(hull, 0)
        is_open = hull not in self._locked and tier <= top_tier(self._content, self._profile, hull)
        draw_panel(canvas, cell, palette.good if won else fade(palette.wall, 0.7 if is_open else 0.25), 0.1)
        if best:
            x, y = cell.center
            canvas.text(f"{best.points:,}", (x, y - 16), 15, palette.text, "center", cell.w - 14)
            word, ink = ("WON", palette.good) if won else (f"Round {best.round}", palette.dim_text)
            canvas.text(word, (x, y + 8), 10, ink, "center", cell.w - 14)
            canvas.text(", ".join(marks_of(best)).replace(" players", "P"), (x, y + 25), 10, palette.dim_text, "center")
        elif is_open:
            canvas.text("WON" if won else "OPEN", cell.center, 11, palette.dim_text, "center")
        else:
            draw_padlock(canvas, cell.center, 16, fade(palette.wall, 0.4))
