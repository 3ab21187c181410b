"""A duel, in the Tournament and on its own."""

import pytest
from msgspec.structs import replace

from game.collision import Hit
from game.content.constants import ticks
from game.modes.catalog import resuming
from game.modes.rivals.duel import plates_of, rival_traits
from game.modes.setup import Seat, Setup, SetupError
from game.play.match import Match
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.events import BOUNDARY, DuelEnded, DuelStarted, DuelTurned, RoundStarted, Struck
from tests.modes.tournament.running import answer, continued, cores, go_to_next_round, mow_down, quick, run_of
from tests.scenario import destroy, only, play, team_of


def in_a_duel(*pilots, **setup):
    match = run_of(*pilots, first_round=3, **setup)
    mow_down(match)
    go_to_next_round(match)
    return match


def on_its_own(content, pilot="idle", **setup):
    return Match(content, Setup(mode="duel", blue=(Seat("fighter", pilot),), **setup))


def shown(match):
    return match.snapshot().status.duel


def lose(match):
    for unit in team_of(match, "blue"):
        unit.core = 0
    return match.tick()


def starts(events):
    return [getattr(event, "number", "duel") for event in events if isinstance(event, RoundStarted | DuelStarted)]


@pytest.mark.parametrize(
    ("first", "until", "expected"),
    [(3, 3, [3]), (4, 4, [4]), (3, 4, [3, "duel", 4]), (7, 9, [7, "duel", 8, 9]), (15, 16, [15, "duel", 16])],
)
def test_a_duel_comes_between_two_rounds_and_has_no_number(first, until, expected):
    match = run_of("idle", first_round=first, until=until)
    assert starts(mow_down(match, lambda match: False)) == expected


def test_the_rival_that_is_scouted_before_the_last_pick_is_the_one_that_comes():
    match = run_of(first_round=7)
    assert match.mode.duel_plan() is None
    mow_down(match)
    plan = match.mode.duel_plan()
    go_to_next_round(match)
    (started,) = only(DuelStarted, match.tick())
    (scouted,), (unit,) = plan.rivals, team_of(match, "red")
    assert (started.rival, started.arena, started.title) == (scouted.rival, plan.arena, "SEMI-FINAL")
    assert (match.world.arena.name, unit.spec.name) == (plan.arena, scouted.hull)
    assert tuple(card.name for card in unit.blueprint.cards[: len(scouted.cards)]) == scouted.cards


def test_the_winner_is_paid_and_takes_one_of_the_loser_s_cards():
    match = in_a_duel()
    (loser,), score, held = match.mode.duel_plan().rivals, match.score, match.first_build
    destroy(match, *team_of(match, "red"))
    mow_down(match)
    (pick,) = match.picks
    assert (pick.kind, set(pick.options) <= set(loser.cards)) == ("upgrade", True)
    assert match.score - score == 2.5 * quick().duels.stages[0].points  # It was flawless, and at the first try.
    assert continued(match).picks == (pick,)
    answer(match)
    assert (match.first_build, match.picks[0].kind) == ((*held, pick.options[0]), "route")
    assert continued(match).picks == match.picks
    answer(match)
    assert (match.round, shown(match), shown(continued(match))) == (4, None, None)


def test_a_lost_duel_costs_a_life_and_is_flown_again_until_none_is_left():
    match = in_a_duel(difficulty="easy")
    lives, plan, score = match.checkpoint.lives, match.mode.duel_plan(), match.score
    for attempt in range(2, lives + 1):
        team_of(match, "red")[0].core *= 0.9
        assert [event.winner for event in only(DuelEnded, lose(match))] == ["red"]
        assert shown(match).rivals[0].line in quick().rivals[plan.rivals[0].rival].lines.won
        saved = continued(match)  # Quitting before the next try does not bring the life back.
        play(match, lambda match: shown(match).phase == "entrance")
        for each in (match, saved):
            (rival,) = team_of(each, "red")
            assert (each.checkpoint.lives, shown(each).attempt) == (lives + 1 - attempt, attempt)
            assert (each.mode.duel_plan(), each.score, cores(each), rival.core) == (plan, score, [1], rival.full_core)
    lose(match)
    assert (match.outcome.winner, match.outcome.round, match.checkpoint) == ("red", 3, None)


def test_both_start_whole_and_quitting_heals_only_the_rival():
    match = run_of(first_round=3)
    team_of(match, "blue")[0].core *= 0.1
    mow_down(match)
    go_to_next_round(match)
    assert cores(match) == [1]
    for unit in match.world.units:
        unit.core *= 0.75
    match.tick()
    again = continued(match)
    (rival,) = team_of(again, "red")
    assert (cores(again), rival.core, again.score) == ([pytest.approx(0.75)], rival.full_core, match.score)
    assert again.mode.duel_plan() == match.mode.duel_plan()


def test_a_duel_that_is_continued_at_its_start_plays_as_an_unbroken_one():
    match = in_a_duel()
    again = continued(match)
    for _ in range(120):
        match.tick(), again.tick()
    assert [(unit.box, unit.core) for unit in match.world.units] == [
        (unit.box, unit.core) for unit in again.world.units
    ]


def test_two_players_fight_two_rivals_until_both_are_down_and_each_takes_a_card():
    match = in_a_duel("p1", "p2")
    first, second = match.mode.duel_plan().rivals
    for team in ("red", "blue"):
        team_of(match, team)[0].core = 0
    assert (only(DuelEnded, match.tick()), match.checkpoint.lives) == ([], quick().difficulties["normal"].lives)
    mow_down(match)
    for pick, loser in zip(match.picks, (first, second), strict=True):
        assert set(pick.options) <= set(loser.cards)


