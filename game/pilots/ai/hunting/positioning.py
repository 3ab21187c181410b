"""Picks where a hunter wants to be: off a weak edge, in the round's ring, on a pickup, or where it baits a laser."""

import math
from itertools import islice
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.specs import Beam
from game.pilots.ai.blackboard import Situation
from game.pilots.ai.hunting.targets import OpenEdge, Targets, is_line_open
from game.sim.border import is_inside, kept_inside
from game.sim.motion.routes import comfortable_radius, course_to, room_at
from game.sim.spawning.units import scaled
from game.sim.steering import hold_range, nearest, orbit_course
from game.sim.vectors import ahead, bearing, clamp, wrap
from game.view.openings import lure_of, lures

_STANDOFF = 95.0
# It waits for an opening far enough off to draw the enemy's attack, and a little toward the weak side.
_WAITING_RANGE, _WAITING_SLANT = 240.0, 0.6
_WAIT = 2.0  # Seconds that it expects to wait for an enemy to attack and stall.
_SLANTS = (0.0, 0.55, -0.55)  # Firing positions lie straight off an edge, and to each side of that.
_SAME_PREY, _SAME_OPENING = 0.65, 0.45  # These scale the cost of the enemy that it is already working on.
_TRIED = 10
_CLEARANCE = 55.0  # Between the two hulls while it goes round.
_FETCH = 420.0
_BAIT_WITHIN, _BAIT_BEHIND = 170.0, 130.0
_BANKING_RANGE = 300.0
_EASE_OFF = 150.0
_OUT_OF_THE_FIRE = 90.0


class Destination(NamedTuple):
    """A destination is where the hunter would fly if nothing were dangerous, as a course and a distance."""

    course: float
    distance: float
    flanking: float = 0.0  # Radians that are left to go round the prey.


def pick_prey(situation: Situation, targets: Targets) -> tuple[OpenEdge, Point] | None:
    """Returns the edge that falls soonest for its worth, counting the flight, and the place to shoot it from."""
    unit, here, board = situation.unit, situation.unit.box.center, situation.board
    pace, standoff = scaled(unit.spec.speed, unit.traits.speed) * unit.spec.slide or 1.0, _STANDOFF + unit.radius
    options = []
    for edge in targets.edges:
        # In a careless mood it takes whichever edge is nearest, however thick.
        seconds = edge.seconds * (1.6 if board.cunning else 0.9)
        enemy, seen_from = edge.enemy, bearing(edge.middle, here)
        for slant in _SLANTS:
            position = ahead(edge.middle, edge.facing + slant, standoff)
            around = abs(wrap(edge.facing + slant - seen_from))
            flight = (math.dist(here, position) + around * standoff / 2) / pace
            if around > 0.7 and enemy.spec.gives_openings and enemy.open_for < flight * 0.7 + 0.5:
                flight += _WAIT  # The enemy would turn to follow before the hunter got round.
                if not enemy.open_for:
                    position = _waiting_place(edge, seen_from)
            cost = (flight + seconds * (1 + abs(slant) / 3) + 0.5) / edge.worth
            if enemy.id == board.prey:
                cost *= _SAME_OPENING if enemy.open_for else _SAME_PREY
            options.append((cost, edge, position))
    options.sort(key=lambda option: option[0])
    room = comfortable_radius(unit)
    roomy = ((edge, position) for _, edge, position in options if room_at(situation.world.floor, position) >= room)
    cheapest = None
    for edge, position in islice(roomy, _TRIED):
        if is_line_open(situation, targets, position, edge.middle, but=edge.enemy.id):
            return edge, position
        cheapest = cheapest or (edge, position)
    return cheapest


def _waiting_place(edge: OpenEdge, seen_from: float) -> Point:
    slant = math.copysign(_WAITING_SLANT, wrap(edge.facing - seen_from))
    return ahead(edge.enemy.point, seen_from + slant, _WAITING_RANGE)


def pick_destination(
    situation: Situation, targets: Targets, prey: tuple[OpenEdge, Point] | None, banking: bool
) -> Destination:
    """Goes by priority: safety, a boss's lure, a pickup, the round's ring, baiting a laser, and then the prey."""
    if (
        errand := _safety(situation)
        or _lure(situation, targets)
        or _pickup(situation)
        or _goal_ring(situation, prey)
        or _bait(situation, targets)
    ):
        return _fly_to(situation, targets, errand)
    if banking:  # A bank is a fine shot, and its angle is lost by moving on.
        return Destination(situation.unit.box.angle, 0.0)
    if prey:
        return _fly_to(situation, targets, prey[1])
    if not situation.visible:
        return _fly_to(situation, targets, situation.target_point)
    # Only fodder is left. Circling at a distance draws it into a line.
    wanted = situation.unit.spec.ai.range
    closing = hold_range(situation.distance, wanted, _EASE_OFF)
    return Destination(orbit_course(situation.bearing, closing, situation.board.orbit * 0.6), wanted)


