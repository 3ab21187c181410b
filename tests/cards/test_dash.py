import math

from pytest import approx

from game.sim.combat.cards.close_calls import SAVED_FOR
from game.sim.events import Dashed, Fired
from tests.cards.drill import Drill, X, damage, hits
from tests.scenario import Scene, only


def dashes_made(card):
    return len(only(Dashed, Drill(card).hold(900, dash=True)))


def test_dash_burst():
    drill = Drill("dash_burst")
    drill.tap("dash", 2)
    assert len(drill.world.shots) == drill["pellets"]
    assert sum(complex(shot.dx, shot.dy) for shot in drill.world.shots) == approx(0)


def test_compact():
    drill = Drill("compact")
    spec = drill.me.spec
    assert drill.me.box.half_size == approx([side / 2 * (1 - drill["size"]) for side in (spec.length, spec.width)])
    drill.hold(90, thrust=1)
    assert drill.me.vx == approx(spec.speed * (1 + drill["speed"]), rel=0.01)


def test_wake():
    drill = Drill("wake")
    drill.tap("dash", 11)
    crossing = drill.target(60, 0)
    assert damage(drill.run(300), crossing) == approx(drill["damage"] * drill["seconds"], rel=0.03)


def test_thunderclap():
    drill = Drill("thunderclap")
    landing, start = drill.target(180, 100), drill.target(-60, 100)
    events = drill.tap("dash", 20)
    assert (damage(events, landing), damage(events, start)) == (drill["damage"], 0)
    assert landing.vy > 0


def test_slingshot():
    drill, blind = Drill("slingshot"), Drill("slingshot")
    drill.close_call(11)
    blind.tap("dash", 11)
    assert drill.me.status.overdrive == approx(drill["overdrive"] * 60, abs=11)
    assert 0 < blind.me.status.overdrive < drill.me.status.overdrive / 4


def test_whiplash():
    drill = Drill("whiplash")
    passed, far, idle = drill.winding_up(80, 60, 0), drill.winding_up(80, 250, 0), drill.stalled(80, -60, seconds=0)
    drill.tap("dash", 25)
    assert (math.cos(passed.box.angle) < -0.8, idle.status.stunned) == (True, 0)
    assert {fired.unit for fired in only(Fired, drill.run(90))} == {far.id}
    drill = Drill("whiplash")
    passed = drill.winding_up(80, 60, 0)
    drill.hold(15, dash=True, fire=True)
    assert not passed.status.stunned


def test_slipstream():
    drill = Drill("slipstream")
    shooter = drill.target(700, 0)
    drill.enemy_shot(380, 0)
    assert [(hit.target, hit.kind) for hit in hits(drill.close_call(60))] == [(shooter.id, "bank")]


def test_hit_and_run():
    for distance, back in ((150, True), (400, False)):
        drill = Drill("hit_and_run")
        drill.fodder(distance, 0)
        drill.me.dash.wait = 80
        drill.tap("fire", 30)
        assert (drill.me.dash.wait == 0) == back


def test_afterimage():
    drill = Drill("afterimage")
    behind = drill.target(-200, 0, 0)
    assert hits(drill.tap("dash"), behind, "afterimage")
    assert drill.devices("drone")[0].point[0] == approx(X, abs=25)
    drill.run(round(drill["seconds"] * 60) - 55)
    assert not drill.world.devices


def test_redline():
    drill = Drill("redline")
    assert dashes_made("redline") == approx(dashes_made("") * (1 + drill["dash_rate"]), abs=1)
    assert drill.me.core == approx(drill.me.spec.core * (1 - drill["core"]))
    drill.enemy_shot(400, 0)
    assert not hits(drill.close_call(40))


