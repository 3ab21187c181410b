"""The enemies as a hunter sees them: edges of hulls, each with the time that it takes to shoot through."""

import math
from dataclasses import dataclass

from game.collision import Box
from game.collision.segments import line_entry
from game.collision.shapes import SIDES, Point, unchecked_box
from game.content.specs import Beam, Cannon
from game.pilots.ai.blackboard import Situation
from game.pilots.ai.perception import Sighting, line_of_fire
from game.sim.combat.openings import is_weak_side
from game.sim.spawning.units import scaled
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing, edge_middle

_SHARE_THAT_HITS = 0.6
_LONGEST_KILL = 2.0  # Seconds. A boss's core takes far longer, and is still the thing to shoot.
_SURPRISE = 0.3  # Seconds that it takes to land the first bank, before the second catches the enemy off guard.
_INSET = 3.0  # An aim point lies this far inside its edge, so that a line to it crosses the edge.
_NEAREST = 7  # A pilot studies the plates of only so many enemies, besides a boss.

# What a kill is worth, where a common plated enemy is 1.
_VITAL, _QUARRY, _HELPER, _SPARE_PART = 2.0, 3.0, 1.6, 0.9
_OPEN = 1.6  # An opening does not last, so it multiplies the worth of a kill.


@dataclass(slots=True)
class OpenEdge:
    """An open edge is a side of an enemy's hull that can be hurt: it is neither sealed nor a mirror."""

    enemy: Sighting
    middle: Point
    facing: float  # The direction straight out of the edge.
    length: float
    seconds: float  # Of steady fire, to destroy the enemy through it.
    trick_seconds: float  # The same for a bank or a laser, which can take an opening through a flank.
    wakes: bool  # A straight shot at it would end the enemy's stall.
    worth: float

    def exposure(self, viewer: Point) -> float:
        """Returns 1 for a viewer straight in front of the edge, 0 for one along it, and less from behind."""
        return math.cos(bearing(self.middle, viewer) - self.facing)


@dataclass(slots=True)
class Targets:
    """The targets are all the enemies that a hunter sees in one thought, sorted by how they must be attacked."""

    edges: list[OpenEdge]
    small: list[Sighting]  # Fodder and mines, which die to a hit on any side.
    hulls: list[tuple[Sighting, Point]]  # All the rest, which block a shot, and where each is by now. Nearest first.
    reach: float  # Of the hunter's gun.


def find_targets(situation: Situation) -> Targets:
    here, late, team = situation.unit.box.center, situation.board.skill.reaction, situation.unit.team
    small, hulls = [], []
    for enemy in situation.seen.values():
        if enemy.team == team:
            continue
        if enemy.spec.fodder or (enemy.is_hazard and not enemy.is_part):
            small.append(enemy)
        else:
            hulls.append((enemy, enemy.after(late)))
    hulls.sort(key=lambda hull: math.dist(here, hull[1]))
    firepower, reach = _main_gun(situation.unit)
    opening = situation.world.content.rules.hits.opening
    edges = []
    for rank, (enemy, center) in enumerate(hulls):
        worth = _worth(situation, enemy)
        if rank < _NEAREST or worth >= _VITAL:
            edges += _open_edges(
                enemy, _box_at(enemy, center), worth, firepower, opening, situation.unit.traits.pry > 0
            )
    return Targets(edges, small, hulls, reach)


def is_line_open(situation: Situation, targets: Targets, start: Point, end: Point, but: int = 0) -> bool:
    """Whether a shot gets from start to end, with no lasting wall in the way, nor any hull but the one named."""
    if line_of_fire(situation.world, start, end) == "blocked":
        return False
    length = math.dist(start, end)
    for enemy, center in targets.hulls:
        is_near = math.dist(start, center) + math.dist(center, end) < length + 2 * enemy.radius
        if is_near and enemy.id != but and line_entry(start, end, _box_at(enemy, center)):
            return False
    return True


def _box_at(enemy: Sighting, center: Point) -> Box:
    return unchecked_box(center, (enemy.spec.length / 2, enemy.spec.width / 2), enemy.angle)


def _open_edges(
    enemy: Sighting, box: Box, worth: float, firepower: float, opening: float, pries: bool
) -> list[OpenEdge]:
    core_seconds = min(enemy.core_share * enemy.spec.core / firepower, _LONGEST_KILL)
    edges = []
    for index, side in enumerate(SIDES):
        plate = enemy.plates[index]
        if side in enemy.sealed or (side == "front" and enemy.mirror) or (plate and side in enemy.spec.tricks.mirrors):
            continue
        middle, facing = edge_middle(box, side)
        length, seconds = 2 * box.half_size[1 - index % 2], core_seconds + plate / firepower
        trick_seconds, wakes = seconds, False
        if enemy.spec.gives_openings and is_weak_side(enemy.full_plates, index, trick_shot=True):
            trick_seconds = seconds / opening + (0.0 if enemy.open_for else _SURPRISE)
        if enemy.open_for:
            if is_weak_side(enemy.full_plates, index, trick_shot=pries):
                seconds = trick_seconds
            else:
                wakes = plate > 0
        middle = ahead(middle, facing, -_INSET)
        edges.append(OpenEdge(enemy, middle, facing, length, seconds, trick_seconds, wakes, worth))
    return edges


def _worth(situation: Situation, enemy: Sighting) -> float:
    if situation.world.goal and situation.world.goal.unit == enemy.id:
        return _QUARRY
    if enemy.vital or enemy.is_boss:
        return _VITAL
    if enemy.is_part:
        return _SPARE_PART
    # An enemy that mends or launches others makes more work for as long as it lives.
    worth = _HELPER if enemy.spec.ai.tactic in ("mend", "roam") else 1.0
    return worth * _OPEN if enemy.open_for else worth


def _main_gun(unit: Unit) -> tuple[float, float]:
    """Returns the damage a second that the fire button lands, and how far its cannon reaches."""
    firepower, reach = 0.0, 0.0
    for gun in unit.guns:
        weapon = gun.weapon
        if gun.mount.trigger != "fire":
            continue
        if isinstance(weapon, Cannon):
            firepower = max(firepower, weapon.damage * weapon.pellets / max(weapon.cooldown, 0.05))
            reach = max(reach, weapon.reach)
        elif isinstance(weapon, Beam):
            firepower = max(firepower, weapon.damage * weapon.burn / (weapon.warning + weapon.burn + weapon.cooldown))
    return scaled(firepower or 1.0, unit.traits.damage + unit.traits.fire_rate) * _SHARE_THAT_HITS, reach or math.inf
