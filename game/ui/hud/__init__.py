"""What is drawn round the field: the band above it and the feed below, with banners and a duel's captions.

Start with `BattleView` in `battle.py`, which puts these together with the stage. It is all that a screen needs to show
a match.
"""
