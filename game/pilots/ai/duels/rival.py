"""What all rivals share: they fire in volleys, dodge, and use what their builds give them. The habit decides the rest.

A rival also reads the score, as the two cores show it. It presses when it is behind and shows off when it is ahead,
which is what brings most duels to a close finish. Only its choices change, and never its armor or its damage.
"""

import math

from msgspec.structs import replace

from game.content.constants import ticks
from game.content.specs.rivals import Habit
from game.pilots.ai.avoidance import first_dodge, keep_in_zone
from game.pilots.ai.blackboard import Plan, Situation
from game.pilots.ai.duels.habits import CHARGE_HABITS, HABITS, LASER_HABITS, bank_shot, is_crowded
from game.pilots.ai.gunnery import is_attacking
from game.pilots.ai.maneuvers import seek
from game.sim.command import Command
from game.sim.steering import arrive
from game.sim.vectors import clamp, wrap

_VOLLEY_EVERY = ticks(2.6)
_VOLLEY_TIME, _LONGEST_VOLLEY = ticks(1.4), ticks(2.2)  # These include the glow that announces a volley.
_PRESSURE_SWING = ticks(0.8)  # Full pressure makes a volley this much longer, and showing off this much shorter.
_DECISIVE_LEAD = 0.35  # A share of a core. So far behind, it presses as hard as it can.
_PRESSURE_OF_A_PHASE = 0.25
_ATTACK_EVERY = ticks(15)  # Between two lasers or charges that its build gives it, and its habit does not ask for.
_IN_THE_SIGHTS = 0.3  # Radians between the target's nose and the rival.
_LASER_RANGE = (260.0, 650.0)
_CHARGE_RANGE = (170.0, 280.0)
_DASH_RANGE = 320.0
_ROOM_FOR_A_HABIT = 260.0  # From the middle of the safe zone to its nearest edge.
_DASH_TRIGGERS = ("dash", "dashing", "dash_end", "close_call")


def fight_as_rival(situation: Situation, habit: Habit) -> Plan:
    board, unit, tick = situation.board, situation.unit, situation.world.tick
    if is_attacking(unit):
        plan = Plan()
        board.attacked_at = tick
    else:
        plan = _hold_the_middle(situation) or _give_room(situation, HABITS[habit.kind](situation, habit))
        pressure = _pressure(situation)
        if plan.shoot and not board.routine.step:
            _use_build(situation, habit, plan, pressure)
            if habit.dodges:
                _dodge(situation, plan)
        if habit.kind != "joust":  # Each of its runs is a volley already.
            plan.shoot &= unit.age % _VOLLEY_EVERY < _VOLLEY_TIME + pressure * _PRESSURE_SWING
        if not plan.shoot:
            plan.aim_point = None  # Between banked volleys it shows its front again.
        keep_in_zone(situation, plan)
    if not plan.effort:
        board.anchored_at = tick  # Standing still on purpose is not being stuck.
    return plan


def _pressure(situation: Situation) -> float:
    """How hard it fights, from -1 when it is well ahead to 1 when it is well behind. Each phase adds some."""
    unit = situation.unit
    behind = situation.target.core_share - unit.core / unit.full_core
    return clamp(behind / _DECISIVE_LEAD + unit.phase * _PRESSURE_OF_A_PHASE)


def _is_between_volleys(situation: Situation) -> bool:
    return situation.unit.age % _VOLLEY_EVERY >= _LONGEST_VOLLEY


def _dodge(situation: Situation, plan: Plan) -> None:
    """Hops out of the line of fire between two volleys, and at any time from a shot that it has seen coming.

    It keeps to the side that it was making for, so that its way of flying still shows. A straight shot arrives too
    soon to be seen coming, so it goes by the gun that points at it, as a person would.
    """
    target, board = situation.target, situation.board
    in_the_sights = target.firing and abs(wrap(target.angle - situation.bearing - math.pi)) < _IN_THE_SIGHTS
    hops = in_the_sights and _is_between_volleys(situation)
    if board.cunning and not is_crowded(situation) and (hops or first_dodge(situation)):
        plan.course = situation.bearing + math.copysign(math.pi / 2, wrap(plan.course - situation.bearing))
        plan.effort, plan.routed = 1.0, False
        plan.dash |= hops


def _hold_the_middle(situation: Situation) -> Plan | None:
    """Once the boundary leaves no room for its habit, it makes for the last safe spot."""
    if (zone := situation.world.safe_zone) is None or min(zone.half_size) > _ROOM_FOR_A_HABIT:
        return None
    plan = seek(situation, zone.center)
    plan.effort, plan.shoot = arrive(math.dist(situation.unit.box.center, zone.center), _ROOM_FOR_A_HABIT / 2), True
    return plan


def _give_room(situation: Situation, plan: Plan) -> Plan:
    """Back off from a target that crowds it, front first. So it pins nobody to a wall, and shows a hugger no side."""
    if is_crowded(situation) and not plan.falter:
        plan.course, plan.effort, plan.routed = situation.bearing + math.pi, 1.0, False
        if not plan.fire_blind:
            plan.facing = plan.aim_point = None
    return plan


def _use_build(situation: Situation, habit: Habit, plan: Plan, pressure: float) -> None:
    """Banks every other volley, dashes to set cards off, and keeps the laser and the ram for a clear line."""
    unit, distance = situation.unit, situation.distance
    if unit.traits.bank_angle and unit.age // _VOLLEY_EVERY % 2:
        plan.aim_point = plan.aim_point or bank_shot(situation)
    if pressure < 0:
        return  # It thinks that it can win without them.
    if distance < _DASH_RANGE and any(held.effect.trigger in _DASH_TRIGGERS for held in unit.effects):
        plan.dash |= _is_between_volleys(situation)
    if not situation.visible or situation.world.tick - situation.board.attacked_at < _ATTACK_EVERY:
        return
    if unit.laser.charges and habit.kind not in LASER_HABITS:
        plan.laser = _LASER_RANGE[0] < distance < _LASER_RANGE[1]
    if unit.traits.ram and habit.kind not in CHARGE_HABITS and not (plan.laser or unit.dash.wait):
        plan.charge = _CHARGE_RANGE[0] < distance < _CHARGE_RANGE[1]


def rival_controls(plan: Plan, command: Command) -> Command:
    """A rival's laser and charge go on aiming while they warn, so it starts them without waiting to be on target."""
    if plan.falter:
        plan.falter = False  # Once is enough, or it would stall again after being woken.
        return Command(falter=True)
    if plan.charge:
        return Command(turn=command.turn, dash=True)
    is_steering = bool(command.thrust or command.slide)
    return replace(command, laser=plan.laser, dash=command.dash and is_steering)
