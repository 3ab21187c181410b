"""One side of the benchmark: a process that does one job, and works only when a line comes on its standard input."""

import cProfile
import importlib
import io
import json
import sys
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path


class Bench:
    """What a job is given: a folder of its own, a place for its measures, and a way to hand over the turn."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.profiler = None
        self._measured = defaultdict(list)

    def note(self, **values):
        for name, value in values.items():
            self._measured[name].append(value)

    def warmed_up(self):
        """Drops what the profile holds so far, since it is no part of what the job measures."""
        if self.profiler:
            self.profiler.clear()

    def end_turn(self, more=True):
        print(json.dumps([self._measured, more]), file=sys.__stdout__, flush=True)
        self._measured.clear()
        if more and not sys.stdin.readline():
            sys.exit(1)

    def call(self, *arguments):
        """Runs the game's command line in this process."""
        from game import cli

        with redirect_stdout(io.StringIO()):
            if cli.main([*map(str, arguments), "--data-dir", str(self.folder)]):
                sys.exit(f"This call failed: {arguments}")


def main():
    job = json.loads(sys.argv[1])
    bench, profile = Bench(job.pop("folder")), job.pop("profile", None)
    module, function = job.pop("work").split(".")
    sys.stdin.readline()
    work = getattr(importlib.import_module(f"{__package__}.{module}"), function)
    if profile:
        bench.profiler = cProfile.Profile()
        bench.profiler.runcall(work, bench, **job)
        bench.profiler.dump_stats(profile)
    else:
        work(bench, **job)
    bench.end_turn(more=False)


if __name__ == "__main__":
    main()
