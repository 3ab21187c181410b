from pytest import mark

from game.sim.events import CloseCall, Dashed
from tests.cards.drill import Drill, X, Y, hits
from tests.scenario import Scene, only

CARD = "slingshot"


def test_a_dash_earns_one_close_call_however_many_shots_pass():
    drill = Drill(CARD)
    drill.enemy_shot(10, -120, 90)
    assert len(only(CloseCall, drill.close_call(60))) == 1
    drill.run(60)
    drill.shot(drill.me.box.center[0], Y - 75, 90, team="red")
    assert len(only(CloseCall, drill.tap("dash"))) == 1


@mark.parametrize(
    ("dx", "dy", "angle"),
    [(0, -600, 90), (-150, -75, 90), (150, 0, 180)],
    ids=["too early", "too far off", "into the shot"],
)
def test_a_dash_that_dodges_nothing_earns_none(dx, dy, angle):
    drill = Drill(CARD)
    drill.enemy_shot(dx, dy, angle)
    assert not only(CloseCall, drill.tap("dash"))


def test_a_dash_that_is_spent_as_soon_as_it_is_back_earns_none():
    drill = Drill(CARD)
    drill.me.dash.wait = 30
    drill.run(35)
    events = drill.close_call()
    assert (len(only(Dashed, events)), only(CloseCall, events)) == (1, [])


def test_a_dash_that_is_hit_or_shielded_earns_none():
    hit, shielded = Drill(CARD), Drill(CARD)
    hit.enemy_shot(40, 0)
    shielded.me.status.shield = 100
    assert not only(CloseCall, hit.close_call() + shielded.close_call())


@mark.parametrize("hull", ["rammer", "torch"])
@mark.parametrize("ticks_early", [0, 50])
def test_only_a_late_dash_from_a_charge_or_a_beam_is_a_close_call(hull, ticks_early):
    drill = Drill(CARD)
    enemy = drill.unit(X, Y - 180, 90, hull)
    drill.run(1, enemy, dash=True, fire=True)
    warning = enemy.dash.windup or enemy.guns[0].left
    drill.run(max(warning - 6 - ticks_early, 0))
    events = drill.tap("dash", 120)
    assert (len(only(CloseCall, events)), hits(events)) == (0 if ticks_early else 1, [])


def test_red_has_close_calls_too():
    scene = Scene()
    rival = scene.unit(X, Y, 0, cards=[CARD])
    scene.shot(X, Y - 75, 90)
    assert [call.team for call in only(CloseCall, scene.run(10, rival, dash=True))] == ["red"]
