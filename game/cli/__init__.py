"""The command line. `main` is the way in, and every way out is a plain message and an exit status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.cli.arguments import Options, UsageError, parse
from game.files.errors import DataError, escaped
from game.storage.crash import write_crash_log

CRASHED, WRONG_CALL, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
LAUNCH_OBJECTS = 1_000_000
OLDEST_PYGAME = (2, 5, 6)  # As in pyproject.toml.

_REQUIREMENTS = Path(__file__).resolve().parents[2] / "requirements.txt"


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A path may hold letters that the terminal lacks.
            stream.reconfigure(errors="backslashreplace")
    options = Options()
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        return _run(options)
    except (UsageError, DataError) as error:
        return _stop(str(error), WRONG_CALL)
    except ImportError as error:
        return _stop(f"a package is missing or unfit: {' '.join(str(error).split())}", WRONG_CALL, repair_advice())
    except KeyboardInterrupt:
        return _stop("interrupted", INTERRUPTED)
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        log = write_crash_log(options.data_dir, error, options.mode or options.command, options.seed)
        where = f"; the details are in {log}" if log else ""
        return _stop(f"unexpected error ({type(error).__name__}: {error}){where}", CRASHED)
    finally:
        _drop_unwritable_output()


def _run(options: Options) -> int:
    if options.command == "play" or (options.command == "replay" and not options.json):
        # What a launch makes is kept, so looking through it for garbage would only hold the title up, by a tenth.
        gc.set_threshold(LAUNCH_OBJECTS)  # The frame loop sets its own.
        require_pygame_ce()
    from game.cli import commands  # Imported here, so that `main` can explain a missing package.

    return commands.run(options)


def _stop(message: str, status: int, advice: Sequence[str] = ()) -> int:
    if sys.stderr:
        with suppress(OSError):
            print(f"drone-tournament: {escaped(message)}", *advice, sep="\n  ", file=sys.stderr)
    return status


def _drop_unwritable_output() -> None:
    """Python flushes both streams as it exits, and would print an error of its own if one is closed or full."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def require_pygame_ce() -> None:
    """Plain pygame and an old pygame-ce both import, and would fail only in the middle of play."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise ImportError("the game needs pygame-ce, but plain pygame is installed")
    if pygame.version.vernum < OLDEST_PYGAME:
        raise ImportError(f"pygame-ce {pygame.version.ver} is too old")


def repair_advice() -> list[str]:
    """Lines to print. A clean environment cures a missing, old, broken or clashing package alike."""
    if not _REQUIREMENTS.is_file():
        return ["Install the game again in an environment of its own, with `uv tool install` or `pipx install`."]
    system_python, python = ("py", r".venv\Scripts\python") if os.name == "nt" else ("python3", ".venv/bin/python")
    return [
        f"In {_REQUIREMENTS.parent}, run:",
        f"{system_python} -m venv --clear .venv",
        f"{python} -m pip install -r requirements.txt",
        f"{python} main.py",
    ]
