"""Turns a wanted heading and course into the same controls that a player has."""

import math

from game.sim.command import Command
from game.sim.motion.movement import REVERSE
from game.sim.steering import push_controls, turn_control
from game.sim.unit import Unit
from game.sim.vectors import wrap

_SETTLED = 1e-4  # A heading that is off by less than this is left alone.
_LEAST_SLIDE = 0.1  # A hull may have no slide at all, and that must not divide by zero.
_KEY_THRESHOLDS = (0.35, 0.35, 0.5)  # Thrust, slide, turn: an input weaker than this is not worth a key.


def turn_toward(unit: Unit, heading: float, hold: int = 1) -> float:
    """Returns the turn control that reaches `heading` soonest without overshooting it, if held for so many ticks."""
    error = wrap(heading - unit.box.angle)
    return turn_control(error, unit.turn_rate * hold) if abs(error) > _SETTLED else 0.0


def push_along(unit: Unit, course: float, effort: float) -> tuple[float, float]:
    """Returns the thrust and slide that move the hull along `course`. The stronger one equals `effort`."""
    if not effort:
        return 0.0, 0.0
    thrust, slide = push_controls(course - unit.box.angle, max(unit.spec.slide, _LEAST_SLIDE), REVERSE)
    scale = effort / abs(thrust if abs(thrust) > abs(slide) else slide)
    return thrust * scale, slide * scale


class KeyLimiter:
    """Limits a pilot to what a keyboard can do: each control is on or off, and stays so for `hold` ticks."""

    def __init__(self, hold: int) -> None:
        self._hold = hold
        self._keys = [0.0] * 6
        self._held = [hold] * 6  # For each key, the ticks since it last changed.

    def press(self, command: Command) -> Command:
        axes = zip((command.thrust, command.slide, command.turn), _KEY_THRESHOLDS, strict=True)
        wanted = [math.copysign(1, value) if abs(value) > least else 0.0 for value, least in axes]
        for index, key in enumerate([*wanted, command.fire, command.laser, command.dash]):
            self._held[index] += 1
            if key != self._keys[index] and self._held[index] >= self._hold:
                self._keys[index], self._held[index] = key, 0
        thrust, slide, turn, fire, laser, dash = self._keys
        return Command(thrust, slide, turn, bool(fire), bool(laser), bool(dash))
