"""The rule for every shot: does the segment a -> b reach the inside of a box?

All of it is in the box's own frame, where the box is |x| < hx, |y| < hy. The one statement of the rule, `judge`,
runs on floats, and on exact fractions when `is_sure` says that it must.
"""

from typing import TypeAlias

from .arithmetic import ROUNDING, TINY, Number

# Whether the segment starts inside, whether it gets behind every edge, and the CCW determinant of each corner
Signs: TypeAlias = tuple[Number, Number, tuple[Number, Number, Number, Number]]
Entry: TypeAlias = tuple[Number, int]  # t, and an index into SIDES


def judge(ax: Number, ay: Number, bx: Number, by: Number, hx: Number, hy: Number) -> tuple[Number, Signs]:
    """Whether the segment hits, and the signs that say so."""
    # ccw(edge, point): the edges lie along the axes here, so each of these signs is one comparison.
    starts_inside = (abs(ax) < hx) & (abs(ay) < hy)
    # With both ends on or beyond one edge the segment stops short, flies away, or slides along it.
    rear_x, left_y = -hx, -hy
    behind_every_edge = (
        ((ax < hx) | (bx < hx))
        & ((ay < hy) | (by < hy))
        & ((ax > rear_x) | (bx > rear_x))
        & ((ay > left_y) | (by > left_y))
    )

    # ccw(a, b, corner) = (corner.y - a.y) * (b.x - a.x) - (b.y - a.y) * (corner.x - a.x)
    dx, dy = bx - ax, by - ay
    right, left = (hy - ay) * dx, (left_y - ay) * dx
    front, rear = dy * (hx - ax), dy * (rear_x - ax)
    front_left, front_right, rear_right, rear_left = turns = left - front, right - front, right - rear, left - rear
    # The line goes through the box if two opposite corners have opposite signs. Touching a corner gives a zero.
    splits_corners = (front_left * rear_right < 0) | (front_right * rear_left < 0)

    has_inside = (rear_x < hx) & (left_y < hy)
    return starts_inside | (behind_every_edge & splits_corners & has_inside), (starts_inside, behind_every_edge, turns)


def is_sure(ax: Number, ay: Number, bx: Number, by: Number, hx: Number, hy: Number, signs: Signs) -> Number:
    """Whether every sign that the verdict rests on is too far from zero for rounding to have flipped it."""
    starts_inside, behind_every_edge, turns = signs
    a_along, a_across, b_along, b_across = abs(ax), abs(ay), abs(bx), abs(by)
    size = a_along + a_across + b_along + b_across + hx + hy + TINY
    error = size * ROUNDING
    edges_sure = (
        (abs(a_along - hx) > error)
        & (abs(a_across - hy) > error)
        & (abs(b_along - hx) > error)
        & (abs(b_across - hy) > error)
    )
    error = size * size * ROUNDING  # overflows before any turn does, and then no turn is sure
    turns_sure = (abs(turns[0]) > error) & (abs(turns[1]) > error) & (abs(turns[2]) > error) & (abs(turns[3]) > error)
    # The turns do not matter to a segment that starts inside (both true) or is beyond an edge (both false).
    return edges_sure & (turns_sure | (starts_inside == behind_every_edge))


class CloseCall(Exception):
    """Floats cannot settle this case. Ask again in exact fractions."""


def entry(ax: Number, ay: Number, bx: Number, by: Number, hx: Number, hy: Number) -> Entry | None:
    """Where the segment first meets the box, if it hits. Given floats, it may raise CloseCall."""
    # Nearly every hit crosses one edge well away from its corners. That is far quicker to see than the whole rule.
    if type(ax) is float and hx and hy:
        if t := _clean_crossing(ax, ay, bx, by, hx, hy):
            return t, 0 if ax > 0.0 else 2
        if t := _clean_crossing(ay, ax, by, bx, hy, hx):
            return t, 1 if ay > 0.0 else 3

    hits, signs = judge(ax, ay, bx, by, hx, hy)
    if type(ax) is float and not is_sure(ax, ay, bx, by, hx, hy, signs):
        raise CloseCall
    if not hits:
        return None
    starts_inside, _, turns = signs
    if starts_inside:
        return 0.0, nearest_side(ax, ay, hx, hy)

    # The segment enters by the edge whose corners go from one sign to the other, and leaves by the one that goes
    # back. Through a corner two edges qualify, and the first wins.
    side = 0
    while not turns[side] >= 0 >= turns[side - 3]:
        side += 1
    # a + t * (b - a) = the edge, along the edge's normal
    a, b, half = (ay, by, hy) if side % 2 else (ax, bx, hx)
    return (abs(a) - half) / abs(b - a), side


def _clean_crossing(ax: float, ay: float, bx: float, by: float, hx: float, hy: float) -> float:
    """The `t` at which the segment enters by the edge x = hx or x = -hx, if that is beyond all doubt. Otherwise 0."""
    gap, run = (ax - hx, ax - bx) if ax > 0.0 else (-ax - hx, bx - ax)
    if not 0.0 < gap < run:
        return 0.0
    t, rise = gap / run, by - ay
    size = run + abs(rise) + hx + hy + TINY
    error = size * ROUNDING
    return t if error < gap < run - error and (hy - abs(ay + t * rise)) * run > error * size else 0.0


def nearest_side(x: Number, y: Number, hx: Number, hy: Number) -> int:
    """The side nearest to a point in the box, the first on a tie. Given floats, it may raise CloseCall."""
    depths = [hx - x, hy - y, hx + x, hy + y]
    least, second, _, _ = sorted(depths)
    if type(x) is float and second - least <= (hx + hy) * ROUNDING:
        raise CloseCall
    return depths.index(least)
