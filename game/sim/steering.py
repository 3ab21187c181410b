"""Steering behaviours: the small sums from which AI pilots, bosses, Tactics orders and bots build their movement.

They take and return plain numbers and know nothing of the world, so a bot's process can import them cheaply. To seek a
point is to fly along `vectors.bearing`, or along `motion.routes.course_to` where walls may be in the way.
"""

import math
from collections.abc import Iterable

from game.collision.shapes import Point
from game.content.constants import DT
from game.sim.vectors import clamp


def nearest(here: Point, points: Iterable[Point]) -> Point:
    return min(points, key=lambda point: math.dist(here, point))


def arrive(distance: float, slowing_distance: float, least: float = 0.0) -> float:
    """Returns an effort that falls from 1 to `least` as a goal comes near, so that the hull does not overshoot it."""
    return min(distance / slowing_distance + least, 1.0)


def hold_range(distance: float, wanted: float, slowing_distance: float) -> float:
    """Returns how hard to close on a target: 1 from far away, 0 at the wanted distance, and -1 to back straight off."""
    return clamp((distance - wanted) / slowing_distance)


def orbit_course(to_center: float, closing: float, sideways: float) -> float:
    """Returns the course that blends closing on a centre with sliding round it. Positive `sideways` is to the right."""
    return to_center + math.atan2(sideways, closing)


def closest_approach(x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """Returns in how many ticks a shot passes nearest to a hull, and how far to the shot's right the hull is then.

    The hull lies at p = (x, y) from the shot, and the shot travels d = (dx, dy) a tick.
    """
    # time = (p . d) / |d|^2, and miss = (d x p) / |d|.
    speed = math.hypot(dx, dy) or 1.0
    return (x * dx + y * dy) / speed**2, (dx * y - dy * x) / speed


def turn_control(error: float, turn_rate: float) -> float:
    """Returns the turn control that removes an error of heading soonest without overshooting."""
    return clamp(error / (turn_rate * DT)) if turn_rate else 0.0


def push_controls(off_nose: float, slide_share: float, reverse_share: float) -> tuple[float, float]:
    """Returns the ratio of thrust to slide that moves a hull at an angle to its nose. Either may exceed 1.

    A hull has only a share of its speed sideways and backward. A plain sine and cosine would make it veer toward its
    nose, so the weaker controls are pushed harder.
    """
    thrust = math.cos(off_nose)
    slide = math.sin(off_nose) / slide_share if slide_share else 0.0
    return thrust / reverse_share if thrust < 0.0 else thrust, slide
