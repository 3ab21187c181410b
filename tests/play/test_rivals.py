"""What the profile and the rivals remember of each other, and what reports and replays tell of a duel."""

import json

import pytest
from msgspec.structs import replace

from game.cli import commands, main
from game.collision import Hit
from game.modes.catalog import resuming
from game.modes.setup import Seat, Setup
from game.modes.standings import Grudge, Past, TitleHolder
from game.pilots.controller import Answer
from game.play.career.rivals import with_past
from game.play.loop import Loop
from game.play.match import Match
from game.play.progress import Progress
from game.sim.combat.blows import Blow
from game.sim.combat.damage import strike
from game.sim.events import DuelStarted
from game.storage.profile import Champion, Knockout, Profile
from game.storage.replays import coder
from game.storage.store import Store
from tests.modes.tournament.running import quick
from tests.scenario import destroy, only, team_of

RUN = Setup(mode="tournament", blue=(Seat("fighter", "p1"),))
WINNER = Champion(won_at=1, seats=(TitleHolder(hull="bulwark", build=("bank",)),), difficulty="normal", seed=1)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def in_duel(match):
    return match.mode.duel_plan() is not None and match.mode.status().duel is not None


def fly(store, setup, loses=lambda match: False, until=lambda match: False):
    """Wins every fight but those that it `loses`, in which it first hits the rival's rear."""
    match = Match(quick(), with_past(setup, quick(), store.profile))
    loop = Loop(match, progress=Progress(store, match, may_replace_run=True))
    while not (match.outcome or until(match)):
        if loses(match) and not match.world.ceasefire:
            destroy(match, *team_of(match, "blue"))
            for rival in team_of(match, "red"):
                strike(match.world, rival, Hit(0, rival.box.center, (1, 0), "rear"), Blow(1, "cannon", 1, (0, 0), 0, 1))
        else:
            for unit in team_of(match, "red"):
                unit.core = min(unit.core, 0)
        loop.tick({pick.player: Answer(pick.options[0]) for pick in match.picks[:1]})
    return match


def opponent(match, stage):
    return match.mode.bracket.stages[stage][0].sides[1]


def test_three_runs_tell_of_a_knockout_a_revenge_and_a_title_defence(store):
    first = fly(store, replace(RUN, seed=1), loses=lambda match: in_duel(match) and match.round == 7)
    beaten, victor = opponent(first, 0).rival, opponent(first, 1).rival
    profile = Store(store.folder).profile
    assert (profile.rivals_met, profile.duels_won) == (sorted((beaten, victor)), {beaten: 1})
    assert profile.duels_lost == {victor: quick().difficulties["normal"].lives}
    assert profile.grudge == Grudge(rival=victor, stage=1, side="rear")

    fly(store, replace(RUN, seed=2), loses=lambda match: True)  # A run that ends in a round changes no grudge.
    assert Store(store.folder).profile.grudge == profile.grudge

    met = fly(store, replace(RUN, seed=3), until=lambda match: in_duel(match) and match.round == 7)
    assert (opponent(met, 1).rival, opponent(met, 1).braced) == (victor, "rear")
    assert met.mode.status().duel.rivals[0].line in quick().rivals[victor].lines.back
    won = fly(store, resuming(store.tournament.run))
    profile = Store(store.folder).profile
    (champion,) = profile.champions
    assert (profile.grudge, champion.beaten[1], champion.points) == (None, victor, won.score)

    defence = fly(store, replace(RUN, seed=4), until=lambda match: match.round == 9)
    assert (opponent(defence, 2).holder, opponent(defence, 2).cards) == (True, won.first_build)


def test_a_rival_who_takes_a_life_but_not_the_last_holds_no_grudge(store):
    fly(store, RUN, loses=in_duel, until=lambda match: match.mode.duels)
    assert (sum(store.profile.duels_lost.values()), store.profile.knockout) == (1, None)


@pytest.mark.parametrize("change", [{"seed_given": True}, {"day": "2027-01-01"}, {"first_round": 2}])
def test_a_run_that_must_be_the_same_for_everyone_remembers_nothing(content, change):
    profile = Profile(champions=[WINNER], knockout=Knockout(number=1, grudge=Grudge(rival=min(content.rivals))))
    assert with_past(RUN, content, profile).past == Past(grudge=profile.grudge, holders=WINNER.seats)
    assert with_past(replace(RUN, **change), content, profile).past == Past()


def test_a_run_goes_on_the_same_whatever_the_profile_does_later(store):
    store.add_to_profile(Profile(champions=[WINNER]))
    before = fly(store, RUN, until=lambda match: match.round == 2).mode.bracket
    (store.folder / "profile.json").unlink()
    later = Store(store.folder)
    assert fly(later, resuming(later.tournament.run), until=lambda match: True).mode.bracket == before


def test_a_duel_on_its_own_counts_only_against_a_rival_that_was_met_and_leaves_no_grudge(store):
    met, unmet = sorted(quick().rivals)[:2]
    store.add_to_profile(Profile(rivals_met=[met, "champion"], champions=[WINNER]))
    for name in (met, unmet, "champion"):
        match = fly(store, replace(RUN, mode="duel", rivals=(name,)), loses=lambda match: True)
    assert team_of(match, "red")[0].spec.name == "bulwark"
    profile = store.profile
    assert (profile.duels_lost, profile.grudge, unmet in profile.rivals_met) == ({met: 1, "champion": 1}, None, False)


def test_two_copies_add_up_their_duels_and_neither_brings_back_a_settled_grudge(store):
    knockout = Knockout(number=1, grudge=Grudge(rival="a"))
    store.add_to_profile(Profile(knockout=knockout))
    other = Store(store.folder)
    store.add_to_profile(Profile(knockout=replace(knockout, settled=True)), Profile(duels_won={"a": 1}))
    other.add_to_profile(Profile(champions=[WINNER]), Profile(duels_won={"a": 1}))
    profile = Store(store.folder).profile
    assert (profile.duels_won, profile.grudge, profile.champions) == ({"a": 2}, None, [WINNER])


def test_simulate_names_each_rival_once_and_lists_only_the_arenas_of_rounds(tmp_path, monkeypatch, capsys):
    stages = tuple(replace(stage, pilot="idle", cards=0) for stage in quick().duels.stages)
    duels = replace(quick().duels, stages=stages, closes_from=1, closes_in=1)
    content = replace(quick(), duels=duels, pace=replace(quick().pace, rout=99))  # A round is routed at once.
    monkeypatch.setattr(commands, "load_mods", lambda folders: content)
    trace = tmp_path / "trace"
    words = "simulate --mode tournament --blue fighter:idle --round 3 --until 4 --json --trace"
    assert main([*words.split(), str(trace)]) == 0
    (row,) = json.loads(capsys.readouterr().out)["results"]
    lines = [json.loads(line) for line in trace.read_text().splitlines()]
    duels = [line for line in lines if line["event"] == "duel_started"]
    assert row["rivals"] == [duels[0]["rival"]]
    assert duels[0]["arena"] in content.duels.arenas
    assert row["arenas"] == [line["arena"] for line in lines if line["event"] == "round_started"]


def test_a_replay_keeps_the_duel_s_status_and_events(content):
    match = Match(content, replace(RUN, mode="duel"))
    match.tick()
    seen = match.snapshot()
    (frame,) = coder.decode(b"".join(coder.encode([seen])), 1).frames
    assert frame.status.duel == seen.status.duel
    assert only(DuelStarted, frame.events) == only(DuelStarted, seen.events) != []
