"""The Tournament: a fixed number of rounds, with cards and a choice of route between them.

All that lasts from round to round is in one `Run`, which is also the saved file. Routes and offers are drawn from that
run and its seed alone, so a continued run meets exactly what an unbroken one would. Anything new that happens between
rounds must be kept in the `Run` too.

Start with `RoundsMode` in `rounds/mode.py`, which gives the steps of every round, and then read `mode.py`. `routes.py`
draws the routes and pays their rewards, and `daily.py` is the same mode with the date for a seed. The bracket and its
duels are in `game.modes.rivals`.
"""
