"""Where a hunter wants to be: off a weak edge, in the round's ring, on a pickup, or where it baits a laser."""

import math
from itertools import islice
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.specs import Beam
from game.pilots.ai.hunting.edges import Edge, Foes, is_line_open
from game.pilots.ai.mind import Situation
from game.pilots.ai.routes import comfortable_radius, course_to, room_at
from game.sim.safe_zone import is_inside, kept_inside
from game.sim.spawning.units import scaled
from game.sim.vectors import ahead, bearing, clamp, wrap
from game.view.openings import lure_of, lures

_STANDOFF = 120.0  # Near enough to go round faster than an enemy turns.
_SLANTS = (0.0, 0.8, -0.8)  # Stations lie straight off an edge, and to each side of that.
_SAME_PREY = 0.65  # Scales the cost of the enemy that it is already working on.
_TRIED = 10
_CLEARANCE = 55.0  # Between the two hulls while it goes round.
_FETCH = 420.0
_BAIT_WITHIN, _BAIT_BEHIND = 170.0, 130.0
_BANKING_RANGE = 300.0
_OUT_OF_THE_FIRE = 90.0


class Destination(NamedTuple):
    course: float
    distance: float
    flanking: float = 0.0  # Radians that are left to go round the prey.


def pick_prey(now: Situation, foes: Foes) -> tuple[Edge, Point] | None:
    """The edge that falls soonest for its worth, counting the flight there, and the place to shoot it from."""
    unit, here, mind = now.unit, now.unit.box.center, now.mind
    pace, standoff = scaled(unit.spec.speed, unit.traits.speed) * unit.spec.slide or 1.0, _STANDOFF + unit.radius
    options = []
    for edge in foes.edges:
        # In a careless mood it takes whichever edge is nearest, however thick.
        seconds = edge.seconds * (1.6 if mind.cunning else 0.9)
        seen_from = bearing(edge.middle, here)
        for slant in _SLANTS:
            station = ahead(edge.middle, edge.facing + slant, standoff)
            around = abs(wrap(edge.facing + slant - seen_from))
            flight = (math.dist(here, station) + around * standoff / 2) / pace
            cost = (flight + seconds * (1 + abs(slant) / 3) + 0.5) / edge.worth
            options.append((cost * _SAME_PREY if edge.enemy.id == mind.prey else cost, edge, station))
    options.sort(key=lambda option: option[0])
    room = comfortable_radius(unit)
    roomy = ((edge, station) for _, edge, station in options if room_at(now.world.floor, station) >= room)
    cheapest = None
    for edge, station in islice(roomy, _TRIED):
        if is_line_open(now, foes, station, edge.middle, but=edge.enemy.id):
            return edge, station
        cheapest = cheapest or (edge, station)
    return cheapest


def pick_destination(now: Situation, foes: Foes, prey: tuple[Edge, Point] | None) -> Destination:
    if errand := _safety(now) or _lure(now, foes) or _pickup(now) or _goal_ring(now, prey) or _bait(now, foes):
        return _fly_to(now, foes, errand)
    if prey:
        return _fly_to(now, foes, prey[1])
    if not now.visible:
        return _fly_to(now, foes, now.target_point)
    # Only fodder is left. Circling at a distance draws it into a line.
    closing = clamp((now.distance - now.unit.spec.range) / now.unit.spec.range * 2)
    return Destination(now.bearing + math.atan2(now.mind.orbit * 0.6, closing), now.unit.spec.range)


def _fly_to(now: Situation, foes: Foes, goal: Point) -> Destination:
    """Make for a point. If the prey's body lies between, go round it by the shorter way."""
    unit, here = now.unit, now.unit.box.center
    goal = kept_inside(now.world.safe_zone, goal, _CLEARANCE)
    course, distance = course_to(now.world, unit, goal), math.dist(here, goal)
    if (prey := now.seen.get(now.mind.prey)) is None or abs(wrap(course - bearing(here, goal))) > 0.3:
        return Destination(course, distance)
    body = now.seen.get(prey.holder, prey)
    pieces = [(enemy, point) for enemy, point in foes.hulls if body.id in (enemy.id, enemy.holder)]
    center = body.after(now.mind.skill.reaction)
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


def _safety(now: Situation) -> Point | None:
    """The way out of a border that burns."""
    here, zone = now.unit.box.center, now.world.safe_zone
    return None if is_inside(zone, here, now.unit.radius) else kept_inside(zone, here, _OUT_OF_THE_FIRE)


def _pickup(now: Situation) -> Point | None:
    here, unit = now.unit.box.center, now.unit
    hurt = unit.core < unit.full_core * 0.7
    best, least = None, _FETCH if now.mind.cunning else _FETCH * 0.7
    for pickup in now.world.pickups:
        seeming = math.dist(here, pickup.box.center) * (0.4 if hurt and pickup.kind == "repair" else 1.0)
        if seeming < least and not now.mind.restless and is_inside(now.world.safe_zone, pickup.box.center, _CLEARANCE):
            best, least = pickup.box.center, seeming
    return best


def _goal_ring(now: Situation, prey: tuple[Edge, Point] | None) -> Point | None:
    """The place in the round's ring that is nearest to where it would rather be."""
    if (goal := now.world.goal) is None or goal.unit:
        return None
    rather = prey[1] if prey else goal.point
    return ahead(goal.point, bearing(goal.point, rather), min(math.dist(goal.point, rather), goal.radius * 0.6))


def _lure(now: Situation, foes: Foes) -> Point | None:
    """Where a boss that is beaten by mirrors asks it to be. The field marks these places for a player too."""
    here = now.unit.box.center
    seen_boss = next((enemy for enemy, _ in foes.hulls if enemy.spec.boss), None)
    if seen_boss is None or (boss := now.world.unit(seen_boss.id)) is None:
        return None
    asked, marked = lure_of(boss), lures(now.world, boss, now.unit)
    if asked == "stand" and marked:
        return min((lure.point for lure in marked), key=lambda point: math.dist(here, point))
    if asked == "aim":
        onward = 0.1 if marked else 0.6
        return ahead(seen_boss.point, bearing(seen_boss.point, here) + onward, _BANKING_RANGE)
    return None


def _bait(now: Situation, foes: Foes) -> Point | None:
    """A place nearby from which a common enemy's laser, aimed at the hunter, would cross one of its own side."""
    if not now.mind.cunning:
        return None
    here, weapons = now.unit.box.center, now.world.content.weapons
    common = [enemy for enemy, _ in foes.hulls if not (enemy.holder or enemy.spec.boss)]
    for torch in common:
        is_aiming = abs(wrap(bearing(torch.point, here) - torch.angle)) < 0.5 and not torch.beams
        if is_aiming and any(isinstance(weapons[mount.weapon], Beam) for mount in torch.spec.mounts):
            for other in common:
                place = ahead(other.point, bearing(torch.point, other.point), _BAIT_BEHIND)
                if other is not torch and math.dist(here, place) < _BAIT_WITHIN:
                    return place
    return None
