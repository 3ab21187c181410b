"""Survival: short rounds without end in one arena, a pick of cards after each, and little rest for the core."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.content.specs import Content, TwistSpec
from game.modes.info import ModeInfo
from game.modes.rounds.mode import RoundsMode
from game.modes.rounds.plans import arena_of, draw_plans, headline
from game.modes.rounds.runner import Round
from game.modes.scoring import Scorer
from game.modes.setup import Prize, RoundPlan, Setup, SetupError
from game.modes.squad import Squad, deploy
from game.sim.events import Event, RoundCleared
from game.sim.floor import SPAWN_ROOM, arena_floor
from game.sim.spawning.arrivals import SAFE_DISTANCE
from game.view.views import Status

CHOICES = 4  # Plans drawn for a wave with a twist, so that one is likely to leave the walls alone.
BOSS_PRIZE = Prize(rarity="rare", reason="Boss prize: a rare card")


class Survival(RoundsMode):
    """Each of Survival's waves is a Tournament round, cut down to a few of that round's own waves."""

    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        self._spec = content.survival
        self._difficulty = content.difficulties[setup.difficulty]
        self._arena = setup.arena or content.arenas[self._spec.arena]
        self._locked = setup.locked
        self._played: list[RoundPlan] = []
        self.entrants = [replace(entrant, rerolls=self._spec.rerolls) for entrant in setup.new_entrants()]
        self._squad = Squad(content, self.entrants, self._difficulty.lives, self._difficulty.player)
        self._check_room()
        self._begin_wave()

    def status(self) -> Status:
        return self._status(f"WAVE {self.round}")

    def _check_room(self) -> None:
        """Refuses a player's arena so cramped that one hull could block every place where enemies arrive."""
        spots = arena_floor(self._arena).spots(self._arena.blue[0].at, SPAWN_ROOM)
        if not spots or max(max(axis) - min(axis) for axis in zip(*spots, strict=True)) < SAFE_DISTANCE:
            raise SetupError(f"the arena '{self._arena.name}' is too cramped for waves to arrive away from you")

    def _draw_wave(self) -> RoundPlan:
        content, rounds = self.content, self._spec.rounds
        number = rounds[min(self.round, len(rounds)) - 1] + max(self.round - len(rounds), 0)
        # Two waves may use one round's row, so each draws with a seed of its own.
        plain, *others = draw_plans(content, self.seed * 1000 + self.round, number, CHOICES, self._played)
        twisted = (plan for plan in others if plan.twist and _leaves_walls_alone(content.twists[plan.twist]))
        return plain if self.round % self._spec.twist_every else next(twisted, plain)

    def _begin_wave(self) -> None:
        content, plan = self.content, self._draw_wave()
        self._played.append(plan)
        self._picks_at = None
        self._round = Round(content, plan, len(self.entrants), self._difficulty.enemy, only=self._spec.beats)
        self.scorer = Scorer(content, self.scorer.record, self._difficulty.score)
        # A boss needs the room and the mirrors of its own arena, which a player's may lack.
        arena = arena_of(content, plan) if plan.boss else self._arena
        self.begin_round(arena, *headline(content, plan), plan.boss or None)
        deploy(self.world, self._squad, squeeze=len(self._played) > 1)
        self._round.open(self.world)

    def _win_round(self, events: Sequence[Event]) -> None:
        verdict = f"WAVE {self.round} CLEAR"
        if self.round == self.setup.until:
            self.end("blue", verdict=verdict)
            return
        self.world.events.append(RoundCleared(self.round, verdict))
        for entrant in self.entrants:
            entrant.prizes = (BOSS_PRIZE,) if self._round.plan.boss else (Prize(),)
            entrant.rerolls += bool(self._round.plan.boss)
        self._carry_over(events)

    def _lose_run(self) -> None:
        self.end_in_defeat(f"FELL ON WAVE {self.round}")

    def _core_regained(self) -> float:
        return self.content.rules.squad.core_regained if self._round.plan.boss else 0.0

    def _move_on(self) -> None:
        self.round += 1
        self._begin_wave()


def _leaves_walls_alone(twist: TwistSpec) -> bool:
    return not (twist.walls or twist.scatter or twist.walls_become)


SURVIVAL = ModeInfo(
    name="survival",
    rules=Survival,
    title="Survival",
    blurb="Endless waves, alone or with a friend.",
    tagline="How long can you last?",
    tips=(
        "Each wave is tougher than the last, and every sixth is a boss.",
        "Pick a card after each wave.",
        "Plates grow back when you break off. The core does not.",
    ),
    round_word="Wave",
    options=frozenset({"blue", "arena", "difficulty", "round", "until", "upgrades"}),
    setup_screen="squad",
    scored=True,
    hosted=True,
)
