"""Actions that make, change or end shots."""

import math
from dataclasses import replace

from game.content.constants import ticks
from game.content.specs import Cannon, Launcher, Mount
from game.content.specs.effects import Boost, Burst, Fire, Split, Wipe
from game.sim.combat.cards.actions.context import ActionContext
from game.sim.combat.firing import launch, new_shot, room_for_shots, shoot
from game.sim.combat.shot_steering import rotate, take_over
from game.sim.events import Prevented
from game.sim.spawning.units import add_traits
from game.sim.unit import Cause, Unit
from game.sim.world import Shot, World

SPLIT_ANGLE = math.radians(13)
MOST_COPIES = 6  # Any more would fan out past a right angle, and could point back into the surface.


def fire(action: Fire, context: ActionContext) -> None:
    """Fires once for each copy of the card."""
    world, mount = context.world, Mount(weapon=action.weapon, angle=action.angle)
    for _ in range(0 if world.ceasefire else context.level):
        match world.content.weapons[action.weapon]:
            case Cannon() as cannon:
                shoot(world, context.hull, cannon, mount, context.cause)
            case Launcher() as launcher:
                launch(world, context.hull, launcher, mount, context.cause, must=True)


def burst(action: Burst, context: ActionContext) -> None:
    world, trigger = context.world, context.trigger
    cannon = world.content.weapons[action.weapon]
    assert isinstance(cannon, Cannon), "loading checks the kind of weapon"
    if world.ceasefire or (middle := context.direction(action)) is None:
        return
    shots = min(action.shots * context.level, room_for_shots(world, context.hull.team, context.cause))
    traits = add_traits(context.hull.traits, action.traits) if action.traits else context.hull.traits
    # A ring starts with a shot straight on, and a fan lies evenly to both sides.
    first = 0 if action.spread == 360 else -(shots - 1) / 2
    for number in range(shots):
        angle = middle + math.radians(action.spread) * (first + number) / shots
        piece = new_shot(cannon, context.hull, trigger.point, angle, context.cause)
        piece.counts, piece.traits, piece.bounces = False, traits, int(action.banked)
        piece.spares = trigger.target.id if trigger.target else 0
        world.add_shot(piece)


def split(action: Split, context: ActionContext) -> None:
    shot, (nx, ny) = _shot_in_flight(context), context.trigger.normal
    # The copies fan toward the normal, because the other way would lead back into the surface.
    way = math.copysign(SPLIT_ANGLE, shot.dx * ny - shot.dy * nx)
    copies = min(action.copies * context.level, MOST_COPIES, room_for_shots(context.world, shot.team, context.cause))
    for number in range(1, copies + 1):
        copy = replace(shot, counts=False, cause=context.cause, damage=shot.damage * action.share, boosts=())
        rotate(copy, way * number)
        context.world.add_shot(copy)


def boost(action: Boost, context: ActionContext) -> None:
    shot = _shot_in_flight(context)
    shot.life += ticks(action.seconds)
    if action.gain:
        # The gain is a share of the shot's original damage, so that many bounces add up and do not compound.
        added = (shot.damage - sum(earlier for _, earlier in shot.boosts)) * action.gain * context.level
        shot.damage += added
        shot.boosts += ((context.cause.card, added),)
        context.flare("spark", context.trigger.point)


def wipe(action: Wipe, context: ActionContext) -> None:
    point = context.trigger.point
    for shot in hostile_shots(context.world, context.hull):
        if math.dist(point, (shot.x, shot.y)) < action.radius:
            context.flare("spark", (shot.x, shot.y))
            stop(context.world, shot, context.hull, context.cause, action.returns)


def hostile_shots(world: World, hull: Unit) -> list[Shot]:
    return [shot for shot in world.shots if shot.team != hull.team and shot.life > 0]


def stop(world: World, shot: Shot, hull: Unit, cause: Cause, returns: bool) -> None:
    """Ends an enemy's shot, or sends it back the way it came."""
    world.card_events.append(Prevented(hull.id, cause.card, shot.damage))
    if not returns:
        shot.life = 0
        return
    take_over(shot, hull, cause)
    shot.dx, shot.dy = -shot.dx, -shot.dy
    shot.straight, shot.leaving, shot.bounces = 0, 0, shot.bounces + 1
    shot.life = max(shot.life, ticks(2))


def _shot_in_flight(context: ActionContext) -> Shot:
    shot = context.trigger.actor
    assert isinstance(shot, Shot), "loading checks that the trigger has a shot in flight"
    return shot
