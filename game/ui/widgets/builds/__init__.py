"""Pictures of cards and builds, which several screens share.

Start with `marks.py`, which gives a card the same colour, icon and frame on every screen. The rest show a whole build:
as a line of icons (`strip.py`), as a table of what each card did (`ledger.py`), and as a hull (`fitted.py`).
"""
