"""What a player gathers over many runs: challenges, unlocks and the history.

None of this reaches into a match. It only reads events, and writes to the profile.

Start with `tracker.py`, which follows one match and saves what it earns. `challenges.py` counts toward the challenges,
`history.py` describes past runs, and `unlocks.py` answers what a profile has opened.
"""
