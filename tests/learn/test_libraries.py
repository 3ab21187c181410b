"""The checks that Gymnasium and PettingZoo bring. Any warning is a failure."""

import subprocess
import sys
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from game.learn import parallel_env

pytestmark = pytest.mark.filterwarnings("error")
DUEL, TOURNAMENT = (f"game.learn:DroneTournament/{name}-v0" for name in ("Duel", "Tournament"))


@pytest.mark.parametrize("actions", ["keys", "numbered", "continuous"])
@pytest.mark.parametrize("name", [DUEL, TOURNAMENT])
def test_gymnasium_s_check(name, actions):
    drawn = (name, actions) == (DUEL, "keys")  # The drawing is the same for all, and slow.
    check_env(gymnasium.make(name, actions=actions).unwrapped, skip_render_check=not drawn)


@pytest.mark.parametrize("name", [DUEL, TOURNAMENT])
def test_a_step_before_a_reset_is_refused(name):
    env = gymnasium.make(name)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(env.action_space.sample())


def test_pettingzoo_s_checks():
    make = partial(parallel_env, blue="fighter,gunship", red="bulwark", ticks_per_step=20)
    parallel_api_test(make(), num_cycles=30)
    parallel_seed_test(make, num_cycles=10)
    api_test(parallel_to_aec(make()), num_cycles=10)


def test_a_vector_of_duels_plays_as_each_would_alone():
    envs, alone = (
        gymnasium.make_vec(DUEL, 2, "sync", arena=["open", "mill"]),
        gymnasium.make(DUEL, arena=["open", "mill"]),
    )
    envs.action_space.seed(0)
    envs.reset(seed=5)
    alone.reset(seed=6)
    for _ in range(20):
        actions = envs.action_space.sample()
        observations, rewards, *_, info = envs.step(actions)
        observation, reward, *_ = alone.step(actions[1])
        assert (np.array_equal(observations[1], observation), rewards[1]) == (True, reward)
    assert info["reward_parts"]["taken"].shape == (2,)


def test_a_plain_script_can_fight_a_bot_in_a_vector_of_processes_and_loads_no_pygame(tmp_path, pytestconfig):
    script = tmp_path / "plain.py"
    script.write_text(
        f"import sys; sys.path.insert(0, {str(pytestconfig.rootpath)!r}); import gymnasium\n"
        "print('started', flush=True)\n"
        "if __name__ == '__main__':\n"
        f"    envs = gymnasium.make_vec({DUEL!r}, 1, 'async', opponent='assets/bots/sentry.py', ticks_per_step=600)\n"
        "    envs.reset(seed=1)\n"
        "    print(envs.step([[1, 1, 1, 0, 0, 0]])[-1]['result'][0], 'pygame' in sys.modules)\n"
        "    envs.close()\n"
    )
    done = subprocess.run([sys.executable, script], cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (done.stdout.split()[-2:], done.stderr) == (["lost", "False"], "")
    assert done.stdout.count("started") == 1 or sys.platform != "linux" or sys.version_info >= (3, 14)  # Only a fork.
