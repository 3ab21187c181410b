"""The screens on which a person answers a pick, which is a question that a mode asks while the match stands still.

Each kind of pick has one screen. To add one:

1. Add the kind to `PickKind`, and have the mode open a `Pick` of that kind.
2. Subclass `PickScene` (base.py). Show `self.pick.options`, read whatever else you need from `self.facts`, and return
   `self.answer(option)` from the chosen button. route_scene.py is a short example.
3. Add a line to `PICK_SCREENS` (screens.py).
"""
