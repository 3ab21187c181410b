"""How parts unfold, aim and trail, and how a boss's phases and death run, with holders that the tests make."""

import dataclasses
import math

from pytest import approx, mark

from game.content.constants import DT, FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import Beam, Mount
from game.content.specs.units import BossFight, Part, Phase, Role
from game.sim.events import Destroyed, PhaseChanged
from game.sim.parts.assembly import UNFOLD_STAGGER, parts_of
from game.sim.parts.carrying import FASTEST_UNFOLD, SWIVEL, UNFOLD, carry_parts
from game.sim.parts.downfall import THROE, THROES
from game.sim.parts.phases import BURN_SPREAD, PHASE_SHIELD, phase_left, whole_left
from game.sim.spawning.units import spawn
from game.sim.unit import OWN
from game.sim.world import Burn
from tests.plain import PlainScene, hull, lost, near, plates
from tests.scenario import only, wall

LANCE = Beam(name="lance", cooldown=9, damage=60, half_width=4, burn=0.5, backfire=3)
POD = hull(name="pod", mounts=(Mount(weapon="gun"),))
EYE = hull(name="eye", mounts=(Mount(weapon="lance"),))


def built(*parts, walls=(), angle=0, **keys):
    scene = PlainScene(*walls, units=[POD, EYE], weapons=[LANCE])
    scene.me = scene.block(100, 700, team="blue")
    holder = scene.block(700, 400, angle, parts=parts, **keys)
    scene.run(1)
    return scene, holder, parts_of(scene.world, holder)


def phase(**keys):
    return Phase(**{"hint": "Next", "mounts": (), "turn_rate": 90} | keys)


def test_parts_leave_the_hull_one_after_another_and_ease_into_place():
    scene, _, (far, close) = built(Part(unit="pod", at=(300, 0)), Part(unit="pod", at=(0, 50)))
    assert (*far.box.center, far.vx, far.vy) == near(700 + FASTEST_UNFOLD + 0.2, 400, (FASTEST_UNFOLD + 0.2) / DT, 0)
    scene.run(UNFOLD_STAGGER - 1)
    assert close.box.center == (700, 400)
    scene.run(1)
    assert (*close.box.center, close.vy) == near(700, 400.2 + 50 * UNFOLD, (0.2 + 50 * UNFOLD) / DT)


def test_copies_stand_evenly_round_the_holder_and_a_pair_is_mirrored():
    scene, _, parts = built(Part(unit="pod", at=(80, 30), angle=20, paired=True, count=2), angle=90)
    assert parts[0].joint.heading == approx(SWIVEL)
    scene.run(100)
    assert [part.box.center for part in parts] == [near(670, 480), near(730, 480), near(730, 320), near(670, 320)]
    assert [math.degrees(part.box.angle) for part in parts] == approx([110, 70, -70, -110])


@mark.parametrize(("lead", "angle"), [("none", 0), ("line", math.atan2(120, 660)), ("curve", 0.2)])
def test_a_part_leads_its_target_as_its_spec_says(lead, angle):
    scene, _, (part,) = built(Part(unit="pod", arc=180, lead=lead))
    way = math.radians(40)
    target = scene.block(700 + 300 * math.cos(way), 400 + 300 * math.sin(way), team="blue")
    target.vx, target.vy = 60 * math.cos(way) - 120 * math.sin(way), 60 * math.sin(way) + 120 * math.cos(way)
    scene.block(750, 300, team="blue", role=Role(hazard=True))
    headings = []
    for _ in range(30):
        carry_parts(scene.world)
        headings.append(part.box.angle)
    assert (headings[1] - headings[0], headings[-1]) == approx((math.pi * DT, way + angle))


def test_an_orbiting_part_stands_still_while_its_beam_burns_and_catches_up_afterward():
    scene, holder, (part,) = built(Part(unit="eye", joint="orbiting", at=(100, 0), spin=60))
    scene.run(90)
    before = part.box
    scene.run(1, holder, fire=True, thrust=1)
    scene.run(20, holder, thrust=1)
    assert (*part.box.center, part.box.angle) == approx((*before.center, before.angle))
    assert holder.box.center[0] > 720
    scene.run(248)
    assert (*part.box.center, part.box.angle) == near(holder.box.center[0] + 100, 400, 0)


def test_links_follow_nose_to_tail_at_their_gap():
    scene, holder, links = built(Part(unit="pod", joint="trailing", at=(-10, 0), count=2))
    scene.run(5, holder, thrust=1)
    assert [link.box.center for link in links] == [(700, 400)] * 2
    scene.run(70, holder, thrust=1)
    assert [holder.box.center[0] - link.box.center[0] for link in links] == approx([50, 100])


