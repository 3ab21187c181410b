"""A player is shown where their files really are. A link stands in for the redirection that Store Python does."""

import pytest

from game.storage.crash import write_crash_log
from game.storage.store import Store


def test_a_redirected_folder_is_named_by_its_real_place(tmp_path):
    real, asked = tmp_path.resolve() / "real", tmp_path / "asked"
    real.mkdir()
    try:
        asked.symlink_to(real, target_is_directory=True)
    except OSError:
        pytest.skip("this account may not make links")
    assert Store(asked / "game").folder == real / "game"
    assert write_crash_log(asked, ValueError(), "menu", None).parent == real
