"""The question that each plated enemy asks, and the opening that it gives."""

import math
from itertools import pairwise

import pytest
from msgspec.structs import astuple, replace

from game.collision.shapes import moved
from game.content.constants import DT, ticks
from game.content.specs import Beam, Cannon
from game.pilots.ai.enemy_tactics import ENEMY_TACTICS
from game.pilots.dispatch import Dispatcher
from game.sim.combat.stalls import ticks_open
from game.sim.events import Dashed, Fired, Struck, Warned
from game.sim.motion.fodder import STING_GAP
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.step import step
from game.sim.vectors import ahead, bearing, wrap
from tests.benchmarks.stuck import time_stuck
from tests.pilots.ai.flying import fly
from tests.scenario import Scene, match_of, only, shipped


def is_plated_enemy(spec):
    return spec.score and not (spec.role.boss or spec.fodder or spec.role.hazard)


PLATED = [name for name, spec in shipped().units.items() if spec.ai.tactic in ENEMY_TACTICS and is_plated_enemy(spec)]


def facing_a_dummy(kind, angle=0):
    """The enemy on the left faces a player who cannot fall."""
    scene = Scene()
    player = scene.player(900, 390, angle)
    player.core = player.full_core = 1e6
    return scene, scene.unit(500, 390, hull=kind), player


@pytest.mark.parametrize("kind", PLATED)
def test_it_has_a_weak_side_and_warns_of_every_attack(kind):
    spec = shipped().units[kind]
    plates = astuple(spec.plates)
    assert min(plates) <= max(plates) / 3
    weapons = [shipped().weapons[mount.weapon] for mount in spec.mounts]
    assert all(weapon.warning >= 0.3 for weapon in weapons if isinstance(weapon, Cannon | Beam))
    assert spec.dash.warning or not spec.traits.ram


def test_a_scout_whose_shots_are_dodged_stalls_and_then_turns_to_follow():
    scene, scout, player = facing_a_dummy("scout")
    seen = []

    def watch(_):
        if scout.since_fired == 1:
            player.box = moved(player.box, (scout.box.center[0], 740), 0)
        seen.append((scout.since_fired, bool(ticks_open(scout)), scout.box.angle))

    fly(scene, scout, "ace", 270, watch=watch)
    shot = next(tick for tick, (since, *_) in enumerate(seen) if since == 0)
    stall = seen[shot + 8 : shot + ticks(scout.spec.ai.recovery)]
    assert {(stalled, angle) for _, stalled, angle in stall} == {(True, stall[0][2])}
    assert abs(wrap(seen[-1][2] - stall[0][2])) > 0.3


@pytest.mark.parametrize(("distance", "attacks"), [(120, False), (300, True), (700, False)])
def test_a_scout_attacks_from_neither_too_near_nor_too_far(distance, attacks):
    scene = Scene()
    scene.player(500 + distance, 390)
    scout = scene.unit(500, 390, hull="scout")
    assert bool(only(Warned, fly(scene, scout, "ace", 20))) == attacks


def test_a_scout_keeps_its_front_to_a_pilot_who_circles_close():
    scene, scout, player = facing_a_dummy("scout")
    errors = []

    def orbit(_):
        around = scene.world.tick * DT * 312 / 140
        player.box = moved(player.box, ahead(scout.box.center, around, 140), 0)
        player.vx, player.vy = ahead((scout.vx, scout.vy), around + math.pi / 2, 312)
        errors.append(abs(wrap(around - scout.box.angle)))

    fly(scene, scout, "veteran", 300, watch=orbit)
    assert max(errors[90:]) < math.radians(40)


