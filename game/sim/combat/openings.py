"""What a blow does to a stalled enemy. `stalls.py` says when an enemy stalls.

A plated enemy keeps its thick front toward the pilot, so its weak side is seldom hit by chance. While it is stalled, an
aimed hit on that side takes an opening, and does many times the damage. A shot on its thick armor wakes it instead.
That is why circling with the fire key held does not work: the first shots always meet the front.

The aim line asks the same questions of a shot that has not been fired, so it cannot disagree with the rules.
"""

import math

from game.collision.shapes import SIDES, Point
from game.content.constants import ticks
from game.sim.combat.blows import Blow
from game.sim.combat.stalls import land_blow, ticks_open
from game.sim.events import Woke
from game.sim.unit import Unit
from game.sim.vectors import bearing, edge_middle, wrap
from game.sim.world import World

FINISHING = ticks(1.5)  # The build has this long to finish an enemy that the pilot has opened.


def takes_opening(world: World, target: Unit, side: int, blow: Blow) -> bool:
    return ticks_open(target) > 0 and finds_weak_side(world, target, side, blow)


def settle_stalls(world: World, target: Unit, side: int, blow: Blow, opening: bool) -> None:
    """Applies a blow to the stalls of both units: it may spare its dealer one, and it may use or end its target's."""
    if not blow.hurts_enemy(target):
        return
    land_blow(world, target, blow)
    if opening:
        target.status.finishing = FINISHING
    elif target.status.stall and ticks_open(target) and rings_on_armor(target, side, blow):
        target.status.stall = 0
        world.events.append(Woke(target.id, target.team, target.box.center))


def finds_weak_side(world: World, target: Unit, side: int, blow: Blow) -> bool:
    """Whether a blow would take an opening, were its target stalled.

    A second strike never does, because it is a share of a hit that has already been multiplied.
    """
    if not (blow.cause.aimed and blow.actor) or blow.follows:
        return False
    return is_weak_side(target.full_plates, side, trick_shot=_is_trick_shot(world, target, blow))


def _is_trick_shot(world: World, target: Unit, blow: Blow) -> bool:
    """Whether a blow is a bank, a laser, or the hull's own gun or ram from within the distance of its `pry`."""
    if blow.bounces or (blow.beam and not blow.cause.depth):
        return True
    shooter = None if blow.cause.card else world.unit(blow.shooter)
    return shooter is not None and math.dist(shooter.box.center, target.box.center) < shooter.traits.pry


def is_weak_side(full_plates: tuple[float, ...], side: int, trick_shot: bool = False) -> bool:
    """Whether a side is the thinnest. For a trick shot, any but the thickest will do."""
    plate = full_plates[side]
    return plate < max(full_plates) and (trick_shot or plate == min(full_plates))


def rings_on_armor(target: Unit, side: int, blow: Blow) -> bool:
    """Whether a blow that takes no opening would wake its target, were that stalled.

    Only the hull's own weapons wake an enemy. A late build's extra guns would otherwise wake the whole field. Nothing
    wakes one that is stunned.
    """
    is_straight_shot = blow.cause.aimed and not (blow.cause.card or blow.bounces)
    return is_straight_shot and target.plates[side] > 0 and not target.status.stunned


def sets_off_opening_cards(world: World, target: Unit, side: int, blow: Blow) -> bool:
    """Whether cards treat a blow as an opening though it took none.

    A player never stalls, so the cards that wait for an opening would do nothing in a rival's hands. For them the weak
    side alone is enough.
    """
    is_challenger = target.traits.bars > 0 and not target.spec.gives_openings
    return is_challenger and blow.hurts_enemy(target) and finds_weak_side(world, target, side, blow)


def turn_to_weak_side(unit: Unit, watcher: Point) -> float:
    """The smallest turn, in radians, after which a unit shows its weak side to a point."""
    plates, toward = unit.full_plates, bearing(unit.box.center, watcher)
    weak = [side for index, side in enumerate(SIDES) if is_weak_side(plates, index)] or ["rear"]
    return min((wrap(toward - edge_middle(unit.box, side)[1]) for side in weak), key=abs)
