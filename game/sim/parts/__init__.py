"""Bosses, and any other unit that is made of several boxes or changes shape.

A part is an ordinary `Unit` with a `Joint` that ties it to its holder. Shots, beams and cards therefore hit parts with
no special code, and this package adds only what is different.

Start with assembly.py, which fits parts. carrying.py moves them in each tick, phases.py runs a boss's fight, and
downfall.py plays its death.
"""
