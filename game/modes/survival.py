"""Survival: one arena, waves without end, and an upgrade as a gift every few waves."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from game.content.constants import ticks
from game.content.specs import Content, Traits
from game.modes.base import ACTS, ROUND_LIMIT, Mode
from game.modes.info import ModeInfo
from game.modes.placing import place
from game.modes.run.draft import offer
from game.modes.run.squad import Squad
from game.modes.run.supplies import drop_supplies
from game.modes.run.waves import enemies_left, send_wave
from game.modes.scoring import Scorer
from game.modes.setup import Record, Setup, SetupError
from game.sim.events import Announced, Event, RoundCleared
from game.sim.spawning.arrivals import SAFE_DISTANCE, spots_for
from game.sim.spawning.units import blueprint_of
from game.view.views import Status

BREATHER = ticks(1.5)
WAVES_AN_ACT = 5
ESCORT_SHARE = 0.25  # Of a wave's budget, when a boss comes too.


class Survival(Mode):
    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        self._spec = content.survival
        self._difficulty = content.difficulties[setup.difficulty]
        self.entrants = setup.new_entrants()
        self._squad = Squad(content, self.entrants, self._difficulty.lives, self._difficulty.player)
        self.scorer = Scorer(content, Record(), self._difficulty.score)
        self._wave_at = BREATHER
        self.begin_round(setup.arena or content.arenas[self._spec.arena], "SURVIVAL", "How long can you last?")
        for seat, member in enumerate(self._squad.members):
            place(self.world, member.blueprint, seat)
        if not any(self._has_room_for(name) for name, first in self._spec.first_wave.items() if first == 1):
            raise SetupError(f"the arena '{self.world.arena.name}' is too cramped for waves to arrive away from you")

    def update(self, events: Sequence[Event]) -> None:
        world, squad = self.world, self._squad
        world.events += self.scorer.update(world, events)
        # The squad goes first, so that a wave is placed within reach of a player who fell in this very tick.
        if squad.update(world, events):
            self.replay_last_kill(events, "blue")
        if world.tick == self._wave_at:
            self._send_wave()
        elif world.tick > self._wave_at and not enemies_left(world):
            self._clear_wave()
        drop_supplies(world, ("laser", "repair", "overdrive", "shield", "repair"))
        if self.outcome:
            return
        if not squad.lives or (self.setup.time_limits and world.tick - self._wave_at >= ROUND_LIMIT):
            self.end_in_defeat(f"FELL ON WAVE {self.round}")

    def status(self) -> Status:
        return replace(
            self.scorer.status(f"WAVE {self.round}"),
            lives=self._squad.lives,
            act=(self.round - 1) // WAVES_AN_ACT % ACTS,
            markers=self._squad.markers(self.world),
        )

    def _has_room_for(self, name: str) -> bool:
        """In a player's own arena, a unit must have places far enough apart that nobody can block them all."""
        spots = spots_for(self.world, blueprint_of(self.content.units[name], "red", ""))
        return bool(spots) and max(max(axis) - min(axis) for axis in zip(*spots, strict=True)) >= SAFE_DISTANCE

    def _send_wave(self) -> None:
        spec = self._spec
        # Each pilot is listed with the wave from which it flies, and the latest to have started flies this one.
        pilot = max(spec.pilots, key=lambda name: spec.pilots[name] if spec.pilots[name] <= self.round else 0)
        tougher = spec.toughening * (self.round - 1)
        rising = Traits(damage=tougher, core=tougher)
        send_wave(self.world, self._draw_wave(), pilot, len(self._squad.members), self._difficulty.enemy, rising)

    def _draw_wave(self) -> Counter[str]:
        """Spend a growing budget on enemies, each at the price of its score. A new kind is sure to be among them."""
        spec, rng, units = self._spec, self.world.rng, self.content.units
        budget = spec.first_budget + spec.budget_growth * (self.round - 1)
        wave: Counter[str] = Counter()
        boss = spec.bosses[(self.round // spec.boss_every - 1) % len(spec.bosses)]
        if self.round % spec.boss_every == 0 and self._has_room_for(boss):
            wave[boss] = 1
            budget *= ESCORT_SHARE
        known = [name for name, first in spec.first_wave.items() if first <= self.round and self._has_room_for(name)]
        newcomers = [name for name in known if spec.first_wave[name] == self.round]
        while known and budget > 0 and wave.total() < spec.largest_wave:
            name = newcomers.pop() if newcomers else rng.choice(known)
            wave[name] += 1
            budget -= units[name].score
        return wave

    def _clear_wave(self) -> None:
        world, squad = self.world, self._squad
        world.events.append(RoundCleared(self.round, f"WAVE {self.round} CLEAR"))
        if self.round == self.setup.until:
            self.end("blue", verdict=f"WAVE {self.round} CLEAR")
            return
        squad.return_fallen(world)
        for unit in world.units:
            unit.charges = max(unit.charges, unit.traits.charges)
        self._wave_at = world.tick + BREATHER
        if self.round % self._spec.upgrade_every == 0:
            # One gift for the whole squad keeps the builds alike, and the banner true for both players.
            first = squad.members[0].entrant
            for name in offer(self.content, first.hull, first.upgrades, world.rng.getrandbits(32))[:1]:
                gift = self.content.upgrades[name]
                for member in squad.members:
                    squad.upgrade(world, member, gift.name)
                world.events.append(Announced(gift.title.upper(), gift.blurb))
                self._wave_at += BREATHER
        self.round += 1


SURVIVAL = ModeInfo(
    name="survival",
    rules=Survival,
    title="Survival",
    blurb="Endless waves, alone or with a friend.",
    tagline="How long can you last?",
    tips=(
        "Each wave is larger and tougher than the last.",
        "Upgrades arrive as gifts along the way.",
        "Plates grow back when you break off. The core does not.",
    ),
    stage="Wave",
    options=frozenset({"blue", "arena", "difficulty", "round", "until", "upgrades"}),
    setup_screen="squad",
    scored=True,
)
