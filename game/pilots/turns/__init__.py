"""Flying in turns, for Tactics.

An order says what a unit should try to do for one turn. `flying.py` turns it into the same controls that any pilot has,
tick by tick, so Tactics needs no physics of its own. Start there. `orders.py` makes and adjusts orders, for people and
the AI alike.

The AI is in `planner.py`. It takes orders from `ideas.py`, plays each on a copy of the world, and scores the result
with `judging.py`.
"""
