import math

from pytest import approx, mark

from game.sim.events import RAM
from tests.cards.drill import Drill, banked_damage, cannon_damage, damage, hits


def graze(drill, degrees):
    """An enemy shot that meets the left plate at this angle."""
    drill.enemy_shot(-10, -22, degrees)
    return drill.run(5)


def test_ram():
    drill = Drill("ram")
    target = drill.target(120, 0)
    assert damage(drill.tap("dash", 20), target) == drill["ram"]
    drill = Drill("ram")
    drill.target(120, 0, 90)
    assert damage(drill.tap("dash", 20)) == drill["ram"] * (1 + drill["share"])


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
    attacker = drill.target(0, -300)
    graze(drill, 90)
    assert [shot.team == "blue" and shot.dy < 0 for shot in drill.world.shots] == [True] * drill["shots"]
    assert hits(drill.run(30), attacker)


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


def test_an_attack_that_wears_a_mirror_has_landed_and_leaves_no_stall():
    drill = Drill("mirror")
    shooter = drill.stalled(400, 200)
    drill.enemy_shot(100, 0).owner = shooter.id
    drill.run(8)
    assert not shooter.status.stall


def test_salvage():
    drill = Drill("salvage")
    enemy = drill.stalled(100, 0, 0)
    enemy.plates[2], enemy.since_hit = 10_000, 0
    drill.me.plates, drill.me.since_hit = [0] * 4, 0
    drill.tap("fire", 20)
    assert drill.me.plates == approx([full * drill["plates"] for full in drill.me.full_plates])
    mended, enemy.plates[2] = sum(drill.me.plates), 1
    drill.tap("fire", 10)
    assert sum(drill.me.plates) > mended


def test_bash():
    drill = Drill("bash")
    rammed, beside = drill.target(120, 0, 90), drill.target(120, 90)
    assert damage(drill.tap("dash", 25), rammed) == drill["ram"]
    assert math.cos(rammed.box.angle) > 0.9
    assert not hits(drill.run(40, rammed, beside, fire=True))
    assert not drill.world.shots
    drill.run(round(drill["seconds"] * 60) - 40, beside, fire=True)
    assert drill.world.shots


def test_dreadnought():
    for distance, facing, share in ((150, 90, 1), (150, 180, 0), (400, 90, 0)):
        drill = Drill("dreadnought")
        drill.target(distance, 0, facing)
        assert damage(drill.tap("fire")) == approx(cannon_damage() * (1 + share * drill["share"]))
    drill, spec = Drill("dreadnought"), drill.me.spec
    drill.hold(90, thrust=1)
    assert drill.me.vx == approx(spec.speed * (1 - drill["speed"]), rel=0.01)
    assert drill.me.box.half_size[0] * 2 == approx(spec.length * (1 + drill["size"]))
    assert drill.me.plates[0] == spec.plates.front * (1 + drill["plates"])


def test_juggernaut():
    drill = Drill("juggernaut", also=["ram"])
    drill.target(120, 0, 90)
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
    again = drill.enemy_shot(300, 30)
    drill.run(20)
    assert again.team == "red"


def test_an_aegis_sets_off_what_waits_for_a_glance():
    drill = Drill("riposte", also=["aegis"])
    aside = drill.target(0, 300)
    drill.enemy_shot(300, 0)
    assert damage(drill.run(20), aside) == drill["damage"]


@mark.parametrize("card", ["bash", "juggernaut", "cue_ball"])
def test_a_ram_on_a_front_or_through_fodder_sets_nothing_off(card):
    for place, facing in ((Drill.fodder, 90), (Drill.target, 180)):
        drill = Drill(card, also=["ram"])
        place(drill, 120, 0, facing)
        assert [hit.weapon for hit in hits(drill.tap("dash", 20))] == [RAM]
        assert not (card in drill.tally and drill.tally[card].times)


def test_parry():
    for fire in (False, True):
        drill = Drill("parry")
        shooter = drill.stalled(400, -200)
        drill.enemy_shot(-10, -22, 14 + drill["slope"])
        drill.hold(25, fire=fire)
        assert drill.shows_its_rear(shooter) != fire


def test_can_opener():
    drill = Drill("can_opener")
    beside = drill.stalled(300, 60, seconds=0)
    first = drill.stalled(150, 0, 0)
    first.core, first.plates[2] = 1, 1
    drill.tap("fire", 30)
    assert beside.plates == [0, *beside.full_plates[1:]]
    assert beside.full_core - beside.core == drill["damage"]


def test_cue_ball():
    drill = Drill("cue_ball", also=["ram"])
    drill.target(120, 0, 90)
    line = [drill.target(dx, 0) for dx in (450, 550)]
    events = drill.tap("dash", 25)
    assert [hits(events, target, "cue_ball")[0].damage for target in line] == [banked_damage(drill["damage"])] * 2


def test_phalanx():
    drill = Drill("phalanx")
    beside = drill.target(0, drill["distance"] + 20)
    assert hits(drill.take_opening(60), beside, "phalanx")
    assert len(drill.devices("shield")) == drill["count"]
    shot = drill.shot(*drill.devices("shield")[0].point, team="red", travel=1)
    drill.run(1)
    assert shot.team == "blue"


def test_plate_3():
    drill = Drill("plate_3")
    assert drill.me.plates[0] == drill.me.spec.plates.front * (1 + drill["plates"])
    drill.me.plates[0] = 0
    drill.run(60)
    assert drill.me.plates[0] == approx(drill.me.full_plates[0] * drill.me.spec.regrow * (1 + drill["regrow"]))
    for distance, opens in ((drill["pry"] - 20, True), (drill["pry"] + 20, False)):
        drill = Drill("plate_3")
        drill.stalled(distance, 0, 90)
        assert [hit.opening for hit in hits(drill.tap("fire"))] == [opens]
    drill = Drill("plate_3", also=["rear_gun"])
    drill.stalled(-150, 0, 90)
    assert [hit.opening for hit in hits(drill.tap("fire"))] == [False]


def test_plate_6():
    for set_off in (Drill.take_opening, lambda drill: graze(drill, 10)):
        drill = Drill("plate_6")
        for number in range(drill["targets"] + 2):
            drill.target(60 * (number // 2) - 100, 150 if number % 2 else -150)
        assert not hits(drill.run(120))
        assert damage(set_off(drill), card="plate_6") == drill["targets"] * drill["damage"]
