"""The screens know a mode only by its description."""

from dataclasses import replace

import msgspec

from game.modes.catalog import MODES
from tests.ui.driver import clear_round


def test_a_mode_that_is_only_added_to_the_list_can_be_set_up_played_and_scored(launch, short, monkeypatch):
    monkeypatch.setitem(MODES, "relay", replace(MODES["tournament"], name="relay", title="Relay", round_word="Leg"))
    game = launch(msgspec.structs.replace(short, rounds=short.rounds[:1]))
    game.choose("Relay")
    assert game.scene.heading == "Relay"
    game.choose("Launch", "Just play")
    clear_round(game, game.scene, "ResultsScene")
    assert (game.scene.session.match.setup.mode, game.scene.summary.facts()["LEG"]) == ("relay", "1/1")
    assert list(game.app.store.profile.scores) == ["relay"]
    game.choose("Title", "Records")
    game.app.draw()
