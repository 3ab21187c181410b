"""Moves Python's long garbage collections to moments when a pause does not show."""

import gc

THRESHOLDS = (1000, 1, 40_000)  # The last means ten minutes or more, even while a replay is recorded.


def calm_garbage_collector() -> None:
    """Keeps collections short. A full one takes several milliseconds, so it is left to `collect_garbage`."""
    gc.freeze()  # What is loaded by now lives to the end.
    gc.set_threshold(*THRESHOLDS)


def collect_garbage(keep_the_rest: bool = False) -> None:
    """Collects in full, when nothing on screen moves. Until then a closed menu, being a cycle, keeps its match alive.

    With `keep_the_rest`, what is left is never looked through again. That is for modules that were imported late.
    """
    if gc.get_threshold()[0] == THRESHOLDS[0]:  # Otherwise Python keeps its own schedule, and nothing is frozen.
        gc.collect()
        if keep_the_rest:
            gc.freeze()
