"""The quick ways to rule a box out must never rule out one that the plain test would find."""

import math
from random import Random

from game.collision import Box, segment_hits_box
from game.collision.culling import BoundsIndex, members
from game.collision.segments import line_entry


def some_bounds(chance):
    """Whole numbers in a small field, so that many edges lie in line and many bounds only touch."""
    (left, right), (top, bottom) = (sorted(chance.choices(range(12), k=2)) for _ in range(2))
    return left, top, right, bottom


def test_the_index_finds_exactly_the_bounds_that_overlap_or_touch():
    chance = Random(1)
    filed = [some_bounds(chance) for _ in range(90)]
    index = BoundsIndex(filed)
    for _ in range(300):
        left, top, right, bottom = some_bounds(chance)
        plainly = [n for n, (a, b, c, d) in enumerate(filed) if a <= right and left <= c and b <= bottom and top <= d]
        assert list(members(index.overlapping(left, top, right, bottom))) == plainly
        assert index.along((right, top), (left, bottom)) == index.overlapping(left, top, right, bottom)
        assert index.along((left, bottom), (right, top), 1) == index.overlapping(
            left - 1, top - 1, right + 1, bottom + 1
        )


def test_an_index_of_nothing_finds_nothing():
    assert BoundsIndex([]).overlapping(0, 0, 9, 9) == 0


def test_a_long_line_enters_just_the_boxes_that_a_segment_hits():
    chance, hits = Random(2), 0
    for _ in range(3000):
        left, top, right, bottom = map(float, some_bounds(chance))
        box = Box((5, 6), chance.choice(((3, 1), (0.5, 4))), chance.choice((0, math.pi / 2, chance.uniform(-3, 3))))
        start, end = chance.sample([(left, top), (right, bottom), (left, bottom), (right, top)], 2)
        hit = segment_hits_box(start, end, box)
        assert (line_entry(start, end, box) is None) == (hit is None)
        hits += hit is not None
    assert 500 < hits < 2500
