"""Helpers that build and place lists of points. A stroke is one unbroken line through some points."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from game.collision import Box
from game.collision.shapes import Point

Stroke = tuple[Point, ...]


def place(points: Iterable[Point], center: Point, angle: float = 0.0, scale: float = 1.0) -> list[Point]:
    """Scales and turns points about the origin, then moves the origin to `center`."""
    cx, cy = center
    cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
    return [(cx + x * cos - y * sin, cy + x * sin + y * cos) for x, y in points]


def as_points(numbers: np.ndarray) -> Iterator[Point]:
    """Turns an array of complex numbers, each x + y * 1j, into points."""
    return zip(numbers.real.tolist(), numbers.imag.tolist(), strict=True)


def regular_polygon(center: Point, radius: float, sides: int, angle: float = 0.0) -> list[Point]:
    return _on_circle(center, radius, angle, math.tau / sides, sides)


def arc(center: Point, radius: float, start: float, sweep: float) -> list[Point]:
    steps = max(2, int(abs(sweep) * math.sqrt(radius) * 0.8))
    return _on_circle(center, radius, start, sweep / steps, steps + 1)


def _on_circle(center: Point, radius: float, start: float, step: float, count: int) -> list[Point]:
    x, y = center
    return [(x + math.cos(angle := start + step * i) * radius, y + math.sin(angle) * radius) for i in range(count)]


def box_corners(center: Point, half_length: float, half_width: float, angle: float) -> list[Point]:
    """Returns a box's corners in the collision module's order, where side i runs from corner i to the next."""
    return list(Box(center, (half_length, half_width), angle).corners)


def strip(a: Point, b: Point, half_width: float) -> list[Point]:
    """Returns the corners of a band along a segment. A negative width counts as none."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length, half_width = math.hypot(dx, dy), max(0.0, half_width)
    x, y = (-dy * half_width / length, dx * half_width / length) if length else (0.0, half_width)
    return [(b[0] - x, b[1] - y), (b[0] + x, b[1] + y), (a[0] + x, a[1] + y), (a[0] - x, a[1] - y)]


def chamfered(rect: tuple[float, float, float, float], cut: float) -> list[Point]:
    """Returns the outline of a rectangle whose corners are cut off by `cut`."""
    left, top, width, height = rect
    right, bottom = left + width, top + height
    cut = min(cut, width / 3, height / 3)
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    return [*upper, (right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]


def spaced(path: Iterable[Point], spacing: float) -> list[Point]:
    """Points at even steps along a path, from its start."""
    points, at = [], 0.0
    for (x, y), (end_x, end_y) in pairwise(path):
        length = math.hypot(end_x - x, end_y - y)
        while at < length:
            points.append((x + (end_x - x) * at / length, y + (end_y - y) * at / length))
            at += spacing
        at -= length
    return points
