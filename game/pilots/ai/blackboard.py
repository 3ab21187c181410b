"""The records that the parts of the AI share: a pilot's Blackboard, the Situation it is in, and its Plan."""

from dataclasses import dataclass, field
from random import Random

from msgspec import Struct

from game.collision.shapes import Point
from game.content.specs import PilotSpec
from game.pilots.ai.perception import Sighting, Sightings
from game.sim.unit import Unit
from game.sim.world import World


class AimPoint(Struct, frozen=True):
    """An aim point is the spot on an enemy that a pilot shoots at, when that is not simply its centre."""

    unit: int
    offset: Point  # From the enemy's centre.
    radius: float  # Half of how wide the spot looks.
    bank: tuple[Point, float] | None = None  # For a bank shot: a point of the wall's face, and where it faces.
    laser: bool = False  # The line through it is worth a laser charge.
    counter: bool = False  # The laser waits until the enemy locks its aim.


class Waypoint(Struct, frozen=True):
    """A waypoint is the next point on a route round walls. It is kept for a moment, since searching is slow."""

    point: Point
    goal: Point  # The end of the whole route.
    until: int  # The tick at which the route is searched again.


@dataclass(slots=True)
class Plan:
    """A plan says what to do until the next thought, a few ticks on. Only the aim is worked out in between."""

    course: float = 0.0  # The direction in which to move.
    effort: float = 0.0  # From 0, standing still, to 1.
    facing: float | None = None  # The direction in which to point. None aims at the target.
    aim_point: AimPoint | None = None  # What to aim at in place of the target's centre.
    routed: bool = False  # The course is known to be free of walls.
    shoot: bool = False  # Fire once on target.
    fire_blind: bool = False  # Fire whatever the aim.
    charge: bool = False  # Dash once on target.
    dash: bool = False  # Dash whatever the aim.
    laser: bool = False  # For a rival: start its laser's warning.
    falter: bool = False  # For a rival: stall.


@dataclass(slots=True)
class Routine:
    """How far a rival has got in its habit, or its challenger in baiting that habit. Times are world ticks."""

    step: str = ""  # Each habit names its own steps.
    since: int = 0  # When the step began.
    cued_at: int | None = None  # Since when the target has been doing what tempts the rival.
    ready_at: int = 0  # Until then the rival is on its guard.
    course: float = 0.0  # Of a jouster's pass.
    prize: Point = (0.0, 0.0)  # The pickup that it is after.


@dataclass(slots=True)
class Blackboard:
    """A blackboard holds what one pilot remembers between thoughts. `_at` and `_until` fields are world ticks."""

    skill: PilotSpec
    rng: Random
    plan: Plan
    target: int = 0  # A unit's id.
    errand: Point | None = None  # Where a roaming unit is going.
    waypoint: Waypoint | None = None

    # Its mood is drawn by chance and changes every second or two, so that no two pilots fly alike.
    aim_slip: float = 0.0  # Added to every aim.
    orbit: int = 1  # Which way it circles its target: 1 or -1.
    cunning: bool = False  # While this is set, it flanks, dashes out of danger and goes far for pickups.
    mood_until: int = 0

    prey: int = 0  # The enemy whose weak edge it is working toward.
    heeded: tuple[int, ...] = ()  # The enemies whose warnings it has noticed.

    # In a duel.
    routine: Routine = field(default_factory=Routine)
    attacked_at: int = 0  # When it last used its laser or charged.
    rolling: float = 0.0  # The course of a rival that rebounds off walls.
    posted_until: int = 0  # When a sniper leaves the post that is its `errand`.

    # Running away with a stripped front plate.
    retreat_until: int = 0
    no_retreat_until: int = 0

    # Reading the target's curve.
    course_seen: float = 0.0
    course_seen_at: int = -1
    curve: float = 0.0  # Radians a second.

    # Getting unstuck.
    anchor: Point = (0.0, 0.0)  # Where it was when it last made headway.
    anchored_at: int = 0
    escape_course: float = 0.0
    escape_until: int = 0

    # Noticing a lull in the fight.
    target_armor: float = 0.0  # As last seen. A drop shows that the target was hit.
    target_hit_at: int = 0
    restless: bool = False  # Neither it nor its target has been hit for long, so it takes risks to force a fight.


@dataclass(slots=True)
class Situation:
    """A situation holds everything that a tactic may look at during one thought."""

    world: World
    unit: Unit
    board: Blackboard
    seen: Sightings
    target: Sighting
    target_point: Point  # Where the target probably is by now.
    distance: float  # To that point.
    bearing: float  # Of that point.
    visible: bool  # No wall hides the target.
    shootable: bool  # It is visible, or only behind cover that will break.
