import math

from pytest import approx

from tests.cards.drill import Drill, cannon_damage, damage, hits


def graze(drill, degrees):
    """An enemy shot that meets the left plate at this angle."""
    drill.enemy_shot(-10, -22, degrees)
    return drill.run(5)


def test_ram():
    drill = Drill("ram")
    target = drill.target(120, 0)
    assert damage(drill.tap("dash", 20), target) == drill["ram"]
    assert drill.me.full_plates[0] == approx(drill.me.spec.plates.front * (1 + drill["plates"]))


def test_slope():
    steepest = 15 + Drill("slope")["slope"]
    assert not hits(graze(Drill("slope"), steepest - 1))
    assert hits(graze(Drill("slope"), steepest + 1))


def test_side_guns():
    drill = Drill("side_guns")
    flanks = [drill.target(0, 120, -90), drill.target(0, -120, 90)]
    events = drill.tap("fire")
    assert [damage(events, target) for target in flanks] == [drill["pellets"] * drill["damage"]] * 2


def test_riposte():
    drill = Drill("riposte")
    target = drill.target(200, -300)
    assert damage(graze(drill, 14 + drill["slope"]), target) == drill["damage"]


def test_thorns():
    drill = Drill("thorns")
    graze(drill, 90)
    assert [shot.team == "blue" and shot.dy < 0 for shot in drill.world.shots] == [True] * drill["shots"]


def test_reactive():
    drill = Drill("reactive")
    target = drill.target(150, 0)
    drill.enemy_shot(0, 150, 0, travel=1)
    assert not hits(graze(drill, 90), target)
    drill.me.plates[3] = 1
    assert damage(graze(drill, 90), target) == drill["damage"]
    assert not drill.world.shots


def test_mirror():
    drill = Drill("mirror")
    shot = drill.enemy_shot(100, 0)
    drill.run(8)
    assert (shot.team, shot.dx > 0, shot.cause.card) == ("blue", True, "mirror")


def test_salvage():
    drill = Drill("salvage")
    drill.target(100, 0).plates[0] = 1
    drill.me.plates, drill.me.since_hit = [0] * 4, 0
    drill.tap("fire", 10)
    assert drill.me.plates == approx([full * drill["plates"] for full in drill.me.full_plates])


def test_bash():
    drill = Drill("bash")
    rammed, beside = drill.target(120, 0), drill.target(120, 90)
    assert damage(drill.tap("dash", 25), rammed) == drill["ram"]
    assert math.cos(rammed.box.angle) > 0.9
    assert not hits(drill.run(40, rammed, beside, fire=True))
    assert not drill.world.shots
    drill.run(round(drill["seconds"] * 60) - 40, beside, fire=True)
    assert drill.world.shots


def test_dreadnought():
    for distance, share in ((150, 1), (400, 0)):
        drill = Drill("dreadnought")
        drill.target(distance, 0)
        assert damage(drill.tap("fire")) == approx(cannon_damage() * (1 + share * drill["share"]))
    drill, spec = Drill("dreadnought"), drill.me.spec
    drill.hold(90, thrust=1)
    assert drill.me.vx == approx(spec.speed * (1 - drill["speed"]), rel=0.01)
    assert drill.me.box.half_size[0] * 2 == approx(spec.length * (1 + drill["size"]))
    assert drill.me.plates[0] == spec.plates.front * (1 + drill["plates"])


def test_juggernaut():
    drill = Drill("juggernaut", also=["ram"])
    drill.target(120, 0)
    beside = drill.target(120, 150)
    assert damage(drill.tap("dash", 8), beside) == drill["damage"]
    assert drill.me.status.shield > drill.me.dash.wait == 0


def test_aegis():
    drill = Drill("aegis")
    close = drill.target(105, 0)
    assert damage(drill.run(61), close) >= drill["cuts"] * 0.95
    ahead = [drill.enemy_shot(300, dy) for dy in (-50, -30, 30, 50)]
    behind = drill.enemy_shot(-200, 0, 0)
    drill.run(20)
    assert {shot.team for shot in ahead} == {"blue"}
    assert behind.team == "red"


def test_an_aegis_sets_off_what_waits_for_a_glance():
    drill = Drill("riposte", also=["aegis"])
    aside = drill.target(0, 300)
    drill.enemy_shot(300, 0)
    assert damage(drill.run(20), aside) == drill["damage"]


def test_plate_3():
    drill = Drill("plate_3")
    assert drill.me.plates[0] == drill.me.spec.plates.front * (1 + drill["plates"])
    drill.me.plates[0] = 0
    drill.run(60)
    assert drill.me.plates[0] == approx(drill.me.full_plates[0] * drill.me.spec.regrow * (1 + drill["regrow"]))


def test_plate_6():
    drill = Drill("plate_6")
    for dy in range(-150, 151, 60):
        drill.target(100, dy)
    assert damage(drill.run(round(drill["rest"] * 60) + 1)) == 2 * drill["targets"] * drill["damage"]
