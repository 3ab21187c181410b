"""Draws each kind of thing in the arena: floor, walls, units, shots, beams and markers.

The code here takes a pen, a view from a snapshot and a `Style`, and never changes the world. `ui/stage.py` calls it in
the right order. Start with `markers.py` for plain drawing, `units/` for hulls, and `venues/` for the scenery.
Each colour has one meaning, which `docs/art.md` lists.
"""
