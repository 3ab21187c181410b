"""What real runs add to the profile."""

import pytest
from msgspec.structs import replace

from game.modes.catalog import resuming
from game.modes.setup import Entrant, Run, Scorecard, Seat, Setup
from game.pilots.controller import Answer
from game.play.career.unlocks import locked_cards, locked_hulls, top_tier, with_locks
from game.play.loop import Loop
from game.play.match import Match
from game.play.progress import Progress
from game.storage.profile import Profile
from game.storage.store import Store
from tests.modes.rounds.staging import brief
from tests.scenario import team_of


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def setup_of(*seats, mode="tournament", **keys):
    return Setup(mode=mode, blue=tuple(Seat(*seat.split(":")) for seat in seats or ["fighter:p1"]), **keys)


def fly(store, content, setup, doomed, until=lambda match: False):
    """Destroys one side's units as they come, and takes the first of every choice."""
    match = Match(content, setup)
    loop = Loop(match, progress=Progress(store, match, may_replace_run=True))
    while not (match.outcome or until(match)):
        for unit in team_of(match, doomed):
            unit.core = min(unit.core, 0)
        loop.tick({pick.player: Answer(pick.options[0]) for pick in match.picks[:1]})
    return loop


@pytest.mark.parametrize("mode", ["tournament", "survival"])
def test_each_of_the_first_three_runs_unlocks_a_card_however_poor(store, content, mode):
    for number in (1, 2, 3):
        fly(Store(store.folder), content, setup_of(mode=mode, difficulty="hard", seed=number), "blue")
        profile = Store(store.folder).profile
        assert (len(profile.unlocked_cards), len(profile.history), profile.history[0].seed) == (number,) * 3


def test_a_win_opens_the_next_tier_for_each_hull_and_going_on_extends_its_line_of_history(store, content):
    short, setup = brief(content, rounds=4), setup_of("fighter:p1", "bulwark:p2", tier=2, seed=7)
    store.add_to_profile(Profile(tiers_won={"fighter": 2}))
    loop = fly(store, short, setup, "red")
    profile, run = Store(store.folder).profile, loop.match.outcome.run
    assert [top_tier(content, profile, hull) for hull in ("fighter", "bulwark", "gunship")] == [3, 3, 0]
    assert loop.progress.career.tiers_opened == {"fighter": 3, "bulwark": 3}
    assert profile.best_of_hull("bulwark", 2).points == run.record.score
    assert "gunship" not in locked_hulls(content, profile)
    (past,) = profile.history
    assert (past.won, past.ended_by, past.tier, past.seed, len(past.route)) == (True, "Victory", 2, 7, 4)
    assert [list(seat.build) for seat in past.seats] == [entrant.cards for entrant in run.entrants]
    assert past.route[-1].boss in profile.seen_units
    assert set(past.seats[1].build) < set(profile.seen_cards)

    fly(store, short, replace(setup, resume=run), "blue")
    assert [(each.won, each.round) for each in Store(store.folder).profile.history] == [(True, 5)]
    assert "harpoon" in locked_cards(content, store.profile)  # It takes two runs, and this was one.


def test_a_champion_who_goes_on_and_leaves_before_the_next_round_has_one_line_of_history(store, content):
    short = brief(content, rounds=4)
    store.tournament.save(fly(store, short, setup_of(seed=7), "red").match.outcome.run, slowed=False)
    fly(store, short, setup_of(seed=8), "red", until=lambda match: match.round == 2)
    assert [(each.seed, each.won) for each in store.profile.history] == [(7, True)]


def test_an_unlock_is_on_disk_in_the_tick_that_earns_it(store, content):
    short = brief(content, rounds=5)
    loop = fly(store, short, setup_of(), "red", until=lambda match: store.profile.unlocked)
    assert (loop.match.round, loop.match.picks, Store(store.folder).profile.unlocked) == (4, (), ["gunship"])


def test_a_run_that_a_new_one_replaces_is_remembered_as_abandoned(store, content):
    for seed in (1, 2):
        fly(store, brief(content), setup_of(seed=seed), "red", until=lambda match: match.round == 2)
    assert [(run.seed, run.round, run.ended_by) for run in store.profile.history] == [(1, 2, "Abandoned")]


def test_survival_that_is_broken_off_has_a_line_of_history_until_its_end_replaces_it(store, content):
    loop = fly(store, brief(content), setup_of(mode="survival"), "red", until=lambda match: match.round == 2)
    loop.match.mode.scorer.award(100)
    loop.progress.keep_score()
    assert [(run.round, run.ended_by) for run in Store(store.folder).profile.history] == [(2, "Abandoned")]
    while not loop.match.outcome:
        for unit in team_of(loop.match, "blue"):
            unit.core = 0
        loop.tick()
    assert [(run.round, run.ended_by) for run in Store(store.folder).profile.history] == [(2, "Destroyed")]


@pytest.mark.parametrize(
    "setup",
    [
        setup_of(cards=("pierce",)),
        setup_of(first_round=4),
        setup_of(tier=1),
        setup_of("fighter:idle"),
        setup_of("fighter:p1", "fighter:idle"),
        setup_of(mode="skirmish", red=(Seat("fighter", "idle"),)),
    ],
)
def test_practice_closed_tiers_ai_pilots_and_skirmishes_earn_nothing(store, content, setup):
    assert fly(store, brief(content, rounds=4), setup, "red").match.outcome.winner == "blue"
    assert Store(store.folder).profile == Profile()


def test_an_arena_of_the_player_s_own_earns_nothing(store, content):
    arena = replace(content.arenas["open"], title="Mine")
    fly(store, content, setup_of(mode="survival", difficulty="hard", arena=arena), "blue")
    assert store.profile == Profile()


def test_locks_hold_in_a_run_but_not_in_practice_or_the_daily_run(content):
    setups = [setup_of(), setup_of(first_round=2), setup_of(mode="daily", day="2030-01-01")]
    locked = [with_locks(setup, content, Profile()).locked for setup in setups]
    assert locked == [set(locked_cards(content, Profile())), set(), set()]


@pytest.mark.parametrize("wounded", [False, True])
def test_a_challenge_agrees_with_the_score_on_whether_a_round_was_flawless(store, content, wounded):
    short, entrants = brief(content, rounds=6), [Entrant(hull="fighter", pilot="p1")]
    run = Run(seed=1, difficulty="normal", entrants=entrants, lives=1, cleared=4, wounded=wounded, record=Scorecard())
    fly(store, short, resuming(run), "red", until=lambda match: match.picks)
    assert (content.challenges["not_a_scratch"].card in store.profile.unlocked_cards) != wounded
