"""The battle's screen. It joins the players to the loop, and leaves pacing, showing and routing to its neighbours."""

from functools import partial

import pygame
from msgspec.structs import replace

from game.collision.shapes import Point
from game.modes.catalog import SAVED_MODE
from game.modes.info import ModeInfo
from game.modes.setup import Run, Setup, SetupError
from game.play.career.unlocks import with_locks
from game.play.loop import Loop
from game.play.match import Match
from game.play.progress import Progress, describe_run
from game.sim.command import Command, Sticks
from game.ui.gfx.canvas import FIELD_CORNER
from game.ui.hud.crosshair import draw_crosshair
from game.ui.input.bindings import fill_prompt
from game.ui.input.pads import button_pressed
from game.ui.input.players import Player
from game.ui.navigation import Action, Move, Open, Replace, Scene
from game.ui.scenes.battle.bot_watch import BotWatch
from game.ui.scenes.battle.key_help import draw_key_help
from game.ui.scenes.battle.pacing import Pacing
from game.ui.scenes.battle.presenter import Presenter
from game.ui.scenes.battle.routing import Router
from game.ui.scenes.battle.trophies import Trophies
from game.ui.scenes.breaks.halted import HaltedBattle
from game.ui.scenes.common.menu import AFTER_FIGHT, Question
from game.ui.scenes.common.services import Services
from game.ui.widgets.menu import BACK, CONFIRM
from game.view.views import Snapshot


def start(services: Services, setup: Setup, *, may_replace_run: bool = False, above_setup: bool = False) -> Move | None:
    """Open a battle, or tell the player why not. It may replace a saved run only if the player has been asked."""
    try:
        match = _new_match(services, setup)
    except SetupError as error:
        services.notices.add([f"That match cannot start: {error}"])
        return None
    return Open(BattleScene(services, match, may_replace_run=may_replace_run, above_setup=above_setup))


def start_at_once(services: Services, mode: ModeInfo) -> Move | None:
    """Open a mode with its own line-up."""
    if mode.tutorial:
        services.store.mark_school_offered()
    if mode.fixed:
        setup = mode.fixed(services.content)
        return ask_before_replacing(services, setup.day, partial(start, services, setup, may_replace_run=True))
    return start(services, Setup(mode=mode.name, blue=mode.blue, red=mode.red, seed=services.new_seed()))


def ask_before_replacing(services: Services, day: str, fly: Action) -> Move | None:
    """Start a new run with `fly`, but ask first if it would take the place of a saved one."""
    services.store.refresh()
    run = services.store.slot_for(day).run
    if run is None or (day and run.day == day and not (run.cleared or run.wounded)):
        return fly()  # Today's daily run, saved at its very start, is the same as a new one.
    text = f"A run is saved. {describe_run(run)} A new run replaces it."
    return Open(Question(services.devices, "Replace your run?", text, {"Keep it": None, "Start a new run": fly}))


def _new_match(services: Services, setup: Setup) -> Match:
    return Match(services.content, with_locks(setup, services.content, services.store.profile))


