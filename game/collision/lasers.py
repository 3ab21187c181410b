"""The laser test: a line through the emitter, with a tolerance.

It works in the beam's frame. `u` is the distance ahead (a dot product) and `v` is the distance from the line (a cross
product). Unlike the slope in y = m x, neither has a bad direction.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import cos, inf, sin
from typing import TypeAlias

from .arithmetic import HUGE, ROUNDING, TINY, Number, Pair, checked_point, exactly, rounded, to_frame
from .crossing import CloseCall, nearest_side
from .shapes import Box, Hit, Laser, Point, new_hit, require_box, require_laser

# sin(pi) is 1e-16, not 0. Without this, a beam square to a face would touch it first with one rim, not its centre.
_SQUARE = 1e-13

_Outline: TypeAlias = list[tuple[Number, Number]]  # a box's corners as (u, v)
# |u|, |v|, an index into SIDES, u and v. In this order, the least contact is the first.
_Contact: TypeAlias = tuple[Number, Number, int, Number, Number]


def laser_hits_point(laser: Laser, point: Pair) -> bool:
    """Whether the point is in the beam's strip. The limits are inclusive."""
    require_laser(laser)
    px, py = checked_point("point", point)
    numbers = (px, py, *laser.origin, cos(laser.angle), sin(laser.angle))
    u, v = _in_beam_frame(*numbers)
    size = abs(u) + abs(v)
    nearest_limit = min(abs(u), abs(abs(u) - laser.reach), abs(abs(v) - laser.half_width))
    if not (size < HUGE and nearest_limit > size * ROUNDING + TINY):
        u, v = _in_beam_frame(*exactly(numbers))
    return bool(abs(v) <= laser.half_width and abs(u) <= laser.reach and (u >= 0 or laser.both_ways))


def _in_beam_frame(*numbers: Number) -> tuple[Number, Number]:
    x, y, origin_x, origin_y, beam_cos, beam_sin = numbers
    return to_frame(x - origin_x, y - origin_y, beam_cos, beam_sin)


def laser_hits_box(laser: Laser, box: Box) -> Hit | None:
    """Where the strip first overlaps the box's interior: the least `t`, and then the nearest to the centre line."""
    require_laser(laser)
    require_box("box", box)
    return strip_hit(laser.origin, laser.angle, laser.half_width, box, laser.reach, laser.both_ways)


def strip_hit(
    origin: Point, angle: float, half_width: float, box: Box, reach: float = inf, both_ways: bool = False
) -> Hit | None:
    """Does the test of `laser_hits_box` on plain numbers, which are not checked."""
    (x, y), (hx, hy), beam_cos, beam_sin = box.center, box.half_size, cos(angle), sin(angle)
    if not (hx and hy):
        return None  # a box with no area has no interior
    heading_u, heading_v = to_frame(box._cos, box._sin, beam_cos, beam_sin)
    heading_u = 0.0 if abs(heading_u) < _SQUARE else heading_u
    heading_v = 0.0 if abs(heading_v) < _SQUARE else heading_v
    numbers = (x, y, origin[0], origin[1], beam_cos, beam_sin, heading_u, heading_v, hx, hy, half_width)
    try:
        return _beam_hit(numbers, box, reach, both_ways)
    except CloseCall:
        return _beam_hit(exactly(numbers), box, reach, both_ways)


