"""An outline is the edge of the world for everything that flies, lands or is aimed."""

import math
from random import Random

from msgspec.structs import replace
from pytest import approx, mark, raises

from game.content.outlines import NAMED, WHOLE_FIELD, area_of, lining_of, outline_of
from game.content.specs import ArenaSpec, SpawnSpec
from game.files.errors import DataError
from game.modes.rounds.plans import twisted
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.arena_faults import arena_faults
from game.sim.border import along_border, inset_of, off_the_border, widest_zone
from game.sim.floor import arena_floor, cells_in, center_of
from game.sim.spawning.formations import SHAPES
from game.sim.spawning.groups import send_group
from game.sim.vectors import ahead
from game.sim.walls import first_wall, new_world
from game.storage.arenas import load_arena
from tests.scenario import shipped, wall

SPAWNS = "blue = [{ at = [400, 390] }]\nred = [{ at = [900, 390] }]\n"
BOOT = ((200, 100), (900, 100), (900, 330), (1400, 420), (1300, 700), (200, 700))
OUTLINES = [*NAMED, BOOT, BOOT[::-1]]


def arena(outline, blue=(400, 390), red=(1100, 500)):
    return ArenaSpec(outline=outline, blue=(SpawnSpec(at=blue),), red=(SpawnSpec(at=red, angle=180),))


@mark.parametrize("outline", OUTLINES)
def test_every_line_from_the_floor_ends_on_the_outline(outline):
    world, rng = new_world(shipped(), arena(outline), Random(0)), Random(1)
    corners = world.floor.outline
    assert not arena_faults(world.arena) and 0 < area_of(corners) < 0.9 * area_of(WHOLE_FIELD)
    cells = [center_of(cell) for cell in cells_in(world.floor.open_cells(15))]
    assert min(inset_of(corners, cell) for cell in cells[::7]) >= 15
    for toward in [*corners, *rng.sample(cells, 40)]:
        start = rng.choice(cells)
        _, hit = first_wall(world, start, ahead(start, math.atan2(toward[1] - start[1], toward[0] - start[0]), 2000))
        assert inset_of(corners, hit.point) == approx(0, abs=0.02)


@mark.parametrize("outline", ["cross", BOOT])
def test_a_fight_stays_inside(outline):
    sides = {"blue": (Seat("fighter", "ace"),), "red": (Seat("gunship", "veteran"), Seat("rammer", "veteran"))}
    match = Match(shipped(), Setup(arena=arena(outline), seed=3, **sides))
    world = match.world
    for formation in SHAPES:
        group = send_group(world, "skimmer", 4, "rookie", formation=formation)
        assert len(group) == 4 and min(inset_of(world.floor.outline, each.point) for each in group) > 0
    for _ in range(40):
        for _ in range(10):
            match.tick()
        places = [unit.box.center for unit in world.units] + [(shot.x, shot.y) for shot in world.shots]
        assert min(inset_of(world.floor.outline, place) for place in places) > -0.01


@mark.parametrize("outline", [None, *OUTLINES])
def test_a_lap_keeps_its_distance_from_the_edge(outline):
    corners = outline_of(arena(outline))
    insets = [inset_of(corners, along_border(corners, mark, 50)) for mark in range(-500, 5000, 37)]
    assert min(insets) == approx(50) and max(insets) < 50 * math.sqrt(2) + 0.1
    assert inset_of(corners, off_the_border(corners, (0, 0), 120)) == approx(120)


def test_a_boundary_starts_to_close_at_the_outline():
    assert widest_zone(()) == (760, 390) and widest_zone(BOOT) == (640, 310)


def test_a_bar_that_a_twist_makes_a_panel_stops_turning():
    twist = replace(shipped().twists["glasshouse"], walls_become="panel")
    assert {(each.kind, each.spin) for each in twisted(shipped().arenas["mill"], twist, 0).walls} == {("panel", 0)}


