"""Keys move and the mouse aims."""

import math

import pygame
import pytest

from game.content.constants import DT
from game.pilots.twin_stick import twin_stick
from game.sim.command import Command, Sticks
from game.sim.step import step
from game.ui.gfx.canvas import FIELD_CORNER
from tests.scenario import Scene
from tests.ui.driver import record_inputs


def test_keys_move_the_mouse_aims_and_a_short_click_fires_once(game):
    game.app.settings.solo.scheme = "mouse"
    inputs = record_inputs(game.fly())
    game.tap("d")
    game.click((FIELD_CORNER[0] + 500, FIELD_CORNER[1] + 200))
    game.wait(2 / 60)
    first, second = (each[1] for each in inputs)
    assert (first.move, first.fire, second.fire) == ((1, 0), True, False)
    assert second.cursor == pytest.approx((500, 200), abs=2)


def test_the_mouse_does_nothing_in_the_default_scheme(game):
    inputs = record_inputs(game.fly())
    game.click((500, 200))
    game.wait(1 / 60)
    assert inputs == [{1: Command()}]
    assert not game.scene.confines_mouse


def test_the_mouse_is_confined_only_while_the_fight_runs(game):
    game.app.settings.solo.scheme = "mouse"
    game.fly()
    assert game.scene.confines_mouse
    game.tap("escape")
    assert not game.scene.confines_mouse


def test_the_hull_turns_to_the_cursor_at_its_own_rate_with_no_assist():
    scene = Scene()
    player = scene.player(400, 400)
    scene.unit(450, 700)
    angles = []
    for _ in range(60):
        step(scene.world, {player.id: twin_stick(scene.world, player, Sticks(cursor=(400, 700)))})
        angles.append(player.box.angle)
    assert angles[5] <= 6 * player.turn_rate * DT
    assert angles[-1] == pytest.approx(math.pi / 2)
    assert not scene.world.shots


@pytest.mark.parametrize(
    ("scheme", "button", "saved"),
    [
        ("mouse", pygame.BUTTON_X1, {"mouse": {"move_up": ["mouse 4", "up"]}}),
        ("mouse", pygame.BUTTON_WHEELUP, {}),
        ("turn", pygame.BUTTON_LEFT, {}),
    ],
)
def test_a_click_binds_its_button_only_in_the_mouse_scheme(game, launch, scheme, button, saved):
    game.app.settings.solo.scheme = scheme
    game.choose("Controls", "Change a key")
    game.tap("enter")
    game.send(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=button)
    assert launch().app.settings.solo.keys == saved
