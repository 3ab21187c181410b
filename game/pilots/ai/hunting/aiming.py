"""Picks what a hunter shoots: whatever is worth most for the time that it takes to turn to it and destroy it."""

import math
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from game.collision.shapes import Point
from game.pilots.ai.blackboard import AimPoint, Situation
from game.pilots.ai.hunting.targets import OpenEdge, Targets, is_line_open
from game.pilots.ai.perception import Sighting
from game.sim.vectors import bearing, mirrored, wrap
from game.view.banks import banks_to

_LEAST_EXPOSURE = 0.3  # From a flatter angle a shot would glance off.
_SETTLE = 0.25  # Seconds that any change of aim costs, besides the turn.
_SCATTER, _LEAST_SCATTER = 0.14, 12.0  # Shots spread over this share of their flight, and at least so far.
_STICKINESS = 1.35  # Without this, the aim would flit between targets of like value.
_TRIED = 5  # Lines of fire that are checked in one thought.
_BANKED_AT = 3  # It looks for banks at its prey, and at so many of the nearest hulls.
_OPENING_WITHIN = 450.0
_IN_THE_WAY, _IN_THE_WAY_ANGLE = 170.0, 0.7

_SMALL_WORTH, _SMALL_SECONDS = 0.2, 0.2
_PRESSING, _PRESSING_WITHIN = 0.9, 330.0  # More worth for fodder that is coming this way, the nearer it is.

_LASER_HALF_WIDTH = 16.0
_LASER_KILL = 1.8  # A laser charge destroys what the cannon would in about so many seconds.
_LASER_PLATED, _LASER_BOSS, _LASER_OPENING = 2.5, 4.0, 6.0  # In kills of fodder.
_COUNTER_WITHIN = 520.0
_TURN_BEFORE_LOCK, _TURN_ONCE_LOCKED = 1.4, 0.2  # The widest turns after which a counter is still in time.
_LASER_ASKS = (7.0, 5.5, 3.5)  # What a line must be worth with one charge in hand, two, and more.


class _AimOption(Struct, frozen=True, gc=False):
    value: float
    aim_point: AimPoint
    path: tuple[Point, ...]  # From the hunter to the aim point.


def pick_aim_point(situation: Situation, targets: Targets, prey: OpenEdge | None) -> AimPoint | None:
    """Scores every edge, small enemy and bank shot, and returns the best one that has a clear line of fire."""
    here = situation.unit.box.center
    busy = prey is not None and is_taking_opening(situation, prey) and not prey.enemy.locked
    if situation.unit.laser.charges:
        has_got_round = prey is not None and busy and prey.exposure(here) > 0
        counter = None if has_got_round else _counter(situation, targets)
        if aim_point := counter or _laser_line(situation, targets):
            return aim_point
    small, edges = targets.small, [edge for edge in targets.edges if not edge.wakes]
    if prey and is_taking_opening(situation, prey):  # Turning to anything else would lose the opening.
        small = [enemy for enemy in small if _is_in_the_way(situation, enemy)]
        edges = [edge for edge in edges if edge.enemy is prey.enemy]
    choices = [_at_small(situation, enemy) for enemy in small]
    choices += [_at_edge(situation, edge) for edge in edges if edge.exposure(here) > _LEAST_EXPOSURE]
    bankable = [prey.enemy] if prey else []
    if not busy:
        bankable += [enemy for enemy, _ in targets.hulls[:_BANKED_AT] if enemy not in bankable]
    for enemy in bankable:
        choices += _by_bank(situation, targets, enemy)
    choices.sort(key=lambda choice: -choice.value)
    in_reach = (choice for choice in choices if sum(map(math.dist, choice.path, choice.path[1:])) < targets.reach)
    for choice in islice(in_reach, _TRIED):
        aim_point, path = choice.aim_point, choice.path
        if is_line_open(situation, targets, path[-2], path[-1], but=aim_point.unit) and (
            len(path) == 2 or is_line_open(situation, targets, here, path[1])
        ):
            return aim_point
    return None


def is_taking_opening(situation: Situation, prey: OpenEdge) -> bool:
    """Whether the prey is stalled, and near enough for the hunter to get at it in time."""
    return prey.enemy.open_for > _SETTLE and math.dist(situation.unit.box.center, prey.middle) < _OPENING_WITHIN


def _is_in_the_way(situation: Situation, enemy: Sighting) -> bool:
    box = situation.unit.box
    is_ahead = abs(wrap(bearing(box.center, enemy.point) - box.angle)) < _IN_THE_WAY_ANGLE
    return is_ahead and math.dist(box.center, enemy.point) < _IN_THE_WAY


def _value(situation: Situation, enemy: Sighting, aim: Point, width: float, worth: float, seconds: float) -> float:
    """Returns worth per second, counting the turn and the shots that would miss a target so narrow and so far."""
    unit, here, last = situation.unit, situation.unit.box.center, situation.board.plan.aim_point
    turn = abs(wrap(bearing(here, aim) - unit.box.angle)) / (unit.turn_rate or 1.0)
    hit_chance = min(width / (math.dist(here, aim) * _SCATTER + _LEAST_SCATTER), 1.0)
    value = worth / (turn + _SETTLE + seconds / hit_chance)
    return value * _STICKINESS if last and last.unit == enemy.id else value


