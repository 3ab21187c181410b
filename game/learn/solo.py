"""The Gymnasium environments, in which one agent flies a duel or a whole Tournament."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from msgspec.structs import replace

from game.bots import Encoder, Observation
from game.bots.encoder import Array
from game.content.constants import TICK_RATE
from game.content.specs import Team
from game.learn.actions import Actions
from game.learn.episode import RENDER_MODES, SEEDS, TICKS_PER_STEP, Agent, Episode
from game.learn.lineup import Word, arenas_of, encoder_of, known, names_of, opponent_of
from game.learn.picks import ANSWERS, RunEncoder, answers_to
from game.modes.setup import Seat, Setup

PILOT = "agent"
Step = tuple[Array, float, bool, bool, dict[str, Any]]


class SoloEnv(gymnasium.Env[Array, Any], ABC):
    """What the two share. A subclass draws each episode's setup, and says whether its time ran out."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": TICK_RATE / TICKS_PER_STEP}  # noqa: RUF012

    def __init__(self, episode: Episode, encoder: Encoder, actions: Actions, more_columns: int = 0) -> None:
        self.encoder = encoder
        self.observation_space = spaces.Box(-1.0, 1.0, (encoder.size + more_columns,), np.float32)
        self.action_space = actions.new_space()
        self.render_mode = episode.render_mode
        self.metadata = self.metadata | {"render_fps": episode.steps_a_second}
        self._episode, self._actions = episode, actions
        self._agent = Agent(PILOT, "blue", 0)

    @property
    def seen(self) -> Observation:
        """What a bot in the agent's seat would be given now."""
        return self._episode.seen_by(self._agent)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        setup, team = self._draw_setup()
        self._agent = Agent(PILOT, team, 0)
        self._episode.start(replace(setup, seed=int(self.np_random.integers(*SEEDS))), [self._agent], options)
        return self._encode(self.seen), self._episode.facts()

    def step(self, action: Any) -> Step:
        episode, agent = self._episode, self._agent
        agent.command, answer = self._actions.read(action)
        if episode.in_run and (picks := episode.match.picks):
            agent.answer = answers_to(picks[0])[answer] or picks[0].default
        episode.step()
        seen = episode.seen_by(agent)
        reward, info = episode.pay(agent, seen)
        if "result" not in info and (agent.flying or episode.in_run):
            return self._encode(seen), reward, False, False, info
        episode.agents = []
        timed_out = info.setdefault("result", "lost") != "won" and self._survived()
        return self._encode(seen), reward, not timed_out, timed_out, info

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        self._episode.close()

    def _encode(self, seen: Observation) -> Array:
        return self.encoder(seen)

    @abstractmethod
    def _draw_setup(self) -> tuple[Setup, Team]:
        """Returns the next match but for its seed, and the agent's side in it."""

    @abstractmethod
    def _survived(self) -> bool:
        """Whether the agent could have flown on. If it could and has not won, only the clock has ended the match."""


class DuelEnv(SoloEnv):
    """One drone against a built-in pilot or a bot, as in a league."""

    def __init__(
        self,
        hull: str = "fighter",
        opponent: Word = "rookie",
        arena: Word | Sequence[Word] = "open",
        side: str = "blue",
        actions: str = "keys",
        encoder: Encoder | None = None,
        **shared: Any,
    ) -> None:
        episode = Episode(**shared)
        encoder = encoder_of(encoder, enemies=2, allies=0, shots=6, devices=0, lures=0)
        super().__init__(episode, encoder, Actions(actions))
        content = episode.content
        own, other = (Seat(known("hull", hull, content.hulls()), PILOT),), (opponent_of(content, opponent),)
        sides: dict[str, list[Team]] = {"blue": ["blue"], "red": ["red"], "either": ["blue", "red"]}
        duel = Setup(time_limits=True, jitter=True)
        self._duels = [
            (replace(duel, arena=place, **{"blue": other, "red": other, team: own}), team)
            for place in arenas_of(content, arena)
            for team in sides[known("side", side, sides)]
        ]
        for setup, team in self._duels:
            episode.check(setup, [Agent(PILOT, team, 0)])

    def _draw_setup(self) -> tuple[Setup, Team]:
        return self._duels[self.np_random.integers(len(self._duels))]

    def _survived(self) -> bool:
        return self._agent.flying


class TournamentEnv(SoloEnv):
    """A whole run. While a pick is open, a step answers it and no time passes."""

    def __init__(
        self,
        hull: str = "fighter",
        difficulty: str = "normal",
        first_round: int | None = None,
        until: int | None = None,
        upgrades: Sequence[str] = (),
        actions: str = "keys",
        encoder: Encoder | None = None,
        **shared: Any,
    ) -> None:
        episode = Episode(**shared)
        content = episode.content
        self._run_encoder = RunEncoder(content)
        self.run_columns = self._run_encoder.columns
        super().__init__(episode, encoder_of(encoder, allies=0), Actions(actions, ANSWERS), len(self.run_columns))
        for name, number in ("first_round", first_round), ("until", until):
            if number is not None and number not in range(1, len(content.rounds) + 1):
                raise ValueError(f"{name} must be a round from 1 to {len(content.rounds)}, not {number!r}")
        self._setup = Setup(
            mode="tournament",
            blue=(Seat(known("hull", hull, content.hulls()), PILOT),),
            difficulty=known("difficulty", difficulty, content.difficulties),
            first_round=first_round and int(first_round),  # It may be one of numpy's numbers.
            until=until and int(until),
            cards=tuple(known("upgrade", card, content.cards) for card in names_of(upgrades)),
            time_limits=True,
        )
        episode.check(self._setup, [self._agent])

    @property
    def options(self) -> list[str]:
        """The name of each answer to the open pick. One that is not on offer is empty."""
        return answers_to(next(iter(self._episode.match.picks), None))

    def _encode(self, seen: Observation) -> Array:
        pick = next(iter(self._episode.match.picks), None)
        return np.concatenate([self.encoder(seen), self._run_encoder(seen.run, pick)])

    def _draw_setup(self) -> tuple[Setup, Team]:
        return self._setup, "blue"

    def _survived(self) -> bool:
        return self._episode.match.mode.lives > 0
