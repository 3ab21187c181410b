"""The jobs that have no window: `simulate`, `league`, `check` and clips."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec

TICKS_A_TURN = 200


class Enough(BaseException):
    """Ends a call that has played its share of ticks."""


def names(bench):
    from game.content.loading import load_content

    content = load_content()
    for arena in content.arenas:
        bench.note(arenas=arena)
    for card in getattr(content, "cards", None) or content.upgrades:
        bench.note(cards=card)


def cpu_seconds():
    """Counts this process and its children. A child counts once it has ended, and on Windows never."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def matches(bench, calls, most_ticks):
    """Times calls that play matches, from the making of the first match. `whole_calls` times what comes before."""
    from game.play.match import Match

    make, tick = Match.__init__, Match.tick

    def timed_make(match, *arguments):
        nonlocal started
        started = started or cpu_seconds()
        make(match, *arguments)

    def counted_tick(match, inputs=None):
        nonlocal ticks
        if ticks == most_ticks:
            raise Enough
        ticks += 1
        if ticks % TICKS_A_TURN == 0:
            bench.note(units=len(match.world.units))
            bench.end_turn()
        return tick(match, inputs)

    bench.call("simulate", "--red", "fighter:idle")  # This imports the rest of the game.
    bench.warmed_up()
    Match.__init__, Match.tick = timed_make, counted_tick
    for call in calls:
        started, ticks = None, 0
        with suppress(Enough):
            bench.call(*call)
        bench.note(seconds=cpu_seconds() - started, ticks=ticks)


def whole_calls(bench, calls):
    """Times each call as a user makes it, in a new process."""
    for call in calls:
        started = cpu_seconds()
        subprocess.run([sys.executable, "main.py", *call, "--data-dir", bench.folder], check=True, capture_output=True)
        bench.note(seconds=cpu_seconds() - started)
        bench.end_turn()


def record(bench, match):
    """Simulates a match, and returns the file of its replay."""
    file = bench.folder / "match.replay"
    bench.call("simulate", *match, "--record", file)
    return file


def clip(bench, match, seconds):
    """Times the making of a GIF. The release has no command for that, so there the viewer's own class makes it."""
    file = record(bench, match)
    bench.end_turn()
    bench.warmed_up()
    started = cpu_seconds()
    if find_spec("game.cli.clips"):
        bench.call("replay", file, "--clip", bench.folder / "clip.gif", "--to", seconds)
    else:
        from game.ui.scenes.replays.clip import Clip

        from game.storage.replays.reading import Replay
        from game.storage.settings import Settings

        making = Clip(Replay(file), Settings(), (0, seconds * 60), bench.folder)
        while not making.work():
            time.sleep(0.01 * making.drawn)  # A thread writes the file.
    bench.note(seconds=cpu_seconds() - started)
