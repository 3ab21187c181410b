"""What events look like."""

import pytest

from game.sim.events import Scored
from tests.ui.scenery import DEATH, EMPTY, around, grey, picture, scene, unit, watch, words_in


def test_shake_can_be_turned_off():
    far_corner = [around(picture(*watch(*DEATH, seconds=0.02, shake=shake)), (1500, 760), 30, 30) for shake in (0, 1)]
    still = around(picture(*watch(EMPTY)), (1500, 760), 30, 30)
    assert (far_corner[0] == still).all()
    assert (far_corner[1] != still).any()


def test_an_explosion_is_local_and_reduced_flashing_softens_it():
    floor = grey(picture(*watch(EMPTY)))
    full, calm = (
        grey(picture(*watch(*DEATH, seconds=0.05, shake=0, reduced_flashing=on))) - floor for on in (False, True)
    )
    assert 0 < (full > 25).mean() < 0.05
    assert calm.sum() < 0.6 * full.sum()


def test_effects_leave_no_trace():
    canvas, view = watch(*DEATH)
    for _ in range(30):
        view.update(0.1)
    between_the_stands = slice(20, -20)
    assert (picture(canvas, view) == picture(*watch(EMPTY)))[between_the_stands].all()


@pytest.mark.parametrize("others", [0, 50])
def test_a_kill_s_label_shows_in_a_crowd_too(others):
    scored = Scored(50, (400, 300), ("BANK SHOT", "REAR KILL"))
    words = words_in(*watch(scene(units=tuple(unit(id=n) for n in range(others)), events=(scored,)), seconds=0.1))
    assert words == ["+50", "BANK SHOT, REAR KILL"]


def test_quick_kills_add_up_to_one_score_which_then_clears():
    kills = [Scored(160, (x, 300), (word,)) for x, word in ((400, "RAMMED"), (900, "REAR KILL"), (80, "BANK SHOT"))]
    canvas, view = watch(*(scene(events=(kill,)) for kill in kills), seconds=1)
    assert words_in(canvas, view) == ["+480", "REAR KILL, BANK SHOT"]
    view.update(1)
    assert words_in(canvas, view) == []
