"""Plays one try at a duel on a world. The players' side, their lives and what comes afterwards belong to the mode."""

import dataclasses
import math
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.collision.shapes import Side
from game.content.constants import DT, FIELD_CENTER, ticks
from game.content.specs import ArenaSpec, Content, Traits
from game.content.specs.rivals import RivalSpec
from game.modes.base import UNDER_THE_BANNER, Mode
from game.modes.placing import drop_supplies, place, sweep_leftovers
from game.modes.rivals.bracket import spec_of, stage_spec
from game.modes.rivals.duelists import player_traits, rival_blueprint
from game.modes.rounds.levels import tier_rules
from game.modes.scoring import Scorer
from game.modes.setup import Entrant
from game.modes.squad import Squad, deploy
from game.modes.standings import FINAL, Contender, DuelPlan, DuelResult
from game.sim.events import Destroyed, DuelEnded, DuelStarted, DuelTurned, Event, PhaseChanged, Scored, Struck
from game.sim.spawning.units import add_traits, spawn
from game.sim.unit import Blueprint
from game.sim.walls import new_world
from game.sim.world import World
from game.view.views import DuelPhase, DuelView, RivalView, Status

LINE_TIME = ticks(4)  # How long a rival's line is shown. The first of them is its entrance.


@dataclasses.dataclass(eq=False)
class Opponent:
    """A rival in this duel, and the last thing that it said. It is kept after its unit is destroyed."""

    contender: Contender
    spec: RivalSpec
    unit: int
    core_bars: int
    line: str = ""
    said_at: int = 0
    taunts: int = 0  # How many it has made.

    def say(self, world: World, lines: tuple[str, ...], later: int) -> None:
        self.line, self.said_at = self.contender.line(lines, later), world.tick


class Duel:
    """Puts the rivals and the squad in a new world, and sets `result` when one side has fallen.

    A duel has a shape. The rivals enter with a line, each gets a second wind at half its core and again on its
    last bar, and if the fight drags on, the boundary closes until somebody burns.
    """

    def __init__(
        self, mode: Mode, plan: DuelPlan, arena: ArenaSpec, squad: Squad, enemy: Traits, attempt: int = 1
    ) -> None:
        """This replaces the mode's world. The squad is from `squad_for`, and `enemy` from `rival_traits`."""
        content = mode.content
        self.plan = plan
        self.result: DuelResult | None = None
        self._content = content
        self._squad = squad
        self._attempt = attempt
        self._turned = False
        self._damage: dict[Side, tuple[float, float]] = {}  # For each side of the first rival: to its core, and in all.
        specs = [spec_of(content, contender) for contender in plan.rivals]
        # Each try has its own generator, which shifts the rivals' starts, so that no try repeats the one before.
        mode.begin_world(arena, f"duel/{plan.stage}/{attempt}")
        world, (first, *partners) = mode.world, (contender.rival for contender in plan.rivals)
        call_signs = " and ".join(spec.title for spec in specs)
        world.events.append(DuelStarted(first, plan.arena, plan.title.upper(), call_signs, tuple(partners), attempt))
        deploy(world, squad, squeeze=plan.before_round > 0)
        self._opponents: list[Opponent] = []
        for seat, (contender, spec) in enumerate(zip(plan.rivals, specs, strict=True)):
            blueprint = dataclasses.replace(
                _blueprint(content, contender, plan.stage, enemy, len(specs) > 1), seat=seat
            )
            unit = place(world, blueprint, seat, jitter=True)
            opponent = Opponent(contender, spec, unit.id, unit.traits.bars)
            opponent.say(world, spec.lines.back if contender.grudge else spec.lines.entrance, attempt - 1)
            self._opponents.append(opponent)

    def update(self, mode: Mode, events: Sequence[Event]) -> None:
        """Follows a tick. A duel that is lost costs the squad a life, and one that is won pays its points."""
        world, rules = mode.world, self._content.duels
        for event in events:
            self._note(world, event)
        if not any(world.unit(opponent.unit) for opponent in self._opponents):
            # As in a round, the squad is not updated, so falling in this very tick costs no life.
            mode.replay_last_kill(events, "red")
            self._award(world, mode.scorer)
            self._end(mode, won=True)
        elif self._squad.update(world, events):
            mode.replay_last_kill(events, "blue")
            self._end(mode, won=False)
        elif (elapsed := world.tick - ticks(rules.closes_from)) > 0:
            mode.close_boundary(elapsed, ticks(rules.closes_in))
        else:
            asked = [each.spec.drop_every for each in self._opponents if each.spec.drop_every]
            drop_supplies(world, rules.supplies, min(asked, default=None))

    def status(self, world: World, base: Status) -> Status:
        closes_in = max(math.ceil(self._content.duels.closes_from - world.tick * DT), 0)
        rivals = tuple(self._view(world, opponent) for opponent in self._opponents)
        view = DuelView(self._phase(world), rivals, self._attempt, 0 if self.result else closes_in)
        act = min(self.plan.stage, FINAL, len(self._content.acts) - 1)
        return replace(base, title=self.plan.title.upper(), act=act, markers=self._squad.markers(world), duel=view)

    def hints(self) -> dict[str, str]:
        """Returns each rival's habit, by its call sign."""
        return {opponent.spec.title.upper(): opponent.spec.scouting for opponent in self._opponents}

    def _phase(self, world: World) -> DuelPhase:
        if self.result:
            return "won" if self.result.won else "lost"
        if world.safe_zone:
            return "closing"
        if self._turned:
            return "turned"
        return "entrance" if world.tick < LINE_TIME else "fight"

    def _view(self, world: World, opponent: Opponent) -> RivalView:
        unit = world.unit(opponent.unit)
        core = max(unit.core / unit.full_core, 0.0) if unit else 0.0
        line = opponent.line if self.result or world.tick - opponent.said_at < LINE_TIME else ""
        spec = opponent.spec
        looks = spec.emblem, spec.tint, spec.arrival
        return RivalView(opponent.unit, spec.name, spec.title, core, line, opponent.core_bars, *looks)

    def _note(self, world: World, event: Event) -> None:
        if isinstance(event, Struck) and event.target == self._opponents[0].unit and event.unit:
            self._note_hit(event)
        for opponent in self._opponents:
            if isinstance(event, PhaseChanged) and event.unit == opponent.unit:
                self._turned = True
                lines = opponent.spec.lines
                opponent.say(world, lines.last if event.phase > 1 and lines.last else lines.turn, self._attempt)
                world.events.append(DuelTurned(event.unit, opponent.spec.name, event.point))
            elif isinstance(event, Destroyed) and event.unit == opponent.unit:
                opponent.say(world, opponent.spec.lines.lost, 0)
            elif isinstance(event, Struck) and event.unit == opponent.unit and _has_cost_a_bar(world, event):
                self._taunt(world, opponent)

    def _note_hit(self, hit: Struck) -> None:
        """What hurt counts first. Most shots meet the front, and a rival that thickened that would be easier."""
        to_core, in_all = self._damage.get(hit.side, (0.0, 0.0))
        self._damage[hit.side] = to_core + hit.core_damage, in_all + hit.damage

    def _taunt(self, world: World, opponent: Opponent) -> None:
        """A rival gloats over a bar that it has taken, but never interrupts itself."""
        taunts = opponent.spec.lines.taunt
        if opponent.taunts < len(taunts) and world.tick - opponent.said_at > 2 * LINE_TIME:
            opponent.say(world, taunts, self._attempt + opponent.taunts)
            opponent.taunts += 1

    def _award(self, world: World, scorer: Scorer) -> None:
        """Pays for the win. No bonus goes by the clock, since quitting would set that back."""
        prize = stage_spec(self._content, self.plan.stage).points
        bonuses = {} if scorer.wounded else {"FLAWLESS": float(prize)}
        if self._attempt == 1:
            bonuses["FIRST TRY"] = prize / 2
        world.events.append(Scored(scorer.award(prize + sum(bonuses.values())), UNDER_THE_BANNER, tuple(bonuses)))

    def _end(self, mode: Mode, won: bool) -> None:
        world = mode.world
        world.ceasefire, world.safe_zone = True, None
        world.pickups.clear()
        sweep_leftovers(world)
        names = tuple(contender.rival for contender in self.plan.rivals)
        most_hit = max(self._damage, key=self._damage.__getitem__, default=None)
        self.result = DuelResult(stage=self.plan.stage, rivals=names, won=won, most_hit=most_hit)
        mode.duels.append(self.result)
        for opponent in () if won else self._opponents:
            opponent.say(world, opponent.spec.lines.won if world.unit(opponent.unit) else ("",), self._attempt - 1)
        world.events.append(DuelEnded(names[0], "blue" if won else "red"))


