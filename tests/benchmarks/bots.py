"""What a bot's process costs a duel: python -m tests.benchmarks.bots

The target is a duel with one simple bot at half the speed of one between built-in pilots, or better. Speed is ticks
for each second on the wall clock, since waiting for the other process is part of the cost. The two kinds take turns,
arena by arena, so that a busy machine slows both. Starting the bot's process is paid once a series, and timed apart.
"""

from collections import Counter
from time import perf_counter

from game.bots.files import EXAMPLES
from game.bots.hosting.process import end_spares
from game.play.match import Match
from game.play.simulate import play_match
from tests.bots.duels import duel
from tests.scenario import shipped

SEEDS = 2
PILOTS = {"veteran": "veteran", "sentry.py": str(EXAMPLES / "sentry.py"), "flanker.py": str(EXAMPLES / "flanker.py")}


def main():
    content = shipped()
    for name, pilot in PILOTS.items():
        started = perf_counter()
        play_match(content, duel(content, pilot, "veteran"))
        print(f"{name:12} first match {perf_counter() - started:6.2f} s")
    ticks, seconds = Counter(), Counter()
    for arena in content.arenas.values():
        Match(content, duel(content, "veteran", arena=arena))  # Or the first pilot would pay for mapping the floor.
        for seed in range(SEEDS):
            for name, pilot in PILOTS.items():
                started = perf_counter()
                ticks[name] += play_match(content, duel(content, pilot, "veteran", arena=arena, seed=seed)).ticks
                seconds[name] += perf_counter() - started
    end_spares()
    speeds = {name: ticks[name] / seconds[name] for name in PILOTS}
    for name, speed in speeds.items():
        print(f"{name:12} against veteran {speed:7.0f} ticks a second {speed / speeds['veteran']:5.0%}")


if __name__ == "__main__":
    main()
