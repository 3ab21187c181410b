"""What a bot may see of the world: as much as the built-in `ace`, and as late."""

import math
from collections import deque
from typing import NamedTuple

from game.bots.hosting.messages import Fly, Pose, UnitRow, WallRow
from game.bots.observation import Beam, Plates, Shot, Threat
from game.collision import Box
from game.content.constants import DT, TICK_RATE, ticks
from game.content.specs import Cannon, Content, Team
from game.sim.world import Unit, World
from game.view.forecast import warnings
from game.view.snapshot import beam_views
from game.view.views import BeamView, WarningView

BEST_PILOT = "ace"


class Glimpse(NamedTuple):
    """The part of one moment that a bot sees late."""

    units: list[tuple[Team, UnitRow]]
    beams: tuple[BeamView, ...]
    warnings: list[WarningView]


_NOTHING = Glimpse([], (), [])


class Sight:
    """One serves all the bots of a match."""

    def __init__(self, content: Content) -> None:
        self._delay = ticks(content.pilots[BEST_PILOT].reaction)
        self._glimpses: deque[Glimpse] = deque(maxlen=self._delay + 1)
        self._rows: dict[int, UnitRow] = {}  # Every unit as it is now, by id.
        self._wall_boxes: list[Box] = []
        self.walls: list[WallRow] = []  # A new list whenever they change.

    def record(self, world: World) -> None:
        """Call once before each tick."""
        if world.tick == 0:
            self._glimpses.clear()
            self._wall_boxes = []
        self._rows = {unit.id: _row(unit) for unit in world.units}
        announced = [each for unit in world.units for each in warnings(world, unit, armed=False)]
        units = [(unit.team, self._rows[unit.id]) for unit in world.units]
        self._glimpses.append(Glimpse(units, beam_views(world), announced))
        if (boxes := [wall.box for wall in world.walls]) != self._wall_boxes:
            self._wall_boxes = boxes
            self.walls = [(_pose(wall.box), wall.spec.kind, wall.spin * TICK_RATE, wall.border) for wall in world.walls]

    def question(self, world: World, unit: Unit, tick: int, with_walls: bool) -> Fly:
        late = self._glimpses[0] if len(self._glimpses) > self._delay else _NOTHING
        team = unit.team
        noticed = [shot for shot in world.shots if shot.straight >= self._delay]
        return Fly(
            tick=tick,
            me=self._rows[unit.id],
            mine=(_shot_speed(unit), unit.charges, bool(unit.spec.dash_speed) and not unit.dash_wait),
            allies=[row for side, row in late.units if side == team and row[0] != unit.id],
            enemies=[row for side, row in late.units if side != team],
            shots=tuple([Shot((s.x, s.y), (s.dx * TICK_RATE, s.dy * TICK_RATE), s.team != team) for s in noticed]),
            beams=tuple([Beam(beam.path, beam.half_width, beam.team != team) for beam in late.beams]),
            warnings=tuple([Threat(each.kind, each.path, each.progress, each.team != team) for each in late.warnings]),
            walls=self.walls if with_walls else None,
            pickups=[(pickup.kind, _pose(pickup.box)) for pickup in world.pickups],
            delay=self._delay * DT,
            safe_zone=_pose(world.safe_zone) if world.safe_zone else None,
            goal=world.goal.point if world.goal else None,
        )


def _pose(box: Box) -> Pose:
    return box.center, box.half_size, box.angle


def _row(unit: Unit) -> UnitRow:
    spec, velocity = unit.spec, (unit.vx, unit.vy)
    return unit.id, spec.name, _pose(unit.box), velocity, unit.turn_rate, Plates(*unit.plates), unit.core, spec.hazard


def _shot_speed(unit: Unit) -> float:
    return next((gun.weapon.speed for gun in unit.guns if isinstance(gun.weapon, Cannon)), math.inf)
