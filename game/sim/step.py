"""One tick of the rules, in phases. Removal comes last, so two units can destroy each other."""

from collections.abc import Mapping

from game.collision import point_in_box, segment_hits_box
from game.collision.shapes import SIDES
from game.content.constants import DT, ticks
from game.sim.combat.beams import burn_beams
from game.sim.combat.damage import Blow, scuttle, strike
from game.sim.combat.effects import run_effects
from game.sim.combat.shots import fly_shots
from game.sim.combat.weapons import work_guns
from game.sim.command import IDLE, Command
from game.sim.events import BOUNDARY, Destroyed, Event, PhaseChanged
from game.sim.motion.contacts import separate
from game.sim.motion.fodder import fly_fodder
from game.sim.motion.movement import fly
from game.sim.spawning.arrivals import announce, land_arrivals
from game.sim.spawning.pickups import collect_pickups
from game.sim.spawning.units import age, child_blueprint, equip
from game.sim.vectors import ahead, bearing
from game.sim.walls import remove_broken_cover, turn_bars
from game.sim.world import Unit, World

BOUNDARY_PULSE = ticks(0.25)
BOUNDARY_DAMAGE = 0.3  # A second, as a share of the struck plate and the core, so that no hull outlasts another.
PHASE_SHIELD = ticks(1.5)


def step(world: World, commands: Mapping[int, Command]) -> list[Event]:
    """Advance the world by one tick, given each unit's command by its id."""
    world.tick += 1
    world.effects_run = 0
    for unit in world.units:
        age(unit)
        if unit.spec.lifetime and unit.age >= ticks(unit.spec.lifetime):
            scuttle(unit)
        unit.command = commands.get(unit.id, IDLE)
        work_guns(world, unit, unit.command)  # Before moving: a shot leaves along the line that the player saw.
        run_effects(world)
    turn_bars(world)
    for unit in world.units:
        if not unit.course:
            fly(world, unit, unit.command)
    separate(world)
    fly_fodder(world)
    fly_shots(world)
    burn_beams(world)
    _burn_outside_zone(world)
    collect_pickups(world)
    for unit in world.units:
        _change_phase(world, unit)
    run_effects(world)  # Those of rams and beams. Shots that they make fly next tick, once the dead are gone.
    _remove_destroyed(world)
    remove_broken_cover(world)
    land_arrivals(world)
    return world.take_events()


def _burn_outside_zone(world: World) -> None:
    """A closing boundary burns and does not push, so it can never press a unit into a wall."""
    if (zone := world.safe_zone) is None or world.tick % BOUNDARY_PULSE:
        return
    for unit in world.units:
        center = unit.box.center
        if not point_in_box(center, zone):
            inward = bearing(center, zone.center)
            origin = ahead(center, inward, -2 * unit.radius)
            if hit := segment_hits_box(origin, center, unit.box):
                damage = (
                    (unit.full_core + unit.full_plates[SIDES.index(hit.side)]) * BOUNDARY_DAMAGE * BOUNDARY_PULSE * DT
                )
                strike(world, unit, hit, Blow(0, BOUNDARY, damage, origin, inward, 2 * unit.radius))


def _change_phase(world: World, unit: Unit) -> None:
    phases = unit.spec.phases
    if unit.phase < len(phases) and 0 < unit.core <= unit.full_core * (phase := phases[unit.phase]).below:
        unit.phase += 1
        unit.shield = PHASE_SHIELD
        equip(world.content, unit, phase.plates, phase.mounts, phase.turn_rate)
        world.events.append(PhaseChanged(unit.id, unit.team, unit.box.center, unit.phase, phase.hint))
        for escort in phase.escorts:
            announce(world, child_blueprint(world.content, unit, escort, unit.blueprint.cause, rewarding=True))


def _remove_destroyed(world: World) -> None:
    if not (destroyed := [unit for unit in world.units if unit.core <= 0]):
        return
    if bosses := [unit.id for unit in destroyed if unit.spec.boss]:
        destroyed += [unit for unit in world.units if unit.core > 0 and unit.blueprint.parent in bosses]
        world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.parent not in bosses]
    for unit in destroyed:
        world.units.remove(unit)
        bounty = unit.blueprint.bounty if unit.fatal_blow else 0
        spec, boss = unit.spec, unit.id in bosses
        world.events.append(Destroyed(unit.id, unit.team, spec.name, unit.box.center, unit.fatal_blow, bounty, boss))