def _has_cost_a_bar(world: World, hit: Struck) -> bool:
    """Nothing can strike a shielded hull, so one that is shielded just after a hit has lost a bar by it."""
    target = world.unit(hit.target)
    return hit.team == "blue" and target is not None and target.status.shield > 0


def squad_for(content: Content, plan: DuelPlan, entrants: Sequence[Entrant], lives: int, bonus: Traits) -> Squad:
    """Returns the players' side as it flies a duel, with the stage's traits on top of the difficulty's `bonus`."""
    return Squad(content, entrants, lives, add_traits(bonus, player_traits(content, min(plan.stage, FINAL))))


def _blueprint(content: Content, contender: Contender, stage: int, enemy: Traits, paired: bool = False) -> Blueprint:
    """Each title defence is harder than the one before, as the rounds after the win are."""
    spec, tougher = spec_of(content, contender), content.duels.defence_toughening * max(stage - FINAL, 0)
    bonuses = (enemy, Traits(damage=tougher, core=tougher))
    blueprint = rival_blueprint(
        content, spec, contender.cards, min(stage, FINAL), *bonuses, armored=contender.braced, paired=paired
    )
    return dataclasses.replace(blueprint, bounty=0)  # Only the win pays, so a duel that is lost or left earns nothing.


def rival_traits(content: Content, difficulty: str, tier: int = 0) -> Traits:
    """Returns what a difficulty and a tier add to every rival."""
    level = content.difficulties[difficulty]
    return add_traits(level.enemy, level.rival, tier_rules(content, tier).enemy)


def plates_of(content: Content, contender: Contender, stage: int, enemy: Traits) -> tuple[float, ...]:
    """Returns the armor on each side of a rival, in the order of SIDES. `enemy` is from `rival_traits`."""
    world = new_world(content, content.arenas["open"], Random(0))
    return spawn(world, _blueprint(content, contender, stage, enemy), FIELD_CENTER, 0.0).full_plates
