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
from game.ui.scenes.battle import turns
from game.ui.scenes.planning import plan as planning
from tests.ui.driver import Driver, seats

HULLS = ("fighter", "fighter", "interceptor", "bulwark", "gunship")
FRAME_MS = 1000 / 60


def five_a_side(game):
    """A battle against aces, in the first turn, with all ten units alive and blue's guns on the nearest enemy."""
    blue, red = (seats(",".join(f"{hull}:{pilot}" for hull in HULLS)) for pilot in ("p1", "ace"))
    setup = BattleSetup(blue=blue, red=red, arena=game.content.arenas["pillars"], seed=1)
    game.start(setup)
    scene = game.scene
    for _ in HULLS:
        game.tap("w", "tab")
    return scene


def held(game, key):
    game.down(key)
    yield from range(240)
    game.up(key)


def tapped(game, key):
    """Each tap comes unforeseen, as a move of the mouse does."""
    for _ in range(16):
        game.down(key)
        game.up(key)
        yield from range(15)


def timed_frame(game):
    started = time.process_time()
    game.app.update(1 / 60)
    game.app.draw()
    return (time.process_time() - started) * 1000


def follow(game, plan, presses):
    """Each frame's milliseconds, and for each change those until the end of the frame that shows it, or a later one."""
    frames, delays, waiting, clock, before = [], [], [], 0.0, plan.orders
    for _ in presses:
        frames.append(timed_frame(game))
        if plan.orders != before:
            waiting.append((clock, before := plan.orders))
        while any(orders == plan.preview.orders for _, orders in waiting):
            delays.append(clock + frames[-1] - waiting.pop(0)[0])
        clock += max(frames[-1], FRAME_MS)
    return frames, delays


def wait_for_the_ai(game):
    """Each frame's milliseconds, when the turn is ended before the AI has had any time."""
    scene, frames = five_a_side(game), []
    with patch.object(scene.input, "_deaf_for", 0):  # Waiting out the guard against a double press would let it think.
        game.down("enter")
    while scene.session.match.mode.planning:
        frames.append(timed_frame(game))
    return frames


def spread(times):
    return f"median {statistics.median(times):.1f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms"


def main():
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(turns, "perf_counter", time.process_time),
        patch.object(planning, "perf_counter", time.process_time),
    ):
        game = Driver(load_content(), Path(folder))
        calm_garbage_collector()
        plan = five_a_side(game).input.editor.plan
        game.app.draw()
        print(f"{len(plan.units)} units, {len(plan.preview.tracks)} shots, {game.app.window.surface.size}")
        for name, presses in {"held key": held(game, "right"), "taps": tapped(game, "right")}.items():
            frames, delays = follow(game, plan, presses)
            print(f"{name}, frame: {spread(frames)}; {sum(ms > FRAME_MS for ms in frames)} of {len(frames)} late")
            print(f"{name}, change to preview: {spread(delays)}")
        frames = wait_for_the_ai(game)
        print(f"longest wait for the AI: {sum(frames):.0f} ms, in frames of at most {max(frames):.0f} ms")


if __name__ == "__main__":
    main()
