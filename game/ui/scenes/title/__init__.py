"""The title screen. `scene.py` is its menu, `entries.py` lists the screens that it opens, `exhibition.py` runs the
battle behind it, and `ahead.py` gets those screens ready meanwhile.
"""
