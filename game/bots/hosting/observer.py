"""Decides what a bot may see of the world: what a player sees, and as late as the built-in `ace`.

The environments of `game.learn` see through this too, so what is learned in one holds for a bot.
"""

import math
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.bots.observation import Arrival, Beam, Device, Lure, Me, Observation, Pickup, Plates, Run, Shot, Threat, Wall
from game.bots.observation import Unit as SeenUnit
from game.collision.shapes import SIDES, Side
from game.content.constants import DT, TICK_RATE, ticks
from game.content.specs import Beam as BeamSpec
from game.content.specs import Cannon, Content, Team
from game.sim.combat.firing import muzzle, pellet_angles
from game.sim.combat.ricochet import is_mirror
from game.sim.combat.stalls import ticks_open
from game.sim.layout import Layout
from game.sim.spawning.arrivals import arrival_radius
from game.sim.unit import Gun, Unit
from game.sim.vectors import ahead, wrap
from game.sim.walls import first_wall
from game.sim.world import Wall as WorldWall
from game.sim.world import World
from game.view.forecast import warnings
from game.view.snapshot import beam_views, lure_views
from game.view.tells import glows_at_muzzle
from game.view.views import BeamView, WarningView
from game.view.wedge import sweep_left

BEST_PILOT = "ace"


class _PastTick(Struct, gc=False):
    """A past tick holds the things that a bot sees late."""

    units: dict[Team, list[SeenUnit]]
    beams: tuple[BeamView, ...]
    warnings: list[tuple[Team, Threat]]  # Each as its attacker's enemies see it.


_NOTHING = _PastTick({"blue": [], "red": []}, (), [])
_Seen = TypeVar("_Seen", bound=SeenUnit)


class Observer:
    """The observer serves all the bots of a match. Before a tick, call `look`, each `observation`, and `remember`."""

    def __init__(self, content: Content) -> None:
        self._delay = max(ticks(content.pilots[BEST_PILOT].reaction), 1)
        self._history: deque[_PastTick] = deque(maxlen=self._delay)
        self._layout: Layout | None = None
        self.walls: tuple[Wall, ...] = ()  # A new tuple whenever they change.

    def look(self, world: World) -> None:
        """Notes the walls, and forgets the last round when a new one starts."""
        layout = world.layout
        if world.tick == 0:
            self._history.clear()
        if world.tick == 0 or layout is not self._layout:
            self._layout, self.walls = layout, tuple([_seen_wall(wall) for wall in world.walls])
        elif layout.turning or layout.cover:  # No other wall can change.
            walls = list(self.walls)
            for index in layout.turning + layout.cover:
                wall, known = world.walls[index], walls[index]
                if wall.box is not known.box or _changeable(wall) != (known.spin, known.strength):
                    walls[index] = _seen_wall(wall)
                    self.walls = tuple(walls)

    def observation(self, world: World, unit: Unit, tick: int, run: Run, walls: tuple[Wall, ...] = ()) -> Observation:
        """Returns what this unit's bot sees. A bot's process is sent its `walls` apart, and only when they change."""
        team, delay = unit.team, self._delay
        late = self._history[0] if len(self._history) == delay else _NOTHING
        allies, enemies = late.units[team], late.units["red" if team == "blue" else "blue"]
        # Most lists are empty in most ticks, and asking first is far cheaper than building them.
        # The fields go by place, in the order of `Observation`, since keywords would slow every step of training.
        return Observation(
            tick,
            _me(unit),
            _others_by_distance(allies, unit) if allies else (),
            _others_by_distance(enemies, unit) if len(enemies) > 1 else tuple(enemies),
            _shots(world, team, delay) if world.shots else (),
            _beams(late, team) if late.beams else (),
            _threats_to(team, late) if late.warnings else (),
            walls,
            tuple([Pickup(pickup.kind, pickup.box) for pickup in world.pickups]) if world.pickups else (),
            delay * DT,
            world.safe_zone,
            world.goal.point if world.goal else None,
            run,
            _arrivals(world, team) if world.arrivals else (),
            _devices(world, unit) if world.devices else (),
            _burns(world, team) if world.burns else (),
            _lures(world, unit),
        )

    def remember(self, world: World, sole_watcher: Unit | None = None) -> None:
        """Stores this tick for later. No bot needs it yet, so it is done while they think.

        A unit never sees itself late. So if only one is watching, that one need not be stored.
        """
        units: dict[Team, list[SeenUnit]] = {"blue": [], "red": []}
        announced, burning = [], False
        for unit in world.units:
            if unit is not sole_watcher:
                units[unit.team].append(_seen_as(SeenUnit, unit))
            attacking = unit.dash.windup or world.threats
            for gun in unit.guns:
                if gun.stage == "warning":
                    attacking = True
                elif gun.stage == "burning":
                    attacking = burning = True
            if attacking:
                announced += _threats_of(world, unit)
        self._history.append(_PastTick(units, beam_views(world) if burning else (), announced))


