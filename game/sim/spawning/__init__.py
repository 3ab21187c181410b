"""Making units and pickups, and bringing them into the arena.

A unit is made in three steps. A `Blueprint` joins a spec to a side, a pilot and cards. An `Arrival` marks where it will
land, so that nothing appears without warning. `spawn` then makes the `Unit`.

Start with units.py, and then arrivals.py. groups.py sends in a whole group in one of the shapes of formations.py, and
reach.py keeps enemies out of places that a player could not get at.
"""
