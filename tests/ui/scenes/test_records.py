"""The way from a first launch to the next run, through the real screens."""

import pytest
from msgspec.structs import replace

from game.storage.profile import RUNS_KEPT, PastRound, Profile, SeatRecord
from tests.storage import sampled
from tests.storage.test_profile import WIN
from tests.ui.driver import clear_round, destroy, take_starting_pick


def lose(game):
    battle = game.scene
    game.wait_until(
        lambda: game.screen == "ResultsScene", meanwhile=lambda: destroy(battle, lambda unit: unit.team == "blue")
    )
    game.wait(0.6, fps=10)
    return battle


def test_a_first_launch_leads_to_flight_school_and_on_into_the_tournament(launch):
    game = launch()
    game.tap("enter", "enter", "enter")  # Tournament, Launch, Flight school.
    assert game.scene.session.match.setup.mode == "school"
    game.scene.session.match._mode.end("blue")
    game.wait_for("ResultsScene")
    game.wait(0.6, fps=10)
    game.tap("enter")
    assert game.scene.session.match.setup.mode == "tournament"
    assert launch().scene.menu.focus.label == "Tournament"


def test_a_lost_run_tells_of_its_unlock_and_one_press_retries_with_it(game):
    game.choose("Tournament", "Launch", "Just play")
    take_starting_pick(game)
    battle = lose(game)
    (won,) = game.scene.summary.unlocks.won
    assert f"Challenge won: {won.title}" in [news.heading for news in battle._battle.presenter.view.news._news]
    game.tap("enter")
    assert battle.session.match.setup.locked - game.scene.session.match.setup.locked == {won.card}


def test_a_first_win_offers_the_tier_that_it_opened(launch, short):
    game = launch(replace(short, rounds=short.rounds[:1]))
    game.choose("Tournament", "Launch", "Just play")
    clear_round(game, game.scene, "ResultsScene")
    game.tap("enter")
    assert game.scene.session.match.checkpoint.tier == 1


def test_a_run_on_a_later_page_of_the_history_can_be_flown_again(game):
    runs = [replace(WIN, id=str(seed), seed=seed, ended_at=99 - seed) for seed in range(RUNS_KEPT)]
    game.app.store.add_to_profile(Profile(history=runs))
    game.choose("Records", "Runs")
    game.wait(0.1)
    game.tap("up", "enter")
    setup = game.scene.session.match.setup
    assert (setup.seed, setup.tier, setup.blue[0].hull) == (19, 1, "fighter")


def test_a_run_with_names_that_the_game_no_longer_has_is_shown_and_not_flown(game):
    seats, route = (SeatRecord(hull="saucer", build=("warp",)),), (PastRound(arena="moon", boss="kraken", twist="fog"),)
    game.app.store.add_to_profile(Profile(history=[replace(WIN, seats=seats, route=route)]))
    game.choose("Records")
    game.tap("down", "enter")
    game.app.frame(0.1)
    assert (game.screen, "saucer" in game.app.notices.showing) == ("RecordsScene", True)


def test_old_scores_have_a_page_of_their_own(launch, tmp_path):
    sampled.copy_to(tmp_path / "data")
    game = launch()
    game.choose("Records")
    assert list(game.item("Page").titles)[-2:] == ["Best scores", "Old scores"]


@pytest.mark.parametrize(("page", "found"), [("Challenges", 2), ("Cards", 2), ("Enemies", 1)])
def test_the_collection_counts_what_is_found(game, page, found):
    gain = Profile(unlocked=["gunship"], unlocked_cards=["hornets"], seen_cards=["bank", "gone"], seen_units=["gnat"])
    game.app.store.add_to_profile(gain)
    game.choose("Collection")
    game.item("Page").value = page
    game.wait(0.1)
    assert game.scene.subheading.startswith(f"{found} of ")
