"""Everybody who flies: people, the built-in AI, and units under orders in Tactics.

A pilot never changes the world. For each tick it only returns a `Command`, which is the same few controls for all, so
the rules cannot tell a person from the AI or a bot.

Start with `controller.py`, the interface that they all share. `dispatch.py` finds each unit's controller.
`autopilot.py` is the way into the real-time AI in `ai/`, and `turns/` has orders and the AI of Tactics.
"""
