"""The broad phase: which shots' bounds overlap which boxes' bounds, without trying every pair.

Bounds are (2, count) arrays of the least and the greatest x and y.
"""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Pairs: TypeAlias = tuple[Indices, Indices]  # shots, boxes

_BATCH = 1 << 16  # pairs held at a time, so that memory stays bounded however crowded the scene is
_OUTSIZE = 2.5  # times the median size
_FARTHEST_CELL = 2.0**30


def overlapping_pairs(shot_low: Floats, shot_high: Floats, box_low: Floats, box_high: Floats) -> Iterator[Pairs]:
    """Each overlapping pair once, in batches."""
    shot_sizes, box_sizes = _sizes(shot_low, shot_high), _sizes(box_low, box_high)
    longest_shot, largest_box = shot_sizes.max(), box_sizes.max()
    limit = _OUTSIZE * _median(box_sizes)
    if longest_shot > limit:
        limit = max(limit, _OUTSIZE * _median(shot_sizes))
    limit = min(limit, 1e300)
    if longest_shot <= limit and largest_box <= limit:
        yield from _grid_pairs(shot_low, shot_high, box_low, box_high, longest_shot, largest_box)
        return

    # A cell must hold the largest thing in the grid, so the few outsize ones stay out and meet everything directly.
    short, long = (shot_sizes <= limit).nonzero()[0], (shot_sizes > limit).nonzero()[0]
    small, large = (box_sizes <= limit).nonzero()[0], (box_sizes > limit).nonzero()[0]
    yield from _direct_pairs(long, shot_low, shot_high, box_low, box_high)
    if len(short) == 0:
        return
    shot_low, shot_high = shot_low.take(short, axis=1), shot_high.take(short, axis=1)
    for boxes, shots in _direct_pairs(large, box_low, box_high, shot_low, shot_high):
        yield short[shots], boxes
    if len(small) == 0:
        return
    box_low, box_high = box_low.take(small, axis=1), box_high.take(small, axis=1)
    longest_shot, largest_box = shot_sizes[short].max(), box_sizes[small].max()
    for shots, boxes in _grid_pairs(shot_low, shot_high, box_low, box_high, longest_shot, largest_box):
        yield short[shots], small[boxes]


def joined(batches: Iterator[Pairs]) -> Iterator[Pairs]:
    """The same pairs with small batches put together, since the narrow phase has a fixed cost for each."""
    held: list[Pairs] = []
    for batch in batches:
        held.append(batch)
        if sum(len(shots) for shots, _ in held) >= _BATCH // 4:
            yield _concatenated(held)
            held = []
    if held:
        yield _concatenated(held)


def _concatenated(batches: list[Pairs]) -> Pairs:
    if len(batches) == 1:
        return batches[0]
    return np.concatenate([shots for shots, _ in batches]), np.concatenate([boxes for _, boxes in batches])


def _sizes(low: Floats, high: Floats) -> Floats:
    spans = high - low
    sizes: Floats = np.maximum(spans[0], spans[1])
    return sizes


def _median(values: Floats) -> float:
    middle = (len(values) - 1) // 2
    return float(np.partition(values, middle)[middle])


def _direct_pairs(chosen: Indices, low: Floats, high: Floats, other_low: Floats, other_high: Floats) -> Iterator[Pairs]:
    """The chosen members of one set against the whole of the other."""
    count = other_low.shape[1]
    step = max(1, _BATCH // count)
    for first in range(0, len(chosen), step):
        some = chosen[first : first + step]
        overlap = (low[:, some, None] <= other_high[:, None]) & (high[:, some, None] >= other_low[:, None])
        rows, others = np.divmod((overlap[0] & overlap[1]).ravel().nonzero()[0], count)
        yield some[rows], others


def _grid_pairs(
    shot_low: Floats, shot_high: Floats, box_low: Floats, box_high: Floats, longest_shot: float, largest_box: float
) -> Iterator[Pairs]:
    # A shot can overlap a box only if its low corner is between box_low - longest_shot and box_high. That range fits
    # in 2 x 2 cells, so each box is filed under four cells, each shot looks in one, and no pair comes up twice.
    cell = (longest_shot + largest_box) * 1.02
    # Cells are hashed into a table that grows with the boxes, not with the space between them.
    slots = 1 << (16 * box_low.shape[1]).bit_length()
    stride = int(slots**0.5 * 1.2) | 1

    def slot_of(points: Floats) -> Indices:
        cells = points * (1 / cell)
        cells += _FARTHEST_CELL  # positive, so that dropping the fraction rounds down
        column, row = cells.clip(0, 2 * _FARTHEST_CELL, out=cells).astype(np.intp)
        slot: Indices = column * stride + row
        return slot

    four_cells = np.array((0, 1, stride, stride + 1))
    box_slots = (slot_of(box_low - (longest_shot + cell * 0.01))[:, None] + four_cells).ravel() & (slots - 1)
    filed_boxes = box_slots.argsort() >> 2
    slot_counts = np.bincount(box_slots, minlength=slots)
    slot_ends = slot_counts.cumsum()

    shot_slots = slot_of(shot_low) & (slots - 1)
    shot_counts = slot_counts.take(shot_slots)
    near = (shot_counts > 0).nonzero()[0]
    step = max(1, _BATCH // int(shot_counts.max() or 1))
    for first in range(0, len(near), step):
        some = near[first : first + step]
        counts = shot_counts.take(some)
        shots = some.repeat(counts)
        # Pair number k belongs to a shot whose pairs end at counts.cumsum(), and whose boxes end at slot_ends.
        shifts = slot_ends.take(shot_slots.take(some)) - counts.cumsum()
        boxes = filed_boxes.take(shifts.repeat(counts) + np.arange(len(shots)))
        overlap = shot_low.take(shots, axis=1) <= box_high.take(boxes, axis=1)
        overlap &= shot_high.take(shots, axis=1) >= box_low.take(boxes, axis=1)
        kept = (overlap[0] & overlap[1]).nonzero()[0]
        yield shots.take(kept), boxes.take(kept)
