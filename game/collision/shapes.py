"""The values that the geometry takes and returns."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from .arithmetic import ROUNDING, TINY, Number, Pair, checked_number, checked_point, checked_size
from .arithmetic import Point as Point

Side: TypeAlias = Literal["front", "right", "rear", "left"]
SIDES: tuple[Side, ...] = ("front", "right", "rear", "left")  # SIDES[i] runs from `Box.corners[i]` to the next.

Bounds: TypeAlias = tuple[float, float, float, float]  # least x, least y, greatest x, greatest y

_set = object.__setattr__  # This is how a frozen dataclass sets its own fields.
_new_object, _new_tuple = object.__new__, tuple.__new__  # These make a Box and a Hit without their constructors.


@dataclass(frozen=True, slots=True, init=False)
class Box:
    """A hit box. `half_size` is (along the heading, across it), and `angle` is in radians from +x toward +y."""

    center: Point
    half_size: Point
    angle: float
    _cos: float = field(init=False, repr=False, compare=False)
    _sin: float = field(init=False, repr=False, compare=False)
    _bounds: Bounds = field(init=False, repr=False, compare=False)

    def __init__(self, center: Pair, half_size: Pair, angle: float = 0.0) -> None:
        center = checked_point("center", center)
        hx, hy = half_size = checked_point("half_size", half_size)
        if hx < 0 or hy < 0:
            raise ValueError(f"half_size must not be negative, not {half_size!r}")
        _fill_in(self, center, half_size, checked_number("angle", angle))

    @classmethod
    def from_rect(cls, rect: Iterable[float], degrees: float = 0.0) -> "Box":
        """Makes a box from x, y, width and height, turned as `pygame.transform.rotate` turns a sprite."""
        try:
            x, y, width, height = rect
        except (TypeError, ValueError):
            raise ValueError(f"rect must be x, y, width and height, not {rect!r}") from None
        x, y = checked_point("rect's corner", (x, y))
        hx, hy = checked_size("rect's width", width) / 2, checked_size("rect's height", height) / 2
        # pygame turns counter-clockwise on screen, which is from +x toward -y.
        return cls((x + hx, y + hy), (hx, hy), 0.0 - math.radians(checked_number("degrees", degrees)))

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """The corners, clockwise on a screen whose y runs down: front left, front right, rear right, rear left."""
        (x, y), (hx, hy) = self.center, self.half_size
        ahead_x, ahead_y = hx * self._cos, hx * self._sin
        right_x, right_y = -hy * self._sin, hy * self._cos
        return (
            (x + ahead_x - right_x, y + ahead_y - right_y),
            (x + ahead_x + right_x, y + ahead_y + right_y),
            (x - ahead_x + right_x, y - ahead_y + right_y),
            (x - ahead_x - right_x, y - ahead_y - right_y),
        )


# Every unit gets a new box in every tick. These make it a fifth faster than `_set`, which looks up each name.
_set_center, _set_half_size, _set_angle, _set_cos, _set_sin, _set_bounds = (
    vars(Box)[name].__set__ for name in ("center", "half_size", "angle", "_cos", "_sin", "_bounds")
)


def unchecked_box(center: Point, half_size: Point, angle: float) -> Box:
    """Makes a Box without checking its numbers. The rules make many a tick, from floats that are known to be finite."""
    return _fill_in(_new_object(Box), center, half_size, angle)


def _fill_in(box: Box, center: Point, half_size: Point, angle: float) -> Box:
    (x, y), (hx, hy) = center, half_size
    cos, sin = math.cos(angle), math.sin(angle)
    ex, ey = extents(x, y, hx, hy, cos, sin)
    _set_center(box, center)
    _set_half_size(box, half_size)
    _set_angle(box, angle)
    _set_cos(box, cos)
    _set_sin(box, sin)
    _set_bounds(box, (x - ex, y - ey, x + ex, y + ey))
    return box


def require_box(name: str, box: object) -> None:
    if not isinstance(box, Box):
        raise TypeError(
            f"{name} must be a Box, not {type(box).__name__}: use Box.from_rect(rect) or Box(center, half_size, angle)"
        )


def moved(box: Box, center: Point, angle: float) -> Box:
    """Returns a box of the same size at another place. The numbers are not checked."""
    return _fill_in(_new_object(Box), center, box.half_size, angle)


@dataclass(frozen=True, slots=True, init=False)
class Laser:
    """A beam with square ends. `reach` applies each way."""

    origin: Point
    angle: float
    half_width: float
    reach: float
    both_ways: bool

    def __init__(
        self, origin: Pair, angle: float, half_width: float, reach: float = math.inf, both_ways: bool = False
    ) -> None:
        _set(self, "origin", checked_point("origin", origin))
        _set(self, "angle", checked_number("angle", angle))
        _set(self, "half_width", checked_size("half_width", half_width))
        _set(self, "reach", math.inf if reach == math.inf else checked_size("reach", reach))
        _set(self, "both_ways", bool(both_ways))


def require_laser(laser: object) -> None:
    if not isinstance(laser, Laser):
        raise TypeError(f"laser must be a Laser, not {type(laser).__name__}: use Laser(origin, angle, half_width)")


class Hit(NamedTuple):
    """A first contact. `t` is the fraction of a segment, or the unsigned distance along a laser's axis."""

    t: float
    point: Point
    normal: Point
    side: Side


def extents(x: Number, y: Number, hx: Number, hy: Number, cos: Number, sin: Number) -> tuple[Number, Number]:
    """How far a box reaches from its centre in x and in y, padded so that rounding never cuts it short."""
    cos, sin = abs(cos), abs(sin)
    pad = (abs(x) + abs(y) + hx + hy) * ROUNDING + TINY
    return hx * cos + hy * sin + pad, hx * sin + hy * cos + pad


def new_hit(t: float, point: Point, side: int, cos: float, sin: float) -> Hit:
    """Makes the Hit on SIDES[side] of a box with this heading."""
    if side < 2:
        normal = (0.0 - sin, cos) if side else (cos, sin)  # Subtracting from 0.0 avoids a -0.0.
    else:
        normal = (0.0 - cos, 0.0 - sin) if side == 2 else (sin, 0.0 - cos)
    return _new_tuple(Hit, (t, point, normal, SIDES[side]))
