"""The job that follows memory over a long sitting. It needs Linux, and runs only in today's tree.

An ace flies a Tournament, Survival and a Skirmish in turn, with their kill-cams and results, a pause every minute, and
the title and a menu between them.
"""

import os
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks.speed.frames import in_window

SECOND, MINUTE = 60, 3600  # In frames.


def sitting(game, first_seed):
    """Yields before each frame."""
    from game.modes.setup import Seat, Setup
    from game.ui.navigation import Home
    from game.ui.scenes.battle.starting import start

    app, sides = game.app, {"blue": (Seat("fighter", "ace"),), "red": (Seat("gunship", "veteran"),)}
    for seed, mode in enumerate(cycle(("tournament", "survival", "skirmish")), first_seed):
        app.stack.go(Home())
        yield from range(20 * SECOND)
        game.key("RETURN")
        yield from range(2 * SECOND)
        setup = Setup(mode=mode, difficulty="easy" if mode == "tournament" else "normal", seed=seed, **sides)
        app.stack.go(start(app.services, setup))
        frames = 0
        while game.screen != "ResultsScene":
            frames += 1
            if frames % MINUTE == 0 and game.screen == "BattleScene" and not app.scene.session.outcome:
                game.key("ESCAPE")
                yield from range(SECOND)
                game.key("ESCAPE")
            elif frames % (5 * SECOND) == 0 and game.screen != "BattleScene":
                game.key("RETURN")
            yield
        yield from range(3 * SECOND)


def follow(bench, size, seed, minutes):
    def play(game):
        for frame, _ in enumerate(islice(sitting(game, seed), round(minutes * MINUTE))):
            game.frame()
            if frame % SECOND == 0:
                pages = int(Path("/proc/self/statm").read_text().split()[1])
                bench.note(megabytes=pages * os.sysconf("SC_PAGE_SIZE") / 2**20)

    in_window(bench, [], size, play)
