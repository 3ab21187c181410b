"""`--record`, and `replay --json`."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.cli.arguments import Options, UsageError
from game.storage.replays.layout import MAGIC
from game.storage.replays.reading import Replay
from game.storage.replays.writing import Tape


@contextmanager
def recording(options: Options) -> Iterator[Tape | None]:
    if (path := options.record) is None:
        yield None
        return
    if options.trace and options.trace.resolve() == path.resolve():
        raise UsageError("--record and --trace need a file each")
    if _is_another_file(path):
        raise UsageError(f"--record would overwrite {path}, which is not a replay")
    with closing(Tape(path)) as tape:
        yield tape
    if tape.fault:
        raise tape.fault


def as_json(path: Path) -> str:
    replay = Replay(path)
    replay.verify()
    facts = {"ticks": replay.ticks, "winner": replay.winner, "seed": replay.header.seed, "complete": replay.complete}
    return json.dumps(facts | {"mode": replay.header.mode})


def _is_another_file(path: Path) -> bool:
    """Only the files that a call reads are guarded: an arena, a bot, settings or a profile."""
    if path.suffix.lower() not in (".toml", ".py", ".json"):
        return False
    try:
        with path.open("rb") as file:
            return file.read(len(MAGIC)) not in (MAGIC, b"")
    except OSError:
        return False
