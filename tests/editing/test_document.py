import pytest
from msgspec.structs import replace

from game.editing.document import ChangedElsewhereError, Document
from game.editing.drafts import DRAFTS
from game.files.errors import DataError
from game.storage.arenas import load_arena
from tests.storage.sampled import ARENA, ARENA_TEXT, SAVED_AS


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "yard.toml").write_text("# Mine\n" + ARENA_TEXT, "utf-8")
    return tmp_path / "yard.toml"


def retitled(document, title="Court"):
    document.change(replace(document.layout, title=title), "renaming")
    return document


def test_a_missing_or_empty_file_is_a_new_arena_that_can_be_played(data, tmp_path):
    (tmp_path / "empty.toml").touch()
    for path, title in ((tmp_path / "new" / "my_yard.toml", "My yard"), (tmp_path / "empty.toml", "Empty")):
        Document.open(data, path).save()
        assert load_arena(path).title == title


@pytest.mark.parametrize("way", SAVED_AS)
def test_an_arena_is_edited_however_it_was_saved(data, path, way):
    path.write_bytes(SAVED_AS[way](ARENA_TEXT))
    retitled(Document.open(data, path), "Café").save()
    assert load_arena(path) == replace(ARENA, title="Café")


def test_windows_line_ends_are_kept(data, path):
    before = ARENA_TEXT.replace("\n", "\r\n").encode()
    path.write_bytes(before)
    retitled(Document.open(data, path)).save()
    assert path.read_bytes() == before.replace("Café Yard".encode(), b"Court")


def test_a_file_that_is_no_arena_is_refused(data, path):
    path.write_text('[project]\nname = "x"\n', "utf-8")
    with pytest.raises(DataError, match="unknown key"):
        Document.open(data, path)


def test_undo_goes_back_past_a_save_and_restores_the_text(data, path):
    before, document = path.read_bytes(), Document.open(data, path)
    document.change(document.layout.edited((), {document.layout.listed("walls")[0].id}), "deleting")
    document.save()
    assert (document.undo(), document.unsaved, document.undo()) == ("deleting", True, None)
    document.save()
    assert path.read_bytes() == before
    assert document.redo() == "deleting" and len(document.layout.listed("walls")) == len(ARENA.walls) - 1


def test_a_file_changed_elsewhere_is_overwritten_only_when_asked(data, path):
    document = retitled(Document.open(data, path))
    path.write_text(theirs := ARENA_TEXT + "# Theirs\n", "utf-8")
    with pytest.raises(ChangedElsewhereError):
        document.save()
    assert path.read_text("utf-8") == theirs
    document.save(overwrite=True)
    assert load_arena(path).title == "Court"
    retitled(document, "Hall").save()


def test_a_file_that_appears_under_a_new_arena_is_not_overwritten(data, tmp_path):
    document = Document.open(data, path := tmp_path / "late.toml")
    path.write_text(ARENA_TEXT, "utf-8")
    with pytest.raises(ChangedElsewhereError):
        document.save()


def test_taking_the_changed_file_can_be_undone(data, path):
    document = retitled(Document.open(data, path))
    path.write_text(ARENA_TEXT.replace("Café Yard", "Theirs"), "utf-8")
    document.reload()
    assert (document.layout.title, document.unsaved) == ("Theirs", False)
    document.undo()
    assert document.layout.title == "Court"


def test_work_outlives_a_kill_with_its_comments_until_it_is_saved(data, path):
    retitled(Document.open(data, path)).keep_draft()
    assert load_arena(path) == ARENA
    document = Document.open(data, path)
    assert (document.layout.title, document.unsaved, document.recovered) == ("Court", True, True)
    document.save()
    assert path.read_text("utf-8").startswith("# Mine\n") and Document.drafts(data) == []


def test_recovered_work_still_knows_that_the_file_changed_meanwhile(data, path):
    retitled(Document.open(data, path)).keep_draft()
    path.write_text(ARENA_TEXT, "utf-8")
    with pytest.raises(ChangedElsewhereError):
        Document.open(data, path).save()


def test_an_arena_with_no_file_is_resumed_and_saved_under_a_free_name(data, path):
    retitled(Document.resume(data), "Yard!").keep_draft()
    document = Document.resume(data)
    document.save_in(path.parent)
    assert (document.path.name, load_arena(document.path).title, load_arena(path)) == ("yard-2.toml", "Yard!", ARENA)
    assert not Document.resume(data).recovered


def test_two_windows_on_one_file_keep_each_other_s_drafts(data, path):
    first, second = Document.open(data, path), Document.open(data, path)
    retitled(first, "First").keep_draft()
    retitled(second, "Second").keep_draft()
    assert {draft.layout.title for draft in Document.drafts(data)} == {"First", "Second"}
    second.discard()
    assert [draft.layout.title for draft in Document.drafts(data)] == ["First"]


@pytest.mark.parametrize(
    ("old", "new"), [(b"}", b""), (b"[160.0,390.0]", b"[-5,390]"), (b'"version":1', b'"version":2')]
)
def test_a_draft_that_cannot_be_used_is_kept_and_the_file_opens(data, path, old, new):
    retitled(Document.open(data, path)).keep_draft()
    (draft,) = (data / DRAFTS).iterdir()
    draft.write_bytes(damaged := draft.read_bytes().replace(old, new))
    document = Document.open(data, path)
    assert document.layout.title == ARENA.title
    retitled(document).keep_draft()
    assert damaged in [file.read_bytes() for file in (data / DRAFTS).iterdir()]


def test_a_save_that_fails_says_why_and_keeps_the_work(data, path):
    document = retitled(Document.open(data, path / "inside-a-file.toml"))
    with pytest.raises(DataError, match="cannot be saved"):
        document.save()
    assert document.unsaved
