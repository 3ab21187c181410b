"""A host that the test has started, and whose reports it falsifies. The guest must leave with its files whole."""

import pytest
from msgspec.structs import replace

from game.modes.standings import DuelResult
from game.net.protocol.messages import Report, Tally
from game.net.protocol.series import pack_series
from game.net.protocol.wire import Outbox
from game.net.transport.link import Allowance
from game.play.progress import Progress
from game.sim.events import CardTaken, DuelStarted
from game.storage.store import Store
from tests.net.rig import setup_of
from tests.scenario import destroy, team_of

JUNK = "junk" * 100


def with_run(told, **changes):
    return replace(told, outcome=replace(told.outcome, run=replace(told.outcome.run, **changes)))


def with_bracket(told):
    duel = told.facts.bracket.next_duel
    duel = replace(duel, rivals=(replace(duel.rivals[0], rival=JUNK),))
    return replace(told, facts=replace(told.facts, bracket=replace(told.facts.bracket, next_duel=duel)))


def with_route(told):
    (route,) = told.outcome.run.route
    return with_run(told, route=[replace(route, plan=replace(route.plan, arena=JUNK))])


LIES = {
    "cause": lambda told: replace(told, outcome=replace(told.outcome, ended_by=JUNK)),
    "build": lambda told: replace(told, outcome=replace(told.outcome, builds=((JUNK,),))),
    "difficulty": lambda told: with_run(told, difficulty=JUNK),
    "seats": lambda told: with_run(told, entrants=told.outcome.run.entrants * 8),
    "route": with_route,
    "bracket": with_bracket,
    "duel": lambda told: replace(told, duels=(DuelResult(stage=0, rivals=(JUNK,), won=True, most_hit=None),)),
    "hint": lambda told: replace(told, facts=replace(told.facts, hints={JUNK * 100: ""})),
}


@pytest.fixture
def run(rig, content, tmp_path):
    """A Tournament in its first round, whose guest keeps records."""
    guest = rig.join()
    match = rig.start(setup_of(content, "tournament", "fighter:p1,fighter:p2")).match
    remote = guest.session.match
    remote.keep(Progress(Store(tmp_path), remote, False), None)
    rig.run_until(lambda: match.ticks > 2)
    yield match
    rig.run_until(lambda: guest.owner.ended, seconds=3)
    assert "cannot read" in guest.owner.ended
    assert not any("junk" in file.read_text() for file in tmp_path.glob("*.json"))


@pytest.mark.parametrize("lie", LIES)
def test_a_false_result_is_refused(rig, run, lie, monkeypatch):
    def send(outbox, message, send=Outbox.send):
        if isinstance(message, Report) and message.progression and message.progression.outcome:
            message = replace(message, progression=LIES[lie](message.progression))
        send(outbox, message)

    monkeypatch.setattr(Outbox, "send", send)
    run.mode._squad.lives = 1
    destroy(run, *team_of(run, "blue"))
    rig.run_until(lambda: rig.screens[0].owner.ended, seconds=3)
    assert run.outcome


@pytest.mark.parametrize("event", [CardTaken(JUNK, (JUNK,)), DuelStarted(JUNK, "open")])
def test_a_false_event_is_refused(rig, run, event):
    run.mode.news.append(event)
    rig.run(0.2)
    assert rig.screens[0].session is None


def test_a_flood_of_snapshots_that_pack_small_is_refused(rig, run):
    snapshot, (member,) = replace(run.snapshot(), events=()), rig.host._group.members
    packed = pack_series([replace(snapshot, units=snapshot.units[:1] * 100)])
    rig.screens[0].owner._inbox._values = Allowance(per_second=1000, burst=20_000)
    for _ in range(10):
        member.outbox.send(Report(1, None, None, None, (), Tally(), 0, 0, None, 1, packed))
    rig.run(0.1)
    assert "more than any match" in rig.screens[0].owner.ended
