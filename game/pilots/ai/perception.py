"""What pilots know of the world. They see other units a moment late, but their own hull and the walls at once."""

import math
from collections import deque
from typing import Literal

from msgspec import Struct

from game.collision.segments import first_box_hit
from game.collision.shapes import SIDES, Point, Side
from game.content.constants import DT, ticks
from game.content.specs import Beam, Team, UnitSpec
from game.content.specs.rivals import RivalSpec
from game.sim.combat.beams import Emitter, emitter_of
from game.sim.combat.stalls import stall_seconds, ticks_open
from game.sim.motion.movement import locked_sweep
from game.sim.unit import Unit
from game.sim.walls import wall_between
from game.sim.world import Shot, World
from game.view.wedge import sweep_left

LONGEST_DELAY = ticks(0.5)
LOOK_EVERY = 2  # Ticks. A pilot reacts in nine or more, so looking in every one would double the work for nothing.
_FRONT = SIDES.index("front")


class Sighting(Struct, frozen=True, gc=False):
    """A sighting is a frozen copy of what could be seen of one unit in one tick."""

    id: int
    team: Team
    spec: UnitSpec
    point: Point
    angle: float
    vx: float
    vy: float
    radius: float
    plates: tuple[float, ...]
    full_plates: tuple[float, ...]
    core_share: float
    mirror: bool  # Its front plate would return a shot.
    threat: float | None  # While it warns or burns: how far from its heading the danger reaches, in radians.
    beams: tuple[tuple[Emitter, float], ...] = ()  # Beams that warn or burn, with how far each can still sweep.
    sealed: tuple[Side, ...] = ()  # The edges that cannot be hurt.
    holder_id: int = 0  # The unit of which it is a part.
    vital: bool = False  # It is a part that its boss cannot do without.
    locked: bool = False  # It can no longer turn to follow its target, so its warning shows where it will strike.
    open_for: float = 0.0  # Seconds for which it will stand still and give an opening, if its attack misses.
    firing: bool = False
    rival: RivalSpec | None = None

    @property
    def is_hazard(self) -> bool:
        return self.spec.role.hazard

    @property
    def is_boss(self) -> bool:
        return self.spec.role.boss

    @property
    def is_part(self) -> bool:
        return self.holder_id != 0

    def after(self, seconds: float) -> Point:
        """Returns where the unit will be if it flies straight on."""
        return self.point[0] + self.vx * seconds, self.point[1] + self.vy * seconds


Sightings = dict[int, Sighting]  # Every unit at one moment, by id.


class Memory:
    """The memory keeps half a second of sightings. All pilots share it, and each looks back by its reaction time."""

    def __init__(self) -> None:
        self._moments: deque[Sightings] = deque(maxlen=LONGEST_DELAY // LOOK_EVERY + 1)

    def record(self, world: World) -> None:
        """Call this in every tick."""
        if world.tick == 0:
            self._moments.clear()
        if world.tick % LOOK_EVERY == 0 or not self._moments:
            self._moments.append({unit.id: _sighting(unit) for unit in world.units})

    def recall(self, delay: int) -> Sightings:
        """Returns the sightings of `delay` ticks ago, give or take one. There are none until the round is that old."""
        back = delay // LOOK_EVERY
        return self._moments[-1 - back] if back < len(self._moments) else {}


def noticed_shots(world: World, team: Team, reaction: float) -> list[Shot]:
    """Returns the hostile shots that a pilot has had time to see: those that have flown straight for its reaction."""
    delay = ticks(reaction)
    return [shot for shot in world.shots if shot.team != team and shot.straight >= delay]


def line_of_fire(world: World, start: Point, end: Point) -> Literal["clear", "glass", "cover", "blocked"]:
    """Says what would stop a shot along a line.

    Cover breaks, so it is still worth shooting at. "glass" is only prisms, which stop a hull but not a shot.
    """
    if (wall := wall_between(world, start, end)) is None:
        return "clear"
    if wall.spec.kind == "prism":
        opaque = [each for each in world.walls if each.spec.kind != "prism"]
        if (found := first_box_hit(start, end, [each.box for each in opaque])) is None:
            return "glass"
        wall = opaque[found[0]]
    return "cover" if wall.spec.kind == "cover" else "blocked"


def is_under_fire(world: World, shooter: Point, place: Point) -> bool:
    """Whether no wall shelters a place from a shooter."""
    return line_of_fire(world, shooter, place) in ("clear", "glass")


def _sighting(unit: Unit) -> Sighting:
    dash, status = unit.dash, unit.status
    charging = dash.left > 0 and dash.warned
    threat = 0.0 if dash.windup or charging else None  # A charge goes straight ahead.
    beams: tuple[tuple[Emitter, float], ...] = ()
    for gun in unit.guns:
        if gun.weapon.warning and gun.stage in ("warning", "burning"):
            sweep = sweep_left(gun, unit.traits.beam_time)
            threat = max(threat or 0.0, sweep + abs(math.radians(gun.mount.angle)))
            if isinstance(gun.weapon, Beam):
                beams += ((emitter_of(unit, gun, gun.weapon), sweep),)
    box, plates, core_share = unit.box, tuple(unit.plates), unit.core / unit.full_core
    mirror = unit.traits.mirror and plates[_FRONT] > 0.0
    sealed = SIDES if status.shield or unit.core <= 0.0 else unit.sealed
    holder, vital = (unit.body_id, unit.is_vital_part) if unit.joint else (0, False)
    locked = threat is not None and (charging or locked_sweep(unit) is not None)
    open_for = 0.0
    if (locked or status.stall or status.stunned) and unit.spec.gives_openings:
        about_to_stall = locked and not dash.windup
        open_for = stall_seconds(unit) if about_to_stall else ticks_open(unit) * DT
    # This runs for every unit thirty times a second, and naming the arguments would double its cost.
    return Sighting(
        unit.id, unit.team, unit.spec, box.center, box.angle, unit.vx, unit.vy, unit.radius,
        plates, unit.full_plates, core_share, mirror, threat, beams, sealed, holder, vital, locked, open_for,
        unit.command.fire, unit.blueprint.rival,
    )  # fmt: skip
