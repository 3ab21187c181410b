"""Flies the reported shots on to the present. A shot flies straight, so this guess is nearly always right."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.collision.batch import first_hits
from game.content.specs import Traits
from game.sim.events import Ricochet
from game.sim.world import Shot, World
from game.view.forecast import shot_path
from game.view.views import ShotTable, Snapshot, UnitView

MOST_BANKS = 30  # In one tick. In a crowd, any more are left out until the host reports that they have bounced.
MOST_BOUNCES = 3


class ShotsInFlight:
    """The shots of the newest report, in one world."""

    def __init__(self, world: World) -> None:
        """`world` has the walls."""
        self._world = world
        self._reported = ShotTable()
        self._ricochets: Counter[int] = Counter()  # By the shot's id. A shot has only so many in it.

    def learn(self, snapshots: Sequence[Snapshot]) -> None:
        self._reported = snapshots[-1].shots
        self._ricochets.update(event.shot for each in snapshots for event in each.events if isinstance(event, Ricochet))
        flying = set(self._reported.columns["id"].tolist())
        self._ricochets = Counter({shot: count for shot, count in self._ricochets.items() if shot in flying})

    def flown_on(self, lead: int, late: int, predicted: ShotTable, units: Sequence[UnitView], player: int) -> ShotTable:
        """Returns the reported shots `lead` ticks on, with the predicted ones, less all that would have hit.

        The host has given this player's shots a start of `late` ticks, so those are flown on by that much less.
        """
        shots = ShotTable(self._reported.packed + predicted.packed).columns.copy()
        if not len(shots):
            return ShotTable()
        reported = shots[: len(self._reported)]
        leads = np.full(len(shots), lead)
        ahead = leads[: len(reported)]
        ahead[reported["player"] == player] = max(lead - late, 0)
        reported["tip"] += reported["step"] * ahead
        reported["straight"] += ahead
        met = self._first_met(shots, leads, units)
        flying = met < 0
        at_walls = np.flatnonzero(~flying[: len(reported)] & (met[: len(reported)] < len(self._world.walls)))
        for index in at_walls[:MOST_BANKS]:
            flying[index] = self._bank(shots[index], int(leads[index]), player)
        return ShotTable(shots[flying].tobytes())

    def _first_met(
        self, shots: NDArray[np.void], leads: NDArray[np.int_], units: Sequence[UnitView]
    ) -> NDArray[np.intp]:
        """Finds what each shot meets on the part of its way that is guessed. Walls count from 0, and then units."""
        walls = [wall.box for wall in self._world.walls]
        boxes = [(*box.center, *box.half_size, box.angle) for box in walls]
        boxes += [(unit.x, unit.y, unit.half_length, unit.half_width, unit.angle) for unit in units]
        sides = np.array([-1] * len(walls) + [unit.team == "red" for unit in units])
        # The way starts a little late, or a shot would meet the wall that it has just left.
        starts = shots["tip"] - shots["step"] * (np.minimum(shots["straight"], leads) - 0.1).clip(0)
        start_rows, end_rows = (np.column_stack((points.real, points.imag)) for points in (starts, shots["tip"]))
        met, _ = first_hits(
            start_rows, end_rows, np.array(boxes), ignore=lambda shot, box: shots["red"][shot] == sides[box]
        )
        return met

    def _bank(self, row: np.void, lead: int, player: int) -> bool:
        """Asks the rules whether a shot comes off the wall that it meets. If it does, this moves its row there."""
        own = self._world.units[0].traits if row["player"] == player and self._world.units else Traits()
        start, step = complex(row["tip"] - row["step"] * lead), complex(row["step"])
        shot = Shot(start.real, start.imag, step.real, step.imag, 0, "red" if row["red"] else "blue", "", 0, own, lead)
        shot.ricochets = self._ricochets[int(row["id"])]
        line = shot_path(self._world, shot, MOST_BOUNCES, hulls=False)
        if line.ends_on or not line.bounce:
            return False
        row["tip"], row["step"] = complex(*line.path[-1]), complex(shot.dx, shot.dy)
        row["straight"] = abs(row["tip"] - complex(*line.path[-2])) // abs(step)
        return True
