"""The places, their stands and their maps."""

import math
from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.cli.checking import check
from game.content.outlines import NAMED
from game.files.errors import DataError
from game.modes.tactics.setup import mission_setup
from game.play.match import Match
from game.sim.events import WallStruck
from game.storage.mods import load_mods
from game.ui.field import walls
from game.ui.field.venues.catalog import venue_of
from game.ui.field.venues.spectators import TICKS_A_POSE
from game.ui.field.venues.stands import RIM, distance_outside, seats_around
from game.ui.gfx.canvas import FIELD_CORNER, Canvas
from game.ui.widgets.pictures import draw_arena_map
from game.view.mood import REACTION_TICKS
from game.view.views import DuelView, RivalView, Status, WallView
from tests.content.modding import write_mod
from tests.ui.scenery import BOSS_FELL, around, grey, picture, pixels, scene, unit, watch

VENUES = ("scrapyard", "reactor", "stadium")
HEXAGON = scene(venue="stadium", outline=NAMED["hexagon"])
ROAR = replace(HEXAGON, events=(replace(BOSS_FELL, unit=99),))  # No such unit is drawn, so nothing explodes.
ARENA = "blue = [{at = [100, 100]}]\nred = [{at = [900, 600]}]\n"


def played(snapshots, every, **options):
    """The picture at every so many ticks."""
    canvas, view = watch(**options)
    pictures = []
    for tick, snapshot in enumerate(snapshots):
        view.feed(replace(snapshot, tick=tick))
        if tick % every == 0:
            pictures.append(picture(canvas, view, hud=False))
    return pictures


def test_a_tiny_grey_picture_is_nearer_to_its_own_venue_than_to_another_whatever_the_outline():
    def thumbnail(venue, outline):
        full = grey(picture(*watch(scene(venue=venue, outline=NAMED[outline]), size=(320, 180)), hud=False))
        return full[64:256, 36:156].reshape(16, 12, 10, 12).mean(axis=(1, 3))

    small = {(venue, outline): thumbnail(venue, outline) for venue in VENUES for outline in ("round", "octagon")}
    gaps = {(a, b): np.abs(small[a] - small[b]).mean() for a, b in combinations(small, 2)}
    within = max(gap for (a, b), gap in gaps.items() if a[0] == b[0])
    assert min(gap for (a, b), gap in gaps.items() if a[0] != b[0]) > max(6, 2 * within)


@pytest.mark.parametrize("venue", VENUES)
def test_no_scenery_is_green_or_magenta(venue):
    walls = tuple(WallView(i, "solid", 400 + 7 * i, 200 * i, 0, 90, 20, False, 1) for i in (1, 2, 3))
    red, green, blue = picture(*watch(replace(HEXAGON, venue=venue, walls=walls)), hud=False).transpose(2, 0, 1)
    assert (green - np.maximum(red, blue)).max() < 12
    assert (np.minimum(red, blue) - green).max() < 12


def test_an_arena_with_no_venue_or_an_unknown_one_gets_that_of_the_act(content):
    assert [venue_of("", act) for act in range(3)] == [content.venues[name] for name in VENUES]
    assert venue_of("of a missing mod", 1) == venue_of("reactor", 2) == content.venues["reactor"]
    assert venue_of("", 3).act == 4  # A mod's fourth act keeps its own colours.


@pytest.mark.parametrize("outline", [*NAMED.values(), ((0, 0), (700, 0), (740, 300), (780, 0), (1520, 0), (760, 780))])
def test_every_seat_is_behind_the_rim(outline):
    seats, _ = seats_around(outline, 8)
    assert len(seats) > 200
    assert distance_outside(outline, seats).min() > RIM
    assert distance_outside(outline, np.array([760 + 390j]))[0] < 0


def test_a_roar_brightens_the_stands_leaves_the_field_alone_and_dies_away():
    roaring, quiet = (played([first] + [HEXAGON] * 8 * REACTION_TICKS, 48, shake=1) for first in (ROAR, HEXAGON))
    change = grey(roaring[1]) - grey(quiet[1])
    xs, ys = np.nonzero(np.abs(change) > 8)
    assert change.mean() > 1
    assert distance_outside(HEXAGON.outline, 2 * (xs + 1j * ys) - complex(*FIELD_CORNER)).min() > 0
    assert np.abs(roaring[-1] - quiet[-1]).mean() < 0.2


def test_a_crowd_that_is_drawn_at_every_tick_takes_turns_and_ends_in_the_same_poses():
    roar = [ROAR] + [HEXAGON] * (3 * TICKS_A_POSE - 1)
    each_tick, seldom = (played(roar, every, size=(320, 180)) for every in (1, TICKS_A_POSE))
    assert (each_tick[-1] == seldom[-1]).all()
    assert (each_tick[-TICKS_A_POSE] != each_tick[-1]).any()


