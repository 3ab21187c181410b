"""Picks the hunter's course by context steering: a ring of courses is tried, each is priced by what it would run into,
and the cheapest wins. Fleeing the worst danger alone would often lead into the next one.

Points and velocities are complex numbers here, so that numpy can try every course against every threat at once.
"""

import cmath
import math
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.content.constants import TICK_RATE
from game.content.specs import Cannon
from game.pilots.ai.avoidance import WARNING_HEED
from game.pilots.ai.blackboard import Situation
from game.pilots.ai.hunting.positioning import Destination
from game.pilots.ai.hunting.targets import Targets
from game.pilots.ai.perception import Sighting, is_under_fire, noticed_shots
from game.sim.border import is_inside
from game.sim.floor import CELL
from game.sim.motion.movement import REVERSE
from game.sim.motion.routes import comfortable_radius, room_at
from game.sim.spawning.units import scaled
from game.sim.steering import arrive

_TURNS = np.radians([0, 25, -25, 55, -55, 90, -90, 120, -120, 150, -150, 180])  # From the wanted course.
_DETOURS = (1 - np.cos(_TURNS)) / 2
_AHEAD = 0.5  # Seconds.
_LOOKS = np.array([[0.35], [0.6]])  # When a course is checked against warnings: about when a locked attack arrives.
_WALL_LOOKS = (0.12, 0.3)  # And against walls.
_MOMENTUM = 0.4  # The share of that time for which a hull still flies as it does now.
_MARGIN = 22.0  # A near miss costs less the wider it is, and nothing at this width.
_ARRIVED = 110.0  # Nearer to its destination than this, a detour costs less.

# Prices, where flying straight away from the wanted course costs 1.
_SHOT, _STING, _HULL, _WALL, _LINE, _BEAM = 2.2, 1.3, 0.9, 1.2, 3.5, 5.0
_WEDGE_DEPTH = 90.0  # This far inside a wedge, the price has doubled. The slope leads out by the nearer edge.
_MINE_BURST = 110.0
_NOTICED_WITHIN = 420.0

Velocities = NDArray[np.complex128]


class Move(NamedTuple):
    """A move is the course that won, with the dangers that decide whether to dash and whether to fire."""

    course: float
    effort: float
    danger: float  # What even the best course would run into.
    danger_at_rest: float


class _WarningLine(NamedTuple):
    """A warning line is the path of a beam, a shot or a charge that an enemy has announced."""

    origin: complex
    turn_back: complex  # Multiplying by this turns the line onto the real axis.
    sweep: float  # How far to each side it fans out, or can still turn.
    half_width: float
    price: float


def choose_move(situation: Situation, targets: Targets, destination: Destination) -> Move:
    """Prices each course, and standing still, by its detour from the destination plus its danger."""
    unit = situation.unit
    courses = destination.course + _TURNS
    wanted = np.concatenate((np.exp(1j * courses) * _top_speeds(situation, courses), [0]))  # The last stands still.
    velocities = np.asarray(wanted * (1 - _MOMENTUM) + complex(unit.vx, unit.vy) * _MOMENTUM)

    eagerness = arrive(destination.distance, _ARRIVED)
    detour = np.concatenate((_DETOURS * eagerness + (1 - eagerness) * 0.3, [eagerness * 0.55]))
    danger = _collisions(situation, targets, velocities) + _warnings(situation, targets, velocities)
    best = int((detour + danger + _walls(situation, velocities)).argmin())
    if best == len(courses):
        return Move(destination.course, 0.0, float(danger[best]), float(danger[-1]))
    return Move(float(courses[best]), 1.0, float(danger[best]), float(danger[-1]))


def is_dash_clear(situation: Situation, targets: Targets, course: float) -> bool:
    """Whether a dash that way would keep out of walls and of the warnings that the pilot has noticed."""
    spec = situation.unit.spec
    velocity = np.array([cmath.rect(spec.dash.speed * spec.dash.time * 1.3 / _AHEAD, course)])
    return bool(_walls(situation, velocity)[0] == 0 and _warnings(situation, targets, velocity)[0] < _BEAM / 2)


def _top_speeds(situation: Situation, courses: NDArray[np.float64]) -> NDArray[np.float64]:
    """Returns the hull's top speed on each course. It is slower sideways and backward."""
    spec, off_nose = situation.unit.spec, courses - situation.unit.box.angle
    forward = np.cos(off_nose)
    slowness = np.hypot(np.where(forward > 0, forward, forward / REVERSE), np.sin(off_nose) / max(spec.slide, 0.1))
    return np.asarray(scaled(spec.speed, situation.unit.traits.speed) * situation.board.skill.pace / slowness)


