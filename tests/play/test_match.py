import pytest

from game.play.match import SetupError
from tests.scenario import match_of, play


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
    match = busy(3)
    for _ in range(20):
        play(match, limit=15)
        before = match.digest()
        match.snapshot()
        match._crew.commands(match.world, 0, 1)
        assert match.digest() == before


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
