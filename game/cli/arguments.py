"""The words of a call, as options. Only the standard library is used, so `--help` works with nothing installed."""

import argparse
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.files.errors import shown, unknown

MAX_SEED = 2**63 - 1
MAX_MATCHES = 100_000
MAX_JOBS = 61  # The most that Windows allows.
FPS_RANGE = (10, 1000)

# The options that each mode and command takes, besides --mode, --mute and --data-dir.
_MODE_OPTIONS = {
    "skirmish": {"blue", "red", "arena", "seed", "trace"},
    "tournament": {"blue", "difficulty", "seed", "trace"},
    "survival": {"blue", "arena", "difficulty", "seed", "trace"},
    "versus": {"blue", "red", "arena", "seed", "trace"},
    "school": {"seed", "trace"},
    "lab": {"seed"},
}
_MATCH_OPTIONS = {"mode"}.union(*_MODE_OPTIONS.values())
_COMMAND_OPTIONS = {
    "play": _MATCH_OPTIONS | {"fps"},
    "simulate": _MATCH_OPTIONS | {"matches", "jobs", "json"},
    "check": set(),
}

_USAGE = """%(prog)s [match options] [--fps N] [--mute]
       %(prog)s simulate [match options] [--matches N] [--jobs N] [--json]
       %(prog)s check FILE"""
_DESCRIPTION = """A top-down drone combat game. With no arguments it opens the title screen.

  simulate    play matches between AI pilots with no window, and print the results
  check FILE  validate an arena file"""
_EXAMPLES = """examples:
  %(prog)s --mode tournament --difficulty easy
  %(prog)s --blue gunship:p1 --red fighter:ace,fighter:ace --arena open
  %(prog)s simulate --blue fighter:ace --arena all --matches 100 --jobs 2"""


class UsageError(Exception):
    """A call that cannot be carried out. The message says why."""


@dataclass(kw_only=True)
class Options:
    """None means that the option was not given."""

    command: str = "play"
    file: Path | None = None
    mode: str | None = None
    difficulty: str | None = None
    blue: str | None = None
    red: str | None = None
    arena: str | None = None
    seed: int | None = None
    trace: Path | None = None
    fps: int | None = None
    mute: bool = False
    data_dir: Path | None = None
    matches: int | None = None
    jobs: int | None = None
    json: bool | None = None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message.removeprefix("argument "))


def parse(arguments: Sequence[str]) -> Options:
    """One flat parser takes the options, so they may stand before or after the command."""
    options, words = _parser().parse_known_args(arguments, Options())
    _take_command(options, words)
    if options.mode is None and (options.command == "simulate" or _given(options) & {"blue", "red", "arena"}):
        options.mode = "skirmish"
    _refuse_unused(options)
    if options.command == "simulate":
        if options.mode in ("school", "lab"):
            raise UsageError(f"--mode {options.mode} needs a player, so it cannot be simulated")
        if options.trace and (options.matches or 1) > 1:
            raise UsageError(f"--trace takes one match, not --matches {options.matches}")
    if options.data_dir and os.path.isfile(options.data_dir):  # noqa: PTH113 (Path.is_file can raise)
        raise UsageError(f"--data-dir: {options.data_dir} is a file, not a folder")
    return options


def path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("needs a path, not an empty word")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for a name like ~draft.toml)


def _parser() -> _Parser:
    parser = _Parser(
        prog="drone-tournament",
        usage=_USAGE,
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"Drone Tournament {__version__}")
    add(
        "--fps", type=_whole(*FPS_RANGE), metavar="N", help="the frame cap; the rules tick 60 times a second at any cap"
    )
    add("--mute", action="store_true", help="no sound")
    add("--data-dir", type=path, metavar="DIR", help="where settings, profile and your own arenas are kept")

    add = parser.add_argument_group("match options").add_argument
    add("--mode", type=_mode, help=f"go straight into one of: {', '.join(_MODE_OPTIONS)}")
    add("--difficulty", metavar="LEVEL", help="easy, normal (the default) or hard; for tournament and survival")
    add("--blue", metavar="SIDE", help="hull:pilot[,hull:pilot...], such as fighter:p1,gunship:veteran")
    add("--red", metavar="SIDE", help="the other side; pilots are p1, p2, rookie, veteran, ace, idle, spinner, keys")
    add("--arena", metavar="NAME|FILE", help="such as open; simulate also takes all, for each shipped arena in turn")
    add("--seed", type=_whole(0, MAX_SEED), metavar="N", help="the same seed and controls give the same match")
    add("--trace", type=path, metavar="FILE", help="write the match's events as JSON Lines")

    add = parser.add_argument_group("simulate options").add_argument
    add("--matches", type=_whole(1, MAX_MATCHES), metavar="N", help="how many (default 1); match i uses seed + i")
    add("--jobs", type=_whole(1, MAX_JOBS), metavar="N", help="how many processes play them (default 1)")
    add("--json", action="store_true", default=None, help="print one JSON object in place of the table")
    return parser


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}, not {shown(text)}")

    return read


def _mode(text: str) -> str:
    if text.lower() not in _MODE_OPTIONS:
        raise argparse.ArgumentTypeError(unknown("mode", text, _MODE_OPTIONS))
    return text.lower()


def _take_command(options: Options, words: list[str]) -> None:
    for word in words:
        if word == "--":
            break
        if word.startswith("-"):
            names = [field.name for field in fields(Options) if field.name not in ("command", "file")]
            flags = [f"--{name.replace('_', '-')}" for name in (*names, "help", "version")]
            raise UsageError(unknown("option", word.partition("=")[0], flags))
    match [word for word in words if word != "--"]:
        case []:
            pass
        case ["simulate"]:
            options.command = "simulate"
        case ["check", file] if file:
            options.command, options.file = "check", path(file)
        case ["check", *_]:
            raise UsageError("check takes one arena file: check FILE")
        case ["simulate", word, *_]:
            raise UsageError(f"simulate takes only options, not {shown(word)}; see --help")
        case [word, *_] if word.lower() in _MODE_OPTIONS:
            raise UsageError(f'unknown command {shown(word)}; did you mean "--mode {word.lower()}"?')
        case [word, *_]:
            raise UsageError(unknown("command", word, ("simulate", "check")))


def _given(options: Options) -> set[str]:
    return {name for names in _COMMAND_OPTIONS.values() for name in names if getattr(options, name) is not None}


def _refuse_unused(options: Options) -> None:
    """An option that did nothing would mislead."""
    for name in sorted(_given(options) - _COMMAND_OPTIONS[options.command], key=lambda name: (name == "mode", name)):
        if options.command == "play":
            raise UsageError(f"--{name} is an option of the simulate command")
        raise UsageError(f"--{name} does not apply to {options.command}")
    usable = _MODE_OPTIONS[options.mode] if options.mode else {"seed", "trace"}
    for name in sorted(_given(options) & _MATCH_OPTIONS - usable - {"mode"}):
        modes = " or ".join(mode for mode, names in _MODE_OPTIONS.items() if name in names)
        raise UsageError(f"--{name} does not apply to {options.mode or 'the title screen'}; it is for --mode {modes}")
