"""What the seed draws, and whether all that it can draw is fit to play."""

import math
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.modes.catalog import resuming
from game.modes.rounds.levels import level_of
from game.modes.rounds.plans import arena_of, boss_of, draw_plans, names_in
from game.modes.rounds.script import roster, script_of, threat_of
from game.modes.setup import Entrant, RoundPlan, Route, Run, Scorecard, SetupError
from game.play.match import Match
from game.sim.arena_faults import arena_faults
from game.sim.floor import PASSAGE, arena_floor, cell_at
from game.sim.spawning.reach import cornering_room
from game.sim.spawning.units import blueprint_of


def run_of(content, seed):
    played = []
    for number in range(1, len(content.rounds) + 1):
        played.append(draw_plans(content, seed, number, played=played)[0])
    return played


def plan_of(content, encounter, seed=1, twist=""):
    spec = content.encounters[encounter]
    number = max(n for n, row in enumerate(content.rounds, 1) if row.act == spec.act and not row.boss)
    return RoundPlan(number=number, seed=seed, arena="open", encounter=encounter, twist=twist)


def test_a_run_repeats_nothing_and_twenty_runs_meet_nearly_everything(content):
    runs = [run_of(content, seed) for seed in range(20)]
    assert runs[0] == run_of(content, 0)
    for run in runs:
        assert len({plan.arena for plan in run}) == len({plan.encounter or plan.boss for plan in run}) == len(run)
    assert len({tuple((plan.arena, plan.encounter) for plan in run[:3]) for run in runs}) == 20
    assert len({plan.encounter for run in runs for plan in run}) > 0.9 * len(content.encounters)
    assert {plan.boss for run in runs for plan in run} - {""} == {
        n for n, unit in content.units.items() if unit.boss_fight.act
    }


def test_choices_differ_and_the_first_is_plain(content):
    plans = draw_plans(content, 3, 6, count=3)
    assert [len({getattr(plan, key) for plan in plans}) for key in ("arena", "encounter", "twist")] == [3, 3, 3]
    assert plans[0].twist == ""
    assert [plan.boss for plan in draw_plans(content, 3, 8, count=3)] == [boss_of(content, 3, 8)]


def test_difficulty_rises_with_no_cliff_even_past_the_last_round(content):
    rows = [row for number in range(1, 41) if not (row := level_of(content, number)).boss]
    for easier, harder in pairwise(rows):
        assert easier.fodder <= harder.fodder <= easier.fodder * 1.35
        assert easier.plated <= harder.plated <= easier.plated * 1.35
    assert rows[-1].enemy.damage > rows[-2].enemy.damage
    plans = [plan for n in range(13, 41) for plan in draw_plans(content, 1, n, count=2)]
    assert all(name in valid for plan in plans for _, name, valid in names_in(content, plan))


def test_every_encounter_spends_its_budgets_and_peaks_in_its_last_wave(content):
    for name, encounter in content.encounters.items():
        plan = plan_of(content, name)
        level, kinds = level_of(content, plan.number), [content.units[k] for k in roster(content, plan).elements()]
        assert sum(bool(kind.fodder) for kind in kinds) == pytest.approx(level.fodder * encounter.fodder, abs=1), name
        plated = sum(threat_of(content, kind) for kind in kinds if not kind.fodder)
        assert plated == pytest.approx(level.plated * encounter.plated, abs=4), name
        sizes = [sum(group.count for group in wave.groups) for wave in script_of(content, plan)]
        assert max(sizes) == sizes[-1], name


def test_the_seed_varies_an_encounter_and_a_twist_adds_its_elites(content):
    scripts = [script_of(content, plan_of(content, "phalanx", seed)) for seed in range(10)]
    assert len(set(scripts)) == 10
    rounds = tuple(replace(row, plated=30, elites=2) for row in content.rounds)
    content = replace(content, rounds=rounds, twists={"elites": replace(content.twists["elites"], elites=3)})
    plan = plan_of(content, "phalanx", twist="elites")
    elites = [[group.elite for group in wave.groups if group.elite] for wave in script_of(content, plan)]
    assert sum(map(len, elites)) == 2 + 3
    assert elites[0] == []


def test_a_stored_plan_with_an_unknown_name_is_explained(content):
    plan = plan_of(content, "phalanx")
    route = [Route(plan=replace(plan, twist="blits"))]
    entrants = [Entrant(hull="fighter", pilot="p1")]
    run = Run(seed=1, difficulty="normal", entrants=entrants, lives=3, route=route, record=Scorecard())
    with pytest.raises(SetupError, match="blitz") as refusal:
        Match(content, resuming(run))
    assert refusal.value.cause == "unknown twist 'blits'"


def test_the_bulkiest_hull_can_fly_round_every_arena_under_every_twist(content):
    hulls = [blueprint_of(spec, "blue", "p1") for spec in content.units.values() if spec.role.playable]
    room = max(map(cornering_room, hulls))
    twists = [name for name, twist in content.twists.items() if twist.walls or twist.scatter or twist.lining]
    names = {name for act in content.acts for name in act.arenas}
    assert len(names) >= 12
    for name in names:
        for twist in ("", *twists):
            arena = arena_of(content, RoundPlan(number=2, seed=1, arena=name, twist=twist))
            floor, start = arena_floor(arena), arena.blue[0].at
            assert arena_faults(arena) == [], (name, twist)
            flown = floor.reachable(start, room)
            # The rest is corners and the strip along each wall, which it can shoot into.
            assert flown.bit_count() > 0.7 * floor.reachable(start, PASSAGE).bit_count(), (name, twist)
            assert all(flown >> cell_at(spot) & 1 for spot in floor.spots(start, math.ceil(room * 1.5))), (name, twist)
