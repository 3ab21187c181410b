"""Parses a command line, and writes one out. It imports no package, so `--help` works before any is installed."""

import argparse
import os
import re
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.content.constants import MAX_SEED
from game.files.errors import shown, unknown

MAX_MATCHES = 100_000
MAX_JOBS = 61  # The most that Windows allows.
MAX_ROUND = 999
MAX_STAGE = 3
MAX_TIER = 99  # The content says how many there really are.
FPS_RANGE = (10, 1000)

LAB = "lab"  # `--mode` also opens the Hit Lab, which is a screen and not a match.

MATCH_OPTIONS = {
    "mode",
    "blue",
    "red",
    "arena",
    "mission",
    "difficulty",
    "seed",
    "jitter",
    "trace",
    "record",
    "round",
    "until",
    "upgrades",
    "tier",
    "rival",
    "stage",
    "rival_upgrades",
}
_SIMULATE_OPTIONS = {"matches", "jobs", "json"}
_OF_ONE_COMMAND = {"example": "new-bot", "port": "serve", "bind": "serve", "watch": "join"}
_CLIP_OPTIONS = {"clip": "--clip", "clip_from": "--from", "clip_to": "--to"}
CLIP_SUFFIXES = (".gif", ".webp")
_REFUSED = {  # These are the options that each command has no use for.
    "play": _SIMULATE_OPTIONS,
    "simulate": {"fps"},
    "league": MATCH_OPTIONS - {"arena", "seed"} | {"fps"},
    "new-bot": MATCH_OPTIONS | _SIMULATE_OPTIONS | {"fps", "mod"},
    "replay": MATCH_OPTIONS | {"matches", "jobs"},
    "serve": _SIMULATE_OPTIONS | {"fps"},
    "join": MATCH_OPTIONS - {"record"} | _SIMULATE_OPTIONS,
    "edit": MATCH_OPTIONS | _SIMULATE_OPTIONS,
    "solve": MATCH_OPTIONS - {"seed"} | _SIMULATE_OPTIONS | {"fps"},
    "check": MATCH_OPTIONS | _SIMULATE_OPTIONS | {"fps"},
}

_USAGE = """%(prog)s [match options | --continue] [--fps N] [--mute]
       %(prog)s simulate [match options] [--matches N] [--jobs N] [--json]
       %(prog)s league PILOT... [--matches N] [--jobs N] [--json]
       %(prog)s serve [match options] [--port N] [--bind ADDRESS]
       %(prog)s join INVITE [--watch]
       %(prog)s new-bot [FILE] [--example NAME]
       %(prog)s replay FILE [--json | --clip OUT [--from SECONDS] [--to SECONDS]]
       %(prog)s edit [FILE]
       %(prog)s solve NAME|FILE [--seed N]
       %(prog)s check FILE|DIR|ZIP"""
_DESCRIPTION = """A top-down drone combat game. With no arguments it opens the title screen.

  simulate    play matches between AI pilots with no window, and print the results
  league      play every pilot against every other, and print the standings
  serve       host one match on the network with no window, and print its invite
  join INVITE open the window in a game on another machine
  new-bot     write a bot to start from: to FILE, or into the data folder
  replay FILE watch a replay, print its result, or save a clip of it
  edit [FILE] draw an arena in the editor, which saves to FILE
  solve       search for orders that win a mission, and print them
  check FILE  validate an arena or a mission
  check DIR   validate a mod, which may also be a zip"""
_EXAMPLES = """examples:
  %(prog)s --mode tournament --difficulty easy
  %(prog)s --blue gunship:p1 --red fighter:ace,fighter:ace --arena open
  %(prog)s simulate --blue fighter:ace --arena all --matches 100 --jobs 2"""


class UsageError(Exception):
    """A call that cannot be carried out. The message says why."""


@dataclass(kw_only=True)
class Options:
    """The command and its options. None means that an option was not given."""

    command: str = "play"
    file: Path | None = None
    pilots: Sequence[str] = ()
    example: str | None = None
    mode: str | None = None
    difficulty: str | None = None
    blue: str | None = None
    red: str | None = None
    arena: str | None = None
    mission: str | None = None
    seed: int | None = None
    jitter: bool | None = None
    tier: int | None = None
    resume: bool | None = None
    round: int | None = None
    until: int | None = None
    upgrades: str | None = None
    rival: str | None = None
    stage: int | None = None
    rival_upgrades: str | None = None
    trace: Path | None = None
    record: Path | None = None
    fps: int | None = None
    mute: bool = False
    data_dir: Path | None = None
    mod: list[Path] | None = None
    no_mods: bool = False
    matches: int | None = None
    jobs: int | None = None
    json: bool | None = None
    invite: str | None = None
    watch: bool | None = None
    port: int | None = None
    bind: str | None = None
    clip: Path | None = None
    clip_from: float | None = None
    clip_to: float | None = None

    def given(self, names: set[str]) -> set[str]:
        return {name for name in names if getattr(self, name) is not None}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message.removeprefix("argument "))


