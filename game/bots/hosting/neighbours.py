"""The files beside a bot. It can import them as a script can, and they start each match afresh as it does.

Putting the bot's folder first on `sys.path` would not do. The game has already imported modules such as `statistics`,
which would hide a neighbour of that name, and a bot named `random.py` would import itself.
"""

import sys
from collections.abc import Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import EXTENSION_SUFFIXES, FrozenImporter, ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

# No neighbour takes the place of these: the docs promise them to every bot, and Python needs `encodings` for any text.
RESERVED = frozenset({"game", "math", "random", "numpy", "encodings"})
# The helpers import these on first use, when they must not pick up a neighbour in place of a standard module.
LATE_IMPORTS = ("game.sim.motion.routes", "game.sim.motion.movement", "pdb")


class Neighbours:
    """An import finder that looks in the bot's folder before `sys.path`."""

    def __init__(self) -> None:
        self._bot = Path()
        self._installed = {Path(entry) for entry in sys.path}
        self._preloaded = set(sys.modules)
        self._hidden: dict[str, ModuleType] = {}  # Modules whose names a neighbour has taken.

    def admit(self, bot: Path) -> None:
        """Lets the bot import the files beside it, until `forget`."""
        self._bot = bot
        invalidate_caches()
        if str(bot.parent) not in sys.path:
            sys.path.append(str(bot.parent))  # For folders with no __init__.py, which Python always tries last.
        names = {file.stem for file in bot.parent.glob("*")} & (sys.stdlib_module_names | sys.modules.keys())
        if taken := {name for name in names if self.find_spec(name) and not _part_of_python(name)}:
            for name in LATE_IMPORTS:
                import_module(name)
            self._hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if _top(name) in taken}
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if path is not None or name in RESERVED or (name == self._bot.stem and name in sys.stdlib_module_names):
            return None
        spec = PathFinder.find_spec(name, [str(self._bot.parent)])
        return spec if spec and spec.has_location else None

    def forget(self) -> None:
        """Drops the bot's own modules. Installed packages stay, since many cannot be imported twice."""
        if self not in sys.meta_path:
            return
        sys.meta_path.remove(self)
        new = (sys.modules.keys() - self._preloaded) | (sys.modules.keys() & self._hidden.keys())
        compiled = {_top(name) for name in new if _file(name).endswith(tuple(EXTENSION_SUFFIXES))}
        for name in [name for name in new if self.owns(name) and _top(name) not in compiled]:
            del sys.modules[name]
        sys.modules.update(self._hidden)
        self._hidden = {}

    def owns(self, name: str) -> bool:
        """Whether a module came from the bot's folder, or from one that the bot put on `sys.path`."""
        top = _top(name)
        if top in RESERVED or _part_of_python(top):
            return False
        places = _namespace(top).get("__path__") or [_file(top)]
        folders = [Path(place).parent for place in places if place]
        return any(folder == self._bot.parent or not self._is_installed(folder) for folder in folders)

    def _is_installed(self, folder: Path) -> bool:
        return folder in self._installed or not {"site-packages", "dist-packages"}.isdisjoint(folder.parts)


def _top(name: str) -> str:
    return name.partition(".")[0]


def _namespace(name: str) -> dict[str, list[str]]:
    """Asking a lazy module for an attribute that it lacks can import more, so this reads its variables directly."""
    return getattr(sys.modules.get(name), "__dict__", {})


def _file(name: str) -> str:
    return str(_namespace(name).get("__file__") or "")


def _part_of_python(name: str) -> bool:
    """Such a module is found before any file, so a script's neighbour cannot replace it either."""
    return name in sys.builtin_module_names or FrozenImporter.find_spec(name) is not None
