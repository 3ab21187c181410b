from pytest import approx

from game.sim.events import Charged, Destroyed
from tests.cards.drill import Drill, X, Y, damage, hits
from tests.cards.test_plate import graze
from tests.scenario import only, wall


def laser_damage(card):
    drill = Drill(card)
    target = drill.target(300, 0)
    return damage(drill.laser(90), target)


def test_wide_beam():
    drill = Drill("wide_beam")
    drill.fodder(300, 26)
    assert drill.me.laser.charges == drill["charges"]
    assert only(Destroyed, drill.laser())


def test_long_burn():
    assert laser_damage("long_burn") == approx(laser_damage("") * (1 + Drill("long_burn")["beam_time"]))


def test_capacitor():
    def earned(card, facing):
        drill = Drill(card)
        enemy = drill.target(200, 0, facing)
        enemy.core, enemy.plates = 1, [0] * 4
        return sum(charged.amount for charged in only(Charged, drill.tap("fire")))

    assert earned("capacitor", 0) == approx(earned("", 0) * (1 + Drill("capacitor")["charge_rate"]))
    assert earned("capacitor", 90) > earned("", 90)


def test_tracer():
    drill = Drill("tracer", wall(X + 500, Y, 20, 200))
    line = [drill.target(dx, 0) for dx in (200, 400, 600)]
    events = drill.hold(round(drill["rest"] * 60) + 15, fire=True)
    assert [damage(events, target, "tracer") / drill["damage"] for target in line] == [2, 2, 0]


def test_flashover():
    for facing, rays in ((90, 1), (0, 1), (180, 0)):
        drill = Drill("flashover")
        drill.fodder(200, 0, facing)
        other = drill.target(200, 250)
        assert damage(drill.tap("fire"), other) == rays * drill["damage"]


def test_cross_beam():
    drill = Drill("cross_beam")
    for place in ((200, 0), (0, 200), (-200, 0), (0, -200)):
        drill.fodder(*place)
    assert (len(only(Destroyed, drill.laser())), drill.me.laser.charges) == (4, drill["charges"] - 1)


def test_refraction():
    drill = Drill("refraction")
    drill.fodder(200, 0)
    sides = [drill.target(300, dy) for dy in (173, -173)]
    events = drill.laser()
    assert [damage(events, target) for target in sides] == [drill["damage"]] * 2


def test_scorch():
    drill = Drill("scorch")
    drill.laser(59)
    latecomers = [drill.target(dx, 0) for dx in (300, -300)]
    events = drill.run(400)
    for target in latecomers:
        assert damage(events, target) == approx(drill["damage"] * (drill["seconds"] - 1), rel=0.03)


def test_feedback():
    for seconds, share in ((5, 1), (0, 0)):
        drill = Drill("feedback")
        drill.stalled(200, 0, 90, seconds)
        drill.laser()
        assert drill.me.laser.meter == approx(share * drill["meter"])


def test_overload():
    drill = Drill("overload")
    assert laser_damage("overload") == approx(laser_damage("") * (1 + drill["beam_damage"]))
    drill.enemy_shot(200, 100)
    drill.laser(1)
    assert not drill.world.shots
    drill.hold(600, fire=True)
    assert drill.me.guns[0].duration > Drill("").me.guns[0].weapon.cooldown * 60


def test_lighthouse():
    drill = Drill("lighthouse")
    targets = [drill.target(*place) for place in ((0, 200), (0, -200), (200, 0))]
    events = drill.run(60)
    assert [damage(events, target) for target in targets] == approx([drill["damage"], drill["damage"], 0])


def test_siege_lens():
    drill = Drill("siege_lens")
    target = drill.target(850, 0)
    assert not hits(drill.run(10))
    assert damage(drill.hold(60, fire=True), target, "siege_lens") == approx(drill["damage"])
    drill.hold(20, thrust=1)
    assert not hits(drill.hold(20, thrust=1, fire=True), card="siege_lens")


def test_starburst():
    drill = Drill("starburst")
    around = [drill.target(126 + 282, 103), drill.target(126 - 103, 282)]
    events = drill.take_opening()
    assert [damage(events, target) for target in around] == [drill["damage"]] * 2


def test_dazzle():
    drill = Drill("dazzle")
    attacker, idle = drill.winding_up(200, 0, 90), drill.stalled(400, 0, seconds=0)
    events = drill.laser()
    assert (hits(events, attacker)[-1].opening, idle.status.stunned) == (True, 0)


def test_solar_sail():
    drill = Drill("solar_sail")
    drill.close_call()
    x, y = drill.world.burns[0].start
    latecomer = drill.target(x - X + 200, y - Y + 200)
    assert (damage(drill.run(60), latecomer), drill.me.laser.charges) == (approx(drill["damage"]), 1)


def test_burning_glass():
    drill = Drill("burning_glass")
    aside = drill.target(0, -300)
    assert damage(graze(drill, 14 + drill["slope"]), aside) == drill["damage"]
    assert drill.me.laser.meter > drill["meter"]


def test_beam_3():
    drill = Drill("beam_3")
    drill.fodder(200, 0)
    drill.tap("fire")
    drill.fodder(200, 0)
    drill.laser()
    assert drill.me.laser.meter == approx(drill["meter"])


def test_beam_6():
    drill = Drill("beam_6")
    assert laser_damage("beam_6") == approx(laser_damage("") * (1 + drill["beam_damage"]))
    drill.fodder(200, 0)
    beside = drill.target(200, 70)
    assert damage(drill.laser(), beside) == drill["damage"]
