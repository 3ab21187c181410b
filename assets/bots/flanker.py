"""Beats `veteran` by flanking: it flies round to the thinnest plate, and sidesteps shots on the way."""

import math

from game.bots import (
    Command,
    Observation,
    Unit,
    clear_line,
    draw_label,
    draw_line,
    lead,
    move_toward,
    turn_toward,
    way_to,
)

Point = tuple[float, float]

RANGE = 170  # Up close, a hull can be circled faster than it can turn.
STEP = 0.9  # How far round the circle it looks ahead, in radians.
ARMOR_A_RADIAN = 8  # How much thinner a plate must be to be worth flying a radian further round.
DODGE_TIME, DODGE_ROOM = 0.35, 40  # It minds a shot that will pass this near within so many seconds.

way_round = 1  # 1 is clockwise. State like this lasts for one match, and each seat has its own.


def pilot(seen: Observation) -> Command:
    if not seen.enemies:
        return Command()
    me = seen.me
    target = min(seen.enemies, key=lambda enemy: enemy.hazard or not enemy.open_sides)  # The nearest worth a shot.
    in_sight = clear_line(seen, me.box.center, target.box.center)

    place = flanking_place(seen, target) if in_sight else target.box.center
    waypoint = way_to(seen, place)
    escape = sidestep(seen)
    thrust, slide = move_toward(seen, escape or waypoint)

    aim = lead(seen, target)
    turn = turn_toward(seen, aim)
    draw_line(me.box.center, escape or waypoint)
    draw_label(place, "dodge" if escape else "flank")
    on_target = in_sight and abs(turn) < 1
    return Command(thrust, slide, turn, fire=in_sight, laser=on_target, dash=escape is not None and me.can_dash)


def flanking_place(seen: Observation, target: Unit) -> Point:
    """The next point on a circle round the target, on the way to its weakest side."""
    global way_round
    (x, y), (my_x, my_y) = target.box.center, seen.me.box.center
    x, y = x + target.velocity[0] * seen.delay, y + target.velocity[1] * seen.delay  # It is seen late.
    my_angle = math.atan2(my_y - y, my_x - x)

    def angle_to(side: int) -> float:
        """The plates are in clockwise order from the front, a quarter turn apart."""
        return math.remainder(target.box.angle + side * math.pi / 2 - my_angle, math.tau)

    def place(way: int) -> Point:
        return x + RANGE * math.cos(my_angle + way * STEP), y + RANGE * math.sin(my_angle + way * STEP)

    weakest = min((1, 2, 3), key=lambda side: target.plates[side] + ARMOR_A_RADIAN * abs(angle_to(side)))
    if abs(angle_to(weakest)) < 1:  # From further off it keeps going, since dithering in front of a gun is fatal.
        way_round = 1 if angle_to(weakest) > 0 else -1
    if not clear_line(seen, (x, y), place(way_round)):
        way_round = -way_round
    return place(way_round)


def sidestep(seen: Observation) -> Point | None:
    """A point to fly at to get out of a shot's way, if one is about to hit."""
    (x, y), (my_vx, my_vy) = seen.me.box.center, seen.me.velocity
    for shot in seen.shots:
        # Seen from my own hull, the shot is at (dx, dy) and moves by (vx, vy).
        dx, dy = shot.point[0] - x, shot.point[1] - y
        vx, vy = shot.velocity[0] - my_vx, shot.velocity[1] - my_vy
        speed = math.hypot(vx, vy) or 1
        seconds = -(dx * vx + dy * vy) / speed**2  # Until it is nearest.
        miss = (dx * vy - dy * vx) / speed  # How far to one side it passes.
        if shot.hostile and 0 < seconds < DODGE_TIME and abs(miss) < DODGE_ROOM:
            away = math.copysign(100 / speed, miss)
            return x - vy * away, y + vx * away
    return None
