"""Turns the options into the setups of matches, and raises UsageError for any that make no sense."""

import os
import random
from itertools import islice, product
from pathlib import Path

from msgspec.structs import replace

from game.cli.arguments import LAB, MATCH_OPTIONS, MAX_MATCHES, Options, UsageError, flag_of, path
from game.cli.wrong_files import require_kind
from game.content.arena_files import arena_files, arena_name
from game.content.specs import ArenaSpec, Content
from game.files.errors import shown, unknown
from game.files.schema import spelled
from game.files.text import read_python
from game.modes.catalog import DEFAULT_MODE, MODES, resuming
from game.modes.info import ModeInfo
from game.modes.setup import MAX_SEATS, Seat, Setup, SetupError, is_bot
from game.modes.tactics.battle import TACTICS
from game.modes.versus import VERSUS
from game.pilots.controller import PLAYERS
from game.play.league import League
from game.play.lineup import pilot_names
from game.play.match import Match
from game.play.simulate import Series
from game.storage.arenas import check_venue, load_arena
from game.storage.folder import usual_data_dir
from game.storage.saved_run import DAILY_RUN, RUN, read_run
from game.storage.store import ARENAS

STAND_IN = "veteran"  # This pilot flies a default seat that no player can take.
LEAGUE_HULL = "fighter"
SHIPPED = "shipped:"  # Before an arena's name, it passes over the player's own arena of that name.
# What each mode takes besides --seed. The key None is the title screen.
_TAKES: dict[str | None, set[str]] = {name: {*info.options, "trace", "record"} for name, info in MODES.items()}
_TAKES |= {LAB: set(), None: {"trace", "record"}}


def chosen_mode(options: Options) -> str | None:
    """Returns a name in `MODES`, or `LAB`, or None for the title screen. It refuses options that do not apply."""
    if options.command == "solve":
        return None
    simulating = options.command == "simulate"
    given = options.given(MATCH_OPTIONS - {"mode", "seed"})
    mode = options.mode
    if "mission" in given:
        mode = mode or TACTICS.name
        if placed := given & {"blue", "red", "arena"}:
            raise UsageError(f"{flag_of(min(placed))} does not go with --mission, which has its own units and walls")
    if mode is None and (simulating or given & DEFAULT_MODE.options):
        mode = DEFAULT_MODE.name
    if mode is None and options.command == "serve":
        mode = VERSUS.name
    if mode not in _TAKES:
        raise UsageError(f"--mode: {unknown('mode', str(mode), [*MODES, LAB])}")
    if unused := given - _TAKES[mode]:  # An option that did nothing would mislead.
        option = min(unused)
        takers = " or ".join(name for name in MODES if option in _TAKES[name])
        raise UsageError(f"{flag_of(option)} does not apply to {mode or 'the title screen'}; it is for --mode {takers}")
    if mode in MODES and MODES[mode].fixed and options.seed is not None:
        raise UsageError(f"--seed does not apply to {mode}: it is the same for everyone")
    if simulating and (mode not in MODES or MODES[mode].tutorial):
        raise UsageError(f"--mode {mode} needs a player, so it cannot be simulated")
    if options.command == "serve" and (mode not in MODES or MODES[mode].tutorial):
        raise UsageError(f"--mode {mode} is for one player at their own machine, so it cannot be served")
    return mode


def window_setup(options: Options, content: Content) -> Setup:
    if _every_arena(options):
        raise UsageError("--arena all is for the simulate command")
    common = _common(options, content)
    mode = MODES[common.mode]
    blue, red = _side("--blue", options.blue, content), _side("--red", options.red, content)
    default_blue, default_red = _default_side(mode, mode.blue, red), _default_side(mode, mode.red, blue)
    blue, red = blue or common.blue or default_blue, red or default_red
    seed = random.randrange(1_000_000) if options.seed is None else options.seed
    setup = replace(common, blue=blue, red=red, arena=_arena(options, content))
    return _playable(setup.again(seed), content)


def saved_setup(options: Options, content: Content) -> Setup:
    """Resumes the run that was saved last. A file that cannot be read raises DataError, and is left as it is."""
    folder = options.data_dir or default_data_dir()
    files = [folder / name for name in (RUN, DAILY_RUN) if os.path.lexists(folder / name)]
    if not files:
        raise UsageError(f"--continue: there is no saved run in {folder}")
    file = max(files, key=lambda each: (each.stat() if each.exists() else each.lstat()).st_mtime_ns)
    setup = resuming(read_run(file, []).run)
    try:
        Match(content, setup)
    except SetupError as error:
        raise UsageError(f"--continue: {file}: {error.cause}") from None
    return setup


