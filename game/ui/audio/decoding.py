"""The thread that decodes music and effects ahead of need, so that no frame pays for it.

soundfile lets go of the GIL as it decodes, so this work runs beside the game's.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

_THREAD = ThreadPoolExecutor(1, "decoding")


class Decoding:
    """Runs one job at a time. Call `finish` before touching anything that the job uses."""

    def __init__(self) -> None:
        self._job: Future[None] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.done()

    def start(self, work: Callable[[], None]) -> None:
        self.finish()
        self._job = _THREAD.submit(work)

    def finish(self) -> None:
        """Waits for the job, and raises whatever it raised."""
        job, self._job = self._job, None
        if job:
            job.result()
