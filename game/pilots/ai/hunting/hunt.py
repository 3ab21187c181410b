"""One thought of a hunter. Where it flies and what it shoots are chosen apart, since a hull can slide.

It finds the enemy's open edges (edges.py), picks one to work toward (stations.py), bends that course round danger
(footwork.py), and meanwhile shoots whatever pays best from where it is (marks.py).
"""

import math

from game.content.constants import TICK_RATE, ticks
from game.pilots.ai.hunting.edges import Foes, size_up_foes
from game.pilots.ai.hunting.footwork import Step, choose_step, is_dash_clear, notice_warnings
from game.pilots.ai.hunting.marks import pick_mark
from game.pilots.ai.hunting.stations import Destination, pick_destination, pick_prey
from game.pilots.ai.mind import Mark, Plan, Situation
from game.sim.combat.ricochet import PLATE_GLANCE
from game.sim.vectors import bearing, wrap

_CORNERED = 1.3  # With this much danger on even its best course, it dashes.
_PINNED_DANGER = 3.0
_FAR_ROUND = 1.2  # Radians still to go round its prey, which are worth a dash.
_CLOSE_QUARTERS = 260.0
_RAM_WITHIN = 170.0
_FACE_PREY_WITHIN = 380.0
_BRACE_WITHIN = 0.35 * TICK_RATE  # Ticks before a shot arrives.


def hunt(now: Situation) -> Plan:
    mind, foes = now.mind, size_up_foes(now)
    notice_warnings(now, foes)
    prey = pick_prey(now, foes)
    mind.prey = prey[0].enemy.id if prey else 0
    destination = pick_destination(now, foes, prey)
    step = choose_step(now, foes, destination)
    if not step.effort:
        mind.anchored_at = now.world.tick  # Standing still on purpose is not being stuck.

    plan = Plan(step.course, step.effort, routed=True, dash=_wants_dash(now, foes, destination, step))
    if (braced := _brace(now)) is not None:
        plan.facing = braced
    elif mark := pick_mark(now, foes, prey[0] if prey else None):
        plan.mark, plan.charge = mark, _wants_to_ram(now, mark)
        plan.shoot = not _would_be_pinned_in_danger(now, step, mark, destination)
    elif (
        prey
        and destination.flanking < _FAR_ROUND
        and math.dist(now.unit.box.center, prey[0].middle) < _FACE_PREY_WITHIN
    ):
        plan.facing = bearing(now.unit.box.center, prey[0].middle)
    else:
        plan.facing = step.course  # A hull is fastest nose first.
    return plan


def _would_be_pinned_in_danger(now: Situation, step: Step, mark: Mark, destination: Destination) -> bool:
    """A gunship's fire plants it. That is not worth it under a warning, nor for a spare part on its way round."""
    if not any(gun.weapon.lock and gun.stage == "ready" for gun in now.unit.guns):
        return False
    enemy = now.seen[mark.unit]
    return step.danger_at_rest > _PINNED_DANGER or (destination.flanking > 0 and bool(enemy.holder) and not enemy.vital)


def _wants_dash(now: Situation, foes: Foes, destination: Destination, step: Step) -> bool:
    unit = now.unit
    if unit.dash_wait or not step.effort:
        return False
    dash_is_a_weapon = now.distance < _CLOSE_QUARTERS and any(held.effect.trigger == "dash" for held in unit.effects)
    gets_round = destination.flanking > _FAR_ROUND and abs(wrap(step.course - destination.course)) < 0.5
    wanted = dash_is_a_weapon or (now.mind.cunning and (gets_round or step.danger > _CORNERED))
    return wanted and is_dash_clear(now, foes, step.course)


def _wants_to_ram(now: Situation, mark: Mark) -> bool:
    unit, enemy = now.unit, now.seen[mark.unit]
    if not unit.traits.ram or mark.by_way_of or enemy.spec.hazard or now.mind.heeded:
        return False
    here = unit.box.center
    flying_at_it = abs(wrap(now.mind.plan.course - bearing(here, enemy.point))) < 0.5
    return flying_at_it and math.dist(here, enemy.point) < _RAM_WITHIN + enemy.radius


def _brace(now: Situation) -> float | None:
    """With a mirror or sloped plates, the heading that would turn away a shot which is about to land."""
    unit, mind = now.unit, now.mind
    if not (unit.traits.mirror or unit.traits.slope) or mind.rng.random() >= mind.skill.dodge:
        return None
    x, y = unit.box.center
    for shot in now.world.shots:
        if shot.team == unit.team or shot.straight < ticks(mind.skill.reaction):
            continue
        speed = math.hypot(shot.dx, shot.dy) or 1.0
        ticks_left = ((x - shot.x) * shot.dx + (y - shot.y) * shot.dy) / speed**2
        miss = (shot.dx * (y - shot.y) - shot.dy * (x - shot.x)) / speed
        if 0 < ticks_left < _BRACE_WITHIN and abs(miss) < unit.box.half_size[1]:
            head_on = math.atan2(-shot.dy, -shot.dx)
            if unit.traits.mirror:
                return head_on
            # The nose swings away from the shot's line, which then meets the flank at a glancing angle.
            return head_on - math.copysign(math.radians(PLATE_GLANCE + unit.traits.slope) * 0.8, miss)
    return None
