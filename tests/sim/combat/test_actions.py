"""What each action of a card does, to the number, and when an effect is due."""

import math

from pytest import approx, mark

from game.content.specs import Launcher, Mount, Traits
from game.content.specs.cards import CardSpec, DeviceSpec
from game.content.specs.effects import (
    Arc,
    Blast,
    Boost,
    Burst,
    Conditions,
    Deploy,
    Effect,
    Fire,
    Ray,
    Rend,
    Restore,
    Split,
    Stun,
    Trail,
    Wipe,
)
from game.content.specs.units import DashSpec
from game.sim.combat.cards.actions import ActionContext, perform
from game.sim.combat.cards.burns import MOST_BURNS, add_burn, burn_once
from game.sim.combat.cards.effects import run_effects
from game.sim.events import EffectRan, Flared, Prevented, Struck
from game.sim.unit import Cause
from game.sim.world import Burn, Trigger
from tests.plain import PlainScene, lost, near, plates
from tests.scenario import only, wall

CAUSE = Cause("card", 1)
SPOT = (600, 400)


def set_up(*walls, **more):
    scene = PlainScene(*walls, **more)
    return scene, scene.block(200, 400, team="blue", plates=plates(40, 20, 20, 20))


def act(scene, me, action, level=2, actor=None, angle=0, **facts):
    """Perform an action at SPOT, and return its events."""
    trigger = Trigger("hit", actor or me, Cause(), SPOT, math.radians(angle), **facts)
    perform(action, ActionContext(scene.world, me, trigger, CAUSE, level))
    return scene.world.take_events()


def headings(shots):
    return [round(math.degrees(math.atan2(shot.dy, shot.dx)), 6) for shot in shots]


@mark.parametrize(("far_side", "side", "end"), [(False, "left", SPOT), (True, "front", (620, 415))])
def test_a_rend_repeats_a_share_of_the_blow_on_the_struck_side_or_the_far_one(far_side, side, end):
    scene, me = set_up()
    target = scene.block(600, 415)
    events = act(scene, me, Rend(share=0.25, far_side=far_side), target=target, normal=(0, -1), damage=12)
    assert [(hit.side, hit.damage) for hit in only(Struck, events)] == [(side, 6)]
    assert [flare.points[1] for flare in only(Flared, events)] == [near(*end)]
    target.core = 0
    assert not act(scene, me, Rend(share=0.25), target=target, normal=(0, -1), damage=12)


def test_a_blast_shoves_by_mass_and_leaves_what_is_bolted_down():
    scene, me = set_up()
    light, heavy, fixed = scene.block(660, 400, mass=0.5), scene.block(600, 460, mass=4), scene.block(540, 400, speed=0)
    events = act(scene, me, Blast(radius=100, damage=7, shove=200))
    assert [(unit.vx, unit.vy, lost(unit)) for unit in (light, heavy, fixed)] == [
        near(200, 0, 14),
        near(0, 50, 14),
        near(0, 0, 14),
    ]
    assert [(flare.shape, flare.points, flare.size) for flare in only(Flared, events)] == [("blast", (SPOT,), 100)]


@mark.parametrize(("behind", "side", "corners"), [(False, "front", 2), (True, "rear", 3)])
def test_lightning_jumps_to_one_more_enemy_for_each_copy(behind, side, corners):
    scene, me = set_up()
    first, second, _ = (scene.block(x, 400, 180) for x in (660, 720, 780))
    events = act(scene, me, Arc(radius=300, damage=5, behind=behind))
    assert [(hit.target, hit.side, hit.damage) for hit in only(Struck, events)] == [
        (first.id, side, 5),
        (second.id, side, 5),
    ]
    assert [len(flare.points) for flare in only(Flared, events)] == [corners] * 2


