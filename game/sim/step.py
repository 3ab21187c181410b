"""One tick of the rules. Destroyed units are removed last, so that two units can destroy each other."""

from collections.abc import Mapping

from game.collision import segment_hits_box
from game.collision.shapes import SIDES
from game.content.constants import DT, ticks
from game.sim.border import is_inside
from game.sim.combat.beams import burn_beams
from game.sim.combat.blows import Blow
from game.sim.combat.cards.close_calls import find_close_calls
from game.sim.combat.cards.effects import run_effects, work_cards
from game.sim.combat.damage import scuttle, strike
from game.sim.combat.firing import cancel_attack, work_guns
from game.sim.combat.shots import catch_up, fly_shots
from game.sim.combat.stalls import falter
from game.sim.command import IDLE, Command
from game.sim.events import BOUNDARY, Destroyed, Event
from game.sim.motion.contacts import separate
from game.sim.motion.fodder import fly_fodder
from game.sim.motion.movement import fly
from game.sim.parts.carrying import carry_parts
from game.sim.parts.downfall import fallen
from game.sim.parts.phases import assemble_newcomers, burn_backfire, run_phases
from game.sim.spawning.arrivals import land_arrivals
from game.sim.spawning.elites import shift_plates, split
from game.sim.spawning.pickups import collect_pickups
from game.sim.spawning.units import age
from game.sim.unit import Cause
from game.sim.vectors import ahead, bearing
from game.sim.walls import remove_broken_cover, turn_walls
from game.sim.world import Shot, World

BOUNDARY_PULSE = ticks(0.25)
BOUNDARY_DAMAGE = 0.3  # A second, as a share of the struck plate and the core, so that no hull outlasts another.


def step(world: World, commands: Mapping[int, Command]) -> list[Event]:
    """Advances the world by one tick, given each unit's command by its id."""
    world.tick += 1
    world.effects_run = 0
    world.card_events.clear()
    assemble_newcomers(world)
    _work_units(world, commands)
    turn_walls(world)
    for unit in world.roster().piloted:
        fly(world, unit, unit.command)
    separate(world)
    carry_parts(world)
    fly_fodder(world)
    work_cards(world)
    fly_shots(world)
    burn_beams(world)
    _burn_outside_zone(world)
    find_close_calls(world)
    collect_pickups(world)
    for unit in world.roster().phased:
        burn_backfire(world, unit)
        run_phases(world, unit)
    run_effects(world)  # Rams, beams and close calls have set these off. Their shots first fly next tick.
    _remove_destroyed(world)
    remove_broken_cover(world)
    land_arrivals(world)
    return world.take_events()


def _work_units(world: World, commands: Mapping[int, Command]) -> None:
    """Runs each unit's timers, hands it its command and works its guns.

    This comes before anything moves, so that a shot leaves along the line that the player saw.
    """
    late: dict[Shot, int] = {}
    for unit in world.units:
        age(world, unit)
        spec = unit.spec
        if spec.tricks.plate_shift:
            shift_plates(unit)
        if spec.lifetime and unit.age >= ticks(spec.lifetime):
            scuttle(unit)
        if unit.status.stunned:
            cancel_attack(world, unit)
            unit.command = command = IDLE
        else:  # A part obeys its holder's command.
            unit.command = command = commands.get(unit.body_id, IDLE)
        if command.resign:
            scuttle(unit)
        if command.falter:
            falter(unit)
        if unit.guns or unit.dash.just_begun:
            known = len(world.shots)
            work_guns(world, unit, command)
            if command.late:
                late |= dict.fromkeys(world.shots[known:], command.late)
        if world.triggers:
            run_effects(world)
    if late:
        catch_up(world, late)
    for part in world.roster().parts:
        part.before = part.box


def _burn_outside_zone(world: World) -> None:
    """Damages the units outside the safe zone. A boundary that pushed them could press them into a wall."""
    if (zone := world.safe_zone) is None or world.tick % BOUNDARY_PULSE:
        return
    for unit in world.units:
        center = unit.box.center
        if not is_inside(zone, center):
            inward = bearing(center, zone.center)
            origin = ahead(center, inward, -2 * unit.radius)
            if hit := segment_hits_box(origin, center, unit.box):
                armor = unit.full_core + unit.full_plates[SIDES.index(hit.side)]
                damage = armor * BOUNDARY_DAMAGE * BOUNDARY_PULSE * DT
                blow = Blow(0, BOUNDARY, damage, origin, inward, 2 * unit.radius, cause=Cause(aimed=False))
                strike(world, unit, hit, blow)


def _remove_destroyed(world: World) -> None:
    for unit in fallen(world):
        world.units.remove(unit)
        if unit.spec.tricks.splits and unit.fatal_blow:
            split(world, unit)
        bounty = unit.blueprint.bounty if unit.fatal_blow else 0
        name, center = unit.spec.name, unit.box.center
        world.events.append(Destroyed(unit.id, unit.team, name, center, unit.fatal_blow, bounty, unit.is_boss))
