"""What all shows have in common."""

from collections.abc import Callable, Sequence
from typing import Protocol

from game.storage.settings import Settings
from game.ui.audio.player import Cue
from game.ui.gfx.canvas import Canvas
from game.ui.steps import Steps

FADE_SECONDS = 0.18


class Show(Protocol):
    """A few seconds of pictures that ask nothing of the player. It makes no sound itself, so it can go into a clip."""

    @property
    def duration(self) -> float:
        """In seconds."""

    @property
    def cues(self) -> Sequence[tuple[float, Cue]]:
        """The sounds that go with it, each with the second at which it is due."""

    @property
    def preparation(self) -> Steps | None:
        """The baking that would hold up its next picture."""

    def update(self, seconds: float) -> None: ...

    def draw(self) -> None: ...


MakeShow = Callable[[Canvas, Settings], Show]


def share(value: float, start: float, end: float) -> float:
    """How far a value has come from `start` to `end`, from 0 to 1."""
    return min(max((value - start) / (end - start), 0.0), 1.0)


def fade_at_ends(canvas: Canvas, seconds: float, duration: float) -> None:
    """Fades a show in from black and out again, since a cut between two bright pictures would be a flash."""
    canvas.dim(1 - share(min(seconds, duration - seconds), 0, FADE_SECONDS))
