"""The command line. `main` starts the program, and turns every failure into a plain message and an exit status.

`arguments` parses the words into `Options`, `lineup` turns those into the setups of matches, and `commands` carries
each command out, with the help of `checking`, `editing`, `missions`, `clips` and `wrong_files`. `report` and
`league_report` print the results. Start with `commands`.

Only the commands that draw import the UI, so the others run where pygame cannot.
"""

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
    options, thresholds = Options(), gc.get_threshold()
    # Nearly all that is made during launch stays alive, so collecting garbage would only delay the title screen.
    gc.set_threshold(LAUNCH_OBJECTS)
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        return _run(options, thresholds)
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


def _run(options: Options, thresholds: tuple[int, int, int]) -> int:
    """`thresholds` are those of the garbage collector, for a command with no frame loop to set its own."""
    if options.command in ("play", "join", "edit") or (options.command == "replay" and not options.json):
        require_pygame_ce()
    else:
        gc.set_threshold(*thresholds)
    from game.cli import commands  # Imported here, so that `main` can explain a missing package.

    return commands.run(options)


def _stop(message: str, status: int, advice: Sequence[str] = ()) -> int:
    if sys.stderr:
        with suppress(OSError):
            print(f"drone-tournament: {escaped(message)}", *advice, sep="\n  ", file=sys.stderr)
    return status


def _drop_unwritable_output() -> None:
    """Redirects a closed or full stream, or else Python would print an error of its own as it flushes at exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def require_pygame_ce() -> None:
    """Refuses plain pygame and an old pygame-ce, which both import but would fail in the middle of play."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise ImportError("the game needs pygame-ce, but plain pygame is installed")
    if pygame.version.vernum < OLDEST_PYGAME:
        raise ImportError(f"pygame-ce {pygame.version.ver} is too old")


def repair_advice() -> list[str]:
    """Returns the steps to a clean environment, which cures a missing, old, broken or clashing package alike."""
    if not _REQUIREMENTS.is_file():
        return ["Install the game again in an environment of its own, with `uv tool install` or `pipx install`."]
    system_python, python = ("py", r".venv\Scripts\python") if os.name == "nt" else ("python3", ".venv/bin/python")
    return [
        f"In {_REQUIREMENTS.parent}, run:",
        f"{system_python} -m venv --clear .venv",
        f"{python} -m pip install -r requirements.txt",
        f"{python} main.py",
    ]
