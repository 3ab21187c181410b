import math
from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace

from game.modes.setup import Setup
from game.play.match import Match
from game.sim.command import Command
from game.ui.field.devices import family_color
from game.ui.field.shots import ShotSprites
from game.ui.field.units.unit import draw_unit
from game.ui.gfx.color import load_palette
from game.ui.gfx.pen import Pen
from game.ui.gfx.style import Style
from game.ui.widgets.builds.fitted import FittedHull
from game.ui.widgets.builds.marks import family_icon
from game.view.card_looks import color_and_form, look_number, shot_looks
from game.view.views import ShotTable, ShotView
from tests.scenario import Scene, match_of
from tests.ui.driver import seats
from tests.ui.scenery import pixels

SHOT = ShotView(0, 0, 15, 0, "blue", 10, 9)


def blank():
    return Pen(pygame.Surface((160, 160), 0, 32), 1, (80, 80))


def picture_of(*shots):
    pen = blank()
    ShotSprites(load_palette()).draw(pen, ShotTable.of(shots), "blue", 1, plain=False)
    return pixels(pen.surface)


def test_every_family_has_an_icon_and_shots_of_its_own_shape(content):
    assert {family_icon(name) for name in (*content.families, "")} <= set(content.icons)
    looks = [0, *(look_number(replace(family, color="#ffffff")) for family in content.families.values())]
    shapes = [picture_of(replace(SHOT, look=look)).max(axis=2) > 160 for look in looks]
    assert min((a ^ b).sum() for a, b in combinations(shapes, 2)) > 20


@pytest.mark.parametrize("vision", ["standard", "deuteranopia", "protanopia", "tritanopia"])
def test_no_family_wears_the_colour_of_enemy_shots(content, vision):
    palette = load_palette(vision)
    assert all(math.dist(family_color(each.color, palette), palette.shot) > 100 for each in content.families.values())


@pytest.mark.parametrize(
    ("build", "forms"),
    [
        (["bank"], {"needle"}),
        (["bank", "seek", "slope"], {"gem"}),
        (["bank", "seek", "dash_burst"], {"gem", "chevron"}),
    ],
)
def test_a_shot_looks_like_its_card_or_else_like_the_leading_family(content, build, forms):
    match = Match(content, Setup(mode="tournament", blue=seats("fighter:p1"), cards=tuple(build)))
    seen = set()
    for _ in range(30):
        match.tick({1: Command(fire=True, dash=True)})
        seen |= {color_and_form(shot.look)[1] for shot in match.snapshot().shots if shot.team == "blue"}
    assert seen == forms


def test_every_card_shows_on_a_bare_hull(content):
    def hull_with(*build):
        pen = blank()
        draw_unit(pen, FittedHull(content, "fighter", build, 1).view, Style(load_palette(), 0))
        return pixels(pen.surface)

    bare = hull_with()
    assert not [name for name in content.cards if (hull_with(name) == bare).all()]


def test_each_players_plain_shots_have_that_players_colour():
    match = match_of("tournament", "fighter:p1,fighter:p2")
    match.tick({1: Command(fire=True), 2: Command(fire=True)})
    palette, colours = load_palette(), []
    for shot in match.snapshot().shots:
        light = picture_of(replace(SHOT, look=shot.look, player=shot.player)).sum(axis=(0, 1))
        colours.append(min(palette.blue, palette.second, key=lambda c: math.dist(light / light.max() * max(c), c)))
    assert colours == [palette.blue, palette.second]


def test_two_players_with_one_family_share_its_form_but_not_its_colour():
    scene = Scene()
    hulls = [scene.player(300, y, cards=("ram", "slope")) for y in (200, 500)]
    scene.run(1, *hulls, fire=True)
    first, second = shot_looks(scene.world)
    assert color_and_form(first)[1] == color_and_form(second)[1] != "needle"
    assert abs(picture_of(replace(SHOT, look=first)) - picture_of(replace(SHOT, look=second, player=2))).max() > 60
