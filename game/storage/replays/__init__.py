"""Replays: recording a match, keeping the files, and reading them back.

A replay holds the snapshots that were seen, and not the inputs. Sines round differently from one system to another, and
rules change between releases, so the same inputs would not give the same match. The snapshots are stored in chunks of
two seconds. Each chunk can be read alone, which makes seeking quick and lets a file survive a crash.

Start with `coder.py`, which turns snapshots into bytes by way of `columns.py`, `splitting.py`, `shots.py` and
`numbers.py`, and with `layout.py`, which lays those out in a file. `writing.py` and `reading.py` use both, and
`folder.py` decides which replays are cleared away.
"""