@mark.parametrize(
    ("aim", "turn", "end"),
    [("on", 0, (700, 400)), ("on", 90, (600, 500)), ("out", 0, (600, 300)), ("enemy", 0, (540, 480))],
)
def test_a_ray_goes_where_it_is_aimed(aim, turn, end):
    scene, me = set_up()
    enemy = scene.block(540, 480)
    (flare,) = only(Flared, act(scene, me, Ray(damage=5, reach=100, aim=aim, turn=turn), normal=(0, -1)))
    assert flare.points == (SPOT, near(*end))
    assert (lost(enemy), scene.world.burns) == (10 if aim == "enemy" else 0, [])


def test_nothing_is_fired_with_nobody_to_aim_at_or_in_a_ceasefire():
    scene, me = set_up()
    assert not act(scene, me, Ray(damage=5, aim="enemy")) + act(scene, me, Burst(weapon="gun", shots=2, aim="enemy"))
    scene.world.ceasefire = True
    for action in Ray(damage=5), Burst(weapon="gun", shots=2), Fire(weapon="gun"):
        assert not act(scene, me, action)
    assert not scene.world.shots


def test_a_lasting_ray_ends_at_a_wall_and_burns_by_the_second():
    scene, me = set_up(wall(810, 400, 20, 200))
    enemy = scene.block(700, 400)
    act(scene, me, Ray(damage=30, seconds=0.5))
    assert [(burn.end, burn.left) for burn in scene.world.burns] == [(near(800, 400), 30)]
    scene.run(29)
    assert (lost(enemy), len(scene.world.burns)) == (approx(28), 1)
    scene.run(1)
    assert not scene.world.burns


def test_a_trail_lies_along_the_last_dash():
    scene, me = set_up()
    me.dash.start = (100, 350)
    act(scene, me, Trail(damage=8, seconds=2))
    assert [(b.start, b.end, b.damage, b.left) for b in scene.world.burns] == [((100, 350), (200, 400), 16, 120)]


@mark.parametrize("angle", [0, 35, 200])
@mark.parametrize(("along", "across", "side"), [(100, 20, "left"), (100, -20, "right"), (100, 5, "rear")])
def test_a_strip_burns_the_side_toward_its_middle_and_nothing_past_its_edges(angle, along, across, side):
    scene, me = set_up()
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def point(u, v):
        return 600 + u * cos - v * sin, 400 + u * sin + v * cos

    enemy = scene.block(*point(along, across), angle)
    for clear in (100, 24), (221, 0), (-21, 0):
        scene.block(*point(*clear), angle)
    burn_once(scene.world, me, Burn(SPOT, point(200, 0), 8, 0, me.id, CAUSE), 3)
    assert [(hit.target, hit.side, hit.beam) for hit in only(Struck, scene.world.events)] == [(enemy.id, side, True)]


def test_only_so_many_lines_burn_at_once():
    scene, me = set_up()
    for _ in range(MOST_BURNS + 1):
        add_burn(scene.world, Burn(SPOT, SPOT, 1, 1, me.id, CAUSE))
    assert len(scene.world.burns) == MOST_BURNS


def test_a_stun_ends_a_dash_turns_a_rear_to_the_hull_and_never_shortens_another():
    scene, me = set_up()
    fresh, dazed, out_cold = scene.block(650, 400, 90), scene.block(550, 400), scene.block(600, 450)
    fresh.dash.windup, fresh.dash.left, dazed.status.stunned, out_cold.status.stunned = 3, 4, 10, 200
    events = act(scene, me, Stun(radius=100, seconds=0.5, spin=True))
    assert [unit.status.stunned for unit in (fresh, dazed, out_cold)] == [60, 60, 200]
    assert fresh.status.spin_left == approx(-math.pi / 2)
    scene.run(1)
    assert (fresh.dash.windup, fresh.dash.left) == (0, 0)
    assert [flare.points for flare in only(Flared, events)] == [(SPOT, (650, 400))]
    scene.run(58, fresh, thrust=1)
    assert (fresh.box.center, fresh.box.angle, fresh.status.stunned) == ((650, 400), approx(0), 1)


