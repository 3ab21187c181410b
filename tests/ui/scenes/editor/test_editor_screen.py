import pygame
import pytest

from game.cli import main
from game.editing.document import Document
from game.editing.editor import NEW_PIECES
from game.storage.arenas import load_arena
from game.ui.scenes.editor.field import CORNER, ZOOM
from game.ui.scenes.editor.keys import TOOLS
from game.ui.scenes.editor.scene import EditorScene
from tests.storage.sampled import ARENA_TEXT
from tests.ui.driver import destroy


def on_field(game, point):
    return game.pixel((CORNER[0] + point[0] * ZOOM, CORNER[1] + point[1] * ZOOM))


def drag(game, start, end, button=pygame.BUTTON_LEFT):
    game.send(pygame.MOUSEBUTTONDOWN, pos=on_field(game, start), button=button)
    game.send(pygame.MOUSEMOTION, pos=on_field(game, end), rel=(1, 1))
    game.app.draw()
    game.send(pygame.MOUSEBUTTONUP, pos=on_field(game, end), button=button)


def with_ctrl(game, key):
    game.down("left ctrl")
    game.tap(key)
    game.up("left ctrl")


def type_in(game, text):
    game.send(pygame.TEXTINPUT, text=text)
    game.app.draw()
    game.tap("enter")


def edit(game, path):
    game.open(EditorScene(game.app.services, Document.open(game.app.store.folder, path)))
    return game.scene.editor


@pytest.fixture
def path(tmp_path):
    (tmp_path / "yard.toml").write_text(ARENA_TEXT, "utf-8")
    return tmp_path / "yard.toml"


def test_a_newcomer_draws_a_mirror_tries_a_shot_and_saves_an_arena_that_the_menus_offer(game):
    game.choose("Arena editor", "New arena")
    game.click((70, 205))
    drag(game, (400, 100), (600, 100))
    assert game.scene.said.startswith("Press 2 for another")
    drag(game, (200, 390), (500, 109), pygame.BUTTON_RIGHT)
    assert game.scene.editor.trial.start == (200, 390)
    with_ctrl(game, "s")
    type_in(game, "Zoë's yard")
    (arena,) = game.app.store.player_arenas()
    assert (arena.title, [wall.center for wall in arena.walls]) == ("Zoë's yard", [(500, 100), (1020, 100)])


def test_the_keyboard_alone_draws_selects_and_sizes(game, tmp_path):
    edit(game, path := tmp_path / "new.toml")
    game.tap("1", *["left"] * 10, "space", *["up"] * 10, "space", "w", "x", "k", "escape", "tab", "left")
    with_ctrl(game, "s")
    walls = [(wall.kind, wall.center, wall.size, wall.spin) for wall in load_arena(path).walls]
    assert walls == [("mirror", (650, 340), (100, 32), 5), ("mirror", (870, 340), (100, 32), -5)]


@pytest.mark.parametrize(("typed", "x"), [("612,5", 612.5), ("9999", 1520), ("nan", 500), ("", 500)])
def test_a_number_can_be_typed(game, path, typed, x):
    editor = edit(game, path)
    game.tap("tab")
    game.click((361, 824))
    type_in(game, typed)
    assert editor.selection[0].at == (x, 390)


def test_a_held_key_repeats_and_is_undone_at_once(game, path):
    editor = edit(game, path)
    before = editor.layout
    game.tap("tab")
    game.down("right")
    game.wait(0.6)
    game.up("right")
    assert editor.selection[0].at[0] > 540
    with_ctrl(game, "z")
    assert editor.layout == before


def test_every_tool_and_every_key_can_be_used_and_drawn(game, path):
    editor = edit(game, path)
    for name, tool in TOOLS.items():
        game.tap(tool.key)
        assert editor.tool == name
        game.app.draw()
        game.tap("enter", *"qdwx.mgrij")
        game.wait(0.1)
    assert len(editor.layout.pieces) >= len(NEW_PIECES) + 9
    game.tap("h")
    game.app.draw()
    assert game.screen == "KeysScene"


