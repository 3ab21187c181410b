"""Replay files: what was seen of a match, in chunks that can be read alone. docs/replays.md has the layout."""
