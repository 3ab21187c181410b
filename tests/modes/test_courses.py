"""The course of each mode: what it announces, pays and carries on, and when."""

import math
from random import Random

from msgspec.structs import replace
from pytest import approx, mark

from game.collision import Box
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs.missions import Market
from game.content.specs.orders import Order
from game.modes import school, versus
from game.modes.base import AFTERMATH, ROUND_LIMIT
from game.modes.rounds.plans import headline
from game.modes.setup import Seat, Setup
from game.modes.survival import BOSS_PRIZE
from game.modes.tactics import battle
from game.modes.tactics.setup import buy_squad, can_add
from game.modes.tournament.routes import routes_ahead
from game.play.match import Match
from game.sim.command import Command
from game.sim.events import Announced, Destroyed, FinalBlow, RoundCleared, RoundStarted, Scored, Struck
from game.sim.spawning.pickups import drop
from tests.modes.rounds.staging import brief
from tests.modes.tactics.battles import play_turn
from tests.modes.tournament.running import go_to_next_round, mow_down, quick, run_of
from tests.plain import PlainScene
from tests.scenario import destroy, match_of, only, play, team_of


def until_cleared(match):
    return mow_down(match, until=lambda match: match.world.ceasefire and match.mode.hints() == {})


@mark.parametrize("wounded", [False, True])
def test_a_cleared_round_pays_by_its_number_and_tier_and_double_if_flawless(content, wounded):
    match = run_of(first_round=2, tier=1)
    match.mode.scorer.wounded = wounded
    events = until_cleared(match)
    rate = content.difficulties["normal"].score * (1 + content.tournament.tier_score)
    prize = only(Scored, events)[-1]
    assert prize.points == approx(content.rules.score.round_clear * (2 if wounded else 4) * rate, abs=2.5)
    assert (prize.bonuses, only(RoundCleared, events)) == (
        ("FLAWLESS",) * (not wounded),
        [RoundCleared(2, "ROUND CLEAR")],
    )
    saved, cleared_at = match.checkpoint, match.world.tick
    assert (saved.cleared, saved.choosing, saved.wounded) == (2, True, False)
    mow_down(match)
    assert match.world.tick == cleared_at + AFTERMATH


@mark.parametrize(("until", "verdict"), [(None, "CHAMPION"), (1, "ROUND 1 CLEAR")])
def test_only_a_champion_is_paid_for_lives_left_and_may_go_on(content, until, verdict):
    match = Match(brief(content, rounds=2), Setup(mode="tournament", blue=(Seat("fighter", "p1"),), until=until))
    assert match.snapshot().status.title == "ROUND 1/2"
    events = mow_down(match)
    if not until:
        go_to_next_round(match)
        events = mow_down(match)
        rules, normal = content.rules.score, content.difficulties["normal"]
        points = (4 * rules.round_clear + rules.life_left * normal.lives) * normal.score
        assert only(Scored, events)[-1].points == approx(points, abs=2.5)
    outcome = match.outcome
    assert (outcome.verdict, outcome.ended_by, outcome.can_go_on, match.checkpoint) == (
        verdict,
        "Victory",
        not until,
        None,
    )
    assert ("LIVES LEFT" in only(Scored, events)[-1].bonuses) == (not until)


def test_an_unwatched_round_is_lost_at_its_limit():
    match = run_of(time_limits=True)
    match.world.tick = ROUND_LIMIT - 2
    match.tick()
    assert not match.outcome
    match.tick()
    outcome = match.outcome
    assert (outcome.winner, outcome.verdict, outcome.ended_by, outcome.can_go_on) == (
        "red",
        "OUT OF TIME",
        "Out of time",
        False,
    )


@mark.parametrize(("mode", "verdict"), [("tournament", "KNOCKED OUT"), ("survival", "FELL ON WAVE 1")])
def test_each_lost_life_offers_the_kill_cam_and_the_last_ends_the_run(mode, verdict):
    match, events = Match(quick(), Setup(mode=mode, blue=(Seat("fighter", "p1"),))), []
    while not match.outcome:
        destroy(match, *team_of(match, "blue"))
        events += match.tick()
    outcome = match.outcome
    assert (outcome.verdict, outcome.detail) == (verdict, f"The last blow: {outcome.killed_by}")
    assert len(only(FinalBlow, events)) == quick().difficulties["normal"].lives
    assert only(FinalBlow, events)[-1].advice == outcome.advice != "" and match.world.ceasefire


