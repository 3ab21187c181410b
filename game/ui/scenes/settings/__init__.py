"""The screens that change the settings. Each edits `Settings` in place, and has the app apply and save it at once.

A new option is a row in `options.py`. The screens for keys (`controls.py`) and gamepads (`gamepad.py`) share
`rebinding.py`.
"""
