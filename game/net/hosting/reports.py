"""Tells the guests what has happened in a match."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import asdict, replace

from game.modes.setup import Entrant, Run, Seat, is_bot
from game.modes.tactics.setup import BattleSetup
from game.net.hosting.members import Group, Member
from game.net.protocol.hull import state_of
from game.net.protocol.messages import REPORT_TICKS, Progression, Report, Start, Tally
from game.net.protocol.series import pack_series
from game.pilots.controller import PLAYERS, Pick
from game.play.loop import facts_of
from game.play.match import Match, battle_of
from game.play.session import MatchFacts, Wait
from game.sim.events import NewWorld, Spawned
from game.view.views import Snapshot

WAITS_EVERY = 0.03  # Seconds. A guest that kept pausing could otherwise make the host flood the others.


class Reporter:
    """Gathers snapshots into reports. They are packed once, however many guests there are."""

    def __init__(self, match: Match, group: Group) -> None:
        self._match, self._group, self._number = match, group, group.matches
        self._snapshots: list[Snapshot] = []
        self._is_new_world = False  # One of those snapshots begins a new world.
        self._in_turns = match.info.in_turns
        self._told: object = None  # All that the last `Progression` depended on.
        self._waits: tuple[Wait, ...] = ()
        self._waits_changed_at = 0.0
        self._have_result: set[int] = set()  # The players who are known to have read it.

    def add(self, snapshot: Snapshot) -> None:
        self._snapshots.append(snapshot)
        for event in snapshot.events:
            self._is_new_world |= isinstance(event, NewWorld)

    def report(self, waits: tuple[Wait, ...], at_once: bool = False) -> None:
        """Sends a report if enough ticks have passed, or at once if the match has stopped or changed its course."""
        match, followers, newcomers, replies = self._match, [], [], []
        for member in self._group.members:
            part = member.part
            if member.outbox.taken >= part.result_by > 0:
                self._have_result.add(member.player)
            if member.player:
                replies.append((part.replies, part.planned))
            if part.started:
                followers.append(member)
            else:
                newcomers.append(member)
        if waits != self._waits and (at_once or self._group.clock() - self._waits_changed_at >= WAITS_EVERY):
            self._waits, self._waits_changed_at = waits, self._group.clock()
        turn = battle_of(match).turn if self._in_turns else 0
        course = self._waits, match.picks, match.outcome is None, len(match.duels), turn, replies
        changed, self._told = at_once or self._is_new_world or course != self._told, course
        if changed or newcomers or len(self._snapshots) >= REPORT_TICKS:
            self._send(followers, self._snapshots, changed)
            self._snapshots, self._is_new_world = [], False
        if newcomers:
            self._send(newcomers, [replace(match.snapshot(), events=())], changed=True)

    def _send(self, members: list[Member], snapshots: list[Snapshot], changed: bool) -> None:
        if not members:
            return
        match, world = self._match, self._match.world
        packed = pack_series(snapshots) if snapshots else b""
        tally = Tally(match.round, match.score, match.ticks_fought, match.flawless)
        facts = _without_folders(facts_of(match)) if changed else None
        for member in members:
            part = member.part
            flown = (unit for unit in world.units if PLAYERS.get(unit.blueprint.pilot) == member.player)
            hull = next(flown, None) if snapshots and not self._in_turns else None
            report = Report(
                match=self._number,
                start=None if part.started else self._start_for(member),
                arena=world.arena if not part.started or self._is_new_world else None,
                progression=self._progression_for(member, facts) if facts else None,
                waits=self._waits,
                tally=tally,
                used_input=part.inputs.used,
                spare_inputs=part.inputs.spare,
                hull=state_of(world, hull) if hull else None,
                ticks=len(snapshots),
                snapshots=packed,
            )
            part.started = True
            member.outbox.send(report)
            if match.outcome and not part.result_by:
                part.result_by = member.link.sent

    def _start_for(self, member: Member) -> Start:
        match, setup = self._match, self._match.setup
        blue, red = (tuple(Seat(s.hull, _shared(s.pilot)) for s in side) for side in (setup.blue, setup.red))
        cast = tuple(
            Spawned(unit.id, unit.team, unit.spec.name, _shared(unit.blueprint.pilot), unit.box.center, unit.is_hazard)
            for unit in match.world.units
        )
        # One who has had the result comes back to watch, or their records would count it twice.
        player = member.player if member.player in set(setup.players) - self._have_result else 0
        return Start(BattleSetup(**asdict(replace(setup, blue=blue, red=red))), match.seed, player, cast)

    def _progression_for(self, member: Member, facts: MatchFacts) -> Progression:
        match = self._match
        picks = tuple(pick for pick in match.picks if pick.player and pick.player == member.player)
        battle = battle_of(match) if self._in_turns else None
        outcome, position = match.outcome, None
        if battle and picks and member.part.position_sent != battle.turn:
            position, member.part.position_sent = battle.position(), battle.turn  # It holds no orders for this turn.
        return Progression(
            facts=facts,
            picks=picks,
            replies=member.part.replies,
            outcome=outcome and replace(outcome, run=_shared_run(outcome.run)),
            duels=tuple(match.duels),
            turn=battle.turn if battle else 0,
            position=position,
            orders_due=battle is not None and all(self._is_planned(pick, battle.turn) for pick in match.picks),
        )

    def _is_planned(self, pick: Pick, turn: int) -> bool:
        return any(member.player == pick.player and member.part.planned == turn for member in self._group.members)


def _shared(pilot: str) -> str:
    """Cuts a bot's path down to its file name, because a path can hold a login name."""
    return PurePath(pilot).name if is_bot(pilot) else pilot


def _without_folders(facts: MatchFacts) -> MatchFacts:
    return replace(facts, entrants=tuple(_entrants(facts.entrants)), run=_shared_run(facts.run))


def _shared_run(run: Run | None) -> Run | None:
    return run and replace(run, entrants=_entrants(run.entrants))


def _entrants(entrants: Sequence[Entrant]) -> list[Entrant]:
    return [replace(entrant, pilot=_shared(entrant.pilot)) for entrant in entrants]