def test_destroying_one_of_two_rivals_pays_nothing():
    match = in_a_duel("p1", "p2")
    score, rival = match.score, team_of(match, "red")[0]
    strike(match.world, rival, Hit(0, rival.box.center, (1, 0), "rear"), Blow(1, "cannon", 1e5, (0, 0), 0, 1))
    rival.core, rival.fatal_blow = 0, only(Struck, match.world.events)[-1]
    match.tick()
    assert (len(team_of(match, "red")), match.score) == (1, score)


def test_the_tier_and_the_difficulty_reach_the_rival():
    usual, tiered, easy = (team_of(in_a_duel(**more), "red")[0] for more in ({}, {"tier": 8}, {"difficulty": "easy"}))
    assert tiered.traits != usual.traits
    assert easy.full_core < usual.full_core
    assert easy.traits.guard < usual.traits.guard


def test_each_defence_of_the_title_brings_a_new_rival_with_more_cards():
    won = run_of("idle", first_round=12)
    mow_down(won, lambda match: False)
    plans = [Match(quick(), resuming(replace(won.outcome.run, cleared=n))).mode.duel_plan() for n in (15, 19)]
    first, second = (plan.rivals[0] for plan in plans)
    assert [plan.title for plan in plans] == ["Title defence"] * 2
    assert (first.rival != second.rival, len(first.cards) < len(second.cards)) == (True, True)


def test_a_rival_enters_turns_and_falls_with_a_line_for_each(content):
    name = min(content.rivals)
    match, lines = on_its_own(content, rivals=(name,)), content.rivals[name].lines
    (rival,) = team_of(match, "red")
    assert (shown(match).phase, shown(match).rivals[0].line in lines.entrance) == ("entrance", True)
    for bars_left, fitting in ((rival.traits.bars // 2, lines.turn), (1, lines.last)):
        rival.core = rival.full_core * (bars_left / rival.traits.bars)
        assert [event.rival for event in only(DuelTurned, match.tick() + match.tick())] == [name]
        assert (shown(match).phase, shown(match).rivals[0].line in fitting) == ("turned", True)
    mow_down(match)
    assert (shown(match).phase, shown(match).rivals[0].line in lines.lost) == ("won", True)


def test_a_rival_learns_from_the_hits_that_hurt_and_not_from_those_that_its_front_took():
    match = in_a_duel()
    (own,), (rival,) = team_of(match, "blue"), team_of(match, "red")
    for side, damage in (("front", rival.plates[0] * 0.9), ("rear", rival.plates[2] * 2)):
        blow = Blow(own.id, "cannon", damage, own.box.center, 0.0, 0.0, actor=own)
        strike(match.world, rival, Hit(0.0, rival.box.center, (1.0, 0.0), side), blow)
    match.mode.update(match.world.take_events())
    lose(match)
    assert match.mode.duels[-1].most_hit == "rear"


def test_a_rival_enters_with_another_line_at_the_next_try():
    match = in_a_duel()
    first = shown(match).rivals[0].line
    lose(match)
    while shown(match).attempt == 1:
        match.tick()
    assert shown(match).rivals[0].line not in ("", first)


def test_a_rival_gloats_over_bars_and_never_twice_in_the_same_words(content):
    match, said = on_its_own(content, rivals=("ditto",), stage=2, cards=("pierce",), rival_cards=("pierce",)), []
    (own,) = team_of(match, "blue")
    for _ in range(3):
        match.world.tick += ticks(10)
        own.core, own.plates, own.status.shield = own.full_core * (1 - 1 / own.traits.bars) + 1, [0.0] * 4, 0
        while not own.status.shield:
            match.tick()
        said.append(shown(match).rivals[0].line)
    assert sorted(said) == ["", *sorted(content.rivals["ditto"].lines.taunt)]


@pytest.mark.parametrize(("difficulty", "tier"), [("easy", 0), ("hard", 6)])
def test_scouting_gives_the_plates_of_the_difficulty(difficulty, tier):
    match = in_a_duel(difficulty=difficulty, tier=tier)
    (scouted,), (rival,) = match.mode.duel_plan().rivals, team_of(match, "red")
    assert plates_of(quick(), scouted, 0, rival_traits(quick(), difficulty, tier)) == rival.full_plates


def test_the_boundary_ends_a_stalemate(content):
    stages = tuple(replace(stage, pilot="idle", cards=0) for stage in content.duels.stages)
    match = on_its_own(replace(content, duels=replace(content.duels, stages=stages, closes_from=1, closes_in=2)))
    hits = only(Struck, play(match, limit=ticks(30)))
    assert match.outcome
    assert {hit.weapon for hit in hits} == {BOUNDARY}


def test_on_its_own_the_seed_deals_the_builds_that_are_not_given(content):
    dealt = on_its_own(content, stage=1)
    assert len(dealt.first_build) == len(dealt.mode.duel_plan().rivals[0].cards) == content.duels.stages[1].cards
    given = on_its_own(content, stage=1, cards=("bank",), rival_cards=("pierce",))
    assert (given.first_build, given.mode.duel_plan().rivals[0].cards) == (("bank",), ("pierce",))


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"rivals": ("ghost",)}, "unknown rival 'ghost'"),
        ({"rivals": ("champion",)}, "unknown rival 'champion'"),
        ({"stage": 3}, "no stage 4"),
        ({"rival_cards": ("warp",)}, "unknown upgrade 'warp'"),
    ],
)
def test_a_duel_that_cannot_be_fought_is_refused(content, setup, cause):
    with pytest.raises(SetupError, match=cause):
        on_its_own(content, **setup)
