"""How units move, and how they are kept out of walls and out of one another.

Moving takes two passes. First movement.py flies each unit as if nothing were in its way, and then contacts.py pushes
apart whatever overlaps. Start with `fly` in movement.py.

Fodder comes in crowds, so fodder.py moves it by cheaper rules. routes.py finds the way round walls.
"""
