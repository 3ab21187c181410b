"""Many shots against many boxes: bounds find the candidate pairs, and the one-shot rule judges the close calls."""

from collections.abc import Callable, Sequence
from math import cos, inf, isfinite, sin
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arithmetic import ROUNDING, TINY
from .grid import Floats, Indices, joined, largest, overlapping_pairs
from .shapes import Box, extents, require_box
from .sweep import chord_sag, short_turn, swept_entry, turning_reach

Rows: TypeAlias = Sequence[Sequence[float]] | NDArray[Any]
Boxes: TypeAlias = Sequence[Box | Sequence[float]] | NDArray[Any]
# Numpy's time goes mostly on the calls themselves. With x + iy, one call moves or turns both coordinates.
Vectors: TypeAlias = NDArray[np.complex128]
Ignore: TypeAlias = Callable[[Indices, Indices], ArrayLike]

# Up to this many pairs, plain Python is done before numpy has paid its fixed cost.
_FEW_PAIRS = 2500
_FEW_NEARBY = 40  # The same limit, for pairs whose bounds overlap.
# What 0 to 4 halvings divide a sag by. A pair that needs more is left to the one-shot search, which skips most chords.
_SAG_DIVISORS = 4.0 ** np.arange(5)
_NEAR_TIE = 1e-9
_CLOSE = ROUNDING**0.5
_FLOAT, _COMPLEX = np.dtype(np.float64), np.dtype(np.complex128)
_X, _Y = slice(0, None, 2), slice(1, None, 2)


def first_hits(
    starts: Rows, ends: Rows, before: Boxes, after: Boxes | None = None, ignore: Ignore | None = None
) -> tuple[Indices, Floats]:
    """For each shot, the index of the first box that it hits (the lowest on a tie) and its `t`; or -1 and infinity.

    `starts` and `ends` are (N, 2). `before` and `after` hold M boxes, each a `Box` or a row of five numbers: centre x,
    centre y, the two half sizes and angle.
    `ignore(shots, boxes)` is given two index arrays of candidate pairs, and returns which of them to skip.
    """
    before_rows = _as_rows("before", before)
    after_rows = before_rows if after is None or after is before else _as_rows("after", after)
    nearby = _few_nearby_pairs(starts, ends, before_rows, after_rows)
    if nearby is not None:
        return _few_first_hits(starts, ends, before_rows, after_rows, nearby, ignore)
    with np.errstate(all="ignore"):  # whatever overflows is not sure, and so is judged exactly
        return _many_first_hits(*_checked(starts, ends, before_rows, after_rows), ignore)


def _as_rows(name: str, boxes: Boxes) -> Rows:
    if isinstance(boxes, np.ndarray) or not isinstance(boxes, Sequence):
        return boxes
    if boxes and hasattr(boxes[0], "topleft"):  # A pygame Rect, which would pass for a row that is one number short.
        require_box(f"each of {name}", boxes[0])
    return [(*box.center, *box.half_size, box.angle) if isinstance(box, Box) else box for box in boxes]


def _one_t(start: Any, end: Any, before: Any, after: Any) -> float:
    """The `t` of one shot against one box, or infinity for a miss. Each argument is one row."""
    box = Box(before[:2], before[2:4], before[4])
    moved = box if after is before else Box(after[:2], after[2:4], after[4])
    found = swept_entry((float(start[0]), float(start[1])), (float(end[0]), float(end[1])), box, moved)
    return inf if found is None else float(found[0])


def _skipped(ignore: Ignore, shots: Indices, boxes: Indices) -> NDArray[np.bool_]:
    skip = np.asarray(ignore(shots, boxes), dtype=bool)
    if skip.shape == ():
        return np.full(len(shots), skip)
    if skip.shape != shots.shape:
        raise ValueError(f"ignore must return one answer for each of {len(shots)} pairs, not shape {skip.shape}")
    return skip


# A few shots, in plain Python


def _few_nearby_pairs(starts: Rows, ends: Rows, before: Rows, after: Rows) -> list[tuple[int, int]] | None:
    """The pairs whose bounds overlap. None leaves the input to numpy: it is large, or it needs a closer check."""
    try:
        if (len(starts) + 8) * (len(before) + 4) > _FEW_PAIRS or not len(starts) or not len(before):
            return None
        starts, ends, before, after = [
            rows.tolist() if isinstance(rows, np.ndarray) else rows for rows in (starts, ends, before, after)
        ]
        total = 0.0  # finite only if every number is
        bounds: list[tuple[float, float, float, float, int]] = []
        for (x, y, hx, hy, angle), (x1, y1, hx1, hy1, angle1) in zip(before, after, strict=True):
            if not (0 <= hx == hx1 and 0 <= hy == hy1):
                return None
            if angle == angle1:
                ex, ey = extents(x, y, hx, hy, cos(angle), sin(angle))
            else:
                ex = ey = turning_reach(x, y, hx, hy)
            if x1 < x:
                x, x1 = x1, x
            if y1 < y:
                y, y1 = y1, y
            total += ex + x + y + x1 + y1 + angle + angle1
            bounds.append((x - ex, y - ey, x1 + ex, y1 + ey, len(bounds)))
        pairs = []
        for shot, ((low_x, low_y), (high_x, high_y)) in enumerate(zip(starts, ends, strict=True)):
            total += low_x + low_y + high_x + high_y
            if high_x < low_x:
                low_x, high_x = high_x, low_x
            if high_y < low_y:
                low_y, high_y = high_y, low_y
            for left, top, right, bottom, box in bounds:
                if left <= high_x and right >= low_x and top <= high_y and bottom >= low_y:
                    pairs.append((shot, box))
            if len(pairs) > _FEW_NEARBY:
                return None
    except (TypeError, ValueError, OverflowError):
        return None
    # Single-precision numbers would have rounded the bounds by more than their padding.
    return pairs if isinstance(total, float) and isfinite(total) else None