def test_a_twist_s_mirrors_line_the_outline_and_its_walls_stay_inside():
    twist = replace(shipped().twists["mirrored_border"], walls=(wall(20, 20, 30, 30), wall(700, 500, 30, 30)))
    changed = twisted(arena("hexagon"), twist, 0)
    assert changed.walls == (twist.walls[1], *lining_of(NAMED["hexagon"], "mirror"))
    world = new_world(shipped(), changed, Random(0))
    met = [first_wall(world, (760, 300), ahead((760, 300), turn / 10, 2000))[0] for turn in range(-40, 11)]
    assert {each.spec.kind for each in met} == {"mirror"}


def test_an_outline_may_be_closed_by_its_first_corner():
    assert arena_floor(arena((*BOOT, BOOT[0]))).outline == BOOT


def test_a_shape_and_a_venue_may_be_written_in_capitals(tmp_path):
    (path := tmp_path / "a.toml").write_text(f'{SPAWNS}outline = "Hexagon"\nvenue = "Reactor"')
    assert (load_arena(path).outline, load_arena(path).venue) == ("hexagon", "reactor")


SLOT = ((0, 0), (700, 0), (700, 200), (730, 200), (730, 0), (1520, 0), (1520, 780), (0, 780))


@mark.parametrize(
    ("outline", "key", "cause", "point"),
    [
        ((*BOOT, (200, 690)), "outline[5]", "shorter than 20", (200, 700)),
        (((0, 0), (1520, 0), (0, 780), (1520, 780)), "outline[1]", "crosses the side from", (1520, 0)),
        ((*SLOT[:2], (715, 200), *SLOT[4:]), "outline[2]", "more sharply than a right angle", (715, 200)),
        (SLOT, "outline[1]", "needs a gap of 40", (700, 0)),
        (((0, 0), (700, 0), (700, 780), (0, 780)), "outline", "must go round the middle", (760, 390)),
        (((300, 0), (1000, 0), (1000, 780), (300, 780)), "red[0]", "is outside the outline", (1100, 500)),
    ],
)
def test_a_fault_has_its_key_its_cause_and_its_place(outline, key, cause, point):
    fault = arena_faults(arena(outline))[0]
    assert (fault.key, fault.point) == (key, point) and cause in fault.cause


@mark.parametrize(
    ("line", "message"),
    [
        ('outline = "hexagn"', 'did you mean "hexagon"'),
        ("outline = [[0, 0], [9, 9]]", "outline: .*3"),
        ("outline = [[0, 0], [1600, 0], [0, 700]]", r"outline\[1\]\[0\]: .*1520"),
        ("outline = [[0, 0], [0, 0], [0, 0]]", "shorter than"),
        ("outline = [[0, 390], [700, 390], [1500, 390]]", "outline"),
        ('walls = [{ center = [9, 9], size = [9, 9], kind = "panel", spin = 5 }]', r"walls\[0\]: a panel"),
    ],
)
def test_a_bad_file_gets_a_message(tmp_path, line, message):
    (path := tmp_path / "a.toml").write_text(SPAWNS + line)
    with raises(DataError, match=message):
        load_arena(path)


@mark.parametrize(
    ("act", "venue", "feature"), [(1, "scrapyard", "bumper"), (2, "reactor", "panel"), (3, "stadium", "prism")]
)
def test_each_act_keeps_to_its_venue_and_leaves_room_for_stands(act, venue, feature):
    content = shipped()
    bosses = [content.units[boss].boss_fight.arena for boss in content.bosses(act)]
    for name in (*content.acts[act - 1].arenas, *bosses, content.duels.arenas[act - 1]):
        spec = content.arenas[name]
        assert spec.venue == venue and feature in {each.kind for each in spec.walls}, name
        assert 0.75 < area_of(outline_of(spec)) / area_of(WHOLE_FIELD) < 0.91, name
