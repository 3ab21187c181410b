"""What is seen and heard of a battle. It knows only snapshots."""

from collections import deque

import pygame

from game.content.constants import ticks
from game.storage.settings import Settings
from game.ui.hud.battle import BattleView
from game.ui.scenes.common.services import Devices
from game.view.views import Snapshot

KILL_CAM_TICKS = ticks(5.5)


class Presenter:
    def __init__(self, devices: Devices, settings: Settings, first: Snapshot) -> None:
        self.view = BattleView(devices.canvas, settings)
        self.view.feed(first)
        self.recent = deque([first], maxlen=KILL_CAM_TICKS)
        self._canvas = devices.canvas
        self._audio = devices.audio
        self._battle = object()  # Names its backdrop, which must not keep a closed battle alive.

    @property
    def latest(self) -> Snapshot:
        return self.recent[-1]

    def feed(self, snapshot: Snapshot) -> None:
        """Call once for each tick, in order."""
        self.recent.append(snapshot)
        self.view.feed(snapshot)
        self._audio.feed(snapshot)
        self._audio.music("boss" if snapshot.boss else "battle")

    def draw_blurred(self, alpha: float) -> None:
        """The frozen fight behind a menu, out of focus so that its lines do not cross the text."""
        self._canvas.show_backdrop((self._battle, self.latest.tick), lambda: self._blurred(alpha))

    def _blurred(self, alpha: float) -> pygame.Surface:
        canvas = self._canvas
        self.view.draw(alpha, hud=False)
        canvas.dim(0.45)
        small = pygame.transform.gaussian_blur(pygame.transform.smoothscale(canvas.surface, (200, 112)), 4)
        return pygame.transform.smoothscale(small, canvas.surface.size)
