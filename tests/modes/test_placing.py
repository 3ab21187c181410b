"""What modes put on the field and take off it, and how a squad passes from one world to the next."""

import math
from copy import copy

from msgspec.structs import replace
from pytest import approx, mark, raises

from game.content.constants import FIELD_CENTER, ticks
from game.content.specs import SpawnSpec, Traits
from game.content.specs.units import Behavior, Gait, Role
from game.modes.placing import JITTER_ANGLE, JITTER_DISTANCE, drop_supplies, place, send_boss, sweep_leftovers
from game.modes.setup import Entrant, Run, Scorecard, Seat, Setup, SetupError
from game.modes.squad import RESPAWN_SHIELD, RESPAWN_TIME, REVIVE_RADIUS, REVIVE_TIME, Squad, carry_over, deploy
from game.sim.events import Announced, Destroyed, PickedUp
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import blueprint_of
from tests.plain import HULL, PlainScene, hull, plates
from tests.scenario import only, wall

DRONE = hull(name="drone", plates=plates(40, 20, 0, 20), role=Role(protected=True, takes_pickups=True))
SPAWNS = SpawnSpec(at=(300, 300), angle=90), SpawnSpec(at=(300, 500))


def scene_of(*walls, units=(DRONE,), **arena):
    scene = PlainScene(*walls, units=units)
    scene.world.arena = replace(scene.world.arena, blue=SPAWNS, **arena)
    return scene


def squad_in(scene, *entrants, lives=3, squeeze=False):
    squad = Squad(
        scene.world.content, [Entrant(hull="drone", pilot="p1", **keys) for keys in entrants], lives, Traits()
    )
    deploy(scene.world, squad, squeeze)
    return squad


def test_jitter_shifts_and_turns_a_start_both_ways_within_its_limits():
    world, shifts = scene_of().world, []
    for _ in range(30):
        box = place(world, blueprint_of(HULL, "blue", "idle"), 2, jitter=True).box
        shifts.append((box.center[0] - 300, box.center[1] - 300, math.degrees(box.angle) - 90))
        world.units.clear()
    for values, limit in zip(zip(*shifts, strict=True), (JITTER_DISTANCE, JITTER_DISTANCE, JITTER_ANGLE), strict=True):
        assert -limit <= min(values) < -limit / 2 and limit / 2 < max(values) <= limit


def test_supplies_come_in_turn_on_time_and_clear_of_hulls_and_of_each_other():
    scene = scene_of(pickups=((300, 300), (700, 300), (700, 600), (1100, 300)))
    world, rules, drops = scene.world, scene.world.content.rules.pickups, {}
    squad_in(scene, {})
    due = [ticks(rules.first_drop + count * rules.drop_every) for count in range(5)]
    for world.tick in range(due[-1] + 1):
        world.ceasefire, known = world.tick == due[1], len(world.pickups)
        drop_supplies(world, ("laser", "shield"))
        for pickup in world.pickups[known:]:
            drops[world.tick] = pickup.kind
    assert drops == {due[0]: "laser", due[2]: "laser", due[3]: "shield"}
    assert sorted(pickup.box.center for pickup in world.pickups) == list(world.arena.pickups[1:])


@mark.parametrize(("gait", "point"), [(None, (1060, 390)), ("stalk", (1060, 390)), ("hold", FIELD_CENTER)])
def test_a_boss_comes_inward_of_its_spawn_or_in_the_middle_if_it_stays_put(gait, point):
    boss = hull(name="boss", ai=Behavior(gait=gait and Gait(kind=gait)))
    world = scene_of(units=[boss], red=(SpawnSpec(at=(1260, 390), angle=90),)).world
    send_boss(world, "boss", "idle")
    assert [(each.point, each.angle) for each in world.arrivals] == [(point, math.pi / 2)]


def test_only_what_need_not_fall_is_swept_away():
    scene = scene_of()
    for unit in scene.block(600, 400), scene.block(700, 400, lifetime=9):
        announce(scene.world, unit.blueprint)
    sweep_leftovers(scene.world)
    assert [unit.core for unit in scene.world.units] == [1000, 0]
    assert [each.blueprint.spec for each in scene.world.arrivals] == [HULL]


def test_a_seat_is_deployed_with_its_wounds_its_meter_and_its_pickups():
    scene = scene_of()
    squad_in(scene, {"core": 0.5, "plates": (0.25, 1, 1, 0.5), "meter": 0.3, "pickups": ("shield",)}, {"core": 0})
    (unit,) = scene.world.units
    assert (unit.core, unit.plates, unit.since_hit, unit.laser.meter) == (500, [10, 20, 0, 10], 0, 0.3)
    assert unit.status.shield == ticks(scene.world.content.rules.pickups.shield)


def test_if_all_have_fallen_the_first_seat_flies():
    scene = scene_of()
    squad_in(scene, {"core": 0}, {"core": 0})
    assert [(unit.blueprint.seat, unit.core) for unit in scene.world.units] == [
        (0, 1000 * scene.world.content.rules.squad.core_regained)
    ]


