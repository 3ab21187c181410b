"""The blue side's score and multiplier, and the words that explain its last death.

Only a kill with a bounty scores. Damage does not, and launched units carry no bounty, so nothing can be farmed.
"""

import math
from collections.abc import Sequence
from typing import Literal

from game.content.constants import ticks
from game.content.specs import Beam, Cannon, Content, UnitSpec
from game.modes.setup import Scorecard
from game.pilots.controller import PLAYERS
from game.sim.events import RAM, Destroyed, Event, Fired, Scored, Struck
from game.sim.unit import Blueprint, Unit
from game.sim.world import World
from game.view.views import Status

POINTS_STEP = 5  # Every award is a multiple of this.
ONE_MISTAKE = ticks(1)  # A beam wounds in every tick. Wounds this close together halve the chain only once.
STILL = 0.25  # A hull that flies at less than this share of its speed is as good as standing still.
MANY_PLATED = 4  # A pilot who dies among this many enemies that give openings has not been taking them.

_ADVICE_BY_SIDE = {
    "front": "Nose to nose is an even trade. Slide round, and shoot where your aim mark turns green.",
    "flank": "Your flanks are thin. Turn your front to a shot, or dash out of its way.",
    "rear": "Your rear plate is the thinnest. Keep enemies in front of you, and dash when one gets behind.",
    "bank": "That shot came off a wall or a mirror. Do not stay on the line of its bounce.",
}


class Scorer:
    """Keeps the blue side's scorecard from the events of one round.

    Kills add to a chain, which sets the multiplier. The chain runs down with time, and a wound halves it. A wound is
    any damage to a core, and a round with none is flawless.
    """

    def __init__(self, content: Content, record: Scorecard, rate: float = 1.0) -> None:
        self.record = record
        self.killed_by = ""  # What last destroyed a player, in words.
        self.advice = ""  # What to try next time, after that death.
        self.wounded = False  # Whether a player's core was hit in this round, so that it is not flawless.
        self._content = content
        self._rate = rate
        self._rules = content.rules.score
        self._chain_time = ticks(self._rules.chain_time)
        self._chain_left = self._chain_time
        self._since_wound = self._chain_time
        self._people = False  # Whether a person flies for blue.
        self._blueprints: dict[int, Blueprint] = {}  # Every unit seen, by id. The fallen stay, as their shots fly on.
        self._beam_kills: dict[int, int] = {}  # The kills of each shooter's latest two-way beam.
        self._hulls: dict[int, Unit] = {}  # The blue ones that carry a laser. A fallen one stays as it fell.

    @property
    def multiplier(self) -> int:
        return 1 + self.record.chain // self._rules.kills_a_step

    def status(self, title: str) -> Status:
        left = self._chain_left / self._chain_time if self.multiplier > 1 else 0.0
        return Status(title, score=self.record.score, multiplier=self.multiplier, multiplier_left=left)

    def update(self, world: World, events: Sequence[Event]) -> list[Scored]:
        """Counts a tick's events, and returns an event for each kill that scored."""
        self.record.ticks += 1
        self._since_wound += 1
        if self.record.chain and not world.ceasefire:
            self._run_down_chain()
        if world.units and world.units[-1].id not in self._blueprints:  # The newest unit is the last.
            self._note_newcomers(world)
        scores = []
        for event in events:
            if isinstance(event, Struck):
                self._note_hit(event)
            elif isinstance(event, Fired):
                self._note_fire(event)
            elif isinstance(event, Destroyed) and event.blow:
                if event.team == "red":
                    scores += self._note_kill(world, event, event.blow)
                elif self._is_on_record(event.unit):
                    self._note_loss(world, event.blow)
        return scores

    def award(self, points: float) -> int:
        """Adds points at the match's rate, and returns how many that came to."""
        awarded = round(points * self._rate / POINTS_STEP) * POINTS_STEP
        self.record.score += awarded
        return awarded

    def _note_newcomers(self, world: World) -> None:
        for unit in world.units:
            if unit.id not in self._blueprints:
                self._blueprints[unit.id] = unit.blueprint
                self._people |= unit.team == "blue" and unit.blueprint.pilot in PLAYERS
                if unit.team == "blue" and unit.spec.role.takes_pickups:
                    self._hulls[unit.id] = unit

    def _run_down_chain(self) -> None:
        self._chain_left -= 1
        if self._chain_left <= 0:
            self.record.chain = max(self.record.chain - self._rules.kills_a_step, 0)
            self._chain_left = self._chain_time

    def _is_on_record(self, unit: int) -> bool:
        """Says whether a unit's shots and wounds count. With people on the side, only theirs do."""
        blueprint = self._blueprints.get(unit)
        if blueprint is None or blueprint.team != "blue" or blueprint.spec.role.hazard:
            return False
        return blueprint.pilot in PLAYERS or not self._people

    def _note_fire(self, fired: Fired) -> None:
        if self._is_on_record(fired.unit):
            self.record.shots += fired.shots
            if self._is_two_way(fired.weapon):
                self._beam_kills[fired.unit] = 0

    def _note_hit(self, hit: Struck) -> None:
        if hit.first and self._is_on_record(hit.unit):
            self.record.hits += 1
        if hit.core_damage and self._is_on_record(hit.target):
            if self._since_wound > ONE_MISTAKE:
                self.record.chain //= 2
                self._since_wound = 0
            self.wounded = True

    def _note_loss(self, world: World, blow: Struck) -> None:
        killer = self._blueprints.get(blow.unit)
        self.killed_by = self._describe(blow)
        charges, still = 0, False
        if hull := self._hulls.get(blow.target):
            charges, still = hull.laser.charges, math.hypot(hull.vx, hull.vy) < STILL * hull.spec.speed
        self.advice = advice_on(world, blow, killer.spec if killer else None, charges, still)

    def _note_kill(self, world: World, death: Destroyed, blow: Struck) -> list[Scored]:
        self.record.kills += not self._content.units[death.hull].role.hazard
        if not death.bounty:
            return []
        bonuses = self._bonuses(world, blow)
        for name in bonuses:
            self.record.bonuses[name] = self.record.bonuses.get(name, 0) + 1
        bonus_rate = sum(rate for name, rate in self._rules.bonuses.items() if name in bonuses)
        points = self.award(death.bounty * (1 + bonus_rate) * self.multiplier)
        longest_chain = (self._rules.top_multiplier - 1) * self._rules.kills_a_step
        links = self._rules.angle_kill if blow.plated and blow.by_angle else 1
        self.record.chain = min(self.record.chain + links, longest_chain)
        self._chain_left = self._chain_time
        return [Scored(points, death.point, bonuses)]

    def _bonuses(self, world: World, blow: Struck) -> tuple[str, ...]:
        if blow.kind == "bait":
            return ("BAITED",)
        if not blow.aimed:
            return ()
        two_way = self._is_two_way(blow.weapon)
        if two_way:
            self._beam_kills[blow.unit] = self._beam_kills.get(blow.unit, 0) + 1
        close = any(
            unit.id == blow.unit and math.dist(unit.box.center, blow.point) < self._rules.point_blank
            for unit in world.units
        )
        # Dashing through fodder also counts as a blow of RAM, but the bonus is only for a hull that has a ram.
        killer = self._blueprints.get(blow.unit)
        has_ram = killer is not None and killer.traits.ram > 0
        earned = {
            "BANK SHOT": blow.bounces > 0,
            "REAR KILL": blow.plated and blow.side == "rear",
            "TWO-WAY": two_way and self._beam_kills[blow.unit] > 1,
            "RAMMED": blow.weapon == RAM and has_ram,
            "POINT BLANK": close and blow.plated and blow.weapon != RAM and self._is_on_record(blow.unit),
            "OPENING": blow.opening,  # It comes last, because the feed has room for only the last few words.
        }
        return tuple(name for name, won in earned.items() if won)

    def _is_two_way(self, weapon: str) -> bool:
        spec = self._content.weapons.get(weapon)
        return isinstance(spec, Beam) and spec.both_ways

    def _describe(self, blow: Struck) -> str:
        if (shooter := self._blueprints.get(blow.unit)) is None:
            return "The closing boundary"
        means: str = means_of(self._content, blow) or ("laser" if blow.beam else "shot")
        if means == "shot" and blow.bounces:
            means = "bank shot"
        return f"{shooter.spec.title}'s {means}, {blow.side} side"


