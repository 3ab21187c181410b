"""The pause menu."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.content.specs import Content
from game.modes.setup import Entrant
from game.pilots.controller import PLAYERS
from game.storage.tactics import TACTICS
from game.ui.gfx.color import Color, fade
from game.ui.input.bindings import KeySet
from game.ui.navigation import Close, Home, Move, Open
from game.ui.scenes.breaks.bracket import BracketScene
from game.ui.scenes.breaks.briefing import draw_briefing_beside_menu
from game.ui.scenes.breaks.context import BattleContext, OverBattle
from game.ui.scenes.breaks.scouting import ScoutingScene
from game.ui.scenes.common.menu import LEFT, RIGHT, TOP, Question
from game.ui.scenes.settings.controls import ControlsScene
from game.ui.scenes.settings.options import OptionsScene
from game.ui.widgets.builds.ledger import Ledger, LedgerRow
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.keycaps import draw_key_line, draw_key_panel
from game.ui.widgets.menu import column
from game.ui.widgets.text import draw_paragraph

BUILDS = FRect(450, TOP, RIGHT - 450, 560)
GAP = 20
HINT_HEIGHT, HINT_TITLE = 72, 210  # Of one hint's row, and the width that its title may take.
HINTS_OVER_KEYS = FRect(LEFT, TOP - 8, RIGHT - LEFT, 84)


class BuildPanel(NamedTuple):
    """One player's cards, and where on the screen they go."""

    player: int
    ledger: Ledger
    rect: FRect

    @property
    def table(self) -> FRect:
        return FRect(self.rect.x + 20, self.rect.y + 56, self.rect.w - 40, self.rect.h - 72)


def _build_panels(content: Content, entrants: Sequence[Entrant], height: float) -> list[BuildPanel]:
    """Lays out a panel for each person who holds cards, side by side."""
    seats = [entrant for entrant in entrants if entrant.pilot in PLAYERS and entrant.cards]
    step = (BUILDS.w + GAP) / max(len(seats), 1)
    return [
        BuildPanel(
            PLAYERS[entrant.pilot],
            Ledger(content, entrant.cards, entrant.tally),
            FRect(BUILDS.x + index * step, BUILDS.y, step - GAP, height),
        )
        for index, entrant in enumerate(seats)
    ]


