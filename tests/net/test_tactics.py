"""Two people plan at once, on two machines."""

import pytest

from game.content.specs.orders import Order
from game.net.hosting.session import HostSession
from game.net.joining.guest import Guest
from game.net.protocol.messages import Reply
from game.pilots.controller import Answer
from game.play.match import battle_of
from tests.net.rig import USUAL, setup_of


@pytest.fixture
def battle(rig, content):
    guest = rig.join(**USUAL)
    guest.choose = rig.screen.choose = None
    session = rig.start(setup_of(content, "tactics", "fighter:p1,gunship:p1", "fighter:p2,gunship:p2"))
    return session, guest


def orders_of(session, player, **order):
    return dict.fromkeys(session.sandbox().squad_of(player), Order(**order))


def test_the_guests_preview_is_exact_turn_after_turn(rig, battle):
    host, guest = battle
    for turn in (1, 2, 3):
        hosts, guests = orders_of(host, 1, pace=3, target=-1), orders_of(guest.session, 2, course=170, pace=4, bend=1)
        preview = guest.session.sandbox().preview(hosts | guests).finish()
        guest.session.send(2, Answer(guests))
        host.send(1, Answer(hosts))
        rig.run_until(lambda turn=turn: guest.session.turn > turn)
        assert guest.session.picks
        assert [(u.x, u.y, u.plates, u.core) for u in preview.frames[-1].units] == [
            (u.x, u.y, u.plates, u.core) for u in host.snapshot().units
        ]
    assert [frame.tick for frame in guest.frames] == [frame.tick for frame in rig.screen.frames]


def test_a_guests_orders_stay_on_its_machine_until_the_host_has_given_its_own(rig, battle, monkeypatch):
    host, guest = battle
    sent, send = [], Guest.send
    monkeypatch.setattr(Guest, "send", lambda self, message: (sent.append(type(message)), send(self, message)))
    guest.session.send(2, Answer(orders_of(guest.session, 2, pace=4)))
    rig.run(1)
    assert (Reply in sent, host.waits, guest.session.picks) == (False, (), ())
    host.send(1, Answer({}))
    rig.run_until(lambda: host.match.ticks)
    assert Reply in sent


def test_the_hosts_orders_change_nothing_that_the_guest_is_sent_while_it_plans(rig, content, monkeypatch):
    guest = rig.join()
    guest.choose = rig.screen.choose = None
    heard = []
    for pace in (0, 4):
        host: HostSession = rig.start(setup_of(content, "tactics", "fighter:p1", "fighter:p2"))
        rig.run(0.1)
        reports = []
        monkeypatch.setattr(guest.session, "hear", lambda number, report, *_, to=reports: to.append(report))
        host.send(1, Answer(orders_of(host, 1, pace=pace)))
        rig.run(0.3)
        heard.append([(report.progression, report.hull, report.snapshots) for report in reports])
    assert heard[0] == heard[1] != []


def test_a_guest_cannot_order_the_other_side(rig, battle):
    host, guest = battle
    standing = dict(battle_of(host.match).standing)
    guest.session.send(2, Answer(orders_of(guest.session, 1, course=90, pace=4)))
    host.send(1, Answer({}))
    rig.run_until(lambda: host.match.ticks)
    assert battle_of(host.match).turns == (standing,)


def test_orders_that_were_held_through_an_outage_are_not_used_for_a_later_turn(rig, battle):
    host, guest = battle
    guest.session.send(2, Answer(orders_of(guest.session, 2, pace=4)))
    rig.run(0.3)
    guest.relay.loss = 1.0
    rig.run(1)
    host.go_on_without(2)
    host.send(1, Answer({}))
    rig.run_until(lambda: host.match.ticks > 30)
    guest.relay.loss = 0.0
    rig.run_until(lambda: guest.session.turn == 2)
    assert guest.session.picks
    assert [wait.reason for wait in host.waits] == ["picking"]


def test_the_ai_gives_the_orders_of_a_guest_who_is_away(rig, battle):
    host, guest = battle
    squad, standing = battle_of(host.match).squad_of(2), dict(battle_of(host.match).standing)
    guest.owner.close()
    rig.run(0.3)
    host.go_on_without(2)
    host.send(1, Answer({}))
    rig.run_until(lambda: host.match.ticks)
    (orders,) = battle_of(host.match).turns
    assert {unit for unit in orders if orders[unit] != standing[unit]} == set(squad)


def test_a_guest_who_is_back_while_the_host_still_plans_gives_its_own_orders(rig, battle):
    host, guest = battle
    guest.relay.loss = 1.0
    rig.run(1)
    host.go_on_without(2)
    rig.run(0.1)
    guest.relay.loss = 0.0
    rig.run(1.5)
    assert guest.session.picks
    assert [wait.reason for wait in host.waits] == ["picking"]


def test_the_position_is_sent_once_in_a_turn(rig, battle):
    host, guest = battle
    sandbox = guest.session.sandbox()
    host.set_doing("paused")
    rig.run_until(lambda: guest.session.waits[0].reason == "paused")
    assert guest.session.sandbox() is sandbox
