"""The desktop window: its first size, full screen, vsync, display scaling and events."""

from contextlib import suppress
from typing import cast

import pygame
from pygame._sdl2.video import Renderer, Texture

from game.ui.widgets.logo import window_icon

TITLE = "Drone Tournament"
SMALLEST = (640, 360)
WIDTH_SHARE, HEIGHT_SHARE = 15 / 16, 5 / 6  # Of the desktop. The rest is room for a title bar and a task bar.
CENTERED = (pygame.WINDOWPOS_CENTERED, pygame.WINDOWPOS_CENTERED)
_WAKE = pygame.event.custom_type()


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Returns the size of a new window: a 16:9 share of the desktop, which looks the same at any display scaling."""
    unit = round(min(desktop[0] * WIDTH_SHARE / 16, desktop[1] * HEIGHT_SHARE / 9))
    return max((16 * unit, 9 * unit), SMALLEST)


def take_events() -> list[pygame.Event]:
    """Returns the waiting events, as `pygame.event.get` does, but lets other threads run meanwhile.

    Windows blocks the call for as long as the title bar is dragged. `get` would hold the GIL all that time, so the
    mixer's thread, which needs the GIL whenever an effect ends, would stop and take the music with it. `wait` lets go
    of the GIL, and posting an event of our own makes it return at once.
    """
    pygame.event.post(pygame.Event(_WAKE))
    events = [pygame.event.wait(timeout=1), *pygame.event.get(pump=False)]
    return [event for event in events if event.type not in (_WAKE, pygame.NOEVENT)]


class Window:
    """The game's window. Draw on `surface`, then call `upload` and `present`.

    `surface` is measured in the screen's real pixels. Under display scaling there are more of those than of the points
    in which the desktop reports the window's size and the mouse.
    """

    def __init__(self, full_screen: bool, vsync: bool) -> None:
        self._renderer: Renderer | None = None  # Only with vsync, which a plain window surface cannot ask for.
        self._texture: Texture | None = None
        self._size = first_size(pygame.display.get_desktop_sizes()[0])
        self._position = CENTERED
        self._takes_text = False
        self._open(vsync)
        self.apply(full_screen, vsync)
        # SDL may open a window twice to find a way to draw in it. That is no reason to pause a match.
        pygame.event.clear(pygame.WINDOWFOCUSLOST)

    def apply(self, full_screen: bool, vsync: bool) -> None:
        if vsync != self._wants_vsync:
            # SDL fixes the way that a window is presented when it is first drawn to, so a new one takes its place.
            self._note_place()
            self.close()
            self._open(vsync)
            self._window.position = self._position  # On opening, some desktops put the title bar there instead.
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

    def confine_mouse(self, on: bool) -> None:
        self._window.grab_mouse = on

    def take_text(self, on: bool) -> None:
        """Switches the events of typed text. In a fight they would open accent pop-ups and input methods."""
        if on != self._takes_text:
            self._takes_text = on
            (pygame.key.start_text_input if on else pygame.key.stop_text_input)()

    def to_pixels(self, point: tuple[int, int]) -> tuple[int, int]:
        scale = self.surface.get_width() / max(self._window.size[0], 1)
        return (round(point[0] * scale), round(point[1] * scale))

    def upload(self) -> None:
        """Copies the picture to the GPU if vsync is on. `present` mostly waits, so this work is timed apart from it."""
        if self._texture:
            # The texture has alpha, and pygame would convert a surface without. These are the same bytes, relabelled.
            # The view locks the surface, so it cannot be kept for the next frame.
            pixels = cast(bytes, self.surface.get_buffer())  # Before Python 3.12, a buffer has no type to go by.
            self._texture.update(pygame.image.frombuffer(pixels, self.surface.size, "BGRA"))

    def present(self) -> None:
        if self._renderer and self._texture:
            self._texture.draw()
            self._renderer.present()
        else:
            self._window.flip()

    def close(self) -> None:
        self._texture = self._renderer = None
        self._window.destroy()

    def _note_place(self) -> None:
        """Remembers the window's size and position, unless it is in full screen and must return to the old ones."""
        if not self._full_screen:
            self._size, self._position = self._window.size, self._window.position

    def _open(self, vsync: bool) -> None:
        self._window = pygame.Window(TITLE, self._size, self._position, resizable=True, allow_high_dpi=True)
        self._full_screen = False
        self._window.minimum_size = SMALLEST
        self._window.set_icon(window_icon())
        self._wants_vsync = vsync
        if vsync:
            with suppress(RuntimeError):  # With no driver for it, the frame cap paces the game.
                self._renderer = Renderer(self._window, accelerated=1, vsync=True)
        pygame.key.stop_text_input()  # SDL starts with it on.
        self._takes_text = False

    def _set_full_screen(self, wanted: bool) -> None:
        if wanted == self._full_screen:
            return
        self._note_place()
        try:
            if wanted:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        except pygame.error:
            return
        self._full_screen = wanted