@mark.parametrize(("by", "spin"), [("ram", 0), ("shot", 45)])
def test_a_stun_in_a_dash_turns_the_rear_to_where_the_hull_will_be_unless_it_rammed(by, spin):
    scene, me = set_up()
    enemy, me.dash.left, me.vy = scene.block(600, 400), 5, -2000
    act(scene, me, Stun(radius=100, seconds=1, spin=True), by=by)
    assert enemy.status.spin_left == approx(math.radians(spin))


def test_each_copy_restores_its_share_again():
    scene, me = set_up()
    me.plates, me.dash.wait = [0, 20, 20, 18], 30
    events = act(scene, me, Restore(plates=0.25, meter=0.1, shield=1, overdrive=2))
    assert (me.plates, me.laser.meter, me.dash.wait) == ([20, 20, 20, 20], approx(0.2), 30)
    assert (me.status.shield, me.status.overdrive) == (120, 240)
    assert scene.world.card_events == [Prevented(me.id, "card", 22)]
    assert [flare.shape for flare in only(Flared, events)] == ["gift"]


def test_a_gift_is_shown_only_if_something_came_back():
    scene, me = set_up()
    me.dash.wait = 30
    assert not act(scene, me, Restore(plates=1))
    assert (len(act(scene, me, Restore(dash=True))), me.dash.wait) == (1, 0)
    me.core, me.plates = 0, [0, 0, 0, 0]
    assert (act(scene, me, Restore(dash=True, plates=1)), me.plates) == ([], [0, 0, 0, 0])


@mark.parametrize(
    ("level", "normal", "points"),
    [
        (1, (0, 0), [SPOT]),
        (1, (0, -1), [(600, 383)]),
        (2, (0, 0), [(600, 434), (600, 366)]),
        (4, (1, 0), [(600, 434), (566, 400), (600, 366)]),
    ],
)
def test_devices_are_left_apart_and_the_oldest_goes_at_the_limit(level, normal, points):
    scene, me = set_up(devices=[DeviceSpec(name="post", shape="mine", limit=3)])
    (flare,) = act(scene, me, Deploy(device="post"), level, normal=normal)
    assert [device.point for device in scene.world.devices] == [near(*point) for point in points]
    assert flare.shape == "spark"


def test_each_copy_fires_or_launches_once():
    scene, me = set_up(weapons=[Launcher(name="bay", cooldown=1, unit="block", limit=5)])
    act(scene, me, Fire(weapon="gun", angle=90))
    act(scene, me, Fire(weapon="bay"))
    assert (headings(scene.world.shots), len(scene.world.arrivals)) == ([90, 90], 2)


@mark.parametrize(("spread", "expected"), [(360, [10, 100, -170, -80]), (80, [-20, 0, 20, 40])])
def test_a_ring_starts_straight_on_and_a_fan_lies_evenly(spread, expected):
    scene, me = set_up()
    target = scene.block(*SPOT)
    burst = Burst(weapon="gun", shots=2, spread=spread, traits=Traits(pierce=2), banked=True)
    act(scene, me, burst, angle=10, target=target)
    assert headings(scene.world.shots) == expected
    assert {(s.counts, s.traits.pierce, s.bounces, s.spares) for s in scene.world.shots} == {(False, 2, 1, target.id)}


@mark.parametrize(("angle", "expected"), [(30, [43, 56]), (150, [137, 124])])
def test_copies_of_a_shot_fan_away_from_the_surface(angle, expected):
    scene, me = set_up()
    act(scene, me, Split(copies=1, share=0.5), actor=scene.shot(*SPOT, angle), normal=(0, 1))
    copies = scene.world.shots[1:]
    assert headings(copies) == expected
    assert {(copy.damage, copy.counts, copy.cause) for copy in copies} == {(5, False, CAUSE)}


