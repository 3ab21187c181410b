"""Win, lose and victory screens, with the summary of the match."""

import math

from pygame import Event, FRect

from game.content.constants import TICK_RATE
from game.modes.catalog import SAVED_MODE
from game.modes.setup import Outcome
from game.pilots.controller import PLAYERS
from game.ui.gfx.color import Color, fade
from game.ui.input.bindings import Legend
from game.ui.navigation import Close, Home, Move, Replace
from game.ui.scenes.breaks.halted import HaltedBattle
from game.ui.scenes.breaks.spoils import Spoils
from game.ui.scenes.common.bots import forfeit_line
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, RIGHT, MenuScene
from game.ui.scenes.common.services import Devices
from game.ui.scenes.replays.offer import ReplayOffer
from game.ui.widgets.builds.ledger import Ledger
from game.ui.widgets.cards import elided
from game.ui.widgets.emblems import draw_fireworks
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import row

COUNT_UP_SECONDS = 0.9
LEDGER_HEIGHT = 240
SPOILS_WIDTH, SPOILS_HEIGHT = 400, 460


class ResultsScene(MenuScene):
    deaf_for = AFTER_FIGHT

    def __init__(self, devices: Devices, battle: HaltedBattle, outcome: Outcome, replay: ReplayOffer) -> None:
        super().__init__(devices)
        self.match = battle.match
        self._battle = battle
        self._outcome = outcome
        self._replay = replay
        self._mode = battle.match.info
        self._teams = {player.number: battle.match.setup.team_of(player.number) for player in battle.players}
        flown = set(self._teams.values())
        self._one_side = len(flown) == 1
        favoured = flown or ({"blue"} if self._mode.scored else {"blue", "red"})
        self._won = outcome.winner in favoured
        self._scored = not outcome.wins and "blue" in favoured  # The record is blue's.
        self._beat_a_best = battle.progress.new_best and battle.progress.best_before is not None
        self.verdict, self._detail = self._words()
        self.forfeit = next((forfeit_line(seat) for seat in battle.match.bots.seats if seat.forfeit), "")

        entrants = [each for each in battle.match.entrants if each.cards][:2]
        self._ledgers = [Ledger(battle.content, each.cards, each.tally) for each in entrants]
        self._owners = [PLAYERS.get(each.pilot) if len(battle.match.entrants) > 1 else None for each in entrants]
        self._bonuses = outcome.record.bonuses if self._scored else {}
        self._facts_height = 280 if self._bonuses else 246
        self._summary_height = self._facts_height + (LEDGER_HEIGHT if self._ledgers else 0)
        career = battle.progress.career
        self.spoils = career and Spoils(battle.content, battle.progress.profile, career)
        self._panel = self._lay_out()
        *onward, leave = self._buttons()
        buttons = [*onward, *replay.death_buttons(), *replay.buttons(), leave]
        self.show(row(buttons, self._panel.bottom + 30, min(320, (RIGHT - LEFT + 24) / len(buttons) - 24)))
        self.audio.music("menu")
        self.audio.cue("victory" if self._won or self._beat_a_best else "defeat")

    def handle(self, event: Event) -> Move | None:
        return (self._replay.handle(event) if self.age >= self.deaf_for else None) or super().handle(event)

    def keys(self) -> Legend:
        return {**super().keys(), **self._replay.keys()}

    def _lay_out(self) -> FRect:
        height = self._summary_height + 4
        if self.spoils:
            height = max(height, SPOILS_HEIGHT)
            return FRect(LEFT, 440 - height / 2, RIGHT - LEFT - SPOILS_WIDTH - 16, height)
        width = 1100 if self._ledgers else 185 * len(self.facts()) + 160
        return FRect(800 - width / 2, 425 - height / 2, width, height)

    def _buttons(self) -> list[Button]:
        def retry() -> Move:
            return Replace(self, self._battle.rematch())

        if self._mode.tutorial:
            first_run = Button(SAVED_MODE.title, lambda: Replace(self, self._battle.graduate()), primary=True)
            first_run.hint = SAVED_MODE.pitch(self._battle.content)
            return [first_run, Button("Once more", retry), Button("Done", Close)]
        set_up = [Button("Set-up", Close)] if self._battle.above_setup else []
        if self._outcome.can_go_on and (run := self._outcome.run):
            hint = "Your win is on record. The rounds go on, ever harder, for as long as you last."
            set_up.insert(0, Button("Go on", lambda: Replace(self, self._battle.go_on(run)), hint))
        again = self._next_tier() or Button("Play again" if self._won else "Retry", retry, primary=True)
        return [again, *set_up, Button("Title", Home)]

    def _next_tier(self) -> Button | None:
        """After the win that opened it."""
        tiers = self.spoils.tiers if self.spoils and "tier" in self._mode.options else {}
        if not (tier := max(tiers.values(), default=0)):
            return None
        hint = f"A new run, with one more rule: {self._battle.content.tournament.tiers[tier - 1].rule}"
        return Button(f"Tier {tier}", lambda: Replace(self, self._battle.climb(tier)), hint, primary=True)

    def _words(self) -> tuple[str, str]:
        """The verdict and the line under it. The mode's own words come first."""
        outcome = self._outcome
        cause = f"The last blow: {outcome.killed_by}" if outcome.killed_by else ""
        if outcome.verdict:
            return outcome.verdict, outcome.detail or cause
        if outcome.winner is None:
            return "DRAW", "Nobody is left standing"
        if not self._one_side:
            winners = [number for number, team in self._teams.items() if team == outcome.winner]
            name = f"PLAYER {winners[0]}" if winners else outcome.winner.upper()
            return f"{name} WINS", ""
        return ("VICTORY", "The arena is yours") if self._won else ("DEFEAT", cause if outcome.winner == "red" else "")

    def facts(self) -> dict[str, str]:
        outcome, record = self._outcome, self._outcome.record
        facts = {}
        if outcome.last_round:
            facts[self._mode.stage.upper()] = f"{outcome.round}/{outcome.last_round}"
        if self._mode.scored:
            tier = outcome.run.tier if outcome.run else 0
            facts[f"TIER {tier}" if tier else "DIFFICULTY"] = self._battle.progress.difficulty.upper()
        if self._scored:
            facts["KILLS"] = str(record.kills)
            facts["ACCURACY"] = f"{min(1.0, record.hits / record.shots):.0%}" if record.shots else "-"
        minutes, seconds = divmod(record.ticks // TICK_RATE, 60)
        return facts | {"TIME": f"{minutes}:{seconds:02}", "SEED": str(outcome.seed)}

    def remarks(self) -> list[str]:
        progress = self._battle.progress
        remarks = []
        if progress.new_best:
            remarks.append("NEW TWO-PLAYER BEST" if len(self._battle.players) > 1 else "NEW BEST")
        elif progress.best_before:
            remarks.append(f"BEST {progress.best_before.points:,}")
        if self._mode.scored and self._battle.players and not progress.ranked:
            remarks.append("CUSTOM MATCH: NOT RECORDED")
        elif self._mode.scored and progress.mods:
            remarks.append("MODDED: RANKED APART")
        if progress.slowed:
            remarks.append("PLAYED BELOW FULL SPEED")
        return remarks

    def draw_background(self) -> None:
        self._battle.draw_field()
        if self._beat_a_best or (self._won and not self._mode.one_life):
            draw_fireworks(self.canvas, self.age)

    def draw_body(self) -> None:
        canvas, outcome, top = self.canvas, self._outcome, self._panel.top
        palette = canvas.palette
        color = palette.good if self._won else palette.danger
        if not self._one_side or (outcome.winner is None and not self._mode.scored):
            color = palette.team(outcome.winner) if outcome.winner else palette.text
        if self._won:
            self._draw_laurels(top - 115, color)
        canvas.text(self.verdict, (800, top - 115), 64, color, "center", 900)
        advice = elided(self.forfeit, 160) or (outcome.advice if self._one_side and not self._won else "")
        canvas.text(self._detail, (800, top - (54 if advice else 42)), 17, palette.text, "center", 1100)
        canvas.text(advice, (800, top - 24), 15, palette.danger if self.forfeit else palette.good, "center", 1400)
        draw_panel(canvas, self._panel, fade(color, 0.5))
        self._draw_summary(self._panel.inflate(-28, 0))
        if self.spoils:
            self.spoils.draw(canvas, FRect(RIGHT - SPOILS_WIDTH, top, SPOILS_WIDTH, self._panel.h), self.age)

    def _draw_summary(self, rect: FRect) -> None:
        canvas, palette, middle = self.canvas, self.canvas.palette, rect.centerx
        top = rect.top + (rect.h - self._summary_height) / 2
        caption, big = self._headline()
        canvas.text(caption, (middle, top + 30), 13, palette.dim_text, "center")
        canvas.text(big, (middle, top + 78), 46, palette.text, "center", 700)
        ink = palette.good if self._battle.progress.new_best else palette.dim_text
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
            name = f"PLAYER {player}" if player else ""
            canvas.text(name, (area.left, y - 2), 11, palette.team("blue", player or 0))
            indent = canvas.text_width(name, 11) + 12 if name else 0
            canvas.line((area.left + indent, y), (area.right, y), fade(palette.wall, 0.3), 1.5)
            ledger.draw(canvas, area)

    def _headline(self) -> tuple[str, str]:
        outcome = self._outcome
        if outcome.wins:
            return "BOUTS", "{} - {}".format(*outcome.wins)
        if not self._scored:
            return "WINNER", (outcome.winner or "nobody").upper()
        counted = 1 - (1 - min(1.0, self.age / COUNT_UP_SECONDS)) ** 3
        return "SCORE", f"{round(outcome.record.score * counted):,}"

    def _draw_laurels(self, y: float, color: Color) -> None:
        """Chevrons that run outward from a winning verdict."""
        canvas = self.canvas
        start = min(canvas.text_width(self.verdict, 64), 900) / 2 + 40
        for index in range(5):
            shine = 0.55 + 0.45 * math.sin(self.age * 4 - index * 0.9)
            reach = 30 - index * 4
            for way in (-1, 1):
                x = 800 + way * (start + index * 30)
                points = [(x, y - reach), (x + way * reach * 0.6, y), (x, y + reach)]
                canvas.lines(points, fade(color, shine), 4)
