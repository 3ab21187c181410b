"""Points and boxes against boxes, at rest."""

from collections.abc import Sequence
from math import isfinite, ulp

from .arithmetic import ROUNDING, TINY, Number, Pair, checked_point, exactly, rounded, to_frame
from .shapes import Box, Point, moved, require_box


def point_in_box(point: Pair, box: Box) -> bool:
    """Whether the point is in the box's interior. The boundary is outside."""
    px, py = checked_point("point", point)
    require_box("box", box)
    left, top, right, bottom = box._bounds
    if px < left or px > right or py < top or py > bottom:
        return False
    numbers = (px, py, *box.center, *box.half_size, box._cos, box._sin)
    depth = _point_depth(*numbers)
    if not abs(depth) > ((right - left) + (bottom - top)) * ROUNDING + TINY:
        depth = _point_depth(*exactly(numbers))
    return bool(depth > 0)


def _point_depth(*numbers: Number) -> Number:
    px, py, x, y, hx, hy, cos, sin = numbers
    along, across = to_frame(px - x, py - y, cos, sin)
    return min(hx - abs(along), hy - abs(across))


def in_frame_of(box: Box, point: Point) -> Point:
    """How far a point lies ahead of the box's centre, and how far to its right."""
    return to_frame(point[0] - box.center[0], point[1] - box.center[1], box._cos, box._sin)


def nearest_point(point: Point, box: Box) -> Point:
    """The point of the box that is nearest to `point`: itself, if it is inside."""
    (x, y), (hx, hy) = box.center, box.half_size
    along, across = in_frame_of(box, point)
    if abs(along) <= hx and abs(across) <= hy:
        return point[0], point[1]
    dx, dy = to_frame(max(-hx, min(hx, along)), max(-hy, min(hy, across)), box._cos, -box._sin)
    return x + dx, y + dy


def boxes_overlap(a: Box, b: Box) -> bool:
    """Whether the interiors of two boxes meet. Touching is not overlapping."""
    require_box("a", a)
    require_box("b", b)
    return push_out(a, b) is not None


def separation(a: Box, b: Box) -> Point | None:
    """The shortest move of `a` that ends its overlap with `b`; None if they do not overlap."""
    require_box("a", a)
    require_box("b", b)
    if (push := push_out(a, b)) is None:
        return None
    (x, y), (nx, ny, depth) = a.center, push
    # Adding the move to the centre rounds, which could leave a sliver of overlap. Lengthen it until none is left.
    extra = ulp(max(abs(x), abs(y), *a.half_size, *b.half_size))
    while isfinite(abs(x) + abs(y) + depth) and push_out(moved(a, (x + nx * depth, y + ny * depth), a.angle), b):
        depth, extra = depth + extra, extra * 2
    return (nx * depth if nx else 0.0), (ny * depth if ny else 0.0)


def push_out(a: Box, b: Box) -> tuple[float, float, float] | None:
    """The least move of `a` that ends its overlap with `b`, as a unit direction and a depth; None if there is none."""
    a_left, a_top, a_right, a_bottom = a._bounds
    b_left, b_top, b_right, b_bottom = b._bounds
    if a_left > b_right or b_left > a_right or a_top > b_bottom or b_top > a_bottom:
        return None
    (ax, ay), (a_hx, a_hy), (bx, by), (b_hx, b_hy) = a.center, a.half_size, b.center, b.half_size
    if not (a_hx and a_hy and b_hx and b_hy):
        return None  # a box with no area has no interior

    numbers = (ax, ay, a_hx, a_hy, a._cos, a._sin, bx, by, b_hx, b_hy, b._cos, b._sin)
    nx, ny, depth = _shallowest_axis(numbers)
    size = (a_hx + a_hy) + (b_hx + b_hy)
    # Only upright boxes have an exact answer to look for: any other angle has already rounded in its sine.
    close_call = a._sin == 0 == b._sin and abs(depth) <= size * ROUNDING
    if close_call or not isfinite(4 * size):
        nx, ny, depth = _shallowest_axis(exactly(numbers))
        return (float(nx), float(ny), rounded(depth)) if depth > 0 else None
    return (nx, ny, depth) if depth > 0.0 else None


def _shallowest_axis(numbers: Sequence[Number]) -> tuple[Number, Number, Number]:
    """The separating axis test: two boxes overlap if their shadows do on each of their four edge normals."""
    ax, ay, a_hx, a_hy, a_cos, a_sin, bx, by, b_hx, b_hy, b_cos, b_sin = numbers
    cos, sin = abs(b_cos * a_cos + b_sin * a_sin), abs(b_sin * a_cos - b_cos * a_sin)  # Of the angle between them.
    dx, dy = ax - bx, ay - by
    # How far apart the centres are along each axis. The depth there is both half shadows, less that.
    apart = dx * b_cos + dy * b_sin, dy * b_cos - dx * b_sin, dx * a_cos + dy * a_sin, dy * a_cos - dx * a_sin
    depths = (
        b_hx + (a_hx * cos + a_hy * sin) - abs(apart[0]),
        b_hy + (a_hx * sin + a_hy * cos) - abs(apart[1]),
        a_hx + (b_hx * cos + b_hy * sin) - abs(apart[2]),
        a_hy + (b_hx * sin + b_hy * cos) - abs(apart[3]),
    )
    axis = depths.index(depth := min(depths))
    nx, ny = (b_cos, b_sin) if axis < 2 else (a_cos, a_sin)
    if axis % 2:
        nx, ny = -ny, nx
    return (nx, ny, depth) if apart[axis] >= 0 else (-nx, -ny, depth)
