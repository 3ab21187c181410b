"""Seeded random cases against the oracle, drawn so that exact touches and last-bit near misses are common."""

import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.collision import (
    Box,
    Laser,
    boxes_overlap,
    counter_clockwise,
    laser_hits_box,
    laser_hits_point,
    point_in_box,
    segment_hits_box,
    segments_intersect,
    swept_hit,
)
from game.collision.contact import push_out
from game.collision.crossing import entry
from tests.collision import oracle

seeded = settings(max_examples=25, derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
# Drawing a number from hypothesis costs more than testing it, so most examples are a seed for a run of cases.
randoms = st.randoms(use_true_random=True)
doubles = st.floats(allow_nan=False, allow_infinity=False)
points = st.tuples(doubles, doubles)
SCALES = (1, 1, 1, 0.1, 0.1, 1 / 3, 5e-324, 1e-160, 1e160, 4e307)


class Lattice:
    """Small multiples of one step, some moved to the next double."""

    def __init__(self, random, scales=SCALES):
        self.random, self.scale, self.nudges = random, random.choice(scales), random.choice((0, 0.3))

    def number(self, least=-4):
        number = self.random.randint(least, 4) * self.scale
        if self.random.random() < self.nudges:
            return math.nextafter(number, self.random.choice((-math.inf, math.inf)))
        return number

    def size(self):
        return abs(self.number(least=0))

    def point(self):
        return self.number(), self.number()

    def box(self, angle=0.0):
        return Box(self.point(), (self.size(), self.size()), angle)


def lattices(random, count=20, scales=SCALES):
    return [Lattice(random, scales) for _ in range(count)]


def any_box(random):
    center = random.uniform(-40, 40), random.uniform(-40, 40)
    return Box(center, (random.uniform(1, 60), random.uniform(1, 40)), random.uniform(-7, 7))


def assert_same_shot(hit, expected):
    assert (hit is None) == (expected is None)
    if hit is not None:
        assert (hit.t, hit.side) == (pytest.approx(float(expected[0]), abs=1e-9), expected[1])
        assert all(map(math.isfinite, hit.point))


@settings(seeded, max_examples=100)
@given(points, points, points, points)
def test_ccw_is_exact_for_any_doubles(a, b, c, d):
    ccw = oracle.ccw
    assert counter_clockwise(a, b, c) is ccw(a, b, c)
    assert segments_intersect(a, b, c, d) is (ccw(a, b, c) != ccw(a, b, d) and ccw(c, d, a) != ccw(c, d, b))


@seeded
@given(randoms)
def test_ccw_is_exact_near_a_line(random):
    for lattice in lattices(random):
        a, b, share = lattice.point(), lattice.point(), random.random()
        for c in (lattice.point(), tuple(p * (1 - share) + q * share for p, q in zip(a, b, strict=True))):
            assert counter_clockwise(a, b, c) is counter_clockwise(b, c, a) is oracle.ccw(a, b, c)
            assert not (counter_clockwise(a, b, c) and counter_clockwise(b, a, c))


@settings(seeded, max_examples=100)
@given(points, points, points, points, st.just(0.0) | doubles)
def test_a_segment_is_exact_for_any_doubles(start, end, center, size, angle):
    box = Box(center, (abs(size[0]), abs(size[1])), angle)
    assert (segment_hits_box(start, end, box) is None) == (oracle.shot(start, end, box) is None)


@seeded
@given(randoms)
def test_segments_and_sliding_boxes_match_the_oracle(random):
    for lattice in lattices(random):
        start, end, destination = lattice.point(), lattice.point(), lattice.point()
        box = lattice.box(random.choice((0, 0, math.pi / 2, random.uniform(-7, 7))))
        assert_same_shot(segment_hits_box(start, end, box), oracle.shot(start, end, box))
        assert swept_hit(start, end, box, box) == segment_hits_box(start, end, box)
        moved = Box(destination, box.half_size, box.angle)
        assert_same_shot(swept_hit(start, end, box, moved), oracle.shot(start, end, box, destination))
        assert point_in_box(start, box) is (oracle.shot(start, start, box) is not None)


@seeded
@given(randoms)
def test_a_verdict_survives_mirroring_and_reversal(random):
    for lattice in lattices(random):
        start, end, box = lattice.point(), lattice.point(), lattice.box(random.choice((0, random.uniform(-7, 7))))
        missed = segment_hits_box(start, end, box) is None
        mirrored = Box((box.center[0], -box.center[1]), box.half_size, -box.angle)
        assert (segment_hits_box(end, start, box) is None) == missed
        assert (segment_hits_box((start[0], -start[1]), (end[0], -end[1]), mirrored) is None) == missed


@seeded
@given(randoms)
def test_a_turning_box_is_right_to_a_tenth_of_a_unit(random):
    for _ in range(20):
        before = any_box(random)
        center = np.add(before.center, (random.uniform(-30, 30), random.uniform(-30, 30)))
        turn = random.uniform(-1, 1) * random.choice((0.2, 0.2, 3)) + random.choice((0, math.tau))
        after = Box(center, before.half_size, before.angle + turn)
        start, end = ((random.uniform(-80, 80), random.uniform(-80, 80)) for _ in range(2))
        times = np.linspace(0, 1, 2000)
        depths = oracle.sampled_depths(start, end, before, after, times)
        hit = swept_hit(start, end, before, after)
        assert (depths[times < (2 if hit is None else hit.t)] < 0.1).all()
        if hit is not None and hit.t > 0:
            assert abs(oracle.sampled_depths(start, end, before, after, hit.t)) < 0.1
            assert hit.point == pytest.approx(start + hit.t * np.subtract(end, start))


@seeded
@given(randoms)
def test_overlap_matches_the_area_of_the_intersection(random):
    upright = [(lattice.box(), lattice.box()) for lattice in lattices(random, 8)]
    for a, b in upright + [(any_box(random), any_box(random)) for _ in range(2)]:
        assert boxes_overlap(a, b) is boxes_overlap(b, a) is oracle.overlap(a, b)


@seeded
@given(randoms)
def test_pushing_out_just_ends_an_overlap(random):
    for _ in range(10):
        a, b = any_box(random), any_box(random)
        if push := push_out(a, b):
            nx, ny, depth = push
            for extra, overlapping in ((1e-6, False), (-1e-6, True)):
                center = a.center[0] + nx * (depth + extra), a.center[1] + ny * (depth + extra)
                assert boxes_overlap(Box(center, a.half_size, a.angle), b) is overlapping


@seeded
@given(randoms)
def test_an_upright_beam_is_exact(random):
    for lattice in lattices(random, 12):
        reach = random.choice((math.inf, lattice.size()))
        laser, box = Laser(lattice.point(), 0, lattice.size(), reach, random.random() < 0.5), lattice.box()
        assert (laser_hits_box(laser, box) is None) == (oracle.beam(laser, box) is None)
        u, v = oracle.local(box.center, laser.origin, 0)
        expected = abs(v) <= Fraction(laser.half_width) and abs(u) <= reach and (u >= 0 or laser.both_ways)
        assert laser_hits_point(laser, box.center) is expected


@seeded
@given(randoms)
def test_a_beam_reports_its_first_contact(random):
    upright = [(Laser(each.point(), 0, each.size()), each.box()) for each in lattices(random, 4, scales=(1, 0.1))]
    turned = [
        (
            Laser((9, 5), random.uniform(-7, 7), random.choice((0, 5, 40)), random.choice((20, 500)), way),
            any_box(random),
        )
        for way in (False, True) * 2
    ]
    for laser, box in upright + turned:
        hit, expected = laser_hits_box(laser, box), oracle.beam(laser, box)
        assert (hit is None) == (expected is None)
        if hit is not None:
            u, v = map(abs, oracle.local(hit.point, laser.origin, laser.angle))
            assert (hit.t, u, v) == pytest.approx((expected[0], *expected), abs=1e-9)
            depths = oracle.depths(oracle.local(hit.point, box.center, box.angle), box)
            assert depths[oracle.SIDES.index(hit.side)] < min(depths) + 1e-9


def test_a_segment_that_is_aimed_at_a_corner_is_judged_as_in_fractions():
    """Such a segment seems in floats to cross an edge, so this holds the quick test of a clean crossing to the rule."""
    random = Random(1)
    for _ in range(1000):
        hx, hy, dx, dy, before, after = (random.uniform(0.1, 9) for _ in range(6))
        start, end = (hx + dx * before, hy - dy * before), (hx - dx * after, hy + dy * after)
        exact = entry(*map(Fraction, (*start, *end, hx, hy)))
        assert (segment_hits_box(start, end, Box((0, 0), (hx, hy))) is None) == (exact is None)
