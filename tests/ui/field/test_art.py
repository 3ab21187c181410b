"""The shipped drawings and palettes."""

import math
from itertools import combinations

import numpy as np
import pygame
import pytest

from game.ui.field.devices import family_color
from game.ui.field.markers import PICKUP_OUTLINES, pickup_color
from game.ui.field.units.looks import fitted_look
from game.ui.gfx import icons
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import load_palette
from game.ui.widgets import pictures
from tests.scenario import shipped
from tests.ui.scenery import VISIONS, grey, pixels, seen_with


def test_every_unit_upgrade_and_pickup_has_a_drawing_of_its_own(content):
    assert {spec.look for spec in content.units.values()} <= set(shipped().looks)
    wanted = {spec.icon for spec in content.cards.values()} | {"laser", "repair", "shield", "overdrive"}
    assert wanted - set(content.icons) == set(), "Draw these in assets/icons.toml."
    assert len({drawing.body for drawing in shipped().looks.values()}) == len(shipped().looks)
    assert len(set(content.icons.values())) == len(content.icons)


@pytest.mark.parametrize("name", shipped().looks)
def test_a_silhouette_fills_its_hit_box_and_stays_inside(name):
    look = fitted_look(name, *(side / 2 for side in shipped().looks[name].size))
    strokes = (look.body, *look.pods, *look.markings, *look.guns)
    points = [point for stroke in strokes for point in stroke]
    points += [(x + side * radius, y + side * radius) for (x, y), radius in look.rotors for side in (-1, 1)]
    shares = np.array(points) / look.half_size
    assert np.abs(shares).max() <= 1.01
    assert np.ptp(shares, axis=0).min() / 2 >= 0.68


@pytest.mark.parametrize("vision", VISIONS)
def test_sides_stay_apart_for_the_eyes_that_a_palette_is_for(vision):
    palette = load_palette(vision)
    for ours in (palette.blue, palette.second):
        for theirs in (palette.red, palette.danger, palette.beam, palette.shot):
            assert np.linalg.norm(seen_with(vision, ours) - seen_with(vision, theirs)) > 110


@pytest.mark.parametrize("vision", VISIONS)
def test_nothing_of_the_players_or_the_scenery_looks_like_an_opening(content, vision):
    palette = load_palette(vision)
    families = [family_color(family.color, palette) for family in content.families.values()]
    walls = [load_palette(vision, act).wall for act in range(3)]
    for color in (palette.blue, *families, *walls):
        assert np.linalg.norm(seen_with(vision, color) - seen_with(vision, palette.good)) > 60
    assert all(green <= max(red, blue) for red, green, blue in (palette.blue, palette.second, *families, *walls))


@pytest.mark.parametrize(
    "code", ["#8dff8a", "#3dffe0", "#ff2bf0", "#cbb0ff", "#ff0000", "#ffe45e", "#ffffff", "#000000"]
)
def test_any_family_of_a_mod_or_a_replay_is_blue_on_the_field(code):
    red, green, blue = family_color(code, load_palette())
    assert red < green < blue and red < 0.6 * blue


def test_each_act_has_its_own_scenery_and_it_is_darker_than_any_threat():
    acts = [load_palette("standard", act) for act in range(3)]
    assert all(a.wall != b.wall and a.floor != b.floor for a, b in combinations(acts, 2))
    for palette in acts:
        assert 2 * grey(np.array(palette.grid)) < min(grey(np.array([palette.red, palette.danger, palette.beam])))


def test_an_arena_map_stays_in_its_rectangle(content):
    canvas = Canvas(pygame.Surface((400, 225), 0, 32))
    for arena in content.arenas.values():
        pictures.draw_arena_map(canvas, arena, (400, 200, 800, 480))
    xs, ys = np.nonzero(pixels(canvas.surface).max(axis=2))
    assert (xs.min(), xs.max()) == pytest.approx((100, 300), abs=2)
    assert 50 <= ys.min() < ys.max() <= 170


def test_an_unknown_icon_still_shows():
    canvas = Canvas(pygame.Surface((400, 225), 0, 32))
    icons.draw_icon(canvas, "from a mod", (800, 450), 100, (255, 255, 255))
    assert pixels(canvas.surface).max() > 200


def test_small_enemies_differ_in_hue_and_none_wears_the_colour_of_a_stripped_edge_or_a_shot():
    palette, drawings = load_palette(), shipped().looks
    kinds = ("scout", "turret", "shieldbearer", "minelayer", "sniper", "rammer")
    assert len({drawings[kind].tint for kind in kinds}) == len(kinds)
    assert "steel" not in {drawings[kind].tint for kind in (*kinds, "mender")}  # Grey is for what cannot be hurt.
    for drawing in drawings.values():
        assert min(math.dist(getattr(palette, drawing.tint), kept) for kept in (palette.danger, palette.shot)) > 45


def test_each_pickup_has_its_own_colour_and_outline():
    assert len({pickup_color(kind, load_palette()) for kind in PICKUP_OUTLINES}) == 4
    assert len({len(outline) for outline in PICKUP_OUTLINES.values()}) == 4
