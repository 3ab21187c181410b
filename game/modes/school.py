"""Flight school: short lessons, each passed by doing the thing. Nothing here can be failed."""

import math
from collections.abc import Callable, Generator, Sequence

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.constants import ticks
from game.content.specs import Content, Traits
from game.modes.base import Mode
from game.modes.run.squad import Squad
from game.modes.run.waves import enemies_left
from game.modes.setup import Entrant, Setup
from game.sim.combat.damage import scuttle
from game.sim.events import Announced, Dashed, Destroyed, Event, Struck
from game.sim.spawning.arrivals import announce
from game.sim.spawning.pickups import drop
from game.sim.spawning.units import blueprint_of, repair
from game.view.views import MarkerView, Status

# A lesson is a script: it yields to wait for the next tick.
Script = Generator[None, None, None]

GOAL_RADIUS = 70.0
PAUSE = ticks(1.0)
STOUT_PLATE = 2000.0  # Far quicker to fly round than to shoot through.
GUNSHIP_TURN_RATE = 60.0  # Slow enough for a beginner to fly round.
GENTLE = Traits(damage=-0.7, plates=-0.3, core=-0.3, fire_rate=-0.3)


class School(Mode):
    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        seat = setup.blue[0]
        self._squad = Squad(content, [Entrant(hull=seat.hull, pilot=seat.pilot)], lives=1, bonus=Traits())
        self._prompt = self._twin_stick_prompt = ""
        self._goal: Point | None = None
        self._events: Sequence[Event] = ()
        self._lessons = [self._fly, self._shoot, self._plates, self._ricochet, self._laser, self._gunship]
        self._script = self._teach()
        self.begin_round(content.arenas["range"], "FLIGHT SCHOOL", "Six short lessons")
        self.place(self._squad.members[0].blueprint, 0)

    def update(self, events: Sequence[Event]) -> None:
        self._events = events
        self.scorer.update(self.world, events)
        self._squad.return_fallen(self.world)
        next(self._script, None)

    def status(self) -> Status:
        markers = (MarkerView("goal", "blue", *self._goal, GOAL_RADIUS, 0.0),) if self._goal else ()
        return Status(
            f"LESSON {self.round}/{len(self._lessons)}", self._prompt, self._twin_stick_prompt, markers=markers
        )

    def _teach(self) -> Script:
        for self.round, lesson in enumerate(self._lessons, 1):  # noqa: B020
            yield from lesson()
            self._prompt, self._twin_stick_prompt, self._goal = "", "", None
            for unit in self.world.units:
                repair(unit, math.inf)
            if lesson != self._lessons[-1]:
                self.world.events.append(Announced("GOOD"))
                yield from (None for _ in range(PAUSE))
        self.end("blue")

    def _fly(self) -> Script:
        yield from self._reach("Thrust with {thrust} to fly to the ring.", (560, 460))
        yield from self._reach("Turn with {turn} and brake with {brake}. Fly to the next ring.", (300, 180))
        yield from self._reach("Slide with {slide} to move sideways and keep your aim. One more ring.", (300, 600))
        yield from self._until("Dash with {dash}. It gets you out of trouble.", lambda: self._saw(Dashed))

    def _shoot(self) -> Script:
        for point in ((560, 250), (180, 330), (600, 660)):
            self._target("scout", point)
        self._twin_stick_prompt = (
            "Aim and fire with {aim}: the hull turns to the nearest target that way. Destroy all three."
        )
        yield from self._clear("Hold {fire} to fire along the dotted line; a tap turns finely. Destroy all three.")

    def _plates(self) -> Script:
        self._target("bulwark", (1100, 600), math.pi, front=STOUT_PLATE)
        yield from self._clear("Each edge has a plate: thick in front, thin behind. Fly round this one and destroy it.")

    def _ricochet(self) -> Script:
        self._goal = (460, 460)
        self._prompt = (
            "Shots glance off walls, and mirrors turn them all. From the ring, hit the target off the mirror."
        )
        while not any(isinstance(event, Struck) and event.bounces for event in self._events):
            if not enemies_left(self.world):
                self._target("carrier", (1060, 460), math.pi / 4)
            yield
        for unit in self.world.units:
            if unit.team == "red":
                scuttle(unit)
        self.world.arrivals = [arrival for arrival in self.world.arrivals if arrival.blueprint.team == "blue"]

    def _laser(self) -> Script:
        self._prompt = "Take the pickup. Its laser, on {laser}, fires ahead and behind at once. Destroy both."
        for point in ((330, 250), (1190, 250)):
            self._target("scout", point)
        while enemies_left(self.world):
            if not self.world.pickups and not any(unit.charges for unit in self.world.units):
                drop(self.world, "laser", (760, 250))
            yield

    def _gunship(self) -> Script:
        spec = self.content.units["gunship"]
        plates = replace(spec.plates, front=STOUT_PLATE, right=STOUT_PLATE, left=STOUT_PLATE)
        # As an enemy it does not dodge, and keeps its rear away from walls.
        spec = replace(spec, plates=plates, turn_rate=GUNSHIP_TURN_RATE).as_enemy()
        prompt = "A gunship's laser only fires forward. Get off its line, get behind it, and fire."
        while not any(map(self._is_kill_from_behind, self._events)):
            announce(self.world, blueprint_of(spec, "red", "rookie", GENTLE))
            yield from self._clear(prompt)
            prompt = "That was not from behind. Slide round this one while its laser holds it still, then fire."
        self.replay_last_kill(self._events, "red")

    def _is_kill_from_behind(self, event: Event) -> bool:
        if not (isinstance(event, Destroyed) and event.team == "red" and event.blow and event.blow.side == "rear"):
            return False
        # A shot banked from in front can strike the rear too, so the pilot must be on that side as well.
        (x, y), (out_x, out_y) = event.point, event.blow.normal
        pilots = [unit.box.center for unit in self.world.units if unit.team == "blue"]
        return any((pilot_x - x) * out_x + (pilot_y - y) * out_y > 0 for pilot_x, pilot_y in pilots)

    def _target(self, hull: str, point: Point, angle: float = 0.0, front: float | None = None) -> None:
        # Targets must not shoot back, even with guns that need no pilot.
        spec = replace(self.content.units[hull], mounts=(), speed=0.0).as_enemy()
        if front:
            spec = replace(spec, plates=replace(spec.plates, front=front))
        if arrival := announce(self.world, blueprint_of(spec, "red", "idle"), point):
            arrival.angle = angle

    def _until(self, prompt: str, passed: Callable[[], bool]) -> Script:
        self._prompt = prompt
        while not passed():
            yield

    def _reach(self, prompt: str, goal: Point) -> Script:
        self._goal, self._twin_stick_prompt = goal, "Move with {move} to fly to the ring."
        units = self.world.units
        yield from self._until(prompt, lambda: any(math.dist(unit.box.center, goal) < GOAL_RADIUS for unit in units))
        self._goal, self._twin_stick_prompt = None, ""

    def _clear(self, prompt: str) -> Script:
        yield from self._until(prompt, lambda: not enemies_left(self.world))

    def _saw(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self._events)
