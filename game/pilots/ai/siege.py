"""How a player's hull takes on a boss. It knows no boss by name: it goes by the gold marks that a player sees."""

import math

from game.collision import Box
from game.collision.segments import first_box_hit
from game.collision.shapes import Point
from game.content.constants import DT
from game.content.specs import Cannon
from game.pilots.ai.mind import Plan, Situation
from game.pilots.ai.perception import Sighting
from game.pilots.ai.routes import course_to, room_at
from game.sim.motion.movement import locked_sweep
from game.sim.parts.fitting import parts_of
from game.sim.vectors import ahead, bearing, wrap
from game.sim.walls import in_sight
from game.sim.world import Unit
from game.view.openings import Lure, lure_of, lures, open_edge, open_sides

_PRESSING = 240.0  # A lesser enemy this near is dealt with first.
_STAND_OFF = 170.0  # From the edge that it shoots at.
_SLANTS = (0.0, 0.7, -0.7)  # The ways out of an edge along which it looks for a place to stand.
_LEAST_SQUARE = 0.3  # The cosine of the flattest shot at an edge that is worth taking.
_BERTH = 70.0  # It passes this far outside a boss's parts.
_SIDESTEP = 150.0
_NOSE_FIRST = 130.0
_BANK_RANGE = 240.0
_LINED_UP = 0.16

Shot = tuple[Point, Sighting]  # A point to shoot at, and the unit that it moves with.


def besiege(now: Situation) -> Plan | None:
    """None if there is no boss, or something else is more pressing."""
    unit, world = now.unit, now.world
    boss = next(
        (each for each in world.units if each.spec.boss and each.team != unit.team and each.id in now.seen), None
    )
    if boss is None:
        return None
    family = [each for each in (boss, *parts_of(world, boss)) if each.id in now.seen]
    if now.distance < _PRESSING and not now.target.spec.hazard and all(each.id != now.target.id for each in family):
        return None
    siege = _Siege(now, family)
    marks = lures(world, boss, unit)
    if lure_of(boss) == "aim":
        return siege.bank(marks)
    return siege.bait(marks, boss) if marks else siege.flank()


