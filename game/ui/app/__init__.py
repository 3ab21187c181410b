"""The program around the screens.

`launch.py` opens the display and the first screen, and turns a crash into a log file. `loop.py` then runs every frame
in the same order: events, update, draw, wait. `window.py` hides the differences between desktops. Start with
`App.frame` in `loop.py`.
"""
