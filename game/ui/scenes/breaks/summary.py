"""The panels under the verdict of a match that was flown by hand: its score, and what it has unlocked."""

import math

from pygame import FRect

from game.content.constants import TICK_RATE
from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec
from game.modes.rivals.bracket import stage_title
from game.modes.setup import Outcome
from game.pilots.controller import PLAYERS
from game.play.career.unlocks import nearest_challenges, reached
from game.play.session import Earnings
from game.storage.profile import Profile
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import Color, fade
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.common.menu import LEFT, RIGHT
from game.ui.widgets.builds.ledger import Ledger
from game.ui.widgets.challenges import draw_reward, draw_task, reward_title
from game.ui.widgets.items import draw_panel

COUNT_UP_SECONDS = 0.9
LEDGER_HEIGHT = 240
UNLOCKS_WIDTH, UNLOCKS_HEIGHT = 400, 460

HEADING, TIER_LINE, TASK_HEIGHT = 40, 30, 104
ROOMY_LINE, TIGHT_LINE = 52, 30  # An unlock's height, with the name of its challenge and without.
MOST_ROOMY, MOST_NAMED = 3, 7


class SummaryPanel:
    """The score, a few facts and what each card did, with the unlocks beside them if there are any."""

    def __init__(self, battle: BattleContext, outcome: Outcome, scored: bool) -> None:
        """`scored` says whether to show the score and its facts. They are blue's, so red's player gets none."""
        content, session = battle.services.content, battle.session
        self._outcome = outcome
        self._scored = scored
        self._mode = session.info
        self._earnings = earnings = session.earnings()
        self._people = len(session.setup.players)
        self._name_of = battle.name_of
        entrants = session.facts().entrants
        with_cards = [each for each in entrants if each.cards][:2]
        self._ledgers = [Ledger(content, each.cards, each.tally) for each in with_cards]
        self._owners = [PLAYERS.get(each.pilot) if len(entrants) > 1 else None for each in with_cards]
        self._bonuses = outcome.record.bonuses if self._scored else {}
        self._facts_height = 280 if self._bonuses else 246
        self._summary_height = self._facts_height + (LEDGER_HEIGHT if self._ledgers else 0)
        self.unlocks = UnlockPanel(content, battle.services.store.profile, earnings) if earnings.in_career else None
        self.rect = self._lay_out()

    def draw(self, canvas: Canvas, color: Color, seconds: float) -> None:
        draw_panel(canvas, self.rect, fade(color, 0.5))
        self._draw_summary(canvas, self.rect.inflate(-28, 0), seconds)
        if self.unlocks:
            self.unlocks.draw(canvas, FRect(RIGHT - UNLOCKS_WIDTH, self.rect.top, UNLOCKS_WIDTH, self.rect.h), seconds)

    def _lay_out(self) -> FRect:
        height = self._summary_height + 4
        if self.unlocks:
            height = max(height, UNLOCKS_HEIGHT)
            return FRect(LEFT, 452 - height / 2, RIGHT - LEFT - UNLOCKS_WIDTH - 16, height)
        width = 1100 if self._ledgers else 185 * len(self.facts()) + 160
        return FRect(800 - width / 2, 452 - height / 2, width, height)

    def facts(self) -> dict[str, str]:
        """Returns the row of figures under the score, by their captions."""
        outcome, record = self._outcome, self._outcome.record
        facts = {}
        if outcome.run and outcome.run.standing.dueling:
            facts["DUEL"] = stage_title(outcome.run.standing.stage).upper()
        elif outcome.last_round:
            facts[self._mode.round_word.upper()] = f"{outcome.round}/{outcome.last_round}"
        if self._mode.scored:
            tier = outcome.run.tier if outcome.run else 0
            facts[f"TIER {tier}" if tier else "DIFFICULTY"] = self._earnings.difficulty.upper()
        if self._scored:
            facts["KILLS"] = str(record.kills)
            facts["ACCURACY"] = f"{min(1.0, record.hits / record.shots):.0%}" if record.shots else "-"
        minutes, seconds = divmod(record.ticks // TICK_RATE, 60)
        return facts | {"TIME": f"{minutes}:{seconds:02}", "SEED": str(outcome.seed)}

    def remarks(self) -> list[str]:
        earnings = self._earnings
        remarks = []
        if earnings.new_best:
            remarks.append("NEW TWO-PLAYER BEST" if self._people > 1 else "NEW BEST")
        elif earnings.best_before:
            remarks.append(f"BEST {earnings.best_before.points:,}")
        if self._mode.scored and self._people and not earnings.ranked:
            remarks.append("CUSTOM MATCH: NOT RECORDED")
        elif self._mode.scored and earnings.mods:
            remarks.append("MODDED: RANKED APART")
        if earnings.slowed:
            remarks.append("PLAYED BELOW FULL SPEED")
        return remarks

    def _draw_summary(self, canvas: Canvas, rect: FRect, seconds: float) -> None:
        palette, middle = canvas.palette, rect.centerx
        top = rect.top + (rect.h - self._summary_height) / 2
        caption, big = self._headline(seconds)
        canvas.text(caption, (middle, top + 30), 13, palette.dim_text, "center")
        canvas.text(big, (middle, top + 78), 46, palette.text, "center", 700)
        ink = palette.good if self._earnings.new_best else palette.dim_text
        canvas.text("   ".join(self.remarks()), (middle, top + 128), 15, ink, "center", rect.w)
        facts = self.facts()
        step = min(185.0, rect.w / len(facts))
        for index, (word, value) in enumerate(facts.items()):
            x = middle + (index - (len(facts) - 1) / 2) * step
            canvas.text(word, (x, top + 175), 12, palette.dim_text, "center", step - 15)
            canvas.text(value, (x, top + 210), 22, palette.accent, "center", step - 15)
        bonuses = "    ".join(f"{name} x{count}" for name, count in self._bonuses.items())
        canvas.text(bonuses, (middle, top + 254), 14, palette.good, "center", rect.w)
        for index, (ledger, player) in enumerate(zip(self._ledgers, self._owners, strict=True)):
            step, y = (rect.w + 24) / len(self._ledgers), top + self._facts_height
            area = FRect(rect.left + index * step, y + 6, step - 24, LEDGER_HEIGHT - 16)
            name = self._name_of(player) if player else ""
            canvas.text(name, (area.left, y - 2), 11, palette.team("blue", player or 0))
            indent = canvas.text_width(name, 11) + 12 if name else 0
            canvas.line((area.left + indent, y), (area.right, y), fade(palette.wall, 0.3), 1.5)
            ledger.draw(canvas, area)

    def _headline(self, seconds: float) -> tuple[str, str]:
        outcome = self._outcome
        if outcome.wins:
            return "BOUTS", "{} - {}".format(*outcome.wins)
        if not self._scored:
            return "WINNER", (outcome.winner or "nobody").upper()
        counted = 1 - (1 - min(1.0, seconds / COUNT_UP_SECONDS)) ** 3
        return "SCORE", f"{round(outcome.record.score * counted):,}"


class UnlockPanel:
    """Lists what a run has unlocked, and the challenges that are now nearest. It is false if it would be empty."""

    def __init__(self, content: Content, profile: Profile, earnings: Earnings) -> None:
        self.won = earnings.challenges
        self.tiers = earnings.tiers_opened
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
        """Draws the list of unlocks, and returns the y at which it ends."""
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
