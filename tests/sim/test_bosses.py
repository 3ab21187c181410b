"""The rules of parts and phases, on a small boss of the tests' own."""

import math

import pytest
from msgspec.structs import replace

from game.collision.shapes import moved
from game.content.specs import Beam, Mount, Phase, Traits, UnitSpec
from game.content.specs.units import BossFight, Part, Role
from game.sim.border import inset_of
from game.sim.events import BOUNDARY, Absorbed, Destroyed, PhaseChanged, Spawned, Struck
from game.sim.parts.assembly import parts_of
from game.sim.parts.downfall import THROES
from game.sim.parts.phases import PATROL_EVERY, PHASE_SHIELD, whole_left
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import blueprint_of, child_blueprint, spawn
from game.sim.unit import OWN
from game.view.openings import lures, open_sides, vantage
from tests.scenario import Scene, only, shipped, wall

BLOCK = UnitSpec(name="block", title="Block", look="scout", length=40, width=40, core=100, speed=0, turn_rate=90)
RAY = Beam(name="ray", damage=60, half_width=30, warning=0.5, lock=0.5, burn=1, cooldown=9)
POD = Part(unit="block", at=(0, 100), vital=True)
ANGRY = Phase(parts_left=0, hint="", mounts=(), turn_rate=90, escorts=("scout",))


def rig(*parts, walls=(), block=BLOCK, ray=RAY, settle=90, **more):
    """A boss in the middle of the field, facing right, and a player far behind it."""
    scene, content = Scene(*walls), shipped()
    units, weapons = content.units | {"block": block}, content.weapons | {"ray": ray}
    scene.world.content = replace(content, units=units, weapons=weapons)
    fight = BossFight(**{key: more.pop(key) for key in BossFight.__struct_fields__ if key in more})
    more = {"speed": 200} | more
    spec = replace(BLOCK, name="boss", role=Role(boss=True), boss_fight=fight, parts=parts, score=10, **more)
    boss = spawn(scene.world, blueprint_of(spec, "red", "idle"), (760, 390), 0)
    scene.hunter = scene.player(100, 700)
    scene.run(settle)
    return scene, boss, *parts_of(scene.world, boss)


def wreck(scene, unit):
    scene.shot(*unit.box.center, damage=1e4)
    return scene.run(1)


def test_a_rigid_pair_turns_with_its_holder():
    scene, boss, right, left = rig(replace(POD, paired=True))
    scene.run(40, boss, turn=1)
    x, y = math.cos(boss.box.angle), math.sin(boss.box.angle)
    assert boss.box.angle > 0.5
    assert right.box.center == pytest.approx((760 - 100 * y, 390 + 100 * x))
    assert left.box.center == pytest.approx((760 + 100 * y, 390 - 100 * x))


def test_an_orbit_keeps_its_radius_and_pace_whichever_way_the_holder_turns():
    scene, boss, moon = rig(Part(unit="block", joint="orbiting", at=(100, 0), spin=90))
    x, y = moon.box.center
    scene.run(120, boss, turn=-1)
    assert moon.box.center == pytest.approx((1520 - x, 780 - y))
    assert math.dist(moon.box.center, boss.box.center) == pytest.approx(100)


@pytest.mark.parametrize(("arc", "heading"), [(180, math.atan2(210, -660)), (30, math.radians(30))])
def test_a_part_aims_as_far_as_its_arc_allows(arc, heading):
    *_, gun = rig(replace(POD, arc=arc), settle=200)
    assert gun.box.angle == pytest.approx(heading)


def test_a_trail_closes_up_when_a_link_is_lost():
    scene, boss, first, middle, last = rig(Part(unit="block", joint="trailing", count=3))
    scene.run(80, boss, thrust=1)
    assert math.dist(first.box.center, last.box.center) == pytest.approx(80)
    wreck(scene, middle)
    scene.run(30, boss, thrust=1)
    assert math.dist(first.box.center, last.box.center) == pytest.approx(40)


@pytest.mark.parametrize(("turn", "sealed"), [(0, {"left", "right"}), (1, {"right"}), (-1, {"left"})])
def test_a_link_bares_only_the_outside_of_a_bend(turn, sealed):
    scene, boss, link = rig(Part(unit="block", joint="trailing", bares=5))
    scene.run(60, boss, thrust=1, turn=turn)
    assert set(link.sealed) == sealed


