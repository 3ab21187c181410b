"""The kill-cam's screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from game.sim.events import Struck
from game.sim.views import Snapshot
from game.ui.render.killcam import KillCam
from game.ui.scenes.base import Scene
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import BACK, CONFIRM

if TYPE_CHECKING:
    from game.ui.app import App


class ReplayScene(Scene):
    pointer = False

    def __init__(self, app: "App", snapshots: Sequence[Snapshot], blow: Struck) -> None:
        super().__init__(app)
        self._cam = KillCam(app.canvas, app.settings, snapshots, blow)
        self._interrupted = False

    def interrupt(self) -> None:
        self._interrupted = True

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN or (
            event.type == pygame.KEYDOWN and event.scancode in (*CONFIRM, BACK)
        ):
            self._leave()

    def update(self, seconds: float) -> None:
        self._cam.update(seconds)
        if self._cam.done:
            self._leave()

    def _leave(self) -> None:
        self.app.pop()
        if self._interrupted:
            self.app.scene.interrupt()  # The match must not go on with nobody there.

    def draw(self) -> None:
        self._cam.draw()
        draw_key_line(self.app.canvas, {"skip": ("A",) if self.app.on_pad else ("ENTER", "ESC")}, 1440, 38, 14, 260)
