"""Has the release and today's tree work by turns.

Only one works at a time and a turn is short, so a busy host slows both alike.
"""

import compileall
import io
import json
import os
import pstats
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

RELEASE = "c1e30bf"
HERE = Path(__file__).parent
ROOT = HERE.parents[2]
NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}  # The game keeps its checked content among the compiled modules.


def unpack(commit, folder):
    """Makes a copy of a commit, with today's benchmark in it. Both trees are compiled, as an installed game is."""
    archive = subprocess.run(["git", "archive", "--format=zip", commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This needs a git clone whose history has commit {commit}.")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    shutil.copytree(HERE, folder / HERE.relative_to(ROOT), dirs_exist_ok=True)
    for tree in (folder, ROOT):
        compileall.compile_dir(tree / "game", quiet=1)
    return folder


def names_in(tree):
    """Returns the names of a tree's arenas and cards."""
    return _work([(tree, {"work": "commands.names"}, defaultdict(list))])[0]


def take_turns(release, jobs):
    """Runs pairs of jobs, and returns what the release and today's tree measured, each as lists by name."""
    old, new = defaultdict(list), defaultdict(list)
    for old_job, new_job in jobs:
        _work([side for side in ((release, old_job, old), (ROOT, new_job, new)) if side[1]])
    return old, new


def profile(jobs, file):
    """Runs today's jobs under cProfile, and returns the file that holds their sum."""
    total = pstats.Stats()
    file.parent.mkdir(parents=True, exist_ok=True)
    for _, job in jobs:
        _work([(ROOT, job | {"profile": str(file)}, defaultdict(list))])
        total.add(str(file))
    total.dump_stats(file)
    return file


def _work(sides):
    """Each side is a tree, its job and the lists that its measures are added to. Returns those lists."""
    with ExitStack() as stack:
        working = [(_start(stack, tree, job), measures) for tree, job, measures in sides]
        while working:
            working = [(process, measures) for process, measures in working if _turn(process, measures)]
    return [measures for _, _, measures in sides]


def _start(stack, tree, job):
    job = job | {"folder": stack.enter_context(tempfile.TemporaryDirectory())}
    command = [sys.executable, "-m", "tests.benchmarks.speed.contender", json.dumps(job)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return stack.enter_context(subprocess.Popen(command, cwd=tree, env=os.environ | NO_DEVICES | AS_INSTALLED, **pipes))


def _turn(process, measures):
    """Lets a contender work for one turn, and returns whether it has more to do."""
    print(file=process.stdin, flush=True)
    if not (answer := process.stdout.readline()):
        sys.exit("One side of the benchmark stopped with the error above.")
    measured, more = json.loads(answer)
    for name, values in measured.items():
        measures[name] += values
    return more
