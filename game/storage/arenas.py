"""The player's own arenas, and whether one can be flown: every spawn and pickup has room, and a way to the others."""

import math
from collections.abc import Iterator
from pathlib import Path

from game.content.arena_files import arena_files, read_arena
from game.content.specs import ArenaSpec
from game.files.errors import DataError
from game.sim.border import inset_of
from game.sim.floor import CELL, PASSAGE, SPAWN_ROOM, center_of, floor_of

MAX_PLAYER_ARENAS = 200


def load_arena(path: Path) -> ArenaSpec:
    """Reads an arena, and raises DataError unless it is fit to play in."""
    arena = read_arena(path)
    if faults := arena_faults(arena):
        raise DataError(path, *faults[0])
    return arena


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


def arena_faults(arena: ArenaSpec) -> list[tuple[str, str]]:
    """Returns each spawn or pickup that cannot be used, as its key in the file and the cause."""
    spawns = {f"blue[{i}]": spawn.at for i, spawn in enumerate(arena.blue)}
    spawns |= {f"red[{i}]": spawn.at for i, spawn in enumerate(arena.red)}
    places = spawns | {f"pickups[{i}]": point for i, point in enumerate(arena.pickups or ())}
    floor = floor_of(arena.walls)
    faults = []
    for key, (x, y) in places.items():
        room = floor.room((x, y), whole_sweep=False)
        if room <= 0 < inset_of((x, y)):
            faults.append((key, f"({x:g}, {y:g}) is inside a wall"))
        elif room < SPAWN_ROOM:
            faults.append(
                (key, f"({x:g}, {y:g}) is {room:.0f} from a wall or the border, and a drone needs {SPAWN_ROOM:g}")
            )
        elif key in spawns and floor.room((x, y), whole_sweep=True) < SPAWN_ROOM:
            faults.append((key, f"({x:g}, {y:g}) is in the path of a turning wall"))
    if faults:
        return faults
    reachable = floor.reachable(arena.blue[0].at, PASSAGE)
    for key, point in places.items():
        cell = floor.nearest_open(point, PASSAGE)
        if not reachable >> cell & 1 or math.dist(center_of(cell), point) > SPAWN_ROOM:
            faults.append((key, f"cannot be reached from blue[0]: leave a gap of {2 * PASSAGE + CELL:g} between walls"))
    return faults
