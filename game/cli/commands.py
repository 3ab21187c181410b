"""The commands: play, simulate, league, new-bot, replay and check."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from game.bots.files import BOTS, EXAMPLES, STARTER, bot_files
from game.cli import league_report, report
from game.cli.arguments import LAB, Options, UsageError, call
from game.cli.lineup import (
    arena_label,
    chosen_mode,
    default_data_dir,
    league_of,
    saved_setup,
    simulated_series,
    window_setup,
)
from game.cli.mods import check_mod, window_mods
from game.cli.report import Totals
from game.files.errors import escaped, reason, unknown
from game.modes.setup import is_bot
from game.play.simulate import Result, play_match, play_matches
from game.storage.arenas import load_arena
from game.storage.mods import load_mods
from game.storage.replays.reading import Replay
from game.storage.replays.writing import ReplayFile
from game.storage.trace import Trace


def run(options: Options) -> int:
    options.mode = chosen_mode(options)
    if options.command == "league":
        _print(_league(options))
    elif options.command == "new-bot":
        _print(_new_bot(options))
    elif options.command == "replay" and options.file and options.json:
        _print(_replay_summary(options.file))
    elif options.command == "check" and options.file:
        _print(_check(options.file, options))
    elif options.command == "simulate":
        _print(_simulate(options))
    else:
        return _play(options)
    return 0


def _play(options: Options) -> int:
    from game.ui.app.launch import Launch, play  # The other commands run where pygame cannot.

    mods = window_mods(options)
    content = mods.content
    setup = None if options.mode in (None, LAB) else window_setup(options, content)
    if options.resume:
        setup = saved_setup(options, content)
    replay = Replay(options.file) if options.file else None
    with _outputs(options) as (trace, replay_file):
        launch = Launch(
            content=content,
            data_dir=options.data_dir,
            setup=setup,
            lab=options.mode == LAB,
            seed=options.seed,
            fps=options.fps,
            mute=options.mute,
            trace=trace,
            replay_file=replay_file,
            replay=replay,
            mods=mods,
        )
        return play(launch)


def _simulate(options: Options) -> str:
    content = load_mods(options.mod or ())
    series = simulated_series(options, content)
    totals = Totals()
    with _outputs(options) as (trace, replay_file):
        if trace or replay_file:
            totals.add(play_match(content, series.first, trace, replay_file))
        else:
            with closing(play_matches(content, series, options.jobs or 1)) as results:
                for result in _with_progress(results, len(series)):
                    totals.add(result)
    if options.json:
        return report.as_json(series, totals)
    return report.as_table(series, totals, arena_label(options, content))


def _league(options: Options) -> str:
    content = load_mods(options.mod or ())
    league = league_of(options, content)
    with closing(play_matches(content, league, options.jobs or 1)) as played:
        results = list(_with_progress(played, len(league)))
    write = league_report.as_json if options.json else league_report.as_table
    return write(league, results, options)


def _check(file: Path, options: Options) -> str:
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir can raise)
        return check_mod(file, options.mod or ())
    if is_bot(file.name):
        raise UsageError(f"check takes an arena or a mod; to try a bot, run: league {file} rookie")
    arena = load_arena(file)
    pickups = "anywhere" if arena.pickups is None else len(arena.pickups)
    return escaped(
        f'{file}: "{arena.title}" is a valid arena (walls: {len(arena.walls)}, blue spawns: {len(arena.blue)}, '
        f"red spawns: {len(arena.red)}, pickups: {pickups})"
    )


def _with_progress(results: Iterable[Result], expected: int) -> Iterator[Result]:
    try:
        _show_progress(f"Played 0 of {expected}")
        for number, result in enumerate(results, 1):
            yield result
            _show_progress(f"Played {number} of {expected}")
    finally:
        _show_progress(f"{'':40}\r")


def _show_progress(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text}", end="", file=sys.stderr, flush=True)


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL:  # This is how Windows reports a closed pipe.
            raise BrokenPipeError from None
        raise UsageError(f"cannot write the output: {reason(error)}") from None


def _new_bot(options: Options) -> str:
    """Copies an example bot to a new file, and returns what to tell the user. It never overwrites a file."""
    examples = {file.stem: file for file in bot_files(EXAMPLES)}
    name = STARTER if options.example is None else options.example.lower().removesuffix(".py")
    if name not in examples:
        raise UsageError(f"--example: {unknown('example', name, examples)}")
    file = options.file or (options.data_dir or default_data_dir()) / BOTS / f"{name if options.example else 'mine'}.py"
    if not is_bot(file.name):
        raise UsageError(f"new-bot: the name of a bot's file ends in .py, as in {file}.py")
    if file.exists():
        raise UsageError(f"new-bot: {file} exists already, and is left as it is")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(examples[name].read_bytes())
    except OSError as error:
        raise UsageError(f"new-bot: cannot write {file}: {reason(error)}") from None
    lines = [
        f"Wrote {file}" + ("" if options.file else ", which the Skirmish menus now offer"),
        "Watch it:    " + call("--blue", f"fighter:{file}", "--red", "fighter:rookie"),
        "Fight it:    " + call("--blue", "fighter:p1", "--red", f"fighter:{file}"),
        "Measure it:  " + call("league", str(file), "rookie", "veteran"),
    ]
    return "\n".join(map(escaped, lines))


@contextmanager
def _outputs(options: Options) -> Iterator[tuple[Trace | None, ReplayFile | None]]:
    """Opens `--trace` and `--record`. A bad path is refused at once, and a failed write is raised after the match."""
    trace = Trace(options.trace) if options.trace else None
    replay_file = ReplayFile(options.record) if options.record else None
    if trace and replay_file and os.path.realpath(trace.path) == os.path.realpath(replay_file.path):
        raise UsageError("--record and --trace need a file each")
    wanted = [output for output in (trace, replay_file) if output]
    with ExitStack() as stack:
        for output in wanted:
            output.check()
            stack.callback(output.close)
        yield trace, replay_file
    for output in wanted:
        if output.fault:
            raise output.fault


def _replay_summary(path: Path) -> str:
    replay = Replay(path)
    replay.verify()
    facts = {"ticks": replay.ticks, "winner": replay.winner, "seed": replay.header.seed, "complete": replay.complete}
    return json.dumps(facts | {"mode": replay.header.mode})
