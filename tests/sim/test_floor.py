"""The map of the floor, checked against the exact geometry, and the routes that are found on it."""

import math
from random import Random

from pytest import approx, mark

from game.collision import Box, segment_hits_box
from game.content.specs.units import Role
from game.sim.combat.reach import gap_to
from game.sim.floor import (
    COLUMNS,
    LEAST_RADIUS,
    SIGHT_MARGIN,
    cell_at,
    cells_in,
    cells_near,
    cells_within,
    center_of,
    centers_of,
    floor_of,
    nearest_cell,
    nearest_first,
)
from game.sim.motion.routes import comfortable_radius, is_clear, next_waypoint, way_round, waypoint_to
from game.sim.spawning.reach import Hunter, cornering_room, within_reach
from game.sim.vectors import ahead
from game.sim.walls import in_sight
from tests.plain import PlainScene
from tests.scenario import wall

SLANT = wall(700, 400, 300, 40, angle=30)
FENCE = wall(760, 250, 20, 500)  # It leaves a way round at the bottom.


def with_gap(width):
    """A fence from top to bottom, with a gap about y = 390."""
    side = 390 - width / 2
    return wall(760, side / 2, 20, side), wall(760, 780 - side / 2, 20, side)


def test_a_point_has_its_cell_even_off_the_field():
    cells = [cell_at(point) for point in ((45, 65), (-5, -5), (2000, 65), (45, 900), (1520, 780))]
    assert list(map(center_of, cells)) == [(50, 70), (10, 10), (1510, 70), (50, 770), (1510, 770)]


def test_room_is_the_distance_to_the_nearest_wall_or_the_border():
    floor, box, rng = floor_of((SLANT,)), Box((700, 400), (150, 20), math.radians(30)), Random(1)
    for _ in range(60):
        x, y = rng.uniform(0, 1520), rng.uniform(0, 780)
        assert floor.room((x, y), False) == approx(min(gap_to((x, y), box), x, y, 1520 - x, 780 - y), abs=1e-6)


def test_a_turning_bar_counts_as_its_hub_for_flying_and_as_its_sweep_for_arriving():
    floor = floor_of((wall(710, 410, 160, 120, spin=30),))
    assert (floor.room((860, 410), False), floor.room((860, 410), True)) == (90, 50)
    assert floor.clearance[cell_at((870, 410))] == 100
    assert min(math.dist(spot, (710, 410)) for spot in floor.spots((60, 60), 40)) == 140


def test_a_cell_is_in_view_if_no_fixed_wall_is_near_the_line_to_it():
    eye, box = (603, 507), Box((700, 400), (150 + SIGHT_MARGIN, 20 + SIGHT_MARGIN), math.radians(30))
    around = [cell for cell in range(COLUMNS * 39) if math.dist(center_of(cell), eye) <= 330]
    clear = [cell for cell in around if not segment_hits_box(eye, center_of(cell), box)]
    floor = floor_of((SLANT, wall(500, 500, 99, 20, spin=30)))
    assert cells_in(floor.in_view([eye], (1 << COLUMNS * 39) - 1, 330)) == clear != around


def test_waves_spread_roughly_round_and_stop_at_the_goal():
    floor, start = floor_of(()), cell_at((700, 400))
    waves = floor.waves(start, LEAST_RADIUS, until=1 << start + 3)
    assert [wave.bit_count() for wave in waves] == [1, 9, 21, 45]


def test_the_nearest_open_cell_has_the_room_that_is_asked_for():
    floor = floor_of((wall(700, 400, 100, 100),))
    found = [center_of(floor.nearest_open(point, 35)) for point in ((740, 412), (692, 365), (305, 305))]
    assert found == [(790, 410), (690, 310), (310, 310)]


def test_a_step_takes_the_neighbour_with_the_most_room():
    floor, cell = floor_of(()), cell_at((110, 390))
    assert floor.step_into(1 << cell - 1 | 1 << cell + 1 | 1 << cell - COLUMNS | 1 << cell + 2, cell) == cell + 1
    assert floor.step_into(1 << cell + 2, cell) == cell


def test_only_weak_cover_is_thought_away():
    weak, stout = (wall(300, y, 50, 50, kind="cover", strength=s) for y, s in ((100, 300), (300, 301)))
    assert floor_of((weak, stout, SLANT)).without_cover.walls == (stout, SLANT)


