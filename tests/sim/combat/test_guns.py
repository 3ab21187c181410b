"""Muzzles, guns and launchers, what a blow reports, and how a shot leaves what turns it."""

import math

from msgspec.structs import replace
from pytest import approx, mark

from game.collision import Box, Hit
from game.content.specs import Beam, Launcher, Mender, Mount
from game.content.specs.cards import CardSpec
from game.content.specs.effects import Effect, Restore
from game.content.specs.units import Role
from game.sim.combat.beams import moments
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.combat.firing import LAUNCH_TIME, launch, muzzle
from game.sim.combat.shot_steering import RETURNED, home, outrun
from game.sim.combat.shots import MIRROR_WEAR
from game.sim.events import Absorbed, CoverBroke, Deflected, Fired, PlateBroke, Ricochet, ShotHistory, Struck, Warned
from game.sim.step import BOUNDARY_DAMAGE
from game.sim.unit import OWN
from game.sim.vectors import box_between, mirrored
from game.sim.world import Trigger
from tests.plain import GUN, PlainScene, lost, near, plates
from tests.scenario import only, wall

BAY = Launcher(name="bay", cooldown=1, unit="block", limit=1)
LISTENER = CardSpec(name="card", title="", blurb="", effects=(Effect(trigger="mine", actions=(Restore(),)),))


def armed(weapon, *walls, trigger="fire", **keys):
    scene = PlainScene(*walls, weapons=[weapon])
    return scene, scene.block(600, 400, team="blue", mounts=(Mount(weapon=weapon.name, trigger=trigger),), **keys)


@mark.parametrize(
    ("keys", "point"),
    [
        ({}, (0, 20)),
        ({"barrel": 5, "offset": 0.5}, (-5, 25)),
        ({"angle": 180}, (0, -20)),
        ({"angle": 90, "offset": 0.5}, (-10, 0)),
        ({"angle": -45, "offset": 0.5}, (10, 15)),
        ({"angle": 20}, (-20 * math.tan(math.radians(20)), 20)),
    ],
)
def test_a_muzzle_is_where_its_line_leaves_the_hull(keys, point):
    place, angle = muzzle(Box((0, 0), (20, 10), math.pi / 2), Mount(weapon="gun", **keys))
    assert (*place, math.degrees(angle)) == near(*point, 90 + keys.get("angle", 0))


@mark.parametrize(("spacing", "start"), [(10, (620, 400)), (120, (600, 400))])
def test_pellets_fan_evenly_from_the_muzzle_and_a_ring_from_the_middle(spacing, start):
    scene, me = armed(replace(GUN, pellets=3, spacing=spacing))
    (fired,) = scene.run(1, me, fire=True)
    shots = scene.world.shots
    assert [math.degrees(math.atan2(shot.dy, shot.dx)) for shot in shots] == near(-spacing, 0, spacing)
    assert [(shot.x - shot.dx, shot.y - shot.dy, shot.life) for shot in shots] == [near(*start, 29)] * 3
    assert (fired.shots, me.since_fired, [shot.id for shot in shots]) == (3, 0, [1, 2, 3])


def test_a_gun_warns_then_fires_then_cools():
    scene, me = armed(replace(GUN, warning=0.1))
    log = [(tick, type(event)) for tick in range(43) for event in scene.run(1, me, fire=True)]
    assert log == [(0, Warned), (6, Fired), (36, Warned), (42, Fired)]
    scene.run(6)
    assert me.guns[0].progress == approx(0.2)


@mark.parametrize(("trigger", "burnt"), [("fire", 6), ("laser", 12)])
def test_a_beam_follows_both_damage_traits_and_only_the_laser_burns_longer(trigger, burnt):
    beam = Beam(name="ray", cooldown=9, damage=60, half_width=4, burn=0.1)
    scene, me = armed(beam, trigger=trigger, traits={"damage": 0.5, "beam_damage": 1, "beam_time": 1, "charges": 1})
    enemy = scene.block(900, 400)
    hits = only(Struck, scene.run(20, me, **{trigger: True}))
    assert (lost(enemy), me.laser.charges) == (approx(3 * burnt), trigger == "fire")
    assert (*hits[0].origin, hits[0].length, hits[0].beam) == near(620, 400, 900, True)


def test_a_beam_is_traced_often_enough_that_no_hull_fits_between_two_moments():
    unit = PlainScene().block(600, 400)
    unit.box = Box((610, 400), (20, 15), -0.1)
    assert moments(unit, 14, 1000) == [1, 0.75, 0.5, 0.25]


