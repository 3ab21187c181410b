"""The CCW test, with the answer of exact arithmetic for all finite doubles."""

from .arithmetic import Pair, Point, checked_point, exactly

# Shewchuk's bound for this determinant is (3 + 16e)e of the two products, with e = 2**-53.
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