@pytest.mark.parametrize(("options", "moves"), [({}, True), ({"reduced_flashing": True}, False), ({"shake": 0}, False)])
def test_for_comfort_the_crowd_holds_its_pose(options, moves):
    *_, early, late = played([ROAR] + [HEXAGON] * 48, 12, **options)
    assert (early != late).any() == moves


def test_in_a_duel_the_stands_turn_the_leaders_colour():
    def blueness(ours, theirs):
        status = Status(duel=DuelView("fight", (RivalView(9, "vex", "VEX", theirs),)))
        duel = replace(HEXAGON, status=status, units=(unit(team="blue", player=1, core=ours),))
        stand = around(played([duel] * 241, 240, size=(1600, 900))[-1], (1400, 150), 30, 30)
        return (stand[..., 2] - stand[..., 0]).mean()

    assert blueness(1, 0.1) > blueness(1, 1) + 10


def test_each_kind_of_wall_has_its_own_look_in_grey():
    looks = []
    for kind in ("solid", "mirror", "cover", "bumper", "panel", "prism"):
        wall = WallView(1, kind, 400, 300, 0, 80, 14, kind == "panel", 1)
        looks.append(around(grey(picture(*watch(scene(walls=(wall,))))), (400, 300), 76, 10))
    assert min(np.abs(a - b).mean() for a, b in combinations(looks, 2)) > 12


def test_a_panel_is_baked_only_at_rest_and_looks_as_it_does_when_drawn_afresh(monkeypatch):
    baked, bake = [], walls._sprite
    monkeypatch.setattr(walls, "_sprite", lambda wall, *rest: baked.append(wall) or bake(wall, *rest))

    def panel_at(before, after):
        ticks = (scene(walls=(WallView(1, "panel", 400, 300, angle, 80, 9, True, 1),)) for angle in (before, after))
        return around(grey(picture(*watch(*ticks), alpha=0.0)), (400, 300), 60, 60)

    swinging = panel_at(0.5, 0.6)
    assert not baked
    for angle in (0.5, 0.5 + math.pi + 1e-9):
        assert np.abs(panel_at(angle, angle) - swinging).mean() < 8 < np.abs(panel_at(2, 2) - swinging).mean()
    assert len(set(baked)) == 2


@pytest.mark.parametrize(("units", "shows"), [(0, True), (50, False)])
def test_a_struck_bumper_rings_unless_the_fight_is_crowded(units, shows):
    calm = scene(units=tuple(unit(id=number, x=1200) for number in range(units)))
    struck = replace(calm, events=(WallStruck(1, "bumper", (400, 300), "blue"),))
    assert (picture(*watch(struck, seconds=0.05)) != picture(*watch(calm, seconds=0.05))).any() == shows


def test_a_map_shows_the_outline_and_the_venue(content):
    def drawn(**changes):
        canvas = Canvas(pygame.Surface((400, 225), 0, 32))
        draw_arena_map(canvas, replace(content.arenas["open"], **changes), (0, 0, 1520, 780))
        return pixels(canvas.surface)

    maps = [drawn(venue=venue, outline=outline) for venue in VENUES[:2] for outline in (None, "hexagon")]
    assert min(np.abs(a - b).mean() for a, b in combinations(maps, 2)) > 1


def test_a_mod_can_add_a_venue_and_a_misspelt_one_is_named(tmp_path):
    quarry = '[quarry]\nact = 2\nground = "dirt"\nmaterial = "concrete"\nbackdrop = "orbit"\n'
    mod = write_mod(tmp_path / "good", {"venues.toml": quarry, "arenas/cut.toml": 'venue = "quarry"\n' + ARENA})
    assert load_mods([mod]).venues["quarry"].rows == 5
    assert "valid arena" in check(mod / "arenas/cut.toml", [mod])
    with pytest.raises(DataError, match='unknown venue "quarry"'):
        check(mod / "arenas/cut.toml", [])
    with pytest.raises(DataError, match='did you mean "reactor"'):
        load_mods([write_mod(tmp_path / "typo", {"arenas/cut.toml": 'venue = "reacter"\n' + ARENA})])


def test_a_mission_is_shown_in_its_venue(content):
    match = Match(content, mission_setup(content.missions["bastion"]))
    assert match.snapshot().venue == "stadium"


@pytest.mark.parametrize(("line", "cause"), [('lamp = "warm"', "a colour is #"), ("act = 4", "colours for 3 acts")])
def test_a_bad_venue_is_refused(tmp_path, line, cause):
    with pytest.raises(DataError, match=cause):
        load_mods([write_mod(tmp_path / "mod", {"venues.toml": f"[reactor]\n{line}\n"})])
