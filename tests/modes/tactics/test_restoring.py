"""A position with every field away from its default comes back from a world as it went in."""

from copy import copy

from msgspec.structs import replace
from pytest import mark, raises

from game.content.specs import Mount
from game.content.specs.cards import DeviceSpec
from game.content.specs.effects import Effect, Restore
from game.content.specs.orders import Order
from game.content.specs.units import BossFight, Fodder, HullCards, Part, Phase, Role, Tricks
from game.modes.setup import SetupError
from game.modes.tactics import position as saved
from game.modes.tactics.restoring import position_of, restore
from game.pilots.turns.flying import TURN_TICKS
from game.sim.events import Announced, Spawned, Struck
from game.sim.unit import LONG_AGO
from tests.plain import PlainScene, hull, plates
from tests.scenario import wall

GUNS = (Mount(weapon="gun"),)
CARDS = HullCards(effects=(Effect(trigger="tick", actions=(Restore(),), every=9),), devices=("mate",))
HULLS = (
    hull(
        name="ace",
        mounts=GUNS,
        plates=plates(9, 9, 9, 9),
        cards=CARDS,
        tricks=Tricks(plate_shift=1),
        role=Role(protected=True),
    ),
    hull(
        name="boss",
        mounts=GUNS,
        boss_fight=BossFight(phases=(Phase(hint="", mounts=GUNS * 2, turn_rate=9, plates=plates(5, 5, 5, 5)),) * 2),
    ),
    hull(name="mote", fodder=Fodder(pattern="ring", sting=1)),
)


def unit(number, name, **keys):
    blueprint = saved.BlueprintState(hull=name, team="red", pilot="rookie")
    keys = {
        "blueprint": blueprint,
        "place": (100 * number, 200),
        "heading": 0.5,
        "plates": (0, 0, 0, 0),
        "core": 7,
    } | keys
    return saved.UnitState(id=number, **keys)


BLUEPRINT = saved.BlueprintState(
    hull="ace", team="blue", pilot="p1", seat=1, as_enemy=True, full_plates=plates(8, 7, 6, 5), full_core=50,
    traits={"pierce": 2, "mirror": True}, bounty=3, depth=2, focus=(1, 2), prey=6,
)  # fmt: skip
ACE = unit(
    2, "ace", blueprint=BLUEPRINT, velocity=(3, 4), plates=(1, 2, 3, 4), order=Order(course=9, pace=1),
    guns=(saved.GunState(stage="cooling", left=2, duration=5, remainder=0.25, idle=7),),
    dash=saved.DashState(
        windup=1, left=2, warned=True, cooldown=3, remainder=0.5, just_begun=True, start=(5, 6), unfinished=True
    ),
    charges=2, meter=0.5, age=11, since_hit=12, since_fired=13, volley_at=4, stung_at=5, turn_held=-3, ram_cooldown=6,
    shield=7, overdrive=8, stunned=9, spin_left=0.75, mending=4, escorts_out=1, sealed=("rear",),
    shifted_plates=(5, 8, 7, 6),
    effects=(saved.EffectState(number=0, count=3, ready_at=20),),
)  # fmt: skip
HOLDER = saved.HolderState(phase=1, turn_rate=0.125, had_parts=True, vital_parts=2, pinned=True)
PART = saved.PartState(holder=4, joint=Part(unit="block"), turn=1, wait=2, offset=(3, 4), heading=0.25)
BLOW = Struck(2, "red", 5, "gun", "rear", 1, 1, (0, 0), (1, 0), (0, 0), 0, 1)
SHOT = saved.ShotState(
    id=8, weapon="gun", owner=2, team="blue", place=(1, 2), travel=(3, 4), damage=5, life=6, traits={"bounces": 1},
    effects_of="ace", depth=1, straight=2, ricochets=3, bounces=4, leaving=-1, pierced=(4,), counts=False, spares=5,
    quarry=(7, 8), homed=9, curved=0.5, boosts=(1.5,), kicked=True, split=True,
)  # fmt: skip
POSITION = saved.Position(
    turn=3,
    units=(
        ACE,
        unit(4, "boss", holder=HOLDER, plates=(5, 4, 3, 2), guns=(saved.GunState(),) * 2, order=Order()),
        unit(5, "block", part=PART, throes=3, fatal_blow=BLOW),
        unit(6, "mote", fodder=saved.FodderState(heading=1, focus=(2, 3), last_seen=(4, 5), pace=0.5, way=-1, lost=6)),
    ),
    last_id=9,
    draws=5,
    parents_of_fallen=((7, 4),),
    arrivals=(
        saved.ArrivalState(
            blueprint=replace(BLUEPRINT, parent=4), place=(9, 8), heading=1, duration=7, left=6, shield=5
        ),
    ),
    shots=(SHOT,),
    walls=(
        saved.WallState(number=0, strength=0),
        saved.WallState(number=1, strength=9),
        saved.WallState(number=2, strength=60, angle=1, turned_back=True),
        saved.WallState(number=3, strength=60, angle=2),
        saved.WallState(number=4, strength=60, angle=3, turned_back=True, swing=7),
        saved.WallState(number=5, strength=60, angle=0.5),
    ),
    boundary=(300, 200),
    devices=(
        saved.DeviceState(
            id=3, name="mate", owner=2, depth=1, place=(1, 2), heading=3, travel=(4, 5), age=6, reload=7, target=4
        ),
    ),
    last_device_id=4,
    last_shot_id=12,
    burns=(saved.BurnState(start=(1, 2), end=(3, 4), half_width=5, damage=6, owner=2, depth=1, life=8, left=7),),
)


def empty_world():
    walls = [wall(x, 600, 50, 10, kind="cover") for x in (200, 400)] + [
        wall(x, 600, 50, 10, spin=30) for x in (600, 800)
    ]
    walls += [wall(x, 600, 50, 10, kind="panel") for x in (1000, 1200)]
    return PlainScene(*walls, units=HULLS, devices=[DeviceSpec(name="mate", shape="drone")]).world


def test_every_field_comes_back():
    world = empty_world()
    seeded = copy(world.rng)
    orders = restore(world, POSITION, None)
    assert position_of(world, seeded, 3, {number: orders[number] for number in (2, 4)}, {}, None) == POSITION
    assert world.units[0].card_state.escorts_out == 1
    assert (world.units[1].status.stung_at, len(world.walls)) == (-LONG_AGO, 9)
    assert [wall.spin > 0 for wall in world.walls[1:3]] == [False, True] and abs(world.walls[1].spin) == world.walls[
        2
    ].spin


def test_a_restored_escort_is_unaimed():
    world = empty_world()
    restore(world, POSITION, None)
    assert [device.cause.aimed for device in world.devices] == [False]


@mark.parametrize("holder", [2, 99])
def test_a_part_with_no_holder_is_refused(holder):
    with raises(SetupError, match=f"belongs to unit {holder}"):
        restore(
            empty_world(), replace(POSITION, units=(ACE, unit(5, "block", part=replace(PART, holder=holder)))), None
        )


def test_cover_that_broke_earlier_is_not_seen_to_break_again():
    world = empty_world()
    world.events = [banner := Announced("OPENING")]
    restore(world, POSITION, None)
    assert [event for event in world.events if not isinstance(event, Spawned)] == [banner]
    assert (world.tick, world.units[2].guns) == (2 * TURN_TICKS, [])
