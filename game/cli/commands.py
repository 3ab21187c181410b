"""The three commands: play, simulate and check."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from game.cli import report
from game.cli.arguments import Options, UsageError, path
from game.cli.lineup import simulated_setups, window_setup
from game.simulate import Result, play_match, play_matches
from game.storage.arenas import load_arena
from game.storage.content import load_content
from game.storage.errors import reason
from game.storage.trace import Trace


def run(options: Options) -> int:
    if options.file:
        _print(_check(options.file))
    elif options.command == "simulate":
        _print(_simulate(options))
    else:
        return _play(options)
    return 0


def _play(options: Options) -> int:
    from game.ui.launch import Launch, play  # The other commands run where pygame cannot.

    content = load_content()
    setup = None if options.mode in (None, "lab") else window_setup(options, content)
    with _tracing(options) as trace:
        launch = Launch(
            content=content,
            data_dir=options.data_dir,
            setup=setup,
            lab=options.mode == "lab",
            seed=options.seed,
            fps=options.fps,
            mute=options.mute,
            trace=trace,
        )
        return play(launch)


def _simulate(options: Options) -> str:
    content = load_content()
    setups = simulated_setups(options, content)
    with _tracing(options) as trace:
        if trace:
            results = [play_match(content, setups[0], trace)]
        else:
            with closing(play_matches(content, setups, options.jobs or 1)) as coming:
                results = _with_progress(coming, len(setups))
    return report.as_json(setups, results) if options.json else report.as_table(setups, results)


def _check(file: Path) -> str:
    arena = load_arena(file)
    pickups = "anywhere" if arena.pickups is None else len(arena.pickups)
    return (
        f'{file}: "{arena.title}" is a valid arena (walls: {len(arena.walls)}, blue spawns: {len(arena.blue)}, '
        f"red spawns: {len(arena.red)}, pickups: {pickups})"
    )


@contextmanager
def _tracing(options: Options) -> Iterator[Trace | None]:
    if options.trace is None:
        yield None
        return
    with suppress(OSError):
        if options.arena and options.trace.samefile(path(options.arena)):
            raise UsageError(f"--trace would overwrite the arena file {options.arena}")
    with closing(Trace(options.trace)) as trace:
        yield trace
    if trace.fault:
        raise trace.fault


def _with_progress(coming: Iterator[Result], total: int) -> list[Result]:
    if not (sys.stderr and sys.stderr.isatty()):
        return list(coming)
    results: list[Result] = []
    try:
        while len(results) < total:
            print(f"\rPlayed {len(results)} of {total}", end="", file=sys.stderr, flush=True)
            results.append(next(coming))
    finally:
        print(f"\r{'':40}\r", end="", file=sys.stderr, flush=True)
    return results


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write the output: {reason(error)}") from None
