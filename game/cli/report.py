"""The results of `simulate`, as a table for people or as JSON."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from msgspec.structs import replace

from game.content.constants import TICK_RATE
from game.content.specs import Team
from game.files.errors import escaped
from game.modes.catalog import MODES
from game.modes.setup import Seat
from game.modes.tactics.setup import BattleSetup
from game.play.simulate import Result, Series

Row = tuple[str, ...]


@dataclass
class WinCounts:
    matches: int = 0
    ticks: int = 0
    winners: Counter[Team | None] = field(default_factory=Counter)  # None counts the draws.

    def add(self, result: Result) -> None:
        self.matches += 1
        self.ticks += result.ticks
        self.winners[result.winner] += 1


class Totals:
    """The running totals of `simulate`. Add results in match order, since the digest and the sums depend on it."""

    def __init__(self) -> None:
        self.overall = WinCounts()
        self.by_arena: defaultdict[str, WinCounts] = defaultdict(WinCounts)
        self.results: list[Result] = []  # The JSON lists them. Their damage and digests are only kept in total.
        self._damage: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._hash = hashlib.sha256()

    def add(self, result: Result) -> None:
        separator = " " if self.overall.matches else ""
        self._hash.update(f"{separator}{result.digest}".encode())
        self.overall.add(result)
        self.by_arena[result.arena].add(result)
        self.results.append(replace(result, damage={}, digest=""))
        for (team, weapon), amount in result.damage.items():
            self._damage[team][weapon] += amount

    @property
    def rounds(self) -> list[int]:
        return [result.round for result in self.results]

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()[:32]

    @property
    def damage(self) -> dict[str, dict[str, float]]:
        """The damage dealt, by team and then by weapon with the largest first."""
        return {
            team: dict(sorted(weapons.items(), key=lambda item: -item[1]))
            for team, weapons in sorted(self._damage.items())
        }


def as_json(series: Series, totals: Totals) -> str:
    overall = totals.overall
    summary = {
        "matches": overall.matches,
        "wins": {"blue": overall.winners["blue"], "red": overall.winners["red"]},
        "draws": overall.winners[None],
        "ticks": overall.ticks,
        "digest": totals.digest,
        "damage": {
            team: {weapon: round(amount, 1) for weapon, amount in weapons.items()}
            for team, weapons in totals.damage.items()
        },
    }
    fields = ["seed", "winner", "ticks"]
    if MODES[series.first.mode].round_word:
        summary["rounds"] = totals.rounds
        fields += ["round", "arenas", "build", "rivals"]
    elif "rival" in MODES[series.first.mode].options:
        fields += ["build", "rivals"]
    summary["results"] = [
        {name: getattr(result, name) for name in fields} | {"forfeits": forfeits_by_side(result)}
        for result in totals.results
    ]
    return json.dumps(summary)


def forfeits_by_side(result: Result) -> dict[str, str]:
    """Returns the message of each side that forfeited, with a line for each of its bots that did."""
    return {
        team: "\n".join(message for side, message in result.forfeits if side == team) for team, _ in result.forfeits
    }


def as_table(series: Series, totals: Totals, arena_label: str | None = None) -> str:
    """Returns the report for people. `arena_label` stands in for the name of the one arena that was played."""
    parts = [escaped(_heading(series)), _wins(series, totals, arena_label)]
    if forfeited := sum(bool(result.forfeits) for result in totals.results):
        parts.append(f"A bot forfeited in {forfeited} of {totals.overall.matches} matches.")
    if round_word := MODES[series.first.mode].round_word:
        parts.append(_rounds_reached(round_word, totals.rounds))
    if len(rows := _damage_rows(totals)) > 1:
        parts.append(columns(rows, words=2))
    return "\n\n".join([*parts, f"Digest {totals.digest}"])


def _heading(series: Series) -> str:
    first = series.first
    against = f"against red {_side(first.red)}" if first.red else f"on {first.difficulty}"
    against += f" at tier {first.tier}" if first.tier else ""
    against += f" against {','.join(first.rivals)}" if first.rivals else ""
    against += f" at stage {first.stage + 1}" if first.stage else ""
    one_seed = len(series) == 1 or first.day
    seeds = f"seed {first.seed}" if one_seed else f"seeds {first.seed} to {first.seed + len(series) - 1}"
    if isinstance(first, BattleSetup) and first.mission:
        return f'Tactics: {first.blue[0].pilot} commands blue in "{first.mission.title}", {seeds}'
    return f"{MODES[first.mode].title}: blue {_side(first.blue)} {against}, {seeds}"


def _side(seats: Sequence[Seat]) -> str:
    return ",".join(f"{seat.hull}:{seat.pilot}" for seat in seats)


def _wins(series: Series, totals: Totals, arena_label: str | None) -> str:
    headings = ("Matches", "Blue wins", "Red wins", "Draws", "Mean length")
    if "arena" not in MODES[series.first.mode].options:  # It moves through arenas of its own, so none is named.
        return columns([headings, _win_cells(totals.overall)], words=0)
    rows: list[Row] = [("Arena", *headings)]
    rows += [(arena_label or name, *_win_cells(counts)) for name, counts in totals.by_arena.items()]
    if len(totals.by_arena) > 1:
        rows.append(("all", *_win_cells(totals.overall)))
    return columns(rows, words=1)


def _win_cells(counts: WinCounts) -> Row:
    shares = (_share(counts.winners[winner], counts.matches) for winner in ("blue", "red", None))
    return (str(counts.matches), *shares, f"{counts.ticks / counts.matches / TICK_RATE:.1f} s")


def _rounds_reached(round_word: str, reached: list[int]) -> str:
    rows: list[Row] = [(f"{round_word} reached", "Runs")]
    rows += [(str(number), _share(count, len(reached))) for number, count in sorted(Counter(reached).items())]
    return columns([*rows, ("median", f"{median(reached):g}")], words=1)


def _damage_rows(totals: Totals) -> list[Row]:
    rows: list[Row] = [("Team", "Weapon", "Damage a match", "Share")]
    matches = totals.overall.matches
    for team, weapons in totals.damage.items():
        total = sum(weapons.values()) or 1
        rows += [(team, name, f"{dealt / matches:.1f}", f"{dealt / total:.0%}") for name, dealt in weapons.items()]
    return rows


def _share(count: int, total: int) -> str:
    return f"{count} {f'({count / total:.0%})':>6}"


def columns(rows: list[Row], words: int) -> str:
    """The first `words` columns are flush left, and the numbers after them flush right.

    A cell may hold a name from a file, so its control characters are escaped.
    """
    rows = [tuple(map(escaped, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligns = "<" * words + ">" * (len(widths) - words)
    return "\n".join(
        "   ".join(f"{cell:{align}{width}}" for cell, align, width in zip(row, aligns, widths, strict=True))
        for row in rows
    )
