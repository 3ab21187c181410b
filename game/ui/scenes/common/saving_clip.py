"""The screen that saves a clip in the data folder, and then shows where the file went."""

import re
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.files.errors import DataError, reason
from game.storage import disk
from game.ui.gfx.color import fade
from game.ui.navigation import Close, Move, Open
from game.ui.scenes.common.clip import Clip, MakeAnimation
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Services
from game.ui.widgets.items import Button, draw_meter, draw_panel
from game.ui.widgets.menu import row
from game.ui.widgets.text import draw_paragraph
from game.ui.widgets.text_field import copy

PREVIEW = FRect(400, 160, 800, 450)
BUTTONS_Y = 728


def save_clip(services: Services, name: str, seconds: float, make: MakeAnimation) -> Move:
    """Saves so many seconds of an animation under a name such as "kill-cam", and then returns to the caller."""
    return Open(SavingClipScene(services, name, seconds, make))


class SavingClipScene(MenuScene):
    heading = "Saving the clip"

    def __init__(self, services: Services, name: str, seconds: float, make: MakeAnimation) -> None:
        super().__init__(services.hardware)
        self.path: Path | None = None  # Once it is saved.
        self.result = ""  # The file's path, or why there is none.
        self._services = services
        self._name = re.sub(r"[^\w.-]+", "-", name).strip(".-")[:80] or "clip"
        self._begin = partial(Clip, make, services.settings, seconds)
        self._clip: Clip | None = None
        self.show(row([Button("Cancel", Close)], BUTTONS_Y, 300))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.result:
            return
        folder = self._services.store.replays.clips
        try:
            self._clip = self._clip or self._begin()
            if self._clip.progress < 1:
                self._clip.draw_next()
            else:
                self._save(self._clip.finish(), folder)
        except OSError as error:
            self._end("No clip", f"The clip cannot be saved in {folder}: {reason(error)}.")
        except DataError as error:
            self._end("No clip", f"{error.path.name}: {error.detail}.")

    def draw_body(self) -> None:
        canvas, palette = self.canvas, self.canvas.palette
        draw_panel(canvas, PREVIEW.inflate(24, 24), fade(palette.wall, 0.55))
        if self._clip:
            size = round(PREVIEW.w * canvas.scale), round(PREVIEW.h * canvas.scale)
            preview = pygame.transform.smoothscale(self._clip.canvas.surface, size)
            canvas.surface.blit(preview, canvas.pixel(PREVIEW.topleft))
        if self.result:
            color = palette.good if self.path else palette.danger
            draw_paragraph(canvas, self.result, (800, 660), 1360, 16, color, 2, centered=True)
        elif self._clip:
            draw_meter(canvas, (PREVIEW.x, 668), PREVIEW.w, self._clip.progress, palette.accent)

    def _save(self, gif: bytes, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = disk.free_name(folder / f"{self._name}.gif", "clip")
        disk.write_atomically(path, gif)
        self.path, self.subheading = path, f"A GIF of {max(0.1, len(gif) / 1e6):.1f} MB."
        button = Button("Copy its path", self._copy, "To paste where a program asks for a file.")
        self._end("Clip saved", str(path), button)

    def _end(self, heading: str, result: str, *buttons: Button) -> None:
        self.heading, self.result = heading, result
        self.show(row([Button("Back", Close, primary=True), *buttons], BUTTONS_Y, 300))

    def _copy(self) -> None:
        if copy(str(self.path)):
            self.menu.focus.hint = "Copied."
