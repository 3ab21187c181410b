"""Play over a link that delays, reorders and loses packets: what a guest feels of it, and what it costs.

    python -m tests.benchmarks.network [PART ...] [--duels N] [--seed N]

The host and the guest are real, and talk QUIC over loopback sockets through a relay. They share a clock that is turned
frame by frame, so only the cost of a frame depends on this machine. The jitter is added to each direction, either way.
"""

import argparse
import math
import os
import statistics
import time
import zlib
from collections import Counter, deque
from functools import partial
from itertools import count, product
from multiprocessing.managers import BaseManager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import msgspec
import pygame
from msgspec.structs import replace

from game.content.constants import DT, TICK_RATE
from game.content.loading import load_content
from game.modes.setup import Entrant, Run, Scorecard, Seat, Setup
from game.net.hosting.host import Host
from game.play.loop import LocalSession
from game.play.match import Match
from game.sim.command import Command
from game.sim.events import Fired, Struck
from game.sim.vectors import bearing, clamp, wrap
from game.storage.replays.writing import Recorder, ReplayFile
from game.storage.settings import Settings
from game.ui.garbage import calm_garbage_collector
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import BattleView
from tests.net.rig import BAD, LOOPBACK, USUAL, Rig, Screen, hull_of, versus

DUEL_SECONDS, ROUND_SECONDS = 20, 30
OPPONENTS = ("rookie", "veteran", "ace")


class Gunner:
    """A scripted player, who knows only the snapshots on its screen. It circles its target.

    One that `leads` aims ahead, by the speed that it sees from one frame to the next. It has no reaction time.
    """

    def __init__(self, content, player, seed, leads=True):
        self._shot_step = content.weapons["cannon"].speed * DT if leads else math.inf
        self._player, self._rng, self._slide, self._before = player, Random(seed), 1.0, {}

    def __call__(self, snapshot):
        before, self._before = self._before, {unit.id: unit for unit in snapshot.units}
        me = next((unit for unit in snapshot.units if unit.player == self._player), None)
        enemies = [unit for unit in snapshot.units if me and unit.team != me.team]
        if not enemies:
            return Command()
        target = min(enemies, key=lambda unit: math.dist((unit.x, unit.y), (me.x, me.y)))
        was, distance = before.get(target.id, target), math.dist((target.x, target.y), (me.x, me.y))
        flight = distance / self._shot_step
        aim = target.x + (target.x - was.x) * flight, target.y + (target.y - was.y) * flight
        off = wrap(bearing((me.x, me.y), aim) - me.angle)
        if self._rng.random() < DT:
            self._slide = -self._slide
        fire, dash = abs(off) < 0.1, self._rng.random() < DT / 3
        return Command(clamp((distance - 300) / 100), self._slide, clamp(off * 8), fire, dash=dash)


def duel(content, pilot, seed):
    arena = content.arenas["open" if seed % 2 else "pillars"]
    red = Seat("fighter", OPPONENTS[seed % len(OPPONENTS)])
    return Setup(mode="versus", blue=(Seat("fighter", pilot),), red=(red,), arena=arena, seed=seed, jitter=True)


def round_ten(content, seed):
    rng = Random(seed)
    entrants = [
        Entrant(hull="fighter", pilot=pilot, cards=rng.sample(sorted(content.cards), 13)) for pilot in ("p1", "p2")
    ]
    run = Run(seed=seed, difficulty="normal", entrants=entrants, lives=9, cleared=9, record=Scorecard())
    return Setup(mode="tournament", resume=run)


