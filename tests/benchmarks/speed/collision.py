"""The jobs that time each public call of `game.collision`, and the same work in pymunk and shapely."""

import math
import sys
import time
from collections import deque
from itertools import starmap
from random import Random

import numpy as np

from game import collision
from game.collision import Box, Laser, first_hits

CASES = 500
AREA_PER_BOX = 30_000
SHOT_LENGTH = 15


def case(chance):
    """Returns a box, a segment from outside that hits it, and a second box nearby."""
    center = (chance.uniform(0, 1520), chance.uniform(0, 780))

    def near(least, most):
        distance, angle = chance.uniform(least, most), chance.uniform(0, math.tau)
        return center[0] + distance * math.cos(angle), center[1] + distance * math.sin(angle)

    def box_at(point):
        return Box(point, (chance.uniform(10, 30), chance.uniform(10, 24)), chance.uniform(0, math.tau))

    return box_at(center), near(45, 120), near(0, 9), box_at(near(5, 60))


def laser(start, end):
    return Laser(start, math.atan2(end[1] - start[1], end[0] - start[0]), 6.0, 400.0)


def moved(box, other):
    return Box((box.center[0] + 3.0, box.center[1] - 2.0), box.half_size, box.angle + other.angle / 100)


ARGUMENTS = {
    "segment_hits_box": lambda box, start, end, other: (start, end, box),
    "laser_hits_box": lambda box, start, end, other: (laser(start, end), box),
    "laser_hits_point": lambda box, start, end, other: (laser(start, end), box.center),
    "swept_hit": lambda box, start, end, other: (start, end, box, moved(box, other)),
    "boxes_overlap": lambda box, start, end, other: (box, other),
    "separation": lambda box, start, end, other: (box, other),
    "point_in_box": lambda box, start, end, other: (other.center, box),
    "counter_clockwise": lambda box, start, end, other: (start, end, other.center),
    "segments_intersect": lambda box, start, end, other: (start, end, box.center, other.center),
}


def time_calls(bench, function, calls, turns):
    bench.warmed_up()
    for _ in range(turns):
        started = time.thread_time()
        deque(starmap(function, calls), maxlen=0)
        bench.note(microseconds=(time.thread_time() - started) / len(calls) * 1e6)
        bench.end_turn()


def one_call(bench, name, seed, turns):
    chance = Random(seed)
    time_calls(bench, getattr(collision, name), [ARGUMENTS[name](*case(chance)) for _ in range(CASES)], turns)


def pymunk_query(bench, seed, turns):
    """The same segments and boxes. The shapes are made beforehand, as the boxes are."""
    import pymunk

    chance, space, calls = Random(seed), pymunk.Space(), []
    for box, start, end, _ in (case(chance) for _ in range(CASES)):
        shape = pymunk.Poly(space.static_body, box.corners)
        space.add(shape)
        calls.append((shape, start, end))
    if not all(starmap(pymunk.Poly.segment_query, calls)):
        sys.exit("pymunk misses a box that should be hit.")
    time_calls(bench, pymunk.Poly.segment_query, calls, turns)


def scatter(seed, box_count, shot_count):
    """Returns short shots, and rotated boxes at a fixed density."""
    random = np.random.default_rng(seed)
    side = math.sqrt(box_count * AREA_PER_BOX)
    boxes = random.uniform((0, 0, 12, 8, 0), (side, side, 20, 16, math.tau), (box_count, 5))
    starts = random.uniform(0, side, (2 * shot_count, 2))
    starts = starts[first_hits(starts, starts, boxes)[0] < 0][:shot_count]  # They start outside every box.
    headings = random.uniform(0, math.tau, shot_count)
    return starts, starts + SHOT_LENGTH * np.column_stack((np.cos(headings), np.sin(headings))), boxes


def batch(bench, seed, boxes, shots, turns):
    time_calls(bench, first_hits, [scatter(seed, boxes, shots)] * 5, turns)


def shapely_batch(bench, seed, boxes, shots, turns):
    """Shapely starts from arrays too. It finds the pairs that meet, but no `t` and no first box."""
    import shapely

    starts, ends, table = scene = scatter(seed, boxes, shots)
    rings = np.array([Box(row[:2], row[2:4], row[4]).corners for row in table])
    segments = np.stack((starts, ends), axis=1)

    def query():
        return shapely.STRtree(shapely.polygons(rings)).query(shapely.linestrings(segments), predicate="intersects")

    if set(query()[0]) != set(np.flatnonzero(first_hits(*scene)[0] >= 0)):
        sys.exit("shapely and first_hits find different hits.")
    time_calls(bench, query, [()] * 5, turns)
