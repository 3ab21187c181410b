"""The coming turn of Tactics, played on a copy of the match. It is exact whenever the enemy does as assumed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.collision.shapes import Point, Side
from game.content.specs import Team
from game.content.specs.missions import Medal
from game.content.specs.orders import Order
from game.modes.setup import Outcome
from game.modes.tactics.battle import Battle
from game.pilots.turns.flying import TURN_TICKS
from game.play.match import Match
from game.sim.events import Destroyed, Event, Ricochet, Struck
from game.sim.world import Shot
from game.view.snapshot import snapshot
from game.view.views import Snapshot, UnitView


def battle_of(match: Match) -> Battle:
    if not isinstance(match.mode, Battle):
        raise TypeError(f"{match.info.name} is not played in turns")
    return match.mode


@dataclass(slots=True)
class Track:
    """The flight of one shot within the turn."""

    unit: int
    team: Team
    last_tick: int
    points: list[Point]  # Where it started, each ricochet, and where it ended or has got to.
    spent: bool = False  # If not, it flies on into the next turn.


@dataclass(slots=True)
class Loss:
    """What one side of one unit loses."""

    plate: float = 0.0
    core: float = 0.0
    hits: list[Struck] = field(default_factory=list)


class Preview:
    """Call `advance` until it is done, or `finish`. Whatever has been worked out so far can be drawn."""

    def __init__(self, match: Match, orders: Mapping[int, Order]) -> None:
        """`orders` are for any units, so what-if orders for enemies go here too. All others carry on."""
        self._match = match.copy()
        self._battle = battle_of(self._match)
        self._battle.assume(orders)
        self._flying: dict[int, tuple[Shot, Track]] = {}  # By the shot's id.
        self.orders = self._battle.standing | dict(orders)
        self.frames: list[Snapshot] = []  # By the ticks since the turn began, from 0 to TURN_TICKS.
        self.events: list[Event] = []
        self.paths: defaultdict[int, list[Point]] = defaultdict(list)  # By unit, a point for each frame that it is in.
        self.ghosts: dict[int, UnitView] = {}  # Each unit as the turn ends, or as it is destroyed.
        self.tracks: list[Track] = []
        self.losses: defaultdict[tuple[int, Side], Loss] = defaultdict(Loss)
        self.destroyed: dict[int, int] = {}  # By unit, the frame in which it falls.
        self._note([])

    @property
    def done(self) -> bool:
        return len(self.frames) > TURN_TICKS

    @property
    def outcome(self) -> Outcome | None:
        """If the turn would end the battle."""
        return self._match.outcome

    @property
    def medals(self) -> tuple[Medal, ...]:
        return self._battle.medals

    def advance(self, ticks: int = 1) -> bool:
        """Work out that many more ticks, and return `done`."""
        for _ in range(min(ticks, TURN_TICKS + 1 - len(self.frames))):
            self._note(self._match.tick())
        return self.done

    def finish(self) -> "Preview":
        self.advance(TURN_TICKS)
        return self

    def _note(self, events: Sequence[Event]) -> None:
        tick, match = len(self.frames), self._match
        # Aim lines and warnings cost more than the rules do, and within the turn the preview shows what comes of them.
        frame = snapshot(match.world, match.ticks, {}, self._battle.status(), events, warn=tick in (0, TURN_TICKS))
        self.frames.append(frame)
        self.events += events
        for unit in frame.units:
            self.paths[unit.id].append((unit.x, unit.y))
            self.ghosts[unit.id] = unit
        for event in events:
            if isinstance(event, Struck):
                loss = self.losses[event.target, event.side]
                loss.plate += event.damage - event.core_damage
                loss.core += event.core_damage
                loss.hits.append(event)
            elif isinstance(event, Destroyed):
                self.destroyed[event.unit] = tick
        self._follow_shots(tick, [event for event in events if isinstance(event, Ricochet)])

    def _follow_shots(self, tick: int, ricochets: Sequence[Ricochet]) -> None:
        for ricochet in ricochets:
            if ricochet.shot in self._flying:
                _, track = self._flying[ricochet.shot]
                track.points.insert(-1, ricochet.point)
        for shot in self._match.world.shots:
            if shot.id not in self._flying:
                flown = 1 if tick and not shot.bounces else 0
                start = shot.x - shot.dx * flown, shot.y - shot.dy * flown
                self.tracks.append(Track(shot.owner, shot.team, tick, [start, start]))
                self._flying[shot.id] = shot, self.tracks[-1]
        for shot, track in list(self._flying.values()):
            track.points[-1] = shot.x, shot.y
            track.last_tick, track.spent = tick, shot.life <= 0
            if track.spent:
                del self._flying[shot.id]
