from pytest import approx

from game.sim.events import Dashed, Fired
from tests.cards.drill import Drill, cannon_damage, damage
from tests.scenario import only


def test_fire_rate():
    drill = Drill("fire_rate")
    volleys = [len(only(Fired, each.hold(240, fire=True))) for each in (Drill(""), drill)]
    assert volleys[1] == approx(volleys[0] * (1 + drill["fire_rate"]), abs=1)


def test_damage():
    drill = Drill("damage")
    drill.target(200, 0)
    assert damage(drill.tap("fire")) == cannon_damage() * (1 + drill["damage"])


def test_plates():
    drill = Drill("plates")
    assert drill.me.plates == approx([plate * (1 + drill["plates"]) for plate in Drill("").me.plates])


def test_core():
    drill = Drill("core")
    assert drill.me.core == approx(Drill("").me.core * (1 + drill["core"]))


def test_regrow():
    def ticks_to_start_and_rate(drill):
        drill.me.plates[0] = drill.me.since_hit = 0
        while not drill.me.plates[0]:
            drill.run(1)
        return drill.world.tick, drill.me.plates[0]

    drill = Drill("regrow")
    (start, rate), (plain_start, plain_rate) = map(ticks_to_start_and_rate, (drill, Drill("")))
    assert start < plain_start
    assert rate == approx(plain_rate * (1 + drill["regrow"]))


def test_dash_rate():
    drill = Drill("dash_rate")
    dashes = [len(only(Dashed, each.hold(900, dash=True))) for each in (Drill(""), drill)]
    assert dashes[1] == approx(dashes[0] * (1 + drill["dash_rate"]), abs=1)
