"""The Tournament: a round, its prizes, a choice of route, and the next round. A champion may go on without end."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import Content
from game.modes.base import AFTERMATH, ROUND_LIMIT
from game.modes.info import ModeInfo
from game.modes.rounds.mode import RoundsMode
from game.modes.rounds.plans import arena_of, headline
from game.modes.rounds.runner import Round
from game.modes.run.carrying import carry_over, deploy, with_wounds
from game.modes.run.draft import OFFERED
from game.modes.run.prizes import next_pick
from game.modes.run.squad import Squad
from game.modes.run.waves import sweep_leftovers
from game.modes.scoring import Scorer
from game.modes.setup import Record, Route, Run, Setup
from game.modes.tournament.routes import default_route, pay, routes_ahead
from game.modes.tournament.tiers import rules_of
from game.pilots.controller import PLAYERS, Pick
from game.sim.events import Announced, Event, RoundCleared, Scored
from game.view.views import Status


class Tournament(RoundsMode):
    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        self._run = run = deepcopy(setup.resume) if setup.resume else _new_run(content, setup)
        self._difficulty = content.difficulties[run.difficulty]
        self._tier = rules_of(content, run.tier)
        self._squad = Squad(content, run.entrants, run.lives, self._difficulty.player)
        self._ceilings: list[float] = []  # The most core that each seat may be saved with in this round.
        self.entrants = run.entrants
        self.seed = run.seed
        self.last_round = setup.until or (len(content.rounds) if run.cleared < len(content.rounds) else None)
        if run.choosing:
            self._lay_out(self._route_to(max(run.cleared, 1)))  # Only as a backdrop for the picks.
            self.world.ceasefire = True
            self._ask()
        else:
            self._begin(self._route_to(run.cleared + 1))

    def answer(self, pick: Pick, option: str) -> None:
        super().answer(pick, option)
        if pick.kind == "route":
            self._begin(routes_ahead(self.content, self._run)[option], squeeze=True)
        else:
            self._answer_cards(pick, option)

    def status(self) -> Status:
        rounds = len(self.content.rounds)
        return self._status(f"ROUND {self.round}/{rounds}" if self.round <= rounds else f"ROUND {self.round}")

    def _route_to(self, number: int) -> Route:
        """The one that was chosen. A run that starts late, or was saved before there were routes, takes the seed's."""
        run = self._run
        if run.route and run.route[-1].plan.number == number:
            return run.route[-1]
        routes = routes_ahead(self.content, before := replace(run, cleared=number - 1))
        return routes[default_route(before, routes)]

    def _begin(self, route: Route, squeeze: bool = False) -> None:
        run = self._run
        if route not in run.route[-1:]:
            run.route.append(route)
        run.choosing, self._picks_at = False, None
        self._lay_out(route, squeeze)
        if run.day and self.round == 1:  # The player has not chosen this hull, and may never have flown it.
            hull = self.content.units[run.entrants[0].hull]
            self.world.events.append(Announced(f"TODAY'S HULL: {hull.title}", hull.blurb))
        self._ceilings = [entrant.core or 1.0 for entrant in run.entrants]  # The fallen may yet be revived.
        self.checkpoint = deepcopy(run)

    def _lay_out(self, route: Route, squeeze: bool = False) -> None:
        content, run, plan = self.content, self._run, route.plan
        self.round = plan.number
        self._round = Round(content, plan, len(run.entrants), self._difficulty.enemy, self._tier.enemy)
        rate = self._difficulty.score * (1 + content.tournament.tier_score * run.tier)
        self.scorer = Scorer(content, run.record, rate)
        self.scorer.wounded = run.wounded
        self.begin_round(arena_of(content, plan), *headline(content, plan), plan.boss or None)
        deploy(self.world, self._squad, squeeze)

    def _fight(self, events: Sequence[Event]) -> None:
        world, squad = self.world, self._squad
        self._round.update(world, events, self.scorer)
        if self._round.cleared:
            self._clear_round(events)  # The squad is not updated, so falling in this very tick costs no life.
            return
        if squad.update(world, events, self.scorer.killed_by):
            self.replay_last_kill(events, "blue")
            self._ceilings = [1.0] * len(squad.members)  # A life has paid for new hulls.
        if not squad.lives:
            self.end_in_defeat("KNOCKED OUT" if self.round <= len(self.content.rounds) else "A CHAMPION FALLS")
            self._sum_up(self.scorer.killed_by or "Destroyed")
        elif self.setup.time_limits and world.tick >= ROUND_LIMIT:
            self.end("red", verdict="OUT OF TIME")
            self._sum_up("Out of time")
        elif self.checkpoint:
            self.checkpoint = with_wounds(self.checkpoint, world, squad, self._ceilings, self.scorer.wounded)

    def _clear_round(self, events: Sequence[Event]) -> None:
        world, run, squad = self.world, self._run, self._squad
        world.ceasefire = True
        sweep_leftovers(world)
        champion = self.round == len(self.content.rounds)
        self._award_round(champion)
        run.cleared, run.lives, run.choosing, run.wounded = self.round, squad.lives, True, False
        pay(self.content, run, run.route[-1])
        squad.lives = run.lives
        for entrant in run.entrants:
            entrant.pickups = ()
        self._carry_over(events)
        if self.round != self.last_round:
            world.events.append(RoundCleared(self.round, "ROUND CLEAR"))
            self._picks_at = world.tick + AFTERMATH
            return
        self.replay_last_kill(events, "red")
        if champion:
            self.end("blue", verdict="CHAMPION", detail=f"All {self.round} rounds cleared")
        else:
            self.end("blue", verdict=f"ROUND {self.round} CLEAR")
        self._sum_up("Victory", can_go_on=self.setup.until is None)

    def _award_round(self, champion: bool) -> None:
        rules = self.content.rules.score
        prize = rules.round_clear * self.round
        bonuses = {} if self.scorer.wounded else {"FLAWLESS": prize}
        if champion:
            bonuses["LIVES LEFT"] = rules.life_left * self._squad.lives
        points = self.scorer.award(prize + sum(bonuses.values()))
        self.world.events.append(Scored(points, (FIELD_WIDTH / 2, FIELD_HEIGHT * 0.62), tuple(bonuses)))

    def _carry_over(self, events: Sequence[Event]) -> None:
        reward = self.content.tournament.rewards.get(self._run.route[-1].reward)
        regained = self.content.rules.squad.core_regained * self._tier.repair + (reward.core if reward else 0.0)
        carry_over(self.world, self._squad, events, regained)
        self.checkpoint = deepcopy(self._run)

    def _ask(self) -> None:
        """Open each seat's next pick of cards or, once all are made, the choice of route."""
        run, size = self._run, max(OFFERED - self._tier.fewer_cards, 1)
        seats = list(enumerate(run.entrants))
        cards = [next_pick(self.content, entrant, seat, run.seed, run.locked, size) for seat, entrant in seats]
        self.picks = tuple(pick for pick in cards if pick)
        if not self.picks:
            seat, leader = min(seats, key=lambda each: each[1].pilot not in PLAYERS)
            routes = routes_ahead(self.content, run)
            default = default_route(run, routes)
            self.picks = (Pick(kind="route", options=tuple(routes), default=default, seat=seat, pilot=leader.pilot),)
        self.checkpoint = deepcopy(run)

    def _sum_up(self, ended_by: str, can_go_on: bool = False) -> None:
        run = deepcopy(self._run)
        self.outcome = self.outcome and replace(self.outcome, run=run, ended_by=ended_by, can_go_on=can_go_on)


def _new_run(content: Content, setup: Setup) -> Run:
    return Run(
        seed=setup.seed,
        difficulty=setup.difficulty,
        tier=setup.tier,
        day=setup.day,
        mods=content.mods,
        locked=() if setup.day else tuple(sorted(setup.locked)),
        entrants=[replace(entrant, rerolls=content.tournament.rerolls) for entrant in setup.new_entrants()],
        lives=content.difficulties[setup.difficulty].lives,
        cleared=(setup.first_round or 1) - 1,
        record=Record(),
    )


TOURNAMENT = ModeInfo(
    name="tournament",
    rules=Tournament,
    title="Tournament",
    blurb="{rounds} rounds, one build, one champion.",
    tagline="Clear a round, pick a card, choose your route.",
    tips=(
        "A riskier route pays a better reward.",
        "Cards of one family add up to a set bonus.",
        "The run is saved as you go, wounds and all.",
    ),
    stage="Round",
    options=frozenset({"blue", "difficulty", "tier", "round", "until", "upgrades"}),
    setup_screen="squad",
    scored=True,
    saved=True,
)
