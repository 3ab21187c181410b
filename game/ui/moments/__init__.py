"""The moments of a match that are put on for show: entrances, the shot of the round, the reel and the podium.

None of them touches the rules, and they play only while time stands still. Each is a `Show` (`show.py`), which one
screen plays, skips and saves as a clip. The field in them is drawn from snapshots, by the kill-cam's `Projector`.

    highlights.py  watches a match, and keeps the footage of its best shots
    best_shot.py   replays one of those, or a reel of them, under the diagram of `billiards.py`
    entrance.py    brings on a boss or a rival, in one of the ways of `arrivals.py`
    podium.py      ends a Tournament
"""
