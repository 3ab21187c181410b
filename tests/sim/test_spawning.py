"""Making units, bringing them in, mending them, and the pickups that they take."""

import dataclasses
import math
from itertools import combinations

from msgspec.structs import replace
from pytest import approx, mark

from game.content.constants import DT, FIELD_CENTER, MAX_UNITS, ticks
from game.content.specs import Traits
from game.content.specs.units import Fodder, Role, Tricks
from game.sim.combat.damage import scuttle
from game.sim.events import Destroyed, Incoming, PickedUp, Regrown
from game.sim.spawning.arrivals import (
    ELBOW_ROOM,
    MARKER_TIME,
    SAFE_DISTANCE,
    announce,
    arrival_radius,
    land_arrivals,
    nearest_spot,
)
from game.sim.spawning.elites import HATCH_TIME, split
from game.sim.spawning.formations import SHAPES, Place
from game.sim.spawning.groups import CLEAR_OF_PLAYERS, PLATED_STAGGER, send_group
from game.sim.spawning.pickups import apply_pickup, collect_pickups, drop
from game.sim.spawning.units import REGROW_DELAY, apply_blueprint, blueprint_of, repair, scaled
from game.sim.vectors import bearing, wrap
from game.sim.walls import in_sight
from tests.plain import HULL, PlainScene, hull, near, plates
from tests.scenario import only, wall

RED = blueprint_of(HULL, "red", "idle")
PLAYER = Role(protected=True, takes_pickups=True)
MOTE = hull(name="mote", length=16, width=16, fodder=Fodder(pattern="swarm", sting=1))


def test_penalties_leave_a_tenth():
    assert [scaled(50, share) for share in (0.5, -0.5, -0.95, -3)] == approx([75, 25, 5, 5])


def test_a_refit_keeps_the_share_of_the_core_and_renews_the_plates():
    scene = PlainScene()
    unit = scene.block(600, 400, plates=plates(8, 4, 2, 4))
    unit.core, unit.plates[0] = 250, 0
    bigger = blueprint_of(unit.spec, "red", "idle", Traits(core=1, plates=0.5, size=1, charges=2))
    apply_blueprint(scene.world.content, unit, bigger)
    assert (unit.core, unit.full_core, unit.plates, unit.laser.charges) == (500, 2000, [12, 6, 3, 6], 2)
    assert (unit.box.half_size, unit.radius, arrival_radius(bigger)) == ((40, 30), 50, 51)


def test_a_repair_fills_the_core_and_shares_the_rest_among_the_plates():
    unit = PlainScene().block(600, 400, plates=plates(40, 20, 20, 20))
    unit.core, unit.plates = 990, [0, 0, 18, 20]
    repair(unit, 35)
    assert (unit.core, unit.plates) == (1000, [10, 5, 20, 20])
    unit.core = 0
    repair(unit, 35)
    assert unit.core == 0


