"""`--record`, `--trace`, and `replay --json`."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from game.cli.arguments import Options, UsageError
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Tape
from game.storage.trace import Trace


@contextmanager
def outputs(options: Options) -> Iterator[tuple[Trace | None, Tape | None]]:
    """A file that cannot be used is refused at once. A fault in writing one is raised after the match."""
    trace = Trace(options.trace) if options.trace else None
    tape = Tape(options.record) if options.record else None
    if trace and tape and os.path.realpath(trace.path) == os.path.realpath(tape.path):
        raise UsageError("--record and --trace need a file each")
    wanted = [output for output in (trace, tape) if output]
    with ExitStack() as stack:
        for output in wanted:
            output.check()
            stack.callback(output.close)
        yield trace, tape
    for output in wanted:
        if output.fault:
            raise output.fault


def as_json(path: Path) -> str:
    replay = Replay(path)
    replay.verify()
    facts = {"ticks": replay.ticks, "winner": replay.winner, "seed": replay.header.seed, "complete": replay.complete}
    return json.dumps(facts | {"mode": replay.header.mode})
