"""The coming turn of Tactics, played on a copy of the match. It is exact whenever the enemy does as assumed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.collision.shapes import Point, Side
from game.content.specs import Team
from game.content.specs.missions import Medal
from game.content.specs.orders import Order
from game.modes.setup import Outcome
from game.pilots.turns.flying import TURN_TICKS
from game.play.match import Match, battle_of
from game.sim.events import Destroyed, Event, Fired, Ricochet, Struck, Warned
from game.sim.unit import Unit
from game.sim.world import Shot
from game.view.snapshot import snapshot
from game.view.views import Snapshot, UnitView


@dataclass(slots=True)
class ShotTrack:
    """The flight of one shot within the turn."""

    unit: int
    team: Team
    points: list[Point]  # Where it started, each ricochet, and where it ended or has got to.
    spent: bool = False  # A shot that is not spent flies on into the next turn.


@dataclass(slots=True)
class Loss:
    """The damage that one side of one unit takes in the turn."""

    plate: float = 0.0
    core: float = 0.0
    hits: list[Struck] = field(default_factory=list)


class Preview:
    """Plays one turn with the real rules, and notes the paths, shots and damage for the planner to draw.

    A turn can take longer than a frame to work out, so call `advance` a little in each frame, or else `finish`.
    """

    def __init__(self, match: Match, orders: Mapping[int, Order]) -> None:
        """`orders` may include guesses for enemies. A unit that is left out carries on as before."""
        self._match = match.copy()
        self._battle = battle_of(self._match)
        self._battle.assume(orders)
        self._flying: dict[int, tuple[Shot, ShotTrack]] = {}  # By the shot's id.
        self.orders = self._battle.standing | dict(orders)
        self.frames: list[Snapshot] = []  # By the ticks since the turn began, from 0 to TURN_TICKS.
        self.events: list[Event] = []
        self.paths: defaultdict[int, list[Point]] = defaultdict(list)  # By unit, a point for each frame that it is in.
        self.ghosts: dict[int, UnitView] = {}  # Each unit as the turn ends, or as it is destroyed.
        self.tracks: list[ShotTrack] = []
        self.losses: defaultdict[tuple[int, Side], Loss] = defaultdict(Loss)
        self.destroyed: dict[int, int] = {}  # By unit, the frame in which it falls.
        self._note([])

    @property
    def done(self) -> bool:
        return len(self.frames) > TURN_TICKS

    @property
    def outcome(self) -> Outcome | None:
        """The result, if this turn would end the battle."""
        return self._match.outcome

    @property
    def medals(self) -> tuple[Medal, ...]:
        return self._battle.medals

    def advance(self, ticks: int = 1) -> bool:
        """Works out that many more ticks, and returns `done`."""
        for _ in range(min(ticks, TURN_TICKS + 1 - len(self.frames))):
            self._note(self._match.tick())
        return self.done

    def finish(self) -> "Preview":
        self.advance(TURN_TICKS)
        return self

    def _note(self, events: Sequence[Event]) -> None:
        tick, match = len(self.frames), self._match
        # Aim lines and warnings cost more to work out than the tick itself, so only the first and last frames get them.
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
                self.tracks.append(ShotTrack(shot.owner, shot.team, [start, start]))
                self._flying[shot.id] = shot, self.tracks[-1]
        for shot, track in list(self._flying.values()):
            track.points[-1] = shot.x, shot.y
            track.spent = shot.life <= 0
            if track.spent:
                del self._flying[shot.id]


def why_no_shot(preview: Preview, unit: Unit) -> str:
    """Says in a few words why an order to fire gives no shot, if it gives none. `unit` is as the turn begins."""
    order = preview.orders.get(unit.id)
    if order is None or order.action not in ("fire", "laser"):
        return ""
    events = [each for each in preview.events if isinstance(each, Fired | Warned | Struck) and each.unit == unit.id]
    if any(beam.unit == unit.id for frame in preview.frames for beam in frame.beams):
        return ""
    if volleys := [event for event in events if isinstance(event, Fired)]:
        # A shot that ends in the tick in which it is fired leaves no line.
        seen = any(track.unit == unit.id for track in preview.tracks) or any(isinstance(e, Struck) for e in events)
        return "" if seen or not any(volley.shots for volley in volleys) else "its gun is against a wall"
    guns = [gun for gun in unit.guns if gun.mount.trigger == order.action]
    if not guns:
        return "it has no laser" if order.action == "laser" else "it has only a laser" if unit.guns else "it has no gun"
    if order.action == "laser" and not unit.laser.charges:
        return "its laser has no charge"
    if unit.id in preview.destroyed:
        return "it is destroyed first"
    if order.target in preview.destroyed:
        return "its target is destroyed first"
    if preview.outcome:
        return "the battle ends first"
    if any(isinstance(event, Warned) for event in events) or any(gun.stage == "warning" for gun in guns):
        return "its gun fires next turn"
    if order.action == "laser" or all(gun.left >= len(preview.frames) for gun in guns):
        return "its gun is still cooling"
    if order.target and not any(each.team != unit.team and not each.is_fodder for each in preview.frames[0].units):
        return "it has no target"
    return "it tracks too slowly to take aim" if order.target else "it is still turning to its facing"
