"""The `check` command, for an arena, a mission or a mod."""

from collections.abc import Sequence
from pathlib import Path

from game.cli.arguments import UsageError
from game.cli.missions import verdict_on
from game.content.layout import ARENAS
from game.content.mods.folder import UNREAD
from game.content.mods.sounds import SOUNDS
from game.content.specs import ArenaSpec
from game.content.tables import Tables
from game.editing.survey import gap_for, gunship_warnings, narrow_gaps
from game.files.assets import ASSETS
from game.files.errors import DataError, escaped
from game.files.reading import read_table
from game.modes.setup import is_bot
from game.play.solver import play_solution
from game.storage.arenas import check_venue, load_arena
from game.storage.file_kinds import kind_of
from game.storage.mods import lay_all, lay_on, load_mission

MOST_NAMED = 8  # `check` lists this many names in a line, and counts the rest.


def check(file: Path, mods: Sequence[Path]) -> str:
    """Returns what to print for a sound file, and raises DataError for any other."""
    kind = kind_of(file)
    if kind == "mod":
        return check_mod(file, mods)
    if is_bot(file.name):
        raise UsageError(f"check takes an arena, a mission or a mod; to try a bot, run: league {file} rookie")
    if kind == "replay":
        raise UsageError(f"check takes an arena, a mission or a mod; to test a replay, run: replay {file} --json")
    if file.suffix.lower() in (".rar", ".7z", ".gz", ".tar"):
        raise UsageError(f"{file}: a mod is a folder or a zip; unpack this first")
    if kind == "mod's file":
        raise UsageError(f"{file} is one file of a mod; to check it, run: check {file.parent}")
    return escaped(_check_mission(file, mods)) if kind == "mission" else _check_arena(file, mods)


def _check_arena(file: Path, mods: Sequence[Path]) -> str:
    arena = load_arena(file)
    if mods:
        content = lay_all(mods).content
        venues, gunship = list(content.venues), content.units["gunship"].width
    else:  # Loading all of the content for these two would take longer than the rest of the check.
        venues = list(read_table(ASSETS / "venues.toml"))
        gunship = read_table(ASSETS / "units.toml")["gunship"]["width"]
    check_venue(file, arena, venues)
    pickups = "anywhere" if arena.pickups is None else len(arena.pickups)
    lines = [
        f'{file}: "{arena.title}" is a valid arena (walls: {len(arena.walls)}, blue spawns: {len(arena.blue)}, '
        f"red spawns: {len(arena.red)}, pickups: {pickups})"
    ]
    lines += [f"warning: {warning}" for warning in _too_narrow(file, arena, gunship)]
    return "\n".join(map(escaped, lines))


def _too_narrow(file: Path, arena: ArenaSpec, gunship: float) -> list[DataError]:
    """Lists what the editor marks in amber, for a gunship of this width."""
    warnings = []
    if shut_out := gunship_warnings(arena, gunship):
        warnings.append(DataError(file, _listed([each.key for each in shut_out]), shut_out[0].cause))
    if gaps := [
        f"{gap.width:.0f} at ({gap.middle[0]:.0f}, {gap.middle[1]:.0f})" for gap in narrow_gaps(arena, gunship)
    ]:
        cause = f"a gunship needs gaps of {gap_for(gunship):g} to be sure of passing, and finds {_listed(gaps)}"
        warnings.append(DataError(file, "walls", cause))
    return warnings


def _check_mission(file: Path, mods: Sequence[Path]) -> str:
    tables, content = lay_all(mods)
    mission = load_mission(file, tables)
    facts = f"goal: {mission.goal}, par: {mission.par}, blue units: {len(mission.blue)}, red units: {len(mission.red)}"
    solution = f"; its solution {verdict_on(play_solution(content, mission), mission)}" if mission.solution else ""
    return f'{file}: "{mission.title}" is a valid mission ({facts}){solution}'


def check_mod(path: Path, beneath: Sequence[Path]) -> str:
    """Checks a mod, and lists what it does. The list shows up a misspelt name, which adds an entry with no error."""
    before = lay_all(beneath).tables
    after = lay_on(before, path)
    mod = after.tables.mods[-1]
    lines = [f'{path}: "{mod.title}" is a valid mod' + (f" ({mod.credit})" if mod.credit else "")]
    for kind in after.tables.definitions:
        changes = [f"{verb} {_listed(names)}" for verb, names in _changes(kind, before, after.tables).items() if names]
        if changes:
            lines.append(f"  {kind}: {'; '.join(changes)}")
    if mod.sounds:
        lines.append(f"  {SOUNDS}: {_listed([sound.path.stem for sound in mod.sounds])}")
    if (mod.folder / "sound").is_dir():
        lines.append(f"  sound: ignored; a mod's own sounds go in a folder named {SOUNDS}")
    lines += [f"  {name}: ignored, since a mod cannot change it" for name in UNREAD if (mod.folder / name).exists()]
    warnings = after.warnings()
    for arena in after.tables.changed(ARENAS).values():
        warnings += map(mod.as_given, _too_narrow(arena.path, arena.spec, after.content.units["gunship"].width))
    lines += [f"warning: {warning}" for warning in warnings]
    return "\n".join(map(escaped, lines))


def _changes(kind: str, before: Tables, after: Tables) -> dict[str, list[str]]:
    old, new = before.named(kind), after.named(kind)
    return {
        "adds": [name for name in new if name not in old],
        "changes": [name or "the file" for name in new if name in old and new[name] != old[name]],
        "removes": [name for name in old if name not in new],
    }


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
