"""A match in the window: countdown, ticks, and the screens that break in on them."""

import time
from collections import deque
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace
from pygame import FRect

from game.content.constants import ticks
from game.content.specs import Team
from game.modes.setup import Seat, Setup
from game.play.match import Match, SetupError
from game.sim.events import Destroyed, Ended, FinalBlow, RoundCleared, RoundStarted, Struck
from game.ui.app.timing import Tempo, TickClock, collect_garbage
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.gfx.color import Color, fade
from game.ui.hud.battle import BattleView
from game.ui.input.bindings import fill_prompt
from game.ui.input.players import Player, player_numbers
from game.ui.progress import Progress, describe_run
from game.ui.scenes.base import Scene
from game.ui.scenes.countdown import Countdown
from game.ui.scenes.menu import AFTER_FIGHT, Question
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.results import ResultsScene
from game.ui.scenes.upgrades import UpgradeScene
from game.ui.widgets.items import draw_plate
from game.ui.widgets.keycaps import draw_key_card, draw_key_line
from game.ui.widgets.menu import BACK, CONFIRM
from game.view.views import Snapshot

if TYPE_CHECKING:
    from game.ui.app.loop import App

KILL_STOP, HURT_STOP = 0.05, 0.035
LINGER = 1.1  # Real seconds to watch the last explosion before another screen comes.
BOSS_LINGER = BOSS_DEATH_SECONDS + 0.8  # More, in game seconds, for a boss to burst and its score to show.
REPLAY_TICKS = ticks(4)


def start(app: "App", setup: Setup, may_replace_run: bool = False) -> None:
    try:
        match = Match(app.content, setup)
    except SetupError as error:
        app.notices.add([f"That match cannot start: {error}"])
    else:
        app.push(BattleScene(app, match, may_replace_run))


def start_school(app: "App") -> None:
    app.store.mark_school_offered()
    start(app, Setup(mode="school", blue=(Seat("fighter", "p1"),), seed=app.new_seed()))


