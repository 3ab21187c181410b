"""A round of the Tournament or of Survival, from drawing it to clearing it.

A round is made in three steps. `plans.py` draws a plan, which is only a few names and a seed, and so can be saved or
shown as a route. `script.py` turns the plan into a timetable of enemies, sized by `levels.py`. `runner.py` plays that
timetable on a world, with `goals.py` and `parking.py` beside it.

Start with `mode.py`, which strings rounds together into a run.
"""
