"""Watching replays: the list, the viewer and clips."""