def test_a_mender_repairs_by_the_second_and_lets_go_of_the_healed():
    scene, me = armed(Mender(name="kit", cooldown=0, repair=60, reach=200), trigger="auto")
    ally = scene.block(700, 400, team="blue")
    ally.core -= 2.5
    scene.run(2)
    assert (lost(ally), me.status.mending) == (approx(0.5), ally.id)
    scene.run(2)
    assert (lost(ally), me.status.mending) == (0, 0)


@mark.parametrize("walled", [False, True])
@mark.parametrize("must", [False, True])
def test_a_launch_into_a_wall_is_skipped_unless_it_must_happen(walled, must):
    scene, me = armed(BAY, *[wall(665, 400, 10, 100)] * walled)
    launch(scene.world, me, BAY, me.guns[0].mount, OWN, must)
    comes = must or not walled
    assert [(each.point == (646, 400), each.left) for each in scene.world.arrivals] == [
        (not walled, LAUNCH_TIME)
    ] * comes
    assert [event.shots for event in only(Fired, scene.world.events)] == [0] * comes


def test_a_blow_reports_its_broken_plate_and_the_triggers_of_both_sides():
    scene = PlainScene()
    me, target = (
        scene.block(0, 0, team="blue", held=[LISTENER]),
        scene.block(600, 400, held=[LISTENER], plates=plates(5, 5, 5, 5)),
    )
    kinds = []
    for side, damage in ("front", 2), ("front", 4), ("front", 1), ("left", 5000):
        strike(
            scene.world, target, Hit(0, (620, 400), (1, 0), side), Blow(me.id, "gun", damage, (0, 0), 0, 1, actor=me)
        )
        kinds.append(" ".join(trigger.kind for trigger in scene.world.triggers))
        scene.world.triggers.clear()
    assert kinds == ["hurt hit", "hurt plate_lost hit plate_broken", "hurt hit", "hit plate_broken kill"]
    events = scene.world.events
    assert [(hit.damage, hit.core_damage) for hit in only(Struck, events)] == [(2, 0), (4, 1), (1, 1), (1003, 998)]
    assert [each.ends for each in only(PlateBroke, events)] == [
        (near(620, 385), near(620, 415)),
        (near(580, 385), near(620, 385)),
    ]


@mark.parametrize(
    ("first", "second", "kind"),
    [("rear", "front", "rear"), ("front", "left", "flank"), ("left", "rear", "rear"), ("left", "front", "flank")],
)
def test_a_kill_by_a_second_strike_counts_as_the_first_hits_on_the_better_side(first, second, kind):
    scene = PlainScene()
    me, target = scene.block(0, 0, team="blue"), scene.block(600, 400)
    follows = Trigger("hit", me, OWN, (0, 0), 0, by="beam", side=first, weapon="ray")
    strike(
        scene.world, target, Hit(0, (0, 0), (1, 0), second), Blow(me.id, "rend", 5000, (0, 0), 0, 1, follows=follows)
    )
    assert (target.fatal_blow.kind, target.fatal_blow.weapon, target.fatal_blow.beam) == (kind, "ray", True)


def test_a_hit_tells_the_ledger_what_the_shot_had_been_through():
    scene = PlainScene()
    scene.block(600, 400), scene.block(615, 420)
    shot = scene.shot(570, 410, travel=40, pierce=1)
    events = scene.run(1)
    assert [hit.first for hit in only(Struck, events)] == [True, False]
    assert [each.shot for each in scene.world.card_events] == [
        ShotHistory(10, (), True, False, p, 0) for p in (False, True)
    ]
    assert shot.life == 0


@mark.parametrize(("side", "kills", "worth"), [("rear", False, 0.25), ("left", False, 0), ("left", True, 0.4)])
def test_a_boss_pays_charge_by_damage_from_behind_and_a_flank_only_for_the_kill(side, kills, worth):
    scene = PlainScene()
    me = scene.block(0, 0, team="blue", traits={"boss_charge": 0.5, "flank_charge": 0.4, "charge_rate": 1})
    boss = scene.block(600, 400, role=Role(boss=True), plates=plates(1, 1, 1, 1))
    strike(scene.world, boss, Hit(0, (0, 0), (1, 0), side), Blow(me.id, "gun", 5000 if kills else 50, (0, 0), 0, 1))
    assert me.laser.meter == approx(2 * worth)


