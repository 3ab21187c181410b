"""The Tournament: a round, its prizes, a choice of route, and the next round. A champion may go on without end.

A new run starts between two rounds, with none cleared and a pick owed, so its first pick is saved like any other.

A duel comes before each boss. It takes the same steps as a round, which are a fight, an aftermath and picks, but it has
no number: while it lasts, `round` is still the round that was cleared before it.
"""

from collections.abc import Sequence
from copy import deepcopy

from msgspec.structs import replace

from game.content.specs import Content
from game.modes.base import AFTERMATH, ROUND_LIMIT, UNDER_THE_BANNER
from game.modes.draft import OFFERED
from game.modes.info import ModeInfo
from game.modes.rivals.bracket import bracket_of, joined, spec_of
from game.modes.rivals.duel import Duel, rival_traits, squad_for
from game.modes.rounds.levels import tier_rules
from game.modes.rounds.mode import RoundsMode
from game.modes.rounds.plans import arena_of, headline
from game.modes.rounds.runner import Round
from game.modes.scoring import Scorer
from game.modes.setup import Prize, Route, Run, Scorecard, Setup
from game.modes.squad import Squad, deploy, make_whole, with_wounds
from game.modes.standings import DuelPlan, DuelResult, Standing
from game.modes.tournament.routes import default_route, pay, routes_ahead
from game.pilots.controller import PLAYERS, Pick
from game.sim.events import Announced, Event, RoundCleared, Scored
from game.view.views import Status


