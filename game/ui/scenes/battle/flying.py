"""Flying by hand: time runs by itself, and the keys and sticks are read for every tick."""

from functools import partial

import pygame

from game.collision.shapes import Point
from game.pilots.controller import Steering
from game.ui.field.aim import draw_crosshair
from game.ui.gfx.canvas import FIELD_CORNER
from game.ui.gfx.sprites import give_back_pages
from game.ui.input.bindings import fill_prompt
from game.ui.input.pads import button_pressed
from game.ui.navigation import Move
from game.ui.scenes.battle.moments import Moments
from game.ui.scenes.battle.overlays import BotOverlay, ChallengeNews, draw_key_help, draw_player_names
from game.ui.scenes.battle.schemes import SchemeSwitch
from game.ui.scenes.battle.timing import FightTiming
from game.ui.scenes.battle.waiting import Waiting
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.breaks.shows import open_shows
from game.ui.scenes.common.menu import AFTER_FIGHT
from game.ui.scenes.pick.screens import stage_results
from game.ui.widgets.menu import BACK, CONFIRM
from game.view.views import Snapshot


class FlyingInput:
    """The `BattleInput` of every mode but Tactics."""

    def __init__(self, battle: BattleContext) -> None:
        services = battle.services
        self.at_rest = False
        self._challenges = ChallengeNews(
            services.hardware, services.content, battle.session, battle.presenter.view.news
        )
        if not battle.session.info.tutorial:  # A lesson names its own keys.
            battle.presenter.view.news.lead_with_keys()
        self._battle = battle
        self._session = battle.session
        self._presenter = battle.presenter
        self._players = battle.players
        self._hardware = services.hardware
        self._settings = services.settings
        self._timing = FightTiming(services.hardware.audio, self._settings, steady=bool(battle.session.online))
        self._waiting = Waiting(battle)
        self._moments = Moments(battle)
        self._bots = BotOverlay(battle.session, services.notices)
        in_school = battle.session.info.tutorial and len(self._players) == 1
        self._schemes = SchemeSwitch(services.settings_editor, self._players[0]) if in_school else None
        self._round_laid_out = False
        self._under_way = False  # A tick has run since the round's countdown.
        self._decided = False  # The round's last blow has fallen, so there is no fight left to count in.
        self._shown = battle.presenter.latest  # On a guest's screen this is a guess, and differs from `latest`.
        if self._session.online and self._players and self._shown.tick and not self._session.picks:
            self._timing.countdown.resume()  # A guest who joins again in mid-fight needs a moment to find their hull.

    def enter(self) -> None:
        if not self._session.outcome:
            # The Enter that skips the kill-cam may come twice, and the second must not retry.
            self._timing.linger = AFTER_FIGHT if self._only_watching else 0.0
        for player in self._players:
            player.refresh()
        self._read_players()  # This throws away the taps that were meant for a menu.

    def suspend(self) -> None:
        self._timing.countdown.resume()
        self._hardware.audio.rest()

    def handle(self, event: pygame.Event) -> Move | None:
        if event.type != pygame.KEYDOWN:
            return None
        self._waiting.handle(event)
        if self._schemes:
            self._schemes.press(event.scancode)
        if event.scancode == BACK and button_pressed(event) != pygame.CONTROLLER_BUTTON_B:
            return self._battle.pause()
        return self._battle.rematch(self._battle.scene) if event.scancode in CONFIRM and self._only_watching else None

    def update(self, seconds: float) -> Move | None:
        session = self._session
        self.at_rest = False
        self._bots.update(seconds, self._presenter.latest.tick)
        if (ended := self._waiting.update(seconds, self._timing.countdown.running)) and self._has_a_fight:
            at_the_start = not self._under_way and ended.reason == "busy"
            (self._timing.countdown.start_over if at_the_start else self._timing.countdown.resume)()
        if not session.ready() and not self._round_laid_out:
            return None  # A bot is still loading, or making its pick.
        if session.picks:
            session.step()  # No time passes, but the trace learns at once of a run that is continued at a pick.
        elif not self._round_laid_out:
            session.step()  # One tick lays out the round, so that the countdown shows it and not the one before.
            self._show(session.snapshot())
        if self._timing.countdown.running:
            if not self._timing.countdown.resuming and (shows := self._open_shows(time_stands=True)):
                return shows
            self._count_down(seconds)
            return None
        self._play(seconds)
        self._challenges.update()
        self._round_laid_out = not session.picks
        self.at_rest = self._timing.linger <= 0
        time_stands = (
            bool(session.picks or session.outcome or self._waiting.for_a_pick) or self._timing.countdown.running
        )
        if not self.at_rest:
            return None
        is_idle = self._waiting.for_a_pick and self._waiting.words and not session.picks
        return self._open_shows(time_stands) or (stage_results(self._battle) if is_idle else None)

    def draw(self) -> None:
        services, session, view = self._battle.services, self._session, self._presenter.view
        canvas, countdown, prompt = self._hardware.canvas, self._timing.countdown, self._prompt()
        names = services.party.names | dict.fromkeys(session.local_players, "YOU") if session.online else {}
        view.name_players(names)
        view.name_laser_keys({player.number: player.legend["laser"][0] for player in self._players})
        keys = partial(
            draw_key_help, self._hardware, self._players, session.setup, countdown.running, self._battle.pause_word
        )
        view.draw(session.alpha, prompt=prompt, under_units=partial(countdown.draw, canvas), keys=keys)
        self._bots.draw_names(canvas, self._presenter.recent, session.alpha)
        if self._schemes and not self._hardware.on_pad:
            self._schemes.draw(canvas)
        for player in self._players:
            if player.aims_with_mouse and (cursor := self._cursor()):
                draw_crosshair(canvas, cursor, canvas.palette.team(session.setup.team_of(player.number), player.number))
        if countdown.running:
            draw_player_names(canvas, self._shown, names)
        if self._timing.linger <= 0 or not self._waiting.for_a_pick:
            self._waiting.draw()
        if services.overlay.shown:
            view.draw_debug(session.tick_ms, services.overlay.frame_ms)
            self._bots.draw_marks(canvas)

    def _open_shows(self, time_stands: bool) -> Move | None:
        return open_shows(self._battle.services, self._moments.take_due(time_stands), self._battle.scene.interrupt)

    def _count_down(self, seconds: float) -> None:
        self._timing.countdown.update(seconds)
        if not self._timing.countdown.running:
            give_back_pages()  # The show or the menu that came before has been freed by now.
        self._presenter.view.bake_ahead()
        self._read_players()  # This throws away taps, which would otherwise be kept for the first tick.
        if not self._timing.countdown.resuming:
            # The round's banner plays. After a pause, sparks stay as still as the shots.
            self._presenter.view.update(seconds)

    def _play(self, seconds: float) -> None:
        speed = 1.0 if self._session.online else self._settings.game_speed
        seconds = self._timing.advance(seconds)
        for snapshot in self._session.advance(seconds, self._read_players, speed):
            self._show(snapshot)
            if self._timing.countdown.running:
                break
        self._presenter.view.update(seconds * speed)

    def _show(self, snapshot: Snapshot) -> None:
        self._round_laid_out = True
        behind = self._session.online.behind(snapshot) if self._session.online else [snapshot]
        self._presenter.feed(snapshot, behind)
        self._hardware.audio.follow(snapshot)
        self._timing.feed(snapshot)
        self._shown, self._under_way = snapshot, not self._timing.countdown.running
        self._decided = self._under_way and (self._decided or self._timing.linger > 0)
        for each in behind:
            self._moments.feed(each)

    def _read_players(self) -> dict[int, Steering]:
        keys_down = self._hardware.keyboard.take()
        cursor = self._cursor()
        on_field = cursor and (cursor[0] - FIELD_CORNER[0], cursor[1] - FIELD_CORNER[1])
        return {player.number: player.read(keys_down, on_field) for player in self._players}

    def _cursor(self) -> Point | None:
        """Returns where the mouse is, in the canvas's units."""
        pixel = self._hardware.mouse.pixel
        return pixel and self._hardware.canvas.to_view(pixel)

    @property
    def _has_a_fight(self) -> bool:
        return bool(self._players) and not self._decided

    @property
    def _only_watching(self) -> bool:
        """Whether every player is down for good while their wingmen fight on."""
        if not self._session.info.one_life or self._session.online or self._session.outcome:
            return False
        if self._timing.linger > 0 or self._moments.death_waits:
            return False
        return bool(self._players) and not any(unit.player for unit in self._presenter.latest.units)

    def _prompt(self) -> str:
        """Returns the most urgent line to stand in the feed, if there is any."""
        status = self._presenter.latest.status
        if waiting := self._bots.prompt:
            return waiting
        if self._only_watching:
            confirm = "A" if self._hardware.on_pad else "ENTER"
            return f"You are down, but your side fights on. {confirm} retries now."
        return fill_prompt(status, self._players[0].legend) if self._players else status.prompt
