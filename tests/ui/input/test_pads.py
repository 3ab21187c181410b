"""Without hardware: these send the events that SDL sends, and stand in only for opening the device."""

import pygame
import pytest

from game.sim.command import Command, Sticks
from game.ui.input import pads
from tests.ui.driver import record_inputs


@pytest.fixture
def game(game, monkeypatch):
    monkeypatch.setattr(pads, "open_device", lambda index: (index + 7, None))
    game.send(pygame.CONTROLLERDEVICEADDED, device_index=0)
    return game


def press(game, *buttons):
    for button in buttons:
        game.send(pygame.CONTROLLERBUTTONDOWN, instance_id=7, button=button)
        game.send(pygame.CONTROLLERBUTTONUP, instance_id=7, button=button)


def push(game, axis, share, pad=7):
    game.send(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=axis, value=round(share * 32767))


def test_the_dead_zone_is_round_and_leaves_the_whole_range():
    assert pads.past_dead_zone(0.15, -0.15) == (0, 0)
    assert pads.past_dead_zone(0.61, 0) == pytest.approx((0.5, 0))
    assert pads.past_dead_zone(1, 1) == pytest.approx((0.5**0.5, 0.5**0.5))


def test_a_pad_works_the_menus_and_a_trembling_stick_moves_once(game):
    for share in (0.65, 0.55, 0.65, 0.0):
        push(game, pygame.CONTROLLER_AXIS_LEFTX, share)
    press(game, pygame.CONTROLLER_BUTTON_DPAD_RIGHT, pygame.CONTROLLER_BUTTON_A)
    assert game.scene.heading == "survival"
    press(game, pygame.CONTROLLER_BUTTON_B)
    assert game.screen == "TitleScene"


def test_a_pad_flies_and_only_start_pauses(game):
    inputs = record_inputs(game.fly())
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 1)
    push(game, pygame.CONTROLLER_AXIS_RIGHTY, 0.1)
    push(game, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1)
    push(game, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 0)
    press(game, pygame.CONTROLLER_BUTTON_B)
    game.wait(2 / 60)
    assert inputs == [{1: Sticks(move=(1, 0), fire=True)}, {1: Sticks(move=(1, 0))}]
    press(game, pygame.CONTROLLER_BUTTON_START)
    assert game.screen == "PauseScene"


def test_pulling_a_pad_pauses_and_the_keyboard_carries_on(game):
    inputs = record_inputs(game.fly())
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 1)
    game.send(pygame.CONTROLLERDEVICEREMOVED, instance_id=7)
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 0)  # SDL centres the sticks of a pad that is gone.
    assert game.screen == "PauseScene"
    game.tap("enter")
    game.down("w")
    game.wait(1.1)
    assert inputs[-1] == {1: Command(thrust=1)}


def test_of_two_players_the_second_has_the_first_pad_and_keeps_it(game):
    inputs = record_inputs(game.fly("fighter:p1", "fighter:p2", mode="versus"))
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 1)
    game.wait(1 / 60)
    game.send(pygame.CONTROLLERDEVICEADDED, device_index=1)
    push(game, pygame.CONTROLLER_AXIS_LEFTY, 1, pad=8)
    game.wait(1 / 60)
    assert inputs == [{1: Command(), 2: Sticks(move=(1, 0))}, {1: Sticks(move=(0, 1)), 2: Sticks(move=(1, 0))}]


def test_a_pad_cannot_resume_a_game_that_is_in_the_background(game):
    game.fly()
    game.send(pygame.WINDOWFOCUSLOST)
    press(game, pygame.CONTROLLER_BUTTON_A)
    assert game.screen == "PauseScene"


def test_pulling_and_replugging_one_pad_leaves_the_other_player_s_alone(game):
    game.send(pygame.CONTROLLERDEVICEADDED, device_index=1)
    first_player_s = game.app.pads.of_player(1, 2)
    game.send(pygame.CONTROLLERDEVICEREMOVED, instance_id=7)
    game.send(pygame.CONTROLLERDEVICEADDED, device_index=2)
    assert game.app.pads.of_player(1, 2) == first_player_s
    assert game.app.pads.of_player(2, 2) == [game.app.pads.plugged[9]]


def test_a_trigger_held_through_a_loss_of_focus_works_again(game):
    push(game, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1)
    game.send(pygame.WINDOWFOCUSLOST)
    push(game, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 0.98)
    assert game.app.pads.plugged[7].take().fire
