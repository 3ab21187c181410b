"""The kill-cam's screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from game.sim.events import Struck
from game.ui.killcam.playback import KillCam
from game.ui.scenes.base import Scene
from game.ui.scenes.menu import AFTER_FIGHT
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import BACK, CONFIRM
from game.view.views import Snapshot

if TYPE_CHECKING:
    from game.ui.app.loop import App


class ReplayScene(Scene):
    pointer = False

    def __init__(self, app: "App", snapshots: Sequence[Snapshot], blow: Struck) -> None:
        super().__init__(app)
        self._cam = KillCam(app.canvas, app.settings, snapshots, blow)
        self._interrupted = False
        self._age = 0.0

    def interrupt(self) -> None:
        self._interrupted = True

    def handle(self, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        pressed = event.type == pygame.KEYDOWN and event.scancode in (*CONFIRM, BACK)
        if (clicked or pressed) and self._age >= AFTER_FIGHT:
            self._leave()

    def update(self, seconds: float) -> None:
        self._age += seconds
        self._cam.update(seconds)
        if self._cam.done:
            self._leave()

    def _leave(self) -> None:
        self.app.pop()
        if self._interrupted:
            self.app.scene.interrupt()  # The match must not go on with nobody there.

    def draw(self) -> None:
        self._cam.draw()
        if self._age >= AFTER_FIGHT:
            keys = ("A",) if self.app.on_pad else ("ENTER", "ESC")
            draw_key_line(self.app.canvas, {"skip": keys}, 1440, 38, 14, 260)
