"""All that a bot needs. docs/bots.md teaches how to write one.

The names here are public, and import without pygame. The modules behind them are internal.
"""

from game.bots.command import Command
from game.bots.drawing import draw_label, draw_line
from game.bots.helpers import clear_line, lead, move_toward, turn_toward, way_to
from game.bots.observation import Observation, Unit

__all__ = [
    "Command",
    "Observation",
    "Unit",
    "clear_line",
    "draw_label",
    "draw_line",
    "lead",
    "move_toward",
    "turn_toward",
    "way_to",
]
