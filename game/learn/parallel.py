"""The PettingZoo environment: a skirmish in which every seat is an agent, and all act at once."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from msgspec.structs import replace
from pettingzoo import ParallelEnv

from game.bots import Encoder, Observation
from game.bots.encoder import Array
from game.content.specs import Team
from game.learn.actions import Actions
from game.learn.episode import RENDER_MODES, SEEDS, Agent, Episode
from game.learn.lineup import Word, arenas_of, encoder_of, known, names_of
from game.modes.setup import Seat, Setup

Infos = dict[str, dict[str, Any]]
Step = tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], Infos]


class SkirmishEnv(ParallelEnv[str, Array, Any]):
    """The agents are named `blue_0`, `blue_1`, `red_0` and so on. One that is destroyed leaves the episode."""

    metadata: dict[str, Any] = {"name": "drone_tournament_v0", "render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        blue: str | Sequence[str] = "fighter",
        red: str | Sequence[str] = "fighter",
        arena: Word | Sequence[Word] = "open",
        actions: str = "numbered",
        encoder: Encoder | None = None,
        **shared: Any,
    ) -> None:
        self._episode = episode = Episode(**shared)
        content = episode.content
        written: dict[Team, str | Sequence[str]] = {"blue": blue, "red": red}
        sides = {
            team: tuple(
                Seat(known("hull", hull, content.hulls()), f"{team}_{seat}")
                for seat, hull in enumerate(names_of(hulls))
            )
            for team, hulls in written.items()
        }
        self._seats = {each.pilot: (team, seat) for team, side in sides.items() for seat, each in enumerate(side)}
        skirmish = Setup(blue=sides["blue"], red=sides["red"], time_limits=True, jitter=True)
        self._setups = [replace(skirmish, arena=each) for each in arenas_of(content, arena)]
        self._agents = self._new_agents()
        for setup in self._setups:
            episode.check(setup, list(self._agents.values()))
        self._actions = Actions(actions)
        self._random = np.random.default_rng()

        self.encoder = encoder_of(encoder)
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = {name: spaces.Box(-1, 1, (self.encoder.size,), np.float32) for name in self._seats}
        self.action_spaces = {name: self._actions.new_space() for name in self._seats}
        self.render_mode = episode.render_mode
        self.metadata = self.metadata | {"render_fps": episode.steps_a_second}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def seen(self, agent: str) -> Observation:
        """Returns what a bot in this agent's seat would be given now."""
        return self._episode.seen_by(self._agents[agent])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Array], Infos]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        setup = self._setups[self._random.integers(len(self._setups))]
        self._agents = self._new_agents()
        setup = replace(setup, seed=int(self._random.integers(*SEEDS)))
        self._episode.start(setup, list(self._agents.values()), options)
        self.agents = list(self._agents)
        observations = {name: self.encoder(self.seen(name)) for name in self.agents}
        return observations, {name: self._episode.facts() for name in self.agents}

    def step(self, actions: Mapping[str, Any]) -> Step:
        episode = self._episode
        if missing := [name for name in self.agents if name not in actions]:
            raise ValueError(f"there is no action for {', '.join(missing)}")
        for agent in episode.agents:
            agent.command, _ = self._actions.read(actions[agent.name])
        episode.step()
        step: Step = {}, {}, {}, {}, {}
        observations, rewards, terminations, truncations, infos = step
        for agent in episode.agents:
            name, seen = agent.name, episode.seen_by(agent)
            observations[name] = self.encoder(seen)
            rewards[name], infos[name] = episode.pay(agent, seen)
            if not agent.flying:
                infos[name].setdefault("result", "fallen")  # Its side fights on.
            result = infos[name].get("result")
            truncations[name] = agent.flying and result == "drawn"
            terminations[name] = not truncations[name] and result is not None
        self.agents = [name for name in self.agents if not (terminations[name] or truncations[name])]
        episode.agents = [self._agents[name] for name in self.agents]
        return step

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        self._episode.close()

    def _new_agents(self) -> dict[str, Agent]:
        return {name: Agent(name, team, seat) for name, (team, seat) in self._seats.items()}
