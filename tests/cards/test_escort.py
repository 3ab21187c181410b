from pytest import approx, mark

from game.collision.shapes import SIDES
from game.sim.events import Absorbed, Ricochet
from tests.cards.drill import Drill, X, Y, damage, hits
from tests.scenario import only, wall


def escort_damage(card, *also):
    drill = Drill(card, also=also)
    drill.target(0, 200, -90)
    return damage(drill.run(600))


def test_dash_mine():
    drill = Drill("dash_mine")
    drill.tap("dash")
    follower = drill.target(-30, 0)
    assert damage(drill.run(5), follower) == drill["damage"]
    assert not drill.world.devices


def test_wingman():
    drill = Drill("wingman")
    near, _ = drill.target(0, 200, -90), drill.target(400, 0)
    assert {(hit.target, hit.damage) for hit in hits(drill.run(90))} == {(near.id, drill["damage"])}
    assert drill.devices("drone")[0].point[0] < X


def test_buckler():
    drill = Drill("buckler")
    drill.run(2)

    def stops_a_shot():
        shot = drill.shot(*drill.devices("shield")[0].point, travel=1, team="red", life=3)
        drill.run(1)
        return shot.life == 0

    assert (stops_a_shot(), stops_a_shot()) == (True, False)
    assert [device.dark > 0 for device in drill.devices("shield")] == [True, False]
    drill.run(round(drill["dark"] * 60))
    assert stops_a_shot()


def test_buzzsaw():
    drill = Drill("buzzsaw")
    in_reach, beyond = drill.target(drill["distance"], 0), drill.target(0, drill["distance"] + 80)
    events = drill.run(120)
    assert {round(hit.damage * 30) for hit in hits(events, in_reach)} == {drill["cuts"]}
    assert not hits(events, beyond)


def test_caltrops():
    for facing, mines in ((90, 1), (0, 1), (180, 0)):
        drill = Drill("caltrops")
        drill.fodder(200, 0, facing)
        drill.tap("fire")
        assert [mine.point for mine in drill.devices("mine")] == [approx((X + 200, Y), abs=20)] * mines


def test_limpet():
    drill = Drill("limpet", wall(X + 200, Y, 20, 300))
    aside = drill.target(0, 250)
    misses = [event for _ in range(drill["every"] - 1) for event in drill.tap("fire", 20)]
    assert not hits(misses + drill.run(60))
    assert damage(drill.tap("fire", 120), aside) == drill["damage"]


def test_hornets():
    drill = Drill("hornets")
    target = drill.target(200, 0)
    target.plates[:] = 1, 1000, 1000, 1000
    stings = hits(drill.tap("fire", 200), target, "hornets")
    assert [(hit.side, hit.damage) for hit in stings] == [("front", drill["damage"])] * drill["count"]


def test_cluster():
    drill = Drill("cluster")
    drill.run(round(drill["rest"] * 60) + 1)
    assert len(drill.devices("mine")) == 2
    drill.fodder(0, 75)
    drill.run(3)
    assert len(drill.world.shots) == drill["shots"]


def test_flanker():
    drill = Drill("flanker")
    drill.fodder(0, 150)
    plated = drill.target(300, 0)
    drill.run(90)
    assert {(hit.target, hit.side, hit.damage) for hit in hits(drill.run(90))} == {(plated.id, "rear", drill["damage"])}


def test_mothership():
    drill = Drill("mothership")
    faster = len(drill.card.devices) * (1 + drill["escort_rate"])
    assert escort_damage("mothership") == approx(escort_damage("wingman") * faster, rel=0.06)
    drill.hold(2, fire=True)
    assert drill.me.guns[0].duration / 60 == approx(
        drill.me.guns[0].weapon.cooldown / (1 - drill["fire_rate"]), abs=0.01
    )


