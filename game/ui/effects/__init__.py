"""The decoration that follows from events: sparks, debris, remarks and screen shake.

None of it affects the rules, so it is free to use its own random numbers and to drop things when the machine is slow.
Start with `reactions.py`, which chooses what each event looks like. It builds that from the parts in `decor.py`, which
keeps them, ages them and draws them.
"""
