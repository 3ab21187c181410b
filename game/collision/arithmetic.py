"""Checked inputs, and the means to run one formula in floats first and in exact fractions on a close call."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf, isfinite
from typing import Any, Protocol, SupportsFloat, TypeAlias

Point: TypeAlias = tuple[float, float]

# A float, a Fraction or an array of floats. A formula on these uses only operators that all three have.
Number: TypeAlias = Any

# Moving a point into a box's frame rounds a few times, by 2**-53 of the sizes involved each time.
# This bound is 512 roundings, so it also covers a sine that differs in its last bit between numpy and math.
ROUNDING = 2.0**-44
# Between these sizes, no product that the tests form can underflow or overflow.
TINY = 1e-50
HUGE = 1e150


class Pair(Protocol):
    """Any two numbers: a tuple, a list, an array or a pygame.Vector2."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> SupportsFloat: ...


def checked_point(name: str, pair: Pair) -> Point:
    try:
        x, y = pair[0], pair[1]
        if len(pair) == 2 and isfinite(x) and isfinite(y):
            return float(x), float(y)
    except (TypeError, ValueError, LookupError, OverflowError):
        pass
    raise ValueError(f"{name} must be a pair of finite numbers, not {pair!r}")


def checked_number(name: str, number: float) -> float:
    try:
        if isfinite(number):
            return float(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a finite number, not {number!r}")


def checked_size(name: str, number: float) -> float:
    size = checked_number(name, number)
    if size < 0:
        raise ValueError(f"{name} must not be negative, not {number!r}")
    return size


def exactly(numbers: Iterable[float]) -> list[Number]:
    return [Fraction(number) for number in numbers]


def rounded(number: Number) -> float:
    """The nearest float, or infinity where there is none."""
    try:
        return float(number)
    except OverflowError:
        return inf if number > 0 else -inf


def to_frame(x: Number, y: Number, cos: Number, sin: Number) -> tuple[Number, Number]:
    """An offset as (along, across) a heading: its dot product and its cross product with (cos, sin)."""
    return x * cos + y * sin, y * cos - x * sin
