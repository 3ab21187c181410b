"""Flight school: short lessons, each passed by doing the thing. Nothing here can be failed.

A lesson is a few tasks. Tasks hold functions but no state, and the mode's place among them is two numbers, so the
school can be copied like any other match.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import ticks
from game.content.specs import Content, Plates, Traits, UnitSpec
from game.content.specs.cards import DeviceSpec
from game.modes.base import Mode
from game.modes.info import ModeInfo
from game.modes.placing import enemies_left, place
from game.modes.setup import Entrant, Setup
from game.modes.squad import Squad
from game.sim.combat.angles import fill_meter
from game.sim.combat.damage import scuttle
from game.sim.combat.stalls import ticks_open
from game.sim.events import Announced, Caught, Dashed, Destroyed, Event, Struck
from game.sim.spawning.arrivals import announce
from game.sim.spawning.units import blueprint_of, repair
from game.sim.unit import Cause
from game.sim.world import Device, World
from game.view.views import MarkerView, Status

GOAL_RADIUS = 70.0
STOUT_PLATE = 2000.0  # A plate this thick is far quicker to fly round than to shoot through.
ONLY_THE_REAR = Plates(front=STOUT_PLATE, right=STOUT_PLATE, rear=10, left=STOUT_PLATE)
THICK_FLANKS = Plates(front=STOUT_PLATE, right=300, rear=10, left=300)  # They outlast a few stray banks.
BANK_RING, LASER_RING = (460.0, 460.0), (760.0, 260.0)
GUNSHIP_TURN_RATE = 60.0  # Slow enough for a beginner to fly round.
GENTLE = Traits(lock_time=0.5, damage=-0.7, plates=-0.3, core=-0.3, fire_rate=-0.3)
LONG_STALL = 5.0  # Seconds. A beginner has to read the prompt, and then fly round.
BLADE = DeviceSpec(name="blade", shape="blade", radius=24, motion="orbit", distance=110, speed=260, cuts=60)
BLADES = 2

PAUSE = ticks(1.0)  # Between two lessons.


@dataclass(frozen=True)
class Task:
    """One thing that the pupil is asked to do, and how to tell from the world and its events that it is done."""

    prompt: str
    is_done: Callable[[World, Sequence[Event]], bool]
    set_up: Callable[[World], None] | None = None  # Runs once, as the task begins.
    keep_up: Callable[[World], None] | None = None  # Runs in every tick that leaves it undone.
    twin_stick_prompt: str = ""
    goal: Point | None = None  # A ring on the floor.


def _fly_to(goal: Point, prompt: str) -> Task:
    def arrived(world: World, _events: Sequence[Event]) -> bool:
        return any(math.dist(unit.box.center, goal) < GOAL_RADIUS for unit in world.units)

    return Task(prompt, arrived, twin_stick_prompt="Move with {move} to fly to the ring.", goal=goal)


def _dashed(_world: World, events: Sequence[Event]) -> bool:
    return any(isinstance(event, Dashed) for event in events)


def _cleared(world: World, _events: Sequence[Event]) -> bool:
    return not enemies_left(world)


def _fatal_blows(events: Sequence[Event]) -> list[Struck]:
    return [event.blow for event in events if isinstance(event, Destroyed) and event.team == "red" and event.blow]


def _killed_by_a_bank(_world: World, events: Sequence[Event]) -> bool:
    return any(blow.kind == "bank" for blow in _fatal_blows(events))


def _made_it_miss(world: World, _events: Sequence[Event]) -> bool:
    """Whether an enemy is stalled and its shots have gone by. One of them could otherwise still land."""
    pupils = [unit.box.center for unit in world.units if unit.team == "blue"]
    coming = any(
        (x - shot.x) * shot.dx + (y - shot.y) * shot.dy > 0 and not shot.bounces
        for shot in world.shots
        for x, y in pupils
        if shot.team == "red"
    )
    return not coming and any(ticks_open(unit) for unit in world.units)


def _took_an_opening(_world: World, events: Sequence[Event]) -> bool:
    return any(blow.opening for blow in _fatal_blows(events))


def _countered(_world: World, events: Sequence[Event]) -> bool:
    return any(isinstance(event, Caught) and event.by == "laser" for event in events)


def _caught_off_guard(_world: World, events: Sequence[Event]) -> bool:
    return any(isinstance(event, Caught) and event.by == "bank" for event in events)


def _scratched(_world: World, events: Sequence[Event]) -> bool:
    return any(isinstance(event, Struck) and event.plated and not event.aimed for event in events)


def _cut_down(world: World, events: Sequence[Event]) -> bool:
    return _cleared(world, events) and any(blow.beam for blow in _fatal_blows(events))


def _killed_from_behind(world: World, events: Sequence[Event]) -> bool:
    pilots = [unit.box.center for unit in world.units if unit.team == "blue"]
    for event in events:
        if isinstance(event, Destroyed) and event.team == "red" and event.blow and event.blow.side == "rear":
            # A shot banked from in front can strike the rear too, so the pilot must be on that side as well.
            (x, y), (out_x, out_y) = event.point, event.blow.normal
            if any((pilot_x - x) * out_x + (pilot_y - y) * out_y > 0 for pilot_x, pilot_y in pilots):
                return True
    return False


def _send_target(world: World, hull: str, point: Point, angle: float = 0.0, plates: Plates | None = None) -> None:
    # Targets must not fight back, even with guns that need no pilot.
    spec = replace(world.content.units[hull], mounts=(), speed=0.0).as_enemy()
    if arrival := announce(world, blueprint_of(replace(spec, plates=plates or spec.plates), "red", "idle"), point):
        arrival.angle = angle


def _send_fodder(world: World, *points: Point) -> None:
    for point in points:
        _send_target(world, "gnat", point, math.pi)


def _keep_a_target_behind_the_mirror(world: World) -> None:
    if not enemies_left(world):
        _send_target(world, "bulwark", (1060, 460), math.pi / 4)


def _scout(world: World) -> UnitSpec:
    return world.content.units.get("scout") or world.content.units["gunship"].as_enemy()  # A mod may lack scouts.


def _keep_a_scout_behind_the_mirror(world: World) -> None:
    """It stands beyond the last target, or a pupil who still held the trigger would pass with the prompt unread."""
    if not enemies_left(world):
        _send_target(world, _scout(world).name, (1260, 460), math.radians(127), THICK_FLANKS)


def _keep_a_line_and_a_charge(world: World) -> None:
    x, y = LASER_RING
    if not enemies_left(world):
        _send_fodder(world, *((x + way * reach, y) for way in (-1, 1) for reach in range(260, 660, 70)))
    _lend_a_charge(world)


def _keep_a_scout_and_a_charge(world: World) -> None:
    _keep_a_scout_flying(world)
    _lend_a_charge(world)


def _lend_a_charge(world: World) -> None:
    """Lends a charge to a pupil who has spent those that were earned."""
    for unit in world.units:
        if unit.team == "blue" and not unit.laser.charges and all(gun.stage != "burning" for gun in unit.guns):
            fill_meter(world, unit, 1 - unit.laser.meter, unit.box.center, "card")


def _keep_a_scout_flying(world: World) -> None:
    """Keeps up a scout that only an opening kills quickly, and mends the pupil, who may need many tries."""
    for unit in world.units:
        if unit.team == "blue":
            repair(unit, math.inf)
    if not enemies_left(world):
        spec = _scout(world)
        plates = replace(spec.plates, front=STOUT_PLATE, right=STOUT_PLATE, left=STOUT_PLATE)
        spec = replace(spec, plates=plates, ai=replace(spec.ai, recovery=LONG_STALL))
        announce(world, blueprint_of(spec, "red", "rookie", GENTLE))


def _keep_the_blades(world: World) -> None:
    for unit in world.units:
        if unit.team == "blue" and not world.devices:
            for _ in range(BLADES):
                cause = Cause(depth=1, aimed=False)
                world.devices.append(Device(world.next_device_id(), BLADE, unit.id, cause, unit.box.center, 0.0))


def _keep_a_plated_target(world: World) -> None:
    if not enemies_left(world):
        _send_target(world, "bulwark", (400, 420), 0.0, Plates(front=400, right=150, rear=60, left=150))


def _keep_a_gunship_flying(world: World) -> None:
    if enemies_left(world):
        return
    spec = world.content.units["gunship"]
    plates = replace(spec.plates, front=STOUT_PLATE, right=STOUT_PLATE, left=STOUT_PLATE)
    # As an enemy it does not dodge, and keeps its rear away from walls.
    spec = replace(spec, plates=plates, turn_rate=GUNSHIP_TURN_RATE).as_enemy()
    announce(world, blueprint_of(spec, "red", "rookie", GENTLE))


_FLYING = (
    _fly_to((560, 460), "Thrust with {thrust} to fly to the ring."),
    _fly_to((300, 180), "Turn with {turn} and brake with {brake}. Fly to the next ring."),
    _fly_to((300, 600), "Slide with {slide} to move sideways and keep your aim. One more ring."),
    Task("Dash with {dash}. It gets you out of trouble.", _dashed),
)
_TRY_THE_SCHEMES = "Five more. On a keyboard, press 1, 2 or 3 to try each way of flying, and keep your favourite."
_SHOOTING = (
    Task(
        "Hold {fire} to fire along the dotted line; a tap turns finely. Destroy all three.",
        _cleared,
        set_up=lambda world: _send_fodder(world, (560, 250), (180, 330), (600, 660)),
        twin_stick_prompt="Aim and fire with {aim}. Destroy all three.",
    ),
    Task(
        f"{_TRY_THE_SCHEMES} Now {{turn}} turns, and {{fire}} fires.",
        _cleared,
        set_up=lambda world: _send_fodder(world, (200, 160), (420, 120), (640, 380), (180, 620), (420, 700)),
        twin_stick_prompt=f"{_TRY_THE_SCHEMES} Now {{move}} moves, and {{aim}} aims and fires.",
    ),
)
_PLATES = (
    Task(
        "Fronts are armor. Fly round this one until your aim turns green, then fire. A rear kill charges your laser.",
        _cleared,
        set_up=lambda world: _send_target(world, "bulwark", (1100, 560), math.pi, ONLY_THE_REAR),
    ),
)
_OPENINGS = (
    Task(
        "Hold your fire, and keep moving. This one aims where you are going: when its lines turn solid, change course.",
        _made_it_miss,
        keep_up=_keep_a_scout_flying,
    ),
    Task(
        "Each miss stalls it. Fly round before its ring runs out, and fire when your aim turns green. "
        "Hold your fire until then: a shot on its armor wakes it.",
        _took_an_opening,
        keep_up=_keep_a_scout_flying,
    ),
)
# Each of these serves two tasks, because the kill can follow the stun too soon for a new prompt to be read.
_TWO_BANKS = "Enemies watch you, and not the walls. Bank two quick shots into its side to stun it, and keep firing."
_COUNTER = (
    "The laser is also a counter. Point at this one, press {laser} when its frame turns green, then shoot its back."
)
_RICOCHETS = (
    Task(
        "A shot that bounces is a bank, and hits twice as hard. From the ring, shoot this one off the mirror.",
        _killed_by_a_bank,
        keep_up=_keep_a_target_behind_the_mirror,
        goal=BANK_RING,
    ),
    Task(
        _TWO_BANKS,
        _caught_off_guard,
        keep_up=_keep_a_scout_behind_the_mirror,
        goal=BANK_RING,
    ),
    Task(_TWO_BANKS, _cleared, goal=BANK_RING),
)
_LASER = (
    Task(
        "You have earned the laser, which fires both ways. Fly to the ring, line them up, and press {laser}.",
        _cut_down,
        keep_up=_keep_a_line_and_a_charge,
        goal=LASER_RING,
    ),
    Task(
        _COUNTER,
        _countered,
        keep_up=_keep_a_scout_and_a_charge,
    ),
    Task(_COUNTER, _cleared, keep_up=_lend_a_charge),
)
_UNAIMED = (
    Task(
        "Cards give you weapons that need no aim, such as these blades. Mow the gnats with them.",
        _cleared,
        set_up=lambda world: _send_fodder(world, *((x, y) for x in (380, 460, 540) for y in (380, 460))),
        keep_up=_keep_the_blades,
    ),
    Task("Now brush this one's armor with the blades.", _scratched, keep_up=_keep_a_plated_target),
    Task("Only a scratch: unaimed damage does not open a plate. That takes you. Shoot its green side.", _cleared),
)
_GUNSHIP = (
    Task(
        "A gunship's laser only fires forward. Get off its line, get behind it, and fire.",
        _cleared,
        set_up=_keep_a_gunship_flying,
    ),
    # If the first kill was from behind, it passes this task too, and these words are never seen.
    Task(
        "That was not from behind. Slide round this one while its laser holds it still, then fire.",
        _killed_from_behind,
        keep_up=_keep_a_gunship_flying,
    ),
)
LESSONS: tuple[tuple[Task, ...], ...] = (_FLYING, _SHOOTING, _PLATES, _OPENINGS, _RICOCHETS, _LASER, _UNAIMED, _GUNSHIP)


class School(Mode):
    """Takes a pupil through the lessons. Each counts as a round, but all are flown in one world."""

    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        seat = setup.blue[0]
        self._squad = Squad(content, [Entrant(hull=seat.hull, pilot=seat.pilot)], lives=1, bonus=Traits())
        self._tasks_done = 0  # In this lesson.
        self._next_lesson_at = 0
        self.begin_round(content.arenas["range"], "FLIGHT SCHOOL", "Eight short lessons")
        place(self.world, self._squad.seats[0].blueprint, 0)
        self._set_up_task()

    def update(self, events: Sequence[Event]) -> None:
        self.scorer.update(self.world, events)
        self._squad.return_fallen(self.world)
        if self._task is None and self.world.tick >= self._next_lesson_at:
            self.round += 1
            self._tasks_done = 0
            self._set_up_task()
        while (task := self._task) and task.is_done(self.world, events):
            self._tasks_done += 1
            self._set_up_task()
            if self._task is None:
                self._pass_lesson(events)
        if task and task.keep_up:
            task.keep_up(self.world)

    def status(self) -> Status:
        title = f"LESSON {self.round}/{len(LESSONS)}"
        if (task := self._task) is None:
            return Status(title)
        markers = (MarkerView("goal", "blue", *task.goal, GOAL_RADIUS, 0.0),) if task.goal else ()
        return Status(title, task.prompt, task.twin_stick_prompt, markers=markers)

    @property
    def _task(self) -> Task | None:
        """The task in hand, or None once the lesson is passed."""
        lesson = LESSONS[self.round - 1]
        return lesson[self._tasks_done] if self._tasks_done < len(lesson) else None

    def _set_up_task(self) -> None:
        if (task := self._task) and task.set_up:
            task.set_up(self.world)

    def _pass_lesson(self, events: Sequence[Event]) -> None:
        world = self.world
        world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.team == "blue"]
        world.devices.clear()
        for unit in world.units:
            if unit.team == "red":
                scuttle(unit)
            else:
                repair(unit, math.inf)
        if self.round == len(LESSONS):
            self.replay_last_kill(events, "red")
            self.end("blue", verdict="WINGS EARNED", detail="You are ready for the Tournament")
        else:
            world.events.append(Announced("GOOD"))
            self._next_lesson_at = world.tick + PAUSE


SCHOOL = ModeInfo(
    name="school",
    rules=School,
    title="Flight school",
    blurb="Learn to fly and fight in a few minutes.",
    tutorial=True,
)
