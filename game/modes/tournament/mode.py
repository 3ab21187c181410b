"""The Tournament: a round, its prizes, a choice of route, and the next round. A champion may go on without end."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec.structs import replace

from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.content.specs import Content
from game.modes.draft import OFFERED
from game.modes.info import ModeInfo
from game.modes.rounds.levels import tier_rules
from game.modes.rounds.mode import RoundsMode
from game.modes.rounds.plans import arena_of, headline
from game.modes.rounds.runner import Round
from game.modes.scoring import Scorer
from game.modes.setup import Route, Run, Scorecard, Setup
from game.modes.squad import Squad, deploy, with_wounds
from game.modes.tournament.routes import default_route, pay, routes_ahead
from game.pilots.controller import PLAYERS, Pick
from game.sim.events import Announced, Event, RoundCleared, Scored
from game.view.views import Status

UNDER_THE_BANNER = (FIELD_WIDTH / 2, FIELD_HEIGHT * 0.62)  # Where the points for a cleared round are shown.


class Tournament(RoundsMode):
    """Plays a `Run`, and keeps `checkpoint` at the copy of it that should be saved."""

    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        self._run = run = deepcopy(setup.resume) if setup.resume else _new_run(content, setup)
        self._difficulty = content.difficulties[run.difficulty]
        self._tier = tier_rules(content, run.tier)
        self._squad = Squad(content, run.entrants, run.lives, self._difficulty.player)
        self._locked = run.locked
        self._cards_offered = max(OFFERED - self._tier.fewer_cards, 1)
        self._ceilings: list[float] = []  # The most core that each seat may be saved with in this round.
        self.entrants = run.entrants
        self.seed = run.seed
        self.last_round = setup.until or (len(content.rounds) if run.cleared < len(content.rounds) else None)
        if run.choosing:
            self._lay_out(self._route_to(max(run.cleared, 1)))  # The cleared round is only a backdrop for the picks.
            self.world.ceasefire = True
            self._open_picks()
        else:
            self._begin(self._route_to(run.cleared + 1))

    def status(self) -> Status:
        rounds = len(self.content.rounds)
        return self._status(f"ROUND {self.round}/{rounds}" if self.round <= rounds else f"ROUND {self.round}")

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
        run.choosing, self._picks_at = False, None
        self._lay_out(route, squeeze)
        if run.day and self.round == 1:  # The player has not chosen this hull, and may never have flown it.
            hull = self.content.units[run.entrants[0].hull]
            self.world.events.append(Announced(f"TODAY'S HULL: {hull.title}", hull.blurb))
        self._ceilings = [entrant.core or 1.0 for entrant in run.entrants]  # The fallen may yet be revived.
        self._set_checkpoint()

    def _lay_out(self, route: Route, squeeze: bool = False) -> None:
        """Make the route's world, and put the squad in it."""
        content, run, plan = self.content, self._run, route.plan
        self.round = plan.number
        self._round = Round(content, plan, len(run.entrants), self._difficulty.enemy, self._tier.enemy)
        rate = self._difficulty.score * (1 + content.tournament.tier_score * run.tier)
        self.scorer = Scorer(content, run.record, rate)
        self.scorer.wounded = run.wounded
        self.begin_round(arena_of(content, plan), *headline(content, plan), plan.boss or None)
        deploy(self.world, self._squad, squeeze)

    # The fight, and its two ends.

    def _fight(self, events: Sequence[Event]) -> None:
        """Wounds go into the checkpoint as they happen, so that quitting does not heal them."""
        squad, lives_before = self._squad, self._squad.lives
        super()._fight(events)
        if self.checkpoint and not self._round.cleared:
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
        self.outcome = replace(self.outcome, run=deepcopy(self._run), ended_by=ended_by, can_go_on=can_go_on)

    # Between two rounds.

    def _core_regained(self) -> float:
        reward = self.content.tournament.rewards.get(self._run.route[-1].reward)
        return self.content.rules.squad.core_regained * self._tier.repair + (reward.core if reward else 0.0)

    def _carry_over(self, events: Sequence[Event]) -> None:
        super()._carry_over(events)
        self._set_checkpoint()

    def _open_picks(self) -> None:
        super()._open_picks()
        self._set_checkpoint()

    def _move_on(self) -> None:
        """Ask for the route to the next round. The first person in the squad chooses, or else its first seat."""
        run = self._run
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
    stage="Round",
    options=frozenset({"blue", "difficulty", "tier", "round", "until", "upgrades"}),
    setup_screen="squad",
    scored=True,
    saved=True,
)
