from itertools import count

import msgspec
import pygame
import pytest

from game.files.assets import ASSETS
from game.storage.profile import Profile
from game.ui.input.keys import SCANCODES
from tests.ui.driver import record_inputs


def test_flight_school_is_offered_once_to_a_player_who_passes_it_by(launch):
    first = launch()
    first.choose("Skirmish", "Launch", "Just play")
    second = launch()
    second.choose("Skirmish", "Launch")
    assert sorted(seat.hull for seat in second.scene.session.match.setup.red) == ["fighter", "fighter", "gunship"]


def first_mode(game):
    game.choose("More modes")
    return game.labels()[0]


def test_flight_school_is_the_default_answer_and_leads_the_modes_until_it_is_finished(launch):
    first = launch()
    first.choose("Skirmish", "Launch")
    first.tap("enter")
    assert first.scene.session.match.setup.mode == "school"
    assert first_mode(launch()) == "Flight school"
    first.scene.session.match.mode.end("blue")
    first.wait_until(lambda: first.screen == "ResultsScene", 20)
    assert first_mode(launch()) == "Daily run"


def test_the_players_own_arenas_are_offered_and_a_broken_one_is_told_of(game):
    folder = game.app.store.folder / "arenas"
    (folder / "copy.toml").write_bytes((ASSETS / "arenas" / "open.toml").read_bytes())
    (folder / "broken.toml").write_text("walls = 3")
    game.choose("Versus")
    game.focus("Arena")
    game.wait(0.1)
    for _ in game.item("Arena").titles:
        if game.item("Arena").value.name != "copy":
            game.tap("left")
    game.choose("Launch")
    assert game.screen == "BriefingScene"
    game.choose("Launch")
    game.wait(0.1)
    assert game.scene.session.match.setup.arena.name == "copy"
    assert "broken.toml" in game.app.notices.showing


@pytest.mark.parametrize(("seconds_a_file", "read_at_once"), [(0, 3), (1, 1)])
def test_the_arena_row_opens_with_the_files_that_it_can_read_in_a_moment(
    game, monkeypatch, seconds_a_file, read_at_once
):
    for name in "abc":
        (game.app.store.folder / "arenas" / f"{name}.toml").write_bytes((ASSETS / "arenas" / "open.toml").read_bytes())
    monkeypatch.setattr("game.ui.scenes.setup.base.perf_counter", count(step=seconds_a_file).__next__)
    game.choose("Versus")
    assert len(game.item("Arena").titles) == len(game.content.arenas) + read_at_once
    game.wait(0.1)
    assert len(game.item("Arena").titles) == len(game.content.arenas) + 3


def test_the_gunship_is_locked_in_a_run_until_it_is_earned(game):
    game.choose("Survival")
    game.item("Hull").value = "gunship"
    game.choose("Launch")
    assert game.screen == "SquadSetup"
    assert "Destroy a boss" in game.scene.hint()
    game.app.store.add_to_profile(Profile(unlocked=["gunship"]))
    game.choose("Back", "Survival")
    game.item("Hull").value = "gunship"
    game.choose("Launch", "Just play")
    assert game.scene.session.match.setup.blue[0].hull == "gunship"


def test_every_option_changes_its_setting_and_is_remembered(launch):
    game = launch()
    before = msgspec.structs.asdict(game.app.settings)
    game.choose("Options")
    for _ in game.scene.menu.items:
        game.tap("left", "down")
    after = msgspec.structs.asdict(launch().app.settings)
    on_other_screens = {"solo", "p1", "p2", "tactics_keys", "pad_dead_zone", "mods", "name"}
    assert {name for name in before if before[name] == after[name]} == on_other_screens


def test_the_mouse_works_buttons_choices_and_sliders(game):
    game.click(game.item("Settings").rect.center)
    game.click(game.item("Options").rect.center)
    game.click(game.item("Kill-cam").rect.center)
    speed = game.item("Game speed").rect
    game.click(speed.center)
    assert (game.app.settings.kill_cam, game.app.settings.game_speed) == (False, 0.5)
    game.send(pygame.MOUSEBUTTONDOWN, pos=game.pixel(speed.center), button=pygame.BUTTON_RIGHT)
    assert game.screen == "TitleScene"


@pytest.fixture
def on_thrust_slot(game):
    game.choose("Controls", "Change a key")
    assert (game.scene.menu.focus.action, game.scene.menu.focus.index) == ("thrust", 0)
    return game


def test_a_rebound_key_is_remembered_and_flies(on_thrust_slot, launch):
    on_thrust_slot.tap("enter", "enter", "f3", "x")
    game = launch()
    inputs = record_inputs(game.fly())
    for key in ("w", "x"):
        game.tap(key)
        game.wait(1 / 60)
    assert [each[1].thrust for each in inputs] == [0, 1]


def test_a_conflict_is_named_and_a_reset_clears_it(on_thrust_slot):
    game = on_thrust_slot
    game.tap("enter", "space")
    assert game.scene.hint() == "Conflict: SPACE is bound to thrust and fire."
    game.click(game.item("Reset these keys").rect.center)
    assert "Conflict" not in game.scene.hint()
    assert game.app.settings.solo.keys == {}


def test_an_action_keeps_its_last_key(on_thrust_slot):
    on_thrust_slot.tap("backspace", "backspace")
    assert on_thrust_slot.scene.menu.focus.key == SCANCODES["up"]


def test_the_key_tester_passes_only_keys_that_arrive_together(game):
    game.choose("Controls", "Key tester")
    game.down("w")
    game.down("a")
    game.tap("d")
    assert (game.scene.passed, game.scene.most) == (set(), 3)
    game.down("space")
    assert game.scene.passed == {tuple(SCANCODES[key] for key in ("w", "a", "space"))}


def test_with_a_partner_the_set_up_changes_the_controls_that_player_1_will_use(game):
    game.choose("Survival")
    game.focus("Player 2")
    game.tap("right", "down", "left")
    assert (game.app.settings.p1.scheme, game.app.settings.solo.scheme) == ("mouse", "turn")
