"""The stack of open screens, and the moves that change it.

A scene never changes the stack itself. It returns a move, such as `Open` or `Close`, and the stack carries it out
afterwards. A scene that closed itself directly would go on running the rest of its method after it had been left.
"""

from collections.abc import Callable
from typing import assert_never

import pygame
from msgspec import Struct

from game.play.session import Doing, Session
from game.ui.steps import Steps


class Scene:
    """A scene is one screen. Only the top scene of the stack gets events, is updated and is drawn.

    A method that may return a move returns None to stay on this screen.
    """

    still = False  # Nothing moves unless the player acts, so the app may stop drawing.
    pointer = True  # The mouse pointer shows.
    feed_strip: pygame.FRect | None = None  # Where notices go, on a screen whose field they must not cover.
    session: Session | None = None  # The match on this screen, whose mode and seed go into a crash log.
    doing: Doing = ""  # What people on other machines are told, while this screen keeps their match waiting.

    @property
    def wants_text(self) -> bool:
        """Whether the player is typing, so that the scene should get `TEXTINPUT` events."""
        return False

    @property
    def confines_mouse(self) -> bool:
        """Whether to keep the mouse in the window. While it aims, a click outside would pause the fight."""
        return False

    @property
    def preparation(self) -> Steps | None:
        """The baking that would hold up the scene's next picture. The app fades the last one out until it is done."""
        return None

    def enter(self) -> None:
        """Called when the scene comes to the top, for the first time or again."""

    def leave(self) -> None:
        """Called when the scene is closed for good."""

    def interrupt(self) -> "Move | None":
        """Called when the window loses focus or is closing, or when a gamepad is unplugged."""
        return None

    def keep_progress(self) -> None:
        """Saves what would be lost if the player never came back. Every scene is told, however deep in the stack."""

    def handle(self, event: pygame.Event) -> "Move | None":
        """Reacts to one event. A gamepad's presses arrive as the arrow keys, Enter and Esc."""
        return None

    def update(self, seconds: float) -> "Move | None":
        return None

    def draw(self) -> None:
        pass


class Open(Struct, frozen=True):
    """Put a scene on top."""

    scene: Scene


class Close(Struct, frozen=True):
    """Go back to the scene below, and from there make another move if one is given."""

    then: "Move | None" = None


class Replace(Struct, frozen=True):
    """Put a new scene in the place of an old one, and close all that lie above that."""

    old: Scene
    new: Scene


class Home(Struct, frozen=True):
    """Close every scene but the first."""


class Quit(Struct, frozen=True):
    """End the program."""


Move = Open | Close | Replace | Home | Quit
Action = Callable[[], Move | None]  # What a button does.


class SceneStack:
    """The stack holds the open scenes, from the title screen at the bottom to the one that is shown on top."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        """`on_change` is called whenever another scene has come to the top, before that scene hears of it."""
        self.scenes: list[Scene] = []
        self.running = True
        self._on_change = on_change

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def go(self, move: Move | None) -> None:
        match move:
            case None:
                pass
            case Open(scene):
                self._show([*self.scenes, scene])
            case Close(then):
                self._show(self.scenes[:-1])
                self.go(then)
            case Replace(old, new):
                self._show([*self.scenes[: self.scenes.index(old)], new])
            case Home():
                self._show(self.scenes[:1])
            case Quit():
                self.running = False
            case _:
                assert_never(move)

    def _show(self, scenes: list[Scene]) -> None:
        for scene in self.scenes:
            if scene not in scenes:
                scene.leave()
        self.scenes = scenes
        self._on_change()
        self.top.enter()