def _seen_as(kind: Callable[..., _Seen], unit: Unit, more: tuple[float, ...] = ()) -> _Seen:
    """Makes a `SeenUnit`, or a `Me` if given the fields that it adds."""
    spec, status = unit.spec, unit.status
    plates = tuple.__new__(Plates, unit.plates)  # This is what `Plates._make` does, in half the time.
    fields = unit.id, spec.name, unit.box, (unit.vx, unit.vy), unit.turn_rate, plates, unit.core, spec.role.hazard
    seen = kind(*fields + more, full_core=unit.full_core, full_plates=unit.full_plates)
    if unit.course or unit.dash.left > 0:
        seen = replace(seen, fodder=unit.is_fodder, dashing=unit.dash.left > 0)
    if status.stall or status.stunned:
        seen = replace(seen, open_for=ticks_open(unit) * DT)
    if status.shield or unit.core <= 0.0:  # A boss stays for a while after the killing blow, and cannot be hurt then.
        seen = replace(seen, sealed=SIDES, shield=status.shield * DT)
    elif unit.sealed:
        seen = replace(seen, sealed=unit.sealed)
    if unit.traits.mirror or spec.tricks.mirrors:
        seen = replace(seen, mirrors=_mirrors(unit))
    if spec.role.boss or unit.joint:
        seen = replace(seen, boss=unit.is_boss, holder=unit.body_id if unit.is_part else 0)
    return seen


def _me(unit: Unit) -> Me:
    spec, dash, laser = unit.spec, unit.dash, unit.laser
    shot_speed, fire_left, laser_left = math.inf, 0, 0
    for gun in unit.guns[::-1]:  # So the first gun of each kind has the last word.
        if isinstance(gun.weapon, Cannon):
            shot_speed = gun.weapon.speed
        if gun.mount.trigger == "fire":
            fire_left = gun.left
        elif gun.mount.trigger == "laser":
            laser_left = gun.left
    can_dash, slide_share = spec.dash.speed > 0.0 and not dash.wait, spec.slide
    spin = wrap(unit.box.angle - unit.before.angle) * TICK_RATE
    fire_wait, dash_wait, laser_wait = fire_left * DT, dash.wait * DT, laser_left * DT
    charges, meter, overdrive = laser.charges, laser.meter, unit.status.overdrive * DT
    more = shot_speed, charges, can_dash, slide_share, spin, meter, fire_wait, dash_wait, laser_wait, overdrive
    return _seen_as(Me, unit, more)


def _others_by_distance(units: list[SeenUnit], watcher: Unit) -> tuple[SeenUnit, ...]:
    others, here = [unit for unit in units if unit.id != watcher.id], watcher.box.center
    others.sort(key=lambda other: math.dist(other.box.center, here))
    return tuple(others)


def _shots(world: World, team: Team, delay: int) -> tuple[Shot, ...]:
    shots = []
    for shot in world.shots:
        if shot.straight >= delay:
            shots.append(Shot((shot.x, shot.y), (shot.dx * TICK_RATE, shot.dy * TICK_RATE), shot.team != team))
    return tuple(shots)


def _beams(late: _PastTick, team: Team) -> tuple[Beam, ...]:
    return tuple([Beam(beam.path, beam.half_width, beam.team != team) for beam in late.beams])


