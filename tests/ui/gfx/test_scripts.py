"""Titles in scripts that the lettering lacks."""

from pathlib import Path

import pygame
import pytest

from game.ui.gfx import lettering, system_fonts
from game.ui.gfx.color import WHITE
from game.ui.gfx.lettering import runs_of
from game.ui.gfx.pen import Pen
from tests.ui.scenery import pixels

PYGAME_FONT = str(Path(pygame.__file__).with_name(pygame.font.get_default_font()))


@pytest.fixture
def swap(monkeypatch):
    """Replaces a function of `system_fonts`, and has what was worked out with the other one forgotten."""
    caches = (system_fonts.font_with, lettering.runs_of, lettering._grid_width)

    def forget():
        for cache in caches:
            cache.cache_clear()

    forget()
    yield lambda name, function: monkeypatch.setattr(system_fonts, name, function)
    forget()


def drawn(text, size):
    pen = Pen(pygame.Surface((400, 80), 0, 32), 1)
    pen.text(text, (20, 40), size, WHITE)
    return pixels(pen.surface)


@pytest.mark.parametrize("with_fonts", [True, False])
@pytest.mark.parametrize(
    "names",
    [
        ("竞技场", "迷宫城"),
        ("アリーナ", "メイロウ"),
        ("경기장", "미로성"),
        ("ساحة", "قلعة"),
        ("Cơ", "Co"),
        ("\0", "\u202e"),
    ],
)
def test_two_names_can_be_told_apart(swap, names, with_fonts):
    if not with_fonts:
        swap("installed", tuple)
    first, second = (drawn(name, 14 + with_fonts) for name in names)  # Two sizes, since sprites are kept by size.
    assert (abs(first - second).max(axis=2) > 60).sum() > 10


def test_a_font_draws_only_what_the_lettering_lacks_and_it_has(swap, tmp_path):
    swap("installed", lambda: (str(tmp_path / "uninstalled.ttf"), PYGAME_FONT))
    assert runs_of("Aλξ竞") == (("A", None), ("λξ", PYGAME_FONT), ("竞", None))
    xs, ys = (drawn("λξλξλξ", 30).min(axis=2) > 128).nonzero()
    assert (xs.min(), xs.max()) == pytest.approx((20, 20 + lettering.text_width("λξλξλξ", 30)), abs=4)
    assert ys.min() == pytest.approx(25, abs=5)


@pytest.mark.parametrize(
    ("title", "from_the_left"),
    [
        ("متاهة المرايا", ["المرايا", " ", "متاهة"]),
        ("متاهة (12)", ["(", "1", "2", ")", " ", "متاهة"]),
        ("P متاهة 12 X", ["P", " ", "1", "2", " ", "متاهة", " ", "X"]),
    ],
)
def test_arabic_words_stay_whole_and_read_from_the_right(swap, title, from_the_left):
    swap("font_with", lambda _: "any.ttf")
    assert [piece.text for piece in runs_of(title)] == from_the_left


def test_the_game_s_own_words_look_for_no_font(swap, launch):
    swap("installed", lambda: pytest.fail("Listing the system's fonts would slow the launch."))
    game = launch()
    game.app.draw()
    assert game.screen == "TitleScene"
