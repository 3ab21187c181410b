"""The built-in AI. It turns what a unit sees into a Command, and never changes the world.

An AI pilot has a player's controls and a person's limits: it sees other units late, aims with some error and misses
some dangers. Skill is only those numbers (a PilotSpec). About ten times a second the pilot thinks, which gives a Plan,
and in between it turns the Plan into controls. Start with `pilot.py`, and the three records in `blackboard.py`.

A tactic is a function from a Situation to a Plan (`tactics.py`, `enemy_tactics.py`, `lazy.py`). A new one is put
together from `maneuvers.py`, which in turn uses the sums in `game.sim.steering`. `hunting/` flies a player's hull
through the rounds, and `duels/` flies both a rival and whoever faces it.

Distances are in world units and angles in radians. A course is the way a hull moves, and a heading the way it points.
"""
