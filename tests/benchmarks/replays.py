"""What a replay costs: its size, its share of a frame, opening, seeking and memory.

    python -m tests.benchmarks.replays [SECONDS]

An ace with fifteen cards flies the last round but one. Times are the thread's CPU time, and the frame is frame.py's.
The long files repeat the chunks of that recording.
"""

import random
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from pygame import Surface

from game.content.constants import TICK_RATE
from game.storage.replays import layout
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Recorder, ReplayFile
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.scenes.replays.playback import Playback
from tests.benchmarks.frame import Match, Seat, Setup, calm_garbage_collector, load_content, play

PICTURE = (1336, 752)  # The viewer's, in a window of 1600 by 900.


def late_round(content, frames):
    cards = tuple(random.Random(1).sample(sorted(content.cards), 15))
    blue = (Seat("fighter", "p1"),)
    match = Match(content, Setup(mode="tournament", blue=blue, first_round=len(content.rounds) - 1, cards=cards))
    for _ in range(frames):
        if not (match.picks or match.outcome):
            yield match


def milliseconds(work, *arguments):
    started = time.thread_time()
    work(*arguments)
    return (time.thread_time() - started) * 1000


def show(playback, index):
    playback.seek(index)
    playback.draw()


def main(path, seconds):
    content = load_content()
    calm_garbage_collector()
    recorder, frames, costs = Recorder([ReplayFile(path)], "tournament", 0), [], []
    for snapshot, rules, picture in play(content, late_round(content, seconds * TICK_RATE + 110), (1600, 900)):
        frames.append(rules + picture)
        costs.append(milliseconds(recorder.add, snapshot))
    recording = Replay(path)
    opening = layout.opening(recording.header)
    chunks, minutes = path.read_bytes().removeprefix(opening), recording.frames / TICK_RATE / 60
    recorder.close()
    print(f"size: {len(chunks) / minutes / 1e6:.2f} MB a minute")
    share = sum(costs) / sum(frames)
    print(f"recording: {sum(costs) / len(costs):.2f} ms, {share:.1%} of a frame, {max(costs):.1f} ms at worst")
    for length in (15, 150):
        path.write_bytes(opening + chunks * round(length / minutes))
        opened, playback = milliseconds(Replay, path), Playback(Replay(path), Canvas(Surface(PICTURE)), Settings())
        playback.draw()
        seeks = [milliseconds(show, playback, at) for at in random.Random(1).sample(range(playback.last), 20)]
        tracemalloc.start()
        replay = Replay(path)
        replay.stretch(0, 5 * layout.CHUNK_FRAMES)
        held = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
        print(f"{length} minutes: opens in {opened:.0f} ms, seeks in {max(seeks):.0f} ms at worst, holds {held:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "replay", int(sys.argv[1]) if sys.argv[1:] else 20)
