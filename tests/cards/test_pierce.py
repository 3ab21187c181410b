from pytest import approx

from tests.cards.drill import Drill, cannon_damage, damage, hits


def line_of(drill, count):
    return [drill.target(100 + 80 * place, 0) for place in range(count)]


def test_pierce():
    drill = Drill("pierce")
    line_of(drill, 4)
    assert [hit.damage for hit in hits(drill.tap("fire"))] == [approx(cannon_damage() * (1 + drill["damage"]))] * 2


def test_fan():
    drill = Drill("fan")
    left, ahead, right = (drill.target(300, dy) for dy in (-70, 0, 70))
    events = drill.tap("fire")
    assert [damage(events, target, "fan") for target in (left, ahead, right)] == [drill["damage"], 0, drill["damage"]]


def test_homing():
    for card, found in (("", 0), ("homing", 1)):
        drill = Drill(card)
        drill.target(600, 70)
        assert len(hits(drill.tap("fire"))) == found


def test_a_homing_shot_passes_over_what_cannot_be_hurt():
    drill = Drill("homing")
    shut, ajar = drill.target(600, 60), drill.target(600, -70)
    shut.status.shield = 1000
    assert [hit.target for hit in hits(drill.tap("fire"))] == [ajar.id]


def test_skewer():
    drill = Drill("skewer")
    line_of(drill, 4)
    assert [hit.damage / cannon_damage() for hit in hits(drill.tap("fire"))] == [1, approx(1 + drill["gain"])]


def test_spall():
    drill = Drill("spall")
    shield, behind = drill.target(100, 0), drill.target(250, 0)
    shield.plates[0] = 1
    assert damage(drill.tap("fire", 5), shield, "spall") == cannon_damage() * drill["share"]
    assert len(drill.world.shots) == drill["shots"]
    assert {hit.target for hit in hits(drill.run(20))} == {behind.id}


def test_long_shot():
    for distance, share in ((300, 0), (500, 1)):
        drill = Drill("long_shot")
        drill.target(distance, 0)
        assert damage(drill.tap("fire")) == approx(cannon_damage() * (1 + share * drill["share"]))


def test_shrapnel():
    drill = Drill("shrapnel")
    drill.fodder(100, 0)
    drill.tap("fire", 8)
    assert len(drill.world.shots) == drill["shots"]
    behind = drill.target(220, 0)
    assert hits(drill.run(20), behind, "shrapnel")


def test_exit_wound():
    drill = Drill("exit_wound")
    drill.target(100, 0)
    struck = [(hit.side, hit.damage / cannon_damage()) for hit in hits(drill.tap("fire"))]
    assert struck == [("front", 1), ("rear", approx(drill["share"]))]


def test_harpoon():
    drill = Drill("harpoon")
    line_of(drill, 6)
    lances = hits(drill.hold(round(drill["rest"] * 60) - 1, fire=True), card="harpoon")
    assert [hit.damage for hit in lances] == [drill["damage"]] * 6
    assert hits(drill.hold(20, fire=True), card="harpoon")


def test_sabot():
    drill = Drill("sabot")
    line_of(drill, 5)
    assert damage(drill.tap("fire")) == approx((1 + drill["pierce"]) * cannon_damage() * (1 + drill["damage"]))
    assert drill.me.plates[0] == approx(drill.me.spec.plates.front * (1 - drill["plates"]))


def test_railgun():
    drill = Drill("railgun")
    far = drill.target(850, 25)
    assert damage(drill.hold(120, fire=True), far) == drill["damage"]
    drill.run(round(drill["rested"] * 60))
    stalled = drill.stalled(300, 0)
    events = drill.tap("fire", 1)
    assert damage(events, far) == drill["damage"]
    assert [(hit.side, hit.opening) for hit in hits(events, stalled)] == [("front", False), ("rear", True)]


def test_strafing_run():
    for controls, storms in (
        ({"thrust": 1, "fire": True}, True),
        ({"slide": 1, "fire": True}, False),
        ({"thrust": 1}, False),
    ):
        drill = Drill("strafing_run")
        line = [drill.target(dx, 0) for dx in (380, 450)]
        events = drill.hold(40, **controls)
        assert all(hits(events, target, "strafing_run") for target in line) == storms


def test_enfilade():
    for in_line, rays in ((1, 0), (2, 1)):
        drill = Drill("enfilade")
        line_of(drill, in_line)
        far = drill.target(800, 35)
        assert damage(drill.tap("fire"), far) == rays * drill["damage"]


def test_breach():
    drill = Drill("breach")
    behind = drill.target(500, 0)
    assert [(hit.side, hit.damage) for hit in hits(drill.take_opening(), behind)] == [("rear", drill["damage"])]


def test_quickdraw():
    drill = Drill("quickdraw")
    shooter = drill.stalled(600, 0)
    assert [(hit.side, hit.opening) for hit in hits(drill.close_call(), shooter)] == [("rear", True)]


def test_domino():
    drill = Drill("domino")
    beside = drill.stalled(250, 150, seconds=0)
    first = drill.stalled(150, 0, 0)
    first.core, first.plates[2] = 1, 1
    drill.tap("fire", 30)
    assert (drill.shows_its_rear(beside), beside.status.stunned > 0) == (True, True)


def test_pierce_3():
    drill = Drill("pierce_3")
    line_of(drill, 4)
    assert len(hits(drill.tap("fire"))) == 1 + drill["pierce"]


def test_pierce_6():
    drill = Drill("pierce_6", also=["pierce_3"])
    drill.target(100, 0)
    aside = drill.target(100, 150)
    assert damage(drill.tap("fire"), aside) == approx(drill["damage"] * (1 + Drill("pierce_3")["damage"]))
    drill = Drill("pierce_6")
    drill.me.plates, drill.me.since_hit = [0] * 4, 0
    enemy = drill.stalled(150, 0, 0)
    enemy.core, enemy.plates[2] = 1, 1
    drill.tap("fire", 20)
    assert drill.me.plates == approx([full * drill["plates"] for full in drill.me.full_plates])
