"""The menus that break in on a battle of turns: the pause, the debriefing, and the next mission's briefing."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import KEYDOWN, Event, FRect

from game.content.specs.missions import MissionSpec
from game.modes.setup import Outcome
from game.modes.tactics.battle import Battle
from game.play.battle_save import medals_of
from game.storage.store import TACTICS
from game.ui.input.bindings import Legend
from game.ui.input.pads import from_pad
from game.ui.navigation import Close, Move, Open, Replace, Scene
from game.ui.scenes.common.menu import AFTER_FIGHT, LEFT, RIGHT, MenuScene
from game.ui.scenes.common.services import Services
from game.ui.scenes.replays.offer import ReplayOffer
from game.ui.scenes.settings.controls import ControlsScene
from game.ui.scenes.settings.options import OptionsScene
from game.ui.scenes.tactics.briefing import draw_briefing
from game.ui.scenes.tactics.medals import draw_medal_list
from game.ui.scenes.tactics.planning.verbs import Press, press_of
from game.ui.scenes.tactics.review import LastTurn
from game.ui.widgets.cards import draw_paragraph
from game.ui.widgets.items import Button, draw_panel
from game.ui.widgets.menu import WAYS, column, row

BRIEFING = FRect(640, 160, 840, 620)


@dataclass(frozen=True, kw_only=True)
class BattleBreak:
    """What these menus need of the battle's screen."""

    services: Services
    battle: Battle
    last_turn: LastTurn
    scene: Scene
    replay: ReplayOffer
    draw_field: Callable[[], None]
    retry: Callable[[Scene], Move | None]  # Both of these open a battle in place of the scene that they are given.
    fly: Callable[[Scene, MissionSpec], Move | None]


class _OverField(MenuScene):
    still = True

    def __init__(self, halted: BattleBreak) -> None:
        super().__init__(halted.services.devices)
        self._halted = halted
        self._mission = halted.battle.mission.spec if halted.battle.mission else None

    def draw_background(self) -> None:
        self._halted.draw_field()
        self.canvas.dim(0.8)

    def _draw_briefing(self, mission: MissionSpec) -> None:
        services = self._halted.services
        draw_briefing(self.canvas, services.content, mission, medals_of(services.store, services.content), BRIEFING)


class TurnPauseScene(_OverField):
    heading = "Paused"
    back_word = "resume"

    def __init__(self, halted: BattleBreak) -> None:
        super().__init__(halted)
        services = halted.services
        self.subheading = f"Tactics, turn {halted.battle.turn}, seed {halted.battle.seed}"
        saved = "The battle is saved with every turn that you end." if halted.battle.setup.players else ""
        if TACTICS in services.store.unsaved:
            saved = "The last turn could not be saved."
        items = [
            Button("Resume", Close, "Hold Shift to steer, face and scrub in the smallest steps.", primary=True),
            Button("Restart", lambda: halted.retry(halted.scene), "From the first turn."),
            Button("Options", lambda: Open(OptionsScene(self.devices, services.preferences, services.content))),
            Button("Controls", lambda: Open(ControlsScene(self.devices, services.preferences, "planning"))),
            Button("Leave", lambda: Close(then=Close()), saved),
        ]
        self.show(column(items, 120 if self._mission else 600, 250, 400, 68, 15))

    def draw_body(self) -> None:
        if self._mission:
            self._draw_briefing(self._mission)


class NextMissionScene(_OverField):
    heading = "Next mission"

    def __init__(self, halted: BattleBreak, mission: MissionSpec) -> None:
        super().__init__(halted)
        self._next = mission
        launch = Button("Launch", lambda: halted.fly(self, mission), primary=True)
        self.show(column([launch, Button("Back", self.back)], 120, 250, 400, 68, 15))

    def draw_body(self) -> None:
        self._draw_briefing(self._next)


class DebriefScene(_OverField):
    deaf_for = AFTER_FIGHT
    still = False
    back_word = "leave"

    def __init__(self, halted: BattleBreak, outcome: Outcome) -> None:
        super().__init__(halted)
        self._outcome = outcome
        people = {halted.battle.setup.team_of(player) for player in halted.battle.setup.players}
        self._won = outcome.winner is not None and (outcome.winner in people or not people)
        self._verdict = outcome.verdict or _verdict(outcome, len(people) == 1, self._won)
        self.audio.cue("victory" if self._won else "defeat")
        buttons = [
            Button("Retry" if self._mission else "Rematch", lambda: halted.retry(self)),
            Button("Last turn", halted.last_turn.rerun, "Watch it again, at half speed."),
        ]
        if following := self._following():
            briefing = NextMissionScene(halted, following)
            buttons.insert(0, Button("Next mission", lambda: Replace(self, briefing), following.title))
        if halted.last_turn.fatal_blows:
            buttons.append(Button("Kill-cam", halted.last_turn.kill_cam, "Each fatal hit of the last turn, in turn."))
        buttons[0].primary = True
        buttons += [*halted.replay.death_buttons(), *halted.replay.buttons(), Button("Leave", self.back)]
        self.show(row(buttons, 660, min(230, (RIGHT - LEFT + 14) / len(buttons) - 14), 60, 14))

    def handle(self, event: Event) -> Move | None:
        return (self._shortcut(event) if self.age >= self.deaf_for else None) or super().handle(event)

    def _shortcut(self, event: Event) -> Move | None:
        """The keys that look back at a turn do so here too. The menu keeps the D-pad and its own keys."""
        if move := self._halted.replay.handle(event):
            return move
        if event.type != KEYDOWN or from_pad(event) or event.scancode in WAYS:
            return None
        match press_of(event, self._halted.services.preferences.settings):
            case Press("replay"):
                return self._halted.last_turn.rerun()
            case Press("kill-cam"):
                return self._halted.last_turn.kill_cam()
        return None

    def keys(self) -> Legend:
        return {**super().keys(), **self._halted.replay.keys()}

    def back(self) -> Move:
        return Close()

    def draw_body(self) -> None:
        canvas, palette, mission = self.canvas, self.canvas.palette, self._mission
        color = palette.good if self._won else palette.danger
        top = 190 if mission else 290
        draw_panel(canvas, FRect(380, top, 840, 400 if mission else 200), color)
        canvas.text(self._verdict, (800, top + 70), 40, color, "center", 760)
        detail = self._outcome.detail or f"Decided in turn {self._halted.battle.turn}."
        canvas.text(detail, (800, top + 135), 18, palette.text, "center", 760)
        if mission and self._won:
            earned = self._halted.battle.medals[: int(self.age * 4)]  # They light one after another.
            draw_medal_list(canvas, mission, earned, (570, 410), 48)
        elif mission:
            draw_paragraph(canvas, mission.hint, (800, 430), 720, 18, palette.accent, 3, centered=True)

    def _following(self) -> MissionSpec | None:
        if not (self._mission and self._won):
            return None
        missions = list(self._halted.services.content.missions.values())
        names = [mission.name for mission in missions]
        return (
            next(iter(missions[names.index(self._mission.name) + 1 :]), None) if self._mission.name in names else None
        )


def _verdict(outcome: Outcome, against_ai: bool, won: bool) -> str:
    if outcome.winner is None:
        return "DRAW"
    if against_ai:
        return "VICTORY" if won else "DEFEAT"
    return f"{outcome.winner.upper()} WINS"
