"""Between rounds: the squad chooses where to fight next."""

from functools import partial
from itertools import chain

from game.modes.rounds.levels import tier_rules
from game.modes.setup import Run
from game.modes.tournament.routes import routes_ahead
from game.pilots.controller import Pick
from game.ui.navigation import Action, Move
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.common.menu import AFTER_FIGHT
from game.ui.scenes.pick.base import PickScene
from game.ui.scenes.pick.route_card import LIFT, BossCard, RouteCard
from game.ui.scenes.pick.run_map import RunMap
from game.ui.steps import Steps
from game.ui.widgets.menu import row

CARD_TOP, CARD_HEIGHT = 280, 514
CARD_WIDTH, BOSS_WIDTH, GAP = 432, 1100, 32


class RouteScene(PickScene):
    """Answers a pick of routes. It shows a card for each, under a map of the run."""

    doing = "route"
    hint_y = 830
    deaf_for = AFTER_FIGHT / 2  # The Enter that took a card may come twice.

    def __init__(self, battle: BattleContext, pick: Pick, next_pick: Action) -> None:
        super().__init__(battle, pick, next_pick)
        content, run = self.content, self.facts.run
        assert run, "only a saved run has routes"
        self._map = RunMap(content, run, self.facts.bracket)
        self._preparation = Steps(chain(super().preparation, *(each.posing for each in self._map.portraits.values())))
        routes = routes_ahead(content, run)
        boss = any(route.plan.boss for route in routes.values())
        kind = BossCard if boss else RouteCard
        self._cards = [kind(content, routes[name], partial(self._choose, name)) for name in pick.options]
        self.heading = f"Round {run.cleared + 1}: boss" if boss else "Choose your route"
        facts = [*_standing(run), "" if boss else self._map.way_to_boss()]
        self.subheading = "   ".join(filter(None, facts))
        self._tier = f"Tier {run.tier}: {tier_rules(content, run.tier).title}" if run.tier else ""
        self.show(row(self._cards, CARD_TOP, BOSS_WIDTH if boss else CARD_WIDTH, CARD_HEIGHT, GAP))

    @property
    def preparation(self) -> Steps:
        return self._preparation

    def _choose(self, route: str) -> Move:
        self.audio.cue("route")
        return self.answer(route)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for card in self._cards:
            card.seconds = self.age

    def draw_body(self) -> None:
        canvas = self.canvas
        canvas.text(self._tier.upper(), (1480, 62), 13, canvas.palette.gold, "right", 690)
        if self.age >= self.deaf_for:
            tops = [(card.rect.centerx, card.rect.y - LIFT * card.lit) for card in self._cards]
            self._map.draw_fork(canvas, tops, tops[self.menu.items.index(self.menu.focus)], self.age)
        self._map.draw(canvas, self.age)


def _standing(run: Run) -> list[str]:
    """Returns the figures that help to choose between a repair, rerolls and risk."""
    cores = " + ".join(f"{entrant.core:.0%}" for entrant in run.entrants[:2])
    rerolls = " + ".join(str(entrant.rerolls) for entrant in run.entrants[:2])
    return [f"Lives {run.lives}", f"Core {cores}", f"Rerolls {rerolls}"]
