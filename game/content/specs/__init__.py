"""What the files in `assets/` describe: frozen data, in seconds, degrees and world units.

A spec's `name` is its table's key or its file's stem. Specs refer to one another by those names.
"""

from game.content.specs.arenas import ArenaSpec, OutlineName, SpawnSpec, WallKind, WallSpec
from game.content.specs.base import Amount, Count, Degrees, Positive, Share, Spec, Team
from game.content.specs.cards import CardBase, CardSpec, DeviceSpec, FamilySpec, KeywordSpec, Rarity, SetBonus
from game.content.specs.content import Content
from game.content.specs.rounds import GUEST, ActSpec, EncounterSpec, GoalSpec, PaceSpec, RoundSpec, TwistSpec
from game.content.specs.rules import PickupKind, PickupRules, PilotSpec, Rules, ScoreRules, SquadRules
from game.content.specs.runs import DifficultySpec, SurvivalSpec
from game.content.specs.traits import Traits
from game.content.specs.units import Phase, Plates, Tactic, UnitSpec
from game.content.specs.weapons import MAIN_WEAPON, Beam, Cannon, Launcher, Mender, Mount, WeaponSpec

__all__ = [
    "GUEST",
    "MAIN_WEAPON",
    "ActSpec",
    "Amount",
    "ArenaSpec",
    "Beam",
    "Cannon",
    "CardBase",
    "CardSpec",
    "Content",
    "Count",
    "Degrees",
    "DeviceSpec",
    "DifficultySpec",
    "EncounterSpec",
    "FamilySpec",
    "GoalSpec",
    "KeywordSpec",
    "Launcher",
    "Mender",
    "Mount",
    "OutlineName",
    "PaceSpec",
    "Phase",
    "PickupKind",
    "PickupRules",
    "PilotSpec",
    "Plates",
    "Positive",
    "Rarity",
    "RoundSpec",
    "Rules",
    "ScoreRules",
    "SetBonus",
    "Share",
    "SpawnSpec",
    "Spec",
    "SquadRules",
    "SurvivalSpec",
    "Tactic",
    "Team",
    "Traits",
    "TwistSpec",
    "UnitSpec",
    "WallKind",
    "WallSpec",
    "WeaponSpec",
]
