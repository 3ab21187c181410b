"""How the game runs bots. Nothing here is public.

A bot is a player's code, which may crash or hang, so each runs in a process of its own. The game asks it one question a
tick and waits for the reply, so a match plays the same on a slow machine. A bot that fails forfeits.

In the game's process, start with `bots.py`, the controller. `observer.py` decides what may be seen, `process.py` starts
and ends processes, and `messages.py` carries questions and replies. In the bot's process, `host.py` calls the bot while
`watchdog.py` times it. `script.py` runs its file as Python would, with `neighbours.py` for its imports and `seeding.py`
for its random numbers.
"""
