"""The player's own files: settings, profile, saved runs, arenas, mods, replays, traces and crash logs.

The rule is that nothing is ever lost. The game may be killed in the middle of a save, two copies may share the folder,
the disk may be full, and a file may be damaged or come from another release. None of that stops play.

Start with `store`, which is what the rest of the game talks to. Each saved file has a module for its format and its way
of merging. They all save through `folder`, which is built on the atomic writes and the lock in `disk`.
"""
