"""Garbage, floods and guests that break the rules, all against a host that the test has started."""

import contextlib
import math
import zlib
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from game.net.hosting.host import MOST_ASKING, NONSENSE
from game.net.protocol.messages import FromGuest, Hello, HullChoice, Pulse, Reply, Report, controls_of, steering_of
from game.net.protocol.wire import FROM_GUEST, FROM_HOST, BadMessage, Inbox, pack, unpack, unpack_pulse
from game.net.transport import ports
from game.net.transport.ports import MOST_STRANGERS, STRANGER_SECONDS, Caller
from game.pilots.controller import AutoFire
from game.sim.command import IDLE, Command, Sticks
from tests.net.rig import LOOPBACK, hull_of, setup_of, udp_socket, versus

TRIES = 150


@pytest.fixture
def match(rig, content):
    """A match with one good guest. Whatever the test does, that guest must still be flying at its end."""
    guest = rig.join()
    match = rig.start(versus(content)).match
    rig.run(0.1)
    yield match
    before = match.ticks
    rig.run(0.2)
    assert guest.owner.is_in
    assert match.ticks - before >= 11


def mangled(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        at = rng.randrange(len(data))
        data[at : at + rng.choice((0, 1, 1, 1, 9))] = rng.choice((rng.randbytes(1), b"\xff", b"\x00", b"\xc0", b"\x7f"))
    return bytes(data)


def test_garbage_and_mangled_packets_cost_no_tick_and_leave_nothing_behind(rig, match):
    caller = rig.call(watch=True)
    caller.relay.seen = real = []
    rig.run(0.2)
    rng, before = Random(1), match.ticks
    with udp_socket() as port:
        for _ in range(30):
            for _ in range(10):
                for packet in (rng.randbytes(rng.randrange(1400)), mangled(rng, rng.choice(real))):
                    port.sendto(packet, (LOOPBACK, rig.host.invite.port))
            rig.frame()
    assert match.ticks - before == 30
    assert not rig.host._listener.strangers


def test_a_flood_is_read_only_for_so_long_in_a_frame(rig, monkeypatch):
    monkeypatch.setattr(ports, "READING_TIME", 0.0)
    with udp_socket() as port:
        for _ in range(ports.LEAST_READ + 5):
            port.sendto(b"@ looks like a QUIC packet", (LOOPBACK, rig.host.invite.port))
    assert [len(list(rig.host._listener._port.packets())) for _ in range(2)] == [ports.LEAST_READ, 5]


def test_half_open_connections_are_few_and_brief_and_keep_nobody_out(rig, match, monkeypatch):
    monkeypatch.setattr(ports, "MOST_STRANGERS", most := MOST_STRANGERS // 4)
    callers, counts = [], []
    for _ in range(3 * most):
        callers.append(Caller(rig.host.invite, FROM_HOST, rig.clock))
        for _ in range(3):
            rig.frame()
            callers[-1].poll()  # It shakes hands, and then says nothing.
        counts.append(len(rig.host._listener.strangers))
    assert max(counts) == most
    assert rig.join(watch=True).owner.is_in
    rig.now += STRANGER_SECONDS
    rig.run(0.3)
    assert not rig.host._listener.strangers
    for caller in callers:
        caller.close("")


def test_few_packets_of_a_stranger_are_read(rig):
    caller = Caller(rig.host.invite, FROM_HOST, rig.clock)
    rig.run_until(lambda: caller.poll() or caller.link.connected)
    (link,), read = rig.host._listener.strangers, 0
    for _ in range(30):
        for _ in range(5):
            caller.link.send_datagram(b"")
        rig.frame()
        caller.poll()
        read += len(link.take_datagrams())
    assert 0 < read < 2 * ports.STRANGER_PACKETS
    caller.close("")


def test_only_a_few_can_be_asking_at_once_or_soon_after_each_other(rig):
    rig.host.nearby_may_ask = True
    guests = [rig.join(invite=rig.host.invite._replace(secret=b"")).owner for _ in range(MOST_ASKING + 1)]
    assert (len(rig.host.asking), guests[-1].ended) == (MOST_ASKING, "Too many are asking to join.")
    rig.host.send_away(rig.host.asking[0].number)
    assert rig.join(invite=guests[0].invite).owner.ended == "Too many are asking to join."


def pulse_of(*inputs, taken=0):
    return msgspec.msgpack.encode([10**6, taken, 1, True, "", 0, 10**6, inputs])


KEYS, STICKS = controls_of(Command(thrust=1.0)), controls_of(Sticks(cursor=(1.0, 2.0)))


def start_unfinished_messages(link):
    for _ in range(6):
        link._quic.send_stream_data(link._quic.get_next_available_stream_id(is_unidirectional=True), bytes(15_000))


WRONGS = {
    "not zlib": (lambda link: link.send(b"hello"), NONSENSE),
    "a bomb": (lambda link: link.send(zlib.compress(bytes(10**7))), NONSENSE),
    "too large": (lambda link: link.send(bytes(FROM_GUEST.message_bytes + 1)), "too large"),
    "never finished": (start_unfinished_messages, "too large"),
    "too many": (lambda link: [link.send(pack(HullChoice("", frozenset()))) for _ in range(200)], "Too many"),
    "two-way stream": (lambda link: link._quic.send_stream_data(0, b"x"), "out of turn"),
    "not a number": (lambda link: link.send_datagram(pulse_of(replace(KEYS, turn=math.nan))), NONSENSE),
    "endless stick": (lambda link: link.send_datagram(pulse_of(replace(STICKS, aim=(math.inf, 0)))), NONSENSE),
    "no such key": (lambda link: link.send_datagram(pulse_of([*msgspec.to_builtins(KEYS), True])), NONSENSE),
    "read the future": (lambda link: link.send_datagram(pulse_of(taken=10**6)), NONSENSE),
}


@pytest.mark.parametrize("wrong", WRONGS)
def test_a_guest_that_breaks_a_limit_is_told_and_let_go(rig, match, wrong):
    guest, (act, told) = rig.join("Cy", watch=True).owner, WRONGS[wrong]
    act(guest._link)
    rig.run_until(lambda: guest.ended, seconds=2)
    assert told in guest.ended
    assert [person.name for person in rig.host.lobby.people] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "given", [Command(0.5, -1.0, 0.25, True, False, True), Sticks((1, 0), (0, 1), True, True, False, (3, 4))]
)
def test_every_control_reaches_the_host_as_it_was_given(given):
    for steering in given, AutoFire(given):
        (controls,) = unpack_pulse(pulse_of(controls_of(steering))).inputs
        assert steering_of(controls) == steering
    assert set(Sticks.__struct_fields__) < set(STICKS.__struct_fields__)


def test_a_watchers_controls_fly_nothing(rig, match):
    link = rig.join("Cy", watch=True).owner._link
    link.send_datagram(pulse_of(KEYS))
    rig.run_until(lambda: rig.host._group.members[1].pulse.inputs)
    rig.frame()
    assert [unit.command for unit in match.world.units] == [IDLE, IDLE]


def test_a_guest_cannot_make_the_host_flood_the_others(rig, match):
    link, player = rig.join("Cy", watch=True).owner._link, rig.screens[0]
    before = link.taken
    for change in range(100):  # In half a second, on a host with a very fast screen.
        player.session.set_doing("" if change % 2 else "paused")
        player.relay.pump()
        rig.now += 0.005
        rig.host.poll()
    rig.run(0.1)
    assert link.taken - before < 30


def test_wild_controls_fly_no_faster_than_keys(rig, content):
    guest = rig.join()
    unit = rig.start(versus(content)).match.world.units[1]
    for wild in (Command(1e9, -1e9, 1e9), Sticks(move=(1e9, 1e9), aim=(1e-300, 0.0), cursor=(1e11, -1e11))):
        guest.fly = lambda seen, wild=wild: wild
        rig.run(0.5)
        assert 0 < math.hypot(unit.vx, unit.vy) <= unit.spec.speed
        drawn = hull_of(rig.screen.frames[-1], 2)
        assert max(abs(drawn.thrust), abs(drawn.slide)) <= 1


def test_mangled_messages_of_a_guest_are_read_or_refused(rig):
    hello, rng = rig.call().owner._hello, Random(2)
    pulse = Pulse(1, 1, 1, True, "", 1, 2, (KEYS, STICKS))
    samples = [(hello, Hello), (pulse, Pulse), (Reply(1, {1: {"pace": 1}}), FromGuest), (Reply(1, "a"), FromGuest)]
    read = 0
    for _ in range(2000):
        message, kind = rng.choice(samples)
        with contextlib.suppress(BadMessage):
            data = mangled(rng, msgspec.msgpack.encode(message))
            unpack_pulse(data) if kind is Pulse else unpack(zlib.compress(data), kind, FROM_GUEST.message_bytes)
            read += 1
    assert 0 < read < 2000


@pytest.mark.parametrize("mode", ["tournament", "tactics"])
def test_mangled_reports_are_shown_or_refused(rig, content, mode, monkeypatch):
    heard, read = [], Inbox.read
    monkeypatch.setattr(Inbox, "read", lambda *arguments: heard.append(read(*arguments)) or heard[-1])
    screen = rig.join()
    screen.fly = lambda seen: Command(thrust=1, fire=True)
    rig.start(setup_of(content, mode, "fighter:p2", "fighter:p1" if mode == "tactics" else ""))
    rig.run(0.4)
    monkeypatch.undo()
    guest, rng, refused = screen.owner, Random(3), 0
    start, *reports = [each.message for each in heard if isinstance(each.message, Report)]

    def hear(number, body):
        guest._hear(number, guest._inbox.read(number, b"\0" + zlib.compress(body)))

    for number in range(TRIES):
        report = rng.choice([start, *reports])
        # Most of the bytes are snapshots, whose decoder test_series.py fuzzes, so half the tries spare them.
        whole = msgspec.msgpack.encode(report)
        spared = len(whole) - len(report.snapshots) * (number % 2)
        with guest.wary():
            if guest.session is None or number % 10 == 0:
                hear(0, msgspec.msgpack.encode(start))
            hear(number, mangled(rng, whole[:spared]) + whole[spared:])
        if guest.session:
            list(guest.session.advance(0.1))
        refused += bool(guest.ended)
        guest.ended = ""
    assert 0 < refused < TRIES


def test_a_guest_leaves_a_host_that_talks_nonsense(rig, match):
    guest = rig.join("Cy", watch=True).owner
    rig.host._group.members[1].link.send(b"\0nonsense")
    rig.run(0.1)
    assert "cannot read" in guest.ended


def test_a_guest_that_takes_nothing_cannot_fill_the_hosts_memory(rig, match, monkeypatch):
    monkeypatch.setattr("game.net.transport.link.MOST_UNDELIVERED", 10)
    rig.join("Cy", watch=True).relay.loss = 1.0
    rig.run_until(lambda: len(rig.host.lobby.people) == 2, seconds=1)