class Flight:
    """One match with a scripted guest, and all that was measured in it."""

    def __init__(self, content, setup, seconds, damage, seed, leads=True):
        rig = Rig(content)
        guest = rig.join(seed=seed, **damage)
        guest.fly, rig.screen.fly = Gunner(content, 2, seed, leads), Gunner(content, 1, seed + 1)
        session = rig.start(setup)
        self.corrections, self.leads, began, sent = [], [], rig.now, (guest.relay.to_guest, guest.relay.to_host)
        watched = None
        while session.match.ticks < seconds * TICK_RATE and not (session.outcome or session.match.picks):
            prediction = guest.session.prediction
            if prediction is not watched:
                watched = prediction
                self._watch(prediction)
            rig.frame()
            self.leads.append(guest.session.lead)
        self.to_guest = (guest.relay.to_guest - sent[0]) / (rig.now - began) / 1000
        self.to_host = (guest.relay.to_host - sent[1]) / (rig.now - began) / 1000
        self.pace = session.match.ticks * DT / (rig.now - began)
        self.events = rig.screen.events
        whole = [len(zlib.compress(msgspec.msgpack.encode(frame))) for frame in rig.screen.frames[::30]]
        self.whole = statistics.mean(whole) * TICK_RATE / 1000
        rig.close()

    def _watch(self, prediction):
        correct = prediction.correct

        def measured(state, snapshot):
            correct(state, snapshot)
            if state:
                self.corrections.append(prediction.correction)

        prediction.correct = measured


def shots_and_hits(events, pilot):
    fired = [event for event in events if isinstance(event, Fired) and event.pilot == pilot]
    units = {event.unit for event in fired}
    hits = [event for event in events if isinstance(event, Struck) and event.unit in units and event.first]
    return sum(event.shots for event in fired), len(hits)


def at_the_host(content, seed, leads):
    match, gunner, events = Match(content, duel(content, "p1", seed)), Gunner(content, 1, seed, leads), []
    while match.ticks < DUEL_SECONDS * TICK_RATE and not match.outcome:
        events += match.tick({1: gunner(match.snapshot())})
    return shots_and_hits(events, "p1")


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def describe(flights):
    corrections = [each for flight in flights for each in flight.corrections]
    lead = statistics.mean(each for flight in flights for each in flight.leads) * DT * 1000
    down, up = ([getattr(flight, way) for flight in flights] for way in ("to_guest", "to_host"))
    print(f"    corrections: {percentile(corrections, 0.95):.2f} at 95%, {percentile(corrections, 0.99):.1f} at 99%")
    print(f"    KB/s: {statistics.mean(down):.1f} to the guest (most {max(down):.1f}), {statistics.mean(up):.1f} back")
    print(f"    zlib of whole snapshots would take {statistics.mean(flight.whole for flight in flights):.0f} KB/s")
    print(f"    guessed {lead:.0f} ms ahead; the slowest match ran at {min(each.pace for each in flights):.0%}")


def duels(content, seeds):
    for leads, title in ((False, "aims straight at what it sees"), (True, "leads its target")):
        shots, hits = map(sum, zip(*(at_the_host(content, seed, leads) for seed in seeds), strict=True))
        print(f"A gunner that {title} hits with {hits / shots:.1%} of {shots} shots at the host's machine")
        for damage in (USUAL, BAD):
            flights = [Flight(content, duel(content, "p2", seed), DUEL_SECONDS, damage, seed, leads) for seed in seeds]
            fired, landed = map(sum, zip(*(shots_and_hits(flight.events, "p2") for flight in flights), strict=True))
            print(f"  At {damage}: {landed / fired:.1%} of {fired}, or {landed / fired / (hits / shots):.0%} of that")
            describe(flights)


def rounds(content, seeds):
    for damage in (USUAL, BAD):
        print(f"Round 10 at {damage}")
        describe([Flight(content, round_ten(content, seed), ROUND_SECONDS, damage, seed) for seed in seeds[:4]])


class Window:
    """What the game does in a frame besides the rules, as frame.py counts it: effects and drawing."""

    def __init__(self, size):
        settings = replace(Settings(), quality="high")
        self._canvas = Canvas(pygame.Surface(size))
        self._canvas.apply(settings)
        self._view = BattleView(self._canvas, settings)
        self.seconds = []

    def frame(self, snapshots):
        """Times all the work of a frame, which begins when `snapshots` is called."""
        began = time.thread_time()
        for snapshot in snapshots():
            self._view.feed(snapshot)
        self._view.update(DT)
        self._canvas.begin()
        self._view.draw(0.5)
        self._canvas.finish()
        self.seconds.append(time.thread_time() - began)


