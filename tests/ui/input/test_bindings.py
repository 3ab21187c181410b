import itertools
from types import SimpleNamespace

import pytest

from game.modes.setup import Setup
from game.pilots.controller import AutoFire
from game.sim.command import Command, Sticks
from game.storage.settings import ACTIONS, Settings
from game.storage.store import Store
from game.ui.input import bindings
from game.ui.input.keys import MOUSE_CODES, SCANCODES
from game.ui.input.players import read_keys
from game.view.views import Status
from tests.ui.driver import record_inputs, seats


@pytest.mark.parametrize(("first", "second"), list(itertools.product(ACTIONS, repeat=2)))
def test_presets_share_no_key_whichever_schemes_are_picked(first, second):
    settings = Settings()
    settings.solo.scheme = settings.p1.scheme = first
    settings.p2.scheme = second
    one_mouse = {SCANCODES["mouse left"], SCANCODES["mouse right"]} if first == second == "mouse" else set()
    assert (bindings.conflicts(settings, "p1"), bindings.conflicts(settings, "solo")) == (one_mouse, set())


def test_no_default_is_a_modifier_or_on_the_number_pad():
    names = {name for keys in bindings.DEFAULTS.values() for each in keys for name in each.split(",")} - set(
        MOUSE_CODES
    )
    assert {name for name in names if len(name) > 1} == {"up", "down", "left", "right", "space"}


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("w up", Command(thrust=1)),
        ("s down", Command(thrust=-1)),
        ("a left", Command(turn=-1)),
        ("d right", Command(turn=1)),
        ("q", Command(slide=-1)),
        ("e", Command(slide=1)),
        ("space j", Command(fire=True)),
        ("f k", Command(laser=True)),
        ("c l", Command(dash=True)),
    ],
)
def test_default_keys(keys, command):
    for key in keys.split():
        assert read_keys({SCANCODES[key]}, bindings.bindings(Settings(), "solo"), "turn") == command


def test_twin_stick_with_auto_fire(game):
    game.app.settings.solo.scheme, game.app.settings.solo.auto_fire = "twin_stick", True
    inputs = record_inputs(game.fly())
    game.tap("w", "left")
    game.wait(1 / 60)
    assert inputs == [{1: AutoFire(Sticks(move=(0, -1), aim=(-1, 0)))}]


def test_two_players_each_get_their_own_keys(game):
    inputs = record_inputs(game.fly("fighter:p1", "fighter:p2", mode="versus"))
    game.tap("w", "left", "j")
    game.wait(1 / 60)
    assert inputs == [{1: Command(thrust=1), 2: Command(turn=-1, fire=True)}]


def test_a_file_cannot_give_a_menu_key_to_an_action():
    settings = Settings()
    settings.solo.keys = {"turn": {"fire": ["return", "escape"], "dash": ["X", "no such key"]}}
    keys = bindings.bindings(settings, "solo")
    assert keys["fire"] == [SCANCODES["space"], SCANCODES["j"]]
    assert keys["dash"] == [SCANCODES["x"]]
    assert bindings.unusable_keys(settings) == ["escape", "no such key", "return"]


@pytest.mark.parametrize(
    ("scheme", "filled"),
    [("turn", "A/D, SPACE"), ("twin_stick", "W/A/S/D, ARROWS"), ("mouse", "W/A/S/D, MOUSE/L CLICK")],
)
def test_lessons_name_the_keys_of_the_scheme(game, scheme, filled):
    game.app.settings.solo.scheme = scheme
    keys = bindings.legend(game.app.settings, "solo")
    assert bindings.fill_prompt(Status("", "{turn}, {fire}", "{move}, {aim}"), keys) == filled
    assert "{" not in bindings.fill_prompt(Status("", "{laser} {dash}"), keys)


@pytest.mark.parametrize(("platform", "first"), [("linux", "capslock"), ("darwin", "x")])
def test_caps_lock_is_not_offered_on_macos(game, monkeypatch, platform, first):
    monkeypatch.setattr("game.ui.input.keys.sys", SimpleNamespace(platform=platform))
    game.choose("Controls", "Change a key")
    game.tap("enter", "capslock", "x")
    assert game.app.settings.solo.keys["turn"]["thrust"] == [first, "up"]


def test_a_saved_caps_lock_survives_rebinding_on_macos(game, launch, monkeypatch):
    monkeypatch.setattr("game.ui.input.keys.sys", SimpleNamespace(platform="darwin"))
    game.app.settings.solo.keys = {"turn": {"thrust": ["capslock"]}}
    game.choose("Controls", "Change a key")
    assert "Caps Lock" in game.scene.hint()
    game.tap("right", "enter", "x")
    assert launch().app.settings.solo.keys == {"turn": {"thrust": ["capslock", "x"]}}


@pytest.mark.parametrize(("mode", "scheme"), [("school", "twin_stick"), ("survival", "turn")])
def test_only_flight_school_switches_the_scheme_in_flight_and_it_is_saved(game, mode, scheme):
    game.start(Setup(mode=mode, blue=seats("fighter:p1")))
    game.tap("3", "2")
    assert ("aim and fire" in game.scene.players[0].legend) == (scheme == "twin_stick")
    assert Store(game.app.store.folder).settings.solo.scheme == scheme
