"""The screens for watching replays.

A replay is a series of snapshots, so it is drawn by the same view as a live battle. `playback.py` feeds that view from
any place in the file, and `viewer.py` puts the controls around it: start there. `listing.py` is the menu of recorded
matches, and `hits.py` finds the hits to step through.
"""