class Tournament(RoundsMode):
    """Plays a `Run`, and keeps `checkpoint` at the copy of it that should be saved."""

    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        self._run = run = deepcopy(setup.resume) if setup.resume else _new_run(content, setup)
        self._difficulty = content.difficulties[run.difficulty]
        self._tier = tier_rules(content, run.tier)
        self._duel: Duel | None = None  # From the start of a duel until the next round begins.
        self._locked = run.locked
        self._cards_offered = max(OFFERED - self._tier.fewer_cards, 1)
        self._ceilings: list[float] = []  # The most core that each seat may be saved with in this round.
        self.entrants = run.entrants
        self.seed = run.seed
        self.last_round = setup.until or (len(content.rounds) if run.cleared < len(content.rounds) else None)
        self._stand(joined(content, run))
        if run.choosing:
            self._lay_out(self._route_to(max(run.cleared, 1)))  # This round is only a backdrop for the picks.
            self.world.ceasefire = True
            self._open_picks()
        elif plan := self.duel_plan():
            self._begin_duel(plan)
        else:
            self._begin(self._route_to(run.cleared + 1))

    def status(self) -> Status:
        if self._duel:
            return self._duel.status(self.world, replace(self.scorer.status(""), lives=self._squad.lives))
        rounds = len(self.content.rounds)
        return self._status(f"ROUND {self.round}/{rounds}" if self.round <= rounds else f"ROUND {self.round}")

    def hints(self) -> dict[str, str]:
        return self._duel.hints() if self._duel else super().hints()

    def duel_plan(self) -> DuelPlan | None:
        run, plan = self._run, self.bracket.next_duel if self.bracket else None
        between_rounds = run.choosing or run.standing.dueling
        return plan if plan and between_rounds and plan.before_round == run.cleared + 1 else None

    # Beginning a round.

    def _route_to(self, number: int) -> Route:
        """The route that was chosen to a round. If none was, as in a run that starts late, the seed chooses."""
        run = self._run
        if run.route and run.route[-1].plan.number == number:
            return run.route[-1]
        before = replace(run, cleared=number - 1)
        routes = routes_ahead(self.content, before)
        return routes[default_route(before, routes)]

    def _begin(self, route: Route, squeeze: bool = False) -> None:
        run = self._run
        if route not in run.route[-1:]:  # A continued run has it already.
            run.route.append(route)
        self._lay_out(route, squeeze)
        self._round.open(self.world)
        if run.day and self.round == 1:  # The player has not chosen this hull, and may never have flown it.
            hull = self.content.units[run.entrants[0].hull]
            self.world.events.append(Announced(f"TODAY'S HULL: {hull.title}", hull.blurb))
        self._begin_fight()

    def _begin_fight(self) -> None:
        run = self._run
        run.choosing, self._picks_at = False, None
        self._ceilings = [entrant.core or 1.0 for entrant in run.entrants]  # The fallen may yet be revived.
        self._set_checkpoint()

    def _lay_out(self, route: Route, squeeze: bool = False) -> None:
        """Makes the route's world, and puts the squad in it."""
        content, run, plan = self.content, self._run, route.plan
        self.round, self._duel = plan.number, None
        self._squad = Squad(content, run.entrants, run.lives, self._difficulty.player)
        self._round = Round(content, plan, len(run.entrants), self._difficulty.enemy, self._tier.enemy)
        self._new_scorer()
        self.begin_round(arena_of(content, plan), *headline(content, plan), plan.boss or None)
        deploy(self.world, self._squad, squeeze)

    def _new_scorer(self) -> None:
        rate = self._difficulty.score * (1 + self.content.tournament.tier_score * self._run.tier)
        self.scorer = Scorer(self.content, self._run.record, rate)
        self.scorer.wounded = self._run.wounded

    # The fight, and its two ends.

    def _fight(self, events: Sequence[Event]) -> None:
        """Wounds go into the checkpoint as they happen, so that quitting does not heal them."""
        squad, lives_before = self._squad, self._squad.lives
        if self._duel:
            self._fight_duel(self._duel, events)
        else:
            super()._fight(events)
        if self.checkpoint and self._picks_at is None:
            if squad.lives < lives_before:
                self._ceilings = [1.0] * len(squad.seats)  # A life has paid for new hulls.
            self.checkpoint = with_wounds(self.checkpoint, self.world, squad, self._ceilings, self.scorer.wounded)

    def _win_round(self, events: Sequence[Event]) -> None:
        run, squad = self._run, self._squad
        champion = self.round == len(self.content.rounds)
        self._award_round(champion)
        run.cleared = self.round
        run.lives = squad.lives
        run.choosing, run.wounded = True, False
        pay(self.content, run, run.route[-1])
        squad.lives = run.lives  # The reward may have been a life.
        self._carry_over(events)
        if self.round != self.last_round:
            self.world.events.append(RoundCleared(self.round, "ROUND CLEAR"))
            return
        self.replay_last_kill(events, "red")
        if champion:
            self.end("blue", verdict="CHAMPION", detail=f"All {self.round} rounds cleared")
        else:
            self.end("blue", verdict=f"ROUND {self.round} CLEAR")
        self._add_run_to_outcome("Victory", can_go_on=self.setup.until is None)

    def _lose_run(self) -> None:
        if self._squad.lives:
            self.end("red", verdict="OUT OF TIME")
            self._add_run_to_outcome("Out of time")
        else:
            self.end_in_defeat("KNOCKED OUT" if self.round <= len(self.content.rounds) else "A CHAMPION FALLS")
            self._add_run_to_outcome(self.scorer.killed_by or "Destroyed")

    def _award_round(self, champion: bool) -> None:
        rules = self.content.rules.score
        prize = rules.round_clear * self.round
        bonuses = {} if self.scorer.wounded else {"FLAWLESS": prize}
        if champion:
            bonuses["LIVES LEFT"] = rules.life_left * self._squad.lives
        points = self.scorer.award(prize + sum(bonuses.values()))
        self.world.events.append(Scored(points, UNDER_THE_BANNER, tuple(bonuses)))

    def _add_run_to_outcome(self, ended_by: str, can_go_on: bool = False) -> None:
        assert self.outcome
        run = deepcopy(self._run)
        self.outcome = replace(self.outcome, run=run, bracket=self.bracket, ended_by=ended_by, can_go_on=can_go_on)

    # A duel.

    def _stand(self, standing: Standing) -> None:
        self._run.standing = standing
        self.bracket = bracket_of(self.content, self._run, self.bracket)

    def _begin_duel(self, plan: DuelPlan) -> None:
        """Both sides start whole. A duel that was broken off begins again, and only the players keep their wounds."""
        content, run = self.content, self._run
        if not run.standing.dueling:
            make_whole(run.entrants)
            run.standing = replace(run.standing, dueling=True)
        self.round = run.cleared
        self._new_scorer()
        self._squad = squad_for(content, plan, run.entrants, run.lives, self._difficulty.player)
        enemy = rival_traits(content, run.difficulty, run.tier)
        self._duel = Duel(self, plan, content.arenas[plan.arena], self._squad, enemy, attempt=run.standing.losses + 1)
        self._begin_fight()

    def _fight_duel(self, duel: Duel, events: Sequence[Event]) -> None:
        duel.update(self, events)
        if not self._squad.lives or (not duel.result and self.setup.time_limits and self.world.tick >= ROUND_LIMIT):
            self._lose_run()
        elif duel.result:
            self._picks_at = self.world.tick + AFTERMATH
            self._settle_duel(duel.plan, duel.result)

    def _settle_duel(self, plan: DuelPlan, result: DuelResult) -> None:
        """After a win each seat is owed a card of the rival that it faced. After a loss the duel is still due."""
        run, standing = self._run, self._run.standing
        run.lives, run.choosing, run.wounded = self._squad.lives, result.won, not result.won
        for entrant in run.entrants:
            entrant.pickups = ()
        if result.won:
            for entrant, loser in zip(run.entrants, plan.rivals, strict=True):
                reason = f"Take a card from {spec_of(self.content, loser).title}"
                entrant.prizes += (Prize(among=loser.cards, reason=reason),)
            self._stand(replace(standing, stage=standing.stage + 1, losses=0, dueling=False))
            self._carry_over(())
        else:
            self._squad.announce_lives(self.world, self.scorer.killed_by)
            make_whole(run.entrants)
            run.standing = replace(standing, losses=standing.losses + 1)
            self._set_checkpoint()

    # Between two rounds.

    def _core_regained(self) -> float:
        reward = None if self._duel else self.content.tournament.rewards.get(self._run.route[-1].reward)
        return self.content.rules.squad.core_regained * self._tier.repair + (reward.core if reward else 0.0)

    def _carry_over(self, events: Sequence[Event]) -> None:
        super()._carry_over(events)
        self._set_checkpoint()

    def _open_picks(self) -> None:
        super()._open_picks()
        self._set_checkpoint()

    def _move_on(self) -> None:
        """Begins the duel that is due, or asks for the next route. The first person chooses, or else seat 0."""
        if plan := self.duel_plan():
            self._begin_duel(plan)
            return
        run = self._run
        if not run.cleared:  # There is only one way into round 1, so nobody is asked.
            self._begin(self._route_to(1))
            return
        seat = next((seat for seat, entrant in enumerate(run.entrants) if entrant.pilot in PLAYERS), 0)
        routes = routes_ahead(self.content, run)
        default, pilot = default_route(run, routes), run.entrants[seat].pilot
        self.picks = (Pick(kind="route", options=tuple(routes), default=default, seat=seat, pilot=pilot),)

    def answer(self, pick: Pick, option: str) -> None:
        super().answer(pick, option)
        if pick.kind == "route":
            self._begin(routes_ahead(self.content, self._run)[option], squeeze=True)

    def _set_checkpoint(self) -> None:
        self.checkpoint = deepcopy(self._run)


def _new_run(content: Content, setup: Setup) -> Run:
    """A run that skips rounds or is given cards gets no starting pick, so that it has exactly the build asked for."""
    spec = content.tournament
    prizes = () if setup.first_round or setup.cards else (Prize(),) * spec.starting_picks
    return Run(
        seed=setup.seed,
        difficulty=setup.difficulty,
        tier=setup.tier,
        day=setup.day,
        mods=content.mods,
        locked=() if setup.day else tuple(sorted(setup.locked)),
        entrants=[replace(entrant, rerolls=spec.rerolls, prizes=prizes) for entrant in setup.new_entrants()],
        lives=content.difficulties[setup.difficulty].lives,
        cleared=(setup.first_round or 1) - 1,
        choosing=bool(prizes),
        standing=Standing(past=setup.past),
        record=Scorecard(),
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
    round_word="Round",
    options=frozenset({"blue", "difficulty", "tier", "round", "until", "upgrades"}),
    setup_screen="squad",
    scored=True,
    hosted=True,
    saved=True,
)
