"""A match on a guest's screen. No rules run here, but for the prediction of one hull and the preview of a turn.

Each report is put to three uses, which want it at different times:

    the records    get it when it comes, in order (remote.py)
    the screen     gets its ticks one by one, at the pace of the guest's clock (playback.py)
    the guesses    get it as soon as possible, even before an earlier one that is late (prediction.py, picture.py)
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from itertools import islice
from typing import Protocol

from msgspec.structs import replace

from game.content.constants import ticks
from game.content.specs import ArenaSpec, Content
from game.modes.setup import Outcome, Setup
from game.net.joining.picture import Picture
from game.net.joining.playback import Playback
from game.net.joining.prediction import Prediction
from game.net.joining.remote import RemoteMatch
from game.net.protocol.messages import (
    ASKING_LASTS,
    PULSE_INPUTS,
    REPORT_TICKS,
    FromGuest,
    Planned,
    Progression,
    Pulse,
    Reply,
    Report,
    controls_of,
    plain_name,
)
from game.net.protocol.wire import BadMessage
from game.net.transport.link import Clock
from game.pilots.controller import Answer, Choice, Input, Pick, Steering
from game.play.loop import TickClock, replay_facts
from game.play.match import Match
from game.play.sandbox import Sandbox
from game.play.session import BotFacts, Doing, Earnings, MatchFacts, Online, ReplayFacts, Wait
from game.sim.command import IDLE
from game.view.views import Snapshot

HOST_LOST_AFTER = 1.2  # Seconds of silence. Two messages of the lobby are overdue by then.
MOST_UNUSED = ticks(0.9)  # With so many inputs unanswered the picture stops, since it would be all guesses.
PLAYERS_QUEUE = REPORT_TICKS + 2  # With more ticks than this waiting to be shown, a player's screen hurries.
WATCHERS_QUEUE = ticks(0.5)  # A watcher loses nothing by being late, and gains a picture that never stalls.
TURN_IN_HAND = ticks(0.25)
PACE_STEP, MOST_SPARE = 0.015, 6  # The clock slows by this share for each spare input on the host, up to so many.


class Line(Protocol):
    """The way to the host."""

    @property
    def silence(self) -> float: ...

    def send(self, message: FromGuest) -> None: ...

    def pulse(self) -> None: ...

    def wary(self) -> AbstractContextManager[None]: ...


class GuestSession:
    """The `Session` of a guest, and its own `Online`. game/play/session.py says what each method is for."""

    tick_ms, owns_save = 0.0, False
    bots: tuple[BotFacts, ...] = ()
    setup: Setup

    def __init__(self, content: Content, line: Line, clock: Clock, first: Report, snapshots: list[Snapshot]) -> None:
        if not (first.start and first.progression and first.arena and snapshots):
            raise BadMessage("the start of the match is incomplete")
        self.match = match = RemoteMatch(content, first.start, first.progression, first.tally)
        self.number = first.match
        self.setup, self.info, self.seed, self.local_players = match.setup, match.info, match.seed, match.players
        self.cut_off = ""
        self.closed = False
        self.prediction: Prediction | None = None  # Only a player who flies by hand has one.
        self._line, self._clock = line, clock
        self._playback = Playback(snapshots[-1], first.progression)
        self._newest, self._newest_number = first, -1
        self._picture: Picture | None = None
        self._unused: deque[tuple[int, Steering]] = deque()
        self._inputs = 0  # How many this guest has made.
        self._ticks = TickClock()
        self._moving = False
        self._replies = first.progression.replies
        self._orders: Choice | None = None  # Those that are kept until the host calls for them.
        self._orders_for = 0  # Their turn.
        self._sandbox = self._sandbox_for(first.progression)
        self._doing: Doing = ""
        self._asked_at, self._seen = -math.inf, 0
        self._begin_world(first.arena, first, snapshots)

    # What comes from the host.

    def hear(self, number: int, report: Report, snapshots: list[Snapshot], values: int) -> None:
        """Takes the next report in order, which holds so many values. Raises BadMessage."""
        if self.closed:
            return
        self.match.follow(report, snapshots)
        self._playback.add(report, snapshots, values)
        if progression := report.progression:
            self._sandbox = self._sandbox_for(progression) or self._sandbox
            if progression.turn != self._orders_for:
                self._orders = None  # The host has gone on without them.
            elif progression.orders_due and self._orders is not None:
                self._reply(self._orders)
        while self._playback.is_overfull:  # The match does not wait for a watcher who is in a menu.
            self._take(1)
        self.glimpse(number, report, snapshots)

    def glimpse(self, number: int, report: Report, snapshots: list[Snapshot]) -> None:
        """Takes a report that may be out of order, for what it says of the present."""
        if number > self._newest_number and not self.closed:
            self._newest, self._newest_number = report, number
            if snapshots and not report.arena and not self._playback.holds_new_world:
                self._guess_from(report, snapshots)

    def cut(self, why: str) -> None:
        """Notes that no more will come. A match that has its result needs no more."""
        self.cut_off = "" if self.match.outcome else why
        self.match.close()

    def filled_in(self, pulse: Pulse) -> Pulse:
        """Adds to a pulse what the match needs to know."""
        pulse = replace(pulse, doing=self._doing)
        if self.closed:
            return pulse
        asking = self._clock() - self._asked_at < ASKING_LASTS
        latest = islice(self._unused, max(len(self._unused) - PULSE_INPUTS, 0), None)
        inputs = tuple(controls_of(steering) for _, steering in latest)
        pulse = replace(pulse, match=self.number, flying=asking, seen=self._seen)
        return replace(pulse, last_input=self._inputs, inputs=inputs, late=self._picture.late if self._picture else 0)

    @property
    def lead(self) -> int:
        """By how many ticks this guest's hull is ahead of the last report."""
        return len(self._unused)

    # What screens ask.

    @property
    def online(self) -> Online:
        return self

    @property
    def waits(self) -> tuple[Wait, ...]:
        if self._line.silence > HOST_LOST_AFTER and not self.match.outcome:
            return (Wait("lost", 0, "the host"),)
        others = (wait for wait in self._newest.waits if wait.player not in self.local_players)
        return tuple(replace(wait, name=plain_name(wait.name)) for wait in others)

    @property
    def picks(self) -> tuple[Pick, ...]:
        answered = self._orders is not None or self._replies > self._playback.progression.replies
        return () if answered else self._playback.progression.picks

    @property
    def outcome(self) -> Outcome | None:
        return self._playback.progression.outcome

    @property
    def replay(self) -> ReplayFacts | None:
        return replay_facts(self.match.recorder)

    @property
    def turn(self) -> int:
        return self._playback.progression.turn

    @property
    def alpha(self) -> float:
        return self._ticks.alpha if self._moving else 1.0

    def behind(self, shown: Snapshot) -> list[Snapshot]:
        return self._playback.taken

    def set_doing(self, doing: Doing) -> None:
        """Tells the others what this screen shows. "paused" stops the match."""
        if doing != self._doing:
            self._doing = doing
            self._line.pulse()

    def snapshot(self) -> Snapshot:
        return replace(self._playback.shown, events=())  # Every tick's events reach the screen through `advance`.

    def facts(self) -> MatchFacts:
        return self._playback.progression.facts

    def earnings(self) -> Earnings:
        progress = self.match.progress
        return progress.earnings() if progress else Earnings(difficulty=self.setup.difficulty)

    def sandbox(self) -> Sandbox:
        assert self._sandbox, "a battle of turns has one while a pick is open"
        return self._sandbox

    def ready(self) -> bool:
        # A turn waits until some of it is in hand, so that it plays without a stall.
        in_hand = len(self._playback) >= TURN_IN_HAND or self._playback.holds_progression
        return in_hand or not self.info.in_turns

    def step(self) -> None:
        """Does nothing, because only the host can run a tick."""

    def send(self, player: int, answer: Answer) -> None:
        if self.info.in_turns:
            self._orders, self._orders_for = answer.choice, self.turn
            self._line.send(Planned(self.number, self.turn))
        else:
            self._reply(answer.choice)

    def advance(
        self, seconds: float, read_inputs: Callable[[], Mapping[int, Input]] = dict, speed: float = 1.0
    ) -> Iterator[Snapshot]:
        self._asked_at, self._seen = self._clock(), self._playback.shown.tick
        # The host needs one input waiting in each tick. More is only lag, so the guest slows until it is used up.
        pace = 1 - PACE_STEP * min(self._newest.spare_inputs, MOST_SPARE)
        for _ in range(self._ticks.advance(seconds * pace)):
            shown, inputs = None, read_inputs()
            with self._line.wary():
                shown = self._next_flown(inputs) if self.prediction else self._next_watched()
            self._moving = shown is not None
            if shown:
                yield shown

    def keep_score(self) -> None:
        if self.match.progress:
            self.match.progress.keep_score()

    def take_over_save(self) -> None:
        """Does nothing, because a run stays saved with its host."""

    def close(self) -> None:
        self.closed = True
        self.match.close()

    # The ticks of the screen.

    def _next_watched(self) -> Snapshot | None:
        if not self._playback:
            return None
        return self._take(2 if len(self._playback) > WATCHERS_QUEUE and not self.info.in_turns else 1)

    def _next_flown(self, inputs: Mapping[int, Input]) -> Snapshot | None:
        """Runs one tick of the guest's own hull, and shows it with the next of the host's ticks, if there is one."""
        is_picking = any(wait.reason == "picking" for wait in self._newest.waits)
        runs = not (self.waits or is_picking) and self.lead < MOST_UNUSED
        if not (runs or self._playback):
            return None
        frame = self._take(1 + len(self._playback) // PLAYERS_QUEUE)
        assert self.prediction
        assert self._picture
        foreseen = []
        if runs:
            given = inputs.get(self.local_players[0], IDLE)
            steering = given if isinstance(given, Steering) else IDLE
            self._inputs += 1
            self._unused.append((self._inputs, steering))
            self._line.pulse()
            foreseen = self.prediction.fly(steering)
        return self._picture.of(frame, foreseen, self.lead)

    def _take(self, count: int) -> Snapshot:
        if (report := self._playback.take(count)) and report.arena:
            self._begin_world(report.arena, report, [self._playback.shown])
        return self._playback.frame

    def _begin_world(self, arena: ArenaSpec, report: Report, snapshots: list[Snapshot]) -> None:
        if self.local_players and not self.info.in_turns:
            player = self.local_players[0]
            self._unused.clear()  # They were meant for the last world, and the host drops them too.
            self.prediction = Prediction(self.match.content, arena, f"p{player}", self._unused)
            self._picture = Picture(self.prediction, player)
            self._guess_from(report, snapshots)

    def _guess_from(self, report: Report, snapshots: list[Snapshot]) -> None:
        if self.prediction and self._picture:
            while self._unused and self._unused[0][0] <= report.used_input:
                self._unused.popleft()
            self._picture.learn(snapshots, self.match.cast)
            self.prediction.correct(report.hull, snapshots[-1])

    def _reply(self, choice: Choice) -> None:
        self._line.send(Reply(self.number, choice))
        self._replies, self._orders = self._replies + 1, None

    def _sandbox_for(self, progression: Progression) -> Sandbox | None:
        """Sets the battle up again from its position, as continuing a saved one does."""
        if not (progression.position and self.info.in_turns):
            return None
        return Sandbox(Match(self.match.content, replace(self.match.setup, position=progression.position, given=None)))
