"""Plays a match for its agents, a step at a time. All three environments are thin wrappers round this.

A bot is asked for its command in the middle of a tick, but a learning library wants to make the calls itself. So an
agent only holds the command that it was last given, and a step is a few ordinary ticks with that command held.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter, index
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from game.bots import Observation
from game.bots.hosting.observer import Observer
from game.content.constants import TICK_RATE
from game.content.specs import Team
from game.files.errors import unknown
from game.learn.lineup import Word
from game.learn.rewards import NO_PARTS, Parts, Reward, count, default_reward
from game.modes.setup import Setup
from game.pilots.controller import Pick, TickContext
from game.play.loop import Loop
from game.play.match import Match
from game.sim.command import IDLE, Command
from game.sim.unit import Unit
from game.storage.disk import free_name
from game.storage.mods import load_mods
from game.storage.replays.layout import SUFFIX
from game.storage.replays.writing import Recorder, ReplayFile

if TYPE_CHECKING:
    from game.learn.screen import Screen

TICKS_PER_STEP = 4
RENDER_MODES = ["human", "rgb_array"]
SEEDS = (10**9, 2**53)  # A match's seed is drawn from here, far from those that a league is likely to be given.


@dataclass(eq=False)
class Agent:
    """The controller of one seat, whose pilot bears the agent's name."""

    name: str
    team: Team
    seat: int
    command: Command = IDLE
    answer: str | None = None
    unit: Unit = field(init=False)  # While it is down, this is its wreck.
    flying: bool = True
    parts: Parts = field(default_factory=NO_PARTS.copy)  # Of the reward, since it was last paid.

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        return {self.unit.id: self.command} if units else {}

    def choose(self, pick: Pick) -> str | None:
        answer, self.answer = self.answer, None
        return answer

    def find_unit(self, units: Sequence[Unit]) -> None:
        for unit in units:
            if unit.blueprint.pilot == self.name and not unit.is_part:
                self.unit, self.flying = unit, True
                return
        self.flying = False


