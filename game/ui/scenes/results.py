"""Win, lose and victory screens, with the summary of the match."""

import math
from typing import TYPE_CHECKING

from pygame import FRect

from game.content.constants import TICK_RATE
from game.modes.setup import Outcome
from game.ui.gfx.color import Color, fade
from game.ui.progress import SCORED_MODES
from game.ui.scenes.menu import AFTER_FIGHT, MenuScene
from game.ui.widgets.cards import draw_build
from game.ui.widgets.fireworks import draw_fireworks
from game.ui.widgets.items import Button, draw_plate
from game.ui.widgets.menu import row

if TYPE_CHECKING:
    from game.ui.app.loop import App
    from game.ui.scenes.battle import BattleScene

COUNT_UP_SECONDS = 0.9


class ResultsScene(MenuScene):
    deaf_for = AFTER_FIGHT

    def __init__(self, app: "App", battle: "BattleScene", outcome: Outcome) -> None:
        super().__init__(app)
        self._battle = battle
        self.match = battle.match
        self._outcome = outcome
        self._mode = battle.match.setup.mode
        teams = {battle.team_of(player) for player in battle.players}
        self._one_side = len(teams) == 1
        favoured = teams or ({"blue"} if self._mode in SCORED_MODES else {"blue", "red"})
        self._won = outcome.winner in favoured
        self._scored = not outcome.wins and "blue" in favoured  # The record is blue's.
        self._beat_a_best = battle.progress.new_best and battle.progress.best_before is not None
        self.verdict, self._detail = self._words()
        self._builds = [build for build in outcome.builds if build][:2]
        self._bonuses = outcome.record.bonuses if self._scored else {}
        self._facts_height = 280 if self._bonuses else 246
        self._height = self._facts_height + 4 + 105 * len(self._builds)
        self._width = 1360 if any(len(set(build)) > 6 for build in self._builds) else 185 * len(self.facts()) + 160
        self._top = 375 - self._height / 2 + 50
        buttons = [Button("Play again" if self._won else "Retry", battle.retry, primary=True)]
        if len(app.scenes) > 2:
            buttons.append(Button("Set-up", app.pop))
        buttons.append(Button("Title", app.go_home))
        if self._mode == "school":
            buttons = [Button("Done", app.pop, primary=True), Button("Once more", battle.retry)]
        self.show(row(buttons, self._top + self._height + 36, 320))
        app.audio.music("menu")
        app.audio.cue("victory" if self._won or self._beat_a_best else "defeat")

    def _words(self) -> tuple[str, str]:
        outcome, rounds = self._outcome, len(self.app.content.rounds)
        cause = f"The last blow: {outcome.killed_by}" if outcome.killed_by else ""
        if self._mode == "survival":
            return f"FELL ON WAVE {outcome.round}", cause
        if self._mode == "tournament":
            return ("CHAMPION", f"All {rounds} rounds cleared") if self._won else ("KNOCKED OUT", cause)
        if self._mode == "school" and self._won:
            return "WINGS EARNED", "You are ready for the Tournament"
        if outcome.winner is None:
            return "DRAW", "Nobody is left standing"
        if not self._one_side:
            winners = [each for each in self._battle.players if self._battle.team_of(each) == outcome.winner]
            name = f"PLAYER {winners[0].number}" if winners else outcome.winner.upper()
            return f"{name} WINS", ""
        return ("VICTORY", "The arena is yours") if self._won else ("DEFEAT", cause if outcome.winner == "red" else "")

    def facts(self) -> dict[str, str]:
        outcome, record = self._outcome, self._outcome.record
        facts = {}
        if self._mode == "tournament":
            facts["ROUND"] = f"{outcome.round}/{len(self.app.content.rounds)}"
        if self._mode in SCORED_MODES:
            facts["DIFFICULTY"] = self._battle.progress.difficulty.upper()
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
        if self._mode in SCORED_MODES and self._battle.players and not progress.ranked:
            remarks.append("CUSTOM MATCH: NOT RECORDED")
        if progress.slowed:
            remarks.append("PLAYED BELOW FULL SPEED")
        return remarks

    def draw_background(self) -> None:
        self._battle.draw_field()
        if self._beat_a_best or (self._won and self._mode != "skirmish"):
            draw_fireworks(self.app.canvas, self.age)

    def draw_body(self) -> None:
        canvas, outcome, top = self.app.canvas, self._outcome, self._top
        palette = canvas.palette
        color = palette.good if self._won else palette.danger
        if not self._one_side or (outcome.winner is None and self._mode not in SCORED_MODES):
            color = palette.team(outcome.winner) if outcome.winner else palette.text
        if self._won:
            self._draw_laurels(top - 115, color)
        canvas.text(self.verdict, (800, top - 115), 64, color, "center", 900)
        canvas.text(self._detail, (800, top - 42), 17, palette.text, "center", 1100)
        draw_plate(canvas, FRect(800 - self._width / 2, top, self._width, self._height), fade(color, 0.5))

        caption, big = self._headline()
        canvas.text(caption, (800, top + 30), 13, palette.dim_text, "center")
        canvas.text(big, (800, top + 78), 46, palette.text, "center", 700)
        ink = palette.good if self._battle.progress.new_best else palette.dim_text
        canvas.text("   ".join(self.remarks()), (800, top + 128), 15, ink, "center", self._width - 40)
        facts = self.facts()
        for index, (word, value) in enumerate(facts.items()):
            x = 800 + (index - (len(facts) - 1) / 2) * 185
            canvas.text(word, (x, top + 175), 12, palette.dim_text, "center", 170)
            canvas.text(value, (x, top + 210), 22, palette.accent, "center", 170)
        bonuses = "    ".join(f"{name} x{count}" for name, count in self._bonuses.items())
        canvas.text(bonuses, (800, top + 254), 14, palette.good, "center", self._width - 48)
        for index, build in enumerate(self._builds):
            y, reach = top + self._facts_height + 105 * index, self._width / 2 - 24
            canvas.line((800 - reach, y), (800 + reach, y), fade(palette.wall, 0.3), 1.5)
            draw_build(canvas, self.app.content, build, FRect(800 - reach, y + 12, 2 * reach, 80))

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
        canvas = self.app.canvas
        start = min(canvas.text_width(self.verdict, 64), 900) / 2 + 40
        for index in range(5):
            shine = 0.55 + 0.45 * math.sin(self.age * 4 - index * 0.9)
            reach = 30 - index * 4
            for way in (-1, 1):
                x = 800 + way * (start + index * 30)
                points = [(x, y - reach), (x + way * reach * 0.6, y), (x, y + reach)]
                canvas.lines(points, fade(color, shine), 4)