def _collisions(situation: Situation, targets: Targets, velocities: Velocities) -> NDArray[np.float64]:
    """Prices each velocity by how near and how soon enemies and shots would pass."""
    unit, board = situation.unit, situation.board
    late, here = board.skill.reaction, complex(*unit.box.center)
    # Each threat is its place, its velocity, its radius and its price.
    threats = [
        (complex(*enemy.after(late)), complex(enemy.vx, enemy.vy), _reach_of(enemy), _STING) for enemy in targets.small
    ]
    threats += [(complex(*point), complex(each.vx, each.vy), each.radius * 0.8, _HULL) for each, point in targets.hulls]
    threats = [threat for threat in threats if abs(threat[0] - here) < _NOTICED_WITHIN]
    if board.rng.random() < board.skill.dodge:
        threats += [
            (place, complex(shot.dx, shot.dy) * TICK_RATE, 0.0, _SHOT)
            for shot in noticed_shots(situation.world, unit.team, late)
            if abs((place := complex(shot.x, shot.y)) - here) < _NOTICED_WITHIN
        ]
    if not threats:
        return np.zeros(len(velocities))
    places, speeds, radii, prices = np.fromiter(chain.from_iterable(threats), complex).reshape(-1, 4).T
    # Seen from the hull, a threat at p moves at w. It is nearest after -(p . w) / |w|^2.
    p, w = places - here, speeds - velocities[:, None]
    when = _within(-(p * w.conj()).real / (np.abs(w) ** 2 + 1.0), 0.05, _AHEAD)
    gap = np.abs(p + w * when) - radii.real - unit.radius * 0.85
    return np.asarray((_within(1 - gap / _MARGIN, 0.0, 1.5) * (1.25 - when / _AHEAD * 0.75)) @ prices.real)


def _within(values: NDArray[np.float64], least: float, most: float) -> NDArray[np.float64]:
    """Clamps the values. `np.clip` takes three times as long over so few."""
    return np.minimum(np.maximum(values, least), most)


def _reach_of(enemy: Sighting) -> float:
    return _MINE_BURST if enemy.is_hazard else enemy.radius


def notice_warnings(situation: Situation, targets: Targets) -> None:
    """A warning takes a moment to notice, and is then kept in mind for as long as it lasts."""
    board, chance = situation.board, WARNING_HEED * situation.board.skill.dodge
    warning = [enemy.id for enemy, _ in targets.hulls if enemy.threat is not None]
    board.heeded = tuple(enemy for enemy in warning if enemy in board.heeded or board.rng.random() < chance)


def _warnings(situation: Situation, targets: Targets, velocities: Velocities) -> NDArray[np.float64]:
    """Prices each velocity by how deep it leads into the warnings that the pilot has noticed."""
    unit, prices = situation.unit, np.zeros(len(velocities))
    if not (lines := _heeded_lines(situation, targets)):
        return prices
    # The three axes are the line, the look and the course.
    origin, turn_back, sweep, half_width, price = np.array(lines).T[:, :, None, None]
    local = (complex(*unit.box.center) + velocities * _LOOKS - origin) * turn_back
    inward = np.maximum(sweep.real - np.abs(np.angle(local)), -math.pi / 2)
    depth = np.sin(inward) * np.abs(local) + half_width.real + unit.radius + _MARGIN
    inside = _within(depth / _MARGIN, 0.0, 1.0) + np.maximum(depth, 0) / _WEDGE_DEPTH
    return sum(price.real[:, 0] * ((inside[:, 0] + inside[:, 1]) / 2), prices)


def _heeded_lines(situation: Situation, targets: Targets) -> list[_WarningLine]:
    """A plated enemy's line is ignored until it locks, since it would only follow an earlier dodge."""
    lines = []
    for enemy, center in targets.hulls:
        if enemy.id not in situation.board.heeded or (enemy.spec.gives_openings and not enemy.locked):
            continue
        aims = [(beam.mount.angle, sweep, beam.half_width, _BEAM) for beam, sweep in enemy.beams]
        aims += [
            (beam.mount.angle + 180, sweep, beam.half_width, _BEAM) for beam, sweep in enemy.beams if beam.both_ways
        ]
        if not aims and is_under_fire(situation.world, center, situation.unit.box.center):
            for mount in () if enemy.rival else enemy.spec.mounts:  # A rival's cannon never locks.
                if isinstance(cannon := situation.world.content.weapons[mount.weapon], Cannon):
                    fan = math.radians(cannon.spacing) * (cannon.pellets - 1) / 2
                    aims.append((mount.angle, fan, 0.0, _LINE))
            if enemy.spec.dash.warning:
                aims.append((0.0, 0.0, enemy.spec.width / 2, _LINE))
        for degrees, sweep, half_width, price in aims:
            turn_back = cmath.rect(1, -enemy.angle - math.radians(degrees))
            lines.append(_WarningLine(complex(*center), turn_back, sweep, half_width, price))
    return lines


def _walls(situation: Situation, velocities: Velocities) -> NDArray[np.float64]:
    """Prices each velocity by the walls that it would meet. The edge of the safe zone counts as a wall."""
    floor, (x, y) = situation.world.floor, situation.unit.box.center
    room = room_at(floor, (x, y))
    needed, prices, courses = (
        min(comfortable_radius(situation.unit), room),
        np.zeros(len(velocities)),
        velocities.tolist(),
    )
    if zone := situation.world.safe_zone:
        ends = [(x + velocity.real * _AHEAD, y + velocity.imag * _AHEAD) for velocity in courses]
        prices += [0.0 if is_inside(zone, end) else _WALL for end in ends]
    for seconds in _WALL_LOOKS:
        if max(map(abs, courses)) * seconds + 2 * CELL < room - needed:
            continue  # No course gets near a wall so soon.
        for number, velocity in enumerate(courses):
            if room_at(floor, (x + velocity.real * seconds, y + velocity.imag * seconds)) < needed:
                prices[number] += _WALL
    return prices
