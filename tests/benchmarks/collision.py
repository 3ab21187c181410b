"""Time `first_hits` beside pymunk, shapely and the all-pairs edge test: python -m tests.benchmarks.collision

Needs the `bench` extra. Contenders take turns, and each figure is the median CPU time of a call. The exit status is 1
if the contenders find different hits or a target is missed.
"""

import math
import statistics
import sys
import time
import tracemalloc

import numpy as np

from game.collision import Box, first_hits, segments_intersect

try:
    import pymunk
    import shapely
except ImportError as error:
    sys.exit(f'This benchmark needs {error.name}: pip install -e ".[bench]"')

HALF_SIZE = (16.0, 12.0)
AREA_PER_BOX = 30_000
SHOT_LENGTH = 15
ROUNDS = 41


def scatter(box_count, shot_count, seed=1):
    """Rotated boxes at a fixed density, and shots that start outside them all."""
    random = np.random.default_rng(seed)
    side = math.sqrt(box_count * AREA_PER_BOX)
    centers, angles = random.uniform(0, side, (box_count, 2)), random.uniform(0, math.tau, box_count)
    boxes = np.column_stack((centers, np.tile(HALF_SIZE, (box_count, 1)), angles))
    starts = random.uniform(0, side, (2 * shot_count, 2))
    starts = starts[first_hits(starts, starts, boxes)[0] < 0][:shot_count]
    headings = random.uniform(0, math.tau, shot_count)
    return starts, starts + SHOT_LENGTH * np.column_stack((np.cos(headings), np.sin(headings))), boxes


def battle(unit_count, shot_count, moving_count, seed=1):
    """A tick of the game: four long walls round a playfield, and units of which some move and turn."""
    random = np.random.default_rng(seed)
    walls = [(760, -50, 860, 50, 0), (760, 830, 860, 50, 0), (-50, 390, 50, 490, 0), (1570, 390, 50, 490, 0)]
    units = random.uniform((0, 0, 12, 10, 0), (1520, 780, 30, 24, math.tau), (unit_count, 5))
    before = np.vstack((units, walls))
    after = before.copy()
    after[:moving_count] += random.uniform(-1, 1, (moving_count, 5)) * (8, 8, 0, 0, 0.09)
    starts = random.uniform((0, 0), (1520, 780), (shot_count, 2))
    headings = random.uniform(0, math.tau, shot_count)
    return starts, starts + SHOT_LENGTH * np.column_stack((np.cos(headings), np.sin(headings))), before, after


def outlines(boxes):
    return [Box(row[:2], row[2:4], row[4]).corners for row in boxes]


def with_pymunk(starts, ends, boxes):
    """Bodies, shapes and tuples are made beforehand. Timed: reindex, then one query for each shot."""
    space, numbers = pymunk.Space(), {}
    for number, (x, y, hx, hy, angle) in enumerate(boxes.tolist()):
        body = pymunk.Body(body_type=pymunk.Body.STATIC)
        body.position, body.angle = (x, y), angle
        shape = pymunk.Poly.create_box(body, (2 * hx, 2 * hy))
        space.add(body, shape)
        numbers[shape] = number
    shots = list(zip(map(tuple, starts.tolist()), map(tuple, ends.tolist()), strict=True))
    everything = pymunk.ShapeFilter()

    def run():
        space.reindex_static()
        return [space.segment_query_first(start, end, 0, everything) for start, end in shots]

    return run, [-1 if found is None else numbers[found.shape] for found in run()]


def with_shapely(starts, ends, boxes):
    """Timed two ways: from arrays, as in a tick where things have moved, and with its geometries made beforehand.

    Both build the tree and query it once. That finds the pairs that meet, but no `t` and no first box.
    """
    rings, segments = np.array(outlines(boxes)), np.stack((starts, ends), axis=1)
    polygons, lines = shapely.polygons(rings), shapely.linestrings(segments)

    def from_arrays():
        return shapely.STRtree(shapely.polygons(rings)).query(shapely.linestrings(segments), predicate="intersects")

    def ready_made():
        return shapely.STRtree(polygons).query(lines, predicate="intersects")

    shots, struck = from_arrays()
    distances = shapely.distance(shapely.points(starts[shots]), shapely.intersection(lines[shots], polygons[struck]))
    first = [-1] * len(starts)
    for pair in np.argsort(-distances):
        first[shots[pair]] = int(struck[pair])
    return from_arrays, ready_made, first


