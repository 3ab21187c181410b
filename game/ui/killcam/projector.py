"""Plays a short run of snapshots at any speed, through a camera of its own."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from game.content.constants import DT
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Pen
from game.ui.killcam.footage import Framing
from game.ui.stage import Stage
from game.ui.steps import Steps
from game.view.views import Snapshot


class Projector:
    """Feeds snapshots to a stage of its own. The kill-cam, the best shots and the entrances all draw through one.

    The camera never moves, because the floor and the hulls are baked for one position and zoom.
    """

    def __init__(self, canvas: Canvas, settings: Settings, snapshots: Sequence[Snapshot], framing: Framing) -> None:
        self.stage = Stage(canvas, replace(settings, reduced_flashing=True))  # This close, a flash fills the view.
        self.stage.feed(snapshots[0])
        self._snapshots, self._camera = snapshots, partial(canvas.moved, framing.corner, framing.zoom)
        self._index = 0  # Of the latest snapshot that the stage has been fed.
        self._position = 0.0
        self.preparation = Steps(self.stage.prepare(self._camera))

    @property
    def camera(self) -> Pen:
        return self._camera()

    @property
    def latest(self) -> Snapshot:
        return self._snapshots[self._index]

    def play_to(self, position: float) -> None:
        """Moves on to a place in the snapshots, which may lie between two of them."""
        while self._index < min(math.ceil(position), len(self._snapshots) - 1):
            self._index += 1
            self.stage.feed(self.latest)
        self.stage.update((position - self._position) * DT)
        self._position = position

    def draw(self, over_scenery: Callable[[], None] | None = None) -> None:
        ticks_behind = self._index - self._position
        self.stage.draw(self.camera, min(1.0, 1 - ticks_behind), guides=False, over_scenery=over_scenery)
