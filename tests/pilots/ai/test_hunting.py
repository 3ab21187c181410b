"""Each skill of a player's hull against common enemies, in a scene of its own."""

import math

import pytest
from msgspec.structs import replace

from game.collision import Box
from game.content.specs import Mount
from game.content.specs.units import DashSpec
from game.sim.events import BOUNDARY, Destroyed, Fired, Struck
from game.sim.spawning.pickups import drop
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.world import Goal
from game.view.banks import banks_to
from tests.scenario import Scene, match_of, only, shipped, wall


def staged(pilot="ace", at=(400, 390), walls=(), hull=None, cards=()):
    """A hunter, and a way to add enemies. An idle enemy in a corner that cannot be hurt keeps the match going."""
    match = match_of("skirmish", "fighter:idle", "turret:idle", "open")
    world, fresh = match.world, Scene(*walls).world
    world.walls, world.layout, world.floor = fresh.walls, fresh.layout, fresh.floor
    world.units.clear()

    def enemy(name, x, y, degrees=180, pilot="idle"):
        return spawn(world, blueprint_of(shipped().units[name], "red", pilot), (x, y), math.radians(degrees))

    enemy("turret", 1470, 730).status.shield = 10**6
    cards = [shipped().cards[name] for name in cards]
    hunter = spawn(world, blueprint_of(hull or shipped().units["fighter"], "blue", pilot, cards=cards), at, 0)
    return match, hunter, enemy


def fly(match, seconds):
    return [event for _ in range(round(seconds * 60)) for event in match.tick()]


def blow_that_killed(victim, events):
    return next(event.blow for event in only(Destroyed, events) if event.unit == victim.id)


@pytest.mark.parametrize("pilot", ["ace", "keys"])
def test_a_hunter_goes_round_a_thick_front(pilot):
    match, _, enemy = staged(pilot)
    wall_of_shields = enemy("pavise", 760, 390)
    assert blow_that_killed(wall_of_shields, fly(match, 12)).side != "front"


def test_a_hunter_finds_a_weak_side_that_is_not_the_rear():
    match, _, enemy = staged()
    minelayer = enemy("minelayer", 760, 390, degrees=0)
    assert blow_that_killed(minelayer, fly(match, 6)).side != "rear"


def test_a_hunter_that_cannot_move_banks_a_shot_round_a_wall():
    bolted = replace(shipped().units["fighter"], speed=0, dash=DashSpec())
    walls = wall(600, 420, 30, 200), wall(600, 200, 400, 20, kind="mirror")
    match, _, enemy = staged(walls=walls, hull=bolted)
    hidden = enemy("scout", 800, 390, degrees=0)
    assert blow_that_killed(hidden, fly(match, 8)).kind == "bank"


def test_a_solid_wall_offers_a_bank_only_at_a_glancing_angle():
    scene = Scene()
    near_the_border, far_from_it = scene.player(400, 60), scene.player(400, 390)
    [(bounce, _)] = banks_to(scene.world, near_the_border, (800, 60))
    assert bounce == pytest.approx((600, 1), abs=0.1)
    assert not list(banks_to(scene.world, far_from_it, (800, 390)))


@pytest.mark.parametrize(("in_line", "lasers"), [(9, 1), (3, 0)])
def test_the_laser_is_kept_for_a_line_of_enemies(in_line, lasers):
    match, hunter, enemy = staged()
    hunter.laser.charges = 1
    for number in range(in_line):
        enemy("mine", 700 + 60 * number, 390)
    fired = only(Fired, fly(match, 1.5))
    assert sum(event.weapon == shipped().rules.power_up for event in fired) == lasers


def test_a_gun_on_the_flank_is_aimed():
    broadsider = replace(shipped().units["fighter"], mounts=(Mount(weapon="cannon", angle=90),))
    match, _, enemy = staged(hull=broadsider)
    scout = enemy("scout", 760, 390)
    assert blow_that_killed(scout, fly(match, 8)).weapon == "cannon"


def test_a_hunter_keeps_out_of_a_laser_that_burns_a_circler():
    def burnt(pilot):
        match, hunter, enemy = staged(pilot, hull=replace(shipped().units["fighter"], core=1e4))
        for y in (150, 390, 630):
            enemy("torch", 800, y, pilot="ace").core = 1e4
        return sum(hit.damage for hit in only(Struck, fly(match, 12)) if hit.target == hunter.id)

    assert burnt("ace") < burnt("circler") / 2


@pytest.mark.parametrize("pilot", ["keys", "circler", "lapper"])
def test_every_pilot_holds_a_zone(pilot):
    match, hunter, enemy = staged(pilot)
    enemy("turret", 100, 100).core = 1e4
    zone = match.world.goal = Goal((1000, 400), 130)
    fly(match, 3)
    inside = 0
    for _ in range(120):
        match.tick()
        inside += math.dist(hunter.box.center, zone.point) < zone.radius
    assert inside > 80


def test_a_circler_orbits_and_fires_whatever_the_plates():
    match, hunter, enemy = staged("circler")
    turret = enemy("turret", 760, 390)
    turret.core = 1e4
    events = fly(match, 8)
    assert 180 < math.dist(hunter.box.center, turret.box.center) < 330
    assert {hit.side for hit in only(Struck, events)} == {"front", "right", "rear", "left"}


def test_a_lapper_passes_every_corner_and_keeps_out_of_the_middle():
    match, hunter, enemy = staged("lapper", at=(400, 80))
    enemy("turret", 760, 390).core = 1e4
    places = []
    for _ in range(40):
        fly(match, 0.5)
        places.append(hunter.box.center)
    assert {(x > 760, y > 390) for x, y in places} == {(False, False), (False, True), (True, False), (True, True)}
    assert all(abs(x - 760) > 450 or abs(y - 390) > 200 for x, y in places)


def burns_of(hunter, events):
    return [hit for hit in only(Struck, events) if hit.target == hunter.id and hit.weapon == BOUNDARY]


def test_a_hunter_comes_out_from_behind_a_wall_where_the_border_burns():
    match, hunter, enemy = staged(at=(700, 40), walls=(wall(760, 110, 600, 18),))
    match.world.safe_zone = Box((760, 390), (650, 280))
    enemy("pavise", 1200, 150, 90).status.shield = hunter.core = 10**6  # The place behind it burns too.
    fly(match, 2.5)
    assert not burns_of(hunter, fly(match, 8))


def test_a_hunter_does_not_dash_into_a_border_that_burns():
    match, hunter, enemy = staged(at=(760, 300), cards=("thunderclap",))
    match.world.safe_zone = Box((760, 390), (170, 170))
    enemy("pavise", 760, 420).status.shield = hunter.core = 10**6
    assert not burns_of(hunter, fly(match, 12))


def test_a_hunter_does_not_wait_for_a_pickup_that_lies_in_the_fire():
    match, _, enemy = staged(at=(500, 250))
    match.world.safe_zone = Box((760, 390), (650, 280))
    drop(match.world, "repair", (500, 40))
    prey = enemy("pavise", 800, 390)
    assert "rear" in {hit.side for hit in only(Struck, fly(match, 6)) if hit.target == prey.id}
