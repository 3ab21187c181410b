"""The desktop window: its first size, full screen, vsync and display scaling."""

from contextlib import suppress

import pygame
from pygame._sdl2.video import Renderer, Texture

from game.ui.render.emblems import window_icon

TITLE = "Drone Tournament"
SMALLEST = (640, 360)
LARGEST_FIRST = (1600, 900)


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """The largest usual 16:9 size that leaves room for a title bar and a task bar."""
    for width, height in (LARGEST_FIRST, (1280, 720), (1152, 648), (960, 540)):
        if width <= desktop[0] - 40 and height <= desktop[1] - 100:
            return (width, height)
    return SMALLEST


class Window:
    """`surface` has the screen's own pixels, which under display scaling outnumber the window's points."""

    def __init__(self, full_screen: bool, vsync: bool) -> None:
        self._full_screen = False
        self._renderer: Renderer | None = None  # Only with vsync, which a plain window surface cannot ask for.
        self._texture: Texture | None = None
        self._open(first_size(pygame.display.get_desktop_sizes()[0]), vsync)
        self.apply(full_screen, vsync)
        # SDL may open a window twice to find a way to draw in it. That is no reason to pause a match.
        pygame.event.clear(pygame.WINDOWFOCUSLOST)

    def apply(self, full_screen: bool, vsync: bool) -> None:
        if vsync != self._wants_vsync:
            # SDL fixes the way that a window is presented when it is first drawn to.
            self._set_full_screen(False)
            size = self._window.size
            self.close()
            self._open(size, vsync)
        self._set_full_screen(full_screen)
        self.fit()

    def fit(self) -> None:
        """Makes `surface` the window's size."""
        if self._renderer is None:
            self.surface = self._window.get_surface()
            return
        size = self._renderer.get_viewport().size
        if self._texture is None or size != self.surface.get_size():
            self.surface = pygame.Surface(size, depth=32)
            self._texture = Texture(self._renderer, size, streaming=True)
            self._texture.blend_mode = pygame.BLENDMODE_NONE

    @property
    def synced(self) -> bool:
        return self._renderer is not None

    def to_pixels(self, point: tuple[int, int]) -> tuple[int, int]:
        scale = self.surface.get_width() / max(self._window.size[0], 1)
        return (round(point[0] * scale), round(point[1] * scale))

    def present(self) -> None:
        if self._renderer and self._texture:
            self._texture.update(self.surface)
            self._texture.draw()
            self._renderer.present()
        else:
            self._window.flip()

    def close(self) -> None:
        self._texture = self._renderer = None
        self._window.destroy()

    def _open(self, size: tuple[int, int], vsync: bool) -> None:
        self._window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = SMALLEST
        self._window.set_icon(window_icon())
        self._wants_vsync = vsync
        if vsync:
            with suppress(RuntimeError):  # With no driver for it, the frame cap paces the game.
                self._renderer = Renderer(self._window, accelerated=1, vsync=True)
        pygame.key.stop_text_input()  # It would open accent pop-ups and input methods on held keys.

    def _set_full_screen(self, wanted: bool) -> None:
        if wanted == self._full_screen:
            return
        try:
            if wanted:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        except pygame.error:
            return
        self._full_screen = wanted
