"""Actions that strike or hinder enemies with no shot: on the spot, in a circle, or along a line."""

import math
from itertools import islice

from game.collision import segment_hits_box
from game.collision.shapes import SIDES, Point
from game.content.constants import ticks
from game.content.specs.effects import Arc, Blast, Ray, Rend, Spin, Stun, Trail
from game.sim.combat.blows import Blow
from game.sim.combat.cards.actions.context import ActionContext, hit_from
from game.sim.combat.cards.burns import add_burn, burn_once, line_to_wall
from game.sim.combat.damage import strike
from game.sim.combat.openings import turn_to_weak_side
from game.sim.combat.reach import enemies_in_circle
from game.sim.combat.ricochet import weakest_side
from game.sim.combat.stalls import can_be_stunned, ticks_open
from game.sim.events import BLAST, LIGHTNING, REND
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing, edge_middle
from game.sim.world import Burn


def rend(action: Rend, context: ActionContext) -> None:
    trigger, target = context.trigger, context.trigger.target
    assert target is not None, "loading checks that the trigger has a target"
    center = target.box.center
    inward = trigger.angle + math.pi if action.far_side else math.atan2(-trigger.normal[1], -trigger.normal[0])
    origin = ahead(center, inward, -target.radius - 1)
    if target.core > 0 and (hit := segment_hits_box(origin, center, target.box)):
        damage = trigger.damage * action.share * context.level
        blow = Blow(
            context.hull.id,
            REND,
            damage,
            origin,
            inward,
            target.radius,
            cause=context.cause,
            actor=trigger.actor,
            follows=trigger,
        )
        strike(context.world, target, hit, blow)
        context.flare("slash", center, hit.point if action.far_side else trigger.point)


def blast(action: Blast, context: ActionContext) -> None:
    point = context.trigger.point
    context.flare("blast", point, size=action.radius)
    for enemy in enemies_in_circle(context.world, context.hull, point, action.radius):
        if action.strips and not (enemy.is_boss or enemy.is_part):
            _strip(context, enemy)
        context.strike(enemy, point, BLAST, action.damage * context.level)
        if action.shove and enemy.spec.speed:
            speed = action.shove / max(enemy.spec.mass, 1.0)
            enemy.vx, enemy.vy = ahead((enemy.vx, enemy.vy), bearing(point, enemy.box.center), speed)


def _strip(context: ActionContext, enemy: Unit) -> None:
    """Tears off the plate that faces a blast. An unaimed blow never gets past a plate, however hard it is."""
    point = context.trigger.point
    if (hit := hit_from(enemy, point)) and enemy.plates[SIDES.index(hit.side)]:
        context.strike(enemy, point, BLAST, math.inf)


def arc(action: Arc, context: ActionContext) -> None:
    point = context.trigger.point
    near = enemies_in_circle(context.world, context.hull, point, action.radius)
    for enemy in islice(context.others(near), action.targets * context.level):
        origin = point
        if action.behind and (side := weakest_side(enemy)):
            origin = ahead(enemy.box.center, edge_middle(enemy.box, side)[1], enemy.radius)
        context.strike(enemy, origin, LIGHTNING, action.damage)
        context.flare("bolt", point, *([origin] if action.behind else []), enemy.box.center)


def ray(action: Ray, context: ActionContext) -> None:
    if context.world.ceasefire or (angle := context.direction(action)) is None:
        return
    start = context.trigger.point
    end = line_to_wall(context.world, start, ahead(start, angle, action.reach))
    life = max(ticks(action.seconds), 1)
    ends = (end, start) if action.far_side else (start, end)  # A line strikes the side on which it enters.
    line = Burn(*ends, action.half_width, action.damage * context.level, context.hull.id, context.cause, life, life)
    if action.seconds:
        add_burn(context.world, line)
    else:
        context.flare("ray", start, end, size=action.half_width)
        burn_once(context.world, context.hull, line, line.damage, spares=context.trigger.target)


def trail(action: Trail, context: ActionContext) -> None:
    hull, life = context.hull, max(ticks(action.seconds), 1)
    start = line_to_wall(context.world, hull.box.center, hull.dash.start)
    damage = action.damage * context.level
    add_burn(context.world, Burn(start, hull.box.center, action.half_width, damage, hull.id, context.cause, life, life))


def stun(action: Stun, context: ActionContext) -> None:
    """Stuns the enemies in a circle. One that is already stunned is affected only if this stun would last longer."""
    hull, point, length = context.hull, context.trigger.point, ticks(action.seconds * context.level)
    for enemy in enemies_in_circle(context.world, hull, point, action.radius):
        if not can_be_stunned(enemy, action.interrupts) or enemy.status.stunned >= length:
            continue
        if not enemy.status.stunned:
            context.flare("bolt", point, enemy.box.center)
        enemy.status.stunned = length
        if action.spin:
            enemy.status.spin_left = turn_to_weak_side(enemy, _viewpoint(context))


def spin(action: Spin, context: ActionContext) -> None:
    point = context.trigger.point
    for enemy in enemies_in_circle(context.world, context.hull, point, action.radius * context.level):
        if ticks_open(enemy):
            context.flare("bolt", point, enemy.box.center)
            enemy.status.spin_left = turn_to_weak_side(enemy, _viewpoint(context))


def _viewpoint(context: ActionContext) -> Point:
    """Where a spin turns a weak side to. That is where the hull will soon be, unless a ram is about to stop it."""
    return context.hull.after(0 if context.trigger.by == "ram" else 0.2)
