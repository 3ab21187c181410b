"""What an agent can do: press the player's keys, or give each control as a number, as a bot does."""

import math
from itertools import product
from typing import Any

import numpy as np
from gymnasium import spaces

from game.files.errors import unknown
from game.sim.command import Command
from game.sim.vectors import clamp

KINDS = ("keys", "numbered", "continuous")
KEYS = (3, 3, 3, 2, 2, 2)  # How many states each has: thrust, slide, turn, fire, laser and dash.


def _meaning(
    thrust: int, slide: int, turn: int, fire: int, laser: int, dash: int, answer: int = 0
) -> tuple[Command, int]:
    """Returns the controls that these states of the keys stand for, and the answer to a pick."""
    return Command(thrust - 1.0, slide - 1.0, turn - 1.0, fire == 1, laser == 1, dash == 1), answer


class Actions:
    """The space of actions, and their meaning. Where there are picks, an action has one more part, for the answer."""

    def __init__(self, kind: str, answers: int = 1) -> None:
        if kind not in KINDS:
            raise ValueError(f"actions: {unknown('kind', str(kind), KINDS)}")
        self._kind, self._answers = kind, answers
        self._states = (*KEYS, answers) if answers > 1 else KEYS
        # An action of keys is looked up as it is, and a numbered one by its place in this order.
        self._meanings: dict[Any, tuple[Command, int]] = {
            number if kind == "numbered" else keys: _meaning(*keys)
            for number, keys in enumerate(product(*map(range, self._states)))
        }

    def new_space(self) -> spaces.Space[Any]:
        if self._kind == "keys":
            return spaces.MultiDiscrete(list(self._states))
        if self._kind == "numbered":
            return spaces.Discrete(math.prod(self._states))
        return spaces.Box(-1.0, 1.0, (len(self._states),), np.float32)

    def read(self, action: Any) -> tuple[Command, int]:
        """Returns the controls, and the number of the answer to a pick. Raises ValueError if it is no action."""
        values = np.asarray(action).tolist()
        try:
            if self._kind == "continuous":
                return self._read_continuous(values)
            return self._meanings[tuple(values) if self._kind == "keys" else values]
        except (KeyError, TypeError, ValueError):
            raise ValueError(f"the action {values!r} is not in {self.new_space()}") from None

    def _read_continuous(self, values: list[float]) -> tuple[Command, int]:
        """Values past the range count as its ends, since a network's noise often takes them there."""
        if len(values) != len(self._states) or any(map(math.isnan, values)):
            raise ValueError
        thrust, slide, turn, fire, laser, dash, *rest = (float(clamp(value)) for value in values)
        answer = min(int((rest[0] + 1) / 2 * self._answers), self._answers - 1) if rest else 0
        return Command(thrust, slide, turn, fire > 0, laser > 0, dash > 0), answer
