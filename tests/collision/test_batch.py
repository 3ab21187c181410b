"""`first_hits` on both of its paths: plain Python for a few shots, and numpy for many."""

import math
import tracemalloc

import numpy as np
import pytest

from game.collision import Box, batch, first_hits, grid, swept_hit

NEAR, FAR = (25, 0, 5, 5, 0), (45, 0, 5, 5, 0)


@pytest.fixture(autouse=True, params=["few", "few but close", "many", "many with no grid", "many in small batches"])
def path(request, monkeypatch):
    monkeypatch.setattr(batch, "_FEW_PAIRS", 10_000 if request.param.startswith("few") else 0)
    monkeypatch.setattr(batch, "_FEW_NEARBY", 10_000 if request.param == "few" else 1)
    if request.param != "many with no grid":
        monkeypatch.setattr(grid, "_NO_GRID", 0)
    if request.param == "many in small batches":
        monkeypatch.setattr(grid, "_BATCH", 40)


def answer(*arguments, **options):
    index, t = first_hits(*arguments, **options)
    assert (index.dtype, t.dtype) == (np.intp, np.float64)
    return index.tolist(), t.tolist()


def assert_agrees_with_one_shot(starts, ends, before, after=None):
    boxes = [[Box(row[:2], row[2:4], row[4]) for row in rows] for rows in (before, before if after is None else after)]
    expected = []
    for start, end in zip(starts, ends, strict=True):
        hits = [swept_hit(start, end, *pair) for pair in zip(*boxes, strict=True)]
        expected.append(min(((hit.t, box) for box, hit in enumerate(hits) if hit), default=(math.inf, -1)))
    index, t = answer(starts, ends, before, after)
    assert index == [box for _, box in expected]
    assert t == pytest.approx([t for t, _ in expected], abs=1e-9)
    assert max(index) >= 0


def test_of_two_targets_in_line_only_the_nearer_is_hit():
    assert answer([(0, 0)], [(50, 0)], [NEAR, FAR]) == ([0], [0.4])
    assert answer([(0, 0)], [(50, 0)], [FAR, NEAR]) == ([1], [0.4])


def test_a_miss_is_minus_one_and_infinity():
    assert answer([(0, 5), (0, 0)], [(50, 5), (20, 0)], [NEAR]) == ([-1, -1], [math.inf, math.inf])


def test_a_tie_goes_to_the_lowest_index():
    assert answer([(0, 0), (25, 1)], [(50, 0), (26, 1)], [FAR, NEAR, NEAR]) == ([1, 1], [0.4, 0])


def test_faces_in_line_tie_however_the_offsets_round():
    starts = [(step / 10, 0) for step in range(30)]
    for boxes in ([NEAR, (1020, 0, 1000, 5, 0)], [(1020, 0, 1000, 5, 0), NEAR]):
        assert answer(starts, [(50, 0)] * 30, boxes)[0] == [0] * 30


def test_an_ignored_ally_does_not_shield_the_enemy_behind_it():
    def first_shot_spares_near(shots, boxes):
        return (shots == 0) & (boxes == 0)

    assert answer([(0, 0)] * 2, [(50, 0)] * 2, [NEAR, FAR], ignore=first_shot_spares_near) == ([1, 0], [0.8, 0.4])
    assert answer([(0, 0)], [(50, 0)], [NEAR], ignore=lambda shots, _: [True] * len(shots))[0] == [-1]
    assert answer([(0, 0)], [(50, 0)], [NEAR], [NEAR], ignore=lambda shots, _: shots == 0)[0] == [-1]


def test_there_may_be_no_shots_or_no_boxes():
    assert answer([], [], [NEAR]) == answer(np.empty((0, 2)), np.empty((0, 2)), np.empty((0, 5))) == ([], [])
    assert answer([(0, 0)], [(1, 1)], [], []) == ([-1], [math.inf])


