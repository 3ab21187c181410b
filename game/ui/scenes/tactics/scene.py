"""A battle of turns: each person plans, the AI finishes thinking, the turn plays, and round again."""

from time import perf_counter

import pygame

from game.content.specs.missions import MissionSpec
from game.modes.setup import Setup, SetupError
from game.modes.tactics.setup import mission_setup
from game.pilots.turns.orders import answer_of
from game.play.battle_save import is_continued
from game.play.loop import Loop
from game.play.match import Match
from game.play.preview import battle_of
from game.play.progress import Progress
from game.storage.tactics import SavedBattle
from game.ui.navigation import Move, Open, Replace, Scene
from game.ui.scenes.common.services import Services
from game.ui.scenes.replays.offer import ReplayOffer
from game.ui.scenes.tactics.breaks import BattleBreak, DebriefScene, TurnPauseScene
from game.ui.scenes.tactics.planning import panel
from game.ui.scenes.tactics.planning.desk import Desk
from game.ui.scenes.tactics.planning.draft import Draft
from game.ui.scenes.tactics.planning.verbs import Press, Verb, labels_of, press_of
from game.ui.scenes.tactics.replacing import ask_before_replacing
from game.ui.scenes.tactics.review import LastTurn
from game.ui.scenes.tactics.theatre import Theatre
from game.ui.scenes.tactics.timeline import draw_timeline

# In seconds of a frame. The preview gets what drawing leaves of BUSY_TIME, and the rest is for showing the picture.
BUSY_TIME, LEAST_PREVIEW_TIME = 0.014, 0.004
THINKING_TIME, HURRIED_THINKING_TIME = 0.004, 0.030  # For the AI while a person plans, and once they wait for it.
AFTERMATH = 1.3  # Seconds that the field plays on after the last blow.
# Enter also launches a battle and closes menus. For this many seconds after any of that, or after a playback, it is
# taken for the second half of a double press, and does not end the turn.
DOUBLE_PRESS = 0.28


def start_battle(services: Services, setup: Setup) -> Move | None:
    """A new battle, once the player has agreed to give up any that is saved."""
    return ask_before_replacing(services, setup, lambda: open_battle(services, setup))


def open_battle(services: Services, setup: Setup) -> Move | None:
    try:
        return Open(TacticsScene(services, Match(services.content, setup)))
    except SetupError as error:
        services.notices.add([f"That battle cannot start: {error}"])
        return None