def test_boosts_add_up_and_do_not_compound():
    scene, me = set_up()
    shot = scene.shot(*SPOT, life=10)
    events = [event for _ in range(2) for event in act(scene, me, Boost(gain=0.25, seconds=1), actor=shot)]
    assert (shot.damage, shot.life, shot.boosts, len(events)) == (20, 130, (("card", 5), ("card", 5)), 2)


@mark.parametrize("returns", [False, True])
def test_a_wipe_ends_or_returns_the_enemys_shots_in_its_circle(returns):
    scene, me = set_up()
    inside = scene.shot(650, 400, 30, team="red", life=9)
    inside.straight, inside.leaving = 7, -1
    spared = [scene.shot(701, 400, team="red", life=9), scene.shot(650, 400, life=9)]
    scene.shot(650, 400, team="red", life=0)
    assert [flare.points for flare in act(scene, me, Wipe(radius=100, returns=returns))] == [((650, 400),)]
    assert ([shot.life for shot in spared], inside.life) == ([9, 9], 120 if returns else 0)
    assert scene.world.card_events == [Prevented(me.id, "card", 10)]
    if returns:
        assert (inside.team, headings([inside]), inside.counts, inside.ricochets) == ("blue", [-150], False, 0)
        assert (inside.straight, inside.leaving, inside.bounces) == (0, 0, 1)


def holder(scene, trigger, more=None, **keys):
    effect = Effect(trigger=trigger, actions=(Restore(),), **keys)
    card = CardSpec(name="card", title="", blurb="", effects=(effect,))
    return scene.block(*SPOT, team="blue", held=[card], **more or {})


def ticks_acted(scene, me, count, **controls):
    acted = []
    for tick in range(1, count + 1):
        scene.run(1, me, **controls)
        acted += [tick] * len(only(EffectRan, scene.world.card_events))
    return acted


@mark.parametrize(
    ("keys", "expected"), [({"every": 4}, [4, 8, 12]), ({"rest": 0.1}, [1, 7]), ({"every": 2, "rest": 0.1}, [2, 9])]
)
def test_an_effect_counts_its_triggers_and_rests(keys, expected):
    scene = PlainScene()
    assert ticks_acted(scene, holder(scene, "tick", **keys), 12) == expected


@mark.parametrize(("trigger", "expected"), [("dash", [2]), ("dashing", [1, 2, 3]), ("dash_end", [4])])
def test_a_dash_sets_off_effects_at_its_start_on_its_way_and_at_its_end(trigger, expected):
    scene = PlainScene()
    me = holder(scene, trigger, {"dash": DashSpec(speed=600, time=0.05)})
    assert (ticks_acted(scene, me, 8, dash=True), me.dash.start) == (expected, SPOT)


def test_a_new_dash_ends_the_last_one():
    scene = PlainScene()
    me = holder(scene, "dash_end", {"dash": DashSpec(speed=600, time=1, cooldown=0.05)})
    assert ticks_acted(scene, me, 7, dash=True) == [4, 7]


@mark.parametrize(("rested", "expected"), [(0.5, [1, 31, 61]), (0.6, [1])])
def test_a_volley_knows_how_long_the_gun_has_rested(rested, expected):
    scene = PlainScene()
    me = holder(scene, "volley", {"mounts": (Mount(weapon="gun"),) * 2}, conditions=Conditions(rested=rested))
    assert ticks_acted(scene, me, 62, fire=True) == expected


@mark.parametrize(("speed", "acts"), [(151, 1), (149, 0), (-200, 0)])
def test_only_speed_straight_ahead_counts_as_fast(speed, acts):
    scene = PlainScene()
    me = holder(scene, "bump", {"angle": 30, "traits": {"speed": 0.5}}, conditions=Conditions(faster=0.5))
    me.vx, me.vy = speed * math.cos(me.box.angle), speed * math.sin(me.box.angle)
    scene.world.triggers.append(Trigger("bump", me, Cause(), SPOT, 0))
    run_effects(scene.world)
    assert len(only(EffectRan, scene.world.card_events)) == acts
