"""Pictures of cards and builds, which several screens share.

Start with `marks.py`, which gives a card the same colour, icon and frame on every screen. `ledger.py` shows a build
as a table of what each card did, and `fitted.py` shows it as a hull.
"""