def parse(arguments: Sequence[str]) -> Options:
    """Parses the arguments with one flat parser, so that options may stand before or after the command."""
    options, words = _parser().parse_known_args(arguments, Options())
    options.command, operands = _command(words)
    if options.command == "league":
        options.pilots = operands
    elif options.command == "join":
        options.invite = operands[0]
    elif operands and options.command != "solve":
        options.file = path(operands[0])
    for option in sorted(options.given(set(_OF_ONE_COMMAND))):
        if options.command != _OF_ONE_COMMAND[option]:
            raise UsageError(f"{flag_of(option)} is an option of the {_OF_ONE_COMMAND[option]} command")
    if refused := options.given(_REFUSED[options.command]):
        cause = (
            "is an option of the simulate command"
            if options.command == "play"
            else f"does not apply to {options.command}"
        )
        raise UsageError(f"{flag_of(min(refused))} {cause}")
    if options.command == "solve":
        options.mission = operands[0]
    _check_clip(options)
    if options.resume and options.command != "play":
        raise UsageError(f"--continue does not apply to {options.command}")
    if options.resume and (chosen := options.given(MATCH_OPTIONS - {"trace", "record"})):
        raise UsageError(f"{flag_of(min(chosen))} does not go with --continue: the saved run decides it")
    if (of_one := options.given({"trace", "record"})) and (options.matches or 1) > 1:
        raise UsageError(f"--{max(of_one)} takes one match, not --matches {options.matches}")
    if options.data_dir and os.path.isfile(options.data_dir):  # noqa: PTH113 (Path.is_file can raise)
        raise UsageError(f"--data-dir: {options.data_dir} is a file, not a folder")
    return options


def _check_clip(options: Options) -> None:
    for option in sorted(options.given(set(_CLIP_OPTIONS))):
        if options.command != "replay" or not options.clip:
            raise UsageError(f"{_CLIP_OPTIONS[option]} is for a clip: replay FILE --clip OUT.gif [--from S] [--to S]")
    if options.clip and (unused := options.given({"json", "fps"})):
        raise UsageError(f"{flag_of(min(unused))} does not go with --clip")
    if options.clip and options.clip.suffix.lower() not in CLIP_SUFFIXES:
        raise UsageError(f"--clip: the name of a clip ends in .gif or .webp, which {options.clip} does not")


def flag_of(option: str) -> str:
    """Returns an option as it is typed, from its name in `Options`."""
    return "--" + option.replace("_", "-")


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
    add("--fps", type=_whole(*FPS_RANGE), metavar="N", help="the frame cap; the game's speed is the same at any")
    add("--continue", dest="resume", action="store_true", default=None, help="go straight into the saved run")
    add("--mute", action="store_true", help="no sound")
    add("--data-dir", type=path, metavar="DIR", help="where settings, profile and your own arenas are kept")
    add("--mod", type=path, action="append", metavar="DIR|ZIP", help="lay a mod over the content; may repeat")
    add("--no-mods", action="store_true", help="start without the mods that are switched on in the menu")

    add = parser.add_argument_group("match options").add_argument
    add("--mode", type=str.lower, help=f"go straight into one of: {', '.join(_mode_names())}")
    add("--difficulty", metavar="LEVEL", help="easy, normal (the default) or hard; for a mode with waves of enemies")
    add("--tier", type=_whole(0, MAX_TIER), metavar="N", help="a Tournament with the first N extra rules (default 0)")
    add("--blue", metavar="SIDE", help="hull:pilot[,hull:pilot...], such as fighter:p1,gunship:veteran")
    add(
        "--red",
        metavar="SIDE",
        help="the other side; pilots are p1, p2, rookie, veteran, ace, PATH.py and more",
    )
    add("--arena", metavar="NAME|FILE", help="such as open; simulate also takes all, for each shipped arena in turn")
    add("--mission", metavar="NAME|FILE", help="a mission of Tactics; in simulate, ace commands blue")
    add("--rival", metavar="NAME[,NAME...]", help="who is fought in a duel on its own; the seed draws any others")
    add("--stage", type=_whole(1, MAX_STAGE), metavar="N", help="that duel is a quarter-final (1), semi-final or final")
    add("--seed", type=_whole(0, MAX_SEED), metavar="N", help="the same seed and controls give the same match")
    add("--jitter", action="store_true", default=None, help="the seed shifts the starts a little, as in a league")
    add("--trace", type=path, metavar="FILE", help="write the match's events as JSON Lines")
    add("--record", type=path, metavar="FILE", help="write a replay of the match")

    add = parser.add_argument_group("practice options, which set no record").add_argument
    add("--round", type=_whole(1, MAX_ROUND), metavar="N", help="start a run at this round")
    add("--until", type=_whole(1, MAX_ROUND), metavar="N", help="stop a run, as a win, once this round is cleared")
    add("--upgrades", metavar="NAME[,NAME...]", help="the cards that blue's first seat starts with")
    add("--rival-upgrades", metavar="NAME[,NAME...]", help="the cards of the first rival in a duel on its own")

    add = parser.add_argument_group("simulate and league options").add_argument
    add("--matches", type=_whole(1, MAX_MATCHES), metavar="N", help="how many (default 1); match i uses seed + i")
    add("--jobs", type=_whole(1, MAX_JOBS), metavar="N", help="how many processes play them (default 1)")
    add("--json", action="store_true", default=None, help="print one JSON object in place of the table")

    add = parser.add_argument_group("serve and join options").add_argument
    add("--port", type=_whole(0, 65535), metavar="N", help="the UDP port to listen on; 0 takes any that is free")
    add("--bind", metavar="ADDRESS", help="listen on this address of the machine only")
    add("--watch", action="store_true", default=None, help="join to watch, and not to play")

    add = parser.add_argument_group("replay options").add_argument
    add("--clip", type=path, metavar="OUT", help="write a clip, with no window; OUT ends in .gif or .webp")
    add("--from", dest="clip_from", type=_seconds, metavar="SECONDS", help="where the clip starts, such as 75 or 1:15")
    add("--to", dest="clip_to", type=_seconds, metavar="SECONDS", help="where it ends (default: 15 seconds later)")

    add = parser.add_argument_group("new-bot options").add_argument
    add("--example", metavar="NAME", help="sentry, hunter (the default) or flanker")
    return parser


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}, not {shown(text)}")

    return read


