"""Spreads slow work, such as the painting of a venue, over several frames.

Such work is written as a generator that yields wherever it can stop. So it reads from top to bottom like any function,
and the same code serves a caller who wants it all at once.
"""

import math
import time
from collections.abc import Iterable, Iterator


class Steps:
    """Holds a piece of work, and remembers how far it has come."""

    def __init__(self, work: Iterable[None] = ()) -> None:
        self.done = False
        self._work = iter(work)

    def __iter__(self) -> Iterator[None]:
        """Takes the steps that are left, and yields after each, so that they can be a part of some larger work."""
        # With `yield from`, dropping the larger work would close this one, which would then pass for finished.
        for _ in self._work:
            yield
        self.done = True

    def work_until(self, deadline: float) -> bool:
        """Takes one step, and more until that `perf_counter`. Returns whether all are done."""
        return self.done or all(time.perf_counter() < deadline for _ in self)

    def finish(self) -> None:
        self.work_until(math.inf)