def _beam_hit(numbers: Sequence[Number], box: Box, reach: float, both_ways: bool) -> Hit | None:
    x, y, origin_x, origin_y, beam_cos, beam_sin, heading_u, heading_v, hx, hy, half_width = numbers
    u, v = to_frame(x - origin_x, y - origin_y, beam_cos, beam_sin)
    size = abs(u) + abs(v) + hx + hy
    error = size * ROUNDING + TINY if type(size) is float else None  # Fractions have none.
    if error is not None and not size < HUGE:
        raise CloseCall

    # The box must reach past a rim of the strip: its nearest corner is |v| - its half shadow from the line.
    along_beam, across_beam = abs(heading_u), abs(heading_v)
    if not _less(abs(v) - (hx * across_beam + hy * along_beam), half_width, error):
        return None

    # Most boxes lie askew and wholly within the beam's length. For those, one corner and one edge settle it.
    depth = hx * along_beam + hy * across_beam
    if heading_u and heading_v and u - depth > (error or 0) and u + depth + (error or 0) < reach:
        u, v, side = _first_ahead(u, v, heading_u, heading_v, hx, hy, half_width)
        return _hit_at(u, v, side, numbers, box)

    less = partial(_less, error=error)
    outline = _corners(u, v, heading_u, heading_v, hx, hy)
    # Between the rims the box spans near < u < far, and that must meet the stretch that the beam covers.
    contacts = list(_between_rims(outline, half_width))
    ahead = sorted([contact[3] for contact in contacts])
    near, far = ahead[0], ahead[-1]
    if not less(near, reach) or not less(-reach if both_ways else 0, far):
        return None

    if not less(0, near) and not less(far, 0):
        # The box lies across the emitter's end of the strip, so t is 0.
        along, across = to_frame(-u, -v, heading_u, heading_v)
        if not less(hx, abs(along)) and not less(hy, abs(across)):
            side = nearest_side(along, across, hx, hy)
            return new_hit(0.0, (float(origin_x), float(origin_y)), side, box._cos, box._sin)
        contacts = list(_level_with_emitter(outline))

    _, _, side, u, v = min(contacts)
    return _hit_at(u, v, side, numbers, box)


def _less(a: Number, b: Number, error: float | None) -> bool:
    if error is not None and abs(a - b) <= error:
        raise CloseCall
    return bool(a < b)


def _corners(u: Number, v: Number, heading_u: Number, heading_v: Number, hx: Number, hy: Number) -> _Outline:
    return [
        (u + along * heading_u - across * heading_v, v + along * heading_v + across * heading_u)
        for along, across in ((hx, -hy), (hx, hy), (-hx, hy), (-hx, -hy))
    ]


def _first_ahead(
    u: Number, v: Number, heading_u: Number, heading_v: Number, hx: Number, hy: Number, half_width: Number
) -> tuple[Number, Number, int]:
    """The nearest corner if it is in the strip, or else where the edge from it toward the strip meets the rim."""
    along, end = (hx, 0) if heading_u < 0 else (-hx, 2)
    across, flank = (hy, 1) if heading_v > 0 else (-hy, 3)
    u, v = u + along * heading_u - across * heading_v, v + along * heading_v + across * heading_u
    if abs(v) <= half_width:
        return u, v, end if end < flank else flank
    rim = half_width if v > 0 else -half_width
    # From that corner the flank runs along the heading, and the end across it. Just one of them nears the strip.
    if (along * heading_v > 0) == (v > 0):
        return u + (rim - v) * heading_u / heading_v, rim, flank
    return u - (rim - v) * heading_v / heading_u, rim, end


def _hit_at(u: Number, v: Number, side: int, numbers: Sequence[Number], box: Box) -> Hit:
    origin_x, origin_y, beam_cos, beam_sin = numbers[2:6]
    dx, dy = to_frame(u, v, beam_cos, -beam_sin)
    t, x, y = abs(u), origin_x + dx, origin_y + dy
    if type(t) is not float:
        t, x, y = rounded(t), rounded(x), rounded(y)
    return new_hit(t, (x, y), side, box._cos, box._sin)


def _between_rims(outline: _Outline, half_width: Number) -> Iterator[_Contact]:
    """Every place where a first contact can be: a corner in the strip, or an edge crossing a rim or the centre line."""
    lines = -half_width, 0, half_width
    for side in range(4):
        (u0, v0), (u1, v1) = outline[side], outline[side - 3]
        if abs(v0) <= half_width:
            yield abs(u0), abs(v0), side, u0, v0
        if abs(v1) <= half_width:
            yield abs(u1), abs(v1), side, u1, v1
        for v in lines:
            if v0 < v < v1 or v1 < v < v0:
                u = u0 + (u1 - u0) * ((v - v0) / (v1 - v0))
                yield abs(u), abs(v), side, u, v


def _level_with_emitter(outline: _Outline) -> Iterator[_Contact]:
    """Where the box's edges meet the line u = 0."""
    for side in range(4):
        (u0, v0), (u1, v1) = outline[side], outline[side - 3]
        if u0 == 0:
            yield 0, abs(v0), side, u0, v0
        if u1 == 0:
            yield 0, abs(v1), side, u1, v1
        if u0 < 0 < u1 or u1 < 0 < u0:
            v = v0 + (v1 - v0) * (u0 / (u0 - u1))
            yield 0, abs(v), side, 0, v
