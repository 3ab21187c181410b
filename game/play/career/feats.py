"""What people have done, read from a match's events in the words of assets/challenges.toml."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.content.constants import ticks
from game.content.specs import Beam, Cannon, Content, UnitSpec
from game.content.specs.challenges import Feat, FeatFilter
from game.pilots.controller import PLAYERS
from game.sim import events as ev


class FeatDone(NamedTuple):
    feat: Feat
    amount: float = 1
    enemy: str = ""
    of_boss: bool = False
    blow: ev.Struck | None = None
    by: str = ""  # What dealt the blow, as a challenge names it. Empty if no challenge can ask for it.
    since_dash: float = math.inf  # In ticks.
    round: int = 0
    flawless: bool = False

    def meets(self, terms: FeatFilter) -> bool:
        if (terms.enemy and self.enemy not in terms.enemy) or (terms.of_boss and not self.of_boss):
            return False
        if (blow := self.blow) is None:
            return self.round >= terms.from_round and (self.flawless or not terms.flawless)
        return (
            (blow.plated or not terms.plated)
            and (not terms.side or blow.side in terms.side)
            and terms.by in (None, self.by)
            and blow.bounces >= terms.bounces
            and (terms.after_dash is None or self.since_dash <= ticks(terms.after_dash))
        )


class Witness:
    """Two players' feats count together."""

    def __init__(self, content: Content, wounded: bool = False, won: bool = False) -> None:
        """`wounded` is for a round that was begun before. A run that was `won`, and goes on, was counted then."""
        self._units = content.units
        self._weapons = content.weapons
        self._of_bosses = {name for spec in content.units.values() if spec.boss for name in _names_in(content, spec)}
        self._dashed_at: dict[int, float] = {}  # For each unit that a person flies or flew.
        self._enemies: dict[int, str] = {}
        self._round = 0
        self._wounded = wounded
        self._won = won

    def feats_done(self, tick: int, events: Sequence[ev.Event]) -> Iterator[FeatDone]:
        for event in events:
            match event:
                case ev.Struck():
                    self._wounded |= event.core_damage > 0 and event.target in self._dashed_at
                    yield from self._of_blow("damage", event.damage, self._enemies.get(event.target, ""), event, tick)
                case ev.Spawned() if event.pilot in PLAYERS:
                    self._dashed_at[event.unit] = -math.inf
                case ev.Spawned(team="red"):
                    self._enemies[event.unit] = event.hull
                case ev.Dashed() if event.unit in self._dashed_at:
                    self._dashed_at[event.unit] = tick
                case ev.Destroyed(team="red"):
                    self._enemies.pop(event.unit, None)
                    if event.boss:
                        yield FeatDone("boss", enemy=event.hull)
                    if event.blow and not self._units[event.hull].hazard:
                        yield from self._of_blow("kill", 1, event.hull, event.blow, tick)
                case ev.Ricochet(team="red", off_plate=True):
                    yield FeatDone("glance")
                case ev.Charged() if event.charges and event.unit in self._dashed_at:
                    yield FeatDone("charge", event.charges)
                case ev.RoundStarted():
                    self._round = event.number
                case ev.RoundCleared():
                    yield FeatDone("round", round=event.number, flawless=not self._wounded)
                    self._wounded = False
                case ev.Ended():
                    if event.winner == "blue":  # The last round ends the run, and is not announced as cleared.
                        yield FeatDone("round", round=self._round, flawless=not self._wounded)
                    if not self._won:
                        yield FeatDone("run")

    def _of_blow(self, feat: Feat, amount: float, enemy: str, blow: ev.Struck, tick: int) -> Iterator[FeatDone]:
        if blow.team == "red" and (blow.unit in self._dashed_at or blow.kind == "bait"):
            since_dash = tick - self._dashed_at.get(blow.unit, -math.inf)
            yield FeatDone(feat, amount, enemy, enemy in self._of_bosses, blow, self._dealt_by(blow), since_dash)

    def _dealt_by(self, blow: ev.Struck) -> str:
        """A shot comes from a cannon, and a laser from a beam weapon. A card's blast, blade or ray is neither."""
        if blow.kind == "bait":
            return "bait"
        if blow.weapon == ev.RAM:
            return "ram"
        weapon = self._weapons.get(blow.weapon)
        return "shot" if isinstance(weapon, Cannon) else "laser" if isinstance(weapon, Beam) else ""


def _names_in(content: Content, spec: UnitSpec) -> Iterator[str]:
    """Its own, and those of all the parts that it may have."""
    yield spec.name
    for name in {part.unit for parts in (spec.parts, *(phase.parts for phase in spec.phases)) for part in parts}:
        yield from _names_in(content, content.units[name])
