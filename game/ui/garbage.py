"""Moves Python's long garbage collections to moments when a pause does not show."""

import gc


def calm_garbage_collector() -> None:
    """Keeps collections short. A full one takes several milliseconds, so it is left to `collect_garbage`."""
    gc.freeze()  # What is loaded by now lives to the end.
    gc.set_threshold(1000, 1, 40_000)  # Ten minutes or more, even while a replay is recorded.


def collect_garbage() -> None:
    """Collects in full, when nothing on screen moves.

    Until then a closed menu, being a cycle, keeps its match alive.
    """
    if gc.get_freeze_count():  # Otherwise Python keeps its own schedule, and a scan of everything loaded is slow.
        gc.collect()
