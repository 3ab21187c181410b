"""What to tell someone who runs `main.py` without the right packages. pip sees to them in an installed game."""

import os
from pathlib import Path

OLDEST_PYGAME = (2, 5, 6)  # As in pyproject.toml.

_REQUIREMENTS = Path(__file__).resolve().parents[2] / "requirements.txt"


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