def simulated_series(options: Options, content: Content) -> Series:
    common = _common(options, content)
    default = (Seat(common.blue[0].hull if common.blue else "fighter", STAND_IN),)
    blue = _side("--blue", options.blue, content) or default
    red = _side("--red", options.red, content) or (default if MODES[common.mode].red else ())
    for seat in blue + red:
        if seat.pilot in PLAYERS:
            raise UsageError(f"simulate has no keyboard for {seat.pilot}; choose from {', '.join(content.pilots)}")
    arenas = tuple(content.arenas.values()) if _every_arena(options) else (_arena(options, content),)
    common = replace(common, blue=blue, red=red, time_limits=True).again(options.seed or 0)
    series = Series(common, arenas, options.matches or 1)
    for setup in islice(series, len(arenas)):
        _playable(setup, content)
    return series


def league_of(options: Options, content: Content) -> League:
    entries = tuple(_league_entry(written, content) for written in options.pilots)
    for index, entry in enumerate(entries):
        if entry in entries[:index]:
            raise UsageError(f"league: {options.pilots[index]} is entered twice")
    every_arena = options.arena is None or _every_arena(options)
    arenas = tuple(content.arenas.values()) if every_arena else (_arena(options, content),)
    league = League(entries, arenas, options.matches or len(arenas), options.seed or 0)
    if len(league) > MAX_MATCHES:
        raise UsageError(f"league: that makes {len(league):,} matches; the limit is {MAX_MATCHES:,}")
    hulls = dict.fromkeys(entry.hull for entry in entries)
    for arena, blue, red in product(arenas[: league.matches], hulls, hulls):
        _playable(Setup(blue=(Seat(blue, STAND_IN),), red=(Seat(red, STAND_IN),), arena=arena), content)
    return league


def arena_label(options: Options, content: Content) -> str | None:
    """Returns the word that found a player's own arena, for reports. Its bare name might mean a shipped arena."""
    if options.arena is None or _every_arena(options):
        return None
    name = spelled(options.arena, content.arenas)
    return None if name and not own_arena(options, options.arena) else options.arena


def arena_file(options: Options) -> Path | None:
    """Returns the player's own file that `--arena` names, if it names one."""
    text = options.arena
    return None if text is None or text.lower().startswith(SHIPPED) else own_arena(options, text)


def shipped_arena_word(options: Options, name: str) -> str:
    """Returns what to write after --arena to get the shipped arena of this name."""
    return SHIPPED + name if own_arena(options, name) else name


