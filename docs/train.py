"""Trains a duellist with PPO, and writes it out as a bot that needs only numpy. docs/training.md explains it."""

import argparse
import json
import math
from collections import deque
from pathlib import Path
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

from game.bots import Encoder, Observation, lead

DUEL = "game.learn:DroneTournament/Duel-v0"
TICKS_PER_STEP = 6  # Ten decisions a second, which is about as many as a person makes.
ROWS = {"enemies": 1, "shots": 3, "walls": 2, "pickups": 1}
ROWS |= dict.fromkeys(("allies", "warnings", "beams", "arrivals", "devices", "lures"), 0)

BOT = '''"""A duellist for Drone Tournament, trained for {steps:,} steps from seed {seed}."""

import json

import numpy as np

from game.bots import Command, Encoder, Observation

encoder = {encoder}
command = Command()


def pilot(seen: Observation) -> Command:
    global command
    if seen.tick % {ticks} == 0:
        values = encoder(seen)
        for weights, bias in LAYERS[:-1]:
            values = np.tanh(weights @ values + bias)
        scores = LAYERS[-1][0] @ values + LAYERS[-1][1]
        scores += np.random.gumbel(size=scores.size)  # With this noise, the best score is a draw by the learned odds.
        thrust, slide, turn, fire, laser, dash = (key.argmax() for key in np.split(scores, [3, 6, 9, 11, 13]))
        command = Command(thrust - 1, slide - 1, turn - 1, fire, laser, dash)
    return command


LAYERS = [(np.array(weights), np.array(bias)) for weights, bias in json.loads("{layers}")]
'''


def reward(parts: dict[str, float], seen: Observation) -> float:
    """The default reward, less a little for looking away. Keys pressed at random would hardly ever score a hit."""
    if not seen.enemies:
        return sum(parts.values())
    (x, y), (aim_x, aim_y) = seen.me.box.center, lead(seen, seen.enemies[0])
    error = math.remainder(math.atan2(aim_y - y, aim_x - x) - seen.me.box.angle, math.tau)
    return sum(parts.values()) - 0.03 * math.sqrt(abs(error) / math.pi)


class Progress(BaseCallback):
    """Prints, and keeps for the curve, the share of the latest duels that were won."""

    def __init__(self, steps: int) -> None:
        super().__init__()
        self.steps = steps
        self.wins: deque[bool] = deque(maxlen=200)
        self.curve: list[tuple[int, float]] = []

    def _on_step(self) -> bool:
        self.wins.extend(info["result"] == "won" for info in self.locals["infos"] if "result" in info)
        if self.wins and self.num_timesteps >= (len(self.curve) + 1) * self.steps / 40:
            self.curve.append((self.num_timesteps, 100 * float(np.mean(self.wins))))
            done, won = self.curve[-1]
            print(f"{done / self.steps:4.0%} done, won {won:3.0f}% of the last {len(self.wins)} duels", flush=True)
        return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", type=Path, help="the bot's file; the learning curve goes beside it, as a PNG")
    parser.add_argument("--steps", type=int, default=300_000, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--opponent", default="rookie", help="a built-in pilot, or a bot's file")
    options = parser.parse_args()
    picture = options.bot.with_suffix(".png")
    if options.bot.suffix != ".py" or not options.bot.parent.is_dir() or options.bot.exists() or picture.exists():
        parser.error(f"{options.bot} must end in .py, in a folder that exists, and it and {picture.name} must be new")
    if options.steps < 10_000:
        parser.error("--steps must be at least 10000")

    torch.set_num_threads(1)  # For a network this small, more threads only wait for each other.
    torch.distributions.Distribution.set_default_validate_args(False)
    duel: dict[str, Any] = {"opponent": options.opponent, "arena": "all", "side": "either", "reward": reward}
    try:
        envs = make_vec_env(
            lambda: gymnasium.make(DUEL, encoder=Encoder(**ROWS), ticks_per_step=TICKS_PER_STEP, **duel), n_envs=32
        )
        envs.reset()  # A bot that cannot fly is refused here.
    except ValueError as error:
        parser.error(f"--opponent: {error}")
    model = PPO(
        "MlpPolicy",
        envs,
        learning_rate=lambda left: 2e-3 * left,
        n_steps=64,
        batch_size=512,
        n_epochs=5,
        gamma=0.96,
        gae_lambda=0.85,
        ent_coef=0.002,
        seed=options.seed,
        device="cpu",
    )
    progress = Progress(options.steps)
    model.learn(options.steps, progress)
    envs.close()

    network = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]  # Every other one is a tanh.
    layers = [[part.detach().double().numpy().round(4).tolist() for part in (it.weight, it.bias)] for it in network]
    facts = {"steps": options.steps, "seed": options.seed, "encoder": Encoder(**ROWS), "ticks": TICKS_PER_STEP}
    options.bot.write_text(BOT.format(layers=json.dumps(layers), **facts), encoding="utf-8")

    plt.plot(*zip(*progress.curve, strict=True))
    plt.gca().set(xlabel="Steps", ylabel=f"Duels won against {Path(options.opponent).name}, %", ylim=(0, 100))
    plt.savefig(picture)
    print(f"Wrote {options.bot} and {picture}")


if __name__ == "__main__":
    main()
