"""The screen that plays a show, such as the kill-cam, an entrance or the podium."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame

from game.sim.events import Struck
from game.storage.reel import Highlight
from game.ui.gfx.canvas import FEED_STRIP
from game.ui.gfx.sprites import drop_sprites
from game.ui.killcam.playback import KillCam
from game.ui.moments.best_shot import Reel
from game.ui.moments.show import MakeShow, fade_at_ends
from game.ui.navigation import Action, Close, Move, Open, Scene
from game.ui.scenes.common.menu import AFTER_FIGHT
from game.ui.scenes.common.saving_clip import save_clip
from game.ui.scenes.common.services import Services
from game.ui.scenes.replays.controls import pressed
from game.ui.steps import Steps
from game.ui.widgets.keycaps import draw_key_line
from game.ui.widgets.menu import BACK, CONFIRM
from game.view.views import Snapshot


class ShowItem(NamedTuple):
    """A show that waits for its turn. It is made only then, and again for a clip."""

    name: str  # Of its clip.
    make: MakeShow
    explained: "ShowItem | None" = None  # The kill-cam of its hit, for a player who asks.
    music: bool = False  # It has the podium's music.


def kill_cam(frames: Sequence[Snapshot], blow: Struck) -> ShowItem:
    return ShowItem("kill-cam", lambda canvas, settings: KillCam(canvas, settings, frames, blow))


def reel_of(highlights: Sequence[Highlight]) -> ShowItem:
    return ShowItem("reel", partial(Reel, highlights=highlights))


def open_shows(services: Services, items: Sequence[ShowItem], pause: Action = lambda: None) -> Move | None:
    """`pause` is for a match that would go on afterwards, with nobody there if the window has lost focus."""
    return Open(ShowScene(services, items, pause)) if items else None


# The replay viewer's keys for these also dash and fire the laser, which a player may still be doing as a show begins.
_KEYS = {pygame.KSCAN_R: "clip", pygame.KSCAN_X: "kill-cam"}


def _asked_for(event: pygame.Event) -> str | None:
    return _KEYS.get(event.scancode) if event.type == pygame.KEYDOWN else pressed(event)


class ShowScene(Scene):
    """Plays shows one after another. Enter skips one, and Esc skips them all."""

    pointer = False
    feed_strip = FEED_STRIP
    doing = "watching"

    def __init__(self, services: Services, items: Sequence[ShowItem], pause: Action) -> None:
        self._services, self._hardware = services, services.hardware
        self._waiting = list(items)
        self._pause = pause
        self._interrupted = False
        self._age = 0.0
        self._begin_next()

    @property
    def preparation(self) -> Steps | None:
        return self.show.preparation

    def interrupt(self) -> None:
        self._interrupted = True

    def handle(self, event: pygame.Event) -> Move | None:
        if self._age < AFTER_FIGHT:
            return None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._end_show()
        if _asked_for(event) == "clip":
            return save_clip(self._services, self._item.name, self.show.duration, self._item.make)
        if _asked_for(event) == "kill-cam" and self._item.explained:
            self._waiting.insert(0, self._item.explained)
            return self._end_show()
        if event.type != pygame.KEYDOWN:
            return None
        if event.scancode == BACK:
            return self._leave()
        return self._end_show() if event.scancode in CONFIRM else None

    def update(self, seconds: float) -> Move | None:
        before = self._played
        self._age += seconds
        self._played += seconds
        self.show.update(seconds)
        for second, cue in self.show.cues:
            if before <= second < self._played:
                self._hardware.audio.cue(cue)
        return self._end_show() if self._played >= self.show.duration else None

    def draw(self) -> None:
        self.show.draw()
        fade_at_ends(self._hardware.canvas, self._played, self.show.duration)
        if self._age < AFTER_FIGHT:
            return
        on_pad = self._hardware.on_pad
        keys: dict[str, tuple[str, ...]] = {"explain": ("X",)} if self._item.explained else {}
        keys["save clip"] = ("Y" if on_pad else "R",)
        keys["skip"] = ("A" if on_pad else "ENTER",)
        if self._waiting:
            keys["skip all"] = ("B" if on_pad else "ESC",)
        room = min(165 * len(keys), 600)
        draw_key_line(self._hardware.canvas, keys, 1570 - room / 2, 38, 12, room)

    def _begin_next(self) -> None:
        drop_sprites()
        self._item = self._waiting.pop(0)
        self.show = self._item.make(self._hardware.canvas, self._services.settings)
        self._played = 0.0
        if self._item.music:
            self._hardware.audio.music("podium")

    def _end_show(self) -> Move | None:
        if not self._waiting:
            return self._leave()
        self._begin_next()
        return None

    def _leave(self) -> Move:
        return Close(then=self._pause() if self._interrupted else None)
