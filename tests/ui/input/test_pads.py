"""Without hardware: these send the events that SDL sends, and stand in only for opening the device."""

import pygame
import pytest

from game.sim.command import Command, Sticks
from game.storage.settings import MOST_DEAD_ZONE, Controls, Settings
from game.ui.input import buttons, pads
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
    assert pads.past_dead_zone(0.15, -0.15, 0.22) == (0, 0)
    assert pads.past_dead_zone(0.61, 0, 0.22) == pytest.approx((0.5, 0))
    assert pads.past_dead_zone(1, 1, 0.22) == pytest.approx((0.5**0.5, 0.5**0.5))


def test_a_pad_works_the_menus_and_a_trembling_stick_moves_once(game):
    game.choose("Extras")
    for share in (0.65, 0.55, 0.65, 0.0):
        push(game, pygame.CONTROLLER_AXIS_LEFTX, share)
    press(game, pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    assert game.scene.menu.focus is game.scene.menu.items[2]
    game.focus("Survival")
    press(game, pygame.CONTROLLER_BUTTON_A)
    assert game.scene.heading == "Survival"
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
    assert pads.RIGHT_TRIGGER in game.app.pads.plugged[7].buttons.held


@pytest.mark.parametrize("rest", [0.23, 0.5])
@pytest.mark.parametrize("red", ["fighter:idle", "fighter:p2"])
def test_a_drifting_pad_never_flies(game, rest, red):
    push(game, pygame.CONTROLLER_AXIS_LEFTY, rest)
    inputs = record_inputs(game.fly(red=red))
    game.wait(2 / 60)
    assert {wish for tick in inputs for wish in tick.values()} == {Command()}


@pytest.mark.parametrize(("red", "player", "key"), [("fighter:idle", 1, "w"), ("fighter:p2", 2, "up")])
def test_the_device_last_used_on_purpose_is_in_control(game, red, player, key):
    battle = game.fly(red=red)
    inputs = record_inputs(battle)

    def flown():
        game.wait(2 / 60)
        return inputs[-1][player], battle.players[-1].legend["laser"]

    push(game, pygame.CONTROLLER_AXIS_LEFTX, 1)
    assert flown() == (Sticks(move=(1, 0)), ("LT",))
    game.tap(key)
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 0.98)  # The stick is left leaning, and trembles.
    assert flown() == (Command(), ("F" if player == 1 else "K",))
    game.down(key)
    flown()
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 0)
    press(game, pygame.CONTROLLER_BUTTON_X)
    assert flown() == (Sticks(), ("LT",))


def test_one_player_s_keys_leave_the_other_on_their_pad(game):
    inputs = record_inputs(game.fly(red="fighter:p2"))
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 1)
    game.tap("w")
    game.wait(1 / 60)
    assert inputs == [{1: Command(thrust=1), 2: Sticks(move=(1, 0))}]


def test_a_second_pad_that_drifts_does_not_shut_out_the_one_in_hand(game):
    game.send(pygame.CONTROLLERDEVICEADDED, device_index=1)
    inputs = record_inputs(game.fly())
    push(game, pygame.CONTROLLER_AXIS_LEFTY, 1, pad=8)
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 0.3)
    game.wait(1 / 60)
    assert inputs == [{1: Sticks(move=(0, 1))}]


def test_a_match_starts_on_the_device_that_worked_the_menus(game):
    game.tap("down")
    press(game, pygame.CONTROLLER_BUTTON_DPAD_DOWN)
    assert game.fly().players[0].legend["laser"] == ("LT",)
    game.tap("escape")
    assert game.fly().players[0].legend["laser"] == ("F",)


def test_a_worn_stick_does_not_scroll_a_menu_for_ever(game):
    game.choose("Options")
    push(game, pygame.CONTROLLER_AXIS_LEFTY, 1)
    push(game, pygame.CONTROLLER_AXIS_LEFTY, MOST_DEAD_ZONE)
    game.wait(0.7)
    assert game.scene.menu.focus.label == "Effects"


def test_the_dead_zone_is_remembered_and_flies(game, launch):
    game.choose("Controls", "Gamepad")
    game.focus("Dead zone")
    game.tap(*["right"] * 4)
    assert launch().app.settings.pad_dead_zone == 0.3
    inputs = record_inputs(game.fly())
    press(game, pygame.CONTROLLER_BUTTON_B)
    push(game, pygame.CONTROLLER_AXIS_LEFTX, 0.29)
    game.wait(1 / 60)
    assert inputs == [{1: Sticks()}]


@pytest.fixture
def listening_for_fire(game):
    game.choose("Controls", "Gamepad", "Change a button")
    press(game, pygame.CONTROLLER_BUTTON_A)
    return game


def test_a_rebound_button_is_remembered_flies_and_is_prompted(listening_for_fire, launch):
    game = listening_for_fire
    push(game, pygame.CONTROLLER_AXIS_LEFTY, 1)  # Neither a stick, a key nor A can be bound.
    push(game, pygame.CONTROLLER_AXIS_LEFTY, 0)
    game.tap("x")
    press(game, pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_DPAD_UP)
    assert launch().app.settings.solo.buttons == {"fire": ["d-pad up", "x"]}
    battle = game.fly()
    inputs = record_inputs(battle)
    push(game, pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1)
    game.wait(1 / 60)
    press(game, pygame.CONTROLLER_BUTTON_DPAD_UP)
    game.wait(1 / 60)
    assert [tick[1].fire for tick in inputs] == [False, True]
    assert battle.players[0].legend["fire"] == ("D-PAD UP",)


def test_a_button_with_two_jobs_is_named_and_a_reset_clears_it(listening_for_fire):
    game = listening_for_fire
    push(game, pygame.CONTROLLER_AXIS_TRIGGERLEFT, 1)
    game.app.draw()
    assert game.scene.hint() == "Conflict: LT is bound to fire and laser."
    game.click(game.item("Reset").rect.center)
    assert game.app.settings.solo.buttons == {}


def test_a_pad_alone_cancels_and_clears_but_keeps_the_last_button(listening_for_fire):
    press(listening_for_fire, pygame.CONTROLLER_BUTTON_B, pygame.CONTROLLER_BUTTON_X, pygame.CONTROLLER_BUTTON_X)
    assert listening_for_fire.app.settings.solo.buttons == {"fire": ["x"]}


def test_a_pad_cannot_fill_a_slot_for_a_key(game):
    game.choose("Controls", "Change a key")
    press(game, pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_DPAD_LEFT, pygame.CONTROLLER_BUTTON_Y)
    assert game.app.settings.solo.keys == {}


def test_a_file_cannot_give_a_menu_button_to_an_action():
    settings = Settings(p2=Controls(buttons={"fire": ["a"], "dash": ["R3", "start"]}))
    assert buttons.legend(settings.p2)["fire"] == ("RT",)
    assert buttons.bindings(settings.p2)["dash"] == [pygame.CONTROLLER_BUTTON_RIGHTSTICK]
    assert buttons.unusable_buttons(settings) == ["a", "start"]
