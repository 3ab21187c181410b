"""The rules of combat: commands go in, and events come out.

A fight is a `World` (world.py) full of `Unit`s (unit.py), and both are plain data. `step` (step.py) advances it by one
tick, given a `Command` for each unit, and returns the events of that tick. Nothing here knows of a screen, a keyboard
or a game mode, and all chance comes from the world's own generator. So the same commands give the same fight, and
Tactics can try out a turn on a copy.

Start with step.py, which calls everything else in order. `motion/` moves units, `combat/` has weapons, damage and
cards, `parts/` has bosses, and `spawning/` brings units in. This package is internal: bots use `game.bots`.
"""
