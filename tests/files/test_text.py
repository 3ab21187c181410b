import pytest

from game.files.errors import DataError
from game.files.text import read_text

WESTERN = ["Café", "½ ¾ ©®™", "ÀÉÎÕÜÇÑ"]
OTHERS = ["ساحة", "中文竞技场" * 20, "Двор", "🔥🔥🔥", "─" * 60, "a\u200b\u202eb"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_short_file_reads_the_same_in_any_script_and_encoding(tmp_path, encoding):
    path = tmp_path / "settings.toml"
    for words in WESTERN + OTHERS if encoding in UNICODE else WESTERN:
        for padding in ("", " "):  # Only an even number of bytes can be mistaken for UTF-16.
            text = f"# {words}{padding}\nshake = 0\n"
            path.write_bytes(text.encode(encoding))
            assert read_text(path) == text


def test_bytes_of_no_known_encoding_are_refused_by_name(tmp_path):
    (tmp_path / "yard.toml").write_bytes(b"title = '\x81\x81'")
    with pytest.raises(DataError, match="save it as UTF-8"):
        read_text(tmp_path / "yard.toml")
