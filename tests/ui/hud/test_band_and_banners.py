"""The words and meters over the field."""

import numpy as np
import pytest
from msgspec.structs import replace

from game.sim.events import Announced, PhaseChanged, RoundCleared, Scored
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


def test_each_boss_s_hint_shows_once_and_only_the_first_boss_s_is_in_the_hud():
    bosses = (
        unit(boss=BossView(phases=3, phase=1, hint="Go left")),
        unit(id=2, boss=BossView(phases=3, phase=1, hint="Go right")),
    )
    words = []
    for boss in bosses:
        changed = PhaseChanged(boss.id, "red", (0, 0), 1, boss.boss.hint)
        words += words_in(*watch(scene(units=bosses, events=(changed,)), seconds=1))
    assert [word for word in words if word.startswith("Go")] == ["Go left", "Go right", "Go left"]


def test_a_boss_s_death_loses_no_banner():
    before = scene(units=(unit(boss=BossView(phases=3)),), events=(Announced("LAST LIFE"),))
    words = words_in(*watch(before, scene(tick=2, events=(BOSS_FELL,)), seconds=0.5))
    assert "LAST LIFE" in words


def test_a_flare_on_the_top_wall_dies_away_below_the_hud():
    burning = scene(beams=(beam_along(((400, 300), (400, 0)), 9),))
    added = grey(picture(*watch(burning, size=FULL_SIZE, shake=0)) - picture(*watch(EMPTY, size=FULL_SIZE)))[440, :84]
    assert (added[:64].max(), added[80] > 150) == (0, True)
    assert np.diff(added).max() < 40


def test_no_words_cover_a_dying_boss():
    ending = (BOSS_FELL, Scored(3000, (400, 300), ("REAR KILL",)), RoundCleared(4, "ROUND CLEAR"))
    canvas, view = watch(scene(units=(unit(boss=BossView(phases=3)),)), scene(tick=2, events=ending), seconds=0.7)
    assert words_in(canvas, view) == []
    for _ in range(6):
        view.update(0.1)
    words = words_in(canvas, view)
    assert {"ROUND CLEAR", "+3,000", "REAR KILL"} <= set(words)


def test_a_banner_hides_no_wall_and_no_unit():
    things = scene(units=(unit(x=760, y=56),), walls=(WallView(7, "solid", 760, 70, 0, 300, 50, False, 1),))
    bare = picture(*watch(things, seconds=1))
    titled = picture(*watch(replace(things, events=(Announced("BOUT 1", "First to 3"),)), seconds=1))
    assert (titled != bare).any()
    assert (around(grey(titled) < 0.6 * grey(bare), (760, 70), 150, 55)).mean() < 0.12
    assert np.abs(around(titled - bare, (760, 56), 20, 15)).max() < 30


def test_a_banner_s_hint_steps_down_past_a_mirror():
    things = scene(walls=(WallView(7, "mirror", 760, 102, 0, 300, 10, False, 1),))
    bare = picture(*watch(things, seconds=1))
    added = np.abs(picture(*watch(replace(things, events=(Announced("", "Mind the gap"),)), seconds=1)) - bare)
    assert around(added, (760, 102), 100, 10).max() == 0
    assert around(added, (760, 138), 100, 10).max() > 100


@pytest.mark.parametrize("labels_first", [True, False])
def test_no_score_label_is_drawn_over_a_banners_hint(labels_first):
    hint = scene(events=(Announced("BLITZ", "The waves come twice as fast, and will not wait for you"),))
    scores = scene(events=tuple(Scored(250, (x, 180), ("REAR KILL",)) for x in (560, 760, 960)))

    def words(*snapshots):
        canvas, view = watch()
        for snapshot in snapshots:
            view.feed(snapshot)
            view.update(0.2)
            shown = picture(canvas, view)
        return around(shown, (760, 110), 300, 30)

    order = (scores, hint, EMPTY) if labels_first else (hint, scores, EMPTY)
    assert (words(*order) == words(*(EMPTY if each is scores else each for each in order))).all()


def test_a_hint_keeps_its_whole_time_though_another_banner_waits():
    both = scene(events=(Announced("THE NOOSE", "Shoot a gap"), Announced("TODAY'S HULL", "Weak behind")))
    assert "Shoot a gap" in words_in(*watch(both, seconds=2.4))


@pytest.mark.parametrize(("lives_before", "covered"), [(2, True), (1, False)])
def test_only_the_news_of_a_lost_life_is_drawn_over_units(lives_before, covered):
    before = scene(units=(unit(x=760, y=56),), status=Status("", lives=lives_before))
    after = replace(before, tick=2, status=Status("", lives=1))
    bare = picture(*watch(before, after, seconds=1))
    titled = picture(*watch(before, replace(after, events=(Announced("LAST LIFE"),)), seconds=1))
    assert (np.abs(around(titled - bare, (760, 56), 20, 15)).max() > 100) == covered
