"""Three, two, one, go: before a round, and more quickly after a pause."""

import math

from game.ui.audio.player import Audio
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import fade

COUNTDOWN, RESUME_COUNTDOWN = 1.5, 0.9
GO_SECONDS = 0.35
CENTER = (800, 620)


class Countdown:
    def __init__(self, audio: Audio) -> None:
        self.resuming = False
        self._audio = audio
        self._left = -GO_SECONDS  # It runs on below zero while "GO" shows.
        self._called = 0

    @property
    def running(self) -> bool:
        return self._left > 0

    def start_round(self) -> None:
        self.resuming, self._left, self._called = False, COUNTDOWN, 0

    def resume(self) -> None:
        if self._left < RESUME_COUNTDOWN:
            self.resuming, self._left, self._called = True, RESUME_COUNTDOWN, 0

    def update(self, seconds: float) -> None:
        was_running = self.running
        self._left -= seconds
        if was_running and seconds and (digit := max(math.ceil(self._counts), 0)) != (self._called or None):
            self._called = digit
            self._audio.cue("count" if self.running else "go")

    def draw(self, canvas: Canvas) -> None:
        palette = canvas.palette
        if self.running:
            digit = math.ceil(self._counts)
            canvas.circle(CENTER, 62, fade(palette.accent, 0.25), 1.5)
            canvas.arc(CENTER, 62, -math.pi / 2, math.tau * (self._counts - digit + 1), palette.accent, 4)
            canvas.text(str(digit), CENTER, 56, palette.text, "center")
        elif self._left > -GO_SECONDS:
            canvas.text("GO", CENTER, 56, palette.good, "center", alpha=1 + self._left / GO_SECONDS)

    @property
    def _counts(self) -> float:
        return 3 * (self._left / (RESUME_COUNTDOWN if self.resuming else COUNTDOWN))
