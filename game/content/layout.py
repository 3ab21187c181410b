"""The files of a folder of content, shipped or a mod's, and what each holds."""

from typing import Annotated, Any

from msgspec import Meta

from game.content.specs import (
    ActSpec,
    CardSpec,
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
    WeaponSpec,
)
from game.content.specs.art import LookSpec, PalettesSpec
from game.content.specs.challenges import ChallengeSpec
from game.content.specs.elites import EliteSpec
from game.content.specs.missions import ExtraUnits, Market
from game.content.specs.runs import TournamentSpec


class RoundsFile(Spec, frozen=True):
    rounds: Annotated[tuple[RoundSpec, ...], Meta(min_length=1)]
    acts: Annotated[tuple[ActSpec, ...], Meta(min_length=1)]
    pace: PaceSpec


# KIND.toml holds entries of this type, each under its name.
NAMED: dict[str, Any] = {
    "units": UnitSpec,
    "weapons": WeaponSpec,
    "upgrades": CardSpec,
    "families": FamilySpec,
    "devices": DeviceSpec,
    "looks": LookSpec,
    "icons": str,
    "elites": EliteSpec,
    "pilots": PilotSpec,
    "keywords": KeywordSpec,
    "difficulties": DifficultySpec,
    "encounters": EncounterSpec,
    "twists": TwistSpec,
    "challenges": ChallengeSpec,
}
# KIND.toml is one table of this type.
WHOLE: dict[str, Any] = {
    "rounds": RoundsFile,
    "survival": SurvivalSpec,
    "tournament": TournamentSpec,
    "rules": Rules,
    "tactics": Market,
    "mission_units": ExtraUnits,
    "palettes": PalettesSpec,
}
# A pack keeps one boss or one family of cards in one file: its `[units.warden]` is `[warden]` in units.toml.
PACK_FOLDERS = ("bosses", "families")
PACKED = ("units", "weapons", "upgrades", "families", "devices", "looks", "icons")
# These folders have a file for each entry.
ARENAS, MISSIONS = "arenas", "missions"
