"""Segments and sweeps, in numbers that a reader can check."""

import math

import pytest

from game.collision import Box, Hit, counter_clockwise, segment_hits_box, segments_intersect, swept_hit
from game.collision.segments import first_box_hit

SQUARE = Box((0, 0), (5, 5))


def square_at(x, y, angle=0.0):
    return Box((x, y), (5, 5), angle)


@pytest.mark.parametrize("unit", [1, 5e-324, 1e-170, 1.7e308])
def test_ccw_survives_underflow_and_overflow(unit):
    assert counter_clockwise((-unit, 0), (unit, 0), (0, unit))
    assert not counter_clockwise((unit, 0), (-unit, 0), (0, unit))
    assert not counter_clockwise((-unit, -unit), (0, 0), (unit, unit))


def test_ccw_sees_the_last_bit():
    assert counter_clockwise((0.5, math.nextafter(0.5, 1)), (12, 12), (24, 24))


def test_segments_cross_but_collinear_ones_never_do():
    assert segments_intersect((0, 0), (10, 10), (0, 10), (10, 0))
    assert not segments_intersect((0, 0), (10, 0), (5, 0), (15, 0))


def test_an_end_on_the_other_segment_follows_the_formula():
    assert segments_intersect((0, 0), (10, 0), (5, 0), (5, 5))
    assert not segments_intersect((10, 0), (0, 0), (5, 0), (5, 5))


def test_a_fast_shot_does_not_tunnel():
    assert segment_hits_box((0, 0), (50, 0), square_at(25, 0)) == Hit(0.4, (20, 0), (-1, 0), "rear")


@pytest.mark.parametrize(
    ("start", "side", "normal"),
    [((10, 0), "front", (1, 0)), ((0, 10), "right", (0, 1)), ((-10, 0), "rear", (-1, 0)), ((0, -10), "left", (0, -1))],
)
def test_each_side_has_its_name_and_normal(start, side, normal):
    assert segment_hits_box(start, (0, 0), SQUARE) == Hit(0.5, (start[0] / 2, start[1] / 2), normal, side)


def test_sides_turn_with_the_box():
    hit = segment_hits_box((0, 40), (0, 0), Box((0, 0), (10, 2), math.pi / 2))
    assert (hit.side, hit.t, *hit.normal) == ("front", pytest.approx(0.75), pytest.approx(0), 1)


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ((-10, 0), (-5, 0)),
        ((-10, 5), (10, 5)),
        ((-2, 5), (2, 5)),
        ((0, 10), (10, 0)),
        ((9, 9), (5, 5)),
        ((5, 0), (5, 0)),
    ],
    ids=["ends on an edge", "slides past", "slides within", "clips a corner", "ends on a corner", "rests on an edge"],
)
def test_touching_is_a_miss_from_either_direction(start, end):
    assert segment_hits_box(start, end, SQUARE) is None
    assert segment_hits_box(end, start, SQUARE) is None


@pytest.mark.parametrize(("x", "y", "side"), [(5, 5, "front"), (5, -5, "front"), (-5, 5, "right"), (-5, -5, "rear")])
def test_a_diagonal_hits_and_its_corner_goes_to_the_first_side(x, y, side):
    for reach, t in ((1, 0), (2, 0.25)):
        hit = segment_hits_box((x * reach, y * reach), (-x * reach, -y * reach), SQUARE)
        assert (hit.t, hit.point, hit.side) == (t, (x, y), side)


@pytest.mark.parametrize(("start", "side"), [((1, -4), "left"), ((0, 0), "front"), ((-3, 3), "right")])
def test_starting_inside_gives_the_nearest_side(start, side):
    for end in (start, (1, 1), (50, 0)):
        hit = segment_hits_box(start, end, SQUARE)
        assert (hit.t, hit.point, hit.side) == (0, start, side)


def test_the_boundary_is_the_exact_sum_of_centre_and_half_size():
    box = Box((0.1, 0), (0.2, 1))  # its front is between the doubles 0.3 and 0.1 + 0.2
    assert segment_hits_box((1, 0), (0.3, 0), box)
    assert segment_hits_box((1, 0), (0.1 + 0.2, 0), box) is None


def test_a_box_with_no_area_cannot_be_hit():
    for half_size in ((0, 5), (5, 0), (0, 0)):
        assert segment_hits_box((-9, -8), (9, 8), Box((0, 0), half_size)) is None
        assert swept_hit((-9, -8), (9, 8), Box((0, 0), half_size), Box((0, 0), half_size, 0.1)) is None


def test_a_shot_flying_away_along_a_turned_edge_misses():
    for degrees in range(360):
        box = Box((400, 300), (24, 19), math.radians(degrees))
        (ax, ay), (bx, by), _, _ = box.corners
        start, end = ((bx + (bx - ax) * step, by + (by - ay) * step) for step in (0.1, 0.5))
        assert segment_hits_box(start, end, box) is None


def test_the_longest_shot_still_finds_its_point():
    assert segment_hits_box((-1.7e308, 1), (1.7e308, 1), SQUARE) == Hit(0.5, (-5, 1), (-1, 0), "rear")


def test_a_box_that_crosses_the_path_within_the_tick_is_hit():
    assert swept_hit((0, 0), (40, 0), square_at(20, -12), square_at(20, 12)) == Hit(0.375, (15, 0), (-1, 0), "rear")


def test_a_box_that_leaves_in_time_is_missed():
    assert swept_hit((0, 0), (40, 0), square_at(20, 0), square_at(20, 40)) is None


def test_a_box_can_run_into_a_shot_with_its_side():
    assert swept_hit((0, 0), (40, 0), square_at(20, -20), square_at(20, 10)) == Hit(0.5, (20, 0), (0, 1), "right")


def test_a_turning_bar_swats_a_still_shot():
    hit = swept_hit((90, 0), (90, 0), Box((0, 0), (100, 1), -0.1), Box((0, 0), (100, 1), 0.1))
    angle = -math.asin(1 / 90)
    assert (hit.side, hit.point) == ("right", (90, 0))
    assert (hit.t, *hit.normal) == pytest.approx((0.5 + angle / 0.2, -math.sin(angle), math.cos(angle)), abs=1e-3)


def test_a_box_turns_the_short_way_round():
    before, after = Box((0, 0), (100, 1), math.pi - 0.1), Box((0, 0), (100, 1), 0.1 - math.pi)
    assert swept_hit((0, 50), (0, 50), before, after) is None
    assert swept_hit((50, 0), (50, 0), before, after)


def test_a_very_long_shot_meets_a_turning_box_at_the_right_moment():
    hit = swept_hit((-1e9, 0), (1e9, 0), square_at(0, 0, -0.1), square_at(0, 0, 0.1))
    assert hit.point == pytest.approx((-5, 0), abs=0.1)


def test_the_search_along_a_vast_turning_box_ends():
    before, after = Box((3e70, 0), (1e166, 1e-9)), Box((0, 1e70), (1e166, 1e-9), 0.1)
    assert swept_hit((0, 2e70), (0, 3e70), before, after) is None


def test_first_box_hit_takes_the_nearest():
    boxes = [square_at(45, 0), square_at(25, 0), square_at(25, 0), square_at(25, 50)]
    assert first_box_hit((0, 0), (50, 0), boxes) == (1, Hit(0.4, (20, 0), (-1, 0), "rear"))
    assert first_box_hit((0, 0), (50, 30), boxes) is None