def test_a_hull_with_no_room_is_refused_at_the_start_and_waits_later():
    scene = scene_of(wall(760, 390, 1500, 760))
    with raises(SetupError, match="no room for this drone"):
        squad_in(scene, {})
    assert (len(squad_in(scene, {}, squeeze=True).seats), scene.world.units) == (1, [])


def test_reviving_takes_time_by_the_wreck_and_runs_back_when_the_partner_leaves():
    scene = scene_of()
    squad, world = squad_in(scene, {}, {"core": 0}), scene.world
    (helper,) = world.units

    def stay(gap, count):
        helper.box = type(helper.box)((300 + gap, 500), helper.box.half_size)
        assert not any(squad.update(world, []) for _ in range(count))
        return [(each.x, each.y, round(each.progress * REVIVE_TIME)) for each in squad.markers(world)]

    inside, outside = REVIVE_RADIUS - 1, REVIVE_RADIUS + 1
    assert [stay(outside, 5), stay(inside, 10), stay(outside, 4)] == [[(300, 500, done)] for done in (0, 10, 6)]
    assert stay(inside, REVIVE_TIME - 7) and not stay(inside, 1)
    assert [(each.point, each.left, each.shield) for each in world.arrivals] == [((300, 500), 30, RESPAWN_SHIELD)]
    assert (only(Announced, world.events), squad.seats[1].reviving) == ([Announced("REVIVED")], 0)


@mark.parametrize(("lives", "banners"), [(3, ["2 LIVES LEFT"]), (2, ["LAST LIFE"]), (1, [])])
def test_a_life_is_lost_in_the_tick_of_the_last_death_and_a_card_reaches_the_hull_on_its_way(lives, banners):
    scene = scene_of()
    squad, world = squad_in(scene, {}, lives=lives), scene.world
    world.units.clear()
    assert (squad.update(world, []), squad.markers(world)) == (False, ())
    assert squad.update(world, [Destroyed(1, "blue", "drone", (0, 0), None)])
    if squad.lives:
        squad.announce_lives(world, "")
        squad.return_fallen(world)
    assert (squad.lives, [each.title for each in only(Announced, world.events)]) == (lives - 1, banners)
    card = next(iter(world.content.cards.values()))
    squad.add_card(world, squad.seats[0], card.name)
    assert [(each.left, each.blueprint.cards) for each in world.arrivals] == [(RESPAWN_TIME, (card,))] * len(banners)


def test_core_meter_and_fresh_pickups_are_carried_over():
    scene = scene_of()
    squad = squad_in(scene, {"core": 0.5, "meter": 0.3, "plates": (0, 0, 0, 0)}, {}, {"core": 0, "meter": 0.9})
    events = [PickedUp(1, "laser", (0, 0)), PickedUp(1, "repair", (0, 0)), PickedUp(2, "shield", (0, 0))]
    carry_over(scene.world, squad, events, 0.25)
    entrants = [seat.entrant for seat in squad.seats]
    assert [(each.core, each.meter, each.pickups) for each in entrants] == [
        (approx(0.75), 0.3, ("laser",)),
        (1, 0, ("shield",)),
        (0.25, 0, ()),
    ]
    assert entrants[0].plates == (1, 1, 1, 1)


@mark.parametrize(("day", "seed"), [("", 9), ("2030-01-02", 4)])
def test_playing_a_saved_run_again_starts_it_over_and_only_a_daily_run_keeps_its_seed(day, seed):
    entrants = [Entrant(hull="drone", pilot="p2")]
    run = Run(seed=4, difficulty="hard", entrants=entrants, lives=1, tier=2, day=day, locked=("a",), record=Scorecard())
    expected = Setup(blue=(Seat("drone", "p2"),), difficulty="hard", seed=seed, tier=2, day=day, locked=frozenset("a"))
    assert Setup(resume=run).again(9) == expected


def test_a_setup_knows_its_people_their_sides_and_who_gets_its_cards():
    setup = Setup(blue=(Seat("a", "p2"), Seat("b", "ace")), red=(Seat("c", "p1"),), cards=("card",))
    assert (setup.players, setup.team_of(1), setup.team_of(2)) == ([1, 2], "red", "blue")
    assert [entrant.cards for entrant in setup.new_entrants()] == [["card"], []]


def test_a_seed_always_gives_the_same_jitter():
    """A league prints a call that plays each of its matches again."""
    world = scene_of().world
    dice = copy(world.rng)
    x, y, angle = (dice.uniform(-limit, limit) for limit in (JITTER_DISTANCE, JITTER_DISTANCE, JITTER_ANGLE))
    box = place(world, blueprint_of(HULL, "blue", "idle"), 0, jitter=True).box
    assert (*box.center, math.degrees(box.angle)) == approx((300 + x, 300 + y, 90 + angle))
