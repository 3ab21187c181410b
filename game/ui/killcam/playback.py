"""The kill-cam: the last blow again, close and slow, then held still with its geometry drawn in."""

from collections.abc import Sequence

from game.sim.events import FinalBlow, Struck
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.killcam.captions import draw_captions
from game.ui.killcam.diagram import HitDiagram, draw_shooter_mark
from game.ui.killcam.footage import TICKS_AFTER, cut_footage, frame_blow
from game.ui.killcam.projector import Projector
from game.view.views import Snapshot

# All in seconds.
APPROACH, HOLD, AFTERMATH = 1.1, 1.7, 0.6
DURATION = APPROACH + HOLD + AFTERMATH
REVEAL = 0.25  # The diagram draws itself in this first part of the hold.


class KillCam:
    """The kill-cam plays in three parts: a slow approach, a hold with the diagram, and the aftermath."""

    duration = DURATION
    cues = ()

    def __init__(self, canvas: Canvas, settings: Settings, snapshots: Sequence[Snapshot], blow: Struck) -> None:
        self._canvas, self._blow = canvas, blow
        endings = [event for snapshot in snapshots for event in snapshot.events if isinstance(event, FinalBlow)]
        self._advice = next((ending.advice for ending in endings if ending.blow == blow), "")
        self._footage = cut_footage(snapshots, blow)
        self._framing = frame_blow(blow, self._footage.target)
        self._diagram = HitDiagram(blow, self._footage, self._framing, canvas.palette)
        self._projector = Projector(canvas, settings, self._footage.snapshots, self._framing)
        self.preparation = self._projector.preparation
        self._seconds = 0.0

    @property
    def done(self) -> bool:
        return self._seconds >= DURATION

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._projector.play_to(self._position())

    def play_to_blow(self, seconds: float) -> None:
        """Like `update`, but it stays on the held frame."""
        self.update(min(seconds, max(0.0, APPROACH + HOLD / 2 - self._seconds)))

    def draw(self) -> None:
        canvas, seconds = self._canvas, self._seconds
        stage, camera = self._projector.stage, self._projector.camera
        if APPROACH <= seconds < APPROACH + HOLD:
            stage.draw_diagram(camera)
            self._diagram.draw(canvas, min(1.0, (seconds - APPROACH) / REVEAL))
        else:
            self._projector.draw()
        mark = self._diagram.shooter_mark(self._projector.latest)
        if mark and seconds < APPROACH + HOLD:
            draw_shooter_mark(canvas, mark, stage.style)
        advice = self._advice if self._footage.target and self._footage.target.player else ""
        draw_captions(canvas, self._blow, self._footage, seconds / DURATION, advice)

    def _position(self) -> float:
        """Returns the current place in the footage, in ticks. It slows to a stop at the blow, waits, and runs on."""
        contact = self._footage.contact_index
        if self._seconds < APPROACH:
            return contact * (1 - (1 - self._seconds / APPROACH) ** 2)
        after_hold = max(0.0, self._seconds - APPROACH - HOLD)
        return contact + TICKS_AFTER * min(1.0, after_hold / AFTERMATH)