class _Siege:
    def __init__(self, now: Situation, family: list[Unit]) -> None:
        self._now, self._family, self._here = now, family, now.unit.box.center
        delay = now.mind.skill.reaction
        self._boxes = [
            Box(now.seen[each.id].after(delay), each.box.half_size, now.seen[each.id].angle) for each in family
        ]
        self._center = self._boxes[0].center

    def flank(self) -> Plan:
        """Make for the nearest place from which an open edge shows."""
        floor, radius = self._now.world.floor, self._now.unit.radius
        stands = [
            (ahead(point, facing + slant, self._stand_off(index)), point, index)
            for index, point, facing in self._edges()
            for slant in _SLANTS
        ]
        stands.sort(key=lambda stand: math.dist(self._here, stand[0]))
        clear = (
            spot for spot, point, index in stands if room_at(floor, spot) > radius and self._shows(spot, point, index)
        )
        around = bearing(self._center, self._here) + 0.6 * self._now.mind.orbit
        return self._plan(next(clear, None) or ahead(self._center, around, 340), self._best_shot())

    def bait(self, marks: list[Lure], boss: Unit) -> Plan:
        """Wait before a mirror until the beam locks, and then wait beside it."""
        goal = min((mark.point for mark in marks), key=lambda point: math.dist(self._here, point))
        if locked_sweep(boss) is not None:
            off_line = wrap(bearing(self._center, self._here) - boss.box.angle)
            side = boss.box.angle + math.copysign(math.pi / 2, off_line)
            goal = ahead(ahead(self._center, boss.box.angle, math.dist(self._center, goal) - 50), side, _SIDESTEP)
        return self._plan(goal, self._best_shot())

    def bank(self, marks: list[Lure]) -> Plan:
        """Weave at one end of the boss, and fire at the mirror with the shortest way round."""
        end = 0.0 if self._here[0] > self._center[0] else math.pi
        goal = ahead(self._center, end + 0.3 * self._now.mind.orbit, _BANK_RANGE)
        paths = {mark.point: math.dist(self._here, mark.point) + math.dist(mark.point, self._center) for mark in marks}
        mirror = min(paths, key=paths.__getitem__, default=None)
        return self._plan(goal, (mirror, self._now.seen[self._family[0].id]) if mirror else self._best_shot())

    def _stand_off(self, index: int) -> float:
        """A trail sweeps the floor beside it, so it is given more room."""
        part = self._family[index]
        return _STAND_OFF * (1.7 if part.joint and part.joint.seat.joint == "trailing" else 1.0)

    def _edges(self) -> list[tuple[int, Point, float]]:
        return [
            (index, *open_edge(self._boxes[index], side))
            for index, each in enumerate(self._family)
            for side in open_sides(each)
        ]

    def _shows(self, origin: Point, point: Point, index: int) -> bool:
        return in_sight(self._now.world, origin, point) and not first_box_hit(origin, point, self._boxes, index)

    def _best_shot(self) -> Shot | None:
        """An open edge that it can see, or else a gun that can be shot off."""
        here = self._here
        edges = [
            (i, point) for i, point, facing in self._edges() if math.cos(bearing(point, here) - facing) > _LEAST_SQUARE
        ]
        guns = [(i, self._boxes[i].center) for i, each in enumerate(self._family) if each.joint and not each.sealed]
        planted = any(gun.weapon.lock for gun in self._now.unit.guns)  # Such a hull cannot spare a shot on the way.
        for choices in (edges,) if planted else (edges, guns):
            for index, point in sorted(choices, key=lambda choice: math.dist(here, choice[1])):
                if self._shows(here, point, index):
                    return point, self._now.seen[self._family[index].id]
        return None

    def _plan(self, goal: Point, shot: Shot | None) -> Plan:
        now, here = self._now, self._here
        unit, mind = now.unit, now.mind
        plan = Plan(
            self._way_round(goal), min(math.dist(here, goal) / 60, 1.0), bearing(here, self._center), routed=True
        )
        if shot:
            point, mover = shot
            speed = next((gun.weapon.speed for gun in unit.guns if isinstance(gun.weapon, Cannon)), math.inf)
            flight = math.dist(here, point) / speed * mind.skill.lead
            point = point[0] + mover.vx * flight, point[1] + mover.vy * flight
            direct = bearing(here, point)
            across = (mover.vy - unit.vy) * math.cos(direct) - (mover.vx - unit.vx) * math.sin(direct)
            plan.facing, plan.swing = direct + mind.aim_slip, across / max(math.dist(here, point), 60) * DT
            plan.fire_blind = abs(wrap(direct - unit.box.angle)) < _LINED_UP * 2
            plan.laser = abs(wrap(direct - unit.box.angle)) < _LINED_UP / 2
        elif math.dist(here, goal) > _NOSE_FIRST:
            plan.facing = plan.course  # A hull is faster ahead than sideways.
        plan.dash = mind.cunning and math.dist(here, goal) > 2 * _NOSE_FIRST
        return plan

    def _way_round(self, goal: Point) -> float:
        """Round the boss and its parts, if they are in the way."""
        now, here, center = self._now, self._here, self._center
        margin = now.unit.radius
        wide = [
            Box(box.center, (box.half_size[0] + margin, box.half_size[1] + margin), box.angle) for box in self._boxes
        ]
        if first_box_hit(here, goal, wide):
            around = bearing(center, here)
            reach = max(math.dist(center, box.center) + min(box.half_size) for box in self._boxes) + _BERTH
            way = math.copysign(0.6, wrap(bearing(center, goal) - around))
            goal = ahead(center, around + way, min(reach, 300))
        return course_to(now.world, now.unit, goal)