def _at_small(situation: Situation, enemy: Sighting) -> _AimOption:
    here, point = situation.unit.box.center, enemy.after(situation.board.skill.reaction)
    worth = _SMALL_WORTH
    if enemy.vx * (here[0] - point[0]) + enemy.vy * (here[1] - point[1]) >= 0:
        worth += _PRESSING * max(1 - math.dist(here, point) / _PRESSING_WITHIN, 0.0)
    value = _value(situation, enemy, point, 2 * enemy.radius, worth, _SMALL_SECONDS)
    return _AimOption(value, AimPoint(enemy.id, (0.0, 0.0), enemy.radius), (here, point))


def _at_edge(situation: Situation, edge: OpenEdge) -> _AimOption:
    here = situation.unit.box.center
    width = edge.length * edge.exposure(here)
    value = _value(situation, edge.enemy, edge.middle, width, edge.worth, edge.seconds)
    return _AimOption(value, AimPoint(edge.enemy.id, _offset_of(situation, edge), width / 2), (here, edge.middle))


def _by_bank(situation: Situation, targets: Targets, enemy: Sighting) -> Iterator[_AimOption]:
    here, harder = situation.unit.box.center, 1 + situation.unit.traits.bank_damage
    if not (edges := [edge for edge in targets.edges if edge.enemy is enemy]):
        return
    for bounce, facing in banks_to(situation.world, situation.unit, enemy.point):
        edge = min(edges, key=lambda edge: edge.trick_seconds / max(edge.exposure(bounce), 0.01))
        if (exposure := edge.exposure(bounce)) > _LEAST_EXPOSURE:
            width, image = edge.length * exposure, mirrored(edge.middle, bounce, facing)
            value = _value(situation, edge.enemy, image, width, edge.worth, edge.trick_seconds / harder)
            aim_point = AimPoint(edge.enemy.id, _offset_of(situation, edge), width / 2, (bounce, facing))
            yield _AimOption(value, aim_point, (here, bounce, edge.middle))


def _offset_of(situation: Situation, edge: OpenEdge) -> Point:
    x, y = edge.enemy.after(situation.board.skill.reaction)
    return edge.middle[0] - x, edge.middle[1] - y


def _counter(situation: Situation, targets: Targets) -> AimPoint | None:
    """Returns an aim point on the enemy that is winding up an attack and needs the least turn, if it is in time."""
    here, heading = situation.unit.box.center, situation.unit.box.angle
    turns = [
        (abs(wrap(bearing(here, point) - heading)), point, enemy)
        for enemy, point in targets.hulls
        if enemy.threat is not None and enemy.spec.gives_openings and math.dist(here, point) < _COUNTER_WITHIN
    ]
    for turn, point, enemy in sorted(turns, key=lambda each: each[0]):
        in_time = turn < (_TURN_ONCE_LOCKED if enemy.locked else _TURN_BEFORE_LOCK)
        if in_time and is_line_open(situation, targets, here, point, but=enemy.id):
            return AimPoint(enemy.id, (0.0, 0.0), enemy.radius * 0.7, laser=True, counter=True)
    return None


def _laser_line(situation: Situation, targets: Targets) -> AimPoint | None:
    """Returns an aim point on the line that would burn the most, ahead and behind, if that is worth a charge."""
    unit, here, late = situation.unit, situation.unit.box.center, situation.board.skill.reaction
    victims = [
        (enemy.after(late), 1.0, AimPoint(enemy.id, (0.0, 0.0), enemy.radius, laser=True)) for enemy in targets.small
    ]
    for edge in targets.edges:
        if worth := _laser_worth(edge, here):
            aim_point = AimPoint(edge.enemy.id, _offset_of(situation, edge), edge.length / 3, laser=True)
            victims.append((edge.middle, worth, aim_point))

    polar = [(bearing(here, point), math.dist(here, point), worth) for point, worth, _ in victims]
    reach = _LASER_HALF_WIDTH + unit.traits.beam_width
    best, most = None, _LASER_ASKS[min(unit.laser.charges, len(_LASER_ASKS)) - 1]
    for (line, _, _), (point, _, aim_point) in zip(polar, victims, strict=True):
        burnt = sum([worth for angle, far, worth in polar if abs(math.sin(angle - line)) * far < reach + far * 0.04])
        burnt -= abs(math.remainder(line - unit.box.angle, math.pi))  # A line may be gone by the end of a long turn.
        if burnt > most and is_line_open(situation, targets, here, point, but=aim_point.unit):
            best, most = aim_point, burnt
    return best


def _laser_worth(edge: OpenEdge, here: Point) -> float:
    """What a laser through this edge is worth. It is worth most where it takes an opening that a shot could not."""
    exposure = edge.exposure(here)
    if edge.trick_seconds < edge.seconds and edge.enemy.open_for > _SETTLE and exposure > 0.45:
        return _LASER_OPENING
    if exposure < 0.7:
        return 0.0
    if edge.enemy.vital or edge.enemy.is_boss:
        return _LASER_BOSS
    return _LASER_PLATED if edge.seconds < _LASER_KILL else 0.0