def all_pairs_edge_test(starts, ends, boxes):
    """Four `segments_intersect` calls for every shot and box. It tells which shots hit, but not which box is first."""
    edges = [(outline[side - 1], outline[side]) for outline in outlines(boxes) for side in range(4)]
    shots = zip(starts.tolist(), ends.tolist(), strict=True)
    return [sum(segments_intersect(start, end, *edge) for edge in edges) > 0 for start, end in shots]


def milliseconds(*runs, calls=10):
    """The median time of a call to each, taking turns so that a busy moment falls on all alike."""
    times = [[] for _ in runs]
    for _ in range(ROUNDS):
        for run, taken in zip(runs, times, strict=True):
            began = time.thread_time()
            for _ in range(calls):
                run()
            taken.append((time.thread_time() - began) / calls * 1000)
    return [statistics.median(taken) for taken in times]


def peak_megabytes(run):
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def report(name, time_taken, note="", met=True):
    print(f"  {name:<44}{time_taken:>10.3f} ms  {note}{'' if met else '  MISSED'}")
    return met


def against_peers():
    scene = scatter(200, 2000)
    index = first_hits(*scene)[0].tolist()
    run_pymunk, pymunk_index = with_pymunk(*scene)
    run_shapely, run_query, shapely_index = with_shapely(*scene)
    began = time.thread_time()
    crossed = all_pairs_edge_test(*scene)
    all_pairs = (time.thread_time() - began) * 1000
    agree = index == pymunk_index == shapely_index and crossed == [box >= 0 for box in index]
    ours, theirs, tree, query = milliseconds(lambda: first_hits(*scene), run_pymunk, run_shapely, run_query)
    print(f"200 boxes, 2,000 shots, {sum(crossed)} hits: the contenders {'agree' if agree else 'DISAGREE'}")
    return [
        agree,
        report("first_hits, index included", ours),
        report(f"pymunk {pymunk.version}", theirs, f"{theirs / ours:.1f}x (target 8x)", theirs >= 8 * ours),
        report(
            f"shapely {shapely.__version__}, from arrays", tree, f"{tree / ours:.1f}x (target 3x)", tree >= 3 * ours
        ),
        report("shapely, geometries made beforehand", query, f"{query / ours:.1f}x"),
        report("all-pairs edge test, run once", all_pairs, f"{all_pairs / ours:,.0f}x"),
    ]


def scaling():
    starts, ends, boxes = plain = scatter(200, 2000)
    long_starts, long_ends, large_boxes = starts.copy(), ends.copy(), boxes.copy()
    long_starts[0], long_ends[0] = (-1e9, -1e9), (1e9, 1e9)
    large_boxes[0, 2:4] = 1e9
    scenes = {
        "200 boxes, 2,000 shots": (plain, math.inf),
        "2,000 boxes, 20,000 shots": (scatter(2000, 20_000), 13),
        "one shot 2.8e9 long": ((long_starts, long_ends, boxes), math.inf),
        "one box 2e9 wide, over every shot": ((starts, ends, large_boxes), math.inf),
    }
    runs = [lambda scene=scene: first_hits(*scene) for scene, _ in scenes.values()]
    times = milliseconds(*runs)
    print("Scaling, with peak memory")
    results = []
    for (name, (_, most)), run, taken in zip(scenes.items(), runs, times, strict=True):
        target = f" (target {most}x at most)" if most < math.inf else ""
        note = f"{peak_megabytes(run):.1f} MB, {taken / times[0]:.1f}x{target}"
        results.append(report(name, taken, note, taken <= most * times[0]))
    return results


def game_ticks():
    duel = [[tuple(row) for row in table.tolist()] for table in battle(10, 10, moving_count=2)]
    swarm = battle(110, 1000, moving_count=110)
    small, large = milliseconds(lambda: first_hits(*duel), lambda: first_hits(*swarm), calls=20)
    print("A tick of the game")
    report("10 shots, 14 boxes, 2 turning, as lists", small)
    report("1,000 shots, 114 boxes, 110 turning", large)


def main():
    results = against_peers() + scaling()
    game_ticks()
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
