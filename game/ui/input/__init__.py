"""Turns keys, mouse buttons and gamepads into each player's input for a tick.

Events arrive once a frame, but the rules read input once a tick, so presses wait in a `Latch` (`keys.py`).
`bindings.py` and `buttons.py` say which key or gamepad button does what, and `pads.py` follows the gamepads. Start with
`players.py`, which puts these together. Menus do not use the bindings: they always take the arrows, Enter and Esc, and
a gamepad imitates those keys.
"""
