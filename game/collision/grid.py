"""The broad phase: which shots' bounds overlap which boxes' bounds, without trying every pair.

Bounds are (count, 2) arrays of the least and the greatest x and y.
"""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Pairs: TypeAlias = tuple[Indices, Indices]  # shots, boxes

_BATCH = 1 << 16  # pairs held at a time, so that memory stays bounded however crowded the scene is
_NO_GRID = 5000  # up to this many pairs, trying them all is quicker than building a grid
_OUTSIZE = 2.5  # times the median size
_VAST = 1e300  # Anything larger is outsize, lest the size of a cell overflow.


def overlapping_pairs(
    shot_low: Floats, shot_high: Floats, longest_shot: float, box_low: Floats, box_high: Floats
) -> Iterator[Pairs]:
    """Yields each pair of a shot and a box whose bounds overlap, once, in batches.

    `longest_shot` is the greatest width or height of any shot's bounds.
    """
    if len(shot_low) * len(box_low) <= _NO_GRID:
        yield from _direct_pairs(np.arange(len(shot_low)), shot_low, shot_high, box_low, box_high)
        return
    box_sizes = _sizes(box_high - box_low)
    usual_box, largest_box = _median_and_largest(box_sizes)
    limit = min(_OUTSIZE * usual_box, _VAST)
    if longest_shot <= limit and largest_box <= limit:
        yield from _grid_pairs(shot_low, shot_high, box_low, box_high, longest_shot, largest_box)
        return
    shot_sizes = _sizes(shot_high - shot_low)
    if longest_shot > limit:
        limit = min(max(limit, _OUTSIZE * _median_and_largest(shot_sizes)[0]), _VAST)

    # A cell must hold the largest thing in the grid, so the few outsize ones stay out and meet everything directly.
    short, long = (shot_sizes <= limit).nonzero()[0], (shot_sizes > limit).nonzero()[0]
    small, large = (box_sizes <= limit).nonzero()[0], (box_sizes > limit).nonzero()[0]
    yield from _direct_pairs(long, shot_low, shot_high, box_low, box_high)
    if len(short) == 0:
        return
    shot_low, shot_high = shot_low.take(short, axis=0), shot_high.take(short, axis=0)
    for boxes, shots in _direct_pairs(large, box_low, box_high, shot_low, shot_high):
        yield short[shots], boxes
    if len(small) == 0:
        return
    box_low, box_high = box_low.take(small, axis=0), box_high.take(small, axis=0)
    longest_shot, largest_box = largest(shot_sizes[short]), largest(box_sizes[small])
    for shots, boxes in _grid_pairs(shot_low, shot_high, box_low, box_high, longest_shot, largest_box):
        yield short[shots], small[boxes]


def joined(batches: Iterator[Pairs]) -> Iterator[Pairs]:
    """Puts small batches of pairs together, because the exact test has a fixed cost for each batch."""
    held: list[Pairs] = []
    count = 0
    for batch in batches:
        held.append(batch)
        count += len(batch[0])
        if count >= _BATCH // 4:
            yield _concatenated(held)
            held, count = [], 0
    if held:
        yield _concatenated(held)


def _concatenated(batches: list[Pairs]) -> Pairs:
    if len(batches) == 1:
        return batches[0]
    return np.concatenate([shots for shots, _ in batches]), np.concatenate([boxes for _, boxes in batches])


def _sizes(spans: Floats) -> Floats:
    sizes: Floats = np.maximum(spans[:, 0], spans[:, 1])
    return sizes


def largest(values: Floats | Indices) -> float:
    return float(values.item(values.argmax()))  # max() has three times the overhead


def _median_and_largest(values: Floats) -> tuple[float, float]:
    ordered = values.copy()
    ordered.sort()
    return ordered.item((len(values) - 1) // 2), ordered.item(-1)


def _direct_pairs(chosen: Indices, low: Floats, high: Floats, other_low: Floats, other_high: Floats) -> Iterator[Pairs]:
    """Tries the chosen members of one set against every member of the other, with no grid."""
    count = len(other_low)
    step = max(1, _BATCH // count)
    for first in range(0, len(chosen), step):
        some = chosen[first : first + step]
        in_x, in_y = (
            (low[some, axis, None] <= other_high[:, axis]) & (high[some, axis, None] >= other_low[:, axis])
            for axis in (0, 1)
        )
        rows, others = np.divmod((in_x & in_y).ravel().nonzero()[0], count)
        yield some[rows], others


def _grid_pairs(
    shot_low: Floats, shot_high: Floats, box_low: Floats, box_high: Floats, longest_shot: float, largest_box: float
) -> Iterator[Pairs]:
    # A shot can overlap a box only if its low corner is between box_low - longest_shot and box_high. That range fits
    # in 2 x 2 cells, so each box is filed under four cells, each shot looks in one, and no pair comes up twice.
    cell = (longest_shot + largest_box) * 1.02
    # Cells are hashed into a table that grows with the boxes, not with the space between them.
    box_count = len(box_low)
    bits = (16 * box_count).bit_length()
    mask = (1 << bits) - 1
    stride = int(mask**0.5 * 1.2) | 1

    def slot_of(points: Floats) -> Indices:
        # A box's padding keeps its cell number under 2**44. A shot too far out for an integer is near no box anyway.
        cells = (points * (1 / cell)).astype(np.intp)
        slot: Indices = cells[:, 0] * stride
        slot += cells[:, 1]
        return slot

    corner = slot_of(box_low - (longest_shot + cell * 0.01))
    # Sorting slot and box as one number is several times as fast as argsort.
    filed = corner << bits | np.arange(box_count)
    filed = np.concatenate((filed, filed + (1 << bits)))
    filed = np.concatenate((filed, filed + (stride << bits)))
    filed &= (1 << 2 * bits) - 1
    filed.sort()
    filed_boxes = filed & mask
    slot_counts = np.bincount(filed >> bits, minlength=mask + 1)
    slot_ends = np.add.accumulate(slot_counts)

    shot_slots = slot_of(shot_low)
    shot_slots &= mask
    shot_counts = slot_counts.take(shot_slots)
    near = shot_counts.astype(bool).nonzero()[0]
    step = max(1, _BATCH // max(1, int(largest(shot_counts))))
    for first in range(0, len(near), step):
        some = near[first : first + step]
        counts = shot_counts.take(some)
        shots = some.repeat(counts)
        # A shot's pairs end at the running sum of the counts, and its boxes end at slot_ends.
        shifts = slot_ends.take(shot_slots.take(some)) - np.add.accumulate(counts)
        boxes = filed_boxes.take(shifts.repeat(counts) + np.arange(len(shots)))
        overlap = shot_low.take(shots, axis=0) <= box_high.take(boxes, axis=0)
        overlap &= shot_high.take(shots, axis=0) >= box_low.take(boxes, axis=0)
        kept = (overlap[:, 0] & overlap[:, 1]).nonzero()[0]
        yield shots[kept], boxes[kept]