def test_regrowth_starts_sooner_and_runs_faster_with_the_trait_and_timers_run_down():
    scene = PlainScene()
    unit = scene.block(600, 400, plates=plates(60, 0, 0, 0), regrow=0.5, traits={"regrow": 1})
    unit.plates[0], unit.since_hit, unit.since_fired, unit.status.overdrive = 0, 0, 0, REGROW_DELAY
    scene.run(REGROW_DELAY // 2 - 1)
    assert unit.plates[0] == 0
    scene.run(1)
    assert (unit.plates[0], scene.world.card_events) == (approx(1), [Regrown(unit.id, 60 * DT)])
    assert unit.age == unit.since_hit == unit.since_fired == unit.status.overdrive == REGROW_DELAY // 2


def test_a_marker_faces_the_middle_and_lands_on_time_with_its_shield():
    scene = PlainScene()
    announce(scene.world, RED, (760, 100), 3).shield = 50
    assert (scene.run(2), scene.world.units) == ([Incoming("red", (760, 100))], [])
    scene.run(1)
    assert [(unit.box.angle, unit.status.shield) for unit in scene.world.units] == [(math.pi / 2, 50)]


def test_a_full_field_has_room_only_for_a_player():
    world = PlainScene().world
    assert all(announce(world, RED, (500, 500)) for _ in range(MAX_UNITS))
    assert not announce(world, RED, (500, 500))
    assert announce(world, blueprint_of(hull(role=PLAYER), "blue", "p1"), (500, 500))


@mark.parametrize(
    ("gap", "parent", "bounty", "landed", "again"),
    [(1, 0, 0, 1, 0), (-1, 0, 0, 0, 1), (-1, 7, 0, 0, 0), (-1, 7, 5, 0, 1)],
)
def test_a_blocked_arrival_comes_elsewhere_unless_it_was_launched(gap, parent, bounty, landed, again):
    scene = PlainScene()
    scene.block(600, 400, team="blue", role=PLAYER)
    made = dataclasses.replace(RED, parent=parent, bounty=bounty)
    announce(scene.world, made, (651 + ELBOW_ROOM + gap, 400), 1).shield = 9
    land_arrivals(scene.world)
    assert (len(scene.world.units) - 1, [each.shield for each in scene.world.arrivals]) == (landed, [9] * again)


def test_arrivals_keep_away_from_enemies_and_off_one_another():
    scene = PlainScene()
    scene.block(*FIELD_CENTER, team="blue")
    points = [announce(scene.world, RED).point for _ in range(25)]
    assert min(math.dist(point, FIELD_CENTER) for point in points) >= SAFE_DISTANCE + 26
    assert min(math.dist(*pair) for pair in combinations(points, 2)) > 52


def test_with_no_safe_place_an_arrival_takes_one_of_the_furthest():
    scene = PlainScene()
    enemies = [scene.block(x, 390, team="blue").box.center for x in (150, 450, 750, 1050, 1350)]
    for _ in range(8):
        point = announce(scene.world, RED).point
        assert min(math.dist(point, enemy) for enemy in enemies) > 280


def test_the_nearest_spot_is_the_wanted_one_if_that_is_free():
    scene = PlainScene(wall(300, 400, 100, 100))
    scene.block(900, 410)
    found = [nearest_spot(scene.world, RED, wanted) for wanted in ((603, 407), (375, 412), (915, 411))]
    assert found == [(603, 407), (390, 410), (950, 430)]


@mark.parametrize(("kind", "stagger", "core"), [("block", PLATED_STAGGER, 1), ("mote", 0, 0)])
def test_plated_units_land_in_turn_and_fodder_at_once_with_only_the_bonus_to_damage(kind, stagger, core):
    scene = PlainScene(units=[MOTE])
    scene.block(760, 400, team="blue", role=PLAYER)
    group = send_group(scene.world, kind, 3, "idle", Traits(core=1, damage=2), formation="column", delay=7)
    assert [each.left for each in group] == [MARKER_TIME + 7 + stagger * n for n in range(3)]
    assert {(each.blueprint.traits, each.blueprint.focus) for each in group} == {
        (Traits(core=core, damage=2), (760, 400))
    }
    assert math.dist(group[0].point, group[1].point) == approx(2 * arrival_radius(group[0].blueprint) + 8)
    assert [wrap(each.angle - bearing(each.point, (760, 400))) for each in group] == near(0, 0, 0)
    assert send_group(scene.world, kind, 0, "idle") == []


def test_crowded_groups_keep_their_room_and_stay_clear_of_a_player_who_is_coming_back():
    scene = PlainScene()
    announce(scene.world, blueprint_of(hull(role=PLAYER), "blue", "p1"), (300, 300))
    group = [each for _ in range(3) for each in send_group(scene.world, "block", 15, "idle", formation="flock")]
    assert len(group) == 45 and {each.blueprint.focus for each in group} == {(300, 300)}
    assert min(math.dist(a.point, b.point) for a, b in combinations(group, 2)) > 60 * 0.7
    assert min(math.dist(each.point, (300, 300)) for each in group) > CLEAR_OF_PLAYERS - 15


def test_a_group_comes_in_sight_of_its_prey_if_it_can():
    scene = PlainScene(wall(800, 390, 20, 400))
    scene.block(760, 390, team="blue", role=PLAYER)
    heads = [send_group(scene.world, "block", 1, "idle", formation="column")[0] for _ in range(5)]
    assert all(in_sight(scene.world, head.point, (760, 390)) for head in heads)


def test_a_wreck_splits_into_a_star_but_not_through_a_wall():
    scene = PlainScene(wall(600, 430, 200, 4))
    split(scene.world, scene.block(600, 400, tricks=Tricks(splits=("block",) * 2), score=50))
    (child,) = scene.world.arrivals
    assert (*child.point, child.angle, child.left) == near(600, 349, 1.5 * math.pi, HATCH_TIME)


def test_the_nearest_hull_that_can_takes_a_pickup():
    scene = PlainScene()
    scene.block(600, 400), scene.block(630, 400, role=PLAYER)
    scene.block(600, 400, role=PLAYER).core = 0
    taker = scene.block(580, 400, role=PLAYER)
    drop(scene.world, "shield", (600, 400))
    collect_pickups(scene.world)
    assert (only(PickedUp, scene.world.events), scene.world.pickups) == ([PickedUp(taker.id, "shield", (600, 400))], [])


def test_each_pickup_gives_what_the_rules_say(content):
    rules, unit = replace(content.rules.pickups, repair=0.25), PlainScene().block(600, 400)
    unit.core = 100
    for kind in "repair", "shield", "overdrive":
        apply_pickup(unit, kind, rules)
    assert (unit.core, unit.status.shield, unit.status.overdrive) == (350, ticks(rules.shield), ticks(rules.overdrive))


def test_nothing_arrives_in_an_arena_with_no_room():
    world = PlainScene(wall(760, 390, 1500, 760)).world
    assert (announce(world, RED), send_group(world, "block", 2, "idle"), world.events) == (None, [], [])


@mark.parametrize("shot", [False, True])
def test_only_a_wreck_that_was_shot_down_splits_and_pays_its_bounty(shot):
    scene = PlainScene()
    unit = scene.block(600, 400, tricks=Tricks(splits=("block",) * 2), score=50)
    if shot:
        scene.shot(570, 400, damage=5000)
    else:
        scuttle(unit)
    (death,) = only(Destroyed, scene.run(1))
    assert (death.bounty, len(scene.world.arrivals)) == (50 * shot, 2 * shot)


def test_a_member_with_no_room_takes_the_nearest_free_spot_and_faces_the_prey(monkeypatch):
    scene = PlainScene(wall(1000, 400, 100, 100))
    scene.block(300, 410, team="blue", role=PLAYER)
    monkeypatch.setitem(SHAPES, "column", lambda sketch: [Place((1040, 410), 0.0), Place((1200, 200), 1.0)])
    group = send_group(scene.world, "block", 2, "idle", formation="column")
    assert [(each.point, each.angle) for each in group] == [((1200, 200), 1.0), ((1090, 410), math.pi)]


@mark.parametrize(("velocity", "heading"), [((0, 0), 30), ((0, 50), 90), ((-50, 0), 180)])
def test_a_shape_is_drawn_for_the_way_that_the_prey_is_going_or_else_facing(monkeypatch, velocity, heading):
    scene, sketches = PlainScene(), []
    prey = scene.block(300, 400, 30, "blue", role=PLAYER)
    prey.vx, prey.vy = velocity
    monkeypatch.setitem(SHAPES, "column", lambda sketch: sketches.append(sketch) or [Place((900, 400), 0.0)])
    send_group(scene.world, "block", 1, "idle", formation="column")
    assert math.degrees(sketches[0].heading) == approx(heading)
