"""The files in a folder of content, and the type that each holds. A new kind of file is listed here."""

from typing import Annotated, Any

from msgspec import Meta

from game.content import specs
from game.content.specs.art import LookSpec, PalettesSpec, VenueSpec
from game.content.specs.challenges import ChallengeSpec
from game.content.specs.elites import EliteSpec
from game.content.specs.missions import ExtraUnits, Market
from game.content.specs.rivals import DuelsSpec, RivalSpec
from game.content.specs.runs import TournamentSpec


class RoundsFile(specs.Spec, frozen=True):
    rounds: Annotated[tuple[specs.RoundSpec, ...], Meta(min_length=1)]
    acts: Annotated[tuple[specs.ActSpec, ...], Meta(min_length=1)]
    pace: specs.PaceSpec


# Each of these files, such as units.toml, holds many tables of one type, each under its name.
NAMED: dict[str, Any] = {
    "units": specs.UnitSpec,
    "weapons": specs.WeaponSpec,
    "upgrades": specs.CardSpec,
    "families": specs.FamilySpec,
    "devices": specs.DeviceSpec,
    "looks": LookSpec,
    "icons": str,
    "venues": VenueSpec,
    "elites": EliteSpec,
    "pilots": specs.PilotSpec,
    "keywords": specs.KeywordSpec,
    "difficulties": specs.DifficultySpec,
    "encounters": specs.EncounterSpec,
    "twists": specs.TwistSpec,
    "challenges": ChallengeSpec,
    "rivals": RivalSpec,
}
# Each of these files is a single table.
WHOLE: dict[str, Any] = {
    "rounds": RoundsFile,
    "survival": specs.SurvivalSpec,
    "tournament": TournamentSpec,
    "duels": DuelsSpec,
    "rules": specs.Rules,
    "tactics": Market,
    "mission_units": ExtraUnits,
    "palettes": PalettesSpec,
}
# A pack keeps one boss or one family of cards in one file: its `[units.warden]` is `[warden]` in units.toml.
PACK_FOLDERS = ("bosses", "families")
PACKED = ("units", "weapons", "upgrades", "families", "devices", "looks", "icons")
# These folders have a file for each arena or mission.
ARENAS, MISSIONS = "arenas", "missions"
