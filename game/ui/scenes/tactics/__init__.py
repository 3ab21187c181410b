"""The menus that lead into Tactics: the list of missions (missions.py) and the free battle (free_battle.py).

The battle itself is played on the usual battle screen (see ../battle/turns.py), and ../planning edits its orders.
"""
