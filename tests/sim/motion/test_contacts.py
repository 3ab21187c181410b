"""Bounces, rams and dashes, to the number."""

import math

from msgspec.structs import replace
from pytest import approx, mark

from game.content.constants import ticks
from game.content.specs import Mount
from game.content.specs.units import Behavior, DashSpec, Role
from game.sim.combat.stalls import RAM_LOCK, ticks_open
from game.sim.command import Command
from game.sim.events import Bumped, Dashed, Struck, Warned
from game.sim.motion.contacts import BOUNCE, LOUD_BUMP, RAM_SPEED, RAM_WAIT, separate
from game.sim.motion.movement import BRAKE, COAST, COOLS_IN, REVERSE, TURN_RAMP, fly
from tests.plain import PlainScene, lost, near
from tests.scenario import only, wall


def along(angle, length, start=(0, 0)):
    return start[0] + length * math.cos(math.radians(angle)), start[1] + length * math.sin(math.radians(angle))


@mark.parametrize("angle", [0, 30, 120, 250])
@mark.parametrize("speed", [-100, 100, 200])
def test_two_hulls_part_by_their_masses_and_bounce_only_if_they_were_closing(angle, speed):
    scene, spot = PlainScene(), (600, 400)
    light, heavy = scene.block(*spot, angle), scene.block(*along(angle, 36, spot), angle, mass=3)
    (light.vx, light.vy), (heavy.vx, heavy.vy) = along(angle, speed / 2), along(angle, -speed / 2)
    separate(scene.world)
    change = max(speed, 0) * (1 + BOUNCE)
    assert (light.box.center, heavy.box.center) == (near(*along(angle, -3, spot)), near(*along(angle, 37, spot)))
    assert (light.vx, light.vy) == near(*along(angle, speed / 2 - change * 0.75))
    assert (heavy.vx, heavy.vy) == near(*along(angle, change * 0.25 - speed / 2))
    assert [bump.speed for bump in only(Bumped, scene.world.events)] == approx([speed] * (speed > LOUD_BUMP))


@mark.parametrize(("speed", "hazard", "places"), [(0, False, (598, 638)), (0, True, (600, 640))])
def test_two_bolted_hulls_share_the_way_and_a_hazard_floats(speed, hazard, places):
    scene = PlainScene()
    pair = scene.block(600, 400, speed=0), scene.block(636, 400, speed=speed, role=Role(hazard=hazard))
    separate(scene.world)
    assert tuple(unit.box.center[0] for unit in pair) == near(*places)


@mark.parametrize("angle", [0, 30, 250])
@mark.parametrize("speed", [-100, 100, 200])
def test_a_wall_returns_a_share_of_the_speed_and_a_hard_bump_ends_a_dash(angle, speed):
    scene, spot = PlainScene(wall(600, 400, 40, 300, angle=angle)), (600, 400)
    unit = scene.block(*along(angle, -32, spot), angle + 90)
    (unit.vx, unit.vy), unit.dash.left = along(angle, speed), 5
    separate(scene.world)
    assert unit.box.center == near(*along(angle, -35, spot))
    assert (unit.vx, unit.vy) == near(*along(angle, -speed * BOUNCE if speed > 0 else speed))
    loud = speed > LOUD_BUMP
    assert [bump.point for bump in only(Bumped, scene.world.events)] == [near(*along(angle, -20, spot))] * loud
    assert unit.dash.left == (0 if loud else 5)


@mark.parametrize("angle", [30, 200])
@mark.parametrize(
    ("speed", "warning", "dashing", "damage", "left"),
    [(1, 0, 5, 30, 5), (-1, 0, 5, 0, 5), (1, 1, 0, 0, 0), (1, 1, 5, 30, 0)],
)
def test_a_ram_needs_speed_and_a_warned_one_ends_its_charge(angle, speed, warning, dashing, damage, left):
    scene = PlainScene()
    rammer = scene.block(600, 400, angle, "blue", {"ram": 20, "damage": 0.5}, dash=DashSpec(speed=9, warning=warning))
    target = scene.block(*along(angle, 36, (600, 400)), angle)
    (rammer.vx, rammer.vy), rammer.dash.left = along(angle, RAM_SPEED + speed), dashing
    rammer.dash.warned = bool(warning)
    separate(scene.world)
    assert (lost(target), rammer.dash.left, rammer.status.ram_wait) == (damage, left, RAM_WAIT * bool(damage))
    assert [hit.side for hit in only(Struck, scene.world.events)] == ["rear"] * bool(damage)
    scene.run(2)
    assert rammer.status.ram_wait == (RAM_WAIT - 2) * bool(damage)


