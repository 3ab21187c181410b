import pytest
from msgspec.structs import replace

from game.collision import Box
from game.modes.catalog import MODES
from game.modes.setup import Setup, SetupError
from game.pilots.controller import Answer
from game.pilots.dispatch import Dispatcher
from game.play.match import Match
from game.sim.command import Command
from tests.scenario import destroy, match_of, play, team_of


def busy(seed):
    return match_of(
        "skirmish", "fighter:ace,gunship:veteran", "bulwark:veteran,carrier:ace,sniper:ace", "clockwork", seed=seed
    )


def test_the_same_seed_gives_the_same_match_and_another_seed_does_not():
    matches = [busy(1), busy(1), busy(2)]
    for match in matches:
        play(match, limit=300)
    assert matches[0].digest() == matches[1].digest() != matches[2].digest()


def test_snapshots_and_pilots_leave_the_world_unchanged():
    watched, unwatched, onlookers = busy(3), busy(3), Dispatcher({})
    for _ in range(10):
        for _ in range(30):
            watched.snapshot()
            onlookers.commands(watched.world, seed=0, round_number=1)
            watched.tick()
            unwatched.tick()
        assert watched.digest() == unwatched.digest()


@pytest.mark.parametrize(
    "change",
    [
        lambda match: setattr(match.world.units[0].status, "shield", 999),
        lambda match: setattr(match._mode.scorer, "wounded", None),
        lambda match: match._dispatcher._autopilot._pilots[match.world.units[0].id]._board.rng.random(),
    ],
    ids=["world", "mode", "mind"],
)
def test_the_digest_covers_every_part_and_a_copy_shares_none(change):
    match = busy(1)
    play(match, limit=20)
    before, copy = match.digest(), match.copy()
    assert copy.digest() == before
    change(copy)
    assert copy.digest() != before == match.digest()


def hurry(match, ticks):
    """Fly blindly, take the first of every pick, and destroy the red side now and then, so that rounds go by."""
    events = []
    for _ in range(ticks):
        if match.ticks % 100 == 99:
            destroy(match, *team_of(match, "red"))
        for ring in match.snapshot().status.markers if match.info.tutorial else ():
            for pupil in team_of(match, "blue"):
                pupil.box = Box((ring.x, ring.y), pupil.box.half_size)
        answers = {pick.player: Answer({} if pick.kind == "orders" else pick.options[0]) for pick in match.picks}
        events += match.tick(answers or {1: Command(turn=0.3, fire=True, dash=True)})
    return events


@pytest.mark.parametrize("info", MODES.values(), ids=MODES)
def test_a_copy_of_any_match_plays_on_identically(content, info):
    one_wave = replace(content, pace=replace(content.pace, beats=content.pace.beats[:1], spread=0))
    match = Match(one_wave, Setup(mode=info.name, blue=info.blue, red=info.red, seed=4))
    for _ in range(11):
        copy = match.copy()
        assert hurry(copy, 90) == hurry(match, 90)
        assert copy.digest() == match.digest()
    assert match.round > 1 or match.outcome


@pytest.mark.parametrize(
    ("blue", "red", "message"),
    [
        ("tank:ace", "fighter:ace", "unknown hull 'tank'"),
        ("fighter:hero", "fighter:ace", "unknown pilot 'hero'"),
        ("fighter:p1", "gunship:p1", "p1 can fly only one unit"),
        ("fighter:p1", "", "red side needs 1 to 16"),
    ],
)
def test_a_bad_setup_is_named(blue, red, message):
    with pytest.raises(SetupError, match=message):
        match_of("skirmish", blue, red)
