"""What can be seen of a world. Nothing here changes it.

The rules work on a `World`, which changes in every tick. Drawing, sound and replays get a `Snapshot` instead: an
immutable copy of what is visible after one tick. So a picture can never disturb the fight, and a recorded snapshot is
drawn by the same code as a live one.

Start with `views.py`, which defines the records, and `snapshot.py`, which fills them. The other files work out what a
player is shown beyond the bare positions: aim lines and warnings (`forecast.py`), weak spots (`openings.py`,
`tells.py`) and what cards do (`cards.py`, `card_looks.py`). `ratings.py` says how good a shot was,
and `mood.py` what the crowd makes of it.
"""