def _lures(world: World, hunter: Unit) -> tuple[Lure, ...]:
    for unit in world.units:
        if unit.spec.role.boss:
            return tuple([Lure(lure.kind, lure.point) for lure in lure_views(world, hunter)])
    return ()


def _mirrors(unit: Unit) -> tuple[Side, ...]:
    return tuple([side for side in SIDES if is_mirror(unit, side)])


def _muzzle_lines(world: World, unit: Unit, gun: Gun) -> list[WarningView]:
    """A cannon that never locks warns a player by a glow. A bot gets the line of each pellet, up to the first wall."""
    if not (gun.stage == "warning" and isinstance(cannon := gun.weapon, Cannon) and glows_at_muzzle(gun)):
        return []
    (start, angle), lines = muzzle(unit.box, gun.mount), []
    for way in pellet_angles(cannon, angle, cannon.pellets):
        end = ahead(start, way, cannon.reach)
        if found := first_wall(world, start, end):
            end = found[1].point
        lines.append(WarningView(unit.id, unit.team, "shot", (start, end), gun.progress, False))
    return lines


def _threats_of(world: World, unit: Unit) -> list[tuple[Team, Threat]]:
    """A locked beam's wedge is slow to work out, so a bot gets the angle that it spans, as `ace` does."""
    lines = warnings(world, unit, armed=False, wedge="none")
    lines += [line for gun in unit.guns for line in _muzzle_lines(world, unit, gun)]
    beams = [gun for gun in unit.guns if gun.stage in ("warning", "burning") and isinstance(gun.weapon, BeamSpec)]
    sweep = max([sweep_left(gun, unit.traits.beam_time) for gun in beams], default=0.0)
    return [(unit.team, _threat(line, sweep if line.kind == "beam" else 0.0)) for line in lines]


def _threats_to(team: Team, late: _PastTick) -> tuple[Threat, ...]:
    return tuple([replace(threat, hostile=False) if side == team else threat for side, threat in late.warnings])


def _threat(warning: WarningView, sweep: float) -> Threat:
    """Bots are promised four kinds of threat, so a fan reaches them as shots and a launch as a burst."""
    kind, path = ("burst", warning.path[-1:]) if warning.kind == "launch" else (warning.kind, warning.path)
    kind = "shot" if kind == "fan" else kind
    return Threat(kind, path, warning.progress, True, warning.locked, warning.unit, sweep, warning.wedges)


def _arrivals(world: World, team: Team) -> tuple[Arrival, ...]:
    return tuple(
        Arrival(each.point, arrival_radius(each.blueprint), 1 - each.left / each.duration, each.blueprint.team != team)
        for each in world.arrivals
    )


def _devices(world: World, unit: Unit) -> tuple[Device, ...]:
    teams = {each.id: each.team for each in world.units}
    return tuple(
        Device(
            each.spec.shape,
            each.point,
            each.spec.fuse or each.spec.radius,
            each.owner == unit.id,
            teams[each.owner] != unit.team,
            each.dark * DT,
        )
        for each in world.devices
        if each.owner in teams  # A device or a burn does nothing once its hull is gone.
    )


def _burns(world: World, team: Team) -> tuple[Beam, ...]:
    teams = {each.id: each.team for each in world.units}
    burns = (each for each in world.burns if each.owner in teams)
    return tuple(Beam((each.start, each.end), each.half_width, teams[each.owner] != team) for each in burns)


def _changeable(wall: WorldWall) -> tuple[float, float]:
    """A wall's spin and the share of its strength, as a bot sees them."""
    return wall.spin * TICK_RATE, wall.strength / wall.spec.strength


def _seen_wall(wall: WorldWall) -> Wall:
    """A venue's own wall takes the plain kind that is most like it, so that a bot need know only three."""
    kind, (spin, strength) = wall.spec.kind, _changeable(wall)
    match kind:
        case "bumper" | "panel":
            return Wall(wall.box, "solid", spin, wall.border, kind)
        case "prism":
            return Wall(wall.box, "mirror", spin, wall.border, kind)
    return Wall(wall.box, kind, spin, wall.border, "", strength)
