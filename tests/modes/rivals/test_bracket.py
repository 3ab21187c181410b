"""The draw, the rivals' builds and the bouts that the players are not in."""

import pytest
from msgspec.structs import replace

from game.content.builds import family_counts, missing_for
from game.content.specs import Traits
from game.modes.rivals.bracket import bracket_of, joined, round_after, strength_of
from game.modes.rivals.duel import plates_of
from game.modes.setup import Entrant, Run, Scorecard
from game.modes.standings import Grudge, Past, Standing, TitleHolder

HOLDERS = (TitleHolder(hull="bulwark", build=("pierce", "bank")), TitleHolder(hull="gunship", build=("bank",)))


def run_at(content, cleared, seed=0, seats=1, locked=(), **standing):
    entrants = [Entrant(hull="fighter", pilot="idle") for _ in range(seats)]
    run = Run(seed=seed, difficulty="normal", entrants=entrants, lives=1, record=Scorecard(), locked=locked)
    run.cleared, run.choosing, run.standing = cleared, True, Standing(**standing)
    run.standing = joined(content, run)
    return run


def bracket_at(content, cleared, **more):
    return bracket_of(content, run_at(content, cleared, **more))


def opponents(bracket):
    return [bouts[0].sides[1] for bouts in bracket.stages]


def test_the_seed_draws_seven_different_rivals_and_leaves_nobody_out_for_ever(content):
    draws = [run_at(content, 1, seed).standing.draw for seed in range(20)]
    assert {len(set(draw)) for draw in draws} == {7}
    assert (len(set(draws)), set().union(*draws)) == (20, set(content.rivals))
    assert run_at(content, 9, 3).standing.draw == draws[3]


def test_a_bracket_that_goes_on_from_an_earlier_one_is_the_same_as_one_played_from_the_start(content):
    earlier = None
    for cleared in (0, 4, 8, 12):
        run = run_at(content, cleared, seed=5)
        earlier = bracket_of(content, run, earlier)
        assert earlier == bracket_of(content, run)


def test_a_stage_gives_away_no_result_and_later_stages_rewrite_none(content):
    first, second, last = (bracket_at(content, cleared) for cleared in (3, 7, 12))
    assert [[bout.winner for bout in bouts] for bouts in first.stages] == [[None] * 4]
    assert [bout.sides for bout in first.stages[0]] == [bout.sides for bout in last.stages[0]]
    assert second.stages[0] == last.stages[0]
    assert [len(bouts) for bouts in last.stages] == [4, 2, 1]
    for earlier, later in zip(last.stages, last.stages[1:], strict=False):
        assert [bout.winner for bout in earlier] == [place for bout in later for place in bout.places]
    assert second.next_duel.rivals == (opponents(last)[1],)


@pytest.mark.parametrize("seed", range(3))
def test_a_build_grows_by_the_player_s_rules_and_by_a_card_of_each_loser(content, seed):
    locked = ("pierce", "bank")
    held = {}
    for stage, bouts in enumerate(bracket_at(content, 12, seed=seed, locked=locked).stages):
        for bout in bouts:
            for place, side, other in zip(bout.places, bout.sides, reversed(bout.sides), strict=True):
                if side is None:
                    continue
                cards, before = side.cards, held.get(place, ())
                assert (len(cards), cards[: len(before)]) == (content.duels.stages[stage].cards, before)
                assert family_counts(content, cards)[content.rivals[side.rival].family]
                for index, name in enumerate(cards):
                    assert name not in locked
                    assert not missing_for(content.cards[name], cards[:index])
                    assert cards.count(name) <= content.cards[name].stack
                if bout.winner == place and bout.taken:
                    assert bout.taken in other.cards
                    held[place] = (*cards, bout.taken)
    assert held


def test_the_stronger_build_usually_wins_and_sometimes_is_upset(content):
    bouts = [bout for seed in range(100) for bout in bracket_at(content, 4, seed=seed).stages[0][1:]]
    leads = []
    for bout in bouts:
        winner = bout.places.index(bout.winner)
        lead = strength_of(content, bout.sides[winner].cards) - strength_of(content, bout.sides[1 - winner].cards)
        assert bout.upset == (lead <= -1)
        leads.append(lead)
    assert sum(lead >= 1 for lead in leads) > 1.4 * sum(bout.upset for bout in bouts) > 0


@pytest.mark.parametrize(
    ("stage", "holders", "met_at"), [(0, (), 0), (1, (), 1), (2, (), 2), (2, HOLDERS, 1), (5, (), 2)]
)
def test_whoever_knocked_the_player_out_waits_where_it_did_with_its_armor_moved(content, stage, holders, met_at):
    name = min(content.rivals)
    for seed in range(4):
        past = Past(grudge=Grudge(rival=name, stage=stage, side="rear"), holders=holders)
        rival = opponents(bracket_at(content, 11, seed=seed, past=past))[met_at]
        assert (rival.rival, rival.grudge, rival.braced) == (name, True, "rear")
    moved, usual = (plates_of(content, each, met_at, Traits()) for each in (rival, replace(rival, braced=None)))
    assert (moved[2] > usual[2], moved[0] < usual[0], sum(moved)) == (True, True, pytest.approx(sum(usual)))


@pytest.mark.parametrize("seats", [1, 2])
def test_the_last_winners_defend_the_title_in_the_final(content, seats):
    for seed in range(4):
        final = bracket_at(content, 11, seed=seed, seats=seats, past=Past(holders=HOLDERS)).next_duel
        assert [(rival.hull, rival.cards, rival.holder) for rival in final.rivals] == [
            (holder.hull, holder.build, True) for holder in HOLDERS[:seats]
        ]


def test_two_players_meet_six_different_rivals(content):
    plans = [bracket_at(content, cleared, seats=2).next_duel for cleared in (3, 7, 11)]
    assert len({rival.rival for plan in plans for rival in plan.rivals}) == 6


def test_what_the_content_no_longer_has_is_forgotten_and_the_rest_of_the_draw_stands(content):
    draw = run_at(content, 1, seed=5).standing.draw
    holders = (TitleHolder(hull="saucer"), TitleHolder(hull="fighter", build=("warp", "bank")))
    past = Past(grudge=Grudge(rival="ghost"), holders=holders)
    standing = run_at(content, 1, draw=("ghost", *draw[1:]), past=past).standing
    assert standing.past == Past(holders=(TitleHolder(hull="fighter", build=("bank",)),))
    assert (standing.draw[1:], standing.draw[0] in content.rivals.keys() - draw[1:]) == (draw[1:], True)


@pytest.mark.parametrize(
    ("bosses", "rounds"),
    [((4, 8, 12), [4, 8, 12, 16]), ((1, 12), [0, 0, 12, 16]), ((2, 4, 8, 12), [4, 8, 12, 16]), ((), [0, 0, 0, None])],
)
def test_the_final_comes_before_the_last_boss_of_any_table(content, bosses, rounds):
    rows = tuple(replace(row, boss=number in bosses) for number, row in enumerate(content.rounds, 1))
    modded = replace(content, rounds=rows)
    assert [round_after(modded, stage) for stage in range(4)] == rounds
    plan = bracket_at(modded, 1).next_duel
    assert (plan and plan.before_round) == next(filter(None, rounds), None)
