"""Turns snapshots into pictures and sounds, whether a battle is being played, previewed or watched again."""

from collections import deque
from collections.abc import Sequence

import pygame

from game.content.constants import ticks
from game.storage.settings import Settings
from game.ui.hud.battle import BattleView
from game.ui.scenes.common.services import Hardware
from game.view.views import Snapshot

KILL_CAM_TICKS = ticks(3)  # Before a blow. The kill-cam adds up a beam's whole burn.


class Presenter:
    """Feeds each snapshot to the view and the speakers, and keeps the last few seconds of them for the kill-cam."""

    def __init__(self, hardware: Hardware, settings: Settings, first: Snapshot, in_turns: bool) -> None:
        self.view = BattleView(hardware.canvas, settings, in_turns)
        if in_turns:
            self.view.cut_to(first)
        else:
            self.view.feed(first)
        self.recent = deque([first], maxlen=KILL_CAM_TICKS)
        self._canvas = hardware.canvas
        self._audio = hardware.audio
        self._in_turns = in_turns
        self._backdrop_key = object()  # With `self` as the key, the canvas would keep a closed battle in memory.

    @property
    def latest(self) -> Snapshot:
        return self.recent[-1]

    def feed(self, snapshot: Snapshot, behind: Sequence[Snapshot] | None = None) -> None:
        """Shows and sounds one tick. Call it for each tick, in order. `behind` is the truth, if the tick is a guess."""
        self.recent += [snapshot] if behind is None else behind
        self.view.feed(snapshot)
        self._audio.feed(snapshot)

    def draw_backdrop(self, alpha: float) -> None:
        """Draws the frozen field behind a menu, dimmed or blurred so that its lines do not cross the text."""
        if self._in_turns:
            self.view.draw(1.0)
            self._canvas.dim(0.8)
        else:
            self._canvas.show_backdrop((self._backdrop_key, self.latest.tick), lambda: self._blurred(alpha))

    def _blurred(self, alpha: float) -> pygame.Surface:
        canvas = self._canvas
        self.view.draw(alpha, hud=False)
        canvas.dim(0.45)
        small = pygame.transform.gaussian_blur(pygame.transform.smoothscale(canvas.surface, (200, 112)), 4)
        return pygame.transform.smoothscale(small, canvas.surface.size)
