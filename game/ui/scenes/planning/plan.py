"""The orders that a person is working on. This file knows nothing of the window."""

from collections.abc import Iterator
from time import perf_counter

from game.collision.shapes import Point
from game.content.specs import Team
from game.content.specs.orders import Order, Orders
from game.pilots.turns.flying import TURN_TICKS
from game.play.preview import Preview
from game.play.sandbox import Sandbox, flat_out, path_ends
from game.sim.unit import Unit


class TurnPlan:
    """One player's orders for one turn, with their history and their preview.

    A preview can take several frames to work out, so `work` is called in each frame, and the last finished preview
    stays on screen meanwhile. Enemies can be given orders too. Those are guesses, and change only the preview.
    """

    def __init__(self, sandbox: Sandbox, player: int, team: Team) -> None:
        self.sandbox = sandbox
        self.player = player
        self.team = team
        self.squad = self.sandbox.squad_of(player)
        # A unit keeps its number, and so its key, when another falls.
        self.numbers = {unit: number for number, unit in enumerate(self.sandbox.rosters[player], 1)}
        self.units = {unit.id: unit for unit in sandbox.world.units if unit.id in self.sandbox.standing}
        self.enemies = [unit.id for unit in self.units.values() if unit.team != self.team]
        self.selected = self.squad[0]
        self.orders: Orders = dict(self.sandbox.standing)  # By unit, the enemies included.
        self.moment = 0.0  # The tick of the preview that is shown.
        self.reach: list[Point] = []  # The outline of where the selected unit can get to.
        self.expected: Order | None = None  # What a held key will give next. Its preview is made ahead of time.
        self._preview = sandbox.preview(self.orders)
        self.present = self._preview.frames[0]
        self._coming: Preview | None = None  # The unfinished preview of the latest orders.
        self._ahead: Preview | None = None  # The preview of the expected order.
        self._history: list[tuple[int, Orders]] = []
        self._same_gesture = False
        self._reach_of: tuple[int, Order] | None = None
        self._ends_found: list[Point] = []
        self._ends_to_find: Iterator[Point] | None = None

    @property
    def has_preview(self) -> bool:
        """Whether `preview` can be had without a wait, which is so after the first few frames."""
        return self._preview.done

    @property
    def preview(self) -> Preview:
        """It is finished, but perhaps one change behind."""
        return self._preview.finish()

    @property
    def unit(self) -> Unit:
        return self.units[self.selected]

    @property
    def order(self) -> Order:
        return self.orders[self.selected]

    @property
    def what_if(self) -> bool:
        """Whether the selected unit is an enemy, whose order is only a guess."""
        return self.selected not in self.squad

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def own_orders(self) -> Orders:
        return {unit: self.orders[unit] for unit in self.squad}

    def is_changed(self, unit: int) -> bool:
        return self.orders[unit] != self.sandbox.standing[unit]

    def lesson(self) -> str:
        return "" if self.what_if else self.sandbox.prompt(self.preview, self.selected)

    def select(self, unit: int) -> None:
        if unit != self.selected:
            self.selected, self.reach, self._reach_of = unit, [], None
            self.begin_gesture()

    def select_number(self, number: int) -> None:
        self.select(next((unit for unit in self.squad if self.numbers[unit] == number), self.selected))

    def select_next(self, ring: list[int], step: int = 1) -> None:
        if ring:
            self.select(ring[(ring.index(self.selected) + step) % len(ring)] if self.selected in ring else ring[0])

    def begin_gesture(self) -> None:
        """Starts a new step of undo. All the changes of one drag, or of one held key, are undone together."""
        self._same_gesture = False

    def give(self, order: Order) -> bool:
        """Gives the selected unit an order, and returns whether that changed anything."""
        if order == self.order:
            return False
        if not self._same_gesture:
            self._history.append((self.selected, self.orders))
        self.orders, self._same_gesture = self.orders | {self.selected: order}, True
        return True

    def undo(self) -> bool:
        if not self._history:
            return False
        unit, self.orders = self._history.pop()
        self.select(unit)
        self.begin_gesture()
        return True

    def scrub_to(self, tick: float) -> None:
        self.moment = min(max(tick, 0.0), TURN_TICKS)

    def work(self, until: float) -> bool:
        """Updates the previews and then the reach, until that `perf_counter`. Returns whether all are up to date."""
        while perf_counter() < until:
            if not (self._work_on_preview() or self._work_ahead() or self._work_on_reach()):
                return True
        return False

    def _work_on_preview(self) -> bool:
        if not self.has_preview:
            self._preview.advance()
            return True
        # A preview that is under way is finished first. Starting afresh at each change would show nothing in a drag.
        if self._coming is None:
            if self.preview.orders == self.orders:
                return False
            self._coming, self._ahead = self._preview_of(self.orders), None
        if self._coming.advance():
            self._preview, self._coming = self._coming, None
        return True

    def _work_ahead(self) -> bool:
        if self.expected is None or self.expected == self.order:
            return False
        self._ahead = self._preview_of(self.orders | {self.selected: self.expected})
        return not self._ahead.advance()

    def _preview_of(self, orders: Orders) -> Preview:
        return self._ahead if self._ahead and self._ahead.orders == orders else self.sandbox.preview(orders)

    def _work_on_reach(self) -> bool:
        world = self.sandbox.world
        wanted = self.selected, flat_out(world, self.unit, self.order)
        if wanted != self._reach_of:
            self._reach_of, self._ends_found, self._ends_to_find = wanted, [], path_ends(world, *wanted)
        if self._ends_to_find is None:
            return False
        if end := next(self._ends_to_find, None):
            self._ends_found.append(end)
        else:
            self.reach, self._ends_to_find = self._ends_found, None
        return True
