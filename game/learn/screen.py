"""Draws an episode as the game would, into a window or an array."""

from typing import cast

import numpy as np
import pygame
from numpy.typing import NDArray

from game.content.constants import DT, TICK_RATE
from game.content.specs import Content
from game.storage.settings import Settings
from game.ui.app.window import Window
from game.ui.field.units.looks import use_art
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import BattleView
from game.view.views import Snapshot

PICTURE_SIZE = (800, 450)


class Screen:
    """A screen is fed every tick. A window shows each at the game's own pace, and an array is drawn when asked for."""

    def __init__(self, content: Content, in_window: bool) -> None:
        use_art(content)
        self._window: Window | None = None
        if in_window:
            pygame.display.init()
            self._window = Window(full_screen=False, vsync=False)
        settings = Settings(quality="high")
        self._canvas = Canvas(self._window.surface if self._window else pygame.Surface(PICTURE_SIZE, depth=32))
        self._canvas.apply(settings)
        self._view = BattleView(self._canvas, settings)
        self._clock = pygame.time.Clock()

    def begin(self, snapshot: Snapshot) -> None:
        self._view.forget()
        self.feed(snapshot)

    def feed(self, snapshot: Snapshot) -> None:
        self._view.feed(snapshot)
        self._view.update(DT)
        if self._window and pygame.event.get(pygame.WINDOWCLOSE):
            self.close()  # The episode goes on unseen.
        if self._window:
            pygame.event.clear()
            self._window.fit()
            self._canvas.resize(self._window.surface)
            self._draw()
            self._window.present()
            self._clock.tick(TICK_RATE)

    def picture(self) -> NDArray[np.uint8]:
        self._draw()
        return cast(NDArray[np.uint8], pygame.surfarray.array3d(self._canvas.surface).swapaxes(0, 1).copy())

    def close(self) -> None:
        if self._window:
            self._window.close()
            self._window = None

    def _draw(self) -> None:
        self._canvas.begin()
        self._view.draw(alpha=1.0)
        self._canvas.finish()
