"""What pilots know of other units: how things stood a moment ago. A pilot knows its own hull and the walls at once."""

import math
from collections import deque

from msgspec import Struct

from game.collision.shapes import Point
from game.content.constants import ticks
from game.content.specs import Beam, Team, UnitSpec
from game.sim.combat.beams import Emitter, emitter_of
from game.sim.world import Unit, World
from game.view.wedge import sweep_left

LONGEST_DELAY = ticks(0.5)


class Sighting(Struct, frozen=True, gc=False):
    id: int
    team: Team
    spec: UnitSpec
    point: Point
    angle: float
    vx: float
    vy: float
    radius: float
    plates: tuple[float, ...]
    core: float  # Share left.
    mirror: bool
    threat: float | None  # While it warns or burns: how far from its heading the danger reaches, in radians.
    beams: tuple[tuple[Emitter, float], ...] = ()  # Those that warn or burn, with how far each can still sweep.

    def after(self, seconds: float) -> Point:
        """Where it will be if it flies straight on."""
        return self.point[0] + self.vx * seconds, self.point[1] + self.vy * seconds


Scene = dict[int, Sighting]


class Memory:
    def __init__(self) -> None:
        self._scenes: deque[Scene] = deque(maxlen=LONGEST_DELAY + 1)

    def record(self, world: World) -> None:
        if world.tick == 0:
            self._scenes.clear()
        self._scenes.append({unit.id: _sighting(unit) for unit in world.units})

    def recall(self, delay: int) -> Scene:
        """Until a round is `delay` ticks old, a pilot has seen nothing."""
        return self._scenes[-1 - delay] if delay < len(self._scenes) else {}


def _sighting(unit: Unit) -> Sighting:
    threat = 0.0 if unit.windup else None
    beams = []
    for gun in unit.guns:
        if gun.weapon.warning and gun.stage in ("warning", "burning"):
            threat = max(threat or 0.0, sweep_left(gun) + abs(math.radians(gun.mount.angle)))
            if isinstance(gun.weapon, Beam):
                beams.append((emitter_of(unit, gun, gun.weapon), sweep_left(gun)))
    box = unit.box
    mirror = unit.traits.mirror > 0 and unit.plates[0] > 0
    core = unit.core / unit.full_core
    return Sighting(
        unit.id,
        unit.team,
        unit.spec,
        box.center,
        box.angle,
        unit.vx,
        unit.vy,
        unit.radius,
        tuple(unit.plates),
        core,
        mirror,
        threat,
        tuple(beams),
    )