def test_one_key_flies_the_unsaved_arena_and_one_returns_with_nothing_lost(game, path):
    editor = edit(game, path)
    game.tap("tab", "up")
    layout = editor.layout
    game.tap("f")
    assert game.scene.session.setup.arena == layout.arena()
    game.wait(0.2)
    game.app.draw()
    game.tap("escape")
    assert (game.scene.editor.layout, len(editor.document.past), len(editor.selection)) == (layout, 1, 1)
    game.tap("f")
    destroy(game.scene, lambda unit: unit.team == "red")
    game.wait_for("EditorScene")
    assert game.scene.said == "You won." and not list(game.app.store.folder.glob("replays/*"))


def test_an_arena_with_a_fault_is_not_flown(game, path):
    edit(game, path)
    game.tap("3")
    drag(game, (160, 390), (160, 390))
    game.tap("f")
    assert "This spawn is inside a wall" in game.scene.said


def test_work_is_drafted_without_being_asked_and_offered_after_a_kill(launch, path):
    first = launch()
    editor = edit(first, path)
    first.tap("tab", "up")
    first.wait(0.3)
    second = launch()
    second.choose("Arena editor", "Café Yard")
    assert second.scene.editor.layout == editor.layout


def test_a_change_elsewhere_is_followed_and_with_unsaved_work_both_can_be_kept(game, path):
    editor = edit(game, path)
    path.write_text(ARENA_TEXT.replace("Café Yard", "Second"), "utf-8")
    game.wait(1.2, fps=10)
    assert editor.layout.title == "Second"
    game.tap("n", *["backspace"] * 6)
    type_in(game, "Mine")
    path.write_text(ARENA_TEXT, "utf-8")
    game.wait(1.2, fps=10)
    with_ctrl(game, "s")
    game.choose("Keep both")
    assert (path.read_text("utf-8"), load_arena(path.with_name("mine.toml")).title) == (ARENA_TEXT, "Mine")


def test_one_escape_too_many_does_not_leave(game, path):
    edit(game, path)
    game.tap("tab", "escape", "escape")
    assert game.screen == "EditorScene"
    game.tap("escape")
    assert game.screen == "TitleScene"


@pytest.mark.parametrize(
    "text",
    [ARENA_TEXT, ARENA_TEXT.replace("[160, 390]", "[500, 390]"), "outline = [[0, 0], [900, 0], [0, 0]]\n" + ARENA_TEXT],
    ids=["sound", "spawn in a wall", "flat outline"],
)
def test_a_dropped_arena_can_be_edited_even_if_it_has_a_fault(game, path, text):
    path.write_text(text, "utf-8")
    game.send(pygame.DROPFILE, file=str(path))
    game.app.draw()
    game.choose("Edit it")
    assert game.scene.editor.document.path == path


@pytest.mark.parametrize(("answer", "files", "drafts"), [("Save", 1, 0), ("Later", 0, 1), ("Discard", 0, 0)])
def test_leaving_a_changed_copy_of_a_shipped_arena_asks(game, answer, files, drafts):
    game.choose("Arena editor")
    game.tap("right", "enter", "tab", "up", "escape", "escape")
    game.choose(answer)
    store = game.app.store
    assert (game.screen, len([*store.player_arenas()]), len(Document.drafts(store.folder))) == (
        "GalleryScene",
        files,
        drafts,
    )


@pytest.mark.parametrize(("words", "cause"), [(["."], "it is a folder"), (["a", "b"], "edit takes one arena")])
def test_the_command_refuses_what_it_cannot_edit(capsys, tmp_path, words, cause):
    assert main(["edit", *words, "--data-dir", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err


def test_shift_flies_a_gunship_by_the_key_and_by_the_button(game, path):
    edit(game, path)
    for fly in (lambda: game.tap("f"), lambda: game.click((1520, 35))):
        game.down("left shift")
        fly()
        game.up("left shift")
        assert game.scene.session.setup.blue[0].hull == "gunship"
        game.tap("escape")


def test_one_key_goes_round_the_places_that_a_gunship_cannot_reach(game, tmp_path):
    editor = edit(game, tmp_path / "new.toml")
    game.tap("1")
    drag(game, (760, 70), (760, 780))
    game.wait(0.2)
    game.app.draw()
    for spawn in [*editor.layout.listed("red")] * 2:
        game.tap("j")
        assert editor.selection == [spawn] and "in a gunship" in game.scene.said
