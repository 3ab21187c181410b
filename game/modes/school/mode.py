"""Takes a pupil through the lessons. Its place in them is a few numbers, so it can be copied like any match."""

import math
from collections.abc import Sequence

from game.content.constants import ticks
from game.content.specs import Content, Traits
from game.modes.base import Mode
from game.modes.info import ModeInfo
from game.modes.placing import place
from game.modes.run.squad import Squad
from game.modes.school.lessons import GOAL_RADIUS, LESSONS, Task
from game.modes.setup import Entrant, Setup
from game.sim.combat.damage import scuttle
from game.sim.events import Announced, Event
from game.sim.spawning.units import repair
from game.view.views import MarkerView, Status

PAUSE = ticks(1.0)  # Between two lessons.


class School(Mode):
    """Each lesson is a round, and all are flown in one world."""

    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        seat = setup.blue[0]
        self._squad = Squad(content, [Entrant(hull=seat.hull, pilot=seat.pilot)], lives=1, bonus=Traits())
        self._tasks_done = 0  # In this lesson.
        self._next_lesson_at = 0
        self.begin_round(content.arenas["range"], "FLIGHT SCHOOL", "Six short lessons")
        place(self.world, self._squad.members[0].blueprint, 0)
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
        """None once the lesson is passed."""
        lesson = LESSONS[self.round - 1]
        return lesson[self._tasks_done] if self._tasks_done < len(lesson) else None

    def _set_up_task(self) -> None:
        if (task := self._task) and task.set_up:
            task.set_up(self.world)

    def _pass_lesson(self, events: Sequence[Event]) -> None:
        world = self.world
        world.arrivals = [arrival for arrival in world.arrivals if arrival.blueprint.team == "blue"]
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
    blurb="Learn to fly and fight in about ninety seconds.",
    tutorial=True,
)
