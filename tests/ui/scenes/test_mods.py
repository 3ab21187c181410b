"""Mods in the window: the switches, a broken one, and what a modded run leaves in the player's files."""

import pytest
from msgspec.structs import replace

from game.cli.arguments import parse
from game.cli.commands import window_mods
from game.files.errors import DataError
from game.modes.setup import Seat, Setup
from game.play.battle_save import medals_of
from game.play.match import Match
from game.storage.profile import Profile
from game.storage.store import Store
from game.ui.field.units.looks import fitted_look, use_art
from tests.content.modding import NEWCOMER, write_mod
from tests.ui.driver import destroy, take_starting_pick

GOLDEN = {"looks.toml": '[fighter]\ntint = "gold"', "palettes.toml": '[menus]\nwall = "#ffcc00"'}
RUN = Setup(mode="tournament", blue=(Seat("fighter", "p1"),), difficulty="hard")


@pytest.fixture
def start(launch, content, tmp_path):
    """Starts the game as the command line does, with two mods in the data folder."""
    write_mod(tmp_path / "data/mods/golden", GOLDEN)
    write_mod(tmp_path / "data/mods/broken", {"units.toml": '[gnat]\nlook = "snipper"'})

    def start(*arguments):
        mods = window_mods(parse(["--data-dir", str(tmp_path / "data"), *arguments]))
        return launch(mods.content, mods=mods)

    yield start
    use_art(content)


def switch(game, *mods):
    game.choose("Mods", *mods)
    game.app.draw()
    game.go_home()
    game.choose("Back")


def test_a_switch_acts_at_once_and_is_remembered(start):
    game = start()
    switch(game, "golden")
    assert (fitted_look("fighter", 24, 19).tint, game.app.canvas.palette.wall) == ("gold", (255, 204, 0))
    assert start().app.services.content.mods == ("golden",)
    assert game.scene.mods_note == "1 MOD ON: golden"
    switch(game, "golden")
    assert not game.scene.mods_note
    assert (fitted_look("fighter", 24, 19).tint, start().app.services.content.mods) == ("red", ())


def test_a_broken_mod_is_left_out_with_one_notice_unless_it_was_asked_for(start, tmp_path):
    switch(start(), "broken", "golden")
    app = start().app
    assert app.services.content.mods == ("golden",)
    assert app.notices.showing.startswith('The mod "broken" is left out. units.toml: gnat.look: unknown look')
    with pytest.raises(DataError, match="snipper"):
        start("--mod", str(tmp_path / "data/mods/broken"))


def test_no_mods_leaves_out_those_of_the_menu_for_one_launch(start, tmp_path):
    switch(start(), "golden")
    given = write_mod(tmp_path / "given", GOLDEN)
    assert start("--no-mods", "--mod", str(given)).app.services.content.mods == ("given",)
    assert start().app.services.content.mods == ("golden",)


def test_a_saved_run_waits_for_its_mod(start):
    game = start()
    switch(game, "golden")
    game.start(RUN)
    take_starting_pick(game)
    game.wait(4, fps=10)
    game.go_home()
    switch(game, "golden")
    game.choose("Continue")
    assert 'it needs the mod "golden"' in game.scene._text
    game.choose("Leave it")
    switch(game, "golden")
    game.choose("Continue")
    assert game.scene.session.match.setup.resume.mods == ("golden",)


def test_a_saved_run_names_the_mod_that_has_lost_its_arena(start, tmp_path):
    yard = "blue = [{ at = [200, 390] }]\nred = [{ at = [1300, 390] }]"
    mod = write_mod(tmp_path / "yards", {"arenas/yard.toml": yard, "rounds.toml": '[acts.1]\narenas = ["yard"]'})
    game = start("--mod", str(mod))
    game.start(RUN)
    take_starting_pick(game)
    game.wait(4, fps=10)
    game.go_home()
    (mod / "arenas/yard.toml").rename(mod / "arenas/court.toml")
    (mod / "rounds.toml").unlink()
    game = start("--mod", str(mod))
    game.choose("Continue")
    assert "unknown arena 'yard'; the mod \"yards\" may have changed" in game.scene._text


def test_a_plain_run_does_not_go_on_with_a_mod(start):
    game = start()
    game.start(RUN)
    take_starting_pick(game)
    game.wait(4, fps=10)
    game.go_home()
    switch(game, "golden")
    game.choose("Continue")
    assert 'it was played without the mod "golden"' in game.scene._text


def test_a_modded_run_leaves_only_a_score_of_its_own(start):
    game = start()
    switch(game, "golden")
    game.start(RUN)
    take_starting_pick(game)
    battle = game.scene
    battle.session.match.mode.scorer.record.score = 500
    game.wait_until(
        lambda: battle.session.match.outcome, meanwhile=lambda: destroy(battle, lambda unit: unit.team == "blue")
    )
    profile = Store(game.app.store.folder).profile
    assert profile.best("tournament", "hard", mods=["golden"]).points >= 500
    assert profile == Profile(modded_scores=profile.modded_scores)


def test_each_set_of_mods_has_medals_of_its_own(start, content):
    game = start()
    switch(game, "golden")
    game.app.store.save_tactics(None, {"contact": ("won",), "golden/bank": ("won", "par")})
    assert medals_of(game.app.store, content) == {"contact": ("won",)}
    assert medals_of(game.app.store, game.app.services.content) == {"bank": ("won", "par")}


def test_a_mod_s_rival_can_be_challenged_at_once_and_is_drawn_into_brackets(start, tmp_path):
    game = start("--mod", str(write_mod(tmp_path / "clock", {"rivals.toml": NEWCOMER})))
    game.choose("Records")
    game.tap("right", "right")
    game.wait(0.1)
    game.choose("Tock", "Launch", "Just play")
    assert game.scene.session.setup.rivals == ("tock",)
    runs = (Match(game.content, replace(RUN, seed=seed)).checkpoint for seed in range(5))
    assert any("tock" in run.standing.draw for run in runs)
