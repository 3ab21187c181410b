"""Flying: one command moves one unit, as if nothing were in its way."""

import math

from game.collision.shapes import moved
from game.content.constants import DT, ticks
from game.content.specs import Beam
from game.sim.combat.stalls import begin_attack, charge_is_locked, end_attack
from game.sim.command import IDLE, Command
from game.sim.events import RAM, Dashed, Warned
from game.sim.rates import next_wait
from game.sim.spawning.units import scaled
from game.sim.unit import Unit
from game.sim.vectors import clamp, wrap
from game.sim.world import World

REVERSE = 0.55  # A share of full speed.
COAST = 0.5  # A share of a hull's agility, with no keys held: it drifts a little.
BRAKE = 2.2  # A share of its agility, when asked to stop.
STUN_SPIN = math.radians(900) * DT  # How far a stun spins a hull in a tick.
# A dash that is spent this soon after recharging overheats, and is slow to come back. Otherwise holding its key would
# dodge as much by luck as a pilot does by timing. Each overheat in a row adds to the wait, so one slip costs little.
# A dash that a kill or a card gives back adds no overheat, but does not cool those before it.
COOLS_IN = ticks(0.25)
MOST_OVERHEATS = 4

_FULL_TURN = ticks(0.3)
# The share of the full turn rate after each tick of holding: about 3 degrees for a tap of 80 ms, all of it by 0.3 s.
TURN_RAMP = tuple(0.07 + 0.93 * (held / _FULL_TURN) ** 1.7 for held in range(_FULL_TURN + 1))


def fly(world: World, unit: Unit, command: Command) -> None:
    """Turns, dashes and accelerates a unit for one tick, and moves its box."""
    sweep, dash = locked_sweep(unit), unit.dash
    unit.before = box = unit.box
    angle = wrap(box.angle + _turn(unit, command.turn, sweep))
    if unit.status.spin_left and sweep is None:  # A beam must not leave the wedge that warned of it.
        spin = clamp(unit.status.spin_left, STUN_SPIN)
        angle, unit.status.spin_left = wrap(angle + spin), unit.status.spin_left - spin
    dash.just_begun = False
    if dash.wait or dash.hot:
        _recharge_dash(unit)
    if dash.left:
        dash.left -= 1
    if dash.windup:
        dash.windup -= 1
        if not dash.windup:
            sweep = None
            _dash(world, unit, angle)
    elif command.dash and not dash.wait and unit.spec.dash.speed and sweep is None:
        _begin_dash(world, unit, command, angle)

    if sweep is not None:
        unit.vx = unit.vy = 0.0  # The hull must not drift from the wedge that warns where its beam can reach.
    elif not dash.left:
        _accelerate(world, unit, IDLE if dash.windup else command, angle)
    if unit.vx or unit.vy or angle != box.angle:
        x, y = box.center
        unit.box = moved(box, (x + unit.vx * DT, y + unit.vy * DT), angle)


def locked_sweep(unit: Unit) -> float | None:
    """Returns the most that a unit may turn in a tick while a weapon or a charge holds it still, or else None."""
    if unit.is_pinned or (unit.dash.windup and charge_is_locked(unit)):
        return 0.0
    for gun in unit.guns:
        if gun.stage == "warning":
            if gun.left <= ticks(gun.weapon.lock):
                return math.radians(gun.weapon.sweep) * DT
        elif gun.stage == "burning" and isinstance(gun.weapon, Beam) and gun.weapon.holds_hull:
            return math.radians(gun.weapon.sweep) * DT
    return None


def dash_cooldown(unit: Unit) -> float:
    """Returns the time between a unit's dashes in ticks, unrounded."""
    return max(unit.spec.dash.cooldown / scaled(1, unit.traits.dash_rate) / DT, 1.0)


def _recharge_dash(unit: Unit) -> None:
    """A dash recharges, is then hot for a moment, and forgets its overheats once it has cooled."""
    dash = unit.dash
    if dash.wait:
        dash.wait -= 1
        dash.hot = COOLS_IN if unit.traits.overheat and not dash.wait else 0
    else:
        dash.hot -= 1
        if not dash.hot:
            dash.overheats = 0


def _turn(unit: Unit, turn: float, sweep: float | None) -> float:
    """Returns this tick's turn. It starts slowly and speeds up while held, so that a tap of a key can aim finely."""
    if not turn:
        unit.turn_held = 0
        return 0.0
    way = 1 if turn > 0.0 else -1
    held = unit.turn_held * way
    if held < 0:
        held = 0  # It was turning the other way.
    if held < _FULL_TURN:
        held += 1
    unit.turn_held = held * way
    step = clamp(turn, TURN_RAMP[held]) * unit.turn_rate * DT
    return step if sweep is None else clamp(step, sweep)


def _accelerate(world: World, unit: Unit, command: Command, angle: float) -> None:
    """Moves the velocity part of the way to the one that the controls ask for."""
    spec, forward, sideways = unit.spec, clamp(command.thrust), clamp(command.slide)
    cos, sin = math.cos(angle), math.sin(angle)
    effort = 1.0 if forward or sideways else BRAKE if unit.dash.windup else COAST
    if forward < 0.0:
        forward *= REVERSE
        if unit.vx * cos + unit.vy * sin > 0.0:
            effort = BRAKE
    sideways *= spec.slide
    speed = scaled(spec.speed, unit.traits.speed)
    if unit.status.overdrive:
        speed *= world.content.rules.pickups.overdrive_speed
    if forward * forward + sideways * sideways > 1.0:
        speed /= math.hypot(forward, sideways)
    follow = clamp(spec.agility * effort * DT)
    unit.vx += ((forward * cos - sideways * sin) * speed - unit.vx) * follow
    unit.vy += ((forward * sin + sideways * cos) * speed - unit.vy) * follow


def _begin_dash(world: World, unit: Unit, command: Command, angle: float) -> None:
    # A rival dodges as a player does. Its dash is a charge only if it holds no direction.
    warning = 0.0 if unit.is_rival and (command.thrust or command.slide) else unit.spec.dash.warning
    unit.dash.warned = warning > 0
    begin_attack(unit)
    if warning:
        unit.dash.windup = max(ticks(warning), 1)
        world.events.append(Warned(unit.id, unit.team, RAM, unit.box.center, warning))
    else:
        # atan2(0, 0) is 0: forward. Adding 0.0 turns a negative zero, which would mean backward, into a positive one.
        _dash(world, unit, angle + math.atan2(command.slide, command.thrust + 0.0))


def _dash(world: World, unit: Unit, direction: float) -> None:
    spec = unit.spec
    unit.vx, unit.vy = math.cos(direction) * spec.dash.speed, math.sin(direction) * spec.dash.speed
    unit.dash.left = ticks(scaled(spec.dash.time, unit.traits.dash_time))
    unit.dash.just_begun = True
    if unit.dash.warned:
        end_attack(unit, flight=unit.dash.left)
    if is_hot := unit.dash.hot > 0:
        unit.dash.overheats = min(unit.dash.overheats + 1, MOST_OVERHEATS)
    cooldown = scaled(dash_cooldown(unit) * DT, unit.traits.overheat * unit.dash.overheats)
    unit.dash.wait, unit.dash.remainder = next_wait(cooldown, unit.dash.remainder)
    world.events.append(Dashed(unit.id, unit.team, unit.box.center, direction, is_hot))
