"""The jobs that step the duel of `game.learn`, and two well-known environments, all with random actions."""

import time


def time_steps(bench, step, sample, turns, steps_a_turn):
    """Drawing the actions is not timed, and resets are."""
    bench.warmed_up()
    for _ in range(turns):
        actions = [sample() for _ in range(steps_a_turn)]
        started = time.process_time()
        for action in actions:
            step(action)
        bench.note(microseconds=(time.process_time() - started) / steps_a_turn * 1e6)
        bench.end_turn()


def time_gymnasium(bench, seed, turns, name, **options):
    import gymnasium

    env = gymnasium.make(name, **options).unwrapped  # Only some are made with wrappers, so none is timed with them.
    env.reset(seed=seed)
    env.action_space.seed(seed)

    def step(action):
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()

    time_steps(bench, step, env.action_space.sample, turns, 500)


def duel(bench, seed, turns):
    time_gymnasium(bench, seed, turns, "game.learn:DroneTournament/Duel-v0", ticks_per_step=1)


def lander(bench, seed, turns):
    time_gymnasium(bench, seed, turns, "LunarLander-v3")


def zombies(bench, seed, turns):
    from pettingzoo.butterfly.knights_archers_zombies.knights_archers_zombies import parallel_env

    env = parallel_env()
    env.reset(seed=seed)
    for agent in env.possible_agents:
        env.action_space(agent).seed(seed)

    def step(actions):
        env.step({agent: actions[agent] for agent in env.agents})
        if not env.agents:
            env.reset()

    time_steps(bench, step, lambda: {each: env.action_space(each).sample() for each in env.possible_agents}, turns, 50)
