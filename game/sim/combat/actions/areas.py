"""Actions that strike or hinder enemies with no shot: on the spot, in a circle, or along a line."""

import math
from itertools import islice

from game.collision import segment_hits_box
from game.content.constants import ticks
from game.content.specs.effects import Arc, Blast, Ray, Rend, Stun, Trail
from game.sim.combat.actions.deed import Deed
from game.sim.combat.burns import burn_once, light, line_to_wall
from game.sim.combat.damage import Blow, strike
from game.sim.combat.reach import enemies_in_circle
from game.sim.events import BLAST, LIGHTNING, REND
from game.sim.vectors import ahead, bearing, wrap
from game.sim.world import Burn


def rend(action: Rend, deed: Deed) -> None:
    occasion, target = deed.occasion, deed.occasion.target
    assert target is not None, "loading checks that the trigger has a target"
    center = target.box.center
    inward = occasion.angle + math.pi if action.far_side else math.atan2(-occasion.normal[1], -occasion.normal[0])
    origin = ahead(center, inward, -target.radius - 1)
    if target.core > 0 and (hit := segment_hits_box(origin, center, target.box)):
        damage = occasion.damage * action.share * deed.level
        blow = Blow(
            deed.hull.id,
            REND,
            damage,
            origin,
            inward,
            target.radius,
            cause=deed.cause,
            actor=occasion.actor,
            follows=occasion,
        )
        strike(deed.world, target, hit, blow)
        deed.flare("slash", center, hit.point if action.far_side else occasion.point)


def blast(action: Blast, deed: Deed) -> None:
    point = deed.occasion.point
    deed.flare("blast", point, size=action.radius)
    for enemy in enemies_in_circle(deed.world, deed.hull, point, action.radius):
        deed.strike(enemy, point, BLAST, action.damage * deed.level)
        if action.shove and enemy.spec.speed:
            speed = action.shove / max(enemy.spec.mass, 1.0)
            enemy.vx, enemy.vy = ahead((enemy.vx, enemy.vy), bearing(point, enemy.box.center), speed)


def arc(action: Arc, deed: Deed) -> None:
    point = deed.occasion.point
    near = enemies_in_circle(deed.world, deed.hull, point, action.radius)
    for enemy in islice(deed.others(near), action.targets * deed.level):
        origin = ahead(enemy.box.center, enemy.box.angle, -enemy.radius) if action.behind else point
        deed.strike(enemy, origin, LIGHTNING, action.damage)
        deed.flare("bolt", point, *([origin] if action.behind else []), enemy.box.center)


def ray(action: Ray, deed: Deed) -> None:
    if deed.world.ceasefire or (angle := deed.direction(action)) is None:
        return
    start = deed.occasion.point
    end = line_to_wall(deed.world, start, ahead(start, angle, action.reach))
    life = max(ticks(action.seconds), 1)
    line = Burn(start, end, action.half_width, action.damage * deed.level, deed.hull.id, deed.cause, life, life)
    if action.seconds:
        light(deed.world, line)
    else:
        deed.flare("ray", start, end, size=action.half_width)
        burn_once(deed.world, deed.hull, line, line.damage)


def trail(action: Trail, deed: Deed) -> None:
    hull, life = deed.hull, max(ticks(action.seconds), 1)
    start = line_to_wall(deed.world, hull.box.center, hull.dashed_from)
    damage = action.damage * deed.level
    light(deed.world, Burn(start, hull.box.center, action.half_width, damage, hull.id, deed.cause, life, life))


def stun(action: Stun, deed: Deed) -> None:
    """An enemy that is already stunned takes only a stun that would last longer."""
    hull, point, length = deed.hull, deed.occasion.point, ticks(action.seconds * deed.level)
    # A dash carries the hull on past its enemies, unless it has just run into one.
    watched_from = hull.after(0.2) if hull.dashing and deed.occasion.by != "ram" else hull.box.center
    for enemy in enemies_in_circle(deed.world, hull, point, action.radius):
        if enemy.spec.boss or enemy.joint or enemy.course or enemy.stunned >= length:
            continue
        if not enemy.stunned:
            deed.flare("bolt", point, enemy.box.center)
        enemy.stunned, enemy.windup, enemy.dashing = length, 0, 0
        if action.spin:
            enemy.spin_left = wrap(bearing(watched_from, enemy.box.center) - enemy.box.angle)
