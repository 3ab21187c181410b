"""All of the content together."""

from game.content.specs.arenas import ArenaSpec
from game.content.specs.art import LookSpec, PalettesSpec, VenueSpec
from game.content.specs.base import Spec
from game.content.specs.cards import CardSpec, DeviceSpec, FamilySpec, KeywordSpec
from game.content.specs.challenges import ChallengeSpec
from game.content.specs.elites import EliteSpec
from game.content.specs.missions import Market, MissionSpec
from game.content.specs.rivals import DuelsSpec, RivalSpec
from game.content.specs.rounds import ActSpec, EncounterSpec, PaceSpec, RoundSpec, TwistSpec
from game.content.specs.rules import PilotSpec, Rules
from game.content.specs.runs import DifficultySpec, SurvivalSpec, TournamentSpec
from game.content.specs.units import UnitSpec
from game.content.specs.weapons import WeaponSpec


class ModStamp(Spec, frozen=True):
    """What tells one mod from another, and one release of it from the next."""

    name: str
    release: str  # As its author states it, or empty.
    digest: str  # Of its tables. It is the same for a zip and its folder, whatever the encodings and comments.


class Content(Spec, frozen=True, kw_only=True):
    """Everything in `assets/` but lettering and sound, with any mods laid over it."""

    mod_stamps: tuple[ModStamp, ...]  # From the lowest layer to the highest.
    units: dict[str, UnitSpec]
    elites: dict[str, EliteSpec]
    weapons: dict[str, WeaponSpec]
    pilots: dict[str, PilotSpec]
    cards: dict[str, CardSpec]
    families: dict[str, FamilySpec]
    devices: dict[str, DeviceSpec]
    keywords: dict[str, KeywordSpec]
    difficulties: dict[str, DifficultySpec]
    arenas: dict[str, ArenaSpec]
    rounds: tuple[RoundSpec, ...]
    acts: tuple[ActSpec, ...]
    pace: PaceSpec
    encounters: dict[str, EncounterSpec]
    twists: dict[str, TwistSpec]
    survival: SurvivalSpec
    tournament: TournamentSpec
    challenges: dict[str, ChallengeSpec]
    rivals: dict[str, RivalSpec]
    duels: DuelsSpec
    rules: Rules
    missions: dict[str, MissionSpec]
    market: Market
    looks: dict[str, LookSpec]
    icons: dict[str, str]
    palettes: PalettesSpec
    venues: dict[str, VenueSpec]

    @property
    def mods(self) -> tuple[str, ...]:
        """The names of the mods."""
        return tuple(stamp.name for stamp in self.mod_stamps)

    def bosses(self, act: int | None = None) -> list[str]:
        """The names of the bosses that can end this act, or of all of them."""
        return [name for name, spec in self.units.items() if spec.role.boss and act in (None, spec.boss_fight.act)]

    def hulls(self) -> list[str]:
        """The names of the units that a pilot can be seated in, which mines and other hazards are not."""
        return [name for name, spec in self.units.items() if not spec.role.hazard]