def _seconds(text: str) -> float:
    """Reads a time as a number, or as the viewer's clock shows it."""
    if found := re.fullmatch(r"(?:(\d{1,4}):)?(\d{1,9}(?:\.\d*)?|\.\d+)", text):
        return 60 * int(found[1] or 0) + float(found[2])
    raise argparse.ArgumentTypeError(f"must be seconds, such as 12.5 or 1:15, not {shown(text)}")


def _mode_names() -> list[str]:
    try:
        from game.modes.catalog import MODES
    except ImportError:
        return ["the modes in docs/command-line.md"]
    return [*MODES, LAB]


def _command(words: list[str]) -> tuple[str, list[str]]:
    """Finds the command and its operands among the words that argparse did not know."""
    for word in takewhile(lambda word: word != "--", words):
        if word.startswith("-"):
            flags = dict.fromkeys(re.findall(r"--[a-z-]+", _parser().format_help()))
            raise UsageError(unknown("option", word.partition("=")[0], flags))
    match [word for word in words if word != "--"]:
        case []:
            return "play", []
        case ["simulate" | "serve" as command]:
            return command, []
        case ["join", invite]:
            return "join", [invite]
        case ["join", *_]:
            raise UsageError("join takes one invite: join HOST:PORT/KEY [--watch]")
        case ["check", file] if file:
            return "check", [file]
        case ["league", *pilots] if len(pilots) > 1:
            return "league", pilots
        case ["league", *_]:
            raise UsageError("league takes two pilots or more, such as: league mine.py veteran ace")
        case ["new-bot", *files] if len(files) < 2 and all(files):
            return "new-bot", files
        case ["new-bot", *_]:
            raise UsageError("new-bot takes one file, such as: new-bot mine.py")
        case ["replay", file] if file:
            return "replay", [file]
        case ["replay", *_]:
            raise UsageError("replay takes one file: replay FILE [--json]")
        case ["edit", *files] if len(files) < 2 and all(files):
            return "edit", files
        case ["edit", *_]:
            raise UsageError("edit takes one arena's file, such as: edit yard.toml")
        case ["solve", mission] if mission:
            return "solve", [mission]
        case ["solve", *_]:
            raise UsageError("solve takes one mission: solve NAME|FILE")
        case ["check", *_]:
            raise UsageError("check takes one arena, mission or mod: check FILE|DIR|ZIP")
        case ["simulate" | "serve" as command, word, *_]:
            raise UsageError(f"{command} takes only options, not {shown(word)}; see --help")
        case [word, *_] if word.lower() in _mode_names():
            raise UsageError(f'unknown command {shown(word)}; did you mean "--mode {word.lower()}"?')
        case others:
            raise UsageError(unknown("command", others[0], list(_REFUSED)[1:]))


def call(*arguments: str) -> str:
    """Returns a call of the game that the user can paste into this system's shell."""
    join = join_for_cmd if os.name == "nt" else shlex.join
    return join(["drone-tournament", *arguments])


def join_for_cmd(words: list[str]) -> str:
    """Quotes words for cmd.exe. `subprocess.list2cmdline` would leave `&` and the like for the shell to obey."""
    if "".join(words).count("%") < 2:
        return " ".join(map(_quoted, words))
    # Even in quotes, cmd takes what lies between two percent signs for a variable. A caret stops that, outside them.
    return " ".join("^%".join(map(_quoted, word.split("%"))) for word in words)


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # A program reads backslashes before a quote in pairs, and two quotes as one.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
