"""A match on another machine, as far as its reports have told of it, and what it leaves in the guest's own files."""

from collections.abc import Sequence

from game.content.specs import Content
from game.modes.catalog import MODES
from game.modes.setup import Entrant, Outcome, Run
from game.modes.standings import DuelResult
from game.net.joining.checks import check_events, check_names, check_progression, check_start
from game.net.protocol.messages import Progression, Report, Start, Tally
from game.net.protocol.wire import BadMessage
from game.pilots.controller import Pick
from game.play.loop import builds_of, merit_of
from game.play.progress import Progress
from game.sim.events import Destroyed, Spawned
from game.storage.replays.writing import Recorder
from game.view.views import Snapshot


class RemoteMatch:
    """The `Played` of a guest. It gets every tick, in order, so a replay is whole and no kill goes uncounted."""

    checkpoint: Run | None = None  # A run is saved by its host.

    def __init__(self, content: Content, start: Start, progression: Progression, tally: Tally) -> None:
        setup = start.own_setup()
        check_start(content, setup)
        check_events(content, start.cast)
        self.content, self.setup, self.seed, self.info = content, setup, start.seed, MODES[setup.mode]
        self.players = [start.player] if start.player in setup.players else []  # Those at this machine.
        self.ticks = 0
        self.progress: Progress | None = None
        self.recorder: Recorder | None = None
        self.cast = {each.unit: each for each in start.cast}  # How each unit that is flying came, by its id.
        self._set_tally(tally)
        self._set_progression(progression)

    def keep(self, progress: Progress | None, recorder: Recorder | None) -> None:
        """Writes to the player's files from now on."""
        self.progress, self.recorder = progress, recorder
        if progress:
            progress.follow(list(self.cast.values()))  # It must know whose hull is whose.

    def follow(self, report: Report, snapshots: Sequence[Snapshot]) -> None:
        self._set_tally(report.tally)
        for snapshot in snapshots[:-1]:
            self._follow_tick(snapshot)
        if report.progression:
            self._set_progression(report.progression)
        for snapshot in snapshots[-1:]:
            self._follow_tick(snapshot)

    def close(self) -> None:
        """Saves what has been earned, and finishes the replay."""
        if self.progress:
            self.progress.keep_score()
        if self.recorder:
            self.recorder.earn(merit_of(self, self.players, self.progress))
            self.recorder.close()

    def _follow_tick(self, snapshot: Snapshot) -> None:
        self.ticks = snapshot.tick
        check_events(self.content, snapshot.events)
        if comings_and_goings := [event for event in snapshot.events if isinstance(event, Spawned | Destroyed)]:
            cast = self.cast | {event.unit: event for event in comings_and_goings if isinstance(event, Spawned)}
            self.cast = {unit.id: cast[unit.id] for unit in snapshot.units if unit.id in cast}
        if self.recorder:
            self.recorder.add(snapshot, builds_of(self))
        if self.progress:
            self.progress.follow(snapshot.events)

    def _set_tally(self, tally: Tally) -> None:
        self.round, self.score = tally.round, tally.score
        self.ticks_fought, self.flawless = tally.ticks_fought, tally.flawless

    def _set_progression(self, progression: Progression) -> None:
        check_progression(self.content, self.setup, progression)
        self.entrants: Sequence[Entrant] = progression.facts.entrants
        self.duels: Sequence[DuelResult] = progression.duels
        self.outcome: Outcome | None = progression.outcome
        for pick in progression.picks:
            self._check_pick(pick)

    def _check_pick(self, pick: Pick) -> None:
        if pick.player not in self.players or (pick.kind == "orders") != self.info.in_turns:
            raise BadMessage("it has a pick that is not this player's")
        if pick.kind == "upgrade":
            check_names(pick.options, self.content.cards)
            if not pick.options or not 0 <= pick.seat < len(self.entrants):
                raise BadMessage("it has a pick that cannot be answered")
