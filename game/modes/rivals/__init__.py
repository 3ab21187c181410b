"""The rivals of a Tournament: the bracket that they fill, and the duels in which the players meet them.

Eight entrants start, and the players' side is one of them. Before each boss it fights a duel, while the others settle
theirs by the seed and their builds. A run saves only the draw, how far it has come and what it remembered at its start.
Every build and result is worked out again from those, so a continued run meets the same bracket as an unbroken one.

Start with `game/modes/standings.py`, which has all the plain data, and lies outside because every `Run` holds some of
it. `bracket.py` works the bracket out, `duelists.py` fits a hull out as a rival, `duel.py` plays one duel on a world,
and `mode.py` is a duel on its own. Who the rivals are is content, in `assets/rivals.toml`.
"""
