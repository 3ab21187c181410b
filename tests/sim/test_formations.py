"""The shape of each formation in an empty field, and the lap round the border that streams follow."""

import math
from itertools import combinations, pairwise
from random import Random

from pytest import approx, mark

from game.collision import Box
from game.content.constants import FIELD_CENTER
from game.sim.border import along_border, inset_of, is_inside, kept_inside, lap_of, narrowed, place_on_border
from game.sim.spawning.formations import RING_RADIUS, SHAPES, STREAM_INSET, Sketch
from game.sim.vectors import bearing, wrap

GAP = 30
SEEDS = range(12)


def drawn(name, count, seed=1, prey=FIELD_CENTER, heading=1.0):
    places = SHAPES[name](Sketch(count, GAP, prey, heading, Random(seed)))
    assert len(places) == count
    return places


def seen_from(place, point):
    """How far a point is ahead of a place, and to its right."""
    (x, y), cos, sin = place.point, math.cos(place.angle), math.sin(place.angle)
    return (point[0] - x) * cos + (point[1] - y) * sin, (point[1] - y) * cos - (point[0] - x) * sin


def faces(place, point):
    return abs(wrap(bearing(place.point, point) - place.angle)) < 1e-6


def middle_of(places):
    return tuple(sum(place.point[axis] for place in places) / len(places) for axis in (0, 1))


ARM_X, ARM_Y = math.cos(2.5), math.sin(2.5)


@mark.parametrize(
    ("name", "leader", "reach", "offsets"),
    [
        ("column", 0, (340, 520), [(0, 0), (-1, 0), (-2, 0)]),
        ("wall", 1, (440, 760), [(0, -1), (0, 0), (0, 1)]),
        ("wedge", 0, (400, 620), [(0, 0), (ARM_X, ARM_Y), (ARM_X, -ARM_Y), (2 * ARM_X, 2 * ARM_Y)]),
    ],
)
def test_a_line_keeps_its_gaps_and_faces_the_prey_from_a_fair_distance(name, leader, reach, offsets):
    for seed in SEEDS:
        places = drawn(name, len(offsets), seed)
        head = places[leader]
        assert faces(head, FIELD_CENTER) and reach[0] <= math.dist(head.point, FIELD_CENTER) <= reach[1]
        assert {place.angle for place in places} == {head.angle}
        assert [seen_from(head, each.point) for each in places] == [
            approx((x * GAP, y * GAP), abs=1e-6) for x, y in offsets
        ]


@mark.parametrize("count", [4, 5])
def test_a_pincer_is_two_columns_at_one_distance_on_either_side(count):
    places = drawn("pincer", count)
    first = math.dist(places[0].point, FIELD_CENTER)
    ranks = [*range(count - 2), 0, 1]
    assert [math.dist(place.point, FIELD_CENTER) for place in places] == approx([first + GAP * n for n in ranks])
    assert all(faces(place, FIELD_CENTER) for place in places)
    assert math.dist(places[0].point, places[-2].point) == approx(2 * first)


def test_a_ring_is_even_and_closes_ranks_inside_the_border():
    places = drawn("ring", 6)
    assert [math.dist(a.point, b.point) for a, b in pairwise([*places, places[0]])] == approx([RING_RADIUS] * 6)
    for prey in (100, 100), (1400, 700):
        places = drawn("ring", 30, prey=prey)
        assert all(faces(place, prey) and math.dist(place.point, prey) == approx(RING_RADIUS) for place in places)
        assert GAP / 2 + 10 < min(inset_of((), place.point) for place in places) < GAP / 2 + 25


@mark.parametrize("name", ["flock", "ambush"])
def test_a_disc_is_tight_and_has_room_for_each(name):
    places = drawn(name, 20)
    assert min(math.dist(a.point, b.point) for a, b in combinations(places, 2)) > 0.95 * GAP
    assert max(math.dist(place.point, middle_of(places)) for place in places) < 3.1 * GAP
    assert abs(wrap(bearing(middle_of(places), FIELD_CENTER) - places[0].angle)) < 0.05


def test_an_ambush_lies_in_the_preys_path():
    ways = [wrap(bearing(FIELD_CENTER, middle_of(drawn("ambush", 9, seed))) - 1.0) for seed in range(100)]
    assert abs(sum(ways) / 100) < 0.2 and 0.5 < math.sqrt(sum(way**2 for way in ways) / 100) < 0.9


def test_corners_share_a_group_and_leave_out_the_nearest():
    places, corners = drawn("corners", 7, prey=(100, 100)), [(1380, 640), (1380, 140), (140, 640)]
    assert [sum(math.dist(place.point, corner) < 1.1 * GAP for place in places) for corner in corners] == [3, 2, 2]


def test_a_scatter_keeps_off_the_border_and_faces_the_prey():
    places = drawn("scatter", 100)
    assert all(inset_of((), place.point) >= 100 and faces(place, FIELD_CENTER) for place in places)


@mark.parametrize(("heading", "way"), [(0, 1), (math.pi, -1)])
def test_a_stream_is_a_file_that_meets_a_lapping_prey_head_on(heading, way):
    prey, lap = (700, 60), 2 * (1420 + 680)
    for seed in SEEDS:
        places = drawn("stream", 3, seed, prey, heading)
        marks = [way * (place_on_border((), each.point, STREAM_INSET) - 650) % lap for each in places]
        assert 1000 <= marks[0] <= 1700 and marks == approx([marks[0] + GAP * n for n in range(3)])
        assert all(lap_of(*each) == -way and inset_of((), each.point) == approx(STREAM_INSET) for each in places)


@mark.parametrize(
    ("mark_", "point", "heading"),
    [(100, (150, 50), 0), (1520, (1470, 150), 90), (2200, (1370, 730), 180), (3620, (50, 630), 270)],
)
def test_a_lap_runs_clockwise_from_the_top_left(mark_, point, heading):
    assert along_border((), mark_, 50) == approx(along_border((), mark_ - 4200, 50)) == point
    assert (place_on_border((), point, 50), inset_of((), point)) == approx((mark_, 50))
    assert [lap_of(point, math.radians(heading + turn)) for turn in (0, 180)] == [1, -1]


def test_a_zone_only_narrows_and_keeps_points_a_margin_inside():
    zone = narrowed(Box(FIELD_CENTER, (300, 100)), (200, 150))
    assert zone == Box(FIELD_CENTER, (200, 100)) == narrowed(zone, (250, 100))
    assert [kept_inside(zone, point, 20) for point in ((0, 0), (1500, 400), (770, 700))] == [
        (580, 310),
        (940, 400),
        (770, 470),
    ]
    assert (kept_inside(zone, (0, 0), 500), kept_inside(None, (1, 2), 20)) == (FIELD_CENTER, (1, 2))
    assert [is_inside(zone, point, 20) for point in ((940, 470), (941, 470), (940, 471))] == [True, False, False]
