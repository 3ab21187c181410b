"""Memory over a long sitting (Linux): python -m tests.benchmarks.memory [--minutes 30] [--size 1920x1080]

The whole app runs on a clock of its own, with sound and at the highest quality. An ace flies a Tournament, Survival and
a Skirmish in turn, with their kill-cams and results, a pause every minute, and the title and a menu between them.
"""

import argparse
import os
import resource
import tempfile
from itertools import cycle
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from game.content.constants import DT, ticks
from game.content.loading import load_content
from game.modes.setup import Seat, Setup
from game.storage.store import Store
from game.ui.app import window
from game.ui.app.loop import App
from game.ui.garbage import calm_garbage_collector
from game.ui.navigation import Home, Open
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.battle.starting import start
from game.ui.scenes.breaks.results import ResultsScene
from game.ui.scenes.title.scene import TitleScene

MINUTE = ticks(60)


def sitting(app):
    """Yields before each frame."""

    def wait_then_press(seconds, scancode):
        yield from range(ticks(seconds))
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            app.dispatch(pygame.Event(kind, scancode=scancode, mod=0))

    sides = {"blue": (Seat("fighter", "ace"),), "red": (Seat("gunship", "veteran"),)}
    for seed, mode in enumerate(cycle(("tournament", "survival", "skirmish"))):
        app.stack.go(Home())
        yield from wait_then_press(20, pygame.KSCAN_RETURN)
        yield from range(ticks(2))
        setup = Setup(mode=mode, difficulty="easy" if mode == "tournament" else "normal", seed=seed, **sides)
        app.stack.go(start(app.services, setup))
        frames = 0
        while not isinstance(app.scene, ResultsScene):
            frames += 1
            if frames % MINUTE == 0 and isinstance(app.scene, BattleScene) and not app.scene.session.match.outcome:
                yield from wait_then_press(0, pygame.KSCAN_ESCAPE)
                yield from wait_then_press(1, pygame.KSCAN_ESCAPE)
            yield
        yield from range(ticks(3))


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=int, default=30)
    parser.add_argument("--size", type=lambda text: tuple(map(int, text.split("x"))), default=(1920, 1080))
    options = parser.parse_args()
    pygame.display.init()
    window.first_size = lambda desktop: options.size
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.settings.quality = "high"
        app = App(load_content(), store, seed=1)
        app.stack.go(Open(TitleScene(app.services)))
        calm_garbage_collector()
        for frame, _ in zip(range(1, options.minutes * MINUTE + 1), sitting(app), strict=False):
            app.frame(DT)
            if frame % MINUTE == 0:
                print(f"minute {frame // MINUTE}: {resident_megabytes():.0f} MB resident", flush=True)
    print(f"peak: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
