"""The choice between rounds, what it pays, and what tiers and the date do to it."""

from collections import Counter
from datetime import date
from statistics import mean

import pytest
from msgspec.structs import replace
from pytest import approx

from game.modes.catalog import resuming
from game.modes.rounds.plans import risk_of
from game.modes.setup import Entrant, Run, Scorecard
from game.modes.tournament import daily
from game.modes.tournament.routes import default_route, routes_ahead
from game.play.match import Match
from game.sim.events import Announced
from game.sim.spawning.units import add_traits
from tests.modes.tournament.running import answer, continued, cores, go_to_next_round, mow_down, quick, run_of
from tests.scenario import match_of, only, play, team_of


def choices(content, seed, tier=0):
    """The routes to each round of a run, as the seed would go through it."""
    entrants = [Entrant(hull="fighter", pilot="p1")]
    run = Run(seed=seed, difficulty="normal", entrants=entrants, lives=1, record=Scorecard(), tier=tier)
    for run.cleared in range(len(content.rounds)):
        routes = routes_ahead(content, run)
        run.route.append(routes[default_route(run, routes)])
        yield list(routes.values()), run.route[-1]


def rewarded(reward, family="", **changes):
    """A run that has just cleared a round with this reward."""
    run = run_of(first_round=2).checkpoint
    run.route[-1] = replace(run.route[-1], reward=reward, family=family)
    run.entrants[0].core = 0.1
    match = Match(quick(), resuming(replace(run, **changes)))
    mow_down(match)
    return match


def test_seeds_draw_their_own_ways_of_two_or_three_choices_and_about_18_picks(content):
    ways, picks = set(), []
    for seed in range(12):
        offered, taken = zip(*choices(content, seed), strict=True)
        for number, routes in enumerate(offered, 1):
            assert len(routes) in ((1,) if number == 1 or content.rounds[number - 1].boss else (2, 3))
            assert len({(route.reward, route.family) for route in routes}) == len(routes)
            risks = [risk_of(content, route.plan) for route in routes]
            assert risks == sorted(risks)
            assert risks[0] == 0
        ways.add(tuple(route.name for route in taken))
        picks.append(11 + sum(bool(content.tournament.rewards[route.reward].card) for route in taken[1:-1]))
    assert len(ways) == 12
    assert 17 <= mean(picks) <= 19.5


def test_the_chosen_route_is_the_one_that_is_played():
    match = run_of()
    mow_down(match)
    answer(match)
    name, route = list(routes_ahead(quick(), match.checkpoint).items())[-1]
    answer(match, name)
    assert (match.round, match.world.arena.name, match.checkpoint.route[-1]) == (2, route.plan.arena, route)


@pytest.mark.parametrize(
    ("reward", "family", "key", "value"), [("family", "beam", "family", "beam"), ("rare", "", "rarity", "rare")]
)
def test_a_card_reward_is_a_second_pick_of_its_kind(reward, family, key, value):
    match = rewarded(reward, family)
    answer(match)
    assert {getattr(quick().cards[name], key) for name in match.picks[0].options} == {value}
    answer(match)
    assert (match.picks[0].kind, len(match.first_build)) == ("route", 2)


@pytest.mark.parametrize("lost", [0, 1])
def test_a_repair_fills_the_core_and_returns_only_a_life_that_was_lost(lost):
    full = quick().difficulties["normal"].lives
    match = rewarded("repair", lives=full - lost)
    go_to_next_round(match)
    assert (cores(match)[0], match.snapshot().status.lives) == (1, full)


def test_the_reward_of_rerolls_adds_to_those_in_hand():
    spec = quick().tournament
    assert rewarded("rerolls").picks[0].rerolls == spec.rerolls + spec.rewards["rerolls"].rerolls


def test_two_players_each_pick_cards_and_a_person_picks_the_route():
    match = run_of("idle", "p2", "p1", first_round=4)
    mow_down(match)
    asked = []
    while match.picks:
        asked.append((match.picks[0].kind, match.picks[0].player))
        answer(match)
    assert asked == [("upgrade", 2), ("upgrade", 2), ("upgrade", 1), ("upgrade", 1), ("route", 2)]
    assert [len(entrant.cards) for entrant in match.checkpoint.entrants] == [2, 2, 2]


def test_with_no_card_left_to_offer_the_run_goes_on():
    match = run_of(locked=frozenset(quick().cards))
    mow_down(match)
    assert match.picks[0].kind == "route"


def test_the_top_tier_has_every_rule(content):
    top = len(content.tournament.tiers)
    assert top == len({tier.title for tier in content.tournament.tiers}) == 8
    assert all(
        route.plan.twist or route.plan.boss for routes, _ in list(choices(content, 1, top))[4:] for route in routes
    )
    easy, hard = run_of(), run_of(tier=top)
    for match in (easy, hard):
        play(match, lambda match: team_of(match, "red"))
        team_of(match, "blue")[0].core *= 0.1
    plain, tough = (team_of(match, "red")[0].traits for match in (easy, hard))
    assert tough == add_traits(plain, *(tier.enemy for tier in content.tournament.tiers)) != plain
    for match in (easy, hard):
        mow_down(match)
    assert [len(match.picks[0].options) for match in (easy, hard)] == [3, 2]
    regained = [match.checkpoint.entrants[0].core - 0.1 for match in (easy, hard)]
    assert regained[1] == approx(regained[0] / 2)
    assert hard.score > easy.score


def test_the_daily_run_follows_the_date_and_nothing_else(monkeypatch):
    def on(day, **changes):
        monkeypatch.setattr(daily, "today", lambda: date(2031, 1, day))
        return Match(quick(), replace(daily.daily_setup(quick()), **changes))

    veteran, newcomer = on(1), on(1, locked=frozenset(quick().cards))
    for match in (veteran, newcomer):
        mow_down(match)
    assert (veteran.checkpoint, veteran.picks) == (newcomer.checkpoint, newcomer.picks)
    assert on(2).seed != veteran.seed
    yesterday_s = continued(veteran)
    assert (yesterday_s.info.name, yesterday_s.setup.again(77).seed) == ("daily", veteran.seed)
    hulls = Counter(daily.daily_hull(quick(), f"2031-01-{day:02}") for day in range(1, 32))
    assert hulls.keys() == {name for name, spec in quick().units.items() if spec.role.playable}


def test_the_daily_run_says_what_its_hull_does(content):
    setup = daily.daily_setup(content)
    match = Match(content, setup)
    go_to_next_round(match)
    (said,) = only(Announced, match.tick())
    assert said.detail == content.units[setup.blue[0].hull].blurb


def test_a_lost_life_says_what_took_it():
    match = match_of("tournament", "fighter:p1")
    events = play(match, until=lambda match: match.snapshot().status.lives == 1)
    (said,) = [each for each in only(Announced, events) if each.title == "LAST LIFE"]
    assert said.detail == match.mode.scorer.killed_by != ""
