"""The whole picture, put together."""

import numpy as np
import pytest
from msgspec.structs import replace

from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.events import RoundStarted
from game.ui.field.blend import blend
from game.view.views import (
    AimView,
    BossView,
    Gauges,
    Gear,
    MarkerView,
    PickupView,
    PowerUps,
    ShotView,
    Status,
    WallView,
    WarningView,
)
from tests.ui.scenery import (
    DEATH,
    FIGHTER,
    FULL_SIZE,
    LINE,
    around,
    beam_along,
    grey,
    picture,
    pixels,
    scene,
    unit,
    watch,
)

EVERYTHING = scene(
    units=(
        unit(team="blue", player=1, power_ups=PowerUps(2, 2, 1), core=0.2, gauges=Gauges(beam=0.5), dashing=True),
        unit(id=2, player=2, x=600, plates=(0, 1, 0, 30), gear=Gear(mirror=True, ram=True), slide=1, mending=(0, 0)),
        unit(id=3, look="from a mod", x=900, half_length=70, boss=BossView(phases=3, phase=1)),
    ),
    shots=(ShotView(50, 50, 15, 0, "blue", 10, 0), ShotView(90, 90, 0, 0, "red", 99, 50)),
    beams=(beam_along((*LINE, LINE[1]), 9, unit=2),),
    warnings=tuple(
        WarningView(2, "red", kind, LINE, 0.5, locked, ((*LINE, (900, 700)),))
        for kind in ("beam", "armed", "shot", "ram", "burst")
        for locked in (False, True)
    ),
    aims=(AimView(1, "blue", LINE, True, LINE[1]),),
    walls=(WallView(7, "mirror", 0, 0, 1, 1000, 0.5, True, 1), WallView(8, "cover", 99, 99, 1, 0.5, 0.5, False, 0.3)),
    pickups=(PickupView("repair", 1000, 100, 16, 1),),
    markers=tuple(MarkerView(kind, "red", 1200, 500, 5, 0.5) for kind in ("spawn", "goal", "revive")),
    safe_zone=(100, -50, 1400, 900),
    status=Status("ROUND 1/12", score=123456789, multiplier=5, multiplier_left=0.5, lives=9, wins=(1, 2), act=2),
)


def test_the_aim_line_can_be_turned_off():
    player = unit(team="blue", player=1)
    aiming, idle = scene(units=(player,), aims=(AimView(1, "blue", LINE, False),)), scene(units=(player,))
    assert (picture(*watch(aiming, aim_line=False)) == picture(*watch(idle))).all()
    assert (picture(*watch(aiming, aim_line=True)) != picture(*watch(idle))).any()


def test_a_shaken_picture_leaves_nothing_of_the_last_at_its_edges():
    canvas, view = watch(*DEATH, seconds=0.02, size=FULL_SIZE)
    first = picture(canvas, view)
    canvas.surface.fill("white")
    assert (picture(canvas, view) == first).all()


def test_nothing_is_carried_into_a_new_round():
    fresh = scene(tick=3, units=(unit(x=900),), events=(RoundStarted(2, ""),))
    assert (picture(*watch(*DEATH, DEATH[0], fresh), alpha=0.5) == picture(*watch(fresh))).all()


@pytest.mark.parametrize(("size", "quality"), [((1, 1), "high"), ((500, 30), "low"), ((683, 500), "medium")])
def test_everything_at_once_draws_at_any_size(size, quality):
    canvas, view = watch(EVERYTHING, replace(EVERYTHING, tick=12), size=size, quality=quality, seconds=0.1)
    plain = picture(canvas, view, 0.5)
    view.draw_debug(1, 2)
    assert (pixels(canvas.surface) != plain).any()


def test_a_two_way_beam_does_not_hide_the_hull_that_fires_it():
    firing = scene(units=(FIGHTER,), beams=(beam_along(((400, 300), (400, 700)), 6, weapon="twin_laser"),))
    assert np.median(around(grey(picture(*watch(firing, size=FULL_SIZE))), (400, 300), 16, 10)) < 150


def test_drawing_leaves_the_match_unchanged(content):
    setup = Setup(blue=(Seat("fighter", "ace"),) * 2, red=(Seat("gunship", "ace"), Seat("rammer", "ace")))
    watched, unwatched = Match(content, setup), Match(content, setup)
    canvas, view = watch(size=(320, 180))
    for tick in range(240):
        watched.tick()
        unwatched.tick()
        view.feed(watched.snapshot())
        view.update(1 / 60)
        if tick % 6 == 0:
            picture(canvas, view, 0.5)
    assert watched.digest() == unwatched.digest()


def test_a_fork_that_gains_a_bounce_between_ticks_is_drawn_as_it_is_now():
    straight, bent = (replace(beam_along(path, 6), lanes=()) for path in (LINE, (*LINE, (900.0, 200.0))))
    assert blend(scene(beams=(straight,)), scene(tick=2, beams=(bent,)), 0.5).beams == (bent,)
