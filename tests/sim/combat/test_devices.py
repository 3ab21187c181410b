"""Where each kind of device flies, and what it shoots, blocks, cuts and sets off."""

import math

from pytest import approx, mark

from game.content.constants import DT
from game.content.specs import Traits
from game.content.specs.cards import CardSpec, DeviceSpec
from game.content.specs.effects import Blast, Effect, Restore
from game.sim.combat.cards.devices import (
    ARMING,
    DRAG,
    FOLLOW,
    HUNT_TURN,
    LONGEST_WIRE,
    LOOK_EVERY,
    SPRING,
    work_devices,
)
from game.sim.events import Flared
from game.sim.unit import Cause
from game.sim.world import Device
from tests.plain import PlainScene, lost, near, plates
from tests.scenario import only, wall


class Rig(PlainScene):
    """A hull at (600, 400) that faces down, and its devices, which work while all else stands still."""

    def __init__(self, *points, walls=(), traits=None, effects=(), **keys):
        super().__init__(*walls)
        card = CardSpec(name="card", title="", blurb="", traits=Traits(**traits or {}), effects=effects)
        self.me, spec = self.block(600, 400, 90, "blue", held=[card]), DeviceSpec(name="it", shape="drone", **keys)
        self.all = [Device(self.world.next_device_id(), spec, self.me.id, Cause("", 1), at, 0.0) for at in points]
        self.world.devices, self.it = list(self.all), self.all[0]

    def work(self, ticks=1):
        for _ in range(ticks):
            self.world.tick += 1
            self.me.age += 1
            work_devices(self.world, self.me)


def test_fixed_devices_spread_evenly_about_their_bearing():
    rig = Rig(*[(0, 0)] * 3, motion="fixed", distance=50, bearing=90, spacing=90)
    rig.work()
    assert [each.point for each in rig.all] == [near(600, 450), near(550, 400), near(600, 350)]
    assert [math.degrees(each.angle) for each in rig.all] == approx([90, 180, 270])


@mark.parametrize("motion", ["wing", "flank"])
def test_a_wingman_or_an_idle_flanker_eases_toward_its_place(motion):
    rig = Rig((600, 400), motion=motion, distance=100)
    rig.work()
    assert (rig.it.point, rig.it.angle) == (near(600, 400 + 100 * FOLLOW), rig.me.box.angle)


def test_orbiting_devices_keep_their_pace_and_stay_opposite():
    rig = Rig((0, 0), (0, 0), motion="orbit", distance=80, speed=540)
    rig.work(10)
    assert [each.point for each in rig.all] == [near(600, 480), near(600, 320)]


@mark.parametrize(("distance", "pull"), [(200, 0), (60, 40 * SPRING)])
def test_a_chain_pulls_only_when_it_is_stretched(distance, pull):
    rig = Rig((660, 480), motion="swing", distance=distance)
    rig.it.velocity = (3, -2)
    rig.work()
    dx, dy = 3 - 0.6 * pull, -2 - 0.8 * pull
    assert (rig.it.point, rig.it.velocity) == (approx((660 + dx, 480 + dy)), approx((dx * DRAG, dy * DRAG)))


@mark.parametrize(("start", "turn"), [(0.0, HUNT_TURN), (math.pi / 2 + 0.01, -0.01)])
def test_a_hunter_turns_toward_its_target_at_a_limited_rate(start, turn):
    rig = Rig((800, 200), motion="hunt", speed=300)
    rig.it.target, rig.it.angle = rig.block(800, 600).id, start
    rig.work()
    assert rig.it.angle == approx(start + turn)
    assert rig.it.point == approx((800 + 5 * math.cos(start + turn), 200 + 5 * math.sin(start + turn)))


def test_a_device_looks_only_now_and_then_and_passes_over_what_it_cannot_hurt():
    rig = Rig((800, 400), motion="hunt")
    rig.block(860, 400, sealed=("rear",)).sealed = ("rear",)
    enemy = rig.block(800, 600)
    rig.work(LOOK_EVERY - rig.it.id - 1)
    assert rig.it.target == 0
    rig.work()
    assert rig.it.target == enemy.id
    enemy.core = 0
    rig.world.units = [rig.me, enemy]
    rig.work(LOOK_EVERY)
    assert rig.it.target == 0


@mark.parametrize(("sealed", "station"), [((), (925, 400)), (("rear",), (1000, 325))])
def test_a_flanker_prefers_an_armored_enemy_and_takes_post_at_its_open_side(sealed, station):
    rig = Rig((600, 400), motion="flank", distance=50, speed=600, weapon="gun")
    rig.block(600, 600)
    armored = rig.block(1000, 400, plates=plates(9, 9, 9, 9))
    armored.sealed = sealed
    rig.work(10)
    before = rig.it.point
    rig.work()
    assert math.dist(before, rig.it.point) == approx(10, abs=0.1)
    rig.work(60)
    assert (rig.it.target, rig.it.point) == (armored.id, near(*station))


