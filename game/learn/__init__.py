"""Environments for Gymnasium and PettingZoo, in which a program learns to fly. docs/training.md is their manual.

There is no second simulation. An agent is one more controller in an ordinary `Match`, and it sees through the bots'
own `Observer` and `Encoder`. So what it learns here it can do as a bot, in a league or in the window.

Start with `episode.py`, which plays a match a step at a time. `solo.py` and `parallel.py` give it the two libraries'
interfaces, and the other files each turn one thing into their terms: `actions.py`, `rewards.py` and `picks.py`.
`lineup.py` reads the arguments, and `screen.py`, the only file here to need pygame, draws.

This needs the extra named `learn`. Importing it registers the environments.
"""

import gymnasium

from game.learn.parallel import SkirmishEnv as parallel_env  # PettingZoo's environments all go by this name.

__all__ = ["parallel_env"]

# Gymnasium's two default wrappers would slow every step and add nothing. These environments refuse a step before a
# reset by themselves, and the tests put them through Gymnasium's whole check.
for _name in "Duel", "Tournament":
    gymnasium.register(
        f"DroneTournament/{_name}-v0", f"game.learn.solo:{_name}Env", order_enforce=False, disable_env_checker=True
    )
