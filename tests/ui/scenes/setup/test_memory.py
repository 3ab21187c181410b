"""Which ways of starting a run let the rivals remember."""

import pytest
from msgspec.structs import force_setattr

from game.modes.standings import TitleHolder
from game.play.career.history import once_more
from game.storage.profile import Champion, Profile
from tests.storage.test_profile import WIN
from tests.ui.scenes.setup.test_squad_setup import launched

WINNER = Champion(won_at=1, seats=(TitleHolder(hull="bulwark"),), difficulty="normal", seed=1)


@pytest.mark.parametrize(("typed", "fixed", "remembers"), [("", None, True), ("7", None, False), ("", 7, False)])
def test_only_a_run_with_a_seed_of_the_game_s_choosing_meets_the_champion(game, typed, fixed, remembers):
    game.app.store.add_to_profile(Profile(champions=[WINNER]))
    game.choose("Tournament")
    force_setattr(game.scene.services, "fixed_seed", fixed)
    game.tap(*typed)
    assert launched(game).past.holders == (WINNER.seats if remembers else ())


def test_a_seed_from_the_history_is_a_given_one(content):
    assert once_more(content, WIN).seed_given
