"""The whole way from SDL to the match, with one of SDL's virtual gamepads. pygame does not wrap those."""

import ctypes

import pygame
import pytest

from game.sim.command import Sticks
from tests.ui.driver import record_inputs

GAME_CONTROLLER = 1


def test_a_virtual_pad_is_plugged_in_flown_and_pulled(game):
    sdl = ctypes.CDLL(pygame.base.__file__)
    if not hasattr(sdl, "SDL_JoystickAttachVirtual"):
        pytest.skip("SDL's functions cannot be reached through pygame on this system")
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    game.app.pads.start()
    inputs = record_inputs(game.fly())
    game.scene.preparation.finish()

    index = sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0)
    stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    for trigger in (pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT):
        sdl.SDL_JoystickSetVirtualAxis(stick, trigger, -32768)
    game.app.frame(0)
    sdl.SDL_JoystickSetVirtualAxis(stick, pygame.CONTROLLER_AXIS_LEFTY, 32767)
    sdl.SDL_JoystickSetVirtualAxis(stick, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 32767)
    game.app.frame(1 / 60)
    assert inputs == [{1: Sticks(move=(0, 1), fire=True)}]

    sdl.SDL_JoystickDetachVirtual(index)
    game.app.frame(1 / 60)
    assert (game.screen, game.app.pads.plugged) == ("PauseScene", {})
