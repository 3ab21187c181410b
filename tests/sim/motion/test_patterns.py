"""How fodder steers and moves in a single tick."""

import math
from itertools import pairwise

from pytest import approx, mark

from game.content.constants import DT
from game.content.specs.units import Fodder
from game.sim.motion.fodder import (
    LANES,
    PATTERNS,
    RING_DRIFT,
    RING_TWIST,
    STEER_EVERY,
    STING_GAP,
    SWARM_SPEED,
    fly_fodder,
)
from game.sim.vectors import bearing, wrap
from tests.plain import PlainScene, lost, near, plates
from tests.scenario import wall


def fodder(scene, x, y, angle=0, pattern="straight", age=60, **keys):
    keys = {"speed": 600, "length": 16, "width": 16} | keys
    unit = scene.block(x, y, angle, pilot="rookie", fodder=Fodder(pattern=pattern, sting=4, patience=9), **keys)
    unit.age = age
    return unit


def steered(scene, unit, prey):
    PATTERNS[unit.spec.fodder.pattern](scene.world, unit, unit.course, prey)
    return unit.course


@mark.parametrize(("age", "error", "speed"), [(60, 0, 300), (5, 0, 100), (60, 2, 150), (60, -1, 225)])
def test_it_runs_up_to_speed_and_slows_for_a_sharp_turn(age, error, speed):
    scene = PlainScene()
    unit = fodder(scene, 600, 400, 30, age=age)
    unit.course.heading += error
    unit.course.pace = 0.5
    fly_fodder(scene.world)
    angle = math.radians(30 + math.copysign(3, error) * bool(error))
    vx, vy = speed * math.cos(angle), speed * math.sin(angle)
    assert (unit.vx, unit.vy, unit.box.angle, *unit.box.center) == approx((vx, vy, angle, 600 + vx * DT, 400 + vy * DT))


@mark.parametrize(
    ("angle", "distance", "speed"), [(0, 400, SWARM_SPEED), (90, 100, 50 * math.pi), (30, 50, 50 * math.pi)]
)
def test_a_swarm_flies_no_faster_than_it_can_turn_onto_its_prey(angle, distance, speed):
    scene = PlainScene()
    unit = fodder(scene, 600, 200, 90 + angle, "swarm")
    assert steered(scene, unit, scene.block(600, 200 + distance, team="blue")).pace * 600 == approx(speed)


def test_members_of_a_swarm_lead_by_different_amounts_and_weave_less_from_nearby():
    scene = PlainScene()
    swarm = [fodder(scene, 600, 400, pattern="swarm") for _ in range(5)]
    prey = scene.block(750, 400, team="blue")
    still = [steered(scene, unit, prey).heading for unit in swarm]
    prey.vy = 180
    led = [steered(scene, unit, prey).heading - weave for unit, weave in zip(swarm, still, strict=True)]
    assert [150 * math.tan(angle) for angle in led] == approx([0, 30, 60, 90, 0])
    prey.vy, weaves = 0, []
    for swarm[0].age in range(105):
        weaves.append(steered(scene, swarm[0], prey).heading)
    assert (min(weaves), max(weaves)) == near(-150 / 400, 150 / 400) and len(set(still)) == 5
    assert (
        sum((before < 0) != (after < 0) for before, after in pairwise([*weaves, weaves[0]])) == 2
    )  # One slow swing each way.


@mark.parametrize(("age", "pace"), [(0, 0.4), (60, 0.7), (300, 1)])
def test_a_ring_gathers_pace_and_its_middle_drifts_after_the_prey(age, pace):
    scene = PlainScene()
    unit = fodder(scene, 300, 400, pattern="ring", age=age)
    unit.course.focus = (600, 400)
    course = steered(scene, unit, scene.block(900, 400, team="blue"))
    assert course.focus == near(600 + RING_DRIFT * STEER_EVERY * DT, 400)
    assert (course.pace, course.heading) == approx((pace, RING_TWIST))


@mark.parametrize(
    ("angle", "prey", "walls", "goal"),
    [
        (0, (700, 400), [], (750, LANES[0])),
        (180, (700, 400), [], (450, LANES[0])),
        (0, (1400, 400), [], (750, 120)),
        (0, (1500, 400), [], (750, LANES[0])),
        (0, (750, 210), [], (750, 210)),
        (0, (550, 210), [], (750, LANES[0])),
        (0, (700, 400), [wall(750, 20, 20, 40)], (820, LANES[0])),
    ],
)
def test_a_stream_takes_the_preys_lane_and_pounces_on_what_is_near_and_ahead(angle, prey, walls, goal):
    scene = PlainScene(*walls)
    unit = fodder(scene, 600, 80, angle, "border")
    heading = steered(scene, unit, scene.block(*prey, team="blue")).heading
    assert wrap(heading - bearing((600, 80), goal)) == approx(0)


def test_it_is_lost_while_it_gets_nowhere_and_recovers_in_sight_of_its_prey():
    scene = PlainScene(wall(760, 250, 20, 500))
    unit, hidden = fodder(scene, 600, 200, pattern="swarm"), scene.block(900, 200, team="blue")
    unit.course.last_seen, seen = (500, 200), scene.block(300, 200, team="blue")
    assert [steered(scene, unit, prey).lost / STEER_EVERY for prey in [hidden] * 3 + [seen] * 3] == [0, 1, 2, 1, 0, 0]
    assert steered(scene, unit, hidden).heading > 0.7


def test_it_steers_once_in_a_few_ticks_and_neighbours_take_turns():
    scene = PlainScene()
    crowd = [fodder(scene, 300, 100 + 90 * number, pattern="ring") for number in range(STEER_EVERY)]
    scene.block(900, 400, team="blue")
    for done in range(1, STEER_EVERY + 1):
        scene.run(1)
        assert sum(unit.course.pace < 1 for unit in crowd) == done


@mark.parametrize(("pattern", "age", "angle"), [("straight", 60, -45), ("straight", 600, 45), ("ring", 60, 45)])
def test_only_straight_fodder_bounces_off_a_wall_and_the_rest_slides(pattern, age, angle):
    scene = PlainScene()
    unit = fodder(scene, 600, 768, 45, pattern, age)
    fly_fodder(scene.world)
    assert (math.degrees(unit.box.angle), math.degrees(unit.course.heading)) == approx((angle, angle))
    assert (*unit.box.center, unit.core) == near(600 + 10 / math.sqrt(2), 780 - 8 * math.sqrt(2), 1000)


def test_a_sting_follows_the_damage_trait_and_waits_for_the_last_one():
    scene = PlainScene()
    crowd = [fodder(scene, 600, 400, speed=0, traits={"damage": 0.5}) for _ in range(2)]
    prey = scene.block(620, 400, team="blue")
    scene.run(STING_GAP)
    assert (lost(prey), [unit.core for unit in crowd]) == (6, [0, 1000])
    scene.run(1)
    assert lost(prey) == 12


def test_a_dash_smashes_fodder_through_its_thickest_plate():
    scene = PlainScene()
    unit, dasher = fodder(scene, 600, 400, speed=0, plates=plates(9, 1, 1, 1)), scene.block(620, 400, team="blue")
    dasher.dash.left = 5
    fly_fodder(scene.world)
    assert (unit.core, unit.fatal_blow.side, unit.fatal_blow.unit, lost(dasher)) == (0, "front", dasher.id, 0)


def test_fodder_that_is_pushed_through_a_wall_is_crushed():
    scene = PlainScene(wall(605, 400, 2, 200))
    unit = fodder(scene, 600, 400)
    fly_fodder(scene.world)
    assert unit.core == 0
