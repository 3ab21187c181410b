"""The one loop that plays a match: in the window, behind the title screen and in `simulate`."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import PurePath

from msgspec.structs import replace

from game.bots.hosting.bots import BotSeat
from game.content.constants import DT
from game.files.errors import escaped
from game.modes.setup import Outcome, is_bot
from game.pilots.controller import Answer, Input, Pick
from game.play.battle_save import is_continued
from game.play.match import Match, battle_of
from game.play.played import Played
from game.play.progress import Progress
from game.play.sandbox import Sandbox
from game.play.session import BotFacts, Earnings, MatchFacts, Online, ReplayFacts
from game.sim.events import Event, Fired, Spawned
from game.storage.replays.layout import Build
from game.storage.replays.writing import Merit, Recorder
from game.storage.trace import Trace
from game.view.views import Snapshot

TICK_MS_SMOOTHING = 0.1  # The weight of the latest tick in `tick_ms`.
PATIENCE = 0.008  # Seconds that a frame waits for bots. With slower ones the match slows down, and the window does not.


class TickClock:
    """The fixed timestep: seconds go in and whole ticks come out. The remainder is kept for the next frame."""

    def __init__(self) -> None:
        self._owed = 0.0

    def advance(self, seconds: float) -> int:
        self._owed += seconds / DT
        due = int(self._owed + 1e-9)  # Three twentieths of a second must not round down to 8.999 ticks.
        self._owed -= due
        return due

    @property
    def alpha(self) -> float:
        """How far the picture is between the last two ticks."""
        return max(self._owed, 0.0)


class Loop:
    """Decides when the match ticks, and sees that each tick reaches the trace, the replay and the player's files."""

    def __init__(
        self,
        match: Match,
        trace: Trace | None = None,
        progress: Progress | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        self.match = match
        self.progress = progress
        self.tick_ms = 0.0  # What a tick of `advance` has cost lately, with its snapshot.
        self.recorder = recorder
        self._trace = trace
        self._recorded: Snapshot | None = None  # The snapshot last recorded, which `advance` uses again.
        self._between_ticks: list[Event] = []
        self._clock = TickClock()
        self._held_up = False  # A bot has not answered yet, so the picture stands still.

    @property
    def local_players(self) -> list[int]:
        return self.match.setup.players

    @property
    def alpha(self) -> float:
        """How far the picture is between the last two ticks."""
        return 1.0 if self._held_up else self._clock.alpha

    def tick(self, inputs: Mapping[int, Input] | None = None) -> list[Event]:
        """Runs one tick now, whatever the clock says, and returns its events."""
        before = self.match.ticks
        events = self.match.tick(inputs)
        if self._has_audience:
            self._show(events, took_time=self.match.ticks > before)
        if self._trace:
            self._trace.write(self.match.ticks, map(_without_folders, events))
        if self.progress:
            self.progress.follow(events)
        self._tell_merit()
        return events

    def close(self) -> None:
        """Finishes the replay. Call it on leaving the match."""
        self._tell_merit()  # Breaking off can set a best score.
        if self.recorder:
            self.recorder.close()

    def _tell_merit(self) -> None:
        if self.recorder and (merit := merit_of(self.match, self.local_players, self.progress)):
            self.recorder.earn(merit)

    @property
    def _has_audience(self) -> bool:
        """Whether anybody wants every tick's snapshot. Making them would slow a simulation down."""
        return self.recorder is not None

    def _show(self, events: list[Event], took_time: bool) -> None:
        if not took_time:
            self._between_ticks += events  # A pick takes no time, so its events join the next tick's.
            return
        self._recorded = seen = self.match.snapshot()
        earlier, self._between_ticks = self._between_ticks, []
        self._publish(replace(seen, events=tuple(map(_without_folders, (*earlier, *seen.events)))))

    def _publish(self, snapshot: Snapshot) -> None:
        """Passes on a tick as it may be shown to others."""
        if self.recorder:
            self.recorder.add(snapshot, builds_of(self.match))

    def advance(
        self, seconds: float, read_inputs: Callable[[], Mapping[int, Input]] = dict, speed: float = 1.0
    ) -> Iterator[Snapshot]:
        """Runs the ticks that are due, and yields a snapshot of each. Those left over at a pick are dropped."""
        for _ in range(self._clock.advance(seconds * speed)):
            self._held_up = not self.match.ready(PATIENCE)
            if self.match.picks or self._held_up:
                return
            if speed < 1 and self.progress and not self.match.outcome:
                self.progress.slowed = True
            inputs = read_inputs()
            started = time.perf_counter()
            self.tick(inputs)
            snapshot = self._recorded or self.match.snapshot()
            self.tick_ms += ((time.perf_counter() - started) * 1000 - self.tick_ms) * TICK_MS_SMOOTHING
            yield snapshot
            self.match.ready(0)  # Bots think about the next tick while this one is drawn.

    def play_out(self) -> Iterator[list[Event]]:
        """Plays with no clock and no input, and yields each tick's events, until the end or a person's pick."""
        match = self.match
        while not match.outcome:
            if match.picks and not all(is_bot(pick.pilot) for pick in match.picks):
                return
            if match.bots.seats:
                match.ready(math.inf if match.picks else 0)  # Bots think while the built-in pilots do.
            yield self.tick()


class LocalSession(Loop):
    """The `Session` of a match that runs in this process. session.py says what each method is for."""

    def __init__(self, match: Match, trace: Trace | None, progress: Progress | None, recorder: Recorder | None) -> None:
        super().__init__(match, trace, progress, recorder)
        self.setup, self.info, self.seed = match.setup, match.info, match.seed

    @property
    def online(self) -> Online | None:
        return None

    @property
    def picks(self) -> tuple[Pick, ...]:
        return self.match.picks

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome

    @property
    def bots(self) -> tuple[BotFacts, ...]:
        return tuple(_bot_facts(seat) for seat in self.match.bots.seats)

    @property
    def replay(self) -> ReplayFacts | None:
        return replay_facts(self.recorder)

    @property
    def owns_save(self) -> bool:
        return self.progress is not None and self.progress.owns_save

    @property
    def turn(self) -> int:
        return battle_of(self.match).turn if self.info.in_turns else 0

    def snapshot(self) -> Snapshot:
        return self.match.snapshot()

    def facts(self) -> MatchFacts:
        return facts_of(self.match)

    def earnings(self) -> Earnings:
        return self.progress.earnings() if self.progress else Earnings(difficulty=self.setup.difficulty)

    def sandbox(self) -> Sandbox:
        return Sandbox(self.match)

    def ready(self) -> bool:
        return battle_of(self.match).think() if self.info.in_turns else self.match.ready(0)

    def step(self) -> None:
        self.tick()

    def send(self, player: int, answer: Answer) -> None:
        self.tick({player: answer})

    def keep_score(self) -> None:
        if self.progress:
            self.progress.keep_score()

    def take_over_save(self) -> None:
        if self.progress:
            self.progress.take_over_save()

    def close(self) -> None:
        self.match.bots.dismiss()
        super().close()


def facts_of(match: Match) -> MatchFacts:
    entrants, hints = deepcopy(tuple(match.entrants)), match.mode.hints()
    facts = MatchFacts(round=match.round, score=match.score, entrants=entrants, run=match.checkpoint, hints=hints)
    facts = replace(facts, bracket=match.mode.bracket, duel=match.mode.duel_plan())
    if not match.info.in_turns:
        return facts
    battle = battle_of(match)
    mission = battle.mission.spec if battle.mission else None
    return replace(facts, mission=mission, medals=battle.medals, continued=is_continued(battle))


def merit_of(match: Played, players: Sequence[int], progress: Progress | None) -> Merit:
    """Says how much these players would want the match's replay kept."""
    setup, outcome = match.setup, match.outcome
    if progress and progress.new_best:
        return Merit.BEST_SCORE
    if outcome and outcome.winner in {setup.team_of(player) for player in players}:
        return Merit.WIN
    return Merit.WATCHED_WIN if outcome and outcome.winner == "blue" and not players else Merit.NONE


def builds_of(match: Played) -> tuple[Build, ...]:
    return tuple(tuple(entrant.cards) for entrant in match.entrants)


def replay_facts(recorder: Recorder | None) -> ReplayFacts | None:
    return ReplayFacts(path=recorder.files[0].path, has_death=recorder.died) if recorder else None


def _bot_facts(seat: BotSeat) -> BotFacts:
    return BotFacts(
        name=seat.name,
        team=seat.team,
        unit=seat.unit,
        thinking=seat.thinking,
        forfeit=seat.forfeit,
        drawings=tuple(seat.drawings),
    )


def _without_folders(event: Event) -> Event:
    """Cuts a bot's path down to its file name. Replays and traces get shared, and a path can hold a login name."""
    if isinstance(event, (Spawned, Fired)) and is_bot(event.pilot):
        return replace(event, pilot=escaped(PurePath(event.pilot).name))
    return event
