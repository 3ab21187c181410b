"""The words and meters over the field."""

import numpy as np
from msgspec.structs import replace

from game.sim.events import RoundCleared, RoundStarted, Scored
from game.view.views import BossView, Status, WallView
from tests.ui.scenery import (
    BOSS_FELL,
    EMPTY,
    FULL_SIZE,
    around,
    beam_along,
    grey,
    picture,
    scene,
    unit,
    watch,
    words_in,
)


def test_the_hud_shows_how_many_waves_have_come():
    early, late = (picture(*watch(scene(status=Status("ROUND 1/12", waves=(sent, 4))))) for sent in (1, 3))
    assert grey(around(late, (760, -20), 70, 6)).sum() > grey(around(early, (760, -20), 70, 6)).sum()


def test_a_boss_round_has_no_wave_meter_to_be_taken_for_the_boss_s_core():
    assert (
        picture(*watch(scene(status=Status("4/12", waves=(1, 1))))) == picture(*watch(scene(status=Status("4/12"))))
    ).all()


def test_a_flare_on_the_top_wall_dies_away_below_the_hud():
    burning = scene(beams=(beam_along(((400, 300), (400, 0)), 9),))
    added = grey(picture(*watch(burning, size=FULL_SIZE, shake=0)) - picture(*watch(EMPTY, size=FULL_SIZE)))[440, :78]
    assert (added[:64].max(), added[77] > 100) == (0, True)
    assert np.diff(added).max() < 40


def test_no_words_cover_a_dying_boss():
    ending = (BOSS_FELL, Scored(3000, (400, 300), ("REAR KILL",)), RoundCleared(4, "ROUND CLEAR"))
    canvas, view = watch(scene(units=(unit(boss=BossView(phases=3)),)), scene(tick=2, events=ending), seconds=0.7)
    assert "ROUND CLEAR" not in words_in(canvas, view)
    for _ in range(6):
        view.update(0.1)
    words = words_in(canvas, view)
    assert {"ROUND CLEAR", "+3,000", "REAR KILL"} <= set(words)


def test_a_banner_hides_no_wall_and_no_unit():
    things = scene(units=(unit(x=760, y=56),), walls=(WallView(7, "solid", 760, 70, 0, 300, 50, False, 1),))
    bare = picture(*watch(things, seconds=1))
    titled = picture(*watch(replace(things, events=(RoundStarted(1, "BOUT 1"),)), seconds=1))
    assert (titled != bare).any()
    assert (around(grey(titled) < 0.6 * grey(bare), (760, 70), 150, 55)).mean() < 0.12
    assert np.abs(around(titled - bare, (760, 56), 20, 15)).max() < 30
