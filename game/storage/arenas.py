"""Reads the player's own arenas, and refuses those that cannot be flown."""

from collections.abc import Collection, Iterator
from pathlib import Path

from game.content.arena_files import arena_files, read_arena
from game.content.specs import ArenaSpec
from game.files.errors import DataError, unknown
from game.files.schema import spelled
from game.sim.arena_faults import arena_faults

MAX_PLAYER_ARENAS = 200


def load_arena(path: Path) -> ArenaSpec:
    """Reads an arena, and raises DataError unless it is fit to play in."""
    arena = read_arena(path)
    if faults := arena_faults(arena):
        raise DataError(path, faults[0].key, faults[0].cause)
    return arena


def check_venue(path: Path, arena: ArenaSpec, venues: Collection[str]) -> None:
    """Raises DataError for an unknown venue. The menus do not ask, so an arena still plays when its mod is off."""
    if arena.venue and not spelled(arena.venue, venues):
        raise DataError(path, "venue", unknown("venue", arena.venue, venues))


def load_player_arenas(folder: Path) -> Iterator[ArenaSpec | DataError]:
    """Yields each arena in a folder, or its error. A step reads one file, so a menu can draw between steps."""
    try:
        paths = arena_files(folder)
    except DataError as error:
        yield error
        return
    if len(paths) > MAX_PLAYER_ARENAS:
        yield DataError(folder, "", f"has {len(paths)} arenas; only the first {MAX_PLAYER_ARENAS} are read")
    names = set()
    for path in paths[:MAX_PLAYER_ARENAS]:
        try:
            arena = load_arena(path)
            if arena.name in names:
                raise DataError(path, "", "has the same name as another arena; rename it")
            names.add(arena.name)
            yield arena
        except DataError as error:
            yield error
