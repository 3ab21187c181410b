"""Loads everything in `assets/` that the rules read, and checks each name by which one spec refers to another."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from game.content.arena_files import arena_files, read_arena
from game.content.specs import (
    Content,
    DifficultySpec,
    Launcher,
    Mount,
    PilotSpec,
    RoundSpec,
    Rules,
    Spec,
    SurvivalSpec,
    UnitSpec,
    UpgradeSpec,
    WeaponSpec,
)
from game.files.assets import ASSETS
from game.files.errors import DataError, unknown
from game.files.reading import read_toml

Named = TypeVar("Named", bound=UnitSpec | WeaponSpec | PilotSpec | UpgradeSpec | DifficultySpec)


class _Rounds(Spec, frozen=True):
    rounds: Annotated[tuple[RoundSpec, ...], Meta(min_length=1)]


class _Reference(NamedTuple):
    file: str
    where: str
    kind: str
    name: str


def load_content(folder: Path = ASSETS) -> Content:
    """Raises DataError."""
    content = Content(
        units=_named(read_toml(folder / "units.toml", dict[str, UnitSpec])),
        weapons=_named(read_toml(folder / "weapons.toml", dict[str, WeaponSpec])),
        pilots=_named(read_toml(folder / "pilots.toml", dict[str, PilotSpec])),
        upgrades=_named(read_toml(folder / "upgrades.toml", dict[str, UpgradeSpec])),
        difficulties=_named(read_toml(folder / "difficulties.toml", dict[str, DifficultySpec])),
        arenas={arena.name: arena for arena in map(read_arena, arena_files(folder / "arenas"))},
        rounds=read_toml(folder / "rounds.toml", _Rounds).rounds,
        survival=read_toml(folder / "survival.toml", SurvivalSpec),
        rules=read_toml(folder / "rules.toml", Rules),
    )
    valid: dict[str, Collection[str]] = {
        "unit": content.units,
        "weapon": content.weapons,
        "pilot": content.pilots,
        "arena": content.arenas,
    }
    for file, where, kind, name in _references(content):
        if name not in valid[kind]:
            raise DataError(folder / f"{file}.toml", where, unknown(kind, name, valid[kind]))
    return content


def _named(specs: dict[str, Named]) -> dict[str, Named]:
    return {name: replace(spec, name=name) for name, spec in specs.items()}


def _references(content: Content) -> Iterator[_Reference]:
    for name, unit in content.units.items():
        yield from _mounted("units", name, unit.mounts)
        for index, phase in enumerate(unit.phases):
            where = f"{name}.phases[{index}]"
            yield from _mounted("units", where, phase.mounts)
            yield from (_Reference("units", f"{where}.escorts", "unit", escort) for escort in phase.escorts)
    for name, weapon in content.weapons.items():
        if isinstance(weapon, Launcher):
            yield _Reference("weapons", f"{name}.unit", "unit", weapon.unit)
    for name, upgrade in content.upgrades.items():
        yield from (each for each in _mounted("upgrades", name, upgrade.mounts) if each.name != "main")
    for index, spec in enumerate(content.rounds):
        where = f"rounds[{index}]"
        yield _Reference("rounds", f"{where}.arena", "arena", spec.arena)
        yield _Reference("rounds", f"{where}.pilot", "pilot", spec.pilot)
        for number, wave in enumerate(spec.waves):
            yield from (_Reference("rounds", f"{where}.waves[{number}]", "unit", name) for name in wave)
    yield _Reference("survival", "arena", "arena", content.survival.arena)
    yield from (_Reference("survival", "bosses", "unit", name) for name in content.survival.bosses)
    yield from (_Reference("survival", "first_wave", "unit", name) for name in content.survival.first_wave)
    yield from (_Reference("survival", "pilots", "pilot", name) for name in content.survival.pilots)
    yield _Reference("rules", "power_up", "weapon", content.rules.power_up)
    yield _Reference("rules", "shrapnel", "weapon", content.rules.shrapnel)
    yield _Reference("rules", "autopilot", "pilot", content.rules.autopilot)


def _mounted(file: str, where: str, mounts: tuple[Mount, ...]) -> Iterator[_Reference]:
    for index, mount in enumerate(mounts):
        yield _Reference(file, f"{where}.mounts[{index}].weapon", "weapon", mount.weapon)
