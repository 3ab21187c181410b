"""The title screen. `scene.py` is its menu, `entries.py` lists the screens that it opens, and `exhibition.py` runs the
battle behind it.
"""
