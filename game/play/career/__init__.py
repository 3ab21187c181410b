"""What a player gathers over many runs: challenges, unlocks, the history and what the rivals remember.

None of this reaches into a match. It fills in the setup beforehand, reads events, and writes to the profile.

Start with `tracker.py`, which follows one match and saves what it earns. `challenges.py` counts toward the challenges,
`history.py` describes past runs, and `unlocks.py` answers what a profile has opened. `rivals.py` keeps the grudge,
the title and the score against each rival.
"""
