"""The timing of a fight: the countdown, hit-stop, slow motion, and the wait after the last blow."""

import math
from collections import deque

from game.sim.events import (
    Destroyed,
    DuelEnded,
    DuelStarted,
    DuelTurned,
    Ended,
    FinalBlow,
    RoundCleared,
    RoundStarted,
    Struck,
)
from game.storage.settings import Settings
from game.ui.audio.player import Audio
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.sprites import drop_sprites
from game.view.views import Snapshot

COUNTDOWN, RESUME_COUNTDOWN = 1.5, 0.9
GO_SECONDS = 0.35
COUNTDOWN_AT = (800, 620)

HIT_STOP_BUDGET = 0.1  # The most seconds of hit-stop in any one second.
SLOW_MOTION_SECONDS = 0.9
SLOW_MOTION_SPEED = 0.25

# Kills come more than once a second, so only what the player earned or suffered stops the fight.
OPENING_STOP, ANGLE_STOP, LINE_STOP, HURT_STOP = 0.025, 0.05, 0.07, 0.05
LINE = 3  # So many kills in one tick earn the longest stop.
LINGER = 1.1  # Real seconds to watch the last explosion before another screen comes.
DUEL_LINGER = 0.7  # Extra real seconds for the card that names a duel's winner or loser.
BOSS_LINGER = BOSS_DEATH_SECONDS + 0.8  # Extra game seconds for a boss to burst and its score to show.


class Countdown:
    """Counts three, two, one, go: before a round, and more quickly after a pause."""

    def __init__(self, audio: Audio) -> None:
        self.resuming = False
        self._audio = audio
        self._left = -GO_SECONDS  # It runs on below zero while "GO" shows.
        self._called = 0

    @property
    def running(self) -> bool:
        return self._left > 0

    def start_round(self) -> None:
        self.resuming, self._left, self._called = False, COUNTDOWN, 0

    def start_over(self) -> None:
        """Keeps in step with a round's countdown that has only now begun on another machine."""
        if self._left < COUNTDOWN - GO_SECONDS:
            self.start_round()

    def resume(self) -> None:
        if self._left < RESUME_COUNTDOWN:
            self.resuming, self._left, self._called = True, RESUME_COUNTDOWN, 0

    def update(self, seconds: float) -> None:
        was_running = self.running
        self._left -= seconds
        if was_running and seconds and (digit := max(math.ceil(self._counts), 0)) != (self._called or None):
            self._called = digit
            self._audio.cue("count" if self.running else "go")

    def draw(self, canvas: Canvas) -> None:
        palette = canvas.palette
        if self.running:
            digit = math.ceil(self._counts)
            canvas.circle(COUNTDOWN_AT, 62, fade(palette.accent, 0.25), 1.5)
            canvas.arc(COUNTDOWN_AT, 62, -math.pi / 2, math.tau * (self._counts - digit + 1), palette.accent, 4)
            canvas.text(str(digit), COUNTDOWN_AT, 56, palette.text, "center")
        elif self._left > -GO_SECONDS:
            canvas.text("GO", COUNTDOWN_AT, 56, palette.text, "center", alpha=1 + self._left / GO_SECONDS)

    @property
    def _counts(self) -> float:
        return 3 * (self._left / (RESUME_COUNTDOWN if self.resuming else COUNTDOWN))


class TimeScale:
    """Turns real time into game time, with hit-stop (a freeze of a few frames) and slow motion.

    Both change how many ticks run, and never the length of a tick, so the rules play the same.
    """

    def __init__(self) -> None:
        self._now = 0.0
        self._stop_left = 0.0
        self._slow_left = 0.0
        self._stops: deque[tuple[float, float]] = deque()  # When each recent stop ends, and its length.

    def hit_stop(self, seconds: float) -> None:
        """Freezes the fight, within a budget for each second, so that a string of kills does not stutter."""
        if self._stop_left > 0:
            return
        while self._stops and self._stops[0][0] <= self._now - 1:
            self._stops.popleft()
        granted = min(seconds, HIT_STOP_BUDGET - sum(length for _, length in self._stops))
        if granted > 1e-6:
            self._stop_left = granted
            self._stops.append((self._now + granted, granted))

    def slow_motion(self) -> None:
        self._slow_left = SLOW_MOTION_SECONDS

    def scale(self, seconds: float) -> float:
        self._now += seconds
        stopped = min(seconds, self._stop_left)
        self._stop_left -= stopped
        running = seconds - stopped
        depth = min(1.0, 3 * self._slow_left / SLOW_MOTION_SECONDS)  # The last third eases back to full speed.
        self._slow_left = max(0.0, self._slow_left - running)
        return running * (1 - depth * (1 - SLOW_MOTION_SPEED))


def hit_stop_for(snapshot: Snapshot) -> float:
    """Returns the seconds for which this tick's events should freeze the fight."""
    flown = {unit.id for unit in snapshot.units if unit.player}
    blows = [event.blow for event in snapshot.events if isinstance(event, Destroyed) and event.blow]
    kills = [blow for blow in blows if blow.unit in flown or blow.kind == "bait"]
    if len(kills) >= LINE:
        return LINE_STOP
    if any(kill.plated and (kill.by_angle or kill.opening) for kill in kills):
        return ANGLE_STOP
    # A beam hits in every tick, and would stutter.
    hits = [event for event in snapshot.events if isinstance(event, Struck) and not event.beam]
    if any(hit.core_damage and hit.target in flown for hit in hits):
        return HURT_STOP
    return OPENING_STOP if any(hit.opening and hit.unit in flown for hit in hits) else 0.0


class FightTiming:
    """Watches the snapshots, and decides when the fight counts down, freezes, slows, or makes way for a screen."""

    def __init__(self, audio: Audio, settings: Settings, steady: bool = False) -> None:
        """A `steady` fight never freezes or slows, because its time is shared with other machines."""
        self._steady = steady
        self.countdown = Countdown(audio)
        self.linger = 0.0  # Real seconds until another screen may come.
        self._settings = settings
        self._time_scale = TimeScale()

    def advance(self, seconds: float) -> float:
        """Lets real time pass, and returns the game time that hit-stop and slow motion leave of it."""
        self.countdown.update(seconds)  # Its "GO" fades as the fight begins.
        self.linger -= seconds
        return seconds if self._steady else self._time_scale.scale(seconds)

    def feed(self, snapshot: Snapshot) -> None:
        """Reacts to a tick's events. Call it once for each tick, in order."""
        if self._settings.shake:  # A player who wants a steady picture gets no freezes either.
            self._time_scale.hit_stop(hit_stop_for(snapshot))
        for event in snapshot.events:
            match event:
                case RoundStarted() | DuelStarted():
                    self.countdown.start_round()
                    drop_sprites()
                case DuelTurned():
                    self._time_scale.slow_motion()
            if isinstance(event, FinalBlow | RoundCleared | DuelEnded | Ended):
                self._begin_aftermath(snapshot)

    def _begin_aftermath(self, snapshot: Snapshot) -> None:
        self.linger = LINGER + (BOSS_LINGER / self._settings.game_speed if snapshot.boss_fell else 0)
        self.linger += DUEL_LINGER if snapshot.status.duel else 0
        if any(isinstance(event, Destroyed) for event in snapshot.events):
            self._time_scale.slow_motion()