class Machine:
    """One player's machine, which hosts a fight or plays it alone.

    Each runs in a process of its own. In one process, whichever drew a frame first would bake the sprites for both,
    and the guest's garbage would be collected on their time.
    """

    def __init__(self, setup, size, path):
        pygame.display.set_mode((1280, 720))
        self._content, self._window, self._now = load_content(), Window(size), 0.0
        self._match = Match(self._content, setup)
        self._recorder = Recorder([ReplayFile(path)], setup.mode, setup.seed)
        calm_garbage_collector()

    def listen(self, now):
        self._now, self._gunner = now, Gunner(self._content, 1, 1)
        self._screen = Screen(Host(self._content, "Ann", (2,), LOOPBACK, 0, lambda: self._now))
        return self._screen.owner.invite

    def start(self, hosted):
        self._inputs, tick = deque(), self._match.tick
        if hosted:
            self._match.tick = lambda given: self._inputs.append(given) or tick(given)
            self._screen.owner.start(self._match, recorder=self._recorder)
        else:
            self._alone = LocalSession(self._match, None, None, self._recorder)

    def hosted_frame(self, now):
        """Returns the inputs of the ticks that ran, or None when the fight is over."""
        self._now, screen, match = now, self._screen, self._match
        if not screen.session:
            screen.update()
            return []
        command = self._gunner(match.snapshot())  # The script is a player, and no part of the frame.
        screen.inputs, screen.frames = lambda: {1: command}, []
        self._inputs.clear()
        self._window.frame(lambda: screen.update() or screen.frames)
        return None if match.ticks > DUEL_SECONDS * TICK_RATE or match.picks or match.outcome else self._inputs

    def frame_alone(self, inputs):
        self._match.snapshot()  # As the host's script takes one.
        self._window.frame(lambda: list(self._alone.advance(DT * len(inputs), inputs.popleft)))

    def seconds(self):
        return self._window.seconds


class Process(BaseManager):
    pass


Process.register("Machine", Machine)


def frames_of(content, setup, size, folder):
    """Plays one fight twice, frame by frame in turns: hosted with a guest, and alone with the same inputs."""
    with Process() as first, Process() as second:
        hosted, alone = first.Machine(setup, size, Path(folder, "a")), second.Machine(setup, size, Path(folder, "b"))
        rig, ran = Rig(content), []
        rig.update_host = lambda: ran.append(hosted.hosted_frame(rig.now))
        rig.host.invite = hosted.listen(rig.now)  # The rig's own host is left idle.
        rig.join(**USUAL).fly = Gunner(content, 2, 0)
        hosted.start(hosted=True)
        alone.start(hosted=False)
        rig.frame()
        while ran[-1] is not None:
            alone.frame_alone(ran[-1])
            rig.frame()
        rig.close()
        return hosted.seconds()[:-1], alone.seconds()


def frames(content, seeds):
    two = replace(duel(content, "p1", seeds[0]), red=(Seat("fighter", "p2"),))
    fights = {"a duel": two, "round 10": round_ten(content, seeds[0])}
    for (title, setup), size in product(fights.items(), ((1280, 720), (1920, 1080))):
        with TemporaryDirectory() as folder:
            hosted, alone = frames_of(content, setup, size, folder)
        print(f"The host's frame in {title} at {size[1]}p, with a guest and alone")
        for name, figure in (
            ("mean", statistics.mean),
            ("median", statistics.median),
            ("99%", partial(percentile, share=0.99)),
        ):
            with_guest, without = figure(hosted) * 1000, figure(alone) * 1000
            print(f"    {name}: {with_guest:.2f} ms and {without:.2f} ms, or {with_guest / without:.2f} times")


def keys(content, seeds):
    waits = []
    for seed in seeds[:20]:
        rig = Rig(content)
        guest = rig.join(seed=seed, **USUAL)
        rig.start(versus(content))
        rig.run(1 + Random(seed).random())
        still, guest.fly = hull_of(guest.frames[-1], 2), lambda seen: Command(thrust=1)
        for frame in count(1):
            rig.frame()
            if hull_of(guest.frames[-1], 2).x != still.x:
                waits.append(frame)
                break
        rig.close()
    print(f"From a key to the guest's hull moving, in frames: {dict(Counter(waits))}")


PARTS = {"keys": keys, "duels": duels, "rounds": rounds, "frames": frames}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--duels", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](load_content(), range(options.seed, options.seed + options.duels))