def test_cats_cradle():
    drill = Drill("cats_cradle")
    drill.hold(round(drill["rest"] * 60) + 2, thrust=1)
    first, second = drill.devices("mine")
    across = drill.target((second.point[0] - first.point[0]) / 2, 0)
    assert damage(drill.run(30), across) == approx(drill["tripwire"] / 2)


def test_wrecking_ball():
    drill = Drill("wrecking_ball")
    drill.hold(50, thrust=1)
    (ball,) = drill.devices("ball")
    assert ball.point[0] < drill.me.box.center[0] - 100
    target = drill.target(drill.me.box.center[0] - X + 130, 45)
    events = drill.hold(15, thrust=-1) + drill.run(90)
    assert drill["cuts"] in {round(hit.damage * 30) for hit in hits(events, target)}
    shot = drill.shot(*ball.point, team="red")
    drill.run(1)
    assert shot not in drill.world.shots


def test_tugboats():
    drill = Drill("tugboats")
    enemies = [drill.stalled(250, dy) for dy in (0, 150)]
    drill.run(90)
    assert all(map(drill.shows_its_rear, enemies))


def test_vultures():
    drill = Drill("vultures")
    events = drill.take_opening(60)
    assert len(drill.devices("sentry")) == drill["count"]
    assert drill["damage"] in {hit.damage for hit in hits(events, card="vultures")}


def test_depth_charges():
    drill = Drill("depth_charges")
    drill.fodder(200, 0)
    beside = drill.target(200, 70)
    assert damage(drill.tap("fire"), beside) == drill["damage"]


def test_a_flanker_leaves_the_nearest_enemy_for_a_stripped_edge():
    drill = Drill("flanker")
    drill.stalled(150, 0)
    opened = drill.stalled(300, 200)
    opened.plates[3] = opened.since_hit = 0
    assert {(hit.target, hit.side) for hit in hits(drill.run(120)) if hit.core_damage} == {(opened.id, "left")}


def test_escort_3():
    drill = Drill("escort_3")
    awake, near, far = drill.stalled(150, 100, seconds=0), drill.stalled(250, 0), drill.stalled(400, 100, seconds=9)
    drill.run(round(drill["dark"] * 60))
    assert [drill.shows_its_rear(enemy) for enemy in (awake, near, far)] == [False, True, False]
    drill.run(150)
    assert drill.shows_its_rear(far)


def test_escort_6():
    faster = 1 + Drill("escort_6")["escort_rate"]
    assert escort_damage("escort_6") == approx(escort_damage("wingman") * faster, rel=0.06)


@mark.parametrize("sealed", [True, False])
def test_an_escort_passes_over_a_sealed_edge_or_a_mirror(sealed):
    drill = Drill("wingman")
    near = drill.target(0, 200, -90) if sealed else drill.unit(X - 62, Y + 200, -90, "shieldbearer")
    far = drill.target(400, 0)
    drill.run(1)
    near.sealed = ("front",) if sealed else ()
    assert {hit.target for hit in hits(drill.run(90))} == {far.id}


def test_a_flanker_goes_to_a_side_that_is_not_sealed():
    drill = Drill("flanker")
    shut, ajar = drill.target(0, 150), drill.target(300, 0)
    drill.run(1)
    shut.sealed, ajar.sealed = SIDES, ("front", "rear", "left")
    events = drill.run(180)
    assert {(hit.target, hit.side) for hit in hits(events)} == {(ajar.id, "right")}
    assert not only(Absorbed, events)


def test_a_flanker_holds_its_fire_until_it_is_past_a_mirror():
    drill = Drill("flanker")
    drill.unit(X + 400, Y, 180, "shieldbearer")
    events = drill.run(180)
    assert hits(events)
    assert not only(Ricochet, events)


def test_an_escort_passes_over_a_shield():
    drill = Drill("wingman")
    near, far = drill.target(0, 200), drill.target(400, 0)
    near.status.shield = 1000
    assert {hit.target for hit in hits(drill.run(90))} == {far.id}
