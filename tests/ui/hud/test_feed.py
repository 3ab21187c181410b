"""All words that are not about a spot on the field go to the feed, where no hull can fly."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.modes.setup import Setup
from game.sim.events import Announced, FinalBlow, PhaseChanged, RoundStarted, Scored
from game.ui.gfx.pen import Pen
from game.ui.hud.feed import News
from game.view.views import BossView, DuelView, RivalView, Status
from tests.ui.driver import seats
from tests.ui.scenery import BLOW, around, picture, scene, unit, watch, words_in

GLOW = 6  # The light round a letter may reach this far.


def read(canvas, view):
    """Each thing that the feed shows in the next half minute, in order."""
    shown = []
    for _ in range(30):
        if (words := words_in(canvas, view)) and words not in shown[-1:]:
            shown.append(words)
        view.update(1)
    return shown


@pytest.mark.parametrize("size", [(800, 450), (600, 600), (1000, 300)])
def test_news_and_scores_change_no_pixel_of_the_field(size):
    quiet = scene(units=(unit(),), status=Status("FINAL", duel=DuelView("fight", (RivalView(1, "a", "A", 1.0, ""),))))
    talking = Status("FINAL", duel=DuelView("fight", (RivalView(1, "a", "A", 1.0, "Well " * 40),)))
    events = (Announced("MOVE ON", "Now"), Scored(50, (400, 300), ("BANK SHOT",)))
    bare = picture(*watch(quiet, size=size))
    for busy in (replace(quiet, events=events), replace(quiet, status=talking)):
        changed = picture(*watch(busy, size=size)) != bare
        assert changed.any()
        assert not around(changed, (FIELD_WIDTH / 2, FIELD_HEIGHT / 2), FIELD_WIDTH / 2, FIELD_HEIGHT / 2 - GLOW).any()


def test_a_warning_interrupts_a_hint_which_then_goes_on():
    start, warning = scene(events=(RoundStarted(1, "", "Shoot a gap"),)), scene(events=(Announced("MOVE ON"),))
    assert read(*watch(start, warning, size=(320, 180))) == [["MOVE ON"], ["Shoot a gap"]]


def test_a_new_round_drops_stale_news_but_keeps_an_unlock_and_leads_with_advice():
    canvas, view = watch(scene(events=(Announced("OLD"), FinalBlow(BLOW, "Turn sooner"))), size=(320, 180))
    view.news.tell(News("UNLOCKED", lasting=True))
    view.feed(scene(events=(RoundStarted(1, "", "A hint"),)))
    assert read(canvas, view) == [["TIP", "Turn sooner"], ["UNLOCKED"], ["A hint"]]


def test_a_hint_waits_behind_the_keys_at_the_start_but_a_warning_does_not():
    canvas, view = watch(scene(events=(RoundStarted(1, "", "A hint"),)), size=(320, 180))
    view.news.lead_with_keys()
    assert words_in(canvas, view) == []
    view.feed(scene(events=(Announced("MOVE ON"),)))
    assert read(canvas, view) == [["MOVE ON"], ["A hint"]]


def test_the_first_boss_s_hint_stands_and_a_second_s_passes():
    bosses = (unit(boss=BossView(phases=3, hint="Go left")), unit(id=2, boss=BossView(phases=3, hint="Go right")))
    changed = scene(units=bosses, events=(PhaseChanged(2, "red", (0, 0), 1, "Go right"),))
    shown = read(*watch(changed, size=(320, 180)))
    assert [word for words in shown for word in words if word.startswith("Go")] == ["Go right", "Go left"]


def hud_on_the_field(game):
    """The words and panels that the screen draws on the field after its hulls."""
    found, view = [], game.scene._battle.presenter.view
    draw_stage, canvas = view._stage.draw, game.app.canvas

    def note(pen, what, at, *_, **__):
        top, bottom = (view.field.pixel((0, y))[1] for y in (0, FIELD_HEIGHT))
        if pen is canvas and what and top < pen.pixel(at)[1] < bottom:
            found.append(what)

    def draw_and_forget(*args, **options):
        draw_stage(*args, **options)
        found.clear()

    with (
        patch.object(Pen, "text", note),
        patch.object(Pen, "caption", note),
        patch.object(view._stage, "draw", draw_and_forget),
    ):
        game.app.draw()
    return found


@pytest.mark.parametrize("path", ["Flight school", "Versus", "Survival", "Tactics"])
def test_no_mode_writes_its_keys_or_lessons_over_the_hulls(game, path):
    if path == "Versus":
        game.start(Setup(mode="versus", blue=seats("fighter:p1"), red=seats("fighter:p2")))
    else:
        game.app.store.mark_school_offered()
        game.choose(path)
        game.wait_until(lambda: game.screen == "BattleScene", 2, lambda: game.tap("enter"))
    game.wait(0.2, fps=10)
    assert hud_on_the_field(game) == []
