"""Looking back at the last turn: all of it again, or one of its fatal hits in the kill-cam."""

import math
from collections.abc import Sequence

import pygame

from game.content.constants import DT
from game.sim.events import Destroyed, Struck
from game.storage.settings import Settings
from game.ui.hud.battle import unpiloted
from game.ui.navigation import Close, Move, Open, Scene
from game.ui.scenes.breaks.shows import kill_cam, open_shows
from game.ui.scenes.common.presenter import Presenter
from game.ui.scenes.common.services import Hardware, Services
from game.ui.scenes.planning.controls import end_labels, press_of
from game.ui.scenes.planning.timeline import draw_timeline
from game.ui.steps import Steps
from game.ui.widgets.keycaps import draw_key_line
from game.view.views import Snapshot

RERUN_SPEED = 0.5
HOLD_TICKS = 20  # The last frame stays for this long.


class LastTurn:
    """Keeps the snapshots of the turn that was played last, so that the player can watch it again."""

    def __init__(self, services: Services) -> None:
        self.frames: list[Snapshot] = []
        self._services = services
        self._blows_seen = 0

    @property
    def fatal_blows(self) -> list[Struck]:
        events = (event for frame in self.frames for event in frame.events)
        return [event.blow for event in events if isinstance(event, Destroyed) and event.blow]

    def begin(self, first: Snapshot) -> None:
        self.frames, self._blows_seen = [first], 0

    def rerun(self) -> Move | None:
        return Open(RerunScene(self._services.hardware, self._services.settings, self.frames)) if self.frames else None

    def kill_cam(self) -> Move | None:
        """Opens the kill-cam on a fatal hit of the turn. Each call shows the next one."""
        if not (blows := self.fatal_blows):
            return None
        frames = [unpiloted(frame) for frame in self.frames]
        blow = blows[self._blows_seen % len(blows)]
        self._blows_seen += 1
        return open_shows(self._services, [kill_cam(frames, blow)])


class RerunScene(Scene):
    """Plays a turn's snapshots again, at half speed."""

    def __init__(self, hardware: Hardware, settings: Settings, frames: Sequence[Snapshot]) -> None:
        self._hardware = hardware
        self._settings = settings
        self._frames = frames
        self._presenter = Presenter(hardware, settings, frames[0], in_turns=True)
        self._tick = 0.0

    @property
    def preparation(self) -> Steps:
        return self._presenter.view.preparation

    def handle(self, event: pygame.Event) -> Move | None:
        pressed = event.type == pygame.KEYDOWN and press_of(event, self._settings)
        return Close() if pressed or event.type == pygame.MOUSEBUTTONDOWN else None

    def update(self, seconds: float) -> Move | None:
        shown = math.ceil(self._tick)
        self._tick += seconds * RERUN_SPEED / DT
        for frame in self._frames[shown + 1 : math.ceil(self._tick) + 1]:
            self._presenter.feed(frame)
        self._presenter.view.update(seconds * RERUN_SPEED)
        return Close() if self._tick > len(self._frames) + HOLD_TICKS else None

    def draw(self) -> None:
        canvas = self._hardware.canvas
        self._presenter.view.draw(self._tick - math.ceil(self._tick) + 1 if self._running else 1)
        draw_timeline(canvas, self._frames, self._tick, "THE LAST TURN, AT HALF SPEED")
        draw_key_line(canvas, {"skip": end_labels(self._hardware.on_pad)}, 1440, 42, 14, 260)

    @property
    def _running(self) -> bool:
        return self._tick < len(self._frames) - 1
