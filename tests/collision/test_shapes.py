"""Boxes at rest, the values themselves, and bad input."""

import copy
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest

from game import collision
from game.collision import Box, Hit, Laser, boxes_overlap, point_in_box
from game.collision.contact import nearest_point, push_out

BOX = Box((0, 0), (10, 5))
LASER = Laser((0, 0), 0, 5)
GOOD_CALLS = {
    Box: {"center": (0, 0), "half_size": (1, 1), "angle": 0},
    Laser: {"origin": (0, 0), "angle": 0, "half_width": 1, "reach": 1},
    collision.counter_clockwise: dict.fromkeys("abc", (0, 0)),
    collision.segments_intersect: dict.fromkeys("abcd", (0, 0)),
    collision.point_in_box: {"point": (0, 0), "box": BOX},
    collision.segment_hits_box: {"start": (0, 0), "end": (0, 0), "box": BOX},
    collision.swept_hit: {"start": (0, 0), "end": (0, 0), "before": BOX, "after": BOX},
    collision.laser_hits_point: {"laser": LASER, "point": (0, 0)},
}


def test_the_boundary_is_outside():
    assert point_in_box((9.99, -4.99), BOX)
    assert not any(point_in_box(point, BOX) for point in ((10, 0), (0, -5), (10, 5), (11, 0)))


def test_touching_is_not_overlapping():
    assert not boxes_overlap(BOX, Box((20, 0), (10, 5)))
    assert not boxes_overlap(BOX, Box((20, 10), (10, 5)))
    assert boxes_overlap(BOX, Box((math.nextafter(20, 0), 0), (10, 5)))


def test_boxes_can_overlap_with_no_corner_inside():
    assert boxes_overlap(BOX, Box((0, 0), (10, 5), math.pi / 2))
    assert boxes_overlap(BOX, BOX)


def test_a_box_with_no_area_overlaps_nothing():
    assert not boxes_overlap(BOX, Box((0, 0), (0, 3)))


def test_push_out_takes_the_shortest_way():
    assert push_out(Box((2, -8), (5, 5)), BOX) == (0, -1, 2)
    assert push_out(Box((200, 0), (5, 5)), BOX) is None


def test_nearest_point():
    assert [nearest_point(point, BOX) for point in ((1, 2), (30, 2), (-30, 30))] == [(1, 2), (10, 2), (-10, 5)]
    assert nearest_point((0, 30), Box((0, 1), (10, 5), math.pi / 2)) == pytest.approx((0, 11))


def test_corners_start_with_the_front_edge():
    assert BOX.corners == ((10, -5), (10, 5), (-10, 5), (-10, -5))


@pytest.mark.parametrize("pair", [list, pygame.Vector2, np.array, np.float32])
def test_a_point_is_any_pair_of_numbers(pair):
    box = Box(pair((25, 0)), pair((5, 5)))
    assert repr(box) == "Box(center=(25.0, 0.0), half_size=(5.0, 5.0), angle=0.0)"
    assert collision.segment_hits_box(pair((0, 0)), pair((50, 0)), box).t == 0.4


@pytest.mark.parametrize(("value", "name"), [(BOX, "angle"), (LASER, "reach"), (Hit(0, (0, 0), (1, 0), "front"), "t")])
def test_values_are_immutable(value, name):
    with pytest.raises(AttributeError):
        setattr(value, name, 1)
    assert {copy.deepcopy(value)} == {value}


@pytest.mark.parametrize("function", GOOD_CALLS)
def test_a_bad_argument_is_named(function):
    good = GOOD_CALLS[function]
    function(**good)
    for name, value in good.items():
        bad_values = []
        if isinstance(value, tuple):
            bad_values = [(math.nan, 0), (0, math.inf), (-math.inf, 0), (10**400, 0), (1, 2, 3), (1,), "12", None]
        elif isinstance(value, int):
            bad_values = [math.nan, -math.inf, "1", None] + [math.inf] * (name != "reach")
        bad_values += {"half_size": [(-1, 1), (1, -1)], "half_width": [-1], "reach": [-1]}.get(name, [])
        bad_values += [Box((0, 0), (1, 1))] * (name == "after")
        for bad in bad_values:
            with pytest.raises(ValueError, match=f"^{name} "):
                function(**good | {name: bad})


def test_importing_does_not_load_pygame():
    check = "import sys, game.collision; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2], check=False).returncode == 0