def test_a_round_has_its_hint_while_it_is_fought():
    match = run_of()
    title, hint = headline(quick(), match.checkpoint.route[0].plan)
    assert match.mode.hints() == {title: hint}
    mow_down(match)
    assert match.mode.hints() == {}


def test_routes_run_from_the_safest_to_the_riskiest_and_pay_what_suits_their_risk(content):
    run = run_of().checkpoint
    for seed in range(8):
        routes = list(routes_ahead(content, replace(run, seed=seed, cleared=5)).values())
        risks = [content.twists[route.plan.twist].risk if route.plan.twist else 0 for route in routes]
        rewards = [content.tournament.rewards[route.reward] for route in routes]
        assert risks == sorted(risks) and risks[0] == 0 and len(routes) in content.tournament.choices
        assert all(risk in reward.risks for risk, reward in zip(risks, rewards, strict=True))
        assert [bool(route.family) for route in routes] == [bool(each.card and each.card.family) for each in rewards]


def test_a_familiar_reward_is_of_the_family_that_the_squad_holds_most_of(content):
    reward = next(each for each in content.tournament.rewards.values() if each.card and each.card.family)
    rules = replace(content.tournament, familiar=1, choices=(1,), rewards={"cards": replace(reward, risks=(0,))})
    card, run = next(card for card in content.cards.values() if card.family), run_of().checkpoint
    run.entrants[0].cards = [card.name]
    runs = [replace(run, seed=seed, cleared=1) for seed in range(5)]
    families = {
        route.family for each in runs for route in routes_ahead(replace(content, tournament=rules), each).values()
    }
    assert families == {card.family}


@mark.parametrize("boss", [False, True])
def test_in_survival_only_a_boss_gives_back_core_a_reroll_and_a_rare_card(content, boss):
    number = next(number for number, row in enumerate(content.rounds, 1) if row.boss == boss)
    table = replace(quick(), survival=replace(content.survival, rounds=(number,)))
    match = Match(table, Setup(mode="survival", blue=(Seat("fighter", "p1"),)))
    (hull,), (entrant,) = team_of(match, "blue"), match.entrants
    hull.core, hull.status.shield = hull.full_core / 10, 10_000
    events = mow_down(match)
    assert only(RoundCleared, events) == [RoundCleared(1, "WAVE 1 CLEAR")]
    assert entrant.core == approx(min(0.1 + boss * content.rules.squad.core_regained, 1))
    assert (entrant.rerolls, entrant.prizes[0] == BOSS_PRIZE) == (content.survival.rerolls + boss, boss)


def test_a_bout_ends_with_its_score_a_ceasefire_and_a_pause_before_the_next():
    match, events = match_of("versus", "fighter:idle", "fighter:idle"), []
    for losers in ("red",), ("red", "blue"), ("red",):
        bout = match.round
        destroy(match, *(unit for team in losers for unit in team_of(match, team)))
        drop(match.world, "shield", (760, 40))
        events += match.tick()
        assert match.world.ceasefire and not match.world.pickups
        ended = match.ticks
        events += play(match, until=lambda match, bout=bout: match.round > bout)
        assert match.ticks == ended + AFTERMATH
    assert [each.title for each in only(RoundCleared, events)] == ["1 - 0", "DRAW", "2 - 0"]
    assert [each.detail for each in only(RoundStarted, events + match.tick())][-2:] == ["First to 3", "Match point"]
    assert len(only(FinalBlow, events)) == 3


def test_the_boundary_of_a_bout_closes_evenly():
    match = match_of("versus", "fighter:idle", "fighter:idle")
    match.world.tick = versus.CLOSES_FROM - 1
    match.tick()
    assert match.world.safe_zone is None
    match.world.tick += versus.CLOSES_IN // 4 - 1
    match.tick()
    assert match.world.safe_zone.half_size == approx((FIELD_WIDTH * 0.375, FIELD_HEIGHT * 0.375), abs=0.5)


@mark.parametrize(("blue", "red", "shown"), [("p1", "p2", True), ("idle", "idle", True), ("idle", "p1", False)])
def test_a_skirmish_hides_the_score_from_a_lone_player_on_red(blue, red, shown):
    assert (match_of("skirmish", f"fighter:{blue}", f"fighter:{red}").snapshot().status.score is not None) == shown


def test_the_kill_cam_comes_once_when_the_last_player_falls_and_the_fight_goes_on():
    match, replays = match_of("skirmish", "fighter:p1,fighter:idle,fighter:idle", "fighter:idle"), []
    for unit in team_of(match, "blue")[:2]:
        destroy(match, unit)
        replays.append(len(only(FinalBlow, match.tick())))
    assert (replays, match.outcome) == ([1, 0], None)


