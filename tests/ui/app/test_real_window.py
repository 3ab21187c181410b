"""The whole program, in a window on a private X server, played with real key presses."""

import json
import math
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

MAIN = Path(__file__).parents[3] / "main.py"
MISSING = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]
pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"needs {' and '.join(MISSING)} to play a real window")


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}


def until(look, what):
    deadline = time.monotonic() + 30
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def test_the_keys_start_a_skirmish_and_fly_it(display, tmp_path):
    trace = tmp_path / "trace.jsonl"

    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=display, capture_output=True, text=True).stdout.split()

    def events(kind, **fields):
        lines = trace.read_text().split("\n")[:-1] if trace.exists() else []
        return [each for each in map(json.loads, lines) if each.items() >= ({"event": kind} | fields).items()]

    options = ["--mute", "--seed", "3", "--data-dir", tmp_path / "data", "--trace", trace]
    with running([sys.executable, MAIN, *options], env=display, stdout=subprocess.PIPE) as game:
        [window] = until(lambda: xdotool("search", "--onlyvisible", "--class", ".+"), "the window")
        xdotool("windowfocus", "--sync", window)
        xdotool("key", "--delay", "80", "Down", "Left", "Return")  # More modes.
        xdotool("key", "--delay", "80", "Right", "Right", "Right", "Return", "Return")  # Skirmish, Launch.
        xdotool("key", "--delay", "80", "Right", "Return")  # Just play.
        until(lambda: events("spawned", pilot="p1"), "the match")
        assert events("spawned", team="red", hull="gunship")
        assert not events("fired", pilot="p1")

        xdotool("keydown", "d", "keydown", "space")
        until(lambda: len(events("fired", pilot="p1", weapon="cannon")) >= 2, "two shots")
        first, second, *_ = events("fired", pilot="p1")
        assert 0 < (second["angle"] - first["angle"]) % math.tau < math.pi  # It is turning right.

        game.terminate()
        assert game.wait(10) == 0
        assert game.stdout.read() == b""
