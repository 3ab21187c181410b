"""Paints the places where matches are held. No rule depends on anything here.

A venue is a table in `assets/venues.toml` that chooses a ground, a light, a backdrop and a material for walls. Start
with `scenery.py`, which paints all that never moves, once, from the bottom up. `spectators.py` seats the crowd on that
picture, and repaints only those who change their pose.

Scenery is dark and greyish, because every strong colour has a meaning in the fight. So the venues differ in pattern
and in where their light falls, which also tells them apart for a colour-blind player.
"""
