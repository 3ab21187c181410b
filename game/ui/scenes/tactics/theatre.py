"""What is seen and heard of a battle of turns, whether it is played, previewed or watched again."""

from collections.abc import Callable

from msgspec.structs import replace

from game.sim.events import Announced, RoundStarted
from game.storage.settings import Settings
from game.ui.gfx.canvas import FIELD_CORNER
from game.ui.hud.banners import Banners
from game.ui.scenes.common.services import Devices
from game.ui.scenes.common.unpiloted import unpiloted
from game.ui.stage import Stage
from game.view.views import Snapshot

CUT = (RoundStarted(0, ""),)  # A stage carries nothing over this event: no spark, no trail, and no blending.


class Theatre:
    def __init__(self, devices: Devices, settings: Settings, first: Snapshot) -> None:
        self._canvas = devices.canvas
        self._audio = devices.audio
        self._stage = Stage(devices.canvas, settings)
        self._banners = Banners()
        self.cut_to(first)

    def cut_to(self, frame: Snapshot) -> None:
        """Jump to a moment, in silence."""
        self._stage.feed(replace(unpiloted(frame), events=CUT))

    def play(self, frame: Snapshot) -> None:
        """The next tick, with its effects and sounds."""
        self._stage.feed(unpiloted(frame))
        self._audio.feed(frame)
        if news := tuple(event for event in frame.events if isinstance(event, Announced)):
            self._banners.feed(replace(frame, events=news))

    def update(self, seconds: float) -> None:
        self._stage.update(seconds)
        self._banners.update(seconds)

    def draw(self, alpha: float = 1.0, under_units: Callable[[], None] | None = None) -> None:
        self._stage.draw(self._canvas.moved(FIELD_CORNER), alpha, guides=True, over_scenery=under_units)
        self._banners.draw(self._canvas, self._canvas.palette)
