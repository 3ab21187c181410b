"""The sounds of getting somewhere, which no event tells: they are found by comparing a snapshot with the last."""

from collections.abc import Iterator
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.constants import ticks
from game.sim.events import RoundStarted
from game.view.views import Snapshot, Status

RETURNED_BELOW = 0.9  # A dash that is ready one tick after it was less ready than this was given back.
GOAL_NOTES = 8  # On the way through one task.
CHAIN_BREAK = ticks(1.5)
CHAIN_BEAT = 4  # Ticks. Kills closer together than this share a note.
CHAIN_NOTES = 10
CHAIN_TURN = 4  # A long chain goes round the top few notes, since one note over and over would nag.


class Heard(NamedTuple):
    effect: str
    place: Point | None = None
    gain: float = 1.0
    rise: float = 0.0  # How far up its scale it plays, from 0 to 1.


class Chain:
    """Kills in quick succession climb a scale."""

    def __init__(self) -> None:
        self._note = 0
        self._tick = -CHAIN_BREAK

    def rise(self, tick: int) -> float:
        """For a kill in this tick."""
        waited = tick - self._tick
        if not 0 <= waited < CHAIN_BREAK:
            self._note, self._tick = 0, tick
        elif waited >= CHAIN_BEAT:
            self._note += 1 if self._note < CHAIN_NOTES - 1 else 1 - CHAIN_TURN
            self._tick = tick
        return self._note / (CHAIN_NOTES - 1)


def progress(before: Snapshot, now: Snapshot) -> Iterator[Heard]:
    if now.tick != before.tick + 1 or any(isinstance(event, RoundStarted) for event in now.events):
        return  # They are of different worlds.
    yield from _of_round(before.status, now.status)
    waiting = {unit.id: unit.gauges.dash for unit in before.units if unit.player and unit.gauges.dash < 1}
    for unit in now.units:
        if unit.id in waiting and unit.gauges.dash >= 1:
            yield Heard("dash_returned" if waiting[unit.id] < RETURNED_BELOW else "dash_ready", (unit.x, unit.y))
    if (boss := now.boss) and not now.boss_health and before.boss_health:
        yield Heard("boss_dying", (boss.x, boss.y))


def _of_round(before: Status, now: Status) -> Iterator[Heard]:
    if now.multiplier > before.multiplier:
        yield Heard("multiplier", rise=1 - 2 / now.multiplier)
    if before.waves and now.waves and now.waves[0] > before.waves[0] > 0:
        yield Heard("final_wave" if now.waves[0] == now.waves[1] else "wave")
    if before.twist and now.twist:
        if int(now.twist.done) > int(before.twist.done):
            yield Heard("goal")
        elif int(now.twist.done * GOAL_NOTES) > int(before.twist.done * GOAL_NOTES):
            yield Heard("goal_progress", rise=now.twist.done % 1)
