"""Loads everything in `assets/` that the rules read."""

from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from game.content.arena_files import arena_files, read_arena
from game.content.challenge_checks import challenge_faults
from game.content.checks import faults_by_file
from game.content.packs import Shelf
from game.content.round_checks import round_faults_by_file
from game.content.specs import (
    ActSpec,
    Content,
    DeviceSpec,
    DifficultySpec,
    EncounterSpec,
    FamilySpec,
    KeywordSpec,
    PaceSpec,
    PilotSpec,
    RoundSpec,
    Rules,
    Spec,
    SurvivalSpec,
    TwistSpec,
    UnitSpec,
    UpgradeSpec,
    WeaponSpec,
)
from game.content.specs.challenges import ChallengeSpec
from game.content.specs.elites import EliteSpec
from game.content.specs.tournament import TournamentSpec
from game.content.wording import worded
from game.files.assets import ASSETS
from game.files.reading import read_table, read_toml

Named = TypeVar(
    "Named",
    bound=UnitSpec
    | EliteSpec
    | WeaponSpec
    | PilotSpec
    | UpgradeSpec
    | FamilySpec
    | DeviceSpec
    | KeywordSpec
    | DifficultySpec
    | EncounterSpec
    | TwistSpec
    | ChallengeSpec,
)


class _Rounds(Spec, frozen=True):
    rounds: Annotated[tuple[RoundSpec, ...], Meta(min_length=1)]
    acts: Annotated[tuple[ActSpec, ...], Meta(min_length=1)]
    pace: PaceSpec


def load_content(folder: Path = ASSETS) -> Content:
    """Raises DataError."""
    shelf = Shelf(folder)
    table = read_toml(folder / "rounds.toml", _Rounds)
    content = Content(
        units=_named(shelf.read("units", dict[str, UnitSpec])),
        elites=_named(read_toml(folder / "elites.toml", dict[str, EliteSpec])),
        weapons=_named(shelf.read("weapons", dict[str, WeaponSpec])),
        pilots=_named(read_toml(folder / "pilots.toml", dict[str, PilotSpec])),
        upgrades=_named(shelf.read("upgrades", dict[str, UpgradeSpec])),
        families=_named(shelf.read("families", dict[str, FamilySpec])),
        devices=_named(shelf.read("devices", dict[str, DeviceSpec])),
        keywords=_named(read_toml(folder / "keywords.toml", dict[str, KeywordSpec])),
        difficulties=_named(read_toml(folder / "difficulties.toml", dict[str, DifficultySpec])),
        arenas={arena.name: arena for arena in map(read_arena, arena_files(folder / "arenas"))},
        rounds=table.rounds,
        acts=table.acts,
        pace=table.pace,
        encounters=_named(read_toml(folder / "encounters.toml", dict[str, EncounterSpec])),
        twists=_named(read_toml(folder / "twists.toml", dict[str, TwistSpec])),
        survival=read_toml(folder / "survival.toml", SurvivalSpec),
        tournament=read_toml(folder / "tournament.toml", TournamentSpec),
        challenges=_named(read_toml(folder / "challenges.toml", dict[str, ChallengeSpec])),
        rules=read_toml(folder / "rules.toml", Rules),
    )
    looks, icons = shelf.names("looks"), read_table(folder / "icons.toml")
    by_file = faults_by_file(content, looks, icons) | round_faults_by_file(content, icons)
    for file, faults in (by_file | {"challenges.toml": challenge_faults(content)}).items():
        if fault := next(faults, None):
            raise shelf.error(folder / file, *fault)
    return worded(content)


def _named(specs: dict[str, Named]) -> dict[str, Named]:
    return {name: replace(spec, name=name) for name, spec in specs.items()}