def test_a_mirror_plate_returns_a_slower_and_weaker_shot_and_wears():
    scene = PlainScene()
    mirror = scene.block(600, 400, 210, plates=plates(50, 0, 0, 0), traits={"mirror": True, "damage": 1})
    shot = scene.shot(600 - 30 * math.sqrt(0.75), 385, 30)
    dx, dy = shot.dx, shot.dy
    events = scene.run(1)
    assert (shot.dx, shot.dy, shot.damage) == approx((-dx * RETURNED, -dy * RETURNED, 10 * RETURNED))
    assert (shot.team, shot.bounces, shot.ricochets, shot.straight, shot.homed) == ("red", 1, 0, 0, 0)
    assert [(hit.damage, hit.first) for hit in only(Struck, events)] == [(10 * MIRROR_WEAR, False)]
    assert [(each.team, each.off_plate) for each in only(Ricochet, events)] == [("blue", True)]
    assert scene.world.card_events == [Deflected(mirror.id, "mirror", 10 * (1 - MIRROR_WEAR))]


def test_a_shot_ends_on_cover_or_a_shield_and_says_which():
    scene = PlainScene(wall(600, 200, 20, 20, kind="cover", strength=10))
    scene.block(600, 400).status.shield = 9
    scene.shot(580, 200), scene.shot(566, 400)
    events = scene.run(1)
    assert [each.by_shield for each in only(Absorbed, events)] == [False, True]
    assert [each.point for each in only(CoverBroke, events)] == [(600, 200)]


def test_a_homing_steering_at_its_rate_toward_the_enemy_nearest_its_line_and_looks_again_later():
    scene = PlainScene()
    scene.block(500, 330)
    scene.block(900, 700).status.shield = 9
    target, shot = scene.block(900, 800), scene.shot(300, 300, 30, homing=60)
    shot.leaving = -1
    assert home(scene.world, shot) and (shot.quarry, shot.leaving) == (target.box.center, 0)
    assert (math.atan2(shot.dy, shot.dx), shot.curved) == approx((math.radians(31), math.radians(1)))
    scene.world.units.clear()
    assert [home(scene.world, shot) for _ in range(6)] == [True] * 4 + [False] * 2


@mark.parametrize("angle", [0.5, 2.5])
@mark.parametrize(("slide", "turn", "speed"), [(0, 0, 2), (6, 0, 7), (6, -0.2, 9), (6, 0.2, 5)])
def test_a_shot_leaves_a_moving_face_a_little_faster_than_the_face_follows(angle, slide, turn, speed):
    scene, (nx, ny) = PlainScene(), (math.cos(angle), math.sin(angle))
    body, shot = scene.block(600, 400), scene.shot(0, 0, math.degrees(angle) + 180, travel=2)
    body.before = Box((600 - slide * nx, 400 - slide * ny), (20, 15), angle - turn)
    body.box = Box((600, 400), (20, 15), angle)
    outrun(shot, body, Hit(1, (600 + 19 * nx - 10 * ny, 400 + 19 * ny + 10 * nx), (nx, ny), "front"), 1)
    assert (shot.x, shot.y) == near(600 + 20 * nx - 10 * ny, 400 + 20 * ny + 10 * nx)
    assert (shot.dx, shot.dy) == approx((speed * nx, speed * ny))


def test_the_boundary_burns_the_outer_side_by_a_share_of_the_hull_each_second():
    scene = PlainScene()
    unit = scene.block(200, 390, plates=plates(0, 0, 200, 0))
    scene.world.safe_zone = Box((760, 390), (100, 100))
    hits = only(Struck, scene.run(60))
    assert lost(unit) == approx(1200 * BOUNDARY_DAMAGE)
    assert {(hit.unit, hit.side, hit.origin, hit.length) for hit in hits} == {(0, "rear", (150, 390), 50)}


def test_a_point_has_its_image_in_a_mirror_and_a_box_turns_the_short_way():
    assert mirrored((5, 2), (1, 1), math.pi / 4) == near(0, -3)
    halfway = box_between(Box((2, 4), (1, 1), 3), Box((10, 20), (1, 1), -3), 0.25)
    assert (*halfway.center, halfway.angle) == approx((4, 8, 3 + (math.tau - 6) / 4))


@mark.parametrize("must", [False, True])
def test_at_its_limit_a_launch_that_must_happen_replaces_the_oldest(must):
    bay = replace(BAY, limit=2)
    scene, me = armed(bay)
    for _ in range(2):
        launch(scene.world, me, bay, me.guns[0].mount, OWN, False)
    scene.run(LAUNCH_TIME)
    launch(scene.world, me, bay, me.guns[0].mount, OWN, must)
    assert ([unit.core > 0 for unit in scene.world.units[1:]], len(scene.world.arrivals)) == ([not must, True], must)