def _few_first_hits(
    starts: Rows, ends: Rows, before: Rows, after: Rows, pairs: list[tuple[int, int]], ignore: Ignore | None
) -> tuple[Indices, Floats]:
    if pairs and ignore is not None:
        shots, boxes = np.array(pairs, dtype=np.intp).T
        pairs = [pair for pair, skip in zip(pairs, _skipped(ignore, shots, boxes).tolist(), strict=True) if not skip]
    index, first_t = [-1] * len(starts), [inf] * len(starts)
    for shot, box in pairs:
        t = _one_t(starts[shot], ends[shot], before[box], after[box])
        if t < first_t[shot]:
            index[shot], first_t[shot] = box, t
    return np.array(index, dtype=np.intp), np.array(first_t)


# Many shots, in numpy


def _checked(starts: Rows, ends: Rows, before: Rows, after: Rows) -> tuple[Floats, Floats, Floats, Floats]:
    start_table, end_table = _table("starts", starts, 2), _table("ends", ends, 2)
    if start_table.shape != end_table.shape:
        raise ValueError(f"ends must have as many rows as starts, {len(starts)}, not {len(ends)}")
    before_table = _finite("before", _table("before", before, 5))
    if np.count_nonzero(np.minimum(before_table[:, 2], before_table[:, 3]) < 0.0):
        raise ValueError("before must not have a negative half size")
    after_table = before_table if after is before else _finite("after", _table("after", after, 5))
    if after is not before and not np.array_equal(before_table[:, 2:4], after_table[:, 2:4]):
        raise ValueError("after must have as many rows as before, with the same half sizes")
    return start_table, end_table, before_table, after_table