def test_a_sentry_leads_its_target_and_fires_at_the_escorts_rate():
    rig = Rig((800, 400), weapon="gun", traits={"escort_rate": 0.5})
    enemy = rig.block(1100, 400)
    rig.it.target, enemy.vy = enemy.id, 600
    counts = []
    for _ in range(41):
        rig.work()
        counts.append(len(rig.world.shots))
    assert counts == [1] * 20 + [2] * 20 + [3]
    shot = rig.world.shots[0]
    assert (shot.x, shot.y, shot.dx, shot.counts) == (800, 400, approx(shot.dy), False)


@mark.parametrize("hindrance", ["range", "wall", "seal", "ceasefire"])
def test_a_sentry_wastes_no_shot(hindrance):
    rig = Rig((800, 400), weapon="gun", walls=[wall(900, 400, 10, 99)] * (hindrance == "wall"))
    enemy = rig.block(1121 if hindrance == "range" else 1000, 400)
    rig.it.target, rig.world.ceasefire = enemy.id, hindrance == "ceasefire"
    enemy.sealed = ("rear",) * (hindrance == "seal")
    rig.work()
    assert not rig.world.shots


@mark.parametrize("angle", [0, 40, 90, 225])
@mark.parametrize(
    ("along", "across", "stopped"),
    [(15, 9, True), (15, -11, False), (39, 0, True), (41, 0, False), (-9, 0, True), (-11, 0, False)],
)
def test_a_shield_stops_a_shot_whose_next_step_touches_its_circle(angle, along, across, stopped):
    rig = Rig((800, 300), shots="stop", radius=10)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    start = 800 - along * cos + across * sin, 300 - along * sin - across * cos
    hostile, own = (rig.shot(*start, angle, travel=30, team=team) for team in ("red", "blue"))
    rig.work()
    assert (hostile.life == 0, own.life, len(only(Flared, rig.world.events))) == (stopped, 200, stopped)
    assert not rig.world.triggers


def test_two_shields_return_a_shot_once_and_that_counts_as_a_glance():
    rig = Rig((800, 300), (800, 300), shots="return")
    shot = rig.shot(790, 300, team="red")
    rig.work()
    assert (shot.team, shot.dx, [trigger.kind for trigger in rig.world.triggers]) == ("blue", -15, ["glance"])


def test_a_blade_cuts_by_the_second_until_its_time_is_up():
    rig = Rig((800, 400), cuts=30, seconds=0.5, traits={"escort_rate": 1})
    enemy = rig.block(825, 400)
    rig.work(29)
    assert (rig.world.devices, lost(enemy)) == ([rig.it], approx(60 * 28 * DT))
    rig.work()
    assert (rig.world.devices, lost(enemy)) == ([], approx(30))


def test_a_mine_arms_first_and_waits_for_an_enemy_that_it_can_hurt():
    effect = Effect(trigger="mine", actions=(Restore(),))
    for shield, expected in (0, 7), (99, 0):
        rig = Rig((800, 400), fuse=50, blast=(Blast(radius=60, damage=7),), effects=(effect,))
        enemy = rig.block(840, 400)
        enemy.status.shield = shield
        rig.work(ARMING - 1)
        assert not lost(enemy)
        rig.work(2)
        assert (lost(enemy), len(rig.world.devices)) == (expected, not expected)
        assert [trigger.kind for trigger in rig.world.triggers] == ["hit", "mine"] * bool(expected)


def test_a_tether_burns_from_the_hull_at_the_escorts_rate():
    rig = Rig((700, 400), tether=10, traits={"escort_rate": 0.5})
    rig.work()
    assert [(burn.start, burn.end, burn.damage) for burn in rig.world.burns] == [((600, 400), (700, 400), 15)]


def test_wires_join_only_mines_that_are_near_and_in_sight():
    points = (710 + LONGEST_WIRE, 100), (700, 100), (700, 300), (700, 400)
    rig = Rig(*points, walls=[wall(700, 200, 60, 10)], fuse=20, traits={"tripwire": 12})
    rig.work()
    assert [(burn.start, burn.end, burn.damage, burn.cause.card) for burn in rig.world.burns] == [
        ((700, 300), (700, 400), 12, "card"),
        ((700, 400), (600, 400), 12, "card"),
    ]


def test_escorts_come_out_once_and_go_with_their_hull():
    scene = PlainScene(devices=[DeviceSpec(name="mate", shape="drone")])
    card = CardSpec(name="card", title="", blurb="", devices=("mate",))
    first, second = (scene.block(x, 400, held=[card]) for x in (300, 600))
    scene.run(3)
    assert [(device.id, device.owner) for device in scene.world.devices] == [(1, first.id), (2, second.id)]
    first.core = 0
    scene.run(2)
    assert [device.owner for device in scene.world.devices] == [second.id]
