"""Files that are dropped on the window, and Restart, which reads them again."""

import pygame
import pytest

from game.content.loading import load_content
from game.modes.setup import Setup
from game.play.simulate import play_match
from game.storage.mods import load_mods
from game.storage.replays.writing import ReplayFile
from game.ui.field.units.looks import fitted_look, use_art
from game.ui.field.venues.catalog import venue_of
from game.ui.gfx.icons import icon_strokes
from tests.content.modding import MISSION, write_mod, write_zip
from tests.ui.driver import seats

YARD = 'title = "Yard"\nblue = [{ at = [200, 390] }]\nred = [{ at = [1300, 390] }]\n'
WALL = "walls = [{ center = [760, 200], size = [90, 20] }]\n"


@pytest.fixture(autouse=True)
def shipped_art(content):
    yield
    use_art(content)


def drop(game, path):
    game.send(pygame.DROPFILE, file=str(path))
    game.app.draw()


def restart(game):
    game.wait(0.1)
    game.app.stack.go(game.scene._pause())
    game.choose("Restart")


def speed(game):
    return game.app.services.content.units["fighter"].speed


def fast(speed):
    return {"units.toml": f"[fighter]\nspeed = {speed}"}


def test_a_zip_is_installed_only_when_asked_and_a_newer_one_keeps_the_old(game, tmp_path):
    mods = game.app.services.mods.folder
    drop(game, first := write_zip(tmp_path / "fast.zip", fast(600)))
    game.choose("Cancel")
    assert list(mods.iterdir()) == []
    drop(game, first)
    game.choose("Play with it")
    assert (speed(game), game.app.settings.mods) == (600, ("fast",))
    drop(game, write_mod(tmp_path / "fast (1)", {"inner/" + name: text for name, text in fast(500).items()}))
    game.choose("Play with it")
    assert (speed(game), sorted(path.name for path in mods.iterdir())) == (500, ["_replaced", "fast"])
    assert [path.read_bytes() for path in (mods / "_replaced").iterdir()] == [first.read_bytes()]
    drop(game, mods / "fast")
    assert [item.label for item in game.scene.menu.items] == ["Switch it on", "Cancel"]


def test_a_broken_file_is_told_of_and_not_installed(game, tmp_path):
    drop(game, write_zip(tmp_path / "a.zip", fast('"quick"')))
    assert game.screen == "TitleScene" and game.app.notices.showing.startswith("a.zip: units.toml: fighter.speed")


def test_during_a_match_a_drop_changes_nothing_of_it(game, tmp_path):
    game.fly()
    drop(game, write_zip(tmp_path / "fast.zip", fast(600)))
    game.tap("enter")
    assert (game.screen, game.app.services.content.mods) == ("PauseScene", ())
    assert [path.name for path in game.app.services.mods.installed()] == ["fast.zip"]


def test_an_added_arena_never_replaces_another(game, tmp_path):
    for text in (YARD, YARD, YARD + WALL):
        drop(game, write_mod(tmp_path, {"yard.toml": text}) / "yard.toml")
        game.choose("Add it")
    assert sorted(len(arena.walls) for arena in game.app.store.player_arenas()) == [0, 1]


def test_restart_reads_a_dropped_arena_again_and_keeps_the_match_if_it_is_broken(game, tmp_path):
    (file := tmp_path / "yard.toml").write_text(YARD)
    drop(game, file)
    game.choose("Play it")
    file.write_text(YARD + WALL)
    restart(game)
    assert len(game.scene.session.setup.arena.walls) == 1
    file.write_text(YARD + "wals = []")
    restart(game)
    assert game.screen == "PauseScene" and 'yard.toml: unknown key "wals"' in game.app.notices.showing


def test_restart_and_the_set_up_screen_read_an_arena_of_the_data_folder_again(game):
    file = write_mod(game.app.store.folder, {"arenas/yard.toml": YARD}) / "arenas/yard.toml"
    game.app.store.mark_school_offered()
    game.choose("Skirmish")
    choice = game.item("Arena")
    choice.value = next(arena for arena in choice.titles if arena.name == "yard")
    game.tap("enter")
    file.write_text(YARD + WALL)
    restart(game)
    assert len(game.scene.session.setup.arena.walls) == 1
    game.app.stack.scenes[-2].enter()
    assert choice.value == game.scene.session.setup.arena