def test_the_bar_counts_core_and_vital_parts_phase_by_phase():
    fight = BossFight(phases=(phase(parts_left=1), phase(below=0.6), phase(below=0.2)))
    scene, boss, parts = built(Part(unit="pod", count=3, vital=True), Part(unit="pod"), boss_fight=fight)
    parts[0].core, parts[1].core, parts[2].core = 0, 500, 800
    assert (phase_left(scene.world, boss), whole_left(scene.world, boss)) == approx((0.25, 3.25 / 4))
    parts[1].core = 0
    left = []
    for core in 1000, 900, 600, 300, 200, 50:
        boss.core = core
        scene.run(1)
        left.append((boss.phase, round(phase_left(scene.world, boss), 6)))
    assert left == [(1, 1), (1, 0.75), (2, 1), (2, 0.25), (3, 1), (3, 0.25)]
    boss.core = 0
    assert whole_left(scene.world, boss) == 0


def test_a_phase_refits_the_boss_drops_parts_and_calls_escorts_that_score():
    new = Part(unit="pod", count=2, stagger=0.5)
    second = phase(
        below=0.5, plates=plates(1, 2, 3, 4), sealed=("rear",), drops=("eye",), parts=(new,), escorts=("scout",)
    )
    scene, boss, (eye,) = built(Part(unit="eye"), boss_fight=BossFight(phases=(second,)))
    boss.core = 500
    events = scene.run(1)
    assert [(event.phase, event.hint) for event in only(PhaseChanged, events)] == [(1, "Next")]
    assert [(event.unit, event.bounty) for event in only(Destroyed, events)] == [(eye.id, 0)]
    assert (boss.plates, boss.sealed, boss.turn_rate) == ([1, 2, 3, 4], ("rear",), math.pi / 2)
    assert boss.status.shield == PHASE_SHIELD
    assert [part.guns[0].left for part in parts_of(scene.world, boss)] == [PHASE_SHIELD, PHASE_SHIELD + 30]
    assert [each.blueprint.bounty for each in scene.world.arrivals] == [scene.world.content.units["scout"].score]
    scene.run(1)
    assert (boss.sealed, len(parts_of(scene.world, boss)[0].sealed)) == (("rear",), 4)


def test_the_border_burns_inward_evenly():
    scene, boss, _ = built(boss_fight=BossFight(phases=(phase(below=0.5, burns_border=50),)))
    boss.core = 500
    scene.run(11)
    assert scene.world.safe_zone.half_size == near(
        FIELD_WIDTH / 2 - 10 * BURN_SPREAD, FIELD_HEIGHT / 2 - 10 * BURN_SPREAD
    )


def test_a_backfire_burns_by_the_weapons_factor_whatever_the_bosss_damage():
    keys = {"mounts": (Mount(weapon="lance"),), "boss_fight": BossFight(phases=(phase(),)), "traits": {"damage": 1}}
    scene, boss, _ = built(walls=[wall(900, 400, 10, 200, kind="mirror")], **keys)
    scene.run(10, boss, fire=True)
    assert lost(boss) == approx(30)


def test_a_dying_boss_is_harmless_and_goes_up_on_a_beat():
    scene, boss, parts = built(Part(unit="pod", count=12, at=(90, 0)), role=Role(boss=True), traits={"ram": 9})
    child = spawn(scene.world, dataclasses.replace(parts[0].blueprint, parent=parts[0].id), (300, 100), 0)
    scene.world.burns = [Burn((0, 0), (1, 1), 1, 1, owner.id, OWN, 99, 99) for owner in (boss, scene.me)]
    boss.core, boss.dash.left, boss.dash.windup = 0, 9, 9
    assert [event.unit for event in only(Destroyed, scene.run(1))] == [child.id]
    assert (boss.traits.ram, boss.dash.left, boss.dash.windup, parts[0].guns, parts[0].status.throes) == (
        0,
        0,
        0,
        [],
        1,
    )
    assert [burn.owner for burn in scene.world.burns] == [scene.me.id]
    beats = {tick: len(gone) for tick in range(2, THROES + 1) if (gone := only(Destroyed, scene.run(1)))}
    assert beats == dict(zip(range(THROE, THROES + 1, THROE), [2, 2, 2, 1, 1, 1, 1, 1, 1, 1], strict=True))
