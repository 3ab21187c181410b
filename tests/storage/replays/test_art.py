import msgspec
import pytest

from game.files.errors import DataError
from game.storage.replays.art import pack_art, unpack_art

LOOK = {"size": [50, 36], "body": "25,0 0,17 -24,0", "core": [0, 4]}


def test_a_match_without_mods_carries_next_to_nothing(content, tmp_path):
    assert len(art := pack_art(content)) < 50
    assert unpack_art(tmp_path, art) == content


def test_a_key_of_a_later_release_is_skipped(tmp_path):
    art = {"looks": {"wasp": LOOK | {"glow": 2}}, "hats": {}}
    assert unpack_art(tmp_path, msgspec.msgpack.encode(art)).looks["wasp"].body == LOOK["body"]


@pytest.mark.parametrize("art", [7, {"looks": {"wasp": LOOK | {"body": "1,1"}}}, {"icons": {"a": "0,0 " * 9999}}])
def test_art_that_no_mod_could_have_is_refused(tmp_path, art):
    with pytest.raises(DataError, match="is damaged"):
        unpack_art(tmp_path, msgspec.msgpack.encode(art))
