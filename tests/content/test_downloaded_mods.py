"""A mod as it is downloaded: zipped, or in a folder in a folder."""

import gc
import random
import stat
import tempfile
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest

from game.content.mods import archive
from game.content.mods.folder import open_mod
from game.files.errors import DataError
from game.storage.mods import ModList, load_mods
from tests.content.modding import write_mod, write_zip

FAST = "[fighter]\nspeed = 600\n"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where zips are unpacked."""
    (folder := tmp_path / "deep" / "scratch").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize("write", [write_mod, write_zip])
@pytest.mark.parametrize("inside", ["", "fast/", "fast-main/mods/fast/"])
def test_the_mod_is_found_among_what_comes_with_it(tmp_path, write, inside):
    beside = {"README.md": "Hello", "pictures/a.png": "", "__MACOSX/fast/._units.toml": "x", ".DS_Store": ""}
    path = write(tmp_path / ("fast.zip" if write is write_zip else "fast"), {f"{inside}units.toml": FAST, **beside})
    content = load_mods([path])
    assert (content.mods, content.units["fighter"].speed) == (("fast",), 600)


def test_the_paths_of_windows_are_read_as_folders(tmp_path):
    assert open_mod(write_zip(tmp_path / "a.ZIP", {"fast\\": "", "fast\\units.toml": FAST})).folder.name == "fast"


def test_the_digest_follows_the_tables_and_not_how_they_were_saved(tmp_path):
    manifest = {"mod.toml": 'release = "1.2"\nauthor = "Ada"'}
    folder = write_mod(tmp_path / "fast", {"units.toml": FAST, **manifest})
    resaved = ("# Mine.\n" + FAST).replace("\n", "\r\n").encode("utf-16")
    zipped = write_zip(tmp_path / "fast.zip", {"fast/units.toml": resaved, "fast/mod.toml": manifest["mod.toml"]})
    (stamp,) = load_mods([folder]).mod_stamps
    assert (stamp.release, open_mod(folder).credit) == ("1.2", "release 1.2, by Ada")
    assert load_mods([zipped]).mod_stamps == (stamp,)
    for edit in ({"units.toml": FAST.replace("600", "601")}, {"twists.toml": 'remove = ["blitz"]'}):
        assert load_mods([write_mod(folder, {"units.toml": FAST} | edit)]).mod_stamps != (stamp,)


def test_a_mistake_is_pointed_into_the_zip(tmp_path):
    for name in ("units.toml", "unit.toml"):
        with pytest.raises(DataError) as caught:
            load_mods([write_zip(tmp_path / "a.zip", {"a/mod.toml": "", f"a/{name}": "[fighter]\nhealth = 1"})])
        assert caught.value.path == tmp_path / "a.zip" / "a" / name


@pytest.mark.parametrize(
    "name", ["../out.toml", "a/../../out.toml", "..\\out.toml", "ROOT/out.toml", "C:out", "a/NUL.txt"]
)
def test_a_path_that_leads_elsewhere_is_refused_and_nothing_is_written(tmp_path, scratch, name):
    path = write_zip(tmp_path / "a.zip", {"units.toml": FAST, name.replace("ROOT", tmp_path.as_posix()): "x"})
    with pytest.raises(DataError, match="not a place inside a mod"):
        open_mod(path)
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]


def test_a_link_is_unpacked_as_an_ordinary_file_and_all_goes_with_the_mod(tmp_path, scratch):
    link = ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    mod = open_mod(write_zip(tmp_path / "a.zip", {"units.toml": FAST, link: str(tmp_path)}))
    assert (mod.folder / "link").is_file() and not (mod.folder / "link").is_symlink()
    del mod
    gc.collect(0)
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({str(number): "" for number in range(1001)}, "more files than the limit of 1000"),
        ({"a": bytes(2**19 + 1), "b": bytes(2**19)}, "unpacks to more than the limit of 1 MiB"),
        ({"a/" * 16 + "units.toml": FAST}, "deeper than the limit"),
        ({"a": "", "a/units.toml": FAST}, "two files in the place of"),
        ({"a/units.toml": FAST, "b/units.toml": FAST}, r"holds 2 mods \(a, b\)"),
        ({"README.md": ""}, "holds none of a mod's files"),
    ],
)
def test_a_zip_that_cannot_be_used_says_why(tmp_path, monkeypatch, files, told):
    monkeypatch.setattr(archive, "MAX_ZIP_MIB", 1)
    with pytest.raises(DataError, match=told):
        open_mod(write_zip(tmp_path / "a.zip", files))


def test_a_zip_with_a_password_or_an_unbounded_packing_is_refused(tmp_path):
    with ZipFile(path := tmp_path / "a.zip", "w", ZIP_BZIP2) as packed:
        packed.writestr("units.toml", FAST)
    with pytest.raises(DataError, match="unusual way"):
        open_mod(path)
    data = bytearray(write_zip(path, {"units.toml": FAST}).read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    path.write_bytes(data)
    with pytest.raises(DataError, match="needs a password"):
        open_mod(path)


def test_any_damage_to_a_zip_is_an_error_of_the_file(tmp_path):
    path, chance, refused = tmp_path / "a.zip", random.Random(1), 0
    whole = write_zip(path, {"a/units.toml": FAST, "a/mod.toml": 'title = "A"'}).read_bytes()
    for _ in range(60):
        data = bytearray(whole[: chance.choice((None, None, chance.randrange(1, len(whole))))])
        data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data)
        try:
            open_mod(path)
        except DataError:
            refused += 1
    assert refused > 20


def test_the_menu_lists_zips_and_a_folder_hides_the_zip_that_it_came_from(content, tmp_path):
    for name in ("b", "_replaced"):
        write_mod(tmp_path / "mods" / name, {"units.toml": FAST})
    for name in ("a.zip", "b.zip"):
        write_zip(tmp_path / "mods" / name, {"units.toml": FAST})
    assert [path.name for path in ModList(content, tmp_path).installed()] == ["a.zip", "b"]
