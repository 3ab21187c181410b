"""How the game runs bots. Nothing here is public.

In the game's process, `bots.py` is the controller, `sight.py` decides what may be seen, and `process.py` starts and
ends each bot's process. In that process, `host.py` calls the bot's code while `watchdog.py` keeps the time.
`script.py` runs the bot's file as Python would, with `neighbours.py` for its imports and `seeding.py` for its dice.
`messages.py` has all that passes between the two, and `channel.py` carries it.
"""
