"""Every area meets a hull's real box, however long it is and however it is turned."""

import math
from random import Random

from msgspec.structs import replace
from pytest import mark

from game.collision import Box
from game.content.specs.effects import Arc, Blast, Ray, Stun
from game.sim.combat.cards.actions import perform
from game.sim.combat.cards.actions.context import ActionContext
from game.sim.combat.reach import enemies_in_circle
from game.sim.unit import OWN, Cause
from game.sim.vectors import ahead, between
from game.sim.walls import in_sight
from game.sim.world import Device, Trigger
from tests.cards.drill import Drill, X, Y, hits
from tests.scenario import wall

HALF_SIZE = (110, 20)


def long_hull(drill, dx, dy, angle):
    unit = drill.target(dx, dy, angle)
    unit.box = unit.before = Box(unit.box.center, HALF_SIZE, unit.box.angle)
    unit.radius = math.hypot(*HALF_SIZE)
    return unit


def off(unit, place, gap):
    """A point that is `gap` clear of the nose, of a corner, or of a flank near the nose."""
    box = unit.box
    edge, outward = {
        "nose": (ahead(box.center, box.angle, HALF_SIZE[0]), 0),
        "corner": (box.corners[1], math.pi / 4),
        "flank": (between(box.corners[1], box.corners[2], 0.1), math.pi / 2),
    }[place]
    return ahead(edge, box.angle + outward, gap)


def act(drill, action, point, angle=0.0, level=1):
    trigger = Trigger("tick", drill.me, OWN, point, angle)
    perform(action, ActionContext(drill.world, drill.me, trigger, Cause("card", 1), level))
    return drill.world.take_events()


@mark.parametrize("place", ["nose", "corner", "flank"])
@mark.parametrize("action", [Blast(radius=60, damage=5), Arc(radius=60, damage=5), Stun(radius=60, seconds=1)], ids=str)
def test_an_action_reaches_exactly_its_radius(action, place):
    for gap, reached in ((59, True), (61, False)):
        drill = Drill("")
        target = long_hull(drill, 400, 0, 33)
        assert bool(hits(act(drill, action, off(target, place, gap))) or target.status.stunned) == reached


@mark.parametrize("place", ["nose", "corner", "flank"])
@mark.parametrize(("name", "size"), [("buzzsaw", "radius"), ("aegis", "radius"), ("mine", "fuse"), ("hornet", "fuse")])
def test_a_blade_cuts_and_a_mine_goes_off_at_exactly_its_reach(content, name, size, place):
    spec = replace(content.devices[name], motion="still")
    for beyond, reached in ((-1, True), (1, False)):
        drill = Drill("")
        point = off(long_hull(drill, 400, 0, 33), place, getattr(spec, size) + beyond)
        drill.world.devices.append(Device(1, spec, drill.me.id, OWN, point, 0.0))
        assert bool(hits(drill.run(20))) == reached


def test_a_ray_that_crosses_only_the_nose_burns_it():
    for gap, sides in ((9, ["front"]), (11, [])):
        drill = Drill("")
        long_hull(drill, 400, HALF_SIZE[0] + gap, -90)
        assert [hit.side for hit in hits(act(drill, Ray(damage=5, half_width=10), (X, Y)))] == sides


def test_a_kill_is_as_near_as_the_nearest_part_of_its_target():
    drill = Drill("hit_and_run")
    target = long_hull(drill, 300, 0, 180)
    target.core, target.plates, drill.me.dash.wait = 1, [0] * 4, 80
    drill.tap("fire", 20)
    assert drill.me.dash.wait == 0


def test_a_wall_shelters_a_hull_only_if_it_hides_all_that_is_in_reach():
    rng, partly_hidden = Random(1), 0
    for _ in range(60):
        drill = Drill("", wall(X + 50, Y + rng.uniform(-40, 40), 8, rng.uniform(20, 200), angle=rng.uniform(-20, 20)))
        target, radius = long_hull(drill, 150, rng.uniform(-80, 80), rng.uniform(70, 110)), rng.uniform(120, 220)
        corners = target.box.corners
        outline = [between(corners[side - 1], corners[side], step / 100) for side in range(4) for step in range(100)]
        shows = any(math.dist((X, Y), spot) < radius and in_sight(drill.world, (X, Y), spot) for spot in outline)
        assert list(enemies_in_circle(drill.world, drill.me, (X, Y), radius)) == [target] * shows
        partly_hidden += shows and not in_sight(drill.world, (X, Y), target.box.center)
    assert partly_hidden > 5


def test_a_stun_spares_a_boss_and_its_parts():
    drill = Drill("")
    boss, fighter = drill.unit(X + 300, Y, 180, "warden"), drill.target(0, 200)
    drill.run(1)  # A boss is given its parts in its first tick.
    assert len(drill.world.units) > 3
    act(drill, Stun(radius=900, seconds=1), boss.box.center)
    assert [unit for unit in drill.world.units if unit.status.stunned] == [fighter]


@mark.parametrize("copies", [1, 2, 3])
@mark.parametrize("action", [Blast(radius=300, damage=5), Ray(damage=5)], ids=str)
def test_each_copy_of_a_card_adds_its_damage_again(action, copies):
    drill = Drill("")
    drill.target(200, 0)
    assert [hit.damage for hit in hits(act(drill, action, (X, Y), level=copies))] == [5 * copies]