def test_restart_reads_the_mods_again_and_keeps_them_if_one_is_broken(game):
    services = game.app.services
    mod = write_mod(services.mods.folder / "fast", fast(600) | {"arenas/yard.toml": YARD})
    services.switch_mod("fast", True)
    game.start(Setup(blue=seats("fighter:p1"), red=seats("fighter:idle"), arena=services.content.arenas["yard"]))
    write_mod(mod, fast(500) | {"arenas/yard.toml": YARD + WALL})
    restart(game)
    world = game.scene.session.match.world
    assert (world.units[0].spec.speed, len(world.arena.walls)) == (500, 1)
    write_mod(mod, fast(-1))
    restart(game)
    assert (game.screen, speed(game)) == ("PauseScene", 500) and "fighter.speed" in game.app.notices.showing


def test_restart_takes_up_a_mod_that_was_mended(game):
    mod = write_mod(game.app.services.mods.folder / "fast", fast(-1))
    game.app.services.switch_mod("fast", True)
    game.fly()
    write_mod(mod, fast(500))
    restart(game)
    assert speed(game) == 500


def test_a_mission_s_own_file_is_read_again_and_wins_no_medal_under_a_shipped_name(game, tmp_path):
    (file := tmp_path / "contact.toml").write_text(MISSION.replace("core = 5", "core = 5000"))
    drop(game, file)
    game.choose("Play it")
    file.write_text(MISSION.replace("par = 2", 'par = 2\ngoal = "survive"').replace("= 2", "= 1"))
    restart(game)
    game.wait(1)
    game.tap("enter")
    game.wait_for("ResultsScene")
    assert game.scene.session.outcome.winner == "blue"
    assert (game.app.store.tactics.medals, game.app.store.tactics.battle) == ({}, None)


def test_any_number_of_missions_can_be_reached_and_a_battle_of_a_missing_mod_says_so(game):
    services = game.app.services
    lasting = MISSION.replace("core = 5", "core = 5000")
    write_mod(services.mods.folder / "many", {f"missions/{n}-m{n}.toml": lasting for n in range(20, 40)})
    services.switch_mod("many", True)
    game.choose("Tactics", "Missions", "Missions")
    game.wait(0.1)
    game.app.draw()
    game.tap("up", "enter")
    assert game.scene.session.setup.mission.name == "m39"
    game.wait(1)
    game.tap("enter")
    game.wait_until(lambda: game.app.store.tactics.battle)
    game.go_home()
    services.switch_mod("many", False)
    game.choose("Tactics")
    assert 'a mod that is not on: "many"' in game.item("Continue").hint
    game.choose("Continue")
    assert game.scene._text.startswith('It needs the mod "many"')


def test_a_replay_is_drawn_with_the_art_of_its_own_mods_whatever_is_on(launch, tmp_path):
    files = {
        "looks.toml": '[fighter]\ntint = "gold"\n[wasp]\nsize = [50, 36]\nbody = "25,0 0,17 -24,0"\ncore = [0, 4]',
        "upgrades.toml": '[sting]\ntitle = "Sting"\nblurb = "Ow."\nfamily = "bank"\ntraits = { damage = 9 }',
        "venues.toml": f"[{next(iter(load_content().venues))}]\nrows = 1",
        "icons.toml": 'sting = "0,0 1,1"',
        "palettes.toml": '[signals.standard]\nblue = "#010203"',
    }
    modded = load_mods([write_mod(tmp_path / "wasps", files)])
    sides = {"blue": seats("fighter:ace"), "red": seats("gnat:idle"), "arena": modded.arenas["open"]}
    play_match(modded, Setup(**sides, cards=("sting",)), replay_file=ReplayFile(tmp_path / "match"))
    game = launch()

    def art():
        looks = fitted_look("fighter", 25, 18).tint, fitted_look("wasp", 25, 18).body
        venue = venue_of(next(iter(modded.venues)).upper(), 1)
        return *looks, icon_strokes("sting"), game.app.canvas.palette.blue, venue.rows

    before = art()
    drop(game, tmp_path / "match")
    assert art() == ("gold", ((25, 0), (0, 17), (-24, 0), (0, -17)), (((0, 0), (1, 1)),), (1, 2, 3), 1)
    assert (game.scene.replay.content.cards["sting"].color, game.scene._words()) == (
        modded.cards["sting"].color,
        "PLAYED WITH WASPS",
    )
    game.tap("escape")
    assert art() == before
