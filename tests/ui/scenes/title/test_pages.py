"""The title leads with the Tournament, and every mode is at most one page away."""

from game.modes.catalog import MODES


def test_a_newcomer_sees_the_tournament_first_and_five_buttons_in_all(game):
    assert game.labels() == ["Tournament", "More modes", "Extras", "Settings", "Quit"]
    assert game.scene.menu.focus.label == "Tournament"


def test_every_other_mode_is_on_one_page_and_escape_comes_back_to_its_button(game):
    game.choose("More modes")
    assert {mode.title for mode in MODES.values()} - set(game.labels()) == {"Tournament"}
    assert game.scene.menu.focus.label == "Flight school"
    game.tap("escape")
    assert game.scene.menu.focus.label == "More modes"
