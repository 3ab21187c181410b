"""How the game runs bots. Nothing here is public.

In the game's process, `bots.py` is the controller, `sight.py` decides what may be seen, and `process.py` starts and
ends each bot's process. In that process, `host.py` calls the bot's code while `watchdog.py` keeps the time.
`messages.py` has all that passes between the two, and `channel.py` carries it.
"""
