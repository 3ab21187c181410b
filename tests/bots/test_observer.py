"""What a bot sees, compared with the true state of the world."""

import math

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from game.bots import Observation, Run
from game.bots.hosting.observer import Observer
from game.collision.shapes import SIDES
from game.content.constants import DT, TICK_RATE, ticks
from game.sim.combat.cards.threats import SPIN_MARK
from game.sim.combat.ricochet import is_open
from game.sim.combat.stalls import ticks_open
from game.sim.unit import OWN
from game.sim.vectors import bearing
from game.sim.world import Threat
from game.view.openings import LURE_DEPTH
from tests.scenario import Scene, destroy, match_of, play, shipped, team_of, wall

DELAY = ticks(shipped().pilots["ace"].reaction)


def watch(scene, unit, count, *acting, **controls):
    """Yields what the unit's bot sees before each tick, while the world is still in that tick."""
    observer = Observer(shipped())
    for tick in range(count):
        observer.look(scene.world)
        yield observer.observation(scene.world, unit, tick, Run())
        observer.remember(scene.world)
        scene.run(1, *acting, **controls)


@pytest.mark.parametrize("team", ["blue", "red"])
def test_only_the_other_sides_shots_are_hostile(team):
    scene = Scene()
    me = scene.unit(700, 600, team=team)
    shots = [scene.shot(100, 100, team="blue"), scene.shot(100, 200, angle=10, team="red")]
    for seen in watch(scene, me, DELAY + 2):
        true = [((shot.x, shot.y), (shot.dx * TICK_RATE, shot.dy * TICK_RATE), shot.team != team) for shot in shots]
        assert [(shot.point, shot.velocity, shot.hostile) for shot in seen.shots] == (true if seen.shots else [])
    assert [shot.hostile for shot in seen.shots] == [team != "blue", team != "red"]


def test_a_shot_is_seen_only_after_the_delay():
    scene = Scene()
    me = scene.player(700, 600)
    scene.shot(100, 100, team="red")
    assert [len(seen.shots) for seen in watch(scene, me, DELAY + 2)] == [0] * DELAY + [1, 1]


def test_allies_and_enemies_come_nearest_first():
    scene = Scene()
    me = scene.player(700, 400)
    middle, far, near = (scene.unit(x, 200).id for x in (400, 1300, 750))
    far_ally, near_ally = (scene.player(x, 600).id for x in (100, 800))
    *_, seen = watch(scene, me, DELAY + 1)
    assert [enemy.id for enemy in seen.enemies] == [near, middle, far]
    assert [ally.id for ally in seen.allies] == [near_ally, far_ally]


def test_a_bot_sees_itself_at_once_and_an_enemy_late():
    scene = Scene()
    me, enemy = scene.player(200, 600), scene.unit(200, 200)
    true, shown = [], []
    for seen in watch(scene, me, DELAY + 5, me, enemy, thrust=1):
        assert (seen.me.box, seen.delay) == (me.box, DELAY * DT)
        true.append([enemy.box])
        shown.append([other.box for other in seen.enemies])
    assert math.dist(true[0][0].center, true[4][0].center) > 0
    assert shown == [[]] * DELAY + true[:5]


@pytest.mark.parametrize("team", ["blue", "red"])
def test_only_the_other_sides_warnings_and_beams_are_hostile(team):
    scene = Scene()
    me, gunship = scene.player(200, 700), scene.unit(300, 200, hull="gunship", team=team)
    ticks_seen = list(watch(scene, me, ticks(2), gunship, fire=True))
    assert {warning.hostile for seen in ticks_seen for warning in seen.warnings} == {team == "red"}
    assert {beam.hostile for seen in ticks_seen for beam in seen.beams} == {team == "red"}


