"""Plays one plan on a world. The players' side, their lives and what comes after the round belong to the mode."""

import dataclasses
import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import DT, FIELD_WIDTH, ticks
from game.content.specs import Content, Traits
from game.modes.placing import drop_supplies, enemies_left, land_boss, send_boss
from game.modes.rounds.goals import GoalTracker
from game.modes.rounds.levels import level_of
from game.modes.rounds.parking import ParkingWatch, call_off_watchers
from game.modes.rounds.script import Group, WaveClock, script_of, threat_of
from game.modes.scoring import Scorer
from game.modes.setup import RoundPlan
from game.sim.combat.damage import scuttle
from game.sim.events import EARLY, Announced, Destroyed, Event, Scored
from game.sim.spawning.groups import send_group
from game.sim.unit import Unit
from game.sim.world import Arrival, World
from game.view.views import MarkerView, Status, TwistView

UNDER_THE_CLOCK = (FIELD_WIDTH / 2, 60.0)  # Where the bonus for an early wave is shown.
ROUT_BEAT = 3  # Ticks between the bursts of a rout, which run across the field like a fuse.
ROUT_SHARE = 8  # One in this many of those left goes with each burst.
STRAGGLER_RING = 16.0  # How far the ring round one of the last enemies reaches beyond its hull.


