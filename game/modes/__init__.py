"""The game's modes: who spawns when, what scores, and who has won.

The rules in `game.sim` only move a world on by one tick, and know nothing of rounds, lives or points. A mode makes the
world, reads each tick's events, and decides what follows from them. When it needs a decision, such as a card or a
route, it opens a pick, and the match stands still until that is answered.

Start with `base.py`, and then read `skirmish.py`, the smallest mode. `setup.py` has what goes into a match and what
comes out, and `catalog.py` lists the modes. The Tournament and Survival are both built on `rounds/`, `squad.py` and
`draft.py`. `rivals/` has the Tournament's bracket and duels.
"""
