import math

import pytest
from msgspec.structs import replace

from game.ui.moments.billiards import feats_of
from game.view.ratings import GOOD, GREAT, ShotJudge, Waypoint
from game.view.snapshot import snapshot
from game.view.views import Status
from tests.scenario import Scene, wall
from tests.ui.scenery import BLOW, beam_along, scene


def judged(field, ticks=150):
    judge, rated = ShotJudge(), []
    for tick in range(ticks):
        events = field.step({}) if tick else ()
        rated += judge.feed(snapshot(field.world, tick, {}, Status(), events, warn=False))
    return rated


def straight(angle=180, distance=200, enemies=1, damage=500, **traits):
    field = Scene()
    for place in range(enemies):
        field.unit(200 + distance + 80 * place, 400, angle)
    field.shot(200, 400, damage=damage, **traits)
    return judged(field)[-1]


def banked(kind="solid"):
    field = Scene(wall(500, 290, 400, 20, kind=kind))
    field.unit(800, 400, 200)
    field.shot(200, 400, -math.degrees(math.atan2(100, 300)), damage=500)
    return judged(field)[-1]


def test_each_hard_thing_about_a_shot_raises_its_rating():
    plain = straight().rating
    assert 0 < plain < GOOD < straight(angle=0).rating < GREAT
    assert plain < straight(angle=90).rating < straight(angle=0).rating
    assert plain < straight(distance=1000).rating
    assert plain < straight(enemies=2, pierce=1).rating < straight(enemies=3, pierce=2).rating
    assert GOOD < banked().rating < banked("mirror").rating < 1


@pytest.mark.parametrize("kind", ["mirror", "bumper", "panel", "prism"])
def test_a_shot_is_named_after_the_wall_that_it_came_off(kind):
    assert feats_of(banked(kind))[0] == f"OFF THE {kind.upper()}"


def test_a_counter_adds_to_a_rating():
    assert replace(straight(), counter=True).rating > straight().rating


def test_a_kill_of_fodder_rates_lower():
    field = Scene()
    field.unit(400, 400, 180, hull="gnat")
    field.shot(200, 400, damage=500)
    assert 0 < judged(field)[-1].rating < 0.6 * straight().rating


def test_a_hit_that_does_not_kill_rates_far_lower():
    assert straight(angle=0, damage=0.1).rating < straight().rating


def test_the_path_runs_from_the_muzzle_through_each_bounce_to_the_hit():
    start, bounce, end = banked().path
    assert (start.kind, bounce.kind, end.kind) == ("start", "bank", "kill")
    assert math.dist(start.point, (200, 400)) < 0.1
    assert math.dist(bounce.point, (500, 300)) < 3
    assert start.tick < bounce.tick < end.tick


def test_a_bounce_counts_only_if_it_could_have_been_planned():
    def bouncing(*xs):
        turns = [Waypoint("bank", (x, 0), 1) for x in xs]
        return replace(straight(), path=(Waypoint("start", (0, 0), 0), *turns, Waypoint("kill", (340, 0), 2))).rating

    assert bouncing() == bouncing(10) < bouncing(100) < bouncing(100, 200) == bouncing(100, 200, 300)
    assert bouncing(50, 100, 150, 200, 250) < bouncing(100, 200)


def test_a_beam_is_one_shot_from_its_emitter_by_way_of_its_mirror_however_long_it_burns():
    beam = beam_along(((100.0, 100.0), (366.0, 290.0), (900.0, 300.0)), 12, unit=2)
    burn = scene(beams=(beam,), events=(replace(BLOW, beam=True, bounces=1),))
    judge = ShotJudge()
    (shot,) = judge.feed(burn)
    assert [(each.kind, each.point) for each in shot.path] == [
        ("start", (100, 100)),
        ("mirror", BLOW.origin),
        ("hit", BLOW.point),
    ]
    assert judge.feed(replace(burn, tick=2)) == []


def test_an_enemys_shot_is_not_rated():
    field = Scene()
    field.player(400, 400)
    field.shot(200, 400, team="red")
    assert judged(field, 30) == []
