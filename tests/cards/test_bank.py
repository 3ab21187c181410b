import math

from pytest import approx

from game.sim.events import Fired, Ricochet
from game.view.snapshot import _shots
from tests.cards.drill import Drill, X, Y, banked_damage, cannon_damage, damage, hits
from tests.scenario import only, wall

FLOOR = wall(X + 300, Y + 60, 900, 20)  # A shot at 20 degrees meets it at 137 ahead, and rises through (400, -46).
CEILING = wall(X + 300, Y - 60, 900, 20)
AHEAD = wall(X + 200, Y, 20, 700)


def banking(card, **more):
    drill = Drill(card, FLOOR, heading=20, **more)
    return drill, drill.target(400, -46)


def test_bounce():
    drill = Drill("bounce", FLOOR, CEILING, heading=50)
    assert len(only(Ricochet, drill.tap("fire"))) == 1 + drill["bounces"]
    assert not only(Ricochet, Drill("", FLOOR, CEILING, heading=50).tap("fire"))
    drill = Drill("bounce", FLOOR, heading=20)
    drill.tap("fire", 0)
    (shot,) = drill.world.shots
    life = shot.life
    drill.run(20)
    assert shot.life == life - 20 + drill["seconds"] * 60


def test_bank():
    assert only(Ricochet, Drill("bank", AHEAD).tap("fire", 20))
    assert not only(Ricochet, Drill("", AHEAD).tap("fire", 20))


def test_rear_gun():
    drill = Drill("rear_gun")
    behind = drill.target(-200, 0, 0)
    assert damage(drill.tap("fire"), behind) == cannon_damage()


def test_wind_up():
    drill, _ = banking("wind_up")
    assert damage(drill.tap("fire")) == approx(banked_damage(cannon_damage() * (1 + drill["gain"])))


def test_flint():
    drill = Drill("flint", FLOOR, heading=20)
    near, far = drill.target(137, -100), drill.target(137, -350)
    events = drill.tap("fire", 15)
    assert (damage(events, near), damage(events, far)) == (drill["damage"], 0)


def test_split():
    drill = Drill("split", FLOOR, heading=20)
    drill.tap("fire", 12)
    copies = [shot.damage for shot in drill.world.shots[1:]]
    assert copies == [approx(cannon_damage() * drill["share"])] * drill["copies"]
    beside = drill.target(400, -130)
    assert hits(drill.run(40), beside, "split")


def test_seek():
    for turn, found in ((-5, 1), (10, 0)):
        drill = Drill("seek", FLOOR, heading=20)
        angle = math.radians(-20 - drill["seek"] - turn)
        drill.fodder(137 + 300 * math.cos(angle), 50 + 300 * math.sin(angle))
        assert len(hits(drill.tap("fire", 35))) == found


def test_cushion_bomb():
    drill, _ = banking("cushion_bomb")
    beside = drill.target(380, -110)
    assert damage(drill.tap("fire"), beside) == drill["damage"]
    direct = Drill("cushion_bomb")
    direct.target(200, 0)
    assert not hits(direct.tap("fire"), card="cushion_bomb")


def test_carom():
    drill = Drill("carom")
    drill.fodder(200, 0)
    next_one = drill.target(200, -200, 90)
    (hit,) = hits(drill.tap("fire"), next_one)
    assert (hit.kind, hit.aimed, hit.damage) == ("bank", False, drill["damage"])


def test_trick_shot():
    drill, _ = banking("trick_shot")
    weakened = cannon_damage() * (1 - drill["damage"])
    assert damage(drill.tap("fire")) == approx(banked_damage(weakened) + weakened * drill["bank_damage"])


def test_pinball():
    drill = Drill("pinball", wall(X + 100, Y, 20, 700))
    drill.tap("dash", 6)
    assert [shot.bounces > 0 and shot.dx < 0 for shot in drill.world.shots] == [True] * drill["shots"]
    assert drill.me.dash.wait == 0


def test_gun_wall():
    drill = Drill("gun_wall", FLOOR, heading=20)
    aside = drill.target(137, -250, 90)
    assert hits(drill.tap("fire"), aside, "gun_wall")
    drill.hold(400, fire=True)
    assert drill["limit"] - 1 <= len(drill.devices("sentry")) <= drill["limit"]
    drill.run(round(drill["seconds"] * 60) + 20)
    assert not drill.devices("sentry")


def test_break_shot():
    for plated in (True, False):
        drill = Drill("break_shot", FLOOR, heading=20)
        (drill.target if plated else drill.fodder)(400, -46).core = 1
        aside = drill.target(400, -300)
        assert bool(hits(drill.tap("fire", 50), aside, "break_shot")) == plated


def test_kiss_shot():
    drill = Drill("kiss_shot", FLOOR, heading=20)
    struck, beside, awake = drill.stalled(400, -46), drill.stalled(400, -150), drill.stalled(480, -100, seconds=0)
    drill.tap("fire")
    assert [drill.shows_its_rear(enemy) for enemy in (struck, beside, awake)] == [True, True, False]


def test_heliograph():
    drill, near = banking("heliograph")
    far = drill.target(600, -119)
    events = drill.tap("fire")
    assert [damage(events, target, "heliograph") for target in (near, far)] == [drill["damage"]] * 2


def test_pocket():
    drill, target = banking("pocket")
    assert damage(drill.tap("fire", 200), target, "pocket") == drill["count"] * drill["damage"]


def test_a_stray_bank_is_unaimed():
    drill = Drill("bounce", FLOOR, CEILING, heading=50)
    drill.tap("fire", 0)
    (shot,), aimed = drill.world.shots, {}
    while drill.world.shots:
        aimed[shot.ricochets] = shot.cause.aimed
        assert [seen.banked for seen in _shots(drill.world, {})] == [0 < shot.ricochets < 3]
        drill.run(1)
    assert aimed == {0: True, 1: True, 2: True, 3: False}
    drill = Drill("rear_gun", FLOOR, heading=200)
    drill.target(400, -46)
    assert [(hit.bounces, hit.aimed) for hit in hits(drill.tap("fire"))] == [(1, False)]


def test_bank_3():
    assert len(only(Ricochet, Drill("bank_3", FLOOR, CEILING, heading=30).tap("fire", 45))) == 2


def test_bank_6():
    ahead, right, left = (fired.angle for fired in only(Fired, Drill("bank_6").tap("fire", 1)))
    assert left == -right < ahead == 0
    for bounces in (0, 1):
        drill = Drill("bank_6")
        drill.me.plates, drill.me.since_hit = [0] * 4, 0
        enemy = drill.stalled(150, 0, 0)
        enemy.core, enemy.plates[2] = 1, 1
        drill.hold(1, fire=True)
        drill.world.shots[0].bounces = bounces
        drill.run(20)
        assert enemy.core == 0
        assert drill.me.plates == approx([full * drill["plates"] * bounces for full in drill.me.full_plates])
