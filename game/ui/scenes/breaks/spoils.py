"""Beside a run's summary: what it unlocked, and the challenges that are now nearest."""

import math

from pygame import FRect

from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec
from game.play.career.tracker import CareerTracker
from game.play.career.unlocks import nearest_challenges, reached
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.widgets.challenges import draw_reward, draw_task, reward_title
from game.ui.widgets.items import draw_panel

HEADING, TIER_LINE, TASK_HEIGHT = 40, 30, 104
ROOMY_LINE, TIGHT_LINE = 52, 30  # Of an unlock, with the name of its challenge and without.
MOST_ROOMY, MOST_NAMED = 3, 7


class Spoils:
    def __init__(self, content: Content, profile: Profile, career: CareerTracker) -> None:
        self.won = career.challenges.won
        self.tiers = career.tiers_opened
        self.nearest = nearest_challenges(content, profile)
        self._content = content
        self._profile = profile

    def __bool__(self) -> bool:
        return bool(self.won or self.tiers or self.nearest)

    def draw(self, canvas: Canvas, panel: FRect, seconds: float) -> None:
        palette, rect = canvas.palette, panel.inflate(-48, -16)
        draw_panel(canvas, panel, fade(palette.gold, 0.9 if self.won or self.tiers else 0.4))
        y = self._draw_unlocked(canvas, rect, seconds) if self.won or self.tiers else rect.y
        if nearest := self.nearest[: max(0, int((rect.bottom - y - HEADING) / TASK_HEIGHT))]:
            canvas.text("WITHIN REACH", (rect.x, y + 20), 13, palette.dim_text)
        for index, challenge in enumerate(nearest):
            top = y + HEADING + index * TASK_HEIGHT
            draw_reward(canvas, self._content, challenge, (rect.x + 18, top + 30), 34)
            draw_task(canvas, challenge, reached(challenge, self._profile), FRect(rect.x + 52, top, rect.w - 52, 100))

    def _draw_unlocked(self, canvas: Canvas, rect: FRect, seconds: float) -> float:
        """Returns where it ends."""
        content, palette, y = self._content, canvas.palette, rect.y + HEADING
        canvas.text("UNLOCKED", (rect.x, rect.y + 20), 16, palette.gold)
        for hull, tier in self.tiers.items():
            title = f"Tier {tier} for the {content.units[hull].title}".upper()
            canvas.text(title, (rect.x, y + TIER_LINE / 2), 15, palette.good, "left", rect.w)
            y += TIER_LINE
        height = ROOMY_LINE if len(self.won) <= MOST_ROOMY else TIGHT_LINE
        for challenge in sorted(self.won, key=lambda each: not each.hull)[:MOST_NAMED]:
            self._draw_prize(canvas, challenge, FRect(rect.x, y, rect.w, height), seconds)
            y += height
        if (more := len(self.won) - MOST_NAMED) > 0:
            canvas.text(f"and {more} more in the Collection", (rect.x + 52, y + 12), 12, palette.dim_text)
            y += TIGHT_LINE
        return y

    def _draw_prize(self, canvas: Canvas, challenge: ChallengeSpec, rect: FRect, seconds: float) -> None:
        palette, center = canvas.palette, (rect.x + 18, rect.centery)
        canvas.glow(center, rect.h * 0.8, fade(palette.gold, 0.25 + 0.1 * math.sin(seconds * 3)))
        draw_reward(canvas, self._content, challenge, center, rect.h * 0.66)
        title = reward_title(self._content, challenge).upper()
        canvas.text(title, (rect.x + 52, rect.y + 15), 15, palette.text, "left", rect.w - 52)
        if rect.h == ROOMY_LINE:
            canvas.text(f"For {challenge.title}", (rect.x + 52, rect.y + 37), 11, palette.dim_text, "left", rect.w - 52)
