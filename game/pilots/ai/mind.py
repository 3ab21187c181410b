"""What a pilot remembers, what it is looking at, and what it has decided."""

from dataclasses import dataclass
from random import Random

from game.collision.shapes import Point
from game.content.specs import PilotSpec
from game.pilots.ai.perception import Scene, Sighting
from game.sim.world import Unit, World


@dataclass(slots=True)
class Plan:
    """Good until the next thought, a few ticks on. Aim is worked out afresh every tick."""

    course: float = 0.0
    effort: float = 0.0  # 0 stands still.
    facing: float | None = None  # None tracks the target.
    routed: bool = False  # The course is known to be free of walls.
    shoot: bool = False  # Once on target.
    trigger: bool = False  # Whatever the aim.
    charge: bool = False  # Dash, once on target.
    dash: bool = False


@dataclass(slots=True)
class Mind:
    skill: PilotSpec
    rng: Random
    plan: Plan
    target: int = 0
    aim_slip: float = 0.0
    orbit: int = 1  # Which way it circles.
    sharp: bool = False  # For now, it plays with cunning.
    mood_until: int = 0
    break_until: int = 0  # It is breaking off until this tick.
    break_again: int = 0
    errand: Point | None = None
    anchor: Point = (0.0, 0.0)  # Where it was when it last made headway.
    anchored_at: int = 0
    escape: float = 0.0
    escape_until: int = 0
    target_armor: float = 0.0  # As last seen. A drop shows that the target was hit.
    last_hit_at: int = 0  # When it or its target was last hit.
    restless: bool = False  # Neither has been hit for a long while, so it takes risks to force a fight.


@dataclass(slots=True)
class Situation:
    world: World
    unit: Unit
    mind: Mind
    scene: Scene
    target: Sighting
    point: Point  # Where the target probably is by now.
    distance: float
    bearing: float
    visible: bool
    shootable: bool  # Visible, or only behind cover that will break.