def test_a_bot_sees_each_pellet_of_a_fan_its_lock_and_how_long_the_enemy_is_then_open():
    scene = Scene()
    player, scout = scene.player(300, 100), scene.unit(600, 400, hull="scout")
    observer, seen = Observer(scene.world.content), []
    for tick in range(180):
        observer.look(scene.world)
        seen.append(observer.observation(scene.world, player, tick, Run()))
        observer.remember(scene.world)
        scene.run(1, scout, fire=tick == 0)
    fans = {tuple((line.kind, line.locked) for line in view.warnings) for view in seen}
    pellets = scout.guns[0].weapon.pellets
    assert fans == {(), (("shot", False),) * pellets, (("shot", True),) * pellets}
    longest = max(enemy.open_for for view in seen for enemy in view.enemies)
    assert longest == pytest.approx(scout.spec.ai.recovery, abs=0.05)


def test_a_glowing_muzzle_is_a_warning_that_ends_on_the_first_wall():
    scene = Scene(wall(700, 400, 20, 700))
    me, enemy = scene.player(200, 700), scene.unit(300, 400)
    gun = enemy.guns[0]
    gun.weapon = replace(gun.weapon, warning=0.5)
    (line,) = list(watch(scene, me, DELAY + 5, enemy, fire=True))[-1].warnings
    assert (line.kind, line.unit, line.hostile, line.locked) == ("shot", enemy.id, True, False)
    assert line.path[-1] == pytest.approx((690, 400), abs=0.1)


def test_a_locked_beam_turns_by_all_of_its_sweep_and_no_more():
    scene = Scene()
    me, gunship = scene.player(200, 700), scene.unit(300, 200, hull="gunship")
    lines = [line for seen in watch(scene, me, ticks(2.2), gunship, fire=True, turn=1) for line in seen.warnings]
    locked = [line for line in lines if line.locked]
    assert bearing(*locked[-1].path) - bearing(*locked[0].path) == pytest.approx(locked[0].sweep, abs=0.02)


def test_a_rival_s_card_marks_the_floor_that_it_will_strike():
    match = match_of("duel", "fighter:idle")
    play(match, lambda match: team_of(match, "red"))
    world, (me,), (rival,), observer = match.world, team_of(match, "blue"), team_of(match, "red"), Observer(shipped())
    world.threats.append(Threat(rival.id, SPIN_MARK, SPIN_MARK, OWN, 1, (500, 400), (500, 400), 0, 90, 40, 30))
    for _ in range(DELAY):
        observer.remember(world)
    (mark,) = observer.observation(world, me, 0, Run()).warnings
    assert (mark.kind, mark.path, mark.progress) == ("burst", ((500, 400),), 0.25)
    assert {round(math.dist(corner, (500, 400))) for corner in mark.areas[0]} == {90}


def test_shields_mirrors_and_seals_close_the_sides_that_the_rules_close():
    scene = Scene()
    me, shielded, polished, sealed, plain = scene.player(100, 700), *(scene.unit(x, 200) for x in (200, 400, 600, 800))
    shielded.status.shield, sealed.sealed = 100, ("rear",)
    polished.traits = replace(polished.traits, mirror=True)
    true = [tuple(side for side in SIDES if is_open(unit, side)) for unit in (shielded, polished, sealed, plain)]
    *_, seen = watch(scene, me, DELAY + 1)
    assert [(each.sealed, each.mirrors) for each in seen.enemies] == [
        (SIDES, ()),
        ((), ("front",)),
        (("rear",), ()),
        ((), ()),
    ]
    assert seen.enemies[0].shield == 100 * DT
    assert [each.open_sides for each in seen.enemies] == true


def test_a_bot_sees_cover_wear_and_break():
    scene = Scene(wall(700, 400, 20, 200, kind="cover", strength=20), wall(100, 100, 20, 20, kind="prism"))
    observer, shown = Observer(shipped()), []
    for _ in range(3):
        observer.look(scene.world)
        shown.append([(each.kind, each.feature, each.strength) for each in observer.walls if not each.border])
        scene.shot(680, 400)
        scene.run(2)
    prism = ("mirror", "prism", 1)
    assert shown == [[("cover", "", 1), prism], [("cover", "", 0.5), prism], [prism]]


def test_a_sole_watcher_sees_the_same_whether_or_not_it_is_remembered():
    match = match_of("skirmish", "fighter:ace,fighter:ace", "gunship:ace", seed=1)
    me, spared, plain = team_of(match, "blue")[0], Observer(shipped()), Observer(shipped())
    for tick in range(60):
        spared.remember(match.world, me)
        plain.remember(match.world)
        match.tick()
        seen = spared.observation(match.world, me, tick, Run())
        assert seen == plain.observation(match.world, me, tick, Run())
    assert (len(seen.allies), len(seen.enemies)) == (1, 1)


