"""Everything that a player's bot imports. docs/bots.md teaches how to write one.

A bot is a Python file with a function `pilot(seen)`. In every tick it is given an Observation and returns a Command. It
has a player's controls, and sees as late as the best built-in AI. Start with `observation.py`. `hosting/` runs each bot
in a process of its own.

The names here are public, and import without pygame. The modules behind them are internal.
"""

from game.bots.command import Command
from game.bots.drawing import draw_label, draw_line
from game.bots.encoder import Encoder
from game.bots.helpers import clear_line, lead, move_toward, turn_toward, way_to
from game.bots.observation import Ending, Observation, Run, Unit
from game.content.constants import REROLL

__all__ = [
    "REROLL",
    "Command",
    "Encoder",
    "Ending",
    "Observation",
    "Run",
    "Unit",
    "clear_line",
    "draw_label",
    "draw_line",
    "lead",
    "move_toward",
    "turn_toward",
    "way_to",
]
