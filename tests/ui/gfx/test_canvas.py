import string

import numpy as np
import pygame
import pytest

from game.storage.settings import Settings
from game.ui.gfx import lettering
from game.ui.gfx.batch import SpriteBatch
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import WHITE
from game.ui.gfx.glyphs import glyph, has_glyph
from game.ui.gfx.sprites import baked
from game.ui.gfx.style import LEVELS, SAMPLE_FRAMES, AutoQuality
from tests.ui.scenery import pixels


def blank(size):
    window = pygame.Surface(size, 0, 32)
    canvas = Canvas(window)
    canvas.begin()
    canvas.clear()
    return window, canvas


def inked(window):
    xs, ys = np.nonzero(pixels(window).min(axis=2) > 128)
    return xs.min(), ys.min(), xs.max(), ys.max()


@pytest.mark.parametrize("size", [(960, 540), (1024, 768), (1260, 540)])
def test_a_pixel_maps_back_to_the_point_that_was_drawn_there(size):
    window, canvas = blank(size)
    canvas.circle((1200, 300), 10, WHITE, 0)
    canvas.finish()
    left, top, right, bottom = inked(window)
    assert canvas.to_view(((left + right) / 2, (top + bottom) / 2)) == pytest.approx((1200, 300), abs=2)


def test_nothing_is_drawn_on_the_letterbox():
    window, canvas = blank((400, 400))
    canvas.polygon([(-500, -500), (2500, -500), (2500, 2500), (-500, 2500)], WHITE)
    canvas.finish()
    assert inked(window) == (0, 88, 399, 312)


@pytest.mark.parametrize("width", [1, 3, 5, 8, 20])
def test_a_slanted_line_is_as_wide_as_asked_and_has_no_holes(width):
    window, canvas = blank((1600, 900))
    canvas.line((100.3, 100.6), (500.2, 141.4), WHITE, width)
    columns = (pixels(window.subsurface(110, 60, 380, 120))[:, :, 0] - 6).sum(axis=1) / 249
    assert columns == pytest.approx(width, abs=0.7)


def test_every_character_that_a_key_or_a_message_needs_has_its_own_glyph():
    cyrillic = "".join(map(chr, range(0x410, 0x430)))
    wanted = string.ascii_letters + string.digits + string.punctuation + "←↑→↓°\xd7éèàçùñäöüßåøÉÇ" + cyrillic
    assert [character for character in wanted if not has_glyph(character)] == []
    assert len({glyph(character) for character in "eéèêë"}) == 5


@pytest.mark.parametrize(("align", "left"), [("left", 800), ("center", 650), ("right", 500)])
def test_text_shrinks_into_its_width(align, left):
    window, canvas = blank((1600, 900))
    canvas.text("MUCH TOO LONG TO FIT HERE", (800, 450), 60, WHITE, align, max_width=300)
    x0, y0, x1, y1 = inked(window)
    assert left - 2 <= x0 < x1 <= left + 302
    assert x1 - x0 > 280
    assert (y0 + y1) / 2 == pytest.approx(450, abs=1.5)


@pytest.mark.parametrize("mark", ".:!'|")
def test_a_lone_mark_with_no_width_still_shows(mark):
    window, canvas = blank((400, 225))
    canvas.text(mark, (800, 450), 100, WHITE, "center")
    left, _, right, _ = inked(window)
    assert (left + right) / 2 == pytest.approx(200, abs=1)


def test_wrapping_loses_nothing_and_fits_even_one_long_word():
    text = "Saved in /a/very/long/path/with/no/spaces/in/it/at/all.log\nSecond line"
    lines = lettering.wrap(text, 20, 200)
    assert all(lettering.text_width(line, 20) <= 200 for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert lines[-1] == "Second line"


@pytest.mark.parametrize("width", range(120, 400, 20))
def test_wrapping_keeps_seconds_with_their_number(width):
    text = "It burns for 3 s, and 6 shots follow every 0.25 s."
    lines = lettering.wrap(text, 14, width)
    assert " ".join(lines) == text
    assert all(any(time in line for line in lines) for time in ("3 s,", "0.25 s."))


def test_a_sprite_cache_forgets_the_least_used_when_it_is_full():
    bakes = []

    @baked(1)
    def sprite(name):
        bakes.append(name)
        return pygame.Surface((320, 320))  # 0.4 MB

    for name in "abacab":
        sprite(name)
    assert bakes == list("abcb")


@pytest.mark.parametrize(
    ("megabytes", "frames", "expected"),
    [
        pytest.param(0.5, [[1, 1], [2], [1, 3], [1, 3], [2]], [1, 2, 3, 2], id="but never one on screen"),
        pytest.param(1.8, [[1], [2], [3], [4], [5], [1], [6], [1], [5], [2]], [1, 2, 3, 4, 5, 6, 2], id="the oldest"),
    ],
)
def test_a_full_swarm_forgets_the_sprites_that_it_drew_longest_ago(megabytes, frames, expected):
    bakes = []

    def bake(number, scale):
        bakes.append(number)
        return pygame.Surface((320, 320)), 0j  # 0.4 MB

    swarm, (_, canvas) = SpriteBatch(bake, kinds=9, megabytes=megabytes, blending=0), blank((1600, 900))
    for numbers in frames:
        swarm.draw(canvas, np.array(numbers), np.zeros(len(numbers), complex))
    assert bakes == expected


def test_only_the_latest_backdrop_is_kept_and_only_until_it_is_forgotten():
    painted, (window, canvas) = [], blank((320, 180))

    def show(color):
        def paint():
            painted.append(color)
            picture = pygame.Surface(window.size)
            picture.fill(color)
            return picture

        canvas.show_backdrop(color, paint)
        assert window.get_at((5, 5)) == pygame.Color(color)

    for color in ("red", "red", "blue", "red"):
        show(color)
    canvas.forget_backdrop()
    show("red")
    assert painted == ["red", "blue", "red", "red"]


def test_slow_frames_lower_the_effects_and_then_the_resolution():
    window, canvas = blank((2560, 1440))
    canvas.apply(Settings(quality="auto"))
    seen = []
    for _ in LEVELS:
        canvas.begin()
        seen.append((canvas.quality.sparks, canvas.surface.height))
        for _ in range(SAMPLE_FRAMES):
            canvas.report_frame(0.02)
    assert seen == sorted(set(seen), reverse=True)
    assert [height for _, height in seen] == [1440, 1440, 1440, 720]
    canvas.circle((800, 450), 50, WHITE, 0)
    canvas.finish()
    assert window.get_at((1280, 720))[:3] == WHITE


def test_a_chosen_quality_is_kept_however_slow():
    _, canvas = blank((320, 180))
    canvas.apply(Settings(quality="high"))
    for _ in range(10 * SAMPLE_FRAMES):
        canvas.report_frame(0.05)
    canvas.begin()
    assert canvas.quality == LEVELS[0]


def test_one_hitch_costs_no_quality_and_a_long_calm_restores_it():
    auto = AutoQuality()
    for seconds in [0.5] + [0.004] * SAMPLE_FRAMES:
        auto.report(seconds)
    assert auto.level == 0
    for _ in range(SAMPLE_FRAMES):
        auto.report(0.02)
    assert auto.level == 1
    for _ in range(600):
        auto.report(0.004)
    assert auto.level == 0