class BattleScene(Scene):
    pointer = False
    match: Match

    def __init__(
        self, services: Services, match: Match, *, may_replace_run: bool = False, above_setup: bool = False
    ) -> None:
        devices, settings, numbers = services.devices, services.preferences.settings, match.setup.players
        self.match = match
        self.progress = Progress(services.store, match, may_replace_run)
        self._services = services
        self._above_setup = above_setup
        self._loop = Loop(match, services.trace, self.progress, services.recorder(match))
        self.players = [Player(number, len(numbers), settings, devices.pads) for number in numbers]
        self._presenter = Presenter(devices, settings, match.snapshot())
        self._pacing = Pacing(devices.audio, settings)
        career = self.progress.career
        self.trophies = Trophies(devices, services.content, career.challenges.won if career else ())
        self._bots = BotWatch(match.bots, services.notices)
        self._round_laid_out = False
        halted = HaltedBattle(
            content=services.content,
            match=match,
            progress=self.progress,
            players=self.players,
            above_setup=above_setup,
            draw_field=lambda: self._presenter.draw_blurred(self._loop.alpha),
            pause=self.interrupt,
            rematch=self._rematch,
            go_on=self._go_on,
            climb=self._climb,
            graduate=self._graduate,
            scene=self,
        )
        self._router = Router(services, self._loop, halted)

    @property
    def confines_mouse(self) -> bool:
        return any(player.aims_with_mouse for player in self.players)

    def enter(self) -> None:
        self._services.devices.canvas.forget_backdrop()  # It is of no use while the fight goes on.
        if not self.match.outcome:
            # The Enter that skips the kill-cam may come twice, and the second must not retry.
            self._pacing.linger = AFTER_FIGHT if self._watching else 0.0
        for player in self.players:
            player.refresh()

    def interrupt(self) -> Move | None:
        if self.match.outcome:
            return None
        self._services.store.retry_saves()
        self.keep_progress()
        self._pacing.countdown.resume()
        return self._router.pause()

    def keep_progress(self) -> None:
        self.progress.keep_score()

    def leave(self) -> None:
        self.match.bots.dismiss()
        self._loop.close()

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type != pygame.KEYDOWN:
            return None
        if event.scancode == BACK and button_pressed(event) != pygame.CONTROLLER_BUTTON_B:
            return self.interrupt()
        return Replace(self, self._rematch()) if event.scancode in CONFIRM and self._watching else None

    def update(self, seconds: float) -> Move | None:
        self._bots.update(seconds, self.match.ticks)
        if not self.match.ready(0) and not self._round_laid_out:
            return None  # A bot is still loading, or making its pick.
        if self.match.picks:
            self._loop.tick()  # No time passes, but the trace learns at once of a run that is continued at a pick.
        elif not self._round_laid_out:
            # One tick lays out the round, so that the countdown shows it and not the one before.
            self._loop.tick()
            self._follow(self.match.snapshot())
        if self._pacing.countdown.running:
            self._count_down(seconds)
            return None
        self._play(seconds)
        self.trophies.update(seconds)
        self._round_laid_out = not self.match.picks
        if self._pacing.linger > 0:
            return None
        if blow := self._pacing.take_final_blow():
            return self._router.kill_cam(list(self._presenter.recent), blow)
        return self._router.next_screen()

    def draw(self) -> None:
        devices, countdown, prompt = self._services.devices, self._pacing.countdown, self._prompt()
        self._presenter.view.name_laser_keys({player.number: player.legend["laser"][0] for player in self.players})
        self._presenter.view.draw(self._loop.alpha, prompt=prompt)
        if not prompt and not self._services.notices.showing:  # Either takes the place of the keys.
            draw_key_help(devices, self.players, self.match.setup, large=countdown.running and self.match.ticks <= 1)
        self._bots.draw_names(devices.canvas, self._presenter.recent, self._loop.alpha)
        countdown.draw(devices.canvas)
        self.trophies.draw()
        for player in self.players:
            if player.aims_with_mouse and (cursor := self._cursor()):
                color = devices.canvas.palette.team(self.match.setup.team_of(player.number), player.number)
                draw_crosshair(devices.canvas, cursor, color)
        if self._services.overlay.shown:
            self._presenter.view.draw_debug(self._loop.tick_ms, self._services.overlay.frame_ms)
            self._bots.draw_marks(devices.canvas)

    def _count_down(self, seconds: float) -> None:
        self._pacing.countdown.update(seconds)
        self._read_players()  # Taps made now must not be kept for the first tick.
        if not self._pacing.countdown.resuming:
            # The round's banner plays. After a pause, sparks stay as still as the shots.
            self._presenter.view.update(seconds)

    def _play(self, seconds: float) -> None:
        speed = self._services.preferences.settings.game_speed
        seconds = self._pacing.advance(seconds)
        for snapshot in self._loop.advance(seconds, self._read_players, speed):
            self._follow(snapshot)
            if self._pacing.countdown.running:
                break
        self._presenter.view.update(seconds * speed)

    def _follow(self, snapshot: Snapshot) -> None:
        self._round_laid_out = True
        self._presenter.feed(snapshot)
        self._pacing.feed(snapshot)

    def _read_players(self) -> dict[int, Command | Sticks]:
        keys_down = self._services.devices.keyboard.take()
        cursor = self._cursor()
        on_field = cursor and (cursor[0] - FIELD_CORNER[0], cursor[1] - FIELD_CORNER[1])
        return {player.number: player.read(keys_down, on_field) for player in self.players}

    def _cursor(self) -> Point | None:
        """In the view."""
        devices = self._services.devices
        return devices.mouse.pixel and devices.canvas.to_view(devices.mouse.pixel)

    def _rematch(self) -> Scene:
        return self._start_over(self.match.setup.again(self._services.new_seed()))

    def _climb(self, tier: int) -> Scene:
        return self._start_over(replace(self.match.setup.again(self._services.new_seed()), tier=tier))

    def _start_over(self, setup: Setup) -> Scene:
        services, match = self._services, _new_match(self._services, setup)
        return BattleScene(services, match, may_replace_run=self.progress.owns_save, above_setup=self._above_setup)

    def _graduate(self) -> Scene:
        services = self._services
        setup = Setup(mode=SAVED_MODE.name, blue=SAVED_MODE.blue, seed=services.new_seed())
        return BattleScene(services, _new_match(services, setup))

    def _go_on(self, run: Run) -> Scene:
        services = self._services
        match = Match(services.content, replace(self.match.setup, resume=run))
        battle = BattleScene(services, match, may_replace_run=self.progress.owns_save, above_setup=self._above_setup)
        battle.progress.slowed = self.progress.slowed
        return battle

    @property
    def _watching(self) -> bool:
        """Every player is down for good, and their wingmen fight on."""
        if not self.match.info.one_life or self.match.outcome or self._pacing.in_aftermath:
            return False
        return bool(self.players) and not any(unit.player for unit in self._presenter.latest.units)

    def _prompt(self) -> str:
        status = self._presenter.latest.status
        if self._bots.prompt:
            return self._bots.prompt
        if self._watching:
            confirm = "A" if self._services.devices.on_pad else "ENTER"
            return f"You are down, but your side fights on. {confirm} retries now."
        if self._pacing.advice:
            return self._pacing.advice
        return fill_prompt(status, self.players[0].legend) if self.players else status.prompt
