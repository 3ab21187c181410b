"""The close call: a dash that gets clear of an enemy's shot, beam or charge at the last moment.

It is the trigger of the strongest defensive cards, so it must not come by luck. The attack must pass near the path of
the dash, while the dash lasts or just after, and the hull must come out of it unhurt and unshielded. The dash must also
have been saved for a moment: in a crowd, one that is spent as soon as it is back would keep passing shots by chance.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from game.collision import Box, segment_hits_box
from game.collision.shapes import Point
from game.content.constants import DT, ticks
from game.sim.combat.beams import beam_arms, burning_beams, emitter_of, obstacles_of
from game.sim.combat.reach import gap_to
from game.sim.combat.triggers import report_trigger
from game.sim.events import CloseCall
from game.sim.unit import Unit
from game.sim.vectors import ahead, bearing, between
from game.sim.world import Trigger, World

NEAR = 24.0  # How far from the hull's corners an attack may pass.
SAVED_FOR = ticks(0.4)
# A dodge is over before the shot gets to where the hull was, so the dash counts a while longer.
AFTER_DASH = ticks(0.2)


def find_close_calls(world: World) -> None:
    """Reports at most one close call for each dash. This runs after all of a tick's damage has been dealt."""
    for hull in world.units:
        if not (cards := hull.card_state):
            continue
        if hull.dash.just_begun:
            was_saved = hull.age - cards.recharged_at > SAVED_FOR
            has_card = "close_call" in hull.effects.by_trigger
            cards.close_call_left = hull.dash.left + AFTER_DASH if was_saved and has_card else 0
        if hull.dash.wait:
            cards.recharged_at = hull.age
        if not cards.close_call_left:
            continue
        cards.close_call_left -= 1
        if hull.since_hit == 0 or hull.status.shield:
            cards.close_call_left = 0
        elif source := next(_attacks_passing(world, hull), None):
            cards.close_call_left = 0
            here = hull.box.center
            toward_attacker = ahead((0.0, 0.0), bearing(here, source), 1.0)
            world.events.append(CloseCall(hull.id, hull.team, here))
            cause = hull.blueprint.cause
            report_trigger(world, Trigger("close_call", hull, cause, here, hull.box.angle, toward_attacker))


def _attacks_passing(world: World, hull: Unit) -> Iterator[Point]:
    """Yields where each attack that is passing the path of the hull's dash came from."""
    start, here, reach = hull.dash.start, hull.box.center, hull.radius + NEAR
    path = Box(between(start, here, 0.5), (math.dist(start, here) / 2 + reach, reach), bearing(start, here))
    for shot in world.shots:
        point = (shot.x, shot.y)
        if shot.team != hull.team and _is_leaving(hull, point, shot.dx / DT, shot.dy / DT) and not gap_to(point, path):
            shooter = world.unit(shot.owner)
            yield (
                shooter.box.center if shooter else (shot.x - shot.dx * shot.straight, shot.y - shot.dy * shot.straight)
            )
    for enemy in world.units:
        point, charging = enemy.box.center, enemy.team != hull.team and enemy.dash.left and enemy.spec.dash.warning
        if charging and _is_leaving(hull, point, enemy.vx, enemy.vy) and gap_to(point, path) < enemy.radius:
            yield point
    for enemy, gun, beam in burning_beams(world):
        if enemy.team != hull.team:
            arms = beam_arms(obstacles_of(world), enemy.box, emitter_of(enemy, gun, beam))
            if any(segment_hits_box(*leg, path) for arm in arms for line in arm.paths for leg in pairwise(line)):
                yield enemy.box.center


def _is_leaving(hull: Unit, point: Point, vx: float, vy: float) -> bool:
    """Whether the gap to a moving point is growing. An attack that is still closing may yet hit."""
    x, y = hull.box.center
    return (point[0] - x) * (vx - hull.vx) + (point[1] - y) * (vy - hull.vy) > 0
