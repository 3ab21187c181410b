"""What is drawn over the field: the band at the top, banners, a duel's captions and the F3 overlay.

Start with `BattleView` in `battle.py`, which puts these together with the stage. It is all that a screen needs to show
a match.
"""
