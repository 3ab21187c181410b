"""The kill-cam's screen."""

from collections.abc import Sequence

import pygame

from game.sim.events import Struck
from game.storage.settings import Settings
from game.ui.killcam.playback import KillCam
from game.ui.navigation import Action, Close, Move, Open, Scene
from game.ui.scenes.common.menu import AFTER_FIGHT
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import BACK, CONFIRM
from game.view.views import Snapshot


def open_kill_cam(
    hardware: Hardware, settings: Settings, frames: Sequence[Snapshot], blow: Struck, pause: Action
) -> Move:
    """Replays the frames that lead up to a blow."""
    return Open(KillCamScene(hardware, KillCam(hardware.canvas, settings, frames, blow), pause))


class KillCamScene(Scene):
    """Plays the kill-cam until it ends or is skipped."""

    pointer = False

    def __init__(self, hardware: Hardware, cam: KillCam, pause: Action) -> None:
        self._hardware = hardware
        self._cam = cam
        self._pause = pause
        self._interrupted = False
        self._age = 0.0

    def interrupt(self) -> None:
        self._interrupted = True

    def handle(self, event: pygame.Event) -> Move | None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        pressed = event.type == pygame.KEYDOWN and event.scancode in (*CONFIRM, BACK)
        return self._leave() if (clicked or pressed) and self._age >= AFTER_FIGHT else None

    def update(self, seconds: float) -> Move | None:
        self._age += seconds
        self._cam.update(seconds)
        return self._leave() if self._cam.done else None

    def _leave(self) -> Move:
        # If the window lost focus meanwhile, the match must not go on with nobody there.
        return Close(then=self._pause() if self._interrupted else None)

    def draw(self) -> None:
        self._cam.draw()
        if self._age >= AFTER_FIGHT:
            keys = ("A",) if self._hardware.on_pad else ("ENTER", "ESC")
            draw_key_line(self._hardware.canvas, {"skip": keys}, 1440, 38, 14, 260)