def test_comet():
    drill, plain = Drill("comet"), Drill("")
    passed = [drill.target(dx, 70) for dx in (60, 160, 260)]
    drill.enemy_shot(450, 0)
    events = drill.close_call(20)
    assert [hits(events, target)[0].damage for target in passed] == [drill["damage"]] * 3
    assert not hits(events, drill.me)
    plain.tap("dash", 0)
    comet = Drill("comet")
    comet.tap("dash", 0)
    assert comet.me.dash.left == approx(plain.me.dash.left * (1 + drill["dash_time"]), abs=1)


def test_storm_step():
    drill = Drill("storm_step")
    for number in range(8):
        drill.target(60 * number, 140, 70 * number)
    struck = [(hit.side, hit.damage) for hit in hits(drill.tap("dash", 12))]
    assert struck == [("rear", drill["damage"])] * drill["targets"]


def test_a_bolt_is_not_wasted_on_what_cannot_be_hurt():
    drill = Drill("storm_step")
    for number in range(8):
        drill.target(60 * number, 140).status.shield = 1000 * (number < 3)
    assert len(hits(drill.tap("dash", 12))) == drill["targets"]


def test_lightning_from_behind_finds_a_stripped_edge():
    drill = Drill("storm_step")
    drill.plated(200, 140).plates[1] = 0
    drill.world.units[-1].since_hit = 0
    assert [(hit.side, hit.core_damage) for hit in hits(drill.tap("dash", 12))] == [("right", drill["damage"])]


def test_matador():
    drill = Drill("matador")
    stalled, awake = drill.stalled(500, 200), drill.stalled(500, -200, seconds=0)
    drill.close_call(25)
    assert (drill.shows_its_rear(stalled), drill.shows_its_rear(awake), drill.me.dash.wait) == (True, False, 0)


def test_sonic_boom():
    drill = Drill("sonic_boom")
    attacker, stripped = drill.winding_up(100, 300), drill.target(100, -300)
    assert damage(drill.close_call(), stripped) == drill["damage"]
    assert attacker.status.stunned > stripped.status.stunned == 0


def test_chaff():
    drill = Drill("chaff")
    target = drill.target(500, 200)
    drill.close_call()
    assert len(drill.devices("missile")) == len(drill.devices("sentry")) == drill["count"]
    assert hits(drill.run(60), target)


def test_dash_3():
    assert dashes_made("dash_3") == approx(dashes_made("") * (1 + Drill("dash_3")["dash_rate"]), abs=1)
    for fire in (False, True):
        drill = Drill("dash_3")
        enemy = drill.stalled(250, 200, -90)
        drill.hold(1, dash=True)
        drill.hold(22, fire=fire)
        assert drill.shows_its_rear(enemy) != fire
    for wait, share in ((0.5, 1), (drill["dashed"], 0)):
        drill = Drill("dash_3")
        drill.tap("dash", round(wait * 60))
        drill.stalled(drill.me.box.center[0] - X + 200, 0, 0)
        first, *again = hits(drill.tap("fire", 20))
        assert damage(again) == approx(first.damage * share * drill["share"])


def test_dash_6():
    drill = Drill("dash_6")
    drill.me.plates[0] = drill.me.since_hit = 0
    drill.close_call()
    assert drill.me.status.shield == approx(drill["shield"] * 60, abs=8)
    assert drill.me.plates[0] == approx(drill.me.full_plates[0] * drill["plates"])


def test_no_build_can_dash_its_way_to_a_lasting_shield(content):
    dashers = [card.name for card in content.cards.values() for _ in range(card.stack) if card.family == "dash"]
    scene = Scene()
    player = scene.player(X, 400, hull="interceptor", cards=[*dashers, "dash_rate", "dash_rate"])
    shielded = ready_for = 0
    for _ in range(600):
        x, y = player.box.center
        scene.shot(x, y + 40, 90, team="red", life=3)  # There is always a shot to have a close call with.
        ready_for = 0 if player.dash.wait else ready_for + 1
        scene.run(1, player, dash=ready_for > SAVED_FOR, turn=1)
        shielded += player.status.shield > 0
    assert 0 < shielded < 300
