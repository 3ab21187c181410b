import pytest

from game.modes.setup import Entrant, Run, Scorecard, Setup
from tests.ui.scenes.test_layout import text_faults, texts  # noqa: F401
from tests.ui.scenes.test_records import lose


def test_a_summary_for_two_says_whose_each_build_is(game, texts):  # noqa: F811
    entrants = [Entrant(hull="fighter", pilot=pilot, cards=[card]) for pilot, card in (("p2", "bank"), ("p1", "ram"))]
    run = Run(seed=5, difficulty="normal", entrants=entrants, lives=1, cleared=1, record=Scorecard())
    game.start(Setup(mode="tournament", resume=run))
    lose(game)
    assert not text_faults(game, texts)
    shown = [string for string, _, _ in texts]
    places = [shown.index(string) for string in ("PLAYER 2", "Bank shot", "PLAYER 1", "Ramming prow")]
    assert places == sorted(places)


@pytest.mark.parametrize("pilots", [("p1",), ("p1", "p2")])
def test_a_summary_shows_every_family_of_each_build(game, content, texts, pilots):  # noqa: F811
    cards = {card.family: card.name for card in content.cards.values() if card.family and not card.needs}
    entrants = [Entrant(hull="fighter", pilot=pilot, cards=[*cards.values()]) for pilot in pilots]
    run = Run(seed=5, difficulty="normal", entrants=entrants, lives=1, cleared=1, record=Scorecard())
    game.start(Setup(mode="tournament", resume=run))
    lose(game)
    assert not text_faults(game, texts)
    shown = [string for string, _, _ in texts]
    assert {shown.count(family.title.upper()) for family in content.families.values()} == {len(pilots)}