def means_of(content: Content, blow: Struck) -> Literal["shot", "laser", "ram"] | None:
    """Names what dealt a blow. The blast, blade or ray of a card's effect is none of the three."""
    if blow.weapon == RAM:
        return "ram"
    weapon = content.weapons.get(blow.weapon)
    if isinstance(weapon, Cannon):
        return "shot"
    return "laser" if isinstance(weapon, Beam) else None


def advice_on(world: World, blow: Struck, killer: UnitSpec | None, charges: int, still: bool = False) -> str:
    """Suggests what to try next time, from the blow that destroyed a player and the enemies that were left.

    `killer` is None for the closing boundary, and `charges` are the laser charges that the player died holding.
    `still` says that they were not flying anywhere.
    """
    if killer is None:
        return "Stay inside the boundary as it closes."
    if killer.role.hazard:
        return "A mine bursts when you come close. Shoot it from afar."
    if killer.blurb and not killer.must_fall:  # The usual advice would be wrong.
        return f"{killer.title}: {killer.blurb}"
    if sum(unit.team != blow.team and unit.spec.gives_openings for unit in world.units) >= MANY_PLATED:
        return "Plated enemies piled up. Take their openings: make one miss, hold your fire, and shoot its green side."
    if blow.beam:
        return "A laser warns first. When its line turns solid, dash sideways out of the striped wedge."
    weapon = world.content.weapons.get(blow.weapon)
    if weapon and weapon.lock and not blow.bounces:
        mistake = (
            "You were an easy target, standing still. Fly aside"
            if still
            else "It aimed where you were going. Change course"
        )
        return f"{mistake} after its line turns solid: it misses{', and stalls' if killer.gives_openings else ''}."
    if charges:
        return "You still had a laser charge. Fire it as soon as it rings a few enemies."
    if blow.weapon != RAM:
        return _ADVICE_BY_SIDE.get(blow.kind, _ADVICE_BY_SIDE["front"])
    if killer.dash.warning:
        return "It shows its lane before it charges. Leave the lane once it is all lit, then shoot its green side."
    return "Touching an enemy hurts. Keep moving into open floor, and shoot them as they line up."
