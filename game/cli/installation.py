"""Checks that the packages are there, and says what to run if they are not."""

import importlib
import os
import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

# By module: the package and its oldest version, as in pyproject.toml.
PACKAGES = {
    "numpy": ("numpy", "1.26"),
    "msgspec": ("msgspec", "0.19"),
    "pygame": ("pygame-ce", "2.5.6"),
    "charset_normalizer": ("charset-normalizer", "3.4"),
    "filelock": ("filelock", "3.16"),
    "tomlkit": ("tomlkit", "0.13.3"),
}

_REQUIREMENTS = Path(__file__).resolve().parents[2] / "requirements.txt"


class PackageError(Exception):
    """A package is missing or unfit. The commands, run in turn, put that right."""

    def __init__(self, cause: str, *commands: str) -> None:
        super().__init__(cause)
        self.commands = commands


def require_packages(window: bool) -> None:
    """Raises PackageError. Without a window, pygame is neither needed nor imported."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    faults = []
    for name, (package, oldest) in PACKAGES.items():
        if name == "pygame" and not window:
            continue
        try:
            module = importlib.import_module(name)
        except ImportError as error:
            if error.name != name and not isinstance(error, ModuleNotFoundError):
                repair = _pip("install", "--force-reinstall", package)
                raise PackageError(f"{package} does not load ({' '.join(str(error).split())})", repair) from None
            faults.append(f"{package} is not installed")
            continue
        if name == "pygame" and not getattr(module, "IS_CE", False):
            # The two share one folder, so removing either breaks the other.
            repair_steps = _pip("uninstall", "-y", "pygame", "pygame-ce"), _pip("install", "pygame-ce")
            raise PackageError("the game needs pygame-ce, but plain pygame is installed", *repair_steps)
        if _older(module, oldest):
            faults.append(f"{package} {module.__version__} is older than {oldest}")
    if faults:
        raise PackageError("; ".join(faults), *_install_commands())


def _older(module: ModuleType, oldest: str) -> bool:
    found, needed = ([int(part) for part in re.findall(r"\d+", text)] for text in (module.__version__, oldest))
    return found < needed


def _install_commands() -> list[str]:
    if not (_REQUIREMENTS.is_file() and _REQUIREMENTS.with_name("main.py").is_file()):
        return [_pip("install", *(f"{package}>={oldest}" for package, oldest in PACKAGES.values()))]
    if sys.prefix != sys.base_prefix:
        return [_pip("install", "-r", str(_REQUIREMENTS))]
    # A system's own Python often refuses packages, so this makes an environment, as the README does.
    environment = _REQUIREMENTS.with_name(".venv")
    python = str(environment / ("Scripts/python" if os.name == "nt" else "bin/python"))
    steps = (
        (sys.executable, "-m", "venv", str(environment)),
        (python, "-m", "pip", "install", "-r", str(_REQUIREMENTS)),
        (python, *sys.argv),
    )
    return [_quoted(*step) for step in steps]


def _pip(*words: str) -> str:
    return _quoted(sys.executable, "-m", "pip", *words)


def _quoted(*words: str) -> str:
    if os.name == "nt":
        return " ".join(f'"{word}"' if re.search(r"[\s<>&]", word) else word for word in words)
    return shlex.join(words)
