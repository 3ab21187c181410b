"""A scene is one screen. The app keeps a stack of them and runs only the top one."""

from typing import TYPE_CHECKING

import pygame

from game.play.match import Match

if TYPE_CHECKING:
    from game.ui.app.loop import App


class Scene:
    still = False  # Nothing moves unless the player acts, so the app may stop drawing.
    pointer = True  # The mouse pointer shows.
    match: Match | None = None  # The one that it shows, for the crash log.

    def __init__(self, app: "App") -> None:
        self.app = app

    def enter(self) -> None:
        """The scene has come to the top, for the first time or again."""

    def interrupt(self) -> None:
        """The window lost focus or is closing, or a gamepad was pulled. Only the top scene is told."""

    def keep_progress(self) -> None:
        """Save what would be lost if the player never came back. Every scene is told, however deep in the stack."""

    def handle(self, event: pygame.Event) -> None:
        """Gamepads arrive here as the arrow keys, Enter and Esc."""

    def update(self, seconds: float) -> None:
        pass

    def draw(self) -> None:
        pass