class PauseScene(OverBattle):
    """The pause menu of every mode. Beside it stand the builds, a mission's briefing, or else the players' keys."""

    still = True
    heading = "Paused"
    back_word = "resume"
    doing = "paused"

    def __init__(self, battle: BattleContext) -> None:
        super().__init__(battle)
        info, turn = self.session.info, self.session.turn
        self.subheading = f"{info.title}, {f'turn {turn}, ' if turn else ''}seed {self.session.seed}"
        if self.session.online and not self.session.local_players:
            self.heading = "Watching"  # The match does not wait for a watcher.
        # The banners that gave these hints were gone within seconds, while the player was busy.
        self._hints = self.facts.hints
        for_hints = HINT_HEIGHT * len(self._hints) + GAP if self._hints else 0
        self._run_is_saved = self.facts.run is not None and self.session.owns_save and bool(battle.players)
        self._builds = _build_panels(self.content, self.facts.entrants, BUILDS.h - for_hints)
        items = self._buttons()
        if self._builds:
            # The first button is level with the first cards, so that a press to the right reaches them.
            height = min(68, (BUILDS.bottom - 254 + 15) / len(items) - 15)
            first, *others = column(items, LEFT, 254, BUILDS.x - LEFT - 30, height, 15)
            rows = [LedgerRow(*cell) for panel in self._builds for cell in panel.ledger.cells(panel.table)]
            self.show([first, *rows, *others])  # In this order, up from the first button still wraps to the last.
        elif self.facts.mission:
            self.show(column(items, LEFT, 250, 400, 68, 15))
        else:
            left = 370 if len(battle.players) == 1 else 600  # A lone player's keys stand beside the menu.
            self.show(column(items, left, 250, 400, min(68, 500 / len(items) - 15), 15))

    def enter(self) -> None:
        super().enter()
        for player in self.battle.players:
            player.refresh()

    def _buttons(self) -> list[Button]:
        info, settings_editor = self.session.info, self.battle.services.settings_editor
        preset: KeySet
        if info.in_turns:
            preset, tip = "planning", "Hold Shift to steer, face and scrub in the smallest steps."
            restart = Button("Restart", self._restart, "From the first turn.")
            leave = Button("Leave", lambda: Close(then=Close()), self._on_leaving_turns())
        else:
            preset = "p1" if len(self.battle.players) == 2 else "solo"
            tip = "F3 shows hit boxes in play, and F11 or Alt+Enter fills the screen."
            label = "New run" if info.saved and not info.fixed else "Restart"
            restart = Button(
                label, self._ask_restart if self._run_is_saved else self._restart, "From the very beginning."
            )
            leave = Button("Quit to title", Home, self._on_quitting())
        instead_of_restart = []
        if lobby := self.battle.services.party.lobby:
            instead_of_restart = [Button("Players", lobby.show_players, "Who is here, and their ping.")]
            leave = self._online_leave(leave.hint)
        return [
            Button("Resume", Close, tip, primary=True),
            *self._rival_buttons(),
            *(instead_of_restart or [restart]),
            Button("Options", lambda: Open(OptionsScene(self.hardware, settings_editor, self.content))),
            Button("Controls", lambda: Open(ControlsScene(self.hardware, settings_editor, preset))),
            leave,
        ]

    def _online_leave(self, what_is_kept: str) -> Button:
        """A host takes everybody back to the lobby. A guest cannot end the match, and so leaves the game."""
        if self.battle.services.party.host:
            label, text = "End the match", f"Everybody goes back to the lobby. {what_is_kept}"
        else:
            label, text = "Leave the game", "You keep what you have earned, and can join again."
        answers = {"Play on": None, label: self.battle.to_lobby if self.battle.services.party.host else Home}
        return Button(label, lambda: Open(Question(self.hardware, f"{label}?", text, answers)), text)

    def _rival_buttons(self) -> list[Button]:
        battle, plan, buttons = self.battle, self.facts.duel, []
        if plan:
            hint = "The rival's plates, cards and habit."
            buttons.append(Button("Scouting", lambda: Open(ScoutingScene(battle, plan.rivals, plan.stage)), hint))
        if self.facts.bracket:
            buttons.append(Button("Bracket", lambda: Open(BracketScene(battle)), "Who is left, and who is next."))
        return buttons

    def _on_quitting(self) -> str:
        """Says what quitting now would keep, and what it would lose."""
        if self._run_is_saved and self.facts.run and self.facts.run.choosing:
            return "Continue brings you back to the same cards and routes."
        if self._run_is_saved:
            fight = "this duel" if self.facts.duel else "this round"
            return f"Continue starts {fight} over, without its points and with the damage that you have now."
        if self.session.info.saved and self.battle.players and not self.session.setup.practice:
            return "This run will be lost, and the one that is saved will be kept."
        return "This match will be lost."

    def _on_leaving_turns(self) -> str:
        if TACTICS in self.battle.services.store.unsaved:
            return "The last turn could not be saved."
        return "The battle is saved with every turn that you end." if self.session.setup.players else ""

    def _ask_restart(self) -> Move:
        answers = {"Keep this run": None, "Start again": self._restart}
        return Open(Question(self.hardware, "Start again?", "A new run replaces this one, and its save.", answers))

    def _restart(self) -> Move | None:
        return self.battle.rematch(self.battle.scene)

    def draw_body(self) -> None:
        if self._hints:
            self._draw_hints()
        if self.facts.mission:
            draw_briefing_beside_menu(self.battle.services, self.facts.mission)
        if self._builds:
            self._draw_builds()
            return
        players = self.battle.players
        for player, x in zip(players, (810,) if len(players) == 1 else (140, 1040), strict=False):
            heading = "YOUR KEYS" if len(players) == 1 else f"PLAYER {player.number}"
            draw_key_panel(self.canvas, heading, player.legend, FRect(x, 250, 420, 400), self._color(player.number))

    def _draw_hints(self) -> None:
        """Draws the round's hints, or the rivals' habits, under the builds or else over the keys."""
        canvas, palette, height = self.canvas, self.canvas.palette, HINT_HEIGHT * len(self._hints)
        panel = FRect(BUILDS.x, BUILDS.bottom - height, BUILDS.w, height) if self._builds else HINTS_OVER_KEYS
        draw_panel(canvas, panel, fade(palette.accent, 0.5))
        left, width = panel.x + 40 + HINT_TITLE, panel.w - HINT_TITLE - 66
        for index, (title, hint) in enumerate(self._hints.items()):
            y = panel.y + (index + 0.5) * panel.h / len(self._hints)
            canvas.text(title, (panel.x + 26, y), 17, palette.accent, "left", HINT_TITLE)
            wraps = canvas.text_width(hint, 15) > width
            draw_paragraph(canvas, hint, (left, y - 13 * wraps), width, 15, palette.text, 2)

    def _draw_builds(self) -> None:
        """Draws the builds where the cards of keys would be, and the keys as a line for each player."""
        canvas, players = self.canvas, self.battle.players
        for panel in self._builds:
            color, is_own = self._color(panel.player), self.session.local_players == [panel.player]
            heading = "YOUR BUILD" if is_own else self.battle.name_of(panel.player)
            draw_panel(canvas, panel.rect, fade(color, 0.6))
            canvas.text(heading, (panel.rect.x + 26, panel.rect.y + 32), 17, color)
            panel.ledger.draw(canvas, panel.table)
        for index, player in enumerate(players):
            y = BUILDS.bottom + 30 + 34 * index
            draw_key_line(canvas, player.legend, 800, y, 12, RIGHT - LEFT, self._color(player.number))

    def _color(self, player: int) -> Color:
        return self.canvas.palette.team(self.session.setup.team_of(player), player)