def volleys_that_hit_an_orbit(kind, swerves):
    """The player circles, and if it `swerves`, turns back once the enemy's aim has locked."""
    scene, unit, player = facing_a_dummy(kind)
    unit.spec = replace(unit.spec, speed=0)
    around, way = 0.0, 1

    def orbit(_):
        nonlocal around, way
        gun = unit.guns[0]
        if swerves and gun.stage == "warning" and gun.left == ticks(gun.weapon.lock - 0.3):
            way = -way
        around += way * DT * 312 / 300
        player.box = moved(player.box, ahead((500, 390), around, 300), 0)
        player.vx, player.vy = ahead((0, 0), around + way * math.pi / 2, 312)

    events = fly(scene, unit, "veteran", 900, watch=orbit)
    volleys = [type(event) for event in events if isinstance(event, Fired | Struck)]
    return sum(pair == (Fired, Struck) for pair in pairwise(volleys)) / volleys.count(Fired)


@pytest.mark.parametrize("kind", ["scout", "turret", "augur", "sniper"])
def test_an_enemy_hits_a_steady_orbit_and_misses_a_change_of_course(kind):
    assert volleys_that_hit_an_orbit(kind, swerves=False) >= 0.75
    assert volleys_that_hit_an_orbit(kind, swerves=True) == 0


def test_a_stalker_goes_round_to_the_tail_before_it_charges():
    scene, stalker, _ = facing_a_dummy("stalker", angle=180)
    events = fly(scene, stalker, "veteran", 260)
    assert only(Dashed, events)[0].point[0] > 900
    assert only(Struck, events)[0].side == "rear"


def test_a_galleon_turns_side_on_and_hits():
    scene, galleon, _ = facing_a_dummy("galleon")
    assert only(Struck, fly(scene, galleon, "veteran", 330))
    assert abs(math.cos(bearing(galleon.box.center, (900, 390)) - galleon.box.angle)) < 0.6


def test_a_courier_keeps_away():
    scene, courier, player = facing_a_dummy("courier")
    gaps = []
    fly(scene, courier, "veteran", 500, watch=lambda _: gaps.append(math.dist(courier.box.center, player.box.center)))
    assert min(gaps) > 250


def test_pavises_close_ranks_and_advance_abreast():
    scene, dispatcher = Scene(), Dispatcher({})
    scene.player(1400, 390)
    blueprint = blueprint_of(shipped().units["pavise"], "red", "veteran")
    rank = [spawn(scene.world, blueprint, point, 0) for point in ((200, 230), (340, 390), (260, 560))]
    for _ in range(240):
        step(scene.world, dispatcher.commands(scene.world, 0, 1))
    xs, ys = zip(*(unit.box.center for unit in rank), strict=True)
    assert min(xs) > 600
    assert max(xs) - min(xs) < 40
    assert max(ys) - min(ys) < 2.6 * blueprint.spec.width


SENT = {kind for encounter in shipped().encounters.values() for wave in encounter.waves for kind in wave} - {"guest"}


@pytest.mark.parametrize("kind", sorted(SENT.union(PLATED)))
def test_no_attack_kills_an_unhurt_drone_on_normal_before_its_pilot_can_react(kind):
    content, spec, reaction = shipped(), shipped().units[kind], 0.6
    weapons = [content.weapons[mount.weapon] for mount in spec.mounts]
    attacks = [spec.traits.ram, spec.fodder.sting * ticks(reaction) / STING_GAP if spec.fodder else 0]
    attacks += [each.damage * (1 if each.hits_once else each.pellets) for each in weapons if isinstance(each, Cannon)]
    attacks += [weapon.damage * reaction for weapon in weapons if isinstance(weapon, Beam)]
    normal, drone = content.difficulties["normal"], content.units["interceptor"]
    hardest = 1 + normal.enemy.damage + max(each.enemy.damage for each in content.rounds)
    assert max(attacks) * hardest < drone.plates.rear + drone.core * (1 + normal.player.core)


@pytest.mark.parametrize("arena", ["switchback", "bunkers", "mill"])
def test_an_augur_does_not_stand_in_one_place_before_a_still_target(arena):
    longest, _ = time_stuck(match_of("skirmish", "fighter:idle", "augur:veteran,augur:rookie", arena, seed=1), 35)
    assert longest < 7
