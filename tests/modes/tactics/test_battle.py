import json
import math
from random import Random

import pytest
from msgspec.structs import replace

from game.cli import main
from game.content.specs.orders import Order
from game.modes.setup import SetupError
from game.modes.tactics import battle
from game.modes.tactics.setup import buy_squad, can_add, cost_of
from game.pilots.turns.flying import TURN_TICKS
from game.pilots.turns.ideas import fresh_idea
from game.play.preview import Preview
from game.sim.events import Ricochet, Turn
from tests.modes.tactics.battles import mission_match, play_turn
from tests.scenario import match_of, only, play, shipped


def test_no_time_passes_until_both_people_have_given_their_orders():
    match = match_of("tactics", "fighter:p1,fighter:p1", "fighter:p2")
    match.mode.give_orders(match.picks[0], {})
    match.tick()
    assert (match.ticks, [pick.player for pick in match.picks]) == (0, [2])
    assert only(Turn, play_turn(match)) == [Turn(1)]
    assert (match.ticks, match.mode.turn, len(match.picks)) == (TURN_TICKS, 2, 2)


def test_a_person_cannot_give_orders_to_the_enemy():
    match = match_of("tactics", "fighter:p1", "fighter:idle")
    start = match.world.unit(2).box.center
    play_turn(match, {2: Order(course=90, pace=4)})
    assert match.world.unit(2).box.center == start


@pytest.mark.parametrize(("seed", "arena"), [(0, "mirrors"), (1, "mill"), (2, "bunkers")])
def test_the_preview_is_the_played_turn_event_for_event(seed, arena):
    match = match_of("tactics", "fighter:p1,gunship:p1", "bulwark:p2,interceptor:p2", arena, seed=seed)
    rng = Random(seed)
    while not match.outcome and match.mode.turn <= 3:
        orders = {unit.id: fresh_idea(match.world, unit, rng) for unit in match.world.units}
        before = match.digest()
        preview = Preview(match, orders).finish()
        assert match.digest() == before
        events = play_turn(match, orders)
        assert preview.events[: len(events) if match.outcome else None] == events
        assert preview.outcome == match.outcome
        if not match.outcome:
            # A preview marks nothing as a player's, which spares it the cost of aim lines.
            assert list(preview.frames[-1].shots) == [replace(shot, player=0) for shot in match.snapshot().shots]
            assert all(preview.paths[unit.id][-1] == unit.box.center for unit in match.world.units)


def test_the_preview_shows_neither_the_other_persons_orders_nor_the_ais():
    match = match_of("tactics", "fighter:p1", "fighter:p2,fighter:rookie")
    innocent = Preview(match_of("tactics", "fighter:p1", "fighter:p2,fighter:p2"), {}).finish()
    while not match.mode.think():
        pass
    match.mode.give_orders(match.picks[1], {2: Order(course=90, pace=4)})
    assert Preview(match, {}).finish().paths == innocent.paths


def test_the_preview_traces_a_bank_to_the_plate_that_it_strikes_and_can_be_made_in_pieces():
    preview = Preview(mission_match("bank"), {1: shipped().missions["bank"].solution[0][0]})
    while not preview.advance(7):
        pass
    banked = next(track for track in preview.tracks if track.unit == 1)
    first_hit = preview.losses[2, "rear"].hits[0]
    assert banked.points[1:] == [only(Ricochet, preview.events)[0].point, first_hit.point]
    assert preview.losses[2, "rear"].core == 40
    assert list(preview.destroyed) == [2]
    assert len(preview.frames) == TURN_TICKS + 1


def test_the_boundary_ends_a_stand_off(monkeypatch):
    monkeypatch.setattr(battle, "CLOSES_FROM", 1)
    match = match_of("tactics", "fighter:idle", "fighter:idle")
    play(match, limit=10 * TURN_TICKS)
    assert match.outcome


def test_simulate_draws_at_the_limit_and_traces_each_turn(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(battle, "DRAW_AT", 3)
    sides = ["--blue", "fighter:idle", "--red", "fighter:idle"]
    assert main(["simulate", "--mode", "tactics", *sides, "--json", "--trace", str(tmp_path / "trace")]) == 0
    assert json.loads(capsys.readouterr().out)["draws"] == 1
    lines = map(json.loads, (tmp_path / "trace").read_text().splitlines())
    assert [line["number"] for line in lines if line["event"] == "turn"] == [1, 2, 3]


@pytest.mark.parametrize(
    ("blue", "red", "message"),
    [("fighter:p1," * 6, "fighter:ace", "1 to 5 units"), ("fighter:p1", "fighter:p1", "both sides")],
)
def test_a_bad_line_up_is_refused(blue, red, message):
    with pytest.raises(SetupError, match=message):
        match_of("tactics", blue, red)


def test_a_bought_squad_keeps_to_its_budget_and_leaves_room_for_nothing_more():
    market = shipped().market
    for budget in [*market.budgets.values(), math.inf]:
        squad = buy_squad(market, budget, Random(1))
        assert 1 <= len(squad) <= 5
        assert cost_of(market, squad) <= budget
        assert not any(can_add(market, budget, squad, hull) for hull in market.costs)
