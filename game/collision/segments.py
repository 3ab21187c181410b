"""Segments against each other, and against boxes that do not turn."""

from collections.abc import Sequence
from math import fsum, inf, isfinite

from .arithmetic import ROUNDING, TINY, Number, Pair, checked_point, exactly, to_frame
from .crossing import CloseCall, Entry, entry
from .shapes import Box, Hit, Point, new_hit, require_box

# Shewchuk's bound for the determinant in `_ccw` is (3 + 16e)e of the two products, with e = 2**-53.
_RELATIVE_ERROR = 4 * 2.0**-53
_UNDERFLOW_ERROR = 1e-300


def counter_clockwise(a: Pair, b: Pair, c: Pair) -> bool:
    """Whether a, b, c turn from +x toward +y. With y down, true looks clockwise. Collinear points give false."""
    return _ccw(checked_point("a", a), checked_point("b", b), checked_point("c", c))


def segments_intersect(a: Pair, b: Pair, c: Pair, d: Pair) -> bool:
    """Whether each of the segments ab and cd has the other's ends on different sides. Collinear ones never do."""
    a, b, c, d = checked_point("a", a), checked_point("b", b), checked_point("c", c), checked_point("d", d)
    return _ccw(a, b, c) != _ccw(a, b, d) and _ccw(c, d, a) != _ccw(c, d, b)


def _ccw(a: Point, b: Point, c: Point) -> bool:
    (ax, ay), (bx, by), (cx, cy) = a, b, c
    left, right = (cy - ay) * (bx - ax), (by - ay) * (cx - ax)
    # An overflow leaves infinity or NaN on both sides, which fails this test too.
    if abs(left - right) > (abs(left) + abs(right)) * _RELATIVE_ERROR + _UNDERFLOW_ERROR:
        return left > right
    ax, ay, bx, by, cx, cy = exactly((*a, *b, *c))
    return bool((cy - ay) * (bx - ax) > (by - ay) * (cx - ax))


def segment_hits_box(start: Pair, end: Pair, box: Box) -> Hit | None:
    """The first contact of a segment that reaches the box's interior. Only touching the boundary is a miss."""
    require_box("box", box)
    sx, sy = start = checked_point("start", start)
    ex, ey = end = checked_point("end", end)
    left, top, right, bottom = box._bounds
    if (sx < left and ex < left) or (sx > right and ex > right):
        return None
    if (sy < top and ey < top) or (sy > bottom and ey > bottom):
        return None
    found = straight_entry(start, end, box, box.center)
    return found and make_hit(start, end, found, box._cos, box._sin)


def first_box_hit(start: Point, end: Point, boxes: Sequence[Box]) -> tuple[int, Hit] | None:
    """The index of the first box hit (the lowest on a tie) and the contact."""
    (sx, sy), (ex, ey) = start, end
    low_x, high_x = (sx, ex) if sx < ex else (ex, sx)
    low_y, high_y = (sy, ey) if sy < ey else (ey, sy)
    first, first_t = None, inf
    for index, box in enumerate(boxes):
        left, top, right, bottom = box._bounds
        if left > high_x or right < low_x or top > high_y or bottom < low_y:
            continue
        if (found := line_entry(start, end, box)) and float(found[0]) < first_t:
            first, first_t = (index, found), float(found[0])
    return first and (first[0], hit_on(boxes[first[0]], start, end, first[1]))


def line_entry(start: Point, end: Point, box: Box) -> Entry | None:
    """Tests a long segment against a box at rest. Its bounds hold many boxes that it passes well clear of."""
    (sx, sy), (ex, ey), (x, y), (hx, hy), cos, sin = start, end, box.center, box.half_size, box._cos, box._sin
    # This is a separating axis test. The segment is its middle, as seen from the box, and half of its span.
    dx, dy = (ex - sx) * 0.5, (ey - sy) * 0.5
    x, y = sx - x + dx, sy - y + dy
    along, across = abs(dx * cos + dy * sin), abs(dy * cos - dx * sin)
    error = (along + across + hx + hy) * ROUNDING + TINY
    if abs(x * dy - y * dx) > hx * across + hy * along + error * (along + across):
        return None
    if abs(x * cos + y * sin) > hx + along + error or abs(y * cos - x * sin) > hy + across + error:
        return None
    return straight_entry(start, end, box, box.center)


def hit_on(box: Box, start: Point, end: Point, found: Entry) -> Hit:
    return make_hit(start, end, found, box._cos, box._sin)


def straight_entry(start: Point, end: Point, box: Box, destination: Point) -> Entry | None:
    """Tests a shot against a box that slides to `destination`. Seen from the box, its path is still a segment."""
    (sx, sy), (ex, ey), (x, y), (to_x, to_y), (hx, hy) = start, end, box.center, destination, box.half_size
    numbers = sx, sy, ex, ey, x, y, to_x, to_y, hx, hy, box._cos, box._sin
    try:
        found = _relative_entry(numbers)
    except CloseCall:
        return _relative_entry(exactly(numbers))
    if found is None or box._sin != 0.0 or found[0] == 0 or destination != box.center:
        return found
    # Upright walls with their faces in line must tie, so t must not depend on how the offset from a centre rounds.
    side = found[1]
    axis = side % 2
    face = box.half_size[axis] if side < 2 else -box.half_size[axis]
    return fsum((box.center[axis], face, -start[axis])) / (end[axis] - start[axis]), side


def _relative_entry(numbers: Sequence[Number]) -> Entry | None:
    sx, sy, ex, ey, from_x, from_y, to_x, to_y, hx, hy, cos, sin = numbers
    ax, ay = to_frame(sx - from_x, sy - from_y, cos, sin)
    bx, by = to_frame(ex - to_x, ey - to_y, cos, sin)
    return entry(ax, ay, bx, by, hx, hy)


def make_hit(start: Point, end: Point, found: Entry, cos: float, sin: float) -> Hit:
    """The Hit for an entry into a box that has this heading at that moment."""
    t, side = found
    (sx, sy), (ex, ey) = start, end
    x, y = sx + t * (ex - sx), sy + t * (ey - sy)
    if type(t) is not float or not isfinite(x + y):
        t, sx, sy, ex, ey = exactly((t, sx, sy, ex, ey))
        t, x, y = float(t), float(sx + t * (ex - sx)), float(sy + t * (ey - sy))
    return new_hit(t, (x, y), side, cos, sin)
