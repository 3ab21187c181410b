"""Plays one plan on a world. The players' side, their lives and what comes after the round belong to the mode."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.content.constants import DT, FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.content.specs import Content, Traits
from game.modes.rounds.levels import level_of
from game.modes.rounds.plans import RoundPlan
from game.modes.rounds.script import Group, script_of, threat_of
from game.modes.run.supplies import drop_supplies
from game.modes.run.waves import enemies_left, send_wave
from game.modes.scoring import Scorer
from game.sim.events import Event, Scored
from game.sim.spawning.groups import send_group
from game.sim.world import World
from game.view.views import Status

OPENING = ticks(0.5)  # Before the first markers.


class Round:
    def __init__(self, content: Content, plan: RoundPlan, seats: int, *enemy: Traits) -> None:
        """`enemy` is added to the traits of all that it sends: the difficulty's, for one."""
        self.plan = plan
        self.cleared = False
        self._content = content
        self._seats = seats
        self._level = level_of(content, plan.number)
        self._enemy = (*enemy, self._level.enemy)
        self._waves = script_of(content, plan)
        self._wave = 0
        self._sent = 0
        self._clock = -OPENING

    def update(self, world: World, events: Sequence[Event], scorer: Scorer) -> None:
        drop_supplies(world, self._content.pace.pickups)
        wave, left = self._waves[self._wave], enemies_left(world)
        thin = sum(threat_of(self._content, spec) for spec in left) <= self._content.pace.thin
        self._clock += 1
        if self._sent < len(wave.groups):
            if self._clock >= wave.groups[self._sent].at or (thin and self._clock > 0):
                self._send(world, wave.groups[self._sent])
                self._sent += 1
        elif self._wave + 1 == len(self._waves):
            self.cleared = not left
        elif thin or self._clock >= wave.length:
            if points := scorer.award((wave.length - self._clock) * DT * self._content.pace.early_points):
                world.events.append(Scored(points, (FIELD_WIDTH / 2, FIELD_HEIGHT * 0.1), ("EARLY",)))
            self._wave, self._sent, self._clock = self._wave + 1, 0, -wave.rest

    def status(self, base: Status) -> Status:
        return replace(base, waves=(self._wave + 1, len(self._waves)), act=self._level.act - 1)

    def _send(self, world: World, group: Group) -> None:
        if self.plan.boss:
            send_wave(world, {group.unit: group.count}, self._level.pilot, self._seats, *self._enemy)
        else:
            send_group(world, group.unit, group.count, self._level.pilot, *self._enemy, formation=group.formation)
