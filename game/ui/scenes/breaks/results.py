"""The screen that ends a match of any mode: the verdict, a summary, and where to go next."""

import math
from itertools import pairwise

from msgspec.structs import replace
from pygame import KEYDOWN, Event, FRect

from game.content.specs.missions import MissionSpec
from game.modes.catalog import SAVED_MODE
from game.modes.rivals.bracket import spec_of
from game.modes.setup import Outcome, Setup
from game.modes.tactics.setup import mission_setup
from game.play.career.rivals import with_past
from game.ui.gfx.color import Color, fade
from game.ui.hud.emblems import draw_emblem, quoted, tint_of
from game.ui.input.bindings import Legend
from game.ui.input.pads import from_pad
from game.ui.navigation import Close, Home, Move, Open, Replace
from game.ui.scenes.breaks.bracket import BracketScene
from game.ui.scenes.breaks.briefing import draw_briefing_beside_menu, draw_medal_list
from game.ui.scenes.breaks.commentary import beaten, call_signs
from game.ui.scenes.breaks.context import BattleContext, OverBattle
from game.ui.scenes.breaks.shows import open_shows, reel_of
from game.ui.scenes.breaks.summary import SummaryPanel
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, RIGHT
from game.ui.scenes.planning.controls import Press, press_of
from game.ui.scenes.replays.offer import ReplayOffer
from game.ui.widgets.backdrop import draw_fireworks
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import WAYS, column, row
from game.ui.widgets.text import draw_paragraph, elided

VERDICT_SIZE, VERDICT_RISE = 52, 130  # The rise is from the top of the panels to its middle.
# The label and the hint of a guest's first button.
BACK_TO_LOBBY = "Lobby", "The host starts the next match."
NEXT_HAS_STARTED = "Next match", "The host has started the next match."