class Episode:
    """The match that is being played, with the options that all environments share. `start` begins the next."""

    def __init__(
        self,
        *,
        ticks_per_step: int = TICKS_PER_STEP,
        render_mode: str | None = None,
        reward: Reward = default_reward,
        replays: Word | None = None,
        mods: Sequence[Word] = (),
    ) -> None:
        if not isinstance(ticks_per_step, (int, np.integer)) or ticks_per_step < 1:
            raise ValueError(f"ticks_per_step must be a whole number, 1 or more, not {ticks_per_step!r}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode: {unknown('mode', str(render_mode), RENDER_MODES)}")
        if not callable(reward):
            raise ValueError(f"reward must be a function of (parts, seen), not {reward!r}")
        self.content = load_mods([Path(mods)] if isinstance(mods, (str, Path)) else [Path(mod) for mod in mods])
        self.render_mode = render_mode
        self.agents: list[Agent] = []  # Those who are still in the episode.
        self.in_run = False  # Whether the match is a run, in which a fallen agent can come back.
        self._alone = False  # Whether the match began with only one agent.
        self._ticks_per_step = index(ticks_per_step)
        self._reward = reward
        self._replays = None if replays is None else Path(replays)
        self._observer = Observer(self.content)
        self._loop: Loop | None = None
        self._screen: Screen | None = None

    @property
    def match(self) -> Match:
        if self._loop is None:
            raise ResetNeeded("there is no episode yet: call reset() first")
        return self._loop.match

    @property
    def steps_a_second(self) -> float:
        return TICK_RATE / self._ticks_per_step

    def check(self, setup: Setup, agents: Sequence[Agent]) -> None:
        """Raises SetupError if a match cannot be laid out, so that a bad line-up is refused before any training."""
        Match(self.content, setup, {agent.name: agent for agent in agents})

    def start(self, setup: Setup, agents: Sequence[Agent], options: Mapping[str, Any] | None) -> None:
        """Leaves the last match, and begins a new one. `options` are those of `reset`."""
        self._leave(keep_processes=True)
        match = Match(self.content, setup, {agent.name: agent for agent in agents})
        self._loop = Loop(match, recorder=self._recorder(setup, (options or {}).get("record")))
        match.ready()
        if forfeits := [seat.forfeit for seat in match.bots.seats if seat.forfeit]:
            self._leave(keep_processes=False)  # Otherwise every episode would be won at once, and nothing learned.
            raise ValueError(f"the bot cannot fly: {forfeits[0]}")
        self.agents, self.in_run, self._alone = list(agents), not match.info.one_life, len(agents) == 1
        self._observer.look(match.world)
        for agent in agents:
            agent.find_unit(match.world.units)
        if self.render_mode:
            from game.learn.screen import Screen  # It needs pygame.

            self._screen = self._screen or Screen(self.content, in_window=self.render_mode == "human")
            self._screen.begin(match.snapshot())

    def step(self) -> None:
        """Plays one step's ticks, or answers the open pick. In a run, it plays on until a fallen agent is back."""
        if self._loop is None or not self.agents:
            raise ResetNeeded("no episode is being played: call reset()")
        loop, observer, agents = self._loop, self._observer, self.agents
        mode = loop.match.mode
        time_passes = not mode.picks
        left = self._ticks_per_step if time_passes else 1
        while left > 0 or (self.in_run and not any(map(attrgetter("flying"), agents))):
            left -= 1
            if time_passes:
                observer.remember(mode.world, agents[0].unit if self._alone else None)
            events = loop.tick()
            observer.look(mode.world)
            for agent in agents:
                if events:
                    count(agent.parts, events, agent.unit, self.in_run)
                agent.find_unit(mode.world.units)
            if self._screen:
                (self._screen.feed if time_passes else self._screen.begin)(loop.match.snapshot())
            if mode.outcome:
                self._finish_replay(loop)
            if mode.outcome or mode.picks:
                return
            time_passes = True

    def seen_by(self, agent: Agent) -> Observation:
        match, observer = self.match, self._observer
        mode = match.mode
        run = mode.run_of(agent.team, agent.seat)
        return observer.observation(mode.world, agent.unit, match.ticks, run, observer.walls)

    def pay(self, agent: Agent, seen: Observation) -> tuple[float, dict[str, Any]]:
        """Returns an agent's reward for the last step, and its `info`."""
        parts, agent.parts = agent.parts, NO_PARTS.copy()
        info: dict[str, Any] = {"reward_parts": parts}
        if outcome := self.match.outcome:
            info["result"] = "drawn" if outcome.winner is None else "won" if outcome.winner == agent.team else "lost"
        return float(self._reward(parts, seen)), info

    def facts(self) -> dict[str, Any]:
        """Returns the `info` of a reset."""
        return {"seed": self.match.seed, "arena": self.match.world.arena.name}

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode != "rgb_array":
            return None  # A window is drawn as the ticks are played.
        if self._screen is None:
            raise ResetNeeded("there is nothing to draw yet: call reset() first")
        return self._screen.picture()

    def close(self) -> None:
        if self._screen:
            self._screen.close()
            self._screen = None
        self._leave(keep_processes=False)

    def _recorder(self, setup: Setup, path: Word | None) -> Recorder | None:
        paths = [] if path is None else [Path(path)]
        if self._replays:
            self._replays.mkdir(parents=True, exist_ok=True)
            named = self._replays / f"{setup.mode}-{setup.seed}{SUFFIX}"
            paths.append(free_name(named, "again") if named.exists() else named)  # One seed may try many agents.
        files = [ReplayFile(each) for each in paths]
        for file in files:
            file.check()
        return Recorder(files, setup.mode, setup.seed, self.content) if files else None

    def _finish_replay(self, loop: Loop) -> None:
        loop.close()
        recorder, loop.recorder = loop.recorder, None
        for file in recorder.files if recorder else ():
            if file.fault:
                raise file.fault

    def _leave(self, keep_processes: bool) -> None:
        loop, self._loop, self.agents = self._loop, None, []
        if loop:
            loop.match.bots.dismiss(keep_processes)
            self._finish_replay(loop)