@pytest.mark.parametrize("dtype", [np.int32, np.float32, np.float64])
def test_arrays_of_any_number_type_are_taken_and_left_alone(dtype):
    tables = [np.array(rows, dtype=dtype) for rows in ([(0, 0)], [(50, 0)], [NEAR])]
    for table in tables:
        table.flags.writeable = False
    assert answer(*tables) == ([0], [0.4])


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("starts", [(math.nan, 0)]),
        ("starts", [(0, 0, 0)]),
        ("starts", [("left", 0)]),
        ("starts", None),
        ("ends", [(0, -math.inf)]),
        ("ends", [(0, 0), (1, 1)]),
        ("before", [(900, 0, 5, 5, math.inf)]),
        ("before", [(900, 0, 5, -5, 0)]),
        ("before", [(900, 0, 5, 5)]),
        ("after", [(math.nan, 0, 5, 5, 0)]),
        ("after", [(900, 0, 5, 5, math.nan)]),
        ("after", [(900, 0, 6, 5, 0)]),
        ("after", []),
    ],
)
def test_bad_input_is_named(name, rows):
    arguments = {"starts": [(0, 0)], "ends": [(50, 0)], "before": [(900, 0, 5, 5, 0)], name: rows}
    with pytest.raises(ValueError, match=f"^{name} "):
        first_hits(**arguments)


def test_ignore_must_answer_for_every_pair():
    with pytest.raises(ValueError, match=r"^ignore "):
        first_hits([(0, 0)], [(50, 0)], [NEAR, FAR], ignore=lambda shots, boxes: [True] * 3)


@pytest.mark.parametrize("motion", [None, (20, 20, 0, 0, 0), (20, 20, 0, 0, 0.2), (5, 5, 0, 0, 3)])
def test_agrees_with_one_shot_in_a_mixed_crowd(motion):
    random = np.random.default_rng(1)
    starts = random.uniform(-200, 200, (80, 2))
    ends = starts + random.uniform(-1, 1, (80, 2)) * random.choice((0, 20, 20, 20, 600), (80, 1))
    before = random.uniform((-200, -200, 2, 2, -7), (200, 200, 30, 20, 7), (24, 5))
    before[:3, 2] = 400
    after = None if motion is None else before + random.uniform(-1, 1, (24, 5)) * motion
    assert_agrees_with_one_shot(starts, ends, before, after)


@pytest.mark.parametrize("scale", [1, 0.1, 5e-324, 2e307])
def test_agrees_with_one_shot_on_touches_and_ties(scale):
    random = np.random.default_rng(2)
    starts, ends = random.integers(-5, 6, (2, 16, 2)) * scale
    before = random.integers((-5, -5, 0, 0, 0), (6, 6, 4, 4, 1), (6, 5)) * scale
    assert_agrees_with_one_shot(starts, ends, before)
    assert_agrees_with_one_shot(
        starts, ends, before, before + random.integers(-1, 2, (6, 5)) * (scale, scale, 0, 0, 0.1)
    )


def test_agrees_with_one_shot_however_nearly_a_shot_grazes_a_corner_or_starts_or_ends_on_an_edge():
    random, box = np.random.default_rng(4), (3.0, -7.0, 20.0, 12.0, 0.7)
    corners = np.array(Box(box[:2], box[2:4], box[4]).corners)
    first = random.integers(4, size=90)
    on_edge = corners[first] + (corners[first - 1] - corners[first]) * random.choice((0, 0.3), (90, 1))
    near = on_edge + random.normal(size=(90, 2)) * 10.0 ** random.choice((-16, -15, -14, -9, -5), (90, 1))
    way = random.normal(size=(90, 2)) * 10
    way[::3] = (corners[first - 1] - corners[first])[::3]  # These slide along the edge.
    before_it = random.choice((0, 0.5, 1), (90, 1))
    assert_agrees_with_one_shot(near - way * before_it, near + way * (1 - before_it), [box])


def test_agrees_with_one_shot_where_a_vast_path_rounds_onto_a_turning_box():
    assert_agrees_with_one_shot([(-1e89, 0), (0, 0)], [(-50, 0), (1, 0)], [(0, 0, 5, 5, 0)], [(0, 0, 5, 5, 0.1)])


def test_outsize_and_far_away_things_take_little_memory():
    random = np.random.default_rng(3)
    starts = random.uniform(0, 2000, (2000, 2))
    ends = starts + 10
    boxes = random.uniform((0, 0, 16, 12, 0), (2000, 2000, 16, 12, 7), (200, 5))
    starts[0], ends[0] = (-1e12, -1e12), (1e12, 1e12)
    starts[1], ends[1] = (1e300, 0), (1e300, 1)
    boxes[0], boxes[1] = (0, -2e9, 1e9, 1e9, 0), (1e300, 0, 5, 5, 0)
    tracemalloc.start()
    index, _ = first_hits(starts, ends, boxes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert index[1] == 1
    assert peak < 3e6