class BattleScene(Scene):
    pointer = False
    match: Match

    def __init__(self, app: "App", match: Match, may_replace_run: bool = False) -> None:
        super().__init__(app)
        self.match = match
        self.progress = Progress(app.store, match, may_replace_run)
        numbers = player_numbers(match.setup)
        self.players = [Player(number, len(numbers), app.settings, app.pads) for number in numbers]
        self.view = BattleView(app.canvas, app.settings)
        self._recent: deque[Snapshot] = deque([match.snapshot()], maxlen=REPLAY_TICKS)
        self.view.feed(self._recent[-1])
        self._clock = TickClock()
        self._tempo = Tempo()
        self._countdown = Countdown(app.audio)
        self._blow: Struck | None = None  # Waiting for its replay.
        self._linger = 0.0
        self._asked_to_save = False
        self._blurred: tuple[object, pygame.Surface] | None = None
        self._tick_ms = 0.0

    def enter(self) -> None:
        self._blurred = None
        if not self.match.outcome:
            self._linger = AFTER_FIGHT if self._watching else 0.0  # The Enter that skips a replay may come twice.
        for player in self.players:
            player.refresh()

    def interrupt(self) -> None:
        if not self.match.outcome:
            self.keep_progress()
            self._countdown.resume()
            self.app.push(PauseScene(self.app, self))

    def keep_progress(self) -> None:
        self.progress.keep_score()

    def retry(self) -> None:
        """Takes the place of the top scene with the same match from its start."""
        setup = replace(self.match.setup, seed=self.app.new_seed())
        if run := setup.resume:
            seats = tuple(Seat(each.hull, each.pilot) for each in run.entrants)
            setup = replace(setup, resume=None, blue=seats, difficulty=run.difficulty)
        self.app.replace(BattleScene(self.app, Match(self.app.content, setup), self.progress.owns_save))

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.scancode == BACK and getattr(event, "pad_button", None) != pygame.CONTROLLER_BUTTON_B:
            self.interrupt()
        elif event.scancode in CONFIRM and self._watching:
            self.retry()

    @property
    def _watching(self) -> bool:
        """Every player is down, and their wingmen fight on."""
        if self.match.setup.mode != "skirmish" or self.match.outcome or self._blow or self._linger > 0:
            return False
        return bool(self.players) and not any(unit.player for unit in self._recent[-1].units)

    def update(self, seconds: float) -> None:
        if self.match.ticks == 0 and not self.match.offers:
            self._tick()  # It lays out the round, which the countdown then shows.
        counting = self._countdown.running
        self._countdown.update(seconds)
        if counting:
            self._count(seconds)
            return
        self._linger -= seconds
        game_seconds = self._tempo.scale(seconds) * self.app.settings.game_speed
        for _ in range(self._clock.advance(game_seconds)):
            if self.match.offers or self._countdown.running:
                break
            self._tick()
        self.view.update(game_seconds)
        if self._linger <= 0:
            self._break_in()

    def _tick(self) -> None:
        app, match = self.app, self.match
        keys_down = app.keyboard.take()
        inputs = {player.number: player.read(keys_down) for player in self.players}
        started = time.perf_counter()
        events = match.tick(inputs if match.ticks else {})
        snapshot = match.snapshot()
        self._tick_ms += ((time.perf_counter() - started) * 1000 - self._tick_ms) * 0.1
        if app.trace:
            app.trace.write(snapshot.tick, events)
        self.view.feed(snapshot)
        app.audio.feed(snapshot)
        app.audio.music("boss" if snapshot.boss else "battle")
        self.progress.slowed |= app.settings.game_speed < 1 and not match.outcome
        self.progress.follow(snapshot)
        self._react(snapshot)
        self._recent.append(snapshot)

    def _react(self, snapshot: Snapshot) -> None:
        flown = {unit.id for unit in snapshot.units if unit.player}
        for event in snapshot.events:
            match event:
                case Struck() if event.target in flown and not event.beam:  # A beam hits every tick, and would stutter.
                    self._tempo.hit_stop(HURT_STOP)
                case Destroyed() if event.blow:
                    self._tempo.hit_stop(KILL_STOP)
                case RoundStarted():
                    self._countdown.start_round()
                    self._blow = None
                    collect_garbage()
                case FinalBlow() if self.app.settings.kill_cam:
                    self._blow = event.blow
            if isinstance(event, FinalBlow | RoundCleared | Ended):
                self._linger = LINGER + snapshot.boss_fell * BOSS_LINGER / self.app.settings.game_speed
                if any(isinstance(each, Destroyed) for each in snapshot.events):
                    self._tempo.slow_motion()

    def _break_in(self) -> None:
        app = self.app
        if self._blow:
            blow, self._blow = self._blow, None
            app.push(ReplayScene(app, list(self._recent), blow))
        elif self.match.outcome:
            app.replace(ResultsScene(app, self, self.match.outcome))
        elif self.match.offers and not self.progress.owns_save and not self._asked_to_save and app.store.run:
            # A run begun from the command line skipped the set-up screen, and now has something to save.
            self._asked_to_save = True
            text = f"A Tournament is saved already. {describe_run(app.store.run)} Which run do you want to keep?"
            question = Question(
                app, "Save this run?", text, {"The saved one": lambda: None, "This one": self._own_save}
            )
            question.deaf_for = AFTER_FIGHT
            app.push(question)
        elif self.match.offers:
            app.push(UpgradeScene(app, self))

    def _own_save(self) -> None:
        self.progress.owns_save = True
        self.progress.save_run()

    def skip_to_next_round(self) -> None:
        """After the upgrades are picked, so that the old round is not shown again."""
        self._tick()

    def _count(self, seconds: float) -> None:
        keys_down = self.app.keyboard.take()
        for player in self.players:
            player.read(keys_down)  # Taps made now must not be kept for the first tick.
        if not self._countdown.resuming:
            self.view.update(seconds)  # The round's banner plays. After a pause, sparks stay as still as the shots.

    def draw(self) -> None:
        prompt = self._recent[-1].status.prompt
        if self._watching:
            prompt = f"You are down, but your side fights on. {'A' if self.app.on_pad else 'ENTER'} retries now."
        elif self.players:
            prompt = fill_prompt(self._recent[-1].status, self.players[0].legend)
        self.view.draw(self._clock.alpha, prompt=prompt)
        if not prompt and not self.app.notices.showing:  # Either takes their place.
            self._draw_keys()
        self._countdown.draw(self.app.canvas)
        if self.app.overlay:
            self.view.draw_debug(self._tick_ms, self.app.frame_ms)

    def draw_field(self) -> None:
        """The frozen fight behind a menu, out of focus so that its lines do not cross the text."""
        canvas = self.app.canvas
        moment = (self.match.ticks, canvas.surface.size, canvas.palette)
        if self._blurred is None or self._blurred[0] != moment:
            self.view.draw(self._clock.alpha, hud=False)
            canvas.dim(0.45)
            small = pygame.transform.gaussian_blur(pygame.transform.smoothscale(canvas.surface, (200, 112)), 4)
            self._blurred = (moment, pygame.transform.smoothscale(small, canvas.surface.size))
        canvas.surface.blit(self._blurred[1])

    def color_of(self, player: Player) -> Color:
        return self.app.canvas.palette.team(self.team_of(player), player.number)

    def team_of(self, player: Player) -> Team:
        return "red" if any(seat.pilot == f"p{player.number}" for seat in self.match.setup.red) else "blue"

    def _draw_keys(self) -> None:
        canvas = self.app.canvas
        pause = {"pause": ("START" if self.app.on_pad else "ESC",)}
        if len(self.players) < 2:
            keys = (self.players[0].legend if self.players else {}) | pause
            if self.players and self._countdown.running and self.match.ticks <= 1:
                draw_plate(canvas, FRect(170, 738, 1260, 84), fade(canvas.palette.accent, 0.5))
                draw_key_line(canvas, keys, 800, 780, 18, 1200, canvas.palette.accent)
            else:
                draw_key_line(canvas, keys, 800, 883, 12, 1500, canvas.palette.dim_text)
            return
        for player, center in zip(self.players, (410, 1190), strict=True):
            color = self.color_of(player)
            draw_key_line(canvas, player.legend, center, 883, 11, 730, fade(color, 0.8))
            if self._countdown.running and self.match.ticks <= 1:
                card = FRect(230 if player.number == 1 else 970, 500, 400, 345)
                draw_key_card(canvas, f"PLAYER {player.number}", player.legend, card, color)
