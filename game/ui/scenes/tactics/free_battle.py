"""Setting up a free battle: an opponent, an arena, and squads bought from one budget."""

from functools import partial
from random import Random

from msgspec.structs import replace
from pygame import FRect

from game.content.specs import Team
from game.content.specs.missions import MAX_SQUAD
from game.modes.setup import Seat
from game.modes.tactics.setup import PLAYER, BattleSetup, buy_squad, cost_of
from game.ui.gfx.color import fade
from game.ui.navigation import Move
from game.ui.scenes.battle.starting import start_in_turns
from game.ui.scenes.common.menu import LEFT, MenuScene
from game.ui.scenes.common.services import Services
from game.ui.scenes.setup.base import ArenaChoice, in_words
from game.ui.widgets.items import Button, Choice, draw_panel
from game.ui.widgets.menu import column
from game.ui.widgets.pictures import draw_arena_map, draw_hull

FRIEND = "p2"
OPPONENTS = {"rookie": "Rookie", "veteran": "Veteran", "ace": "Ace", FRIEND: "A friend"}
EMPTY = ""
COLUMNS: dict[Team, float] = {"blue": 660, "red": 1085}
COLUMN_WIDTH, SLOTS_TOP = 395, 440


class FreeBattleScene(MenuScene):
    """Lets the player choose both squads, which start out bought at random."""

    heading = "Free battle"
    subheading = "Each side buys up to five hulls from the same budget."

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services = services
        self._market = market = services.content.market
        self._rng = Random(services.new_seed())
        budgets = {points: f"{name}, {points}" for name, points in market.budgets.items()}
        hulls = {name: f"{services.content.units[name].title} {cost}" for name, cost in market.costs.items()}
        hint = "Three levels of computer, or a friend at this screen: you take turns to look away."
        self._opponent = Choice("Opponent", OPPONENTS, "rookie", hint=hint)
        if services.party.host:
            self._opponent = Choice(
                "Opponent", {FRIEND: "Your guest"}, FRIEND, hint="They see both squads in the lobby."
            )
        self._budget = Choice("Budget", budgets, list(budgets)[len(budgets) // 2], lambda _: self._buy_both())
        self._arena = ArenaChoice(services.content, services.store, "pillars")
        self._slots = {
            team: [Choice(f"{team} {slot + 1}", {EMPTY: "-"} | hulls, EMPTY) for slot in range(MAX_SQUAD)]
            for team in COLUMNS
        }
        self._buy_both()
        launch = Button("Launch", self._launch, primary=True)
        buttons = [launch, Button("Other squads", self._buy_both, "Buy both at random."), Button("Back", self.back)]
        items = column([self._opponent, self._budget, self._arena], LEFT, 160, 510)
        items += column(buttons, LEFT, SLOTS_TOP + 124, 510)
        for team, x in COLUMNS.items():
            items += column(self._slots[team], x, SLOTS_TOP, COLUMN_WIDTH)
        self.show(items, launch)

    def enter(self) -> None:
        super().enter()
        self._arena.reread(self._services)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._arena.read_more()
        if self._services.party.host:
            units = self._services.content.units
            squads: dict[str, str] = {
                team: ", ".join(units[hull].title for hull in self._squad(team)) for team in COLUMNS
            }
            self._services.party.show_choices(in_words([self._budget, self._arena]) | squads)

    def hint(self) -> str:
        return self._fault() or super().hint()

    def draw_body(self) -> None:
        canvas, units = self.canvas, self._services.content.units
        arena = replace(self._arena.value, pickups=())  # None drop in Tactics.
        draw_arena_map(canvas, arena, (LEFT, 352, 510, 196))
        for team, x in COLUMNS.items():
            rect, squad, color = FRect(x, 160, COLUMN_WIDTH, 264), self._squad(team), canvas.palette.team(team)
            cost, budget = cost_of(self._market, squad), self._budget.value
            draw_panel(canvas, rect, fade(color, 0.6))
            who = "You" if team == "blue" else self._opponent.titles[self._opponent.value]
            canvas.text(who.upper(), (x + 24, 194), 18, color)
            ink = canvas.palette.danger if cost > budget else canvas.palette.text
            canvas.text(f"{cost} OF {budget}", (rect.right - 24, 194), 18, ink, "right")
            for place, hull in enumerate(squad):
                center = x + 76 + 122 * (place % 3), 274 + 94 * (place // 3)
                draw_hull(canvas, units[hull], team, center, 0.95, 0.0, self.age)

    def _squad(self, team: Team) -> list[str]:
        return [slot.value for slot in self._slots[team] if slot.value != EMPTY]

    def _buy_both(self) -> None:
        buy = partial(buy_squad, self._market, self._budget.value, self._rng)
        for slots in self._slots.values():
            for slot, hull in zip(slots, buy() + [EMPTY] * MAX_SQUAD, strict=False):
                slot.value = hull

    def _fault(self) -> str:
        """Says why the battle cannot be launched, if it cannot."""
        for team in COLUMNS:
            if not self._squad(team):
                return f"The {team} squad needs at least one hull."
            if (over := cost_of(self._market, self._squad(team)) - self._budget.value) > 0:
                return f"The {team} squad is {over} over the budget."
        return ""

    def _launch(self) -> Move | None:
        if self._fault():
            self.audio.cue("denied")
            return None
        setup = BattleSetup(
            blue=tuple(Seat(hull, PLAYER) for hull in self._squad("blue")),
            red=tuple(Seat(hull, self._opponent.value) for hull in self._squad("red")),
            arena=self._arena.value,
            seed=self._services.new_seed(),
        )
        return start_in_turns(self._services, setup)
