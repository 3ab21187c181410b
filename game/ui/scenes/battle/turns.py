"""Planning turns: each person plans, the AI finishes thinking, the turn plays, and the next one begins."""

from time import perf_counter

import pygame

from game.pilots.controller import Answer
from game.ui.navigation import Move
from game.ui.scenes.battle.waiting import Waiting
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.planning import panel
from game.ui.scenes.planning.controls import Control, Press, labels_of, press_of, with_controls
from game.ui.scenes.planning.editor import PlanEditor
from game.ui.scenes.planning.plan import TurnPlan
from game.ui.scenes.planning.timeline import draw_timeline

# The preview and the AI work in slices, so that the window stays smooth. These are seconds of one frame.
BUSY_TIME, LEAST_WORKING_TIME = 0.012, 0.004  # They get what drawing leaves of BUSY_TIME.
AFTERMATH = 1.3  # Seconds that the field plays on after the last blow.
# Enter also launches a battle and closes menus. For this many seconds after any of that, or after a playback, it is
# taken for the second half of a double press, and does not end the turn.
DOUBLE_PRESS = 0.28


class TurnInput:
    """The `BattleInput` of Tactics. The orders of a turn are the answer to a pick, which is made on the field."""

    def __init__(self, battle: BattleContext) -> None:
        self.editor: PlanEditor | None = None  # There is one while a person plans.
        self._battle = battle
        self._session = battle.session
        self._mission = battle.session.facts().mission
        self._view = battle.presenter.view
        self._last_turn = battle.last_turn
        self._hardware = battle.services.hardware
        self._settings = battle.services.settings
        self._two_people = len(set(battle.session.local_players)) > 1
        self._waiting = Waiting(battle)
        self._playing = 0  # The number of the turn that is playing, or 0 between turns.
        self._by_mouse = False  # The next turn's lesson names the device that ended this one.
        self._aftermath = AFTERMATH
        self._deaf_for = DOUBLE_PRESS  # Seconds until a press can end the turn.
        self._drawing_time = BUSY_TIME  # Seconds that the last frame took to draw.
        if self._session.picks:
            self._session.step()  # No time passes, but the trace gets its first line.
        self._next_planner()

    @property
    def at_rest(self) -> bool:
        return self._aftermath <= 0

    def enter(self) -> None:
        self._hardware.audio.follow(self._session.snapshot())
        self._deaf_for = DOUBLE_PRESS
        self.suspend()

    def suspend(self) -> None:
        if self.editor:
            self.editor.let_go()

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self._by_mouse = event.type == pygame.MOUSEBUTTONDOWN
        match press := self._press(event):
            case Press("pause"):
                return self._battle.pause()
            case _ if not self._session.picks:
                self._waiting.handle(event)
            case Press("replay"):
                return self._last_turn.rerun()
            case Press("kill-cam"):
                return self._last_turn.kill_cam()
            case Press("end") if self._deaf_for > 0:
                pass
            case Press("end") if self.editor:
                self._send(self.editor.plan)
            case Press("end"):
                self._open_editor()
            case _ if self.editor:
                self.editor.handle(event, press)
        return None

    def update(self, seconds: float) -> None:
        self._deaf_for -= seconds
        self._waiting.update(seconds)
        if self._playing:
            self._play(seconds)
        elif self._session.picks:
            self._plan(seconds)
        elif self._session.ready() if self._session.online else self._think(perf_counter() + BUSY_TIME):
            self._playing = self._session.turn
            self._last_turn.begin(self._session.snapshot())
        self._view.update(seconds * self._settings.game_speed)
        if self._session.outcome:
            self._aftermath -= seconds

    def draw(self) -> None:
        canvas, started = self._hardware.canvas, perf_counter()
        if self.editor:
            self.editor.draw(self._idle_controls())
        elif self._session.picks:
            self._draw_handover(self._session.picks[0].player)
        elif self._playing:
            self._view.draw(self._session.alpha)
            draw_timeline(canvas, self._last_turn.frames, len(self._last_turn.frames) - 1, "PLAYING")
        else:
            self._view.draw(1.0)
            draw_timeline(canvas, (), 0, "WAITING" if self._session.online else "THE ENEMY IS DECIDING")
        if not (self.editor or (self._playing and self._waiting.for_a_pick)):  # The other may be a turn ahead.
            self._waiting.draw()
        self._draw_heading()
        self._drawing_time = perf_counter() - started

    def _press(self, event: pygame.Event) -> Press | None:
        """Returns the control that a key, a button or a click on a control's name asks for."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            control = panel.control_at(
                self._hardware.canvas.to_view(event.pos), labels_of(self._settings, on_pad=False)
            )
            return control and Press(control, 1 if event.button == pygame.BUTTON_LEFT else -1)
        return None if event.type == pygame.KEYUP else press_of(event, self._settings)

    def _next_planner(self) -> None:
        """Opens the editor for a lone player. Two people share a screen, so each first says that the other is away."""
        self.editor, self._deaf_for = None, DOUBLE_PRESS
        if self._session.picks and not self._two_people:
            self._open_editor()

    def _open_editor(self) -> None:
        self._deaf_for = DOUBLE_PRESS
        player = self._session.picks[0].player
        plan = TurnPlan(self._session.sandbox(), player, self._session.setup.team_of(player))
        self.editor = PlanEditor(plan, self._hardware, self._settings, self._view, self._by_mouse)

    def _send(self, plan: TurnPlan) -> None:
        self._hardware.audio.cue("confirm")
        self._session.send(plan.player, Answer(plan.own_orders))
        self._view.cut_to(self._session.snapshot())  # The timeline may have been left on a moment of the preview.
        self._next_planner()

    def _plan(self, seconds: float) -> None:
        """Spends the frame on the preview first. The AI thinks ahead in whatever time that leaves."""
        until = perf_counter() + max(BUSY_TIME - self._drawing_time, LEAST_WORKING_TIME)
        if self.editor:
            self.editor.update(seconds)
            if not self.editor.plan.work(until):
                return
        self._think(until)

    def _think(self, until: float) -> bool:
        while perf_counter() < until:
            if self._session.ready():
                return True
        return False

    def _play(self, seconds: float) -> None:
        for frame in self._session.advance(seconds, speed=self._settings.game_speed):
            self._battle.presenter.feed(frame)
            self._last_turn.frames.append(frame)
            if self._session.turn != self._playing:
                self._playing = 0
                self._hardware.audio.hush()  # A beam that burns on into the next turn would hum all through planning.
                self._next_planner()
                return

    def _idle_controls(self) -> set[Control]:
        """Returns the ways of looking back that have nothing to show yet."""
        shown: dict[Control, object] = {"replay": self._last_turn.frames, "kill-cam": self._last_turn.fatal_blows}
        return {control for control, there in shown.items() if not there}

    def _draw_heading(self) -> None:
        canvas = self._hardware.canvas
        heading, goal = f"TURN {self._session.turn}", "Destroy the other squad"
        if mission := self._mission:
            heading, goal = f"{heading} OF {mission.limit}, PAR {mission.par}", mission.objective
        elif self.editor and self._two_people:
            heading += f", PLAYER {self.editor.plan.player}"
        elif self.editor and self._session.online:
            goal = f"You command {self._session.setup.team_of(self.editor.plan.player)}. {self._waiting.in_brief}"
        canvas.text(heading, (42, 26), 18, canvas.palette.text, "left", 420)
        canvas.text(goal, (42, 56), 13, canvas.palette.accent, "left", 420)

    def _draw_handover(self, player: int) -> None:
        canvas, on_pad = self._hardware.canvas, self._hardware.on_pad
        color = canvas.palette.team(self._session.setup.team_of(player))
        advice = f"Player {3 - player}, look away. Player {player}, press {{end}} to plan."
        self._view.draw(1.0, prompt=with_controls(advice, labels_of(self._settings, on_pad)))
        canvas.text(f"PLAYER {player} PLANS NEXT", (900, 42), 24, color, "center")
        panel.draw_main_button(canvas, "ready", on_pad)
