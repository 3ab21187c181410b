"""The planning screen of Tactics at five a side, with a key held: `python -m tests.benchmarks.planning`.

It draws with no window, and counts processor time, so other programs hardly change the figures.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from game.content.loading import load_content
from game.modes.tactics.setup import BattleSetup
from game.ui.garbage import calm_garbage_collector
from game.ui.scenes.tactics import scene as tactics
from game.ui.scenes.tactics.planning import draft as drafting
from tests.ui.driver import Driver, seats

HULLS = ("fighter", "fighter", "interceptor", "bulwark", "gunship")
FRAME_MS = 1000 / 60


def five_a_side(game):
    """A battle against aces, in the first turn, with all ten units alive and blue's guns on the nearest enemy."""
    blue, red = (seats(",".join(f"{hull}:{pilot}" for hull in HULLS)) for pilot in ("p1", "ace"))
    setup = BattleSetup(blue=blue, red=red, arena=game.content.arenas["pillars"], seed=1)
    game.app.stack.go(tactics.open_battle(game.app.services, setup))
    scene = game.scene
    for _ in HULLS:
        game.tap("w", "tab")
    return scene


def hold_a_key(game, draft):
    """Each frame's milliseconds, and for each change those until the end of the frame that shows it."""
    frames, delays, waiting, clock = [], [], [], 0.0
    game.down("right")
    for _ in range(240):
        started, before = time.process_time(), draft.orders
        game.app.update(1 / 60)
        game.app.draw()
        frames.append((time.process_time() - started) * 1000)
        if draft.orders != before:
            waiting.append((clock, draft.orders))
        while any(orders == draft.preview.orders for _, orders in waiting):
            delays.append(clock + frames[-1] - waiting.pop(0)[0])
        clock += max(frames[-1], FRAME_MS)
    return frames, delays


def main():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(tactics, "perf_counter", time.process_time),
        patch.object(drafting, "perf_counter", time.process_time),
    ):
        game = Driver(load_content(), Path(folder))
        calm_garbage_collector()
        draft = five_a_side(game).desk.draft
        game.app.draw()
        for name, times in zip(("frame", "change to preview"), hold_a_key(game, draft), strict=True):
            slow = statistics.quantiles(times, n=20)[-1]
            print(f"{name}: median {statistics.median(times):.1f} ms, 95th percentile {slow:.1f} ms")
        print(f"{len(draft.units)} units, {len(draft.preview.tracks)} shots, {game.app.window.surface.size}")


if __name__ == "__main__":
    main()
