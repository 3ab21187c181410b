"""What cards do in a fight.

Cards are data, and none has code of its own. The rules report a `Trigger` when something happens (`../triggers.py`),
`effects.py` finds the effects that wait for it, and `actions/` carries them out. Start with `effects.py`.

Some actions leave a thing behind, which then works in each tick: a device (`devices.py`), or a line that burns
(`burns.py`). In a rival's hands an action is first marked on the floor (`threats.py`). `close_calls.py` watches for
the one trigger that no other rule would notice.
"""
