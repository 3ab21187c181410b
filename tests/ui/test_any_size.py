"""Any valid content draws in any window, since some desktops ignore the least size."""

import math
from random import Random

import pygame
import pytest
from msgspec import inspect
from msgspec.structs import replace

from game.content.specs import Mount, Traits, WallSpec
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.command import Command
from game.sim.events import Struck
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import BattleView
from game.ui.killcam.playback import DURATION, KillCam
from game.ui.widgets.pictures import draw_arena_map, draw_hull
from tests.scenario import only, shipped
from tests.ui.scenery import around, beam_along, picture, pixels, scene, unit, watch
from tests.ui.scenes.test_layout import tour, visit_lab

SIZES = [(1, 1), (2, 900), (900, 2), (321, 181), (640, 360), (1280, 720)]
FORECAST_LENGTHS = ("warning", "burn", "sweep", "reach", "speed")  # At their limits, looking ahead takes seconds.
TITLES = ["", " ", ".", "W" * 200, "\0\u202e\u0301", "竞技场 متاهة"]


def extreme(spec, chance, share=0.3):
    """A copy in which a share of the numbers lie at or near the limits that the loader sets."""
    changes = {}
    for field in inspect.type_info(type(spec)).fields:
        kind = field.type
        if isinstance(kind, inspect.StructType):
            changes[field.name] = extreme(getattr(spec, field.name), chance, share)
        elif chance.random() > share or field.name in FORECAST_LENGTHS:
            continue
        elif isinstance(kind, inspect.FloatType):
            least = 1e-9 if kind.ge is None else kind.ge
            changes[field.name] = chance.choice([least, least + 1e-3, min(least + 2, kind.le), kind.le])
        elif isinstance(kind, inspect.IntType):
            changes[field.name] = chance.choice([kind.ge, kind.ge + 1])
        elif isinstance(kind, inspect.BoolType) and field.name != "hazard":
            changes[field.name] = chance.random() < 0.5
    return replace(spec, **changes)


def odd_match(content, chance):
    weapons = {name: extreme(weapon, chance) for name, weapon in content.weapons.items()}
    units = dict(content.units)
    hulls = chance.sample([name for name, hull in units.items() if not hull.role.hazard], 3)
    for name in hulls:
        mounts = tuple(Mount(weapon=weapon) for weapon in chance.sample(list(weapons), 3))
        look, title = chance.choice(list(shipped().looks)), chance.choice(TITLES)
        units[name] = replace(extreme(units[name], chance), mounts=mounts, look=look, title=title)
    walls = tuple(
        extreme(WallSpec(center=(760, y), size=tuple(chance.choices([1, 5, 200], k=2)), kind=kind), chance)
        for y, kind in ((0, "solid"), (120, "cover"), (700, "mirror"))
    )
    arena = replace(content.arenas["open"], walls=walls)
    blue, red = (Seat(hulls[0], "p1"),), (Seat(hulls[1], "p2"), Seat(hulls[2], "ace"))
    setup = Setup(mode="skirmish", blue=blue, red=red, arena=arena, seed=chance.randrange(1000))
    return Match(replace(content, units=units, weapons=weapons), setup)


@pytest.mark.parametrize("seed", range(8))
def test_odd_content_draws_at_odd_sizes(content, seed):
    chance = Random(seed)
    match = odd_match(content, chance)
    window = pygame.Surface(SIZES[seed % len(SIZES)], 0, 32)
    canvas, settings = Canvas(window), Settings(quality=chance.choice(["high", "low"]))
    canvas.apply(settings)
    view, reel = BattleView(canvas, settings), []
    for tick in range(100):
        command = Command(turn=chance.uniform(-1, 1), thrust=1, fire=True, laser=True, dash=tick > 50)
        match.tick({1: command, 2: command})
        reel.append(match.snapshot())
        view.feed(reel[-1])
        view.update(1 / 60)
        if tick % 12 == 0:
            assert picture(canvas, view, chance.random()).any()
            view.draw_debug(1, 1)
    for blow in only(Struck, [event for snapshot in reel for event in snapshot.events])[-1:]:
        replay = KillCam(canvas, settings, reel, blow)
        for _ in range(math.ceil(DURATION)):
            replay.update(1)
            replay.draw()
        assert replay.done
    draw_arena_map(canvas, match.setup.arena, (0, 0, 200, 100))
    for seat in match.setup.red:
        draw_hull(canvas, match.world.content.units[seat.hull], "red", (800, 450), 0.5, 1, 0)


@pytest.mark.parametrize("size", [(640, 360), (1280, 720)])
@pytest.mark.parametrize("quality", ["high", "low"])
@pytest.mark.parametrize("half_width", [1e-9, 2])
def test_the_thinnest_beam_shows_until_it_ends(size, quality, half_width):
    beam = replace(beam_along(((100, 300), (900, 300)), half_width), progress=0.99)
    lit = picture(*watch(scene(beams=(beam,)), size=size, quality=quality))
    assert around(lit, (500, 300), 4, 4).max() > 200


@pytest.mark.parametrize("half_size", [(0.8, 0.8), (0.8, 1200), (1200, 0.8), (20_000, 20_000)])
def test_a_hull_draws_however_far_upgrades_shrink_or_grow_it(half_size):
    hull = unit(half_length=half_size[0], half_width=half_size[1], thrust=1, plates=(50, 0, 1, 30))
    with_hull, without = (
        picture(*watch(scene(units=units, venue="stadium"), size=(1280, 720))) for units in ((hull,), ())
    )
    assert abs(around(with_hull - without, (hull.x, hull.y), 6, 6)).max() > 30


def test_every_screen_draws_in_a_window_of_one_pixel(game):
    canvas, window = game.app.canvas, pygame.Surface((1, 1), 0, 32)
    for screens in (tour(game), visit_lab(game)):
        for name in screens:
            canvas.resize(window)
            window.fill("magenta")
            game.wait(0.6, fps=10)
            game.app.draw()
            assert pixels(window).tolist() != [[[255, 0, 255]]], name


def test_the_title_shows_when_its_battle_has_no_room_for_the_hulls(launch, content):
    giants = {name: replace(hull, length=240, width=240, traits=Traits(size=1)) for name, hull in content.units.items()}
    game = launch(replace(content, units=giants, arenas={"crossroads": content.arenas["crossroads"]}))
    game.app.draw()
    game.wait(3, fps=2)
    game.app.draw()
    assert game.screen == "TitleScene"
