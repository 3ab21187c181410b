"""Shots as flights. One that flies straight is stored once, and not once for each tick."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from game.view.views import ShotTable

MOST_SHOTS = 500_000  # In all the ticks of a chunk together.


class Flight(Struct, frozen=True, gc=False):
    first: int  # The frame of the chunk in which it starts.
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


STEP_PARTS = 64  # Of a field unit, to which a shot's step is rounded.


def flights_of(tables: Sequence[ShotTable]) -> list[Flight]:
    """Shots have no ids, but a straight one keeps its step and the point that it came from."""
    shots = ShotTable(b"".join(table.packed for table in tables)).columns
    if not len(shots):
        return []
    frame = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    source, born = np.round(shots["tip"] - shots["step"] * shots["straight"], 2), frame - shots["straight"]
    order = np.lexsort((source.real + source.imag * np.pi + shots["step"].real, born))
    shots, frame, source = shots[order], frame[order], source[order]
    goes_on = (np.diff(frame) == 1) & (np.diff(shots["straight"]) == 1) & (source[1:] == source[:-1])
    for name in ("step", "red", "damage", "banked", "look"):
        goes_on &= shots[name][1:] == shots[name][:-1]
    starts = np.flatnonzero(np.concatenate(([True], ~goes_on)))
    frames = np.diff(starts, append=len(shots))
    # In the order of their first sight, so that a curving shot's short flights follow one another.
    seen = np.lexsort((order[starts], born[order][starts]))
    starts, frames = starts[seen], frames[seen]
    head = shots[starts]
    tip, step = head["tip"], np.round(head["step"] * STEP_PARTS) / STEP_PARTS
    drift = shots["tip"][starts + frames - 1] - tip - step * (frames - 1)
    columns = [frame[starts], frames, tip.real, tip.imag, step.real, step.imag, drift.real, drift.imag]
    columns += [head[name] for name in ("red", "damage", "straight", "banked", "look")]
    return list(map(Flight, *(column.tolist() for column in columns)))


def tables_of(flights: Sequence[Flight], frames: int) -> list[ShotTable]:
    """Raises ValueError."""
    if not flights:
        return [ShotTable()] * frames
    first, lasts, x, y, dx, dy, drift_x, drift_y, *rest = map(np.array, zip(*map(astuple, flights), strict=True))
    if first.min() < 0 or first.max() >= frames or lasts.min() < 1 or (lasts > frames - first).any():
        raise ValueError("a shot flies outside its chunk")
    if lasts.sum() > MOST_SHOTS:
        raise ValueError(f"it holds more than the limit of {MOST_SHOTS:,} shots")
    which = np.repeat(np.arange(len(flights)), lasts)
    age = np.arange(len(which)) - (lasts.cumsum() - lasts)[which]
    order = np.argsort(first[which] + age, kind="stable")
    which, age = which[order], age[order]
    step = dx + dy * 1j
    exact_step = step + (drift_x + drift_y * 1j) / np.maximum(lasts - 1, 1)
    shots = np.zeros(len(which), ShotTable().columns.dtype)
    shots["tip"], shots["step"] = (x + y * 1j)[which] + exact_step[which] * age, step[which]
    for name, column in zip(("red", "damage", "straight", "banked", "look"), rest, strict=True):
        shots[name] = column[which]
    shots["straight"] += age
    ends = np.searchsorted(first[which] + age, np.arange(1, frames))
    return [ShotTable(part.tobytes()) for part in np.split(shots, ends)]