def test_a_battle_counts_its_turns_keeps_their_orders_and_closes_its_boundary_between_them():
    match = match_of("tactics", "fighter:p1", "fighter:idle")
    mode, order = match.mode, Order(course=90, pace=1, action="hold")
    assert [unit.laser.charges for unit in match.world.units] == [1, 1] and mode.think()
    play_turn(match, {1: order})
    assert (mode.turn, mode.planning, [orders[1] for orders in mode.turns], mode.rosters[1]) == (2, True, [order], (1,))
    length = match.world.tick
    while mode.turn < battle.CLOSES_FROM:
        assert match.world.safe_zone is None
        mode.skip_turn()
    assert match.world.tick == length * (battle.CLOSES_FROM - 1)
    assert match.world.safe_zone.half_size[0] == approx(FIELD_WIDTH / 2 * (1 - 1 / battle.CLOSES_IN))


def test_a_squad_may_spend_its_whole_budget_on_up_to_five_hulls():
    market = Market(budgets={"any": 1}, costs={"a": 2})
    assert [can_add(market, budget, ["a"], "a") for budget in (3, 4)] == [False, True]
    assert buy_squad(market, 99, Random(1)) == ["a"] * 5


def test_a_passed_lesson_is_praised_mends_the_pupil_and_the_next_begins_after_a_pause():
    match = match_of("school", "fighter:p1")
    (pupil,) = team_of(match, "blue")
    pupil.core = 1
    for task in school.LESSONS[0][:3]:
        assert match.snapshot().status.prompt == task.prompt
        for gap in school.GOAL_RADIUS + 1, school.GOAL_RADIUS - 1:
            assert [(each.x, each.y, each.progress) for each in match.snapshot().status.markers] == [(*task.goal, 0)]
            pupil.box = Box((task.goal[0] - gap, task.goal[1]), pupil.box.half_size)
            match.tick()
    assert Announced("GOOD") in match.tick({1: Command(dash=True)}) and pupil.core == pupil.full_core
    passed = match.ticks
    play(match, until=lambda match: match.round == 2)
    assert (match.ticks, len(match.world.arrivals)) == (passed + school.PAUSE, 3)
    assert {(each.blueprint.spec.speed, each.blueprint.spec.mounts, each.angle) for each in match.world.arrivals} == {
        (0, (), math.pi)
    }


def test_the_lasers_lesson_keeps_one_row_of_targets_up_and_lends_one_charge():
    scene, task = PlainScene(), school._LASER[0]
    pupil = scene.player(*task.goal)
    pupil.laser.meter = 0.25
    for _ in range(2):
        task.keep_up(scene.world)
    offsets = [each.point[0] - task.goal[0] for each in scene.world.arrivals if each.point[1] == task.goal[1]]
    assert sorted(offsets) == [way * (435 + way * step) for way in (-1, 1) for step in range(-175, 176, 70)]
    assert (pupil.laser.charges, pupil.laser.meter) == (1, 0)


@mark.parametrize(
    ("pupil", "passed"), [((590, 500), True), ((700, 390), True), ((610, 300), False), ((500, 410), False)]
)
def test_the_pupil_must_be_behind_the_gunship_too(pupil, passed):
    scene, normal = PlainScene(), (0.6, 0.8)
    scene.player(*pupil)
    blow = Struck(1, "red", 2, "gun", "rear", 1, 1, (600, 400), normal, (0, 0), 0, 1)
    assert school.LESSONS[-1][-1].is_done(scene.world, [Destroyed(2, "red", "gunship", (600, 400), blow)]) is passed


def test_the_first_task_of_the_school_is_set_up_like_any_other(monkeypatch):
    monkeypatch.setattr(school, "LESSONS", school.LESSONS[1:])
    assert len(match_of("school", "fighter:p1").world.arrivals) == 3


@mark.parametrize("seed", range(8))
def test_the_first_round_says_how_to_beat_a_plated_enemy_until_one_falls_to_an_opening(seed):
    match = run_of(seed=seed)
    assert not match.mode.status().prompt
    mow_down(match, until=lambda match: any(unit.spec.gives_openings for unit in team_of(match, "red")))
    enemy = next(unit for unit in team_of(match, "red") if unit.spec.gives_openings)
    assert f"Let the {enemy.spec.title} take aim" in match.mode.status().prompt
    enemy.status.stall = 60
    assert "shoot its green side" in match.mode.status().prompt
    match.mode.scorer.record.bonuses["OPENING"] = 1
    assert not match.mode.status().prompt
