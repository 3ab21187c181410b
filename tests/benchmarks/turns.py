"""Plays the frame benchmark's scenes in today's tree and in the release by turns, and prints the ratios.

A busy host slows both sides alike, since only one works at a time and a turn is short.
"""

import argparse
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

RELEASE = "f86cc04"
ROOT = Path(__file__).parents[2]
HD, FULL_HD = (1280, 720), (1920, 1080)


class Scene(NamedTuple):
    about: str
    job: dict  # The arguments of `frame_turns` or `simulate_turns` in contender.py.
    target: float | None = None  # For the ratio: the most for a frame's time, and the least for ticks a second.


SCENES = {
    "tournament": Scene("Tournament at 720p", {"fight": "tournament", "size": HD, "seconds": 30}, 2),
    "tournament-1080": Scene("Tournament at 1080p", {"fight": "tournament", "size": FULL_HD, "seconds": 30}, 2),
    "busy": Scene(
        "10 units, 100 shots and a beam at 720p", {"fight": "staged", "crowd": (10, 100, 1), "size": HD, "seconds": 15}
    ),
    "busy-1080": Scene(
        "10 units, 100 shots and a beam at 1080p",
        {"fight": "staged", "crowd": (10, 100, 1), "size": FULL_HD, "seconds": 15},
    ),
    "crowd": Scene(
        "100 units, 1,000 shots and 4 beams at 720p",
        {"fight": "staged", "crowd": (100, 1000, 4), "size": HD, "seconds": 10},
        0.65,
    ),
    "hulls": Scene(
        "The same 100 units and 4 beams, with only the shots that they fire",
        {"fight": "staged", "crowd": (100, 0, 4), "size": HD, "seconds": 10},
    ),
    "gunships": Scene("16 gunships a side on mirrors at 720p", {"fight": "gunships", "size": HD, "seconds": 6}, 0.5),
    "duel": Scene("simulate, one fighter a side", {"side": "fighter:veteran", "matches": 6, "seconds": 400}, 1.5),
    "armies": Scene(
        "simulate, 16 fighters a side", {"side": ",".join(["fighter:veteran"] * 16), "matches": 1, "seconds": 60}, 1.5
    ),
}


def unpack_release(folder):
    archive = subprocess.run(["git", "archive", "--format=zip", RELEASE], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This needs a git clone whose history has commit {RELEASE}.")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    shutil.copy(Path(__file__).with_name("contender.py"), folder / "tests" / "benchmarks")


def take_turns(release, job):
    """All that the release measured, and all that today's tree did, each as columns by name."""
    command = [sys.executable, "-m", "tests.benchmarks.contender", json.dumps(job)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=release, **pipes) as old, subprocess.Popen(command, cwd=ROOT, **pipes) as new:
        old_rows, new_rows = [], []
        while any(turns := (_turn(old), _turn(new))):
            old_rows += turns[0]
            new_rows += turns[1]
    return [{name: np.array([row[name] for row in rows]) for name in rows[0]} for rows in (old_rows, new_rows)]


def _turn(contender):
    print(file=contender.stdin, flush=True)
    answer = contender.stdout.readline()
    if not answer:
        sys.exit("One side of the benchmark stopped with the error above.")
    return json.loads(answer)


def frame_figures(columns):
    frame = columns["rules"] + columns["picture"]
    first = columns["tick"] == 1
    return {
        "median frame, ms": np.median(frame),
        "mean frame, ms": frame.mean(),
        "99th percentile, ms": np.percentile(frame, 99),
        "worst first frame, ms": frame[first].max(),
        "worst later frame, ms": frame[~first].max(),
        "median rules, ms": np.median(columns["rules"]),
        "median picture, ms": np.median(columns["picture"]),
        **{f"mean {name}": columns[name].mean() for name in ("units", "shots", "beams")},
    }


def simulate_figures(columns):
    ticks, seconds, loading = (columns[name].sum() for name in ("ticks", "seconds", "loading"))
    return {
        "ticks a second": ticks / seconds,
        "the same, less loading assets/": ticks / (seconds - loading),
        "ticks": ticks,
    }


def report(scene, old, new):
    """The target is for the first row."""
    figures, bound = (frame_figures, "at most") if "fight" in scene.job else (simulate_figures, "at least")
    old, new = figures(old), figures(new)
    print(f"\n{scene.about:<44}{RELEASE:>9}{'today':>9}{'ratio':>7}")
    for row, name in enumerate(old):
        ratio = f"{new[name] / old[name]:.2f}" if old[name] else "-"
        target = f"  (target: {bound} {scene.target})" if scene.target and row == 0 else ""
        print(f"  {name:<42}{old[name]:>9.1f}{new[name]:>9.1f}{ratio:>7}{target}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.frame", description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"{', '.join(SCENES)} (default: all)")
    parser.add_argument("--seconds", type=float, help="game time to play of each scene, or of each Tournament round")
    parser.add_argument("--every-round", action="store_true", help="play every Tournament round, not every third")
    options = parser.parse_args()
    if unknown := [name for name in options.scenes if name not in SCENES]:
        parser.error(f"no scene is called {unknown[0]}; there are: {', '.join(SCENES)}")
    if options.seconds is not None and not 0.1 <= options.seconds <= 3600:
        parser.error("--seconds goes from 0.1 to 3600")
    with tempfile.TemporaryDirectory() as release:
        unpack_release(Path(release))
        for scene in (SCENES[name] for name in options.scenes or SCENES):
            job = scene.job | {"seconds": options.seconds or scene.job["seconds"]}
            if "fight" in job:
                job["every_round"] = options.every_round
            report(scene, *take_turns(release, job))