def test_a_guarded_edge_stops_shots_until_its_guard_is_gone_which_slows_the_holder():
    scene, boss, pod = rig(replace(POD, guards=("rear",), slows=0.5))
    scene.shot(700, 390)
    assert only(Absorbed, scene.run(5)) and boss.core == 100
    assert "rear" not in open_sides(boss)
    wreck(scene, pod)
    scene.shot(700, 390)
    assert only(Struck, scene.run(5)) and boss.turn_rate == math.radians(45)
    assert "rear" in open_sides(boss)


def test_a_part_s_laser_pins_its_holder_and_spares_it():
    scene, boss, gun = rig(Part(unit="block", at=(-100, 0)), block=replace(BLOCK, mounts=(Mount(weapon="ray"),)))
    scene.run(1, boss, fire=True)
    scene.run(60, boss, thrust=1, turn=1)
    assert gun.guns[0].stage == "burning"
    assert (boss.box.center, boss.box.angle, boss.core) == ((760, 390), 0, 100)


@pytest.mark.parametrize(("backfire", "left"), [(0, 100), (1, 40)])
def test_a_beam_that_backfires_burns_its_own_hull_off_the_marked_mirror(backfire, left):
    mirror, ray = wall(1200, 390, 20, 200, kind="mirror"), replace(RAY, backfire=backfire)
    scene, boss, _ = rig(POD, walls=[mirror], ray=ray, mounts=(Mount(weapon="ray"),), phases=(ANGRY,), lure="stand")
    (lure,) = lures(scene.world, boss, scene.hunter)
    assert lure.point == pytest.approx((1120, 390), abs=0.1)
    scene.run(100, boss, fire=True)
    assert boss.core == pytest.approx(left)


def test_a_shot_at_a_marked_mirror_banks_into_the_boss():
    scene, boss = rig(walls=[wall(760, 10, 1400, 20, kind="mirror")], lure="aim")
    hunter = scene.player(400, 390)
    (lure,) = lures(scene.world, boss, hunter)
    scene.shot(400, 390, math.degrees(math.atan2(lure.point[1] - 390, lure.point[0] - 400)))
    assert [(hit.target, hit.bounces) for hit in only(Struck, scene.run(70))] == [(boss.id, 1)]


def test_a_hunter_with_no_bank_is_shown_a_place_that_has_one():
    scene, boss = rig(walls=[wall(760, 10, 1400, 20, kind="mirror")], lure="aim")
    hunter = scene.player(boss.box.center[0], 100)
    assert lures(scene.world, boss, hunter) == []
    (place,) = vantage(scene.world, boss, hunter)
    assert lures(scene.world, boss, scene.player(*place.point))


def test_a_boss_neither_takes_harm_nor_fires_during_its_entrance():
    scene, boss, pod = rig(POD, entrance=2, mounts=(Mount(weapon="ray", trigger="auto"),))
    assert only(Struck, wreck(scene, boss) + wreck(scene, pod)) == []
    assert boss.guns[0].stage == "cooling"


def test_the_bar_gives_each_phase_an_equal_stretch():
    scene, boss, right, left = rig(replace(POD, paired=True), phases=(ANGRY,))
    wreck(scene, right)
    assert whole_left(scene.world, boss) == 0.75
    assert len(only(PhaseChanged, wreck(scene, left))) == 1
    assert boss.status.shield == PHASE_SHIELD
    boss.core = 50
    assert whole_left(scene.world, boss) == 0.25


def test_a_phase_moves_the_parts_that_it_has_and_grows_the_rest():
    phase = replace(ANGRY, parts_left=None, below=0.5, parts=(Part(unit="block", at=(0, -150), paired=True),))
    scene, boss, pod = rig(POD, phases=(phase,))
    boss.core = 50
    scene.run(90)
    moved, grown = parts_of(scene.world, boss)
    assert moved is pod
    assert (*moved.box.center, *grown.box.center) == pytest.approx((760, 240, 760, 540))


def test_a_boss_goes_up_from_its_outermost_part_to_its_hull():
    scene, boss, near, far = rig(POD, replace(POD, at=(200, 0)))
    ticks = [wreck(scene, boss)] + [scene.run(1) for _ in range(THROES)]
    deaths = [[(death.unit, death.bounty) for death in only(Destroyed, events)] for events in ticks]
    assert [each for each in deaths if each] == [[(far.id, 0)], [(near.id, 0)], [(boss.id, 10)]]


def test_a_boss_that_falls_with_its_last_enemy_goes_at_once():
    scene, boss, _ = rig(POD)
    scene.hunter.core = 0
    wreck(scene, boss)
    assert scene.world.units == []