def _table(name: str, rows: Rows, columns: int) -> Floats:
    try:
        table = np.asarray(rows, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be rows of {columns} numbers: {error}") from None
    if table.shape == (0,):
        return np.empty((0, columns))
    if table.ndim != 2 or table.shape[1] != columns:
        raise ValueError(f"{name} must be rows of {columns} numbers, not shape {table.shape}")
    return np.ascontiguousarray(table)


def _finite(name: str, table: Floats) -> Floats:
    if np.count_nonzero(np.isfinite(table)) < table.size:
        raise ValueError(f"{name} must hold only finite numbers")
    return table


def _many_first_hits(
    starts: Floats, ends: Floats, before: Floats, after: Floats, ignore: Ignore | None
) -> tuple[Indices, Floats]:
    index, first_t = np.empty(len(starts), np.intp), np.empty(len(starts))
    index.fill(-1)
    first_t.fill(inf)
    if not len(starts):
        return index, first_t
    shot_low, shot_high = np.minimum(starts, ends), np.maximum(starts, ends)
    longest_shot = largest(shot_high - shot_low)
    if not longest_shot < inf:  # This saves looking through every shot for a number that is not finite.
        _finite("starts", starts)
        _finite("ends", ends)
    if not len(before):
        return index, first_t

    def one_t(shot: int, box: int) -> float:
        return _one_t(starts[shot], ends[shot], before[box], after[box])

    center, half, angle = _vectors(before).copy(), _vectors(before, 2), before[:, 4]
    heading = np.empty(len(before), _COMPLEX)
    np.cos(angle, out=heading.real)
    np.sin(angle, out=heading.imag)
    turns = None if after is before else short_turn(angle, after[:, 4])
    place = _pairs(center)
    reach = _reach(place, half, heading)
    if turns is None:
        box_low, box_high = place - reach, place + reach
    else:
        reach = np.where((turns == 0)[:, None], reach, turning_reach(*before.T[:4])[:, None])
        box_low, box_high = np.minimum(place, after[:, :2]) - reach, np.maximum(place, after[:, :2]) + reach

    candidates = overlapping_pairs(shot_low, shot_high, longest_shot, box_low, box_high)
    for number, (shots, boxes) in enumerate(joined(candidates)):
        if ignore is not None and len(shots):
            kept = ~_skipped(ignore, shots, boxes)
            shots, boxes = shots[kept], boxes[kept]
        here = center[boxes]
        there = here if turns is None else _vectors(after)[boxes]
        a, b = starts.view(_COMPLEX).take(shots) - here, ends.view(_COMPLEX).take(shots) - there
        if turns is None or not np.count_nonzero(turns):
            to_frame = heading[boxes].conj()
            t, sure = _chord_ts(a * to_frame, b * to_frame, half[boxes])
        else:
            t, sure = _curve_ts(a, b - a, half[boxes], angle[boxes], turns[boxes])
        for pair in (~sure).nonzero()[0].tolist():
            t[pair] = one_t(shots[pair], boxes[pair])
        if number:  # A shot's best from the earlier batches competes again.
            again = np.unique(shots[index[shots] >= 0])
            shots, boxes, t = np.r_[shots, again], np.r_[boxes, index[again]], np.r_[t, first_t[again]]
        _keep_first(index, first_t, shots, boxes, t, one_t)
    return index, first_t


def _vectors(table: Floats, column: int = 0) -> Vectors:
    """Two neighbouring columns as complex numbers, with nothing copied."""
    return table[:, column : column + 2].view(_COMPLEX)[:, 0]


def _pairs(vectors: Vectors) -> Floats:
    return vectors.view(_FLOAT).reshape(-1, 2)


def _reach(place: Floats, half: Vectors, heading: Vectors) -> Floats:
    """How far each box reaches in x and in y. These are the two products of `shapes.extents`, padded as well."""
    slant = (abs(heading.view(_FLOAT)) + ROUNDING).view(_COMPLEX)
    reach = half * slant
    reach.real = (half * slant.conj()).real
    padded: Floats = _pairs(reach) + (abs(place) * ROUNDING + TINY)
    return padded


def _chord_ts(a: Vectors, b: Vectors, half: Vectors) -> tuple[Floats, NDArray[np.bool_]]:
    """Each segment's `t` (infinity for a miss), and whether it hits or misses by more than rounding could explain.

    All is in the frame of its box. A segment is level with the box for one stretch of time in x, and for another in y,
    and it hits if the two overlap while it flies. Whatever comes close is left to the rule in `crossing.py`.
    """
    # These hold x and y by turns, so that one call serves both axes.
    start, back, halves = a.view(_FLOAT), (a - b).view(_FLOAT), half.view(_FLOAT)
    near_edge = np.copysign(halves, back)
    enters, leaves = (start - near_edge) / back, (start + near_edge) / back
    t = np.maximum(np.maximum(enters[_X], enters[_Y]), 0.0)
    inside_for = np.minimum(np.minimum(leaves[_X], leaves[_Y]), 1.0) - t
    t[inside_for < 0.0] = inf

    # A start that is clear of an edge's line by a share s of all the sizes gives times good to ROUNDING / s.
    start = abs(start)
    clear, sizes = abs(start - halves), start + halves + abs(back)
    share = np.minimum(clear[_X], clear[_Y]) / (sizes[_X] + sizes[_Y] + TINY)
    return t, np.minimum(share, abs(inside_for)) > _CLOSE


def _curve_ts(
    offset: Vectors, change: Vectors, half: Vectors, angle: Floats, turn: Floats
) -> tuple[Floats, NDArray[np.bool_]]:
    """What `_chord_ts` returns, but for turning boxes. It tests the very chords that `swept_hit` would use."""
    sag, allowed_sag = chord_sag(offset.real, offset.imag, change.real, change.imag, turn)
    halvings = _SAG_DIVISORS.searchsorted(sag / allowed_sag)
    too_curved = halvings == len(_SAG_DIVISORS)
    counts = np.where(too_curved, 1, 1 << halvings)
    firsts = counts.cumsum() - counts
    offset, change, half = np.array((offset, change, half)).repeat(counts, axis=1)
    angle, turn, step, first = np.array((angle, turn, 1 / counts, firsts)).repeat(counts, axis=1)
    t0 = (np.arange(len(step)) - first) * step
    times = np.array((t0, t0 + step))
    a, b = (offset + times * change) * np.exp(-1j * (angle + times * turn))
    t, sure = _chord_ts(a, b, half)
    return np.minimum.reduceat(t0 + t * step, firsts), np.logical_and.reduceat(sure, firsts) & ~too_curved


def _keep_first(
    index: Indices, first_t: Floats, shots: Indices, boxes: Indices, t: Floats, one_t: Callable[[int, int], float]
) -> None:
    """Notes each shot's first hit among these pairs."""
    np.minimum.at(first_t, shots, t)
    leading = t < first_t[shots] + _NEAR_TIE  # A miss never leads.
    shots, boxes = shots[leading], boxes[leading]
    index[shots] = boxes
    contested = index[shots] != boxes
    if not np.count_nonzero(contested):
        return

    # Rounding must not pick the winner of a near tie: ask the one-shot rule. A t of 0 has no rounding in it.
    rivals = np.isin(shots, shots[contested])
    shots, boxes, t = shots[rivals], boxes[rivals], t[leading][rivals]
    for pair in t.nonzero()[0]:
        t[pair] = one_t(shots[pair], boxes[pair])
    order = np.lexsort((boxes, t, shots))
    winners = order[np.unique(shots[order], return_index=True)[1]]
    index[shots[winners]], first_t[shots[winners]] = boxes[winners], t[winners]
