"""The mood of the crowd in the stands, which is the game's opinion of the players' flying.

It is worked out from snapshots alone and counts in ticks. So the picture and the sound can each keep a `Mood`, and
will agree, in a live match as in a replay.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from game.collision.shapes import Point
from game.content.constants import DT, FIELD_CENTER, ticks
from game.content.specs import Team
from game.sim.events import CloseCall, Destroyed, NewWorld, PhaseChanged, RoundCleared
from game.view.ratings import GOOD, GREAT, ShotJudge
from game.view.views import Snapshot, UnitView

ReactionKind = Literal["gasp", "cheer", "roar", "groan"]

RESTING, RESTING_AT_A_SET_PIECE = 0.15, 0.35  # The excitement of a crowd that has seen nothing for a while.
SETTLING, HUSHING = 2.5, 0.5  # Seconds in which the excitement and the hush cover most of the way to their goals.
REACTION_TICKS = ticks(1.6)
BETWEEN_GASPS = ticks(4)
NEAR_MISS = 26.0  # How far from a player's hull a shot may pass.
MOST_WATCHED = 450  # Among more shots than this nobody could follow one, and judging them all would slow the frame.
HEAVY_SHOT = 15.0  # Nobody gasps at a shot that does less damage.


class Reaction(NamedTuple):
    """Something that the crowd does all at once."""

    kind: ReactionKind
    strength: float  # From 0 to 1.
    point: Point  # Where the cause of it was.
    team: Team = "blue"  # Whose fans react. In a duel, the other side's fans do not join in a cheer.


class Mood:
    """Feed a mood each tick's snapshot in order, and read its fields."""

    def __init__(self) -> None:
        self.excitement = RESTING  # From 0 to 1.
        self.hush = 0.0  # From 0 to 1. The crowd holds its breath while one hit could end a player or a boss.
        self.divided = False  # Each side has its own fans, as in a duel or a bout of Versus.
        self.favor = 0.0  # In a divided crowd, from -1 when all back red to 1 when all back blue.
        self.reaction: Reaction | None = None  # The one that is going on.
        self._judge = ShotJudge()
        self._players: list[int] = []  # Of the tick before, since one who is destroyed is gone from this one.
        self._age = 0  # Of the reaction, in ticks.
        self._since_gasp = BETWEEN_GASPS

    @property
    def progress(self) -> float:
        """The share of the reaction's time that has passed."""
        return min(1.0, self._age / REACTION_TICKS)

    def feed(self, snapshot: Snapshot) -> Reaction | None:
        """Returns the reaction that begins in this tick, if one does."""
        self._age += 1
        self._since_gasp += 1
        if self._age >= REACTION_TICKS or any(isinstance(event, NewWorld) for event in snapshot.events):
            self.reaction = None
        players = [unit for unit in snapshot.units if unit.player]
        self.divided = snapshot.status.duel is not None or snapshot.status.wins is not None
        resting = RESTING_AT_A_SET_PIECE if snapshot.set_piece else RESTING
        self.excitement += (resting - self.excitement) * DT / SETTLING
        self.hush += (_is_tense(snapshot, players) - self.hush) * DT / HUSHING
        self.favor += ((_lead(snapshot, players) if self.divided else 0.0) - self.favor) * DT / SETTLING

        causes = list(_verdicts(snapshot, self.divided, self._players))
        self._players = [unit.id for unit in players]
        can_follow = len(snapshot.shots) <= MOST_WATCHED
        for shot in self._judge.feed(snapshot) if can_follow else ():
            if (rating := shot.rating) >= GOOD:
                team: Team = "red" if self.divided and shot.hit.team == "blue" else "blue"
                causes.append(Reaction("roar" if rating >= GREAT else "cheer", rating, shot.hit.point, team))
        if can_follow and self._since_gasp >= BETWEEN_GASPS:
            causes += [Reaction("gasp", 0.5, point) for point in _near_misses(snapshot, players)]
        new = max(causes, key=lambda reaction: reaction.strength, default=None)
        # A reaction weakens as it goes on, and only a stronger one cuts it short.
        if new is None or (self.reaction and new.strength <= self.reaction.strength * (1.2 - self.progress)):
            return None
        self.reaction, self._age = new, 0
        if new.kind == "gasp":
            self._since_gasp = 0
        elif new.kind != "groan":
            self.excitement += (1 - self.excitement) * new.strength * 0.8
            self.hush *= 1 - new.strength
        return new


def _verdicts(snapshot: Snapshot, divided: bool, players: Sequence[int]) -> Iterator[Reaction]:
    """Yields what the crowd makes of each entrance, victory and defeat of this tick."""
    duel = snapshot.status.duel
    for event in snapshot.events:
        if isinstance(event, RoundCleared):
            yield Reaction("cheer", 0.7, FIELD_CENTER)
        elif isinstance(event, NewWorld) and snapshot.set_piece:
            yield Reaction("cheer", 0.6, FIELD_CENTER)
        elif isinstance(event, PhaseChanged):
            yield Reaction("cheer", 0.6, event.point)
        elif not isinstance(event, Destroyed) or event.blow is None:
            continue
        elif event.boss or (duel and any(rival.unit == event.unit for rival in duel.rivals)):
            yield Reaction("roar", 1.0, event.point)
        elif event.unit in players and divided:
            yield Reaction("roar", 0.9, event.point, "red" if event.team == "blue" else "blue")
        elif event.unit in players:
            yield Reaction("groan", 0.8, event.point)


def _near_misses(snapshot: Snapshot, players: Sequence[UnitView]) -> Iterator[Point]:
    """Yields the place of each player who has just been missed by a hair."""
    yield from (event.point for event in snapshot.events if isinstance(event, CloseCall))
    if not (players and snapshot.shots):
        return
    shots = snapshot.shots.columns
    for unit in players:
        center, reach = complex(unit.x, unit.y), math.hypot(unit.half_length, unit.half_width) + NEAR_MISS
        near = (np.abs(shots["tip"] - center) < reach).nonzero()[0].tolist() if unit.since_hit > ticks(0.3) else []
        for tip, step, red, damage, *_ in map(shots.item, near):
            leaving = ((tip - center) * step.conjugate()).real > 0  # A shot that is still closing may yet hit.
            if leaving and damage >= HEAVY_SHOT and red != (unit.team == "red"):
                yield unit.x, unit.y
                break


def _is_tense(snapshot: Snapshot, players: Sequence[UnitView]) -> bool:
    boss_health = snapshot.boss_health
    return any(unit.core_is_low for unit in players) or (boss_health is not None and boss_health < 0.08)


def _lead(snapshot: Snapshot, players: Sequence[UnitView]) -> float:
    """Returns how far blue is ahead in a duel or a bout of Versus, from -1 to 1."""
    duel = snapshot.status.duel
    red = [rival.core for rival in duel.rivals] if duel else [unit.core for unit in players if unit.team == "red"]
    return max((unit.core for unit in players if unit.team == "blue"), default=0.0) - max(red, default=0.0)
