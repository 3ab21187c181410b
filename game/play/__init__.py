"""Playing a match, with or without a window. There is no pygame here.

A `Match` joins a mode, its world and its pilots, and moves on by one tick when it is given inputs. It knows nothing of
clocks or files, so it can be copied, hashed and run at any speed. A `Loop` adds those: it decides when to tick, and
passes each tick on to the replay, the trace and the player's progress.

Screens never hold either. They get a `Session` (session.py), from which they read snapshots and to which they send
inputs. To plan a turn of Tactics they get a private copy of the battle (sandbox.py), and try orders on it (preview.py).

Start with `match.py`, and then `loop.py`. `progress.py`, `battle_save.py` and `career/` write what a match leaves in
the player's files. `simulate.py` and `league.py` play many matches with no window, and `solver.py` searches for the
orders that win a mission.
"""