def _default_side(mode: ModeInfo, seats: tuple[Seat, ...], opponents: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Fills a side that was not given. If its player sits among the opponents, the other player or the AI steps in."""
    taken = _players(opponents)
    substitute = min(_players(mode.blue + mode.red) - taken, default=STAND_IN)
    return tuple(replace(seat, pilot=substitute) if seat.pilot in taken else seat for seat in seats)


def _players(seats: tuple[Seat, ...]) -> set[str]:
    return {seat.pilot for seat in seats if seat.pilot in PLAYERS}


def _every_arena(options: Options) -> bool:
    return options.arena is not None and options.arena.lower() == "all"


def _common(options: Options, content: Content) -> Setup:
    written = "normal" if options.difficulty is None else options.difficulty
    difficulty = _known("--difficulty", "difficulty", written, list(content.difficulties))
    mode = MODES[options.mode or DEFAULT_MODE.name]
    return replace(
        mode.fixed(content) if mode.fixed else Setup(mode=mode.name),
        tier=options.tier or 0,
        jitter=bool(options.jitter),
        difficulty=difficulty,
        first_round=options.round,
        until=options.until,
        cards=_names("--upgrades", "upgrade", options.upgrades, list(content.cards)),
        rivals=_names("--rival", "rival", options.rival, list(content.rivals)),
        stage=(options.stage or 1) - 1,
        rival_cards=_names("--rival-upgrades", "upgrade", options.rival_upgrades, list(content.cards)),
    )


def _names(flag: str, kind: str, text: str | None, valid: list[str]) -> tuple[str, ...]:
    """Reads a list of names with commas between."""
    return () if text is None else tuple(_known(flag, kind, name.strip(), valid) for name in text.split(","))


def _playable(setup: Setup, content: Content) -> Setup:
    """Lays the match out once, so that a bad line-up is refused before a window opens or a trace is overwritten."""
    try:
        run = Match(content, setup).checkpoint
        if run and (len(setup.blue) > len(PLAYERS) or not all(content.units[s.hull].role.playable for s in setup.blue)):
            for cleared in range(1, len(content.rounds)):  # A side that no menu offers may not fit a later arena.
                Match(content, replace(setup, resume=replace(run, cleared=cleared)))
    except SetupError as error:
        raise UsageError(str(error)) from None
    return setup


def _side(flag: str, text: str | None, content: Content) -> tuple[Seat, ...]:
    if text is None:
        return ()
    entries = text.split(",")
    if len(entries) > MAX_SEATS:
        raise UsageError(f"{flag}: a side has {len(entries)} seats; the limit is {MAX_SEATS}")
    seats = []
    for entry in entries:
        match [word.strip() for word in entry.split(":", 1 if is_bot(entry.strip()) else -1)]:  # A path may have C:.
            case [hull, pilot] if hull and pilot:
                seats.append(Seat(_known(flag, "hull", hull, content.hulls()), _pilot(flag, pilot, content)))
            case [pilot] if is_bot(pilot):
                raise UsageError(f"{flag}: a bot needs a hull, as in fighter:{pilot}")
            case _:
                raise UsageError(f"{flag}: {shown(entry)} is not hull:pilot, such as fighter:veteran")
    return tuple(seats)


def _pilot(flag: str, written: str, content: Content) -> str:
    """Returns a built-in pilot's name, or the path of a bot whose file can be read."""
    if is_bot(written):
        read_python(path(written))
        return written
    if spelled(written, pilot_names(content)) is None and os.path.isfile(f"{written}.py"):  # noqa: PTH113
        raise UsageError(f"{flag}: a bot goes by the whole name of its file: write {written}.py")
    return _known(flag, "pilot", written, pilot_names(content))


def _league_entry(written: str, content: Content) -> Seat:
    """Reads `pilot` or `hull:pilot`. A pilot without a hull flies a fighter."""
    hull, colon, pilot = written.partition(":")
    if not colon or (is_bot(written) and len(hull) == 1):  # One letter is a drive of Windows.
        hull, pilot = LEAGUE_HULL, written
    seat = Seat(_known("league", "hull", hull, content.hulls()), _pilot("league", pilot, content))
    if seat.pilot in PLAYERS:
        raise UsageError(f"league has no keyboard for {seat.pilot}; choose from {', '.join(content.pilots)}")
    if "," in seat.pilot:
        raise UsageError(f"league: {written} has a comma, which --blue and --red take for the end of a seat")
    return seat


def _known(flag: str, kind: str, written: str, valid: list[str]) -> str:
    name = spelled(written, valid)
    if name is None:
        raise UsageError(f"{flag}: {unknown(kind, written, valid)}")
    return name


def _arena(options: Options, content: Content) -> ArenaSpec | None:
    """Finds `--arena`. The player's own file comes first, so a new release cannot take over a name that is in use."""
    text = options.arena
    if text is None:
        return None
    if text.lower().startswith(SHIPPED):
        return content.arenas[_known("--arena", "arena", text[len(SHIPPED) :], list(content.arenas))]
    if file := arena_file(options):
        require_kind("arena", file, "--arena")
        arena = load_arena(file)
        check_venue(file, arena, content.venues)
        return arena
    return content.arenas[_known("--arena", "arena", arena_name(text), [*content.arenas, *_own_arenas(options)])]


def own_arena(options: Options, text: str) -> Path | None:
    """Returns the file that the text is the path of, or else the arena of that name in the data folder."""
    if "/" in text or os.sep in text or text.lower().endswith(".toml") or os.path.isfile(text):  # noqa: PTH113
        return path(text)
    files = _own_arenas(options)
    name = spelled(arena_name(text), files)
    return None if name is None else files[name]


def _own_arenas(options: Options) -> dict[str, Path]:
    folder = options.data_dir or (default_data_dir() if options.command in ("play", "edit") else usual_data_dir())
    return {arena_name(file.stem): file for file in arena_files(folder / ARENAS)}


def default_data_dir() -> Path:
    from game.ui.app import launch  # It needs pygame, which `simulate` does without.

    return launch.default_data_dir()