class TacticsScene(Scene):
    match: Match

    def __init__(self, services: Services, match: Match) -> None:
        devices, settings = services.devices, services.preferences.settings
        self.match = match
        self.battle = battle_of(match)
        self.desk: Desk | None = None  # While a person plans.
        self.last_turn = LastTurn(devices, settings)
        self._services = services
        self._devices = devices
        self._loop = Loop(
            match, services.trace, Progress(services.store, match, may_replace_run=False), services.recorder(match)
        )
        self._theatre = Theatre(devices, settings, match.snapshot())
        self._playing = False
        self._by_mouse = False  # The next turn's lesson names the device that ended this one.
        self._aftermath = AFTERMATH
        self._deaf_for = DOUBLE_PRESS  # Seconds until a press can end the turn.
        self._given_up = None if is_continued(self.battle) else services.store.tactics.battle
        self._drawing_time = 0.0  # Of the last frame.
        self._break = BattleBreak(
            services=services,
            battle=self.battle,
            last_turn=self.last_turn,
            draw_field=self._theatre.draw,
            scene=self,
            replay=ReplayOffer(services, self._loop.recorder),
            retry=self._retry,
            fly=self._fly,
        )
        if match.picks:
            self._loop.tick()  # No time passes, but the trace gets its first line.
        self._next_planner()

    def enter(self) -> None:
        self._devices.audio.music("battle")
        self._deaf_for = DOUBLE_PRESS
        self.interrupt()

    def leave(self) -> None:
        self._loop.close()

    def interrupt(self) -> None:
        """No pause is needed: a turn ends by itself, and then time stands still."""
        if self.desk:
            self.desk.let_go()

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self._by_mouse = event.type == pygame.MOUSEBUTTONDOWN
        match press := self._press(event):
            case Press("pause"):
                return None if self.match.outcome else Open(TurnPauseScene(self._break))
            case _ if not self.match.picks:
                pass
            case Press("replay"):
                return self.last_turn.rerun()
            case Press("kill-cam"):
                return self.last_turn.kill_cam()
            case Press("end") if self._deaf_for > 0:
                pass
            case Press("end") if self.desk:
                self._end_planning(self.desk.draft)
            case Press("end"):
                self._open_desk()
            case _ if self.desk:
                self.desk.handle(event, press)
        return None

    def update(self, seconds: float) -> Move | None:
        speed = self._services.preferences.settings.game_speed
        self._deaf_for -= seconds
        if self._playing:
            self._play(seconds, speed)
        elif self.match.picks:
            self._plan(seconds)
        elif self._think(perf_counter() + HURRIED_THINKING_TIME):
            self._playing = True
            self.last_turn.begin(self.match.snapshot())
        self._theatre.update(seconds * speed)
        if not self.match.outcome:
            return None
        self._aftermath -= seconds
        return Replace(self, DebriefScene(self._break, self.match.outcome)) if self._aftermath <= 0 else None

    def draw(self) -> None:
        canvas, on_pad, started = self._devices.canvas, self._devices.on_pad, perf_counter()
        if self.desk:
            self.desk.draw(self._idle_verbs())
        elif self.match.picks:
            self._theatre.draw()
            self._draw_handover(self.match.picks[0].player)
            panel.draw_main_button(canvas, "ready", on_pad)
        elif self._playing:
            self._theatre.draw(self._loop.alpha)
            draw_timeline(canvas, self.last_turn.frames, len(self.last_turn.frames) - 1, "PLAYING")
        else:
            self._theatre.draw()
            draw_timeline(canvas, (), 0, "THE ENEMY IS DECIDING")
        self._draw_heading()
        self._drawing_time = perf_counter() - started

    def _press(self, event: pygame.Event) -> Press | None:
        settings = self._services.preferences.settings
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            verb = panel.verb_at(self._devices.canvas.to_view(event.pos), labels_of(settings, on_pad=False))
            return verb and Press(verb, 1 if event.button == pygame.BUTTON_LEFT else -1)
        return None if event.type == pygame.KEYUP else press_of(event, settings)

    def _next_planner(self) -> None:
        """With two people, each finds the field bare of orders, and says when the other has looked away."""
        self.desk, self._deaf_for = None, DOUBLE_PRESS
        if self.match.picks and len(set(self.match.setup.players)) == 1:
            self._open_desk()

    def _open_desk(self) -> None:
        self._deaf_for = DOUBLE_PRESS
        draft = Draft(self.match, self.match.picks[0].player)
        self.desk = Desk(draft, self._devices, self._services.preferences.settings, self._theatre, self._by_mouse)

    def _end_planning(self, draft: Draft) -> None:
        self._devices.audio.cue("confirm")
        self._loop.tick({draft.player: answer_of(draft.own_orders)})
        self._theatre.cut_to(self.match.snapshot())  # The timeline may have been left on a moment of the preview.
        self._next_planner()

    def _plan(self, seconds: float) -> None:
        started = perf_counter()
        if self.desk:
            self.desk.update(seconds)
            if not self.desk.draft.work(started + max(BUSY_TIME - self._drawing_time, LEAST_PREVIEW_TIME)):
                return
        self._think(started + THINKING_TIME)

    def _think(self, until: float) -> bool:
        while perf_counter() < until:
            if self.battle.think():
                return True
        return False

    def _play(self, seconds: float, speed: float) -> None:
        for frame in self._loop.advance(seconds, speed=speed):
            self._theatre.play(frame)
            self.last_turn.frames.append(frame)
            if self.battle.planning and not self.match.outcome:
                self._playing = False
                self._devices.audio.hush()  # A beam that burns on into the next turn would hum all through planning.
                self._next_planner()
                return

    def _idle_verbs(self) -> set[Verb]:
        useful: dict[Verb, object] = {"replay": self.last_turn.frames, "kill-cam": self.last_turn.fatal_blows}
        return {verb for verb, there in useful.items() if not there}

    def _draw_heading(self) -> None:
        canvas, mission = self._devices.canvas, self.battle.mission
        heading, goal = f"TURN {self.battle.turn}", "Destroy the other squad"
        if mission:
            heading, goal = f"{heading} OF {mission.spec.limit}, PAR {mission.spec.par}", mission.spec.objective
        elif self.desk and len(set(self.match.setup.players)) > 1:
            heading += f", PLAYER {self.desk.draft.player}"
        canvas.text(heading, (42, 26), 18, canvas.palette.text, "left", 420)
        canvas.text(goal, (42, 56), 13, canvas.palette.accent, "left", 420)

    def _draw_handover(self, player: int) -> None:
        canvas = self._devices.canvas
        color = canvas.palette.team(self.match.setup.team_of(player))
        canvas.text(f"PLAYER {player} PLANS NEXT", (900, 42), 24, color, "center")
        advice = f"Player {3 - player}, look away. Player {player}, press {{end}} to plan."
        panel.draw_advice(canvas, advice, labels_of(self._services.preferences.settings, self._devices.on_pad))

    def _retry(self, old: Scene) -> Move | None:
        setup = self.match.setup.again(self._services.new_seed())
        return self._another(old, setup, self._given_up)

    def _fly(self, old: Scene, mission: MissionSpec) -> Move | None:
        return self._another(old, mission_setup(mission))

    def _another(self, old: Scene, setup: Setup, agreed: SavedBattle | None = None) -> Move | None:
        def start() -> Move:
            return Replace(old, TacticsScene(self._services, Match(self._services.content, setup)))

        return ask_before_replacing(self._services, setup, start, agreed)
