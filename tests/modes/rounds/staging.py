"""Small content for tests that need rounds to pass, and do not care what is in them."""

from msgspec.structs import replace

from game.content.specs import EncounterSpec
from game.content.specs.rounds import Beat


def brief(content, rounds=12, enemy="scout"):
    """The first `rounds` rounds, each with one enemy or its boss, and no twists."""
    encounters = {
        f"lone_{act}": EncounterSpec(name=f"lone_{act}", title="Lone", hint="", act=act, waves=({enemy: 1},))
        for act in range(1, len(content.acts) + 1)
    }
    return replace(
        content,
        rounds=tuple(replace(row, fodder=0, plated=1, elites=0) for row in content.rounds[:rounds]),
        pace=replace(content.pace, beats=(Beat(size=1, seconds=10),), rout=0),
        encounters=encounters,
        twists={},
    )
