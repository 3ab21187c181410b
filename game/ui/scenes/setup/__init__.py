"""The screens before a match, where the player chooses who flies what, against whom, and where.

Each builds a `Setup` and starts a battle with it. A mode names the screen that it wants, and `screens.py` looks that
name up. Start with `base.py`.
"""
