"""The commands: play, simulate, league, serve, join, new-bot, replay, edit, solve and check."""

import errno
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from game.bots.files import BOTS, EXAMPLES, STARTER, bot_files
from game.cli import league_report, report
from game.cli.arguments import LAB, Options, UsageError, call
from game.cli.checking import check
from game.cli.lineup import (
    arena_file,
    arena_label,
    chosen_mode,
    default_data_dir,
    league_of,
    saved_setup,
    simulated_series,
    window_setup,
)
from game.cli.missions import find_mission, mission_file, solution_of
from game.cli.progress import show_progress
from game.cli.report import Totals
from game.content.loading import load_content
from game.files.errors import DataError, escaped, reason, unknown
from game.modes.setup import Setup, is_bot
from game.modes.tactics.setup import mission_setup
from game.play.simulate import Result, Series, play_match, play_matches
from game.storage.mods import ModList, lay_all, load_mods
from game.storage.replays.reading import Replay
from game.storage.replays.writing import ReplayFile
from game.storage.settings_file import SETTINGS, read_settings, to_settings
from game.storage.trace import Trace

COMMANDER = "ace"  # Who gives the orders for blue when a mission is simulated.


def run(options: Options) -> int:
    options.mode = chosen_mode(options)
    if options.command == "league":
        _print(_league(options))
    elif options.command == "new-bot":
        _print(_new_bot(options))
    elif options.command == "replay" and options.file and options.json:
        _print(_replay_summary(options.file))
    elif options.command == "replay" and options.file and options.clip:
        from game.cli.clips import write_clip  # It needs pygame.

        _print(write_clip(options.file, options.clip, options.clip_from, options.clip_to))
    elif options.command == "solve":
        _print(solution_of(options))
    elif options.command == "check" and options.file:
        _print(check(options.file, options.mod or ()))
    elif options.command == "simulate":
        _print(_simulate(options))
    elif options.command == "serve":
        _serve(options)
    else:
        return _play(options)
    return 0


def _play(options: Options) -> int:
    from game.ui.app.launch import Launch, play  # The other commands run where pygame cannot.

    mods = window_mods(options)
    content = mods.content
    setup: Setup | None = None
    file = arena_file(options)
    if options.mission is not None:
        file = mission_file(options.mission, content)
        setup = mission_setup(find_mission("--mission", options.mission, mods.tables, content), options.seed or 0)
    elif options.mode not in (None, LAB):
        setup = window_setup(options, content)
    elif options.resume:
        setup = saved_setup(options, content)
    invite = None
    if options.invite is not None:
        from game.net.transport.invite import NetworkError, read_invite

        try:
            invite = read_invite(options.invite)
        except NetworkError as error:
            raise UsageError(f"cannot join: {error}") from None
    editing = None
    if options.command == "edit":
        from game.cli.editing import document_to_edit  # Its TOML writer is slow to import.

        editing = document_to_edit(options, content)
    replay = Replay(options.file) if options.file and not editing else None
    if replay:
        replay.verify_art()
    with _outputs(options) as (trace, replay_file):
        launch = Launch(
            content=content,
            data_dir=options.data_dir,
            setup=setup,
            setup_file=file,
            lab=options.mode == LAB,
            editing=editing,
            seed=options.seed,
            fps=options.fps,
            mute=options.mute,
            trace=trace,
            replay_file=replay_file,
            replay=replay,
            invite=invite,
            watch=bool(options.watch),
            mods=mods,
        )
        return play(launch)


def _serve(options: Options) -> None:
    from game.cli.serving import serve  # The network is slow to import.

    tables, content = lay_all(options.mod or ())
    if options.mission is None:
        setup = window_setup(options, content)
    else:
        setup = mission_setup(find_mission("--mission", options.mission, tables, content), options.seed or 0)
    with _outputs(options) as (trace, replay_file):
        serve(options, content, setup, trace, replay_file, _print)


def _simulate(options: Options) -> str:
    content = load_mods(options.mod or ())
    if options.mission is None:
        series = simulated_series(options, content)
    else:
        mission = find_mission("--mission", options.mission, lay_all(options.mod or ()).tables, content)
        setup = mission_setup(mission, options.seed or 0, COMMANDER)
        series = Series(setup, (setup.arena,), options.matches or 1)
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


def _with_progress(results: Iterable[Result], expected: int) -> Iterator[Result]:
    try:
        show_progress(f"Played 0 of {expected}")
        for number, result in enumerate(results, 1):
            yield result
            show_progress(f"Played {number} of {expected}")
    finally:
        show_progress("")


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


def window_mods(options: Options) -> ModList:
    """Loads the window's mods. A broken mod of the data folder is left out, but one named by `--mod` raises."""
    folder = options.data_dir or default_data_dir()
    mods = ModList(load_content(), folder, options.mod or ())
    switched_on: Sequence[str] = ()
    with suppress(DataError):  # The store tells of damaged settings.
        switched_on = to_settings(read_settings(folder / SETTINGS).values).mods
    mods.load(() if options.no_mods else switched_on)
    for given in mods.given:
        if given in mods.faults:
            raise mods.faults[given]
    return mods
