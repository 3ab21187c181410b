"""What a bot's process costs a duel: python -m tests.benchmarks.bots

The target is a duel with one simple bot at half the speed of one between built-in pilots, or better. The two kinds take
turns, arena by arena. The wall clock is what a user waits for, but on a busy machine it times the queue for a core,
which a bot joins twice a tick. CPU time is that of both processes, with the bot's start; Windows counts only one.
"""

import os
from collections import Counter
from time import perf_counter, process_time

from game.bots.files import EXAMPLES
from game.bots.hosting.process import end_processes
from game.play.match import Match
from game.play.simulate import play_match
from tests.bots.duels import duel
from tests.scenario import shipped

SEEDS = 2
PILOTS = {"veteran": "veteran", "sentry.py": str(EXAMPLES / "sentry.py")}


def main():
    content = shipped()
    ticks, wall, cpu = Counter(), Counter(), Counter()
    for arena in content.arenas.values():
        Match(content, duel(content, "veteran", arena=arena))  # Or the first pilot would pay for mapping the floor.
        for seed in range(SEEDS):
            for name, pilot in PILOTS.items():
                wall_before, cpu_before = perf_counter(), process_time()
                ticks[name] += play_match(content, duel(content, pilot, "veteran", arena=arena, seed=seed)).ticks
                wall[name] += perf_counter() - wall_before
                cpu[name] += process_time() - cpu_before
    end_processes()  # A child's time is counted once it has ended.
    cpu["sentry.py"] += os.times().children_user + os.times().children_system
    for clock, seconds in (("wall clock", wall), ("CPU time", cpu)):
        built_in, bot = (ticks[name] / seconds[name] for name in PILOTS)
        print(f"Ticks a second by {clock}: built-in {built_in:.0f}, with a bot {bot:.0f} ({bot / built_in:.0%})")


if __name__ == "__main__":
    main()
