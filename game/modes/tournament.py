"""The Tournament: rounds of waves, an upgrade between each two, and a boss to end each third."""

from collections.abc import Sequence
from copy import deepcopy
from random import Random

from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH, ticks
from game.content.specs import Content
from game.modes.base import ACTS, AFTERMATH, ROUND_LIMIT, Mode
from game.modes.info import ModeInfo
from game.modes.placing import place
from game.modes.run.draft import offer
from game.modes.run.squad import Squad
from game.modes.run.supplies import drop_supplies
from game.modes.run.waves import enemies_left, send_wave, sweep_hazards
from game.modes.scoring import Scorer
from game.modes.setup import Record, Run, Setup, SetupError
from game.pilots.controller import Pick
from game.sim.events import Event, PickedUp, RoundCleared, Scored
from game.sim.spawning.pickups import apply_pickup
from game.sim.world import World
from game.view.views import Status

FIRST_WAVE_AT = ticks(1)
STRAGGLERS = 1  # The next wave comes when no more than this many are left.


class Tournament(Mode):
    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        self._run = run = deepcopy(setup.resume) if setup.resume else _new_run(content, setup)
        self._difficulty = content.difficulties[run.difficulty]
        self._squad = Squad(content, run.entrants, run.lives, self._difficulty.player)
        self.entrants = run.entrants
        self.seed = run.seed
        self.last_round = setup.until or len(content.rounds)
        self._begin_round()
        if run.choosing:
            self._make_offers()

    def update(self, events: Sequence[Event]) -> None:
        world = self.world
        world.events += self.scorer.update(world, events)
        if self._offers_at is not None:
            if any(isinstance(event, PickedUp) for event in events):
                self._save_for_next_round(events)
            if world.tick >= self._offers_at:
                self._make_offers()
        elif not self._waves and not enemies_left(world):
            self._clear_round(events)  # The squad is not updated, so falling in this very tick costs no life.
        else:
            self._fight(events)

    def answer(self, pick: Pick, option: str) -> None:
        super().answer(pick, option)
        self._squad.upgrade(self.world, self._squad.members[pick.seat], option)
        self._go_on_if_chosen()

    def status(self) -> Status:
        rounds = len(self.content.rounds)
        return replace(
            self.scorer.status(f"ROUND {self.round}/{rounds}"),
            lives=self._squad.lives,
            waves=(len(self._spec.waves) - len(self._waves), len(self._spec.waves)),
            act=(self.round - 1) * ACTS // rounds,
            markers=self._squad.markers(self.world),
        )

    def _begin_round(self) -> None:
        self.round = self._run.cleared + 1
        self._spec = self.content.rounds[self._run.cleared]
        self._waves = list(self._spec.waves)
        self._offers_at: int | None = None
        self.scorer = Scorer(self.content, self._run.record, self._difficulty.score)
        boss = next((name for wave in self._waves for name in wave if self.content.units[name].boss), None)
        self.begin_round(self.content.arenas[self._spec.arena], self._spec.title, self._spec.hint, boss)
        for seat, member in enumerate(self._squad.members):
            unit = place(self.world, member.blueprint, seat)
            unit.core *= max(member.entrant.core, self.content.rules.squad.core_regained)
            for kind in member.entrant.pickups:
                apply_pickup(unit, kind, self.content.rules.pickups)
        self.checkpoint = deepcopy(self._run)

    def _fight(self, events: Sequence[Event]) -> None:
        world, squad = self.world, self._squad
        if squad.update(world, events):
            self.replay_last_kill(events, "blue")
            # Quitting replays the round, but brings no life back.
            self.checkpoint = self.checkpoint and replace(self.checkpoint, lives=squad.lives)
        if not squad.lives or (self.setup.time_limits and world.tick >= ROUND_LIMIT):
            self.end_in_defeat("KNOCKED OUT")
            return
        drop_supplies(world, self._spec.pickups)
        if self._waves and world.tick >= FIRST_WAVE_AT and _only_stragglers(world):
            bonuses = self._difficulty.enemy, self._spec.enemy
            send_wave(world, self._waves.pop(0), self._spec.pilot, len(squad.members), *bonuses)

    def _clear_round(self, events: Sequence[Event]) -> None:
        world, run, squad = self.world, self._run, self._squad
        world.ceasefire = True
        sweep_hazards(world)
        rules = self.content.rules.score
        last = self.round == self.last_round
        prize = rules.round_clear * self.round
        bonuses = {} if self.scorer.wounded else {"FLAWLESS": prize}
        if last:
            bonuses["LIVES LEFT"] = rules.life_left * squad.lives
        points = self.scorer.award(prize + sum(bonuses.values()))
        world.events.append(Scored(points, (FIELD_WIDTH / 2, FIELD_HEIGHT * 0.62), tuple(bonuses)))
        if last:
            self.replay_last_kill(events, "red")
            self.end("blue", verdict="CHAMPION", detail=f"All {self.round} rounds cleared")
            return
        world.events.append(RoundCleared(self.round, "ROUND CLEAR"))
        for member in squad.members:
            member.entrant.pickups = ()
        run.cleared, run.lives, run.choosing = self.round, squad.lives, True
        self._save_for_next_round(events)
        self._offers_at = world.tick + AFTERMATH

    def _save_for_next_round(self, events: Sequence[Event]) -> None:
        """Note each member's core, and what it has just picked up: the next round starts with a new hull."""
        for member in self._squad.members:
            entrant, unit = member.entrant, self._squad.unit_of(self.world, member)
            core = unit.core / unit.full_core if unit else 0.0
            entrant.core = min(core + self.content.rules.squad.core_regained, 1.0)
            for event in events:
                # A repair already shows in the core.
                if isinstance(event, PickedUp) and unit and event.unit == unit.id and event.kind != "repair":
                    entrant.pickups += (event.kind,)
        self.checkpoint = deepcopy(self._run)

    def _make_offers(self) -> None:
        for seat, member in enumerate(self._squad.members):
            rng = Random(f"{self.seed}/offers/{self._run.cleared}/{seat}")
            if options := tuple(spec.name for spec in offer(self.content, member.entrant, rng)):
                pilot, default = member.entrant.pilot, rng.choice(options)
                self.picks += (Pick(kind="upgrade", options=options, default=default, seat=seat, pilot=pilot),)
        self._go_on_if_chosen()

    def _go_on_if_chosen(self) -> None:
        if not self.picks:
            self._run.choosing = False
            self._begin_round()


def _only_stragglers(world: World) -> bool:
    left = enemies_left(world)
    return len(left) <= STRAGGLERS and not any(spec.boss for spec in left)


def _new_run(content: Content, setup: Setup) -> Run:
    entrants, cleared = setup.new_entrants(), (setup.first_round or 1) - 1
    if max(setup.first_round or 1, setup.until or 1) > len(content.rounds):
        raise SetupError(f"a Tournament has {len(content.rounds)} rounds")
    lives = content.difficulties[setup.difficulty].lives
    return Run(
        seed=setup.seed, difficulty=setup.difficulty, entrants=entrants, lives=lives, cleared=cleared, record=Record()
    )


TOURNAMENT = ModeInfo(
    name="tournament",
    rules=Tournament,
    title="Tournament",
    blurb="{rounds} rounds, one build, one champion.",
    tagline="Clear a round, pick an upgrade, go again.",
    tips=(
        "Every boss has a weak side. Get round to it.",
        "Bank shots and kills from behind score extra.",
        "The run is saved after every round.",
    ),
    stage="Round",
    options=frozenset({"blue", "difficulty", "round", "until", "upgrades"}),
    setup_screen="squad",
    scored=True,
    saved=True,
)
