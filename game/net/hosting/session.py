"""A match on its host. It is an ordinary match, some of whose inputs come from the network.

One rule keeps the machines together: the match runs only while every player's screen asks for ticks. A screen that
counts down, shows a kill-cam or is paused does not ask, so all of those work on the network without knowing of it.
"""

import math
from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from game.net.hosting.members import Group, Member, Part
from game.net.hosting.reports import Reporter
from game.net.protocol.messages import ASKING_LASTS, MatchClosed, Planned, Pulse, Reply
from game.pilots.controller import Answer, Input, Pick, StandIn
from game.play.loop import LocalSession
from game.play.match import Match, battle_of
from game.play.progress import Progress
from game.play.session import Doing, Online, Wait
from game.sim.events import NewWorld
from game.storage.replays.writing import Recorder
from game.storage.trace import Trace
from game.view.views import Snapshot

HOST_PLAYER = 1
_MOST_SERIOUS_FIRST = ("lost", "paused", "picking", "busy")


class HostSession(LocalSession):
    """The `Session` of the host, and its own `Online`. game/play/session.py says what each method is for."""

    cut_off = ""  # The match is here, so nothing can take it away.

    def __init__(
        self, match: Match, trace: Trace | None, progress: Progress | None, recorder: Recorder | None, group: Group
    ) -> None:
        super().__init__(match, trace, progress, recorder)
        group.matches += 1
        self.number = group.matches
        self.closed = False
        self.names: dict[int, str] = {}  # Of whoever last sat in each guest's seat.
        self._group = group
        self._reporter = Reporter(match, group)
        self._guests = sorted(set(match.setup.players) - set(self.local_players))
        self._stood_in: set[int] = set()  # The players whom the match does not wait for any more.
        self._doing: Doing = ""
        self._asked_at = -math.inf  # When this screen last asked for ticks.
        self._new_world_at = 0  # The tick that every player must have seen before the match goes on.
        for member in group.members:
            member.part = Part()
        if match.picks:
            self.tick()  # No time passes, but the trace gets its first line.
        self.keep_up()

    @property
    def local_players(self) -> list[int]:
        seated = self._group.host_name is not None and HOST_PLAYER in self.setup.players
        return [HOST_PLAYER] if seated else []

    @property
    def online(self) -> Online:
        return self

    @property
    def picks(self) -> tuple[Pick, ...]:
        picks = self.match.picks
        return picks and tuple(pick for pick in picks if pick.player in self.local_players)

    @property
    def waits(self) -> tuple[Wait, ...]:
        return tuple(wait for wait in self._all_waits() if wait.player in self._guests)

    @property
    def alpha(self) -> float:
        return 1.0 if self._all_waits() else super().alpha

    def behind(self, shown: Snapshot) -> list[Snapshot]:
        return [shown]

    def set_doing(self, doing: Doing) -> None:
        """Tells the others what this screen shows. "paused" stops the match."""
        if doing != self._doing:
            self._doing = doing
            self._report()

    def go_on_without(self, player: int) -> None:
        """Stops waiting for a player who is lost. The AI takes their seat until they come back."""
        self._stood_in.add(player)

    def snapshot(self) -> Snapshot:
        return replace(super().snapshot(), events=())  # Every tick's events reach the screen through `advance`.

    def ready(self) -> bool:
        return super().ready() and not (self.info.in_turns and self.match.picks)

    def step(self) -> None:
        """Does nothing, because no tick may run before the others are ready."""

    def send(self, player: int, answer: Answer) -> None:
        super().send(player, answer)
        self._report()

    def advance(
        self, seconds: float, read_inputs: Callable[[], Mapping[int, Input]] = dict, speed: float = 1.0
    ) -> Iterator[Snapshot]:
        self._asked_at = self._group.clock()
        if self._all_waits():
            read_inputs()  # This throws away taps, which would otherwise be kept for the first tick.
            return
        for snapshot in super().advance(seconds, lambda: {**read_inputs(), **self._inputs_of_guests()}):
            if snapshot.events and any(isinstance(event, NewWorld) for event in snapshot.events):
                self._new_world_at = snapshot.tick
                for member in self._group.members:
                    member.part.inputs.clear()
            waits = self._report()
            yield snapshot
            if waits:
                return

    def close(self) -> None:
        if not self.closed:
            self._reporter.report((), at_once=True)
            self.closed = True
            for member in self._group.members:
                member.outbox.send(MatchClosed())
                member.part.closed_by = member.link.sent
            super().close()

    def hear(self, member: Member, message: Planned | Reply) -> None:
        """Takes a guest's word on their open pick. It may be late, so one that fits no pick is only counted."""
        pick = next((each for each in self.match.picks if each.player and each.player == member.player), None)
        if isinstance(message, Planned):
            member.part.planned = message.turn
            return
        member.part.replies += 1
        if pick and pick.allows(message.choice):
            self.tick({member.player: Answer(message.choice)})

    def hear_inputs(self, member: Member, pulse: Pulse) -> None:
        """Queues a guest's controls. Any that were meant for the last world would only delay those for this one."""
        if pulse.seen >= self._new_world_at:
            member.part.inputs.add(pulse)

    def keep_up(self) -> None:
        """Does what must go on even while the host's screen shows a menu."""
        for member in self._group.members:
            if member.player in self._guests:
                self.names[member.player] = member.name
                if self._is_here(member):
                    self._stood_in.discard(member.player)
        if self.match.picks:
            self._settle_picks()
        self._report()

    @property
    def _has_audience(self) -> bool:
        return True

    def _publish(self, snapshot: Snapshot) -> None:
        super()._publish(snapshot)
        self._reporter.add(snapshot)

    def _report(self) -> tuple[Wait, ...]:
        waits = self._all_waits()
        if not self.closed:
            self._reporter.report(waits)
        return waits

    def _settle_picks(self) -> None:
        """Sees to the picks that no player here will answer."""
        missed = next((each for each in self.match.picks if each.player in self._stood_in), None)
        # A pick is kept open for as long as anybody else has one, since its owner may yet come back.
        if missed and not any(self._is_picking(player) for player in set(self.setup.players) - self._stood_in):
            self._answer_for_the_absent(missed)
        elif any(not each.player for each in self.match.picks) and self.match.ready(0):
            self.tick()  # A bot has made its pick.

    def _answer_for_the_absent(self, pick: Pick) -> None:
        if pick.kind == "orders":
            battle_of(self.match).plan_for(pick.player)
        self.tick({pick.player: Answer({} if pick.kind == "orders" else pick.default)})

    def _is_picking(self, player: int) -> bool:
        if not self.match.picks:
            return False
        member = self._member(player)
        has_planned = member and self.info.in_turns and member.part.planned == self.turn
        return any(pick.player == player for pick in self.match.picks) and not has_planned

    def _member(self, player: int) -> Member | None:
        for member in self._group.members:
            if member.player == player:
                return member
        return None

    def _is_here(self, member: Member) -> bool:
        return member.pulse.match == self.number and not member.is_lost

    def _inputs_of_guests(self) -> dict[int, Input]:
        inputs: dict[int, Input] = {}
        for player in self._guests:
            member = None if player in self._stood_in else self._member(player)
            inputs[player] = member.part.inputs.take() if member else StandIn()
        return inputs

    def _all_waits(self) -> tuple[Wait, ...]:
        """Lists everybody whom the match is waiting for, the host included."""
        if self.match.outcome:
            return ()
        waits = []
        for player in self._guests:
            if player not in self._stood_in and (wait := self._wait_for_guest(player)):
                waits.append(wait)
        if (name := self._group.host_name) is not None:
            flying = self._group.clock() - self._asked_at < ASKING_LASTS
            if wait := self._wait_for(HOST_PLAYER, name, self._doing, bool(self.picks), flying):
                waits.append(wait)
        return tuple(sorted(waits, key=lambda wait: _MOST_SERIOUS_FIRST.index(wait.reason))) if waits else ()

    def _wait_for_guest(self, player: int) -> Wait | None:
        member = self._member(player)
        if member is None or member.is_lost:
            return Wait("lost", player, self.names.get(player, f"Player {player}"))
        if member.pulse.match != self.number:
            return Wait("busy", player, member.name, member.pulse.doing)
        # A guest hears of a new world late. Until it has, its asking for ticks is about the old one.
        flying = member.pulse.flying and member.pulse.seen >= self._new_world_at
        return self._wait_for(player, member.name, member.pulse.doing, self._is_picking(player), flying)

    def _wait_for(self, player: int, name: str, doing: Doing, picking: bool, flying: bool) -> Wait | None:
        if doing == "paused":
            return Wait("paused", player, name)
        if picking:
            return Wait("picking", player, name, doing)
        # Nobody steers while a turn plays, so each may watch it in their own time.
        return None if flying or self.info.in_turns else Wait("busy", player, name, doing)
