"""Decides what a bot may see of the world: as much as the built-in `ace`, and as late."""

import math
from collections import deque
from typing import NamedTuple

from game.bots.observation import Beam, Me, Observation, Pickup, Plates, Shot, Threat, Wall
from game.bots.observation import Unit as SeenUnit
from game.collision import Box
from game.content.constants import DT, TICK_RATE, ticks
from game.content.specs import Cannon, Content, Team
from game.sim.combat.stalls import ticks_open
from game.sim.unit import Unit
from game.sim.world import Wall as WorldWall
from game.sim.world import World
from game.view.forecast import warnings
from game.view.snapshot import beam_views
from game.view.views import BeamView, WarningView

BEST_PILOT = "ace"


class _PastTick(NamedTuple):
    """A past tick holds the things that a bot sees late."""

    units: list[tuple[Team, SeenUnit]]
    beams: tuple[BeamView, ...]
    warnings: list[WarningView]


_NOTHING = _PastTick([], (), [])


class Observer:
    """The observer serves all the bots of a match. Before a tick, call `look`, each `observation`, and `remember`."""

    def __init__(self, content: Content) -> None:
        self._delay = max(ticks(content.pilots[BEST_PILOT].reaction), 1)
        self._history: deque[_PastTick] = deque(maxlen=self._delay)
        self._wall_poses: list[tuple[Box, float]] = []
        self.walls: list[Wall] = []  # A new list whenever they change.

    def look(self, world: World) -> None:
        """Notes the walls, and forgets the last round when a new one starts."""
        if world.tick == 0:
            self._history.clear()
            self._wall_poses = []
        if (poses := [(wall.box, wall.spin) for wall in world.walls]) != self._wall_poses:
            self._wall_poses = poses
            self.walls = [_seen_wall(wall) for wall in world.walls]

    def observation(self, world: World, unit: Unit, tick: int) -> Observation:
        """Returns what this unit's bot sees. The walls are left out, since they are sent only when they change."""
        late = self._history[0] if len(self._history) == self._delay else _NOTHING
        team, here = unit.team, unit.box.center
        others = sorted(late.units, key=lambda each: math.dist(each[1].box.center, here))
        noticed = [shot for shot in world.shots if shot.straight >= self._delay]
        can_dash = bool(unit.spec.dash.speed) and not unit.dash.wait
        return Observation(
            tick=tick,
            me=Me(*_fields(unit), _shot_speed(unit), unit.laser.charges, can_dash, unit.spec.slide),
            allies=tuple([other for side, other in others if side == team and other.id != unit.id]),
            enemies=tuple([other for side, other in others if side != team]),
            shots=tuple([Shot((s.x, s.y), (s.dx * TICK_RATE, s.dy * TICK_RATE), s.team != team) for s in noticed]),
            beams=tuple([Beam(beam.path, beam.half_width, beam.team != team) for beam in late.beams]),
            warnings=tuple([_threat(each, team) for each in late.warnings]),
            walls=(),
            pickups=tuple([Pickup(pickup.kind, pickup.box) for pickup in world.pickups]),
            delay=self._delay * DT,
            safe_zone=world.safe_zone,
            goal=world.goal.point if world.goal else None,
        )

    def remember(self, world: World) -> None:
        """Stores this tick for later. No bot needs it yet, so it is done while they think."""
        announced = [each for unit in world.units for each in warnings(world, unit, armed=False)]
        units = [(unit.team, SeenUnit(*_fields(unit), open_for=ticks_open(unit) * DT)) for unit in world.units]
        self._history.append(_PastTick(units, beam_views(world), announced))


def _threat(warning: WarningView, team: Team) -> Threat:
    """Bots are promised four kinds of threat, so a fan reaches them as shots and a launch as a burst."""
    kind, path = ("burst", warning.path[-1:]) if warning.kind == "launch" else (warning.kind, warning.path)
    return Threat("shot" if kind == "fan" else kind, path, warning.progress, warning.team != team, warning.locked)


def _fields(unit: Unit) -> tuple[int, str, Box, tuple[float, float], float, Plates, float, bool]:
    spec = unit.spec
    return (
        unit.id,
        spec.name,
        unit.box,
        (unit.vx, unit.vy),
        unit.turn_rate,
        Plates(*unit.plates),
        unit.core,
        spec.role.hazard,
    )


def _shot_speed(unit: Unit) -> float:
    for gun in unit.guns:
        if isinstance(gun.weapon, Cannon):
            return gun.weapon.speed
    return math.inf


def _seen_wall(wall: WorldWall) -> Wall:
    """A venue's own wall takes the plain kind that is most like it, so that a bot need know only three."""
    kind, spin = wall.spec.kind, wall.spin * TICK_RATE
    match kind:
        case "bumper" | "panel":
            return Wall(wall.box, "solid", spin, wall.border, kind)
        case "prism":
            return Wall(wall.box, "mirror", spin, wall.border, kind)
    return Wall(wall.box, kind, spin, wall.border)