@mark.parametrize(
    ("start", "end", "clear"),
    [
        ((300, 300), (1200, 300), False),
        ((300, 550), (1200, 550), True),
        ((300, 530), (1200, 530), False),
        ((1200, 700), (300, 100), False),
        ((730, 110), (730, 400), True),
        ((670, 300), (730, 300), False),
        ((300, 300), (690, 300), True),
    ],
)
def test_a_line_is_clear_if_it_keeps_its_room_or_at_least_gets_no_tighter(start, end, clear):
    assert is_clear(floor_of((FENCE,)), start, end, 40) is clear


def test_a_hull_wants_a_little_more_than_its_width_and_a_boss_room_to_turn():
    scene = PlainScene()
    hulls = [scene.block(0, 0, length=160, width=120, role=Role(boss=boss)) for boss in (False, True)]
    assert [comfortable_radius(unit) for unit in (*hulls, scene.block(0, 0, width=16))] == [64, 104, LEAST_RADIUS]


def test_waypoints_lead_round_a_wall_by_a_short_way_in_long_legs():
    scene, here, goal, legs = PlainScene(FENCE), (500, 200), (1000, 200), []
    while here != goal and len(legs) < 8:
        point = next_waypoint(scene.world.floor, here, goal, 24)
        assert in_sight(scene.world, here, point)
        legs.append(math.dist(here, point))
        here = point
    assert here == goal and sum(legs) < 1000 and legs[0] > 200


def test_with_no_way_round_a_bot_is_sent_straight_on_and_fodder_nowhere():
    floor = floor_of(with_gap(0))
    assert (next_waypoint(floor, (500, 200), (1000, 200), 24), way_round(floor, (500, 200), (1000, 200))) == (
        (1000, 200),
        None,
    )


def test_fodder_follows_the_flow_round_a_wall():
    scene, here, goal = PlainScene(FENCE), (500, 200), (1000, 200)
    for _ in range(50):
        if math.dist(here, goal) > 40:
            here = ahead(here, way_round(scene.world.floor, here, goal), 20)
            assert scene.world.floor.room(here, False) > 5
    assert math.dist(here, goal) <= 40


@mark.parametrize(("gap", "boss", "passes"), [(66, False, True), (66, True, False), (40, False, False)])
def test_a_hull_squeezes_through_a_gap_or_else_waits_at_it(gap, boss, passes):
    scene, goal = PlainScene(*with_gap(gap)), (1100, 150)
    unit = scene.block(500, 150, width=62, role=Role(boss=boss))
    for _ in range(12):
        if not in_sight(scene.world, unit.box.center, point := waypoint_to(scene.world, unit, goal)):
            break
        if not passes and point == goal:
            break
        unit.box = Box(point, unit.box.half_size)
    assert unit.box.center == goal if passes else unit.box.center[0] < 760
    assert passes or math.dist(unit.box.center, (760, 390)) < 70


def test_a_spot_is_within_reach_if_a_hull_can_fly_there_or_shoot_there():
    scene = PlainScene(*with_gap(30))
    made = scene.block(0, 0, length=100, width=60).blueprint
    assert cornering_room(made) == 39
    own, behind_the_gap, hidden = (1 << cell_at(point) for point in ((310, 310), (810, 390), (1450, 50)))
    spots, left, right = own | behind_the_gap | hidden, Hunter(made, (200, 200)), Hunter(made, (1300, 200))
    assert within_reach(scene.world.floor, spots, [left]) & (own | hidden) == own
    assert within_reach(scene.world.floor, own | hidden, [left, right]) == own
    assert within_reach(scene.world.floor, hidden, [left]) == 0


def test_sets_of_cells_agree_with_the_distance_to_each_middle():
    point, every = (333.0, 41.0), range(COLUMNS * 39)
    near = [cell for cell in every if math.dist(center_of(cell), point) <= 75]
    assert cells_in(cells_near(point, 75)) == near
    inside = [cell for cell in every if abs(center_of(cell)[0] - 333) <= 50 and abs(center_of(cell)[1] - 41) <= 30]
    assert cells_in(cells_within(point, 50, 30)) == inside
    ring = cells_near(point, 75) & ~cells_near(point, 40)
    in_order = sorted(centers_of(ring), key=lambda spot: math.dist(spot, point))
    assert list(nearest_first(ring, point)) == in_order
    assert center_of(nearest_cell(ring, point)) == in_order[0]


def test_a_route_of_one_step_is_still_flown():
    """The goal lies too near the wall, so the way ends at the nearest cell with room."""
    floor, goal = floor_of((FENCE,)), (745, 310)
    assert [next_waypoint(floor, here, goal, 24) for here in ((690, 310), (710, 310))] == [(710, 310), goal]