class Round:
    """Sends a plan's enemies into a world, and sets `cleared` when they are beaten.

    A round ends with a rout: once the enemy is all but beaten, or the goal is met, those left blow up by themselves.
    """

    def __init__(self, content: Content, plan: RoundPlan, seats: int, *enemy: Traits, only: Sequence[int] = ()) -> None:
        """The `enemy` traits are added to every enemy. `only` keeps just those waves, counted from 1."""
        self.plan = plan
        self.cleared = False
        self._content = content
        self._level = level_of(content, plan.number)
        partners = Traits(core=content.rules.squad.partner_toughness * (seats - 1))
        twist = content.twists.get(plan.twist)
        self._enemy = (*enemy, self._level.enemy, partners, twist.enemy if twist else Traits())
        self._goal = GoalTracker(twist.goal) if twist and twist.goal else None
        waves = script_of(content, plan)
        kept = tuple(wave for number, wave in enumerate(waves, 1) if number in only)
        self._clock = WaveClock(kept or waves, loops=self._goal is not None)
        parking = content.pace.parking
        self._parking = ParkingWatch(parking, self._enemy) if parking and plan.number >= parking.from_round else None
        self._rout_in: int | None = None  # Ticks until the rout, once the enemy is all but beaten.
        self._markers: tuple[MarkerView, ...] = ()
        self._counted: tuple[list[Unit], list[Arrival]] = [], []  # All who were there at the last count.
        self._left = 0  # How many of them must still be destroyed, and their threat.
        self._threat = 0.0
        self._wave_threat = 0.0  # The threat of all that the present wave has sent.
        self._burst_threat = 0.0  # The threat of the fodder that has burst by itself during this wave.

    def open(self, world: World) -> None:
        """Call it once the squad is in place. A boss is there from the start, to make its entrance before the fight."""
        if self.plan.boss:
            self._clock.time = 0
            group, _ = self._clock.advance(thin=False)
            if group and self._send(world, group):
                land_boss(world)

    def update(self, world: World, events: Sequence[Event], scorer: Scorer) -> None:
        if self._rout_in == 0:
            self._rout(world)
            return
        if (world.units, world.arrivals) != self._counted:  # In most ticks nobody comes or goes.
            self._count(world)
        pace = self._content.pace
        drop_supplies(world, pace.pickups)
        self._count_bursts(events)
        if self._clock.spent:
            self.cleared = not self._left
            self._wait_for_rout(world, self._threat)
        elif self._left < pace.crowd and _anyone_flying(world):
            self._run_clock(world, scorer, self._threat)
        if self._parking and self._rout_in is None and not self.cleared:
            self._parking.update(world)
        if self._goal:
            self._run_goal(world, events, scorer, self._goal)

    def status(self, base: Status) -> Status:
        clock = self._clock
        return replace(
            base,
            waves=None if self._goal else (clock.begun, len(clock.waves)),
            wave_progress=clock.progress,
            stragglers=0 if self.cleared else math.ceil((self._rout_in or 0) * DT),
            twist=self._twist_view(),
            act=self._level.act - 1,
            markers=base.markers + self._markers,
        )

    def _twist_view(self) -> TwistView | None:
        if (twist := self._content.twists.get(self.plan.twist)) is None:
            return None
        if (goal := self._goal) is None:
            return TwistView(twist.title, twist.icon)
        return TwistView(twist.title, twist.icon, goal.done + goal.progress, goal.spec.count)

    def _count(self, world: World) -> None:
        call_off_watchers(world)
        left = enemies_left(world)
        self._left, self._threat = len(left), sum([threat_of(self._content, spec) for spec in left])
        self._counted = world.units.copy(), world.arrivals.copy()

    def _count_bursts(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Destroyed) and event.team == "red" and event.blow is None:
                spec = self._content.units[event.hull]
                self._burst_threat += threat_of(self._content, spec) if spec.fodder else 0.0

    def _run_clock(self, world: World, scorer: Scorer, threat: float) -> None:
        """Sends what is due, and pays a bonus if the players have brought the next wave on early.

        A small wave leaves the field thin before a shot is fired, so half of it must also have fallen. There is no
        bonus if that half burst on a player's hull instead of being shot.
        """
        clock, begun, half = self._clock, self._clock.begun, self._wave_threat / 2
        thin = threat <= self._level.thin and (threat <= half or not clock.wave_is_out)
        group, saved = clock.advance(thin)
        if group:
            self._send(world, group)
        if saved and not clock.repeating and self._burst_threat < half:
            _pay(world, scorer, saved * DT * self._content.pace.early_points, UNDER_THE_CLOCK, EARLY)
        if clock.begun > begun:
            self._wave_threat = self._burst_threat = 0.0
            if clock.on_last_wave:
                world.events.append(Announced("FINAL ASSAULT"))
        if group and clock.begun == clock.sent == 1 and (twist := self._content.twists.get(self.plan.twist)):
            world.events.append(Announced(twist.title.upper(), twist.hint))

    def _send(self, world: World, group: Group) -> bool:
        """Announces a group, and returns whether the arena had room for it."""
        if self._content.units[group.unit].role.boss:
            send_boss(world, group.unit, self._level.pilot, *self._enemy)
            return True
        arrivals = send_group(
            world,
            group.unit,
            group.count,
            self._level.pilot,
            *self._enemy,
            formation=group.formation,
            elite=group.elite,
        )
        self._wave_threat += sum(threat_of(self._content, arrival.blueprint.spec) for arrival in arrivals)
        if self._clock.repeating:  # Putting off a goal must not be a way to farm points.
            for arrival in arrivals:
                arrival.blueprint = dataclasses.replace(arrival.blueprint, bounty=0)
        return bool(arrivals)

    def _run_goal(self, world: World, events: Sequence[Event], scorer: Scorer, goal: GoalTracker) -> None:
        if point := goal.update(world, events, lambda unit: self._send(world, Group(unit, 1))):
            _pay(world, scorer, goal.spec.points, point, goal.spec.label.upper())
        self._markers = goal.markers(world.goal)
        if goal.finished:
            self._rout_in = 0

    def _wait_for_rout(self, world: World, threat: float) -> None:
        """Counts down to the rout, which gives the players a short while to shoot the last few for points."""
        pace = self._content.pace
        arriving = any(each.blueprint.team == "red" and each.blueprint.bounty for each in world.arrivals)
        if self.cleared or self.plan.boss or (self._rout_in is None and (arriving or threat > pace.rout)):
            self._markers = ()
            return
        plated = [unit for unit in world.units if unit.team == "red" and unit.spec.must_fall and not unit.spec.fodder]
        allowed = ticks(pace.rout_seconds)
        self._rout_in = max((allowed if self._rout_in is None else self._rout_in) - 1, 0)
        if not plated and threat <= pace.rout / 2:
            self._rout_in = 0
        time_left = self._rout_in / max(allowed, 1)
        self._markers = tuple(
            MarkerView("straggler", "red", *unit.box.center, unit.radius + STRAGGLER_RING, time_left) for unit in plated
        )

    def _rout(self, world: World) -> None:
        """Blows up the enemies that are left, a few at a time from left to right."""
        world.ceasefire, self._markers = True, ()
        world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.team != "red"]
        left = sorted((unit for unit in world.units if unit.team == "red"), key=lambda unit: unit.box.center)
        self.cleared = not left
        if world.tick % ROUT_BEAT == 0:
            for unit in left[: len(left) // ROUT_SHARE + 1]:
                scuttle(unit)


def _anyone_flying(world: World) -> bool:
    """The clock waits for a squad that is respawning, so that one death does not bring on the next."""
    return bool(world.blue_hulls())


def _pay(world: World, scorer: Scorer, points: float, where: Point, reason: str) -> None:
    if paid := scorer.award(points):
        world.events.append(Scored(paid, where, (reason,)))