@mark.parametrize(
    ("start", "command", "wanted", "effort"),
    [
        (0, Command(thrust=1), (200, 0), 1),
        (0, Command(slide=1), (0, 100), 1),
        (100, Command(), (0, 0), COAST),
        (0.5, Command(thrust=-1), (-200 * REVERSE, 0), BRAKE),
        (-50, Command(thrust=-1), (-200 * REVERSE, 0), 1),
        (100, Command(thrust=0.5), (100, 0), 1),
    ],
)
@mark.parametrize("angle", [25, 70])
def test_velocity_follows_the_controls_by_the_hulls_agility(start, command, wanted, effort, angle):
    scene = PlainScene()
    unit = scene.block(600, 400, angle, agility=6, slide=0.5)
    unit.vx, unit.vy = along(angle, start)
    fly(scene.world, unit, command)
    forward, sideways = start + (wanted[0] - start) * effort / 10, wanted[1] * effort / 10
    assert (unit.vx, unit.vy) == approx(along(angle + 90, sideways, along(angle, forward)))


def test_a_turn_starts_gently_again_after_a_release_or_a_change_of_side():
    scene = PlainScene()
    unit, steps = scene.block(600, 400), []
    for turn in 1, 1, -1, -1, 0, -1:
        fly(scene.world, unit, Command(turn=turn))
        steps.append(math.degrees(unit.box.angle - unit.before.angle) / 3)
    first, second = TURN_RAMP[1:3]
    assert steps == approx([first, second, -first, -second, 0, -first])


@mark.parametrize(("overheat", "pause", "wait"), [(2, 0, 180), (2, COOLS_IN - 1, 180), (2, COOLS_IN, 60), (0, 0, 60)])
def test_a_dash_that_is_spent_as_soon_as_it_has_recharged_overheats(overheat, pause, wait):
    scene = PlainScene()
    unit = scene.block(600, 400, dash=DashSpec(speed=9, cooldown=1), traits={"overheat": overheat})
    (first,) = only(Dashed, scene.run(1, unit, dash=True))
    scene.run(59 + pause)
    (second,) = only(Dashed, scene.run(1, unit, dash=True))
    assert (first.overheated, second.overheated, unit.dash.wait) == (False, wait > 60, wait)


def test_overheats_in_a_row_add_up_to_a_limit_and_one_cool_dash_ends_them():
    scene, waits = PlainScene(), []
    unit = scene.block(600, 400, dash=DashSpec(speed=9, cooldown=0.5), traits={"overheat": 1})
    for pause in (0, 0, 0, 0, 0, COOLS_IN, 0):
        scene.run(1, unit, dash=True)
        waits.append(unit.dash.wait)
        scene.run(unit.dash.wait - 1 + pause)
    assert waits == [30, 60, 90, 120, 150, 150, 30]


def test_a_dash_that_was_given_back_does_not_overheat():
    scene = PlainScene()
    unit = scene.block(600, 400, dash=DashSpec(speed=9, cooldown=1), traits={"overheat": 2})
    assert [each.overheated for each in only(Dashed, scene.run(70, unit, dash=True))] == [False, True]
    unit.dash.wait = 0
    assert [each.overheated for each in only(Dashed, scene.run(1, unit, dash=True))] == [False]


def test_a_warned_dash_brakes_first_locks_and_then_charges_straight_ahead():
    scene = PlainScene()
    unit = scene.block(600, 400, 30, dash=DashSpec(speed=600, time=0.1, warning=1), traits={"dash_time": 1})
    unit.vx = 100
    events = scene.run(2, unit, dash=True, slide=1)
    assert (unit.vx, unit.vy) == approx((100 * (1 - 4 * BRAKE / 60) ** 2, 0))
    events += scene.run(60 - RAM_LOCK - 2, unit, dash=True)
    assert unit.vx > 0
    events += scene.run(RAM_LOCK, unit, dash=True)
    assert (unit.vx, unit.vy) == (0, 0)
    assert [type(event) for event in events] == [Warned]
    assert [dash.angle for dash in only(Dashed, scene.run(1))] == [approx(math.radians(30))]
    assert (unit.vx, unit.vy, unit.dash.left, unit.dash.wait) == approx((*along(30, 600), 12, 90))


@mark.parametrize("control", ["fire", "dash"])
@mark.parametrize(("recovery", "longer", "stall"), [(0, 0, 0), (0.2, 0, 12), (0.2, -0.5, 6)])
def test_a_unit_stalls_for_a_while_after_an_attack_that_misses(control, recovery, longer, stall):
    scene = PlainScene()
    warning = 0.1  # Only what is announced counts as an attack.
    keys = {"mounts": (Mount(weapon="gun"),), "dash": DashSpec(speed=100, warning=warning)}
    unit = scene.block(600, 400, traits={"stall_time": longer}, ai=Behavior(recovery=recovery), **keys)
    unit.guns[0].weapon = replace(unit.guns[0].weapon, warning=warning)
    stalled = [ticks_open(unit) > 0]
    for tick in range(40):
        scene.run(1, unit, **{control: not tick})
        stalled.append(ticks_open(unit) > 0)
    flight = ticks(unit.spec.dash.time) if control == "dash" else 0  # A charge gives no opening until it ends.
    before = 1 + ticks(warning) + flight
    assert stalled == [False] * before + [True] * stall + [False] * (41 - before - stall)
