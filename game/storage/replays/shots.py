"""Shots as straight runs. A shot that flies straight is stored once, and not once for each tick."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np
from msgspec import Struct, inspect
from msgspec.structs import fields
from numpy.typing import NDArray

from game.storage.replays.columns import ColumnReader, Reading
from game.storage.replays.numbers import STEP_PARTS
from game.storage.replays.splitting import Column
from game.view.views import ShotTable

MOST_SHOTS = 500_000  # In all the ticks of a chunk together.
ROWS_A_STEP = 1500


class StraightRun(Struct, frozen=True, gc=False):
    """The ticks in which one shot flies straight on and does not change. A bounce starts a new run."""

    first: int  # The frame of the chunk in which the run starts.
    frames: int
    x: float
    y: float
    dx: float
    dy: float
    drift_x: float  # How far the last tip is from where the rounded step would put it.
    drift_y: float
    red: int
    damage: float
    straight: int
    banked: int
    look: int
    player: int = 0
    shot: int = 0  # The shot's id.


STRAIGHT_RUNS = inspect.type_info(tuple[StraightRun, ...])
Runs = tuple[NDArray[Any], ...]  # Some runs, as an array for each field of `StraightRun`.
_LENGTH, _RUN = inspect.type_info(int), cast(inspect.StructType, inspect.type_info(StraightRun))
_SHOT = ShotTable().columns.dtype
_COUNT = Column("flights", "whole numbers")
_FIELDS = [
    Column(f"flights.*.{field.name}", "fractions" if field.type is float else "whole numbers")
    for field in fields(StraightRun)
]
_COPIED = ("red", "damage", "straight", "banked", "look", "player", "id")  # Of `ShotTable`: a run's last fields.


def runs_of(tables: Sequence[ShotTable]) -> Iterator[Runs | None]:
    """Finds the runs in the shots of consecutive frames. Each small step of the work yields some of them, or None."""
    packed, rows = bytearray(), 0
    for table in tables:
        packed += table.packed
        if (rows := rows + len(table)) > ROWS_A_STEP:
            rows = 0
            yield None
    if not packed:
        return
    shots, frames = np.frombuffer(packed, _SHOT), np.arange(len(tables)).repeat(list(map(len, tables)))
    ids = shots["id"]
    if len(ids) > ROWS_A_STEP:
        ids = ids - ids.min()
        ids = ids.astype(np.min_scalar_type(ids.max()))  # Small numbers sort several times as fast.
        yield None
    by_id = ids.argsort(kind="stable")
    for start in range(0, len(by_id), ROWS_A_STEP):
        some = by_id[start : start + ROWS_A_STEP]
        yield _runs_among(shots.take(some), frames[some])


def run_columns(found: Sequence[Runs]) -> Iterator[tuple[Column, NDArray[Any]]]:
    """Joins what `runs_of` has found into columns, as if they had been split from one tuple of `StraightRun`."""
    if found:
        yield _COUNT, np.array([sum(len(runs[0]) for runs in found)])
        for column, *pieces in zip(_FIELDS, *found, strict=True):
            yield column, pieces[0] if len(pieces) == 1 else np.concatenate(pieces)


def _runs_among(shots: NDArray[np.void], frame: NDArray[np.intp]) -> Runs:
    # Each shot's rows lie together, in order of time. A row continues a run if it is the row before it, one step on.
    # Every field takes eight bytes, so one subtraction shows which of them have changed.
    changes = _gains(shots.view(np.int64).reshape(len(shots), -1))
    by_name = changes.view(shots.dtype)[:, 0]
    by_name["straight"] -= 1
    by_name["tip"] = abs(_gains(shots["tip"]) - shots["step"][1:]) >= 1 / STEP_PARTS
    edges = np.concatenate(([True], changes.any(axis=1) | (_gains(frame) != 1), [True])).nonzero()[0]
    starts, frames = edges[:-1], _gains(edges)

    head = shots.take(starts)
    tip, step = head["tip"], np.rint(head["step"] * STEP_PARTS) / STEP_PARTS
    drift = shots["tip"][edges[1:] - 1] - tip - step * (frames - 1)
    motion = tip.real, tip.imag, step.real, step.imag, drift.real, drift.imag
    return frame[starts], frames, *motion, *map(head.__getitem__, _COPIED)


def _gains(values: NDArray[Any]) -> NDArray[Any]:
    """Does as `np.diff` does, without the checks that take most of its time on a few shots."""
    gains: NDArray[Any] = values[1:] - values[:-1]
    return gains


def read_shots(reader: ColumnReader, frames: int) -> Reading[list[ShotTable]]:
    """Undoes `run_columns`. There can be a run for every shot in every frame, so none is made an object."""
    (count,) = (yield from reader.read(_LENGTH, _COUNT.name, 1)) if reader.has(_COUNT.name) else [0]
    if count < 1:
        return [ShotTable()] * frames
    runs = []
    for column in (yield from reader.fields(_RUN, f"{_COUNT.name}.*", count)):
        runs.append(np.array(column))
        column.clear()
        yield
    return (yield from tables_of(tuple(runs), frames))


def tables_of(runs: Runs, frames: int) -> Reading[list[ShotTable]]:
    """Undoes `runs_of`. Runs that do not fit in so many frames raise ValueError."""
    first, lasts, x, y, dx, dy, drift_x, drift_y, *rest = runs
    if first.min() < 0 or first.max() >= frames or lasts.min() < 1 or (lasts > frames - first).any():
        raise ValueError("a shot flies outside its chunk")
    if lasts.sum() > MOST_SHOTS:
        raise ValueError(f"it holds more than the limit of {MOST_SHOTS:,} shots")

    # Give each run one row for each of its frames: `which` run it is, and the run's `age`. Then sort them by frame.
    which = np.repeat(np.arange(len(first)), lasts)
    age = np.arange(len(which)) - (lasts.cumsum() - lasts)[which]
    order = np.argsort(first[which] + age, kind="stable")
    which, age = which[order], age[order]
    yield
    step = dx + dy * 1j
    exact_step = step + (drift_x + drift_y * 1j) / np.maximum(lasts - 1, 1)
    shots = np.zeros(len(which), _SHOT)
    shots["tip"], shots["step"] = (x + y * 1j)[which] + exact_step[which] * age, step[which]
    for name, column in zip(_COPIED, rest, strict=True):
        yield
        shots[name] = column[which]
    shots["straight"] += age
    ends = np.searchsorted(first[which] + age, np.arange(1, frames))
    return [ShotTable(part.tobytes()) for part in np.split(shots, ends)]
