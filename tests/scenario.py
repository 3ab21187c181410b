"""Makes a test of the rules three lines: a scene, an action, an expectation."""

import math
from functools import cache
from random import Random

from msgspec.structs import replace

from game.collision import Hit
from game.content.builds import cards_and_sets
from game.content.loading import load_content
from game.content.specs import ArenaSpec, SpawnSpec, Traits, WallSpec
from game.modes.setup import Seat, Setup
from game.modes.tally import tally_tick
from game.play.match import Match
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.command import Command
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.step import step
from game.sim.walls import new_world
from game.sim.world import Shot

shipped = cache(load_content)


def wall(x, y, length, width, **more):
    return WallSpec(center=(x, y), size=(length, width), **more)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


class Scene:
    """A world with no mode and no pilots. Angles are in degrees."""

    def __init__(self, *walls):
        arena = ArenaSpec(blue=(SpawnSpec(at=(60, 60)),), red=(SpawnSpec(at=(1460, 60)),), walls=walls)
        self.world = new_world(shipped(), arena, Random(0))
        self.tally = {}  # What the cards of the blue side have done.

    def unit(self, x, y, angle=0, hull="fighter", team="red", cards=()):
        cards = cards_and_sets(shipped(), cards)
        blueprint = blueprint_of(shipped().units[hull], team, "idle", cards=cards)
        return spawn(self.world, blueprint, (x, y), math.radians(angle))

    def flimsy(self, x, y, angle=0, hull="scout"):
        """A plated enemy that any hit destroys."""
        unit = self.unit(x, y, angle, hull)
        unit.plates, unit.core = [1.0] * 4, 1.0
        return unit

    def player(self, x, y, angle=0, hull="fighter", cards=()):
        return self.unit(x, y, angle, hull, "blue", cards)

    def shot(self, x, y, angle=0, travel=15, damage=10, life=200, team="blue", **traits):
        dx, dy = math.cos(math.radians(angle)) * travel, math.sin(math.radians(angle)) * travel
        shot = Shot(x, y, dx, dy, 99, team, "cannon", damage, Traits(**traits), life)
        self.world.add_shot(shot)
        return shot

    def run(self, ticks, *units, **controls):
        """Run with these units holding these controls, and return every event."""
        commands = {unit.id: Command(**controls) for unit in units}
        return [event for _ in range(ticks) for event in self.step(commands)]

    def step(self, commands):
        events = step(self.world, commands)
        for hull in self.world.blue_hulls():
            tally_tick(self.tally, self.world, hull, events)
        return events


def without_starting_pick(content):
    """For tests that need a Tournament to begin with its fight."""
    return replace(content, tournament=replace(content.tournament, starting_picks=0))


def match_of(mode, blue, red="", arena=None, **more):
    def side(text):
        return tuple(Seat(*seat.split(":")) for seat in text.split(",") if seat)

    arena = shipped().arenas[arena] if arena else None
    setup = Setup(mode=mode, blue=side(blue), red=side(red), arena=arena, **more)
    return Match(without_starting_pick(shipped()), setup)


def play(match, until=lambda match: False, limit=60_000):
    events = []
    for _ in range(limit):
        if match.outcome or until(match):
            break
        events += match.tick()
    return events


def destroy(match, *units):
    """Put a killing shot inside each unit, to land on the next tick."""
    for unit in units:
        unit.status.shield = 0
        team = "red" if unit.team == "blue" else "blue"
        shooter = next((other.id for other in match.world.units if other.team == team), 0)
        if unit.spec.sealed:  # No shot could, so it is struck at once.
            unit.sealed, center = (), unit.box.center
            strike(match.world, unit, Hit(0, center, (1, 0), "rear"), Blow(shooter, "cannon", 1e5, center, 0, 1))
            continue
        match.world.add_shot(Shot(*unit.box.center, 1, 0, shooter, team, "cannon", 1e5, Traits(), 2))


def team_of(match, team):
    return [unit for unit in match.world.units if unit.team == team]
