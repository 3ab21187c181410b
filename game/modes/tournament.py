"""The Tournament: rounds of waves, an upgrade between each two, and a boss to end each third."""

from collections.abc import Sequence
from copy import deepcopy
from random import Random

from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import Content
from game.modes.base import AFTERMATH, ROUND_LIMIT, Mode
from game.modes.info import ModeInfo
from game.modes.placing import place
from game.modes.rounds.plans import arena_of, draw_plans, headline
from game.modes.rounds.runner import Round
from game.modes.run.draft import offer
from game.modes.run.squad import Squad
from game.modes.run.waves import sweep_hazards
from game.modes.scoring import Scorer
from game.modes.setup import Record, Run, Setup, SetupError
from game.pilots.controller import Pick
from game.sim.events import Event, PickedUp, RoundCleared, Scored
from game.sim.spawning.pickups import apply_pickup
from game.view.views import Status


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
        elif self._play(events):
            self._clear_round(events)  # The squad is not updated, so falling in this very tick costs no life.
        else:
            self._fight(events)

    def answer(self, pick: Pick, option: str) -> None:
        super().answer(pick, option)
        self._squad.upgrade(self.world, self._squad.members[pick.seat], option)
        self._go_on_if_chosen()

    def status(self) -> Status:
        rounds = len(self.content.rounds)
        status = self.scorer.status(f"ROUND {self.round}/{rounds}")
        return self._round.status(replace(status, lives=self._squad.lives, markers=self._squad.markers(self.world)))

    def _play(self, events: Sequence[Event]) -> bool:
        self._round.update(self.world, events, self.scorer)
        return self._round.cleared

    def _begin_round(self) -> None:
        self.round = self._run.cleared + 1
        (plan,) = draw_plans(self.content, self.seed, self.round)
        self._round = Round(self.content, plan, len(self.entrants), self._difficulty.enemy)
        self._offers_at: int | None = None
        self.scorer = Scorer(self.content, self._run.record, self._difficulty.score)
        self.begin_round(arena_of(self.content, plan), *headline(self.content, plan), plan.boss or None)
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
