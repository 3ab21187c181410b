import sys
import threading

import pygame
import pytest
from pygame._sdl2.video import Renderer

from game.ui.app import window as window_module
from game.ui.app.window import Window, first_size, take_events


@pytest.fixture
def window(monkeypatch):
    """Vsync gets SDL's software renderer, which works with no screen."""
    monkeypatch.setattr(window_module, "Renderer", lambda native, **_: Renderer(native, accelerated=0))
    pygame.display.init()
    window = Window(full_screen=False, vsync=False)
    yield window
    window.close()


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((1920, 1080), (1600, 900)),
        ((3840, 2160), (3200, 1800)),
        ((1366, 768), (1136, 639)),
        ((1024, 768), (960, 540)),
        ((5120, 1440), (2128, 1197)),
        ((1080, 1920), (1008, 567)),
        ((640, 400), (640, 360)),
    ],
)
def test_the_first_window_is_a_share_of_the_desktop(desktop, size):
    assert first_size(desktop) == size


@pytest.mark.parametrize("full_screen", [False, True])
def test_toggling_vsync_leaves_the_window_where_it_was(window, full_screen):
    window._window.size, window._window.position = (700, 400), (31, 57)
    for vsync in (False, True, False, True):
        window.apply(full_screen, vsync)
    window.apply(False, True)
    assert (window._window.size, window._window.position) == ((700, 400), (31, 57))


def test_with_vsync_each_picture_reaches_the_screen_in_its_own_colours(window):
    window.apply(False, True)
    for color in ((200, 100, 50), (1, 2, 3)):
        patch = pygame.Surface((8, 8))
        patch.fill(color)
        window.surface.blit(patch)  # It would fail if the last upload had left the surface locked.
        window.upload()
        window.present()
        assert window._renderer.to_surface().get_at((4, 4))[:3] == color


def test_events_are_taken_once_and_in_order(window):
    pygame.event.clear()
    sent = [pygame.Event(pygame.USEREVENT, number=number) for number in range(3)]
    for event in sent:
        pygame.event.post(event)
    assert [take_events(), take_events()] == [sent, []]


def test_other_threads_run_while_events_are_taken(window):
    """The mixer's thread must, or dragging the title bar on Windows stops the music."""
    go, ran = threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: go.wait() and ran.set())
    usual = sys.getswitchinterval()
    sys.setswitchinterval(60)  # The GIL now changes hands only when it is given up.
    try:
        thread.start()
        go.set()
        assert any(take_events() is not None and ran.is_set() for _ in range(200_000))
    finally:
        sys.setswitchinterval(usual)
        thread.join()
