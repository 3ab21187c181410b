"""A shot against a box that moves and turns during the same tick.

Seen from a turning box the shot's path is a curve. It is cut into 2**n chords, each within TOLERANCE of the curve,
and each chord is judged as any other segment is.
"""

from math import cos, pi, sin, tau

from .arithmetic import HUGE, ROUNDING, Number, Pair, checked_point, exactly, to_frame
from .crossing import CloseCall, Entry, entry
from .segments import make_hit, straight_entry
from .shapes import Box, Hit, Point, require_box

TOLERANCE = 0.05
_SHRINK = 2.0**-100  # a power of two, so that scaling by it rounds nothing


def swept_hit(start: Pair, end: Pair, before: Box, after: Box) -> Hit | None:
    """The first contact of a shot with a box that moves and turns evenly from `before` to `after` as it flies."""
    start, end = checked_point("start", start), checked_point("end", end)
    require_box("before", before)
    require_box("after", after)
    if before.half_size != after.half_size:
        raise ValueError(f"after must have the half_size of before, {before.half_size}, not {after.half_size}")
    return unchecked_swept_hit(start, end, before, after)


def unchecked_swept_hit(start: Point, end: Point, before: Box, after: Box) -> Hit | None:
    found = swept_entry(start, end, before, after)
    if found is None:
        return None
    angle = before.angle + float(found[0]) * short_turn(before.angle, after.angle)
    return make_hit(start, end, found, cos(angle), sin(angle))


def short_turn(before: Number, after: Number) -> Number:
    """The turn from one angle to another, the short way round."""
    turn = after % tau - before % tau
    return turn - tau * ((turn + pi) // tau)


def chord_sag(x: Number, y: Number, dx: Number, dy: Number, turn: Number) -> tuple[Number, Number]:
    """How far the curve can stray from a single chord, and how far it may. Halving a chord quarters its sag.

    (x, y) is the shot's offset from the box's centre, and (dx, dy) is the change in that offset.
    """
    # p(t) = rotate(offset + t * change, -t * turn), so |p''| <= 2 |turn| |change| + turn**2 |p|; sag <= |p''| / 8
    turn, travel = abs(turn), abs(dx) + abs(dy)
    farthest = abs(x) + abs(y) + travel
    # On a vast path, chords finer than its rounding would add nothing.
    return turn * (2 * travel + turn * farthest) / 8, TOLERANCE + farthest * ROUNDING


def turning_reach(x: Number, y: Number, hx: Number, hy: Number) -> Number:
    """How far from its centre a turning box can be hit, at any heading."""
    return (hx * hx + hy * hy) ** 0.5 + TOLERANCE + (abs(x) + abs(y) + hx + hy) * ROUNDING


def swept_entry(start: Point, end: Point, before: Box, after: Box) -> Entry | None:
    """Finds when and on which side the shot enters, by halving only those chords that pass near the box."""
    turn = short_turn(before.angle, after.angle)
    if turn == 0:
        return straight_entry(start, end, before, after.center)
    hx, hy = before.half_size
    if hx == 0 or hy == 0:
        return None
    # These are the bounds that `first_hits` culls by, so the two agree even where a vast path's chords round badly.
    (from_x, from_y), (to_x, to_y) = before.center, after.center
    reach = turning_reach(from_x, from_y, hx, hy)
    if _is_beyond(start[0], end[0], from_x, to_x, reach) or _is_beyond(start[1], end[1], from_y, to_y, reach):
        return None

    x, y = start[0] - from_x, start[1] - from_y
    dx, dy = end[0] - to_x - x, end[1] - to_y - y
    size = abs(x) + abs(y) + abs(dx) + abs(dy) + hx + hy
    if not size < HUGE:
        # The products below would overflow. Scaling the whole scene leaves t and the side as they are.
        return swept_entry(_shrunk(start), _shrunk(end), _shrunk_box(before), _shrunk_box(after))

    def seen_from_box(t: float) -> Point:
        angle = before.angle + t * turn
        return to_frame(x + t * dx, y + t * dy, cos(angle), sin(angle))

    whole_sag, allowed_sag = chord_sag(x, y, dx, dy, turn)
    chords = [(0.0, 1.0, seen_from_box(0.0), seen_from_box(1.0), whole_sag)]  # A stack, with the earliest on top.
    while chords:
        t0, t1, tail, head, sag = chords.pop()
        if sag <= allowed_sag:
            if found := _chord_entry(*tail, *head, hx, hy):
                return t0 + float(found[0]) * (t1 - t0), found[1]
        # If this chord misses the box grown by its sag, so do all the finer chords that stand for it.
        elif _chord_entry(*tail, *head, hx + sag + allowed_sag, hy + sag + allowed_sag):
            t = (t0 + t1) / 2
            middle = seen_from_box(t)
            chords += (t, t1, middle, head, sag / 4), (t0, t, tail, middle, sag / 4)
    return None


def _is_beyond(a: float, b: float, here: float, there: float, reach: float) -> bool:
    """Whether, on one axis, a shot from a to b stays out of the reach of a centre that goes from here to there."""
    low, high = (here - reach, there + reach) if here < there else (there - reach, here + reach)
    return (a > high and b > high) or (a < low and b < low)


def _chord_entry(*numbers: float) -> Entry | None:
    try:
        return entry(*numbers)
    except CloseCall:
        return entry(*exactly(numbers))


def _shrunk(point: Point) -> Point:
    return point[0] * _SHRINK, point[1] * _SHRINK


def _shrunk_box(box: Box) -> Box:
    return Box(_shrunk(box.center), _shrunk(box.half_size), box.angle)