def _fly_to(situation: Situation, targets: Targets, goal: Point) -> Destination:
    """Makes for a point. If the prey's body lies between, go round it by the shorter way."""
    unit, here = situation.unit, situation.unit.box.center
    goal = kept_inside(situation.world.safe_zone, goal, _CLEARANCE)
    course, distance = course_to(situation.world, unit, goal), math.dist(here, goal)
    if (prey := situation.seen.get(situation.board.prey)) is None or abs(wrap(course - bearing(here, goal))) > 0.3:
        return Destination(course, distance)
    body = situation.seen.get(prey.holder_id, prey)
    pieces = [(enemy, point) for enemy, point in targets.hulls if body.id in (enemy.id, enemy.holder_id)]
    center = body.after(situation.board.skill.reaction)
    around = wrap(bearing(center, goal) - bearing(center, here))
    # How far out the body reaches on this side of it.
    ahead_of_me = bearing(center, here) + clamp(around, 0.5)
    extent = max(
        (math.dist(center, point) * math.cos(bearing(center, point) - ahead_of_me) + enemy.radius)
        for enemy, point in pieces
    )
    ring, away = min(extent, 260.0) + unit.radius + _CLEARANCE, math.dist(here, center)
    # The tangent to the ring, or a spiral out to it from inside.
    off_center = math.asin(ring / away) if away > ring else math.pi / 2 + (1 - away / ring) * 1.5
    if abs(around) < 0.5 or abs(wrap(course - bearing(here, center))) > off_center:
        return Destination(course, distance)
    return Destination(
        bearing(here, center) - math.copysign(off_center, around), distance, abs(around) * (away < 2 * ring)
    )


def _safety(situation: Situation) -> Point | None:
    """Returns the way back into the safe zone, if the hull is outside it."""
    here, zone = situation.unit.box.center, situation.world.safe_zone
    return None if is_inside(zone, here, situation.unit.radius) else kept_inside(zone, here, _OUT_OF_THE_FIRE)


def _pickup(situation: Situation) -> Point | None:
    here, unit = situation.unit.box.center, situation.unit
    hurt = unit.core < unit.full_core * 0.7
    best, least = None, _FETCH if situation.board.cunning else _FETCH * 0.7
    for pickup in situation.world.pickups:
        seeming = math.dist(here, pickup.box.center) * (0.4 if hurt and pickup.kind == "repair" else 1.0)
        if (
            seeming < least
            and not situation.board.restless
            and is_inside(situation.world.safe_zone, pickup.box.center, _CLEARANCE)
        ):
            best, least = pickup.box.center, seeming
    return best


def _goal_ring(situation: Situation, prey: tuple[OpenEdge, Point] | None) -> Point | None:
    """Returns the place in the round's ring that is nearest to where the hunter would attack from."""
    if (goal := situation.world.goal) is None or goal.unit:
        return None
    rather = prey[1] if prey else goal.point
    return ahead(goal.point, bearing(goal.point, rather), min(math.dist(goal.point, rather), goal.radius * 0.6))


def _lure(situation: Situation, targets: Targets) -> Point | None:
    """Returns where to be against a boss that is beaten with mirrors. A player is shown the same places."""
    here = situation.unit.box.center
    seen_boss = next((enemy for enemy, _ in targets.hulls if enemy.is_boss), None)
    if seen_boss is None or (boss := situation.world.unit(seen_boss.id)) is None:
        return None
    asked, marked = lure_of(boss), lures(situation.world, boss, situation.unit)
    if asked == "stand" and marked:
        return nearest(here, [lure.point for lure in marked])
    if asked == "aim":
        onward = 0.1 if marked else 0.6
        return ahead(seen_boss.point, bearing(seen_boss.point, here) + onward, _BANKING_RANGE)
    return None


def _bait(situation: Situation, targets: Targets) -> Point | None:
    """Returns a place nearby from which a common enemy's laser, aimed at the hunter, would hit another enemy."""
    if not situation.board.cunning:
        return None
    here, weapons = situation.unit.box.center, situation.world.content.weapons
    common = [enemy for enemy, _ in targets.hulls if not (enemy.is_part or enemy.is_boss)]
    for torch in common:
        is_aiming = abs(wrap(bearing(torch.point, here) - torch.angle)) < 0.5 and not torch.beams
        if is_aiming and any(isinstance(weapons[mount.weapon], Beam) for mount in torch.spec.mounts):
            for other in common:
                place = ahead(other.point, bearing(torch.point, other.point), _BAIT_BEHIND)
                if other is not torch and math.dist(here, place) < _BAIT_WITHIN:
                    return place
    return None
