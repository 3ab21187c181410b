"""Independent answers in exact fractions. They clip intervals and polygons, where the game reads CCW signs."""

import math
from fractions import Fraction

import numpy as np

SIDES = ("front", "right", "rear", "left")


def exact(pair):
    return Fraction(pair[0]), Fraction(pair[1])


def ccw(a, b, c):
    (ax, ay), (bx, by), (cx, cy) = exact(a), exact(b), exact(c)
    return ax * by - bx * ay + bx * cy - cx * by + cx * ay - ax * cy > 0  # twice the triangle's signed area


def local(point, center, angle):
    (x, y), (cx, cy), (cos, sin) = exact(point), exact(center), exact((math.cos(angle), math.sin(angle)))
    return (x - cx) * cos + (y - cy) * sin, (y - cy) * cos - (x - cx) * sin


def depths(point, box):
    """How far behind each side a point in the box's frame is."""
    (x, y), (hx, hy) = point, exact(box.half_size)
    return [hx - x, hy - y, hx + x, hy + y]


def shot(start, end, box, destination=None):
    """(t, side) of the first contact with a box that slides to `destination`, or None."""
    first = depths(local(start, box.center, box.angle), box)
    last = depths(local(end, destination or box.center, box.angle), box)
    enter, leave = Fraction(0), Fraction(1)
    for a, b in zip(first, last, strict=True):
        if a <= 0 and b <= 0:
            return None
        if a <= 0:
            enter = max(enter, a / (a - b))
        elif b <= 0:
            leave = min(leave, a / (a - b))
    if enter >= leave:
        return None
    at_contact = [a + enter * (b - a) for a, b in zip(first, last, strict=True)]
    return enter, SIDES[at_contact.index(min(at_contact))]


def outline(box):
    (x, y), (hx, hy) = exact(box.center), exact(box.half_size)
    cos, sin = exact((math.cos(box.angle), math.sin(box.angle)))
    return [(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in ((hx, -hy), (hx, hy), (-hx, hy), (-hx, -hy))]


def clipped(polygon, height):
    """The part of a convex polygon where height(point) >= 0."""
    kept = []
    for a, b in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        if height(a) >= 0:
            kept.append(a)
        if height(a) * height(b) < 0:
            t = height(a) / (height(a) - height(b))
            kept.append((a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])))
    return kept


def overlap(a, b):
    polygon = [local(corner, b.center, b.angle) for corner in outline(a)]
    for side in range(4):
        polygon = clipped(polygon, lambda point, side=side: depths(point, b)[side])
    return sum(p[0] * q[1] - q[0] * p[1] for p, q in zip(polygon, polygon[1:] + polygon[:1], strict=True)) != 0


def beam(laser, box):
    """(t, distance from the centre line) of the first contact, or None."""
    polygon = [local(corner, laser.origin, laser.angle) for corner in outline(box)]
    half_width, reach = Fraction(laser.half_width), Fraction(10**400 if laser.reach == math.inf else laser.reach)
    for height in (lambda p: half_width - p[1], lambda p: half_width + p[1], lambda p: reach - p[0]):
        polygon = clipped(polygon, height)
    polygon = clipped(polygon, lambda p: p[0] + (reach if laser.both_ways else 0))
    if not polygon:
        return None
    # What is left meets the box's interior exactly if the mean of its corners does.
    mean = tuple(sum(point[axis] for point in polygon) / len(polygon) for axis in (0, 1))
    whole = [local(corner, laser.origin, laser.angle) for corner in outline(box)]
    if not all(ccw(whole[side - 1], whole[side], mean) for side in range(4)):
        return None
    t = _least_magnitude([u for u, _ in polygon])
    nearest = clipped(clipped(polygon, lambda p: t - p[0]), lambda p: t + p[0])
    return t, _least_magnitude([v for _, v in nearest])


def _least_magnitude(ends):
    return max(min(ends), -max(ends), 0)


def sampled_depths(start, end, before, after, times):
    """How far inside the moving, turning box the shot is at each time; minus its distance when it is outside."""
    times = np.asarray(times)
    offsets = complex(*start) - complex(*before.center), complex(*end) - complex(*after.center)
    angles = before.angle + times * math.remainder(after.angle - before.angle, math.tau)
    path = (offsets[0] + times * (offsets[1] - offsets[0])) * np.exp(-1j * angles)
    x, y = abs(path.real) - before.half_size[0], abs(path.imag) - before.half_size[1]
    return -np.minimum(np.maximum(x, y), 0) - np.hypot(np.maximum(x, 0), np.maximum(y, 0))
