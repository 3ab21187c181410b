"""The kill-cam: the last blow again, close and slow, then held still with its geometry drawn in."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.content.constants import DT
from game.sim.events import FinalBlow, Struck
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.killcam.captions import draw_captions
from game.ui.killcam.diagram import HitDiagram, draw_shooter_mark
from game.ui.killcam.footage import TICKS_AFTER, cut_footage, frame_blow
from game.ui.stage import Stage
from game.view.views import Snapshot

# All in seconds.
APPROACH, HOLD, AFTERMATH = 1.1, 1.7, 0.6
DURATION = APPROACH + HOLD + AFTERMATH
REVEAL = 0.25  # The diagram draws itself in this first part of the hold.
DARK_OPENING = 0.06  # Hides the baking of sprites: the lettering in the first frame, and the floor in the second.


class KillCam:
    """The kill-cam plays in three parts: a slow approach, a hold with the diagram, and the aftermath."""

    def __init__(self, canvas: Canvas, settings: Settings, snapshots: Sequence[Snapshot], blow: Struck) -> None:
        self._canvas, self._blow = canvas, blow
        endings = [event for snapshot in snapshots for event in snapshot.events if isinstance(event, FinalBlow)]
        self._advice = next((ending.advice for ending in endings if ending.blow == blow), "")
        self._footage = cut_footage(snapshots, blow)
        self._framing = frame_blow(blow, self._footage.target)
        self._diagram = HitDiagram(blow, self._footage, self._framing, canvas.palette)
        self._stage = Stage(canvas, replace(settings, reduced_flashing=True))  # This close, a flash fills the view.
        self._stage.feed(self._footage.snapshots[0])
        self._index = 0  # Of the latest snapshot that the stage has been fed.
        self._seconds = 0.0
        self._first_frame = True

    @property
    def done(self) -> bool:
        return self._seconds >= DURATION

    def update(self, seconds: float) -> None:
        before = self._position()
        self._seconds += seconds
        now, snapshots = self._position(), self._footage.snapshots
        while self._index < min(math.ceil(now), len(snapshots) - 1):
            self._index += 1
            self._stage.feed(snapshots[self._index])
        self._stage.update((now - before) * DT)

    def play_to_blow(self, seconds: float) -> None:
        """Like `update`, but it stays on the held frame."""
        self.update(min(seconds, max(0.0, APPROACH + HOLD / 2 - self._seconds)))

    def draw(self) -> None:
        canvas, seconds = self._canvas, self._seconds
        camera = canvas.moved(self._framing.corner, self._framing.zoom)
        if seconds < DARK_OPENING:
            canvas.clear()
            if not self._first_frame:
                self._stage.prepare(camera)
        elif APPROACH <= seconds < APPROACH + HOLD:
            self._stage.draw_diagram(camera)
            self._diagram.draw(canvas, min(1.0, (seconds - APPROACH) / REVEAL))
        else:
            ticks_behind = self._index - self._position()
            self._stage.draw(camera, min(1.0, 1 - ticks_behind), guides=False)
        mark = self._diagram.shooter_mark(self._footage.snapshots[self._index])
        if mark and DARK_OPENING <= seconds < APPROACH + HOLD:
            draw_shooter_mark(canvas, mark, self._stage.style)
        advice = self._advice if self._footage.target and self._footage.target.player else ""
        draw_captions(canvas, self._blow, self._footage, seconds / DURATION, advice)
        self._first_frame = False

    def _position(self) -> float:
        """Returns the current place in the footage, in ticks. It slows to a stop at the blow, waits, and runs on."""
        contact = self._footage.contact_index
        if self._seconds < APPROACH:
            return contact * (1 - (1 - self._seconds / APPROACH) ** 2)
        after_hold = max(0.0, self._seconds - APPROACH - HOLD)
        return contact + TICKS_AFTER * min(1.0, after_hold / AFTERMATH)
