"""Garbage is collected at moments when a pause does not show."""

import gc


def calm_garbage_collector() -> None:
    """Keep collections short. A full one takes several milliseconds, so it is left to `collect_garbage`."""
    gc.freeze()  # What is loaded by now lives to the end.
    gc.set_threshold(1000, 1, 40_000)  # Ten minutes or more, even while a replay is recorded.


def collect_garbage() -> None:
    """Call when nothing on screen moves. A closed menu is a cycle, and holds on to the match behind it until then."""
    if gc.get_freeze_count():  # Otherwise Python keeps its own schedule, and a scan of everything loaded is slow.
        gc.collect()
