"""Loads the missions of Tactics and its market. Only Tactics needs them, so they wait until it is opened."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from game.content.arena_files import arena_files
from game.content.specs import Content
from game.content.specs.missions import CHARGER, DRILL, Kit, Market, MissionSpec
from game.content.specs.units import Phase, UnitSpec
from game.files.assets import ASSETS
from game.files.errors import DataError, unknown
from game.files.reading import read_toml


def load_missions(content: Content, folder: Path = ASSETS) -> dict[str, MissionSpec]:
    """In the order of their files. That of 04-bank.toml is named "bank". Raises DataError."""
    kit = read_toml(folder / "mission_units.toml", Kit)
    missions = [_read_mission(content, kit, path) for path in arena_files(folder / "missions")]
    return {mission.name: mission for mission in missions}


def load_market(content: Content, folder: Path = ASSETS) -> Market:
    market = read_toml(path := folder / "tactics.toml", Market)
    for hull in market.costs:
        _check_known(path, "costs", "hull", hull, content.units)
    return market


def _read_mission(content: Content, kit: Kit, path: Path) -> MissionSpec:
    mission = read_toml(path, MissionSpec)
    mission = replace(mission, units=kit.units | mission.units, weapons=kit.weapons | mission.weapons)
    pilots = [DRILL, CHARGER, *content.pilots]
    hulls = content.units | mission.units
    for name, unit in mission.units.items():
        stages: list[UnitSpec | Phase] = [unit, *unit.phases]
        for stage in stages:
            for mount in stage.mounts:
                _check_known(path, f"units.{name}", "weapon", mount.weapon, content.weapons | mission.weapons)
            for part in stage.parts:
                _check_known(path, f"units.{name}", "unit", part.unit, hulls)
    for side, pieces in {"blue": mission.blue, "red": mission.red}.items():
        for index, piece in enumerate(pieces):
            _check_known(path, f"{side}[{index}].hull", "hull", piece.hull, hulls)
            _check_known(path, f"{side}[{index}].pilot", "pilot", piece.pilot or DRILL, pilots)
            if piece.turn > 1 and (piece.key or piece.order or piece.charges):
                raise DataError(path, f"{side}[{index}]", "lands later, so it cannot have `key`, `order` or `charges`")
    if mission.goal == "reach" and mission.zone is None:
        raise DataError(path, "goal", "needs a `zone` to reach")
    return replace(
        mission,
        name=path.stem.lstrip("0123456789-"),
        units={name: replace(unit, name=name) for name, unit in mission.units.items()},
        weapons={name: replace(weapon, name=name) for name, weapon in mission.weapons.items()},
    )


def _check_known(path: Path, where: str, kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise DataError(path, where, unknown(kind, name, list(known)))