def test_escorts_still_on_their_way_never_arrive_once_their_boss_has_fallen():
    scene, boss, pod = rig(POD, phases=(ANGRY,))
    wreck(scene, pod)
    assert len(scene.world.arrivals) == 1
    boss.status.shield = 0
    assert only(Spawned, wreck(scene, boss) + scene.run(100)) == []


def test_the_parts_of_a_lesser_unit_fall_with_it_at_once():
    scene, boss, _ = rig(POD)
    boss.spec = replace(boss.spec, role=replace(boss.spec.role, boss=False))
    assert len(only(Destroyed, wreck(scene, boss))) == 2


@pytest.mark.parametrize(("place", "sent"), [((100, 700), True), ((400, 390), False)])
def test_a_patrol_comes_only_for_a_drone_at_the_border_and_is_worth_nothing(place, sent):
    scene, boss = rig(POD, phases=(ANGRY,), patrol="skimmer", settle=0)
    scene.hunter.box = moved(scene.hunter.box, place, 0)
    scene.run(PATROL_EVERY)
    patrol = {(arrival.blueprint.parent, arrival.blueprint.bounty) for arrival in scene.world.arrivals}
    assert patrol == ({(boss.id, 0)} if sent else set())


def burning(depth=100):
    scene, boss, pod = rig(POD, phases=(replace(ANGRY, burns_border=depth, escorts=()),), patrol="skimmer")
    scene.hunter.core = 10_000
    wreck(scene, pod)
    return scene, boss


@pytest.mark.parametrize(("inset", "burnt"), [(90, True), (110, False)])
def test_a_phase_burns_the_border_to_its_depth_after_time_to_leave(inset, burnt):
    scene, _ = burning(100)
    scene.hunter.box = moved(scene.hunter.box, (400, inset), 0)
    assert not only(Struck, scene.run(150))
    assert {hit.weapon for hit in only(Struck, scene.run(2 * PATROL_EVERY))} == ({BOUNDARY} if burnt else set())


def test_the_border_stops_burning_with_the_killing_blow():
    scene, boss = burning()
    scene.run(300)
    boss.core = 0
    scene.run(1)
    assert not only(Struck, scene.run(60))


def test_nothing_arrives_where_the_border_burns():
    scene, _ = burning(200)
    scene.run(500)
    points = [announce(scene.world, scene.hunter.blueprint).point for _ in range(30)]
    assert min(inset_of((), point) for point in points) > 200


@pytest.mark.parametrize("lost_earlier", [False, True])
@pytest.mark.parametrize("kind", ["part", "escort"])
def test_all_that_a_part_or_an_escort_fired_or_laid_goes_with_the_killing_blow(kind, lost_earlier):
    scene, boss, pod, _ = rig(POD, Part(unit="block", at=(0, -100)))
    world = scene.world

    def child_of(parent, name, point):
        return spawn(world, child_blueprint(world.content, parent, name, OWN, rewarding=False), point, 0)

    source = pod if kind == "part" else child_of(boss, "minelayer", (1200, 200))
    child_of(source, "mine", (1200, 600))
    stranger = scene.unit(1400, 100, hull="scout")
    for owner in (source, stranger):
        scene.shot(300, 100, travel=1, team="red").owner = owner.id
    if lost_earlier:
        source.core = 0
    scene.run(3)
    assert len(world.shots) == 2
    boss.core = 0
    scene.run(1)
    assert [shot.owner for shot in world.shots] == [stranger.id]
    assert [unit for unit in world.units if unit.team == "red" and not unit.joint] == [boss, stranger]


def test_a_boss_s_own_shots_go_with_the_killing_blow():
    scene, boss, _ = rig(POD)
    scene.shot(40, 700, travel=2, team="red").owner = boss.id
    scene.run(1)
    assert len(scene.world.shots) == 1
    boss.core = 0
    assert not only(Struck, scene.run(40))
    assert not scene.world.shots


@pytest.mark.parametrize("trait", ["core", "plates", "toughness", "fire_rate", "damage"])
def test_a_boss_s_parts_are_as_much_harder_as_it_is(trait):
    def parts_with(bonus):
        scene = Scene()
        boss = spawn(scene.world, blueprint_of(shipped().units["warden"], "red", "idle", bonus), (760, 390), 0)
        scene.run(1)
        return [getattr(part.traits, trait) for part in parts_of(scene.world, boss)]

    plain, harder = parts_with(Traits()), parts_with(Traits(**{trait: 0.5}))
    assert plain
    assert harder == pytest.approx([share + 0.5 for share in plain])
