"""Work that is spread over frames must give what it gives all at once, and cost the player no time."""

import gc

import pygame
import pytest
from msgspec.structs import replace

from game.modes.setup import Setup
from game.ui.app import loop
from game.ui.field import floor
from game.ui.garbage import THRESHOLDS, collect_garbage
from game.ui.gfx import lettering
from game.ui.scenes.title import scene as title
from game.ui.steps import Steps
from game.ui.widgets.portraits import portrait_of
from tests.ui.driver import seats
from tests.ui.scenery import EMPTY, watch


def counting(done):
    for number in range(3):
        done.append(number)
        yield


def test_work_goes_on_by_a_step_even_with_no_time_to_spare():
    steps = Steps(counting(done := []))
    assert [(steps.work_until(0), len(done)) for _ in range(4)] == [(False, 1), (False, 2), (False, 3), (True, 3)]


def test_work_outlives_a_larger_piece_that_it_was_part_of():
    part = Steps(counting(done := []))
    Steps(part).work_until(0)
    part.finish()
    assert done == [0, 1, 2]


def picture_of(game):
    return pygame.image.tobytes(game.app.canvas.surface, "RGB")


@pytest.fixture
def no_time_to_spare(monkeypatch):
    monkeypatch.setattr(loop, "PREPARING_SECONDS", 0)
    monkeypatch.setattr(title, "SPARE_SECONDS", 0)


def test_a_battle_waits_for_its_venue_while_the_menu_fades(game, no_time_to_spare):
    setup = Setup(blue=seats("fighter:p1"), red=seats("gunship:idle"), seed=1)
    game.start(setup)
    game.app.update(0.1)
    game.app.draw()
    at_once = picture_of(game)

    game.start(setup)
    game.app.frame(0.1)
    light = []
    while game.app.preparing:
        light.append(sum(pygame.transform.average_color(game.app.canvas.surface)[:3]))
        game.app.frame(0.1)
    assert light[0] > light[1] > light[-1]
    assert picture_of(game) == at_once  # The countdown has not moved either.


def test_the_title_sets_its_battle_up_before_it_draws_it(game, no_time_to_spare, monkeypatch):
    painted, draw = [], floor.FloorPicture.draw
    monkeypatch.setattr(floor.FloorPicture, "draw", lambda *arguments: painted.append(draw(*arguments)))
    game.wait(0.3)
    game.app.draw()
    assert not painted
    game.wait(2)
    monkeypatch.setattr(floor, "paint_ground", lambda *_: pytest.fail("the venue was left to the frame that shows it"))
    game.app.draw()
    assert painted


def test_a_pick_bakes_its_cards_unseen_before_they_slide_in(game, monkeypatch):
    game.start(Setup(mode="tournament", blue=seats("fighter:p1"), red=(), seed=1))
    game.wait_for("CardScene")
    game.app.draw()
    with_no_cards = pygame.image.tobytes(game.app.canvas.surface.subsurface(below_heading(game)), "RGB")
    for _ in range(10):
        game.wait(1 / 60)
        game.app.draw()
        assert pygame.image.tobytes(game.app.canvas.surface.subsurface(below_heading(game)), "RGB") == with_no_cards
    monkeypatch.setattr(lettering, "neon", lambda *_: pytest.fail("a glyph was baked as the cards came"))
    game.wait(1)
    game.app.draw()


def below_heading(game):
    width, height = game.app.canvas.surface.size
    return 0, height // 6, width, height * 3 // 4


def test_an_enemy_is_posed_once_for_each_content(content):
    assert portrait_of(content, "fighter") is portrait_of(content, "fighter")
    assert portrait_of(content, "fighter") is not portrait_of(replace(content), "fighter")


@pytest.mark.parametrize("steps_before", [0, 3])
def test_a_preparation_follows_a_window_that_changes_its_size(monkeypatch, steps_before):
    canvas, view = watch(EMPTY, size=(480, 270))
    for _ in range(steps_before):
        view.preparation.work_until(0)
    canvas.resize(pygame.Surface((640, 360), 0, 32))
    view.preparation.finish()
    monkeypatch.setattr(floor, "paint_ground", lambda *_: pytest.fail("the venue was left to the frame that shows it"))
    view.draw(1.0)


def test_garbage_is_collected_by_a_python_that_forgets_its_last_threshold(monkeypatch):
    collections = []
    monkeypatch.setattr(gc, "get_threshold", lambda: (*THRESHOLDS[:2], 0))
    monkeypatch.setattr(gc, "collect", lambda: collections.append(1))
    collect_garbage()
    assert collections
