"""Announces what a rival's cards are about to do.

In a player's hands a blast or a ray strikes at once. Every threat is announced, so in a rival's hands the same action
first marks the floor that it will strike, and goes off there a moment later. Shots need no mark, since they can be seen
as they fly, and neither do escorts and mines.
"""

import dataclasses
import math

from msgspec.structs import replace

from game.content.constants import ticks
from game.content.specs.effects import Arc, Blast, CardAction, Deploy, Ray, Spin, Stun, Trail
from game.sim.combat.cards.actions import perform
from game.sim.combat.cards.actions.context import ActionContext
from game.sim.combat.cards.burns import line_to_wall
from game.sim.combat.reach import enemies_in_circle
from game.sim.vectors import ahead, bearing
from game.sim.world import Threat, Trigger, World

NOTICE = 0.7  # Seconds between the mark and the blow.
ESCAPE_SPEED = 500.0  # A circle gives more notice, by the time that it takes to fly out at this speed.
MOST_THREATS = 4  # For one rival at a time. Nobody could read more.
SHORTEST_BURN = 0.3  # Seconds. A ray that a card renews in every tick becomes a pulse this long.
DEVICE_ROOM = 110.0  # A device that would appear this near to an enemy is announced too.
SPIN_MARK = Stun(radius=90.0, seconds=0.3, spin=True)


def announce_or_perform(action: CardAction, context: ActionContext) -> None:
    """Marks the floor for an action that would strike at once, and performs any other."""
    world, hull, point = context.world, context.hull, context.trigger.point
    match action:
        case Ray():
            if (angle := context.direction(action)) is not None:
                seconds = action.seconds and max(action.seconds, SHORTEST_BURN)
                _announce(action, replace(action, aim="on", turn=0, seconds=seconds), context, angle)
        case Trail():
            reach = max(math.dist(point, hull.dash.start), 1.0)
            ray = Ray(damage=action.damage, reach=reach, half_width=action.half_width, seconds=action.seconds)
            _announce(action, ray, context, bearing(point, hull.dash.start))
        case Blast():
            _announce(action, action, context, context.trigger.angle, action.radius)
        case Arc() | Stun():  # With nobody in reach these do nothing, and a mark would only be clutter.
            if any(enemies_in_circle(world, hull, point, action.radius)):
                _announce(action, action, context, context.trigger.angle, action.radius)
        case Spin():  # A player never stalls, so a rival's card spins whoever stays on the mark.
            for enemy in enemies_in_circle(world, hull, point, action.radius):
                on_the_enemy = context._replace(trigger=dataclasses.replace(context.trigger, point=enemy.box.center))
                _announce(action, SPIN_MARK, on_the_enemy, 0.0, SPIN_MARK.radius)
        case Deploy() if any(enemies_in_circle(world, hull, point, DEVICE_ROOM)):
            _announce(action, action, context, context.trigger.angle, DEVICE_ROOM)
        case _:
            perform(action, context)


def _announce(
    written: CardAction, action: CardAction, context: ActionContext, angle: float, radius: float = 0.0
) -> None:
    """A card's action has one mark at a time, so one that is set off in every tick does not paint the whole floor."""
    world, start = context.world, context.trigger.point
    own = [threat for threat in world.threats if threat.owner == context.hull.id]
    if world.ceasefire or len(own) >= MOST_THREATS or any(threat.written == written for threat in own):
        return
    end, wait = start, ticks(NOTICE + radius / ESCAPE_SPEED)
    if isinstance(action, Ray):
        end, radius = line_to_wall(world, start, ahead(start, angle, action.reach)), action.half_width
    world.threats.append(
        Threat(context.hull.id, written, action, context.cause, context.level, start, end, angle, radius, wait, wait)
    )


def carry_out_threats(world: World) -> None:
    """Counts every mark down, and performs those that are due. A destroyed rival's marks go with it."""
    for threat in list(world.threats):
        threat.left -= 1
        hull = world.unit(threat.owner)
        if hull is None or not threat.left:
            world.threats.remove(threat)
        if hull and not threat.left:
            trigger = Trigger("tick", hull, threat.cause, threat.start, threat.angle)
            perform(threat.action, ActionContext(world, hull, trigger, threat.cause, threat.level))
