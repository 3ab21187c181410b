"""The results of `league`, as tables for people or as JSON."""

import json
from collections import Counter
from collections.abc import Sequence

from game.cli.arguments import Options, call
from game.cli.lineup import LEAGUE_HULL, shipped_arena_word
from game.cli.report import Row, columns, forfeits_by_side
from game.content.constants import TICK_RATE
from game.modes.setup import Seat, Setup
from game.play.league import CONFIDENCE, League, Standing, standings
from game.play.simulate import Result


def as_json(league: League, results: Sequence[Result], options: Options) -> str:
    places = [
        {"pilot": _name(place.entry)}
        | {name: getattr(place, name) for name in ("wins", "losses", "draws", "forfeits", "win_rate", "interval")}
        for place in standings(league, results)
    ]
    matches = [
        {"blue": _name(setup.blue[0]), "red": _name(setup.red[0])}
        | {name: getattr(result, name) for name in ("arena", "seed", "winner", "ticks")}
        | {"forfeits": forfeits_by_side(result), "watch": _watch(setup, result, options)}
        for setup, result in zip(league, results, strict=True)
    ]
    return json.dumps({"standings": places, "results": matches})


def as_table(league: League, results: Sequence[Result], options: Options) -> str:
    """Returns the tables with the standings last, where a terminal leaves them in view."""
    played = list(zip(league, results, strict=True))
    matches: list[Row] = [("Winner", "Length", "To watch it")]
    matches += [
        (_winner(setup, result), f"{result.ticks / TICK_RATE:5.1f} s", _watch(setup, result, options))
        for setup, result in played
    ]
    places = standings(league, results)
    listing = "\n".join(line.rstrip() for line in columns(matches, words=3).splitlines())
    return "\n\n".join([listing, _head_to_head(places, played), _standings(places)])


def _name(entry: Seat) -> str:
    return entry.pilot if entry.hull == LEAGUE_HULL else f"{entry.hull}:{entry.pilot}"


def _winner(setup: Setup, result: Result) -> str:
    name = _name(_sides(setup, result)[0]) if result.winner else "(draw)"
    return f"{name}, by forfeit" if result.forfeits else name


def _sides(setup: Setup, result: Result) -> tuple[Seat, Seat]:
    """Returns the two seats of a match, the winner first."""
    return (setup.red[0], setup.blue[0]) if result.winner == "red" else (setup.blue[0], setup.red[0])


def _watch(setup: Setup, result: Result, options: Options) -> str:
    """Returns the command that plays this match again in the window."""
    (blue,), (red,) = setup.blue, setup.red
    arena = (
        options.arena if options.arena and options.arena.lower() != "all" else shipped_arena_word(options, result.arena)
    )
    words = ["--blue", f"{blue.hull}:{blue.pilot}", "--red", f"{red.hull}:{red.pilot}"]
    words += ["--arena", arena, "--seed", str(setup.seed), "--jitter"]
    words += ["--no-mods"]  # A league ignores the menu's switches, and a mod could change the match.
    if options.data_dir:
        words += ["--data-dir", str(options.data_dir)]
    for folder in options.mod or ():
        words += ["--mod", str(folder)]
    return call(*words)


def _head_to_head(places: Sequence[Standing], played: Sequence[tuple[Setup, Result]]) -> str:
    wins = Counter(_sides(setup, result) for setup, result in played if result.winner)
    entries = [place.entry for place in places]
    rows: list[Row] = [("Won-lost against", *(_name(entry) for entry in entries))]
    for one in entries:
        scores = ("" if one == other else f"{wins[one, other]}-{wins[other, one]}" for other in entries)
        rows.append((_name(one), *scores))
    return columns(rows, words=1)


def _standings(places: Sequence[Standing]) -> str:
    rows: list[Row] = [("Pilot", "Wins", "Losses", "Draws", "Forfeits", "Win rate", f"{CONFIDENCE:.0%} interval")]
    for place in places:
        counts = map(str, (place.wins, place.losses, place.draws, place.forfeits))
        interval = "{:.0%} to {:.0%}".format(*place.interval)
        rows.append((_name(place.entry), *counts, f"{place.win_rate:.0%}", interval))
    return columns(rows, words=1)
