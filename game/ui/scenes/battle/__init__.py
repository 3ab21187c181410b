"""The screen on which every match is played.

`BattleScene`, in scene.py, is the place to start. It holds a `Session` (game/play/session.py), from which it reads
snapshots and to which it sends inputs, and it opens the pause menu, the picks and the results.

There are two ways to give input. In flying.py people fly by hand while time runs, and in turns.py they plan a turn
and then watch it. starting.py has the ways into a battle from the menus.
"""