def true_unit(unit):
    worth = () if unit.core <= 0 else tuple(side for side in SIDES if is_open(unit, side))
    holder = unit.joint.holder_id if unit.joint else 0
    kind = unit.is_boss, unit.is_fodder, holder, unit.full_plates, unit.full_core
    return unit.id, unit.box, tuple(unit.plates), unit.core, worth, ticks_open(unit) * DT, unit.dash.left > 0, *kind


def shown_unit(unit):
    kind = unit.boss, unit.fodder, unit.holder, unit.full_plates, unit.full_core
    return unit.id, unit.box, unit.plates, unit.core, unit.open_sides, unit.open_for, unit.dashing, *kind


@pytest.mark.parametrize(("first_round", "expected"), [(4, {"part", "sealed"}), (6, {"arrival", "warning"})])
def test_all_through_a_round_a_bot_sees_the_true_state_after_it_has_crossed_the_pipe(first_round, expected):
    escort = next(name for name, card in shipped().cards.items() if card.devices)
    match = match_of("tournament", "fighter:ace", first_round=first_round, cards=(escort,), seed=1)
    world, observer, past, met = match.world, Observer(shipped()), [], set()
    (me,) = world.blue_hulls()
    for tick in range(300):
        observer.look(world)
        sent = observer.observation(world, me, tick, match.mode.run_of("blue", 0), observer.walls)
        seen = msgpack.decode(msgpack.encode(sent), type=Observation)
        observer.remember(world)
        picture = match.snapshot()
        announced = {each.unit for each in picture.warnings if each.kind != "armed"}
        announced |= {each.id for each in picture.units if each.muzzles}
        past.append(({true_unit(unit) for unit in world.units if unit is not me}, announced))

        late = past[tick - DELAY] if tick >= DELAY else (set(), set())
        assert ({*map(shown_unit, seen.enemies + seen.allies)}, {each.unit for each in seen.warnings}) == late
        assert shown_unit(seen.me) == true_unit(me)
        assert (seen.me.meter, seen.me.dash_wait, seen.me.fire_wait) == (
            me.laser.meter,
            me.dash.wait * DT,
            me.guns[0].left * DT,
        )
        assert (seen.run.round, seen.run.lives, seen.run.build) == (first_round, picture.status.lives, (escort,))
        assert [(*each.point, each.progress) for each in seen.arrivals] == [
            (each.x, each.y, each.progress) for each in picture.markers
        ]
        assert [each.point for each in seen.escorts] == [each.point for each in picture.devices]
        assert [each.box for each in seen.walls] == [each.box for each in world.walls]
        signs = {"escort": seen.escorts, "arrival": seen.arrivals, "warning": seen.warnings}
        signs |= {"part": any(e.holder for e in seen.enemies), "sealed": any(e.sealed for e in seen.enemies)}
        met |= {name for name, present in signs.items() if present}
        match.tick()
    assert met >= {"escort", *expected}


def test_a_bot_sees_the_lures_that_a_player_would():
    scene = Scene(wall(1000, 400, 20, 400, kind="mirror"))
    me, _ = scene.player(200, 700), scene.unit(500, 400, hull="sovereign")
    (seen,) = watch(scene, me, 1)
    assert [(lure.kind, *map(round, lure.point)) for lure in seen.lures] == [("stand", 990 - LURE_DEPTH, 400)]


@pytest.mark.parametrize("mode", ["survival", "duel"])
def test_a_bot_sees_where_to_revive_its_partner(mode):
    match = match_of(mode, "fighter:idle,fighter:idle")
    match.tick()
    assert match.mode.run_of("blue", 0).wrecks == ()
    partner = team_of(match, "blue")[1]
    play(match, lambda match: partner not in match.world.units or destroy(match, partner), limit=60)
    assert match.mode.run_of("blue", 0).wrecks == (pytest.approx(partner.box.center, abs=10),)
