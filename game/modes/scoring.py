"""Score, multiplier and the running record of the blue side.

Only a kill with a bounty scores. Damage does not, and launched units carry none, so nothing can be farmed.
"""

import math
from collections.abc import Sequence

from game.modes.setup import Record
from game.sim.constants import ticks
from game.sim.events import Destroyed, Event, Fired, Scored, Spawned, Struck
from game.sim.specs import Beam, Content
from game.sim.world import World

KILLS_A_STEP = 3
TOP_MULTIPLIER = 8
CHAIN_TIME = ticks(7)  # Without a kill, the multiplier drops a step. It halves when the core is hit.
POINT_BLANK = 110.0

# Each adds this share of the bounty.
BONUSES = {"BANK SHOT": 1.5, "REAR KILL": 0.5, "TWO-WAY": 2.0, "BAITED": 2.0, "RAMMED": 0.75, "POINT BLANK": 0.25}


class Scorer:
    def __init__(self, content: Content, record: Record, rate: float = 1.0) -> None:
        self.record = record
        self.killed_by = ""
        self.wounded = False  # A blue core was hit since this was last cleared.
        self._content = content
        self._rate = rate
        self._chain = 0
        self._chain_left = 0
        self._since_wound = CHAIN_TIME
        self._roster: dict[int, Spawned] = {}
        self._beam_kills: dict[int, int] = {}  # By shooter, for the two-way beam that it last fired.

    @property
    def multiplier(self) -> int:
        return 1 + self._chain // KILLS_A_STEP

    @property
    def multiplier_left(self) -> float:
        return self._chain_left / CHAIN_TIME if self.multiplier > 1 else 0.0

    def update(self, world: World, events: Sequence[Event]) -> list[Scored]:
        self.record.ticks += 1
        self._since_wound += 1
        if not world.ceasefire and self._chain:
            self._chain_left -= 1
            if self._chain_left <= 0:
                self._chain, self._chain_left = max(self._chain - KILLS_A_STEP, 0), CHAIN_TIME
        scores = []
        for event in events:
            if isinstance(event, Struck):
                self._note_hit(event)
            elif isinstance(event, Fired):
                self._note_fire(event)
            elif isinstance(event, Spawned):
                self._roster[event.unit] = event
            elif isinstance(event, Destroyed) and event.blow:
                if event.team == "red":
                    scores += self._note_kill(world, event, event.blow)
                elif not self._content.units[event.hull].hazard:
                    self.killed_by = self._describe(event.blow)
        return scores

    def award(self, points: float) -> int:
        awarded = round(points * self._rate / 5) * 5
        self.record.score += awarded
        return awarded

    def _is_blue_pilot(self, unit: int) -> bool:
        spawned = self._roster.get(unit)
        return spawned is not None and spawned.team == "blue" and not self._content.units[spawned.hull].hazard

    def _note_fire(self, fired: Fired) -> None:
        if self._is_blue_pilot(fired.unit):
            self.record.shots += fired.shots
            if self._is_two_way(fired.weapon):
                self._beam_kills[fired.unit] = 0

    def _note_hit(self, hit: Struck) -> None:
        if hit.first and self._is_blue_pilot(hit.unit):
            self.record.hits += 1
        if hit.core_damage and self._is_blue_pilot(hit.target):
            if self._since_wound > ticks(1):  # A beam wounds every tick, and is still one mistake.
                self._chain //= 2
                self._since_wound = 0
            self.wounded = True

    def _note_kill(self, world: World, death: Destroyed, blow: Struck) -> list[Scored]:
        self.record.kills += not self._content.units[death.hull].hazard
        if not death.bounty:
            return []
        bonuses = self._bonuses(world, blow)
        for name in bonuses:
            self.record.bonuses[name] = self.record.bonuses.get(name, 0) + 1
        points = self.award(death.bounty * (1 + sum(BONUSES[name] for name in bonuses)) * self.multiplier)
        self._chain = min(self._chain + 1, (TOP_MULTIPLIER - 1) * KILLS_A_STEP)
        self._chain_left = CHAIN_TIME
        return [Scored(points, death.point, bonuses)]

    def _bonuses(self, world: World, blow: Struck) -> tuple[str, ...]:
        shooter = self._roster.get(blow.unit)
        if shooter and shooter.team == "red":
            return ("BAITED",)
        two_way = self._is_two_way(blow.weapon)
        if two_way:
            self._beam_kills[blow.unit] = self._beam_kills.get(blow.unit, 0) + 1
        close = any(
            unit.id == blow.unit and math.dist(unit.box.center, blow.point) < POINT_BLANK for unit in world.units
        )
        earned = {
            "BANK SHOT": blow.bounces > 0,
            "REAR KILL": blow.side == "rear",
            "TWO-WAY": two_way and self._beam_kills[blow.unit] > 1,
            "RAMMED": blow.weapon == "ram",
            "POINT BLANK": close and blow.weapon != "ram" and self._is_blue_pilot(blow.unit),
        }
        return tuple(name for name, won in earned.items() if won)

    def _is_two_way(self, weapon: str) -> bool:
        spec = self._content.weapons.get(weapon)
        return isinstance(spec, Beam) and spec.both_ways

    def _describe(self, blow: Struck) -> str:
        if (shooter := self._roster.get(blow.unit)) is None:
            return "The closing boundary"
        means = "laser" if blow.beam else "charge" if blow.weapon == "ram" else "bank shot" if blow.bounces else "shot"
        return f"{self._content.units[shooter.hull].title}'s {means}, {blow.side} side"
