"""Real hosts and guests on loopback sockets, with a clock that the test turns and a link that it damages.

Loopback hands a packet over at once, and nothing here reads the wall clock, so a busy machine changes no result.
"""

import heapq
import socket
from contextlib import suppress
from itertools import count
from random import Random

from game.content.constants import DT
from game.modes.setup import Seat, Setup
from game.net.hosting.host import Host
from game.net.joining.guest import Guest
from game.pilots.controller import Answer
from game.play.match import Match
from game.sim.command import IDLE

LOOPBACK = "127.0.0.1"
HEADERS = 28  # The bytes that IP and UDP add to each packet.
USUAL = {"round_trip": 0.1, "jitter": 0.02, "loss": 0.03}
BAD = {"round_trip": 0.25, "jitter": 0.02, "loss": 0.1}


def udp_socket():
    port = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    port.bind((LOOPBACK, 0))
    port.setblocking(False)
    return port


class Relay:
    """Stands between one guest and its host, and delays, reorders and loses packets in both directions."""

    def __init__(self, host_port, clock, round_trip=0.0, jitter=0.0, loss=0.0, seed=0):
        self.round_trip, self.jitter, self.loss = round_trip, jitter, loss
        self.socket = self.answers_from = udp_socket()
        self.port = self.socket.getsockname()[1]
        self.to_guest = self.to_host = 0  # Bytes, lost or not.
        self.seen = None  # Set this to a list, and it fills with every packet.
        self._host, self._guest = (LOOPBACK, host_port), None
        self._clock, self._rng, self._order, self._held = clock, Random(seed), count(), []

    def pump(self):
        with suppress(BlockingIOError):
            while True:
                with suppress(ConnectionError):
                    self._hold(*self.socket.recvfrom(2000))
        while self._held and self._held[0][0] <= self._clock():
            _, _, packet, to = heapq.heappop(self._held)
            (self.socket if to == self._host else self.answers_from).sendto(packet, to)

    def _hold(self, packet, source):
        if source == self._host:
            self.to_guest += len(packet) + HEADERS
        else:
            self._guest = source
            self.to_host += len(packet) + HEADERS
        if self.seen is not None:
            self.seen.append(packet)
        if self._rng.random() >= self.loss:
            due = self._clock() + max(self.round_trip / 2 + self._rng.uniform(-self.jitter, self.jitter), 0)
            heapq.heappush(
                self._held, (due, next(self._order), packet, self._guest if source == self._host else self._host)
            )


class Screen:
    """Uses a session as the battle screen does. `fly` gives the input from the snapshot that was last shown."""

    def __init__(self, owner):
        self.owner = owner
        self.fly = lambda snapshot: IDLE
        self.choose = lambda pick: {} if pick.kind == "orders" else pick.default
        self.asking = True
        self.frames, self.events = [], []

    @property
    def session(self):
        return self.owner.session

    def update(self):
        self.owner.poll()
        if not ((session := self.session) and self.asking):
            return
        if session.picks and self.choose:
            session.send(session.picks[0].player, Answer(self.choose(session.picks[0])))
        if session.ready():
            for snapshot in session.advance(DT, self.inputs):
                self.frames.append(snapshot)
                self.events += snapshot.events

    def inputs(self):
        seen = self.frames[-1] if self.frames else self.session.snapshot()
        return {player: self.fly(seen) for player in self.session.local_players}


class Rig:
    """One host and its guests. `frame` runs a sixtieth of a second on all of them."""

    def __init__(self, content, name="Ann", seats=(2,)):
        self.content, self.now = content, 1000.0
        self.host = Host(content, name, seats, LOOPBACK, 0, self.clock)
        self.screen = Screen(self.host)
        self.update_host = self.screen.update
        self.screens, self.relays = [], []

    def clock(self):
        return self.now

    def call(self, name="Bo", watch=False, invite=None, content=None, **damage):
        """Starts to join. The screen that it returns has the `Guest` as its owner, and that guest's `relay`."""
        relay = Relay(self.host.invite.port, self.clock, **damage)
        invite = (invite or self.host.invite)._replace(port=relay.port)
        screen = Screen(Guest(content or self.content, invite, name, watch, self.clock))
        screen.relay = relay
        self.relays.append(relay)
        self.screens.append(screen)
        return screen

    def join(self, *arguments, **more):
        screen = self.call(*arguments, **more)
        self.run_until(lambda: screen.owner.lobby or screen.owner.ended)
        return screen

    def start(self, setup, **files):
        session = self.host.start(Match(self.content, setup), **files)
        self.run_until(lambda: all(each.session for each in self.screens if each.owner.is_in))
        return session

    def frame(self):
        for update in (self.update_host, *(screen.update for screen in self.screens)):
            update()
            self.now += DT / (len(self.screens) + 1) / 2
            self._pump()
            self.now += DT / (len(self.screens) + 1) / 2
            self._pump()

    def _pump(self):
        for relay in self.relays:
            relay.pump()

    def run(self, seconds):
        for _ in range(round(seconds / DT)):
            self.frame()

    def run_until(self, happened, seconds=30):
        for _ in range(round(seconds / DT)):
            if happened():
                return
            self.frame()
        raise AssertionError(f"still waiting after {seconds} s")

    def close(self):
        for screen in self.screens:
            screen.owner.close()
        self.host.close()
        for relay in self.relays:
            relay.socket.close()


def setup_of(content, mode, blue, red="", **more):
    def side(text):
        return tuple(Seat(*seat.split(":")) for seat in text.split(",") if seat)

    arena = content.arenas["open"] if red else None
    return Setup(mode=mode, blue=side(blue), red=side(red), **{"arena": arena, "seed": 1} | more)


def versus(content):
    return setup_of(content, "versus", "fighter:p1", "fighter:p2")


def hull_of(snapshot, player):
    return next(unit for unit in snapshot.units if unit.player == player)
