"""The sums that every bot needs: turning, moving, leading a target, and finding a way round walls."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

from game.bots.observation import Observation, Unit, Wall
from game.collision import segment_hits_box
from game.collision.shapes import Point
from game.sim.steering import push_controls, turn_control
from game.sim.vectors import bearing, wrap

if TYPE_CHECKING:
    from game.sim.floor import Floor

_LEAD_GUESSES = 3
_ELBOW_ROOM = 6.0  # Kept between a hull's side and a wall.


def turn_toward(seen: Observation, point: Point) -> float:
    """The `turn` that faces a point soonest. It is 1 or -1 until the nose is within one tick's turn of it."""
    me = seen.me
    error = wrap(bearing(me.box.center, point) - me.box.angle)
    return turn_control(error, me.turn_rate)


def move_toward(seen: Observation, point: Point) -> tuple[float, float]:
    """The `thrust` and `slide` that fly at a point at full speed, whichever way the hull faces."""
    from game.sim.motion.movement import REVERSE

    box = seen.me.box
    forward, sideways = push_controls(bearing(box.center, point) - box.angle, seen.me.slide_share, REVERSE)
    strongest = max(abs(forward), abs(sideways))
    return forward / strongest, sideways / strongest


def lead(seen: Observation, target: Unit) -> Point:
    """Where a shot fired now meets a target that flies straight on. It allows for the target being seen late."""
    point = x, y = target.box.center
    vx, vy = target.velocity
    for _ in range(_LEAD_GUESSES):  # Each guess gives a better time of flight for the next.
        seconds = seen.delay + math.dist(seen.me.box.center, point) / seen.me.shot_speed
        point = x + vx * seconds, y + vy * seconds
    return point


def clear_line(seen: Observation, start: Point, end: Point) -> bool:
    """Whether no wall lies between two points."""
    return not any(segment_hits_box(start, end, wall.box) for wall in seen.walls)


def way_to(seen: Observation, goal: Point) -> Point:
    """The point to fly at next on a short way round the walls: `goal` itself if the way is clear, or there is none."""
    from game.sim.motion.routes import next_waypoint  # The rules are slow to import, and many bots do without.

    floor = _floor(tuple(wall for wall in seen.walls if not wall.border))
    return next_waypoint(floor, seen.me.box.center, goal, seen.me.box.half_size[1] + _ELBOW_ROOM)


@lru_cache(maxsize=1)
def _floor(walls: tuple[Wall, ...]) -> "Floor":
    from game.content.specs import WallSpec
    from game.sim.floor import floor_of

    specs = []
    for wall in walls:
        size = 2 * wall.box.half_size[0], 2 * wall.box.half_size[1]
        if wall.feature == "panel":
            specs.append(WallSpec(center=wall.box.center, size=size, kind="panel"))
        else:
            angle = 0.0 if wall.spin else math.degrees(wall.box.angle)  # The map has only a turning bar's hub.
            specs.append(WallSpec(center=wall.box.center, size=size, angle=angle, spin=math.degrees(wall.spin)))
    return floor_of(tuple(specs))
