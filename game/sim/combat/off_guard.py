"""The two ways to open an enemy without waiting for it to miss. Each stuns it, and a stun gives an opening.

An enemy watches the pilot and not the walls, so banks in its flank catch it off guard. It takes two in a row. If one
were enough, the misses of a pilot who sprays the walls would stun the field by luck.

An enemy that has locked its aim cannot turn away, so the laser can counter it. That spins its weak side to the pilot.
"""

from game.content.constants import ticks
from game.sim.combat.blows import Blow
from game.sim.combat.openings import is_weak_side, turn_to_weak_side
from game.sim.combat.stalls import has_locked_aim, ticks_open
from game.sim.events import Caught
from game.sim.unit import Unit
from game.sim.world import World

# The ticks between two banks in a row. Pellets that arrive closer together are one shot.
IN_A_ROW = range(5, ticks(1.5))


def catch_off_guard(world: World, target: Unit, side: int, blow: Blow) -> None:
    """Stuns the target of a second bank or of a counter. The same blow can then take the opening."""
    if not (target.spec.gives_openings and _is_pilots_own(target, blow)):
        return
    status = target.status
    if blow.beam and can_be_countered(target) and (pilot := world.unit(blow.shooter)):
        status.spin_left, status.countered = turn_to_weak_side(target, pilot.box.center), True
        _stun(world, target, Caught(target.id, target.team, target.box.center, "laser"))
    elif _is_unseen_bank(target, side, blow):
        if world.tick - status.banked_at in IN_A_ROW:
            _stun(world, target, Caught(target.id, target.team, target.box.center, "bank"))
        status.banked_at = world.tick


def can_be_countered(unit: Unit) -> bool:
    return unit.spec.gives_openings and not unit.status.stunned and has_locked_aim(unit)


def ticks_for_second_bank(world: World, unit: Unit) -> int:
    """Returns how long is left in which one more bank would stun a unit, or 0 if none would."""
    left = unit.status.banked_at + IN_A_ROW.stop - world.tick
    return left if left > 0 and not ticks_open(unit) else 0


def _is_pilots_own(target: Unit, blow: Blow) -> bool:
    """Whether the pilot aimed the blow with the hull's own weapon. A late build's extra guns would stun the field."""
    return blow.cause.aimed and not (blow.cause.card or blow.cause.depth) and blow.hurts_enemy(target)


def _is_unseen_bank(target: Unit, side: int, blow: Blow) -> bool:
    """A `steady` enemy, such as a rival, watches the walls too, and nothing stops one in the middle of its charge."""
    is_unready = not (target.traits.steady or target.dash.left or ticks_open(target))
    return is_unready and blow.means == "shot" and blow.bounces > 0 and is_weak_side(target.full_plates, side, True)


def _stun(world: World, target: Unit, caught: Caught) -> None:
    target.status.stunned = ticks(world.content.rules.hits.off_guard)
    world.events.append(caught)
