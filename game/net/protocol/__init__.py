"""What a host and a guest say to each other.

`messages.py` lists every message, and `wire.py` turns them into bytes and checks those that arrive. `hull.py` is what
a guest is told of its own hull, and `editions.py` makes sure that both machines have the same game.
"""
