"""Every wave and duel can end: enemies start within the players' reach, and AI pilots find each other."""

import math

import pytest

from game.content.specs import ArenaSpec, SpawnSpec
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.arena_faults import arena_faults
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import blueprint_of
from tests.benchmarks.lulls import duel, longest_lull, maze
from tests.scenario import shipped, team_of, wall

# A drone can take this dog-leg. A gunship cannot, and no shot passes it.
DOG_LEG = (wall(700, 355, 20, 710), wall(790, 425, 20, 710))
CREEPING_BAR = (wall(760, 390, 800, 20, angle=90, spin=0.01),)


def match_in(walls, blue, red=None, mode="skirmish"):
    arena = ArenaSpec(blue=(SpawnSpec(at=(150, 390)),), red=(SpawnSpec(at=(1370, 390)),), walls=walls)
    assert not arena_faults(arena)
    blue, red = ((Seat(*seat.split(":")),) if seat else () for seat in (blue, red))
    return Match(shipped(), Setup(mode=mode, blue=blue, red=red, arena=arena))


def turret_places(match):
    turret = blueprint_of(shipped().units["turret"], "red", "idle")
    return [announce(match.world, turret).point[0] for _ in range(30)]


@pytest.mark.parametrize(("walls", "hull"), [(DOG_LEG, "gunship"), (CREEPING_BAR, "fighter")])
def test_a_wave_arrives_on_the_side_that_the_player_cannot_leave(walls, hull):
    assert max(turret_places(match_in(walls, f"{hull}:p1", mode="survival"))) < 790


def test_a_wave_uses_the_far_side_when_the_player_can_fly_there():
    assert max(turret_places(match_in(DOG_LEG, "fighter:p1", mode="survival"))) > 790


@pytest.mark.parametrize("mode", ["skirmish", "versus"])
@pytest.mark.parametrize(
    ("blue", "red"), [("gunship:p1", "gunship:p2"), ("gunship:p1", "turret:ace"), ("turret:ace", "gunship:p1")]
)
def test_a_duel_starts_within_the_reach_of_a_gunship(mode, blue, red):
    (left, right) = sorted(unit.box.center[0] for unit in match_in(DOG_LEG, blue, red, mode).world.units)
    assert right < 790 or left > 700


@pytest.mark.parametrize("hull", ["fighter", "bulwark", "gunship"])
def test_nobody_is_moved_off_a_shipped_spawn(content, hull):
    for arena in content.arenas.values():
        match = Match(content, Setup(blue=(Seat(hull, "p1"),), red=(Seat("fighter", "ace"),) * 4, arena=arena))
        for unit, spawn in zip(team_of(match, "red"), arena.red, strict=False):
            assert math.dist(unit.box.center, spawn.at) == 0, arena.name


@pytest.mark.parametrize("seed", [9, 50])
def test_pilots_kept_apart_by_a_narrow_door_or_a_turning_bar_still_come_to_blows(seed):
    assert longest_lull(duel(maze(seed), seed), seconds=45) < 40
