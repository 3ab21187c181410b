"""Tactics: both sides plan, and then the turn plays out for both at once.

A turn is just over a second of the ordinary rules, in which every unit follows an order instead of a pilot. So a
preview, or the AI's look ahead, is simply that turn played on a copy.

Start with `battle.py`. `mission.py` adds a mission's units, goal and medals. `position.py` is the format of a saved
battle, and `restoring.py` maps it to a world and back. How an order is flown, and how the AI chooses one, is in
`game.pilots.turns`.
"""