class ResultsScene(OverBattle):
    """A match that was flown by hand ends on a summary of its score. A battle of turns has medals and no score."""

    deaf_for = AFTER_FIGHT
    doing = "results"

    def __init__(self, battle: BattleContext, outcome: Outcome) -> None:
        super().__init__(battle)
        session = battle.session
        self._earnings = earnings = session.earnings()
        self._outcome = outcome
        self._mode = session.info
        self._teams = {number: session.setup.team_of(number) for number in session.setup.players}
        people = set(self._teams.values())
        self._one_side = len(people) == 1
        # Someone who only watches is on blue's side if the mode has a score, and otherwise on the winner's.
        here = {self._teams[number] for number in session.local_players}
        favoured = here or people or ({"blue"} if self._mode.scored else {"blue", "red"})
        self._won = outcome.winner in favoured
        replay = session.replay
        if replay and session.online and self._won and not self._one_side:
            replay = replace(replay, has_death=False)  # The last to fall was the other player.
        self._replay = ReplayOffer(battle.services, replay)
        if self._mode.tutorial and self._won:
            battle.services.store.mark_school_offered()
        self._beat_a_best = earnings.new_best and earnings.best_before is not None
        self._duel = self.facts.duel  # Set if the match ended in a duel.
        self._crowned = outcome.bracket is not None and outcome.can_go_on
        self.verdict, self._detail = self._words_on_rivals() or self._words()
        self.forfeit = next((f"A bot forfeits: {seat.forfeit}" for seat in session.bots if seat.forfeit), "")
        replays = [*self._replay.death_buttons(), *self._replay.buttons()]
        if self._mode.in_turns:
            self.summary, self.back_word = None, "leave"
            *onward, leave = self._on_the_network([*self._buttons_after_turns(), Button("Leave", Close)])
            buttons = [*onward, *replays, leave]
            self.show(row(buttons, 660, min(230, (RIGHT - LEFT + 14) / len(buttons) - 14), 60, 14))
        else:
            self.summary = SummaryPanel(battle, outcome, scored=not outcome.wins and "blue" in favoured)
            *onward, leave = self._on_the_network(self._buttons_after_flying())
            buttons = [*onward, *replays, leave]
            self.show(row(buttons, self.summary.rect.bottom + 30, min(320, (RIGHT - LEFT + 24) / len(buttons) - 24)))
            self.audio.music("podium" if self._crowned else "menu")
        self.audio.cue("victory" if self._won or self._beat_a_best else "defeat")

    def handle(self, event: Event) -> Move | None:
        if self.age < self.deaf_for:
            return None
        return self._replay.handle(event) or self._look_back(event) or super().handle(event)

    def update(self, seconds: float) -> Move | None:
        if guest := self.battle.services.party.guest:
            first, has_started = self.menu.items[0], guest.session not in (None, self.session)
            first.label, first.hint = NEXT_HAS_STARTED if has_started else BACK_TO_LOBBY
            if guest.ended:
                first.label, first.hint = "Back", guest.ended
        return super().update(seconds)

    def keys(self) -> Legend:
        return {**super().keys(), **self._replay.keys()}

    def _look_back(self, event: Event) -> Move | None:
        """Lets the planner's keys for the last turn work here too. The menu keeps the D-pad and the arrows."""
        if event.type != KEYDOWN or from_pad(event) or event.scancode in WAYS:
            return None
        match press_of(event, self.battle.services.settings):
            case Press("replay"):
                return self.battle.last_turn.rerun()
            case Press("kill-cam"):
                return self.battle.last_turn.kill_cam()
        return None

    def _rematch(self) -> Move | None:
        return self.battle.rematch(self)

    def _on_the_network(self, buttons: list[Button]) -> list[Button]:
        """Leads to the lobby, where the usual buttons would lead out. Only a host can start the next match."""
        party = self.battle.services.party
        if party.guest:
            lobby = Button(BACK_TO_LOBBY[0], self.battle.to_lobby, primary=True)
            return [lobby, *buttons[1:-1], Button("Leave game", Home)]
        return [*buttons[:-1], Button("Lobby", self.battle.to_lobby)] if party.host else buttons

    def _buttons_after_flying(self) -> list[Button]:
        if self._mode.tutorial:
            first_run = Button(SAVED_MODE.title, self._start_first_run, SAVED_MODE.pitch(self.content), primary=True)
            return [first_run, Button("Once more", self._rematch), Button("Done", Close)]
        buttons = [self._next_tier() or Button("Play again" if self._won else "Retry", self._rematch, primary=True)]
        if self._outcome.can_go_on and (run := self._outcome.run) and not self.battle.services.party.guest:
            hint = "Your win is on record. The rounds go on, ever harder, for as long as you last."
            endless = replace(self.session.setup, resume=run)
            buttons.append(Button("Go on", lambda: self.battle.start_next(self, endless), hint))
        if self._outcome.bracket:
            buttons.append(Button("Bracket", lambda: Open(BracketScene(self.battle)), "How far everybody came."))
        if reel := self.battle.reel:
            hint = "The best shots of this run. They can be saved as a clip."
            buttons.append(Button("Reel", lambda: open_shows(self.battle.services, [reel_of(reel)]), hint))
        buttons[0].hint = " ".join(filter(None, (buttons[0].hint, self._who_waits())))
        if self.battle.above_setup:
            buttons.append(Button("Set-up", Close))
        return [*buttons, Button("Title", Home)]

    def _who_waits(self) -> str:
        """Says who will remember this run, if the next one is of a kind that remembers."""
        if not self._earnings.in_career:  # Nobody remembers a run that goes on no record.
            return ""
        services, plan = self.battle.services, self._duel
        again = replace(self.session.setup.again(0), seed_given=services.fixed_seed is not None)
        past = with_past(again, self.content, services.store.profile).past
        if self._crowned and past.holders:
            return "This build will defend the title."
        if self._outcome.bracket and plan and past.grudge and past.grudge.rival == plan.rivals[0].rival:
            return f"{spec_of(self.content, plan.rivals[0]).title} will be in the next bracket, and will remember this."
        return ""

    def _start_first_run(self) -> Move:
        services = self.battle.services
        setup = Setup(mode=SAVED_MODE.name, blue=SAVED_MODE.blue, seed=services.new_seed())
        return Replace(self, self.battle.new_scene(services, services.new_session(setup), False))

    def _next_tier(self) -> Button | None:
        """Returns a button for the tier that this win has opened, if it has opened one."""
        tiers = self._earnings.tiers_opened if "tier" in self._mode.options else {}
        if not (tier := max(tiers.values(), default=0)):
            return None
        hint = f"A new run, with one more rule: {self.content.tournament.tiers[tier - 1].rule}"
        harder = replace(self.session.setup.again(self.battle.services.new_seed()), tier=tier)
        return Button(f"Tier {tier}", lambda: self.battle.start_next(self, harder), hint, primary=True)

    def _buttons_after_turns(self) -> list[Button]:
        mission, last_turn = self.facts.mission, self.battle.last_turn
        buttons = [
            Button("Retry" if mission else "Rematch", self._rematch),
            Button("Last turn", last_turn.rerun, "Watch it again, at half speed."),
        ]
        successors = {this.name: following for this, following in pairwise(self.content.missions.values())}
        if self._won and mission and (following := successors.get(mission.name)):
            briefing = NextMissionScene(self.battle, following)
            buttons.insert(0, Button("Next mission", lambda: Replace(self, briefing), following.title))
        if last_turn.fatal_blows:
            buttons.append(Button("Kill-cam", last_turn.kill_cam, "Each fatal hit of the last turn, in turn."))
        buttons[0].primary = True
        return buttons

    def _words_on_rivals(self) -> tuple[str, str] | None:
        """Returns a verdict that names the rivals, if they decided the match, and their last word."""
        outcome, plan = self._outcome, self._duel
        if self._crowned and outcome.bracket and (losers := beaten(self.content, outcome.bracket)):
            return outcome.verdict, f"You beat {losers}, and cleared all {outcome.round} rounds"
        duel = self.session.snapshot().status.duel
        if not (plan and duel and duel.phase in ("won", "lost")):
            return None
        names, line = call_signs(self.content, plan), next((each.line for each in duel.rivals if each.line), "")
        words = "YOU BEAT" if self._won else "KNOCKED OUT BY" if outcome.bracket else "BEATEN BY"
        return f"{words} {names.upper()}", f"{plan.title}: {quoted(line)}" if line else plan.title

    def _words(self) -> tuple[str, str]:
        """Returns the verdict and the line under it. A mode may have words of its own for both."""
        outcome = self._outcome
        cause = f"The last blow: {outcome.killed_by}" if outcome.killed_by else ""
        if outcome.verdict:
            return outcome.verdict, outcome.detail or cause
        if outcome.winner is None:
            return "DRAW", "Nobody is left standing"
        if not self._one_side:
            named = self._teams if self.session.online else [player.number for player in self.battle.players]
            winners = [number for number in named if self._teams[number] == outcome.winner]
            name = self.battle.name_of(winners[0]) if winners else outcome.winner.upper()
            return f"{name} WINS", ""
        return ("VICTORY", "The arena is yours") if self._won else ("DEFEAT", cause if outcome.winner == "red" else "")

    def draw_background(self) -> None:
        super().draw_background()
        if self.summary and (self._beat_a_best or (self._won and not self._mode.one_life)):
            draw_fireworks(self.canvas, self.age)

    def draw_body(self) -> None:
        color = self.canvas.palette.good if self._won else self.canvas.palette.danger
        if self.summary:
            self._draw_summary(self.summary, color)
        else:
            self._draw_medals(color)

    def _draw_summary(self, summary: SummaryPanel, color: Color) -> None:
        canvas, palette, outcome, top = self.canvas, self.canvas.palette, self._outcome, summary.rect.top
        if not self._one_side or (outcome.winner is None and not self._mode.scored):
            color = palette.team(outcome.winner) if outcome.winner else palette.text
        if self._duel or self._crowned:
            self._draw_emblems(top - VERDICT_RISE)
        elif self._won:
            self._draw_laurels(top - VERDICT_RISE, color)
        canvas.text(self.verdict, (800, top - VERDICT_RISE), VERDICT_SIZE, color, "center", 900)
        advice = elided(self.forfeit, 160) or (outcome.advice if self._one_side and not self._won else "")
        canvas.text(self._detail, (800, top - (72 if advice else 52)), 17, palette.text, "center", 1100)
        canvas.text(advice, (800, top - 38), 15, palette.danger if self.forfeit else palette.good, "center", 1400)
        summary.draw(canvas, color, self.age)

    def _draw_medals(self, color: Color) -> None:
        canvas, palette, mission = self.canvas, self.canvas.palette, self.facts.mission
        top = 190 if mission else 290
        draw_panel(canvas, FRect(380, top, 840, 400 if mission else 200), color)
        canvas.text(self.verdict, (800, top + 70), 40, color, "center", 760)
        detail = self._outcome.detail or f"Decided in turn {self.session.turn}."
        canvas.text(detail, (800, top + 135), 18, palette.text, "center", 760)
        if mission and self._won:
            earned = self.facts.medals[: int(self.age * 4)]  # They light one after another.
            draw_medal_list(canvas, mission, earned, (570, 410), 48)
        elif mission:
            draw_paragraph(canvas, mission.hint, (800, 430), 720, 18, palette.accent, 3, centered=True)

    def _draw_emblems(self, y: float) -> None:
        """Draws the rivals' emblems on both sides of the verdict, or else the champion's crown."""
        canvas, content, plan = self.canvas, self.content, self._duel
        reach = min(canvas.text_width(self.verdict, VERDICT_SIZE), 900) / 2 + 80
        for way, index in ((-1, 0), (1, -1)):
            rival = spec_of(content, plan.rivals[index]) if plan else content.duels.champion
            center, color = (800 + way * reach, y), tint_of(rival.tint, canvas.palette)
            canvas.glow(center, 90, fade(color, 0.2))
            draw_emblem(canvas, rival.emblem, center, 42, color, out=self._won and not self._crowned)

    def _draw_laurels(self, y: float, color: Color) -> None:
        """Draws chevrons that run outward from a winning verdict."""
        canvas = self.canvas
        start = min(canvas.text_width(self.verdict, VERDICT_SIZE), 900) / 2 + 40
        for index in range(5):
            shine = 0.55 + 0.45 * math.sin(self.age * 4 - index * 0.9)
            reach = 30 - index * 4
            for way in (-1, 1):
                x = 800 + way * (start + index * 30)
                points = [(x, y - reach), (x + way * reach * 0.6, y), (x, y + reach)]
                canvas.lines(points, fade(color, shine), 4)


class NextMissionScene(OverBattle):
    """The briefing of the mission that follows a win."""

    heading = "Next mission"
    still = True

    def __init__(self, battle: BattleContext, mission: MissionSpec) -> None:
        super().__init__(battle)
        self._mission = mission
        launch = Button("Launch", lambda: battle.start_next(self, mission_setup(mission)), primary=True)
        self.show(column([launch, Button("Back", self.back)], 120, 250, 400, 68, 15))

    def draw_body(self) -> None:
        draw_briefing_beside_menu(self.battle.services, self._mission)
