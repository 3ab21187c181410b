import pytest
from pytest import approx

from game.content.constants import REROLL
from game.content.specs import ArenaSpec, SpawnSpec
from game.modes.setup import Seat, Setup, SetupError
from game.pilots.controller import Answer
from game.play.match import Match
from game.sim.events import RoundStarted
from tests.modes.rounds.staging import brief
from tests.scenario import destroy, only, play, team_of, wall


def survival(content, *pilots, **more):
    return Match(content, Setup(mode="survival", blue=tuple(Seat("fighter", pilot) for pilot in pilots), **more))


def mow_down(match):
    """Destroy each enemy as it arrives, until the match asks something or ends."""
    events = []
    while not (match.picks or match.outcome):
        destroy(match, *team_of(match, "red"))
        events += match.tick()
    return events


def test_each_wave_earns_a_card_and_the_sixth_is_a_boss_in_its_own_arena(content):
    match = survival(brief(content), "idle", arena=content.arenas["open"], until=7)
    waves = only(RoundStarted, mow_down(match))
    boss = content.units[waves[5].boss]
    assert [wave.arena for wave in waves] == ["open"] * 5 + [boss.boss_fight.arena, "open"]
    assert (match.outcome.winner, len(match.outcome.builds[0])) == ("blue", 6)


def test_both_players_pick_and_may_reroll_and_wounds_stay(content):
    match = survival(brief(content), "p1", "p2")
    hurt = team_of(match, "blue")[0]
    hurt.core, hurt.status.shield = hurt.full_core * 0.3, 1000
    mow_down(match)
    first = match.picks[0]
    match.tick({1: Answer(REROLL)})
    assert [pick.player for pick in match.picks] == [1, 2]
    assert match.picks[0].rerolls == first.rerolls - 1
    assert not set(match.picks[0].options) & set(first.options)
    match.tick({pick.player: Answer(pick.options[0]) for pick in match.picks})
    assert (match.round, len(match.entrants[0].cards), len(match.entrants[1].cards)) == (2, 1, 1)
    assert match.snapshot().units[0].core == approx(0.3)


def test_every_second_wave_has_a_twist_that_leaves_the_arena_alone(content):
    for wave in (7, 8, 9, 10, 40):
        match = survival(content, "p1", first_round=wave)
        assert (match.snapshot().status.twist is not None) == (wave % 2 == 0)
        assert match.world.arena == content.arenas[content.survival.arena]


def test_an_arena_with_nowhere_for_waves_to_arrive_is_refused(content):
    room = (wall(210, 60, 20, 120), wall(110, 130, 220, 20))
    arena = ArenaSpec(name="cell", blue=(SpawnSpec(at=(60, 60)),), red=(SpawnSpec(at=(140, 60)),), walls=room)
    with pytest.raises(SetupError, match="'cell' is too cramped"):
        survival(content, "p1", arena=arena)


def test_falling_with_the_last_enemy_clears_the_wave_even_on_the_last_life(content):
    match = survival(brief(content), "idle", difficulty="hard", until=1)
    play(match, until=lambda match: team_of(match, "red"))
    assert match.snapshot().status.lives == 1
    destroy(match, *match.world.units)
    match.tick()
    assert (match.outcome.winner, team_of(match, "blue")) == ("blue", [])
