"""The results of `simulate`, as a table for people or as JSON."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean, median

from game.modes.setup import Seat, Setup
from game.sim.constants import TICK_RATE
from game.simulate import Result

Row = tuple[str, ...]

_RUNS = {"tournament": "Round", "survival": "Wave"}  # The modes that are runs, and what each calls a stage.


def as_json(setups: Sequence[Setup], results: Sequence[Result]) -> str:
    winners = Counter(result.winner for result in results)
    summary = {
        "matches": len(results),
        "wins": {"blue": winners["blue"], "red": winners["red"]},
        "draws": winners[None],
        "ticks": sum(result.ticks for result in results),
        "digest": _digest(results),
        "damage": {
            team: {weapon: round(amount, 1) for weapon, amount in weapons.items()}
            for team, weapons in _damage(results).items()
        },
    }
    if setups[0].mode in _RUNS:
        summary["rounds"] = [result.round for result in results]
    return json.dumps(summary)


def as_table(setups: Sequence[Setup], results: Sequence[Result]) -> str:
    parts = [_heading(setups), _columns(_win_rows(setups, results), words=1)]
    if stage := _RUNS.get(setups[0].mode):
        parts.append(_stages(stage, [result.round for result in results]))
    if len(rows := _damage_rows(results)) > 1:
        parts.append(_columns(rows, words=2))
    return "\n\n".join([*parts, f"Digest {_digest(results)}"])


def _digest(results: Sequence[Result]) -> str:
    return hashlib.sha256(" ".join(result.digest for result in results).encode()).hexdigest()[:32]


def _damage(results: Sequence[Result]) -> dict[str, dict[str, float]]:
    """By team, then by weapon with the largest first. Summed in match order, so that rounding never differs."""
    totals: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for result in results:
        for (team, weapon), amount in result.damage.items():
            totals[team][weapon] += amount
    return {team: dict(sorted(totals[team].items(), key=lambda item: -item[1])) for team in sorted(totals)}


def _heading(setups: Sequence[Setup]) -> str:
    first, last = setups[0], setups[-1]
    against = f"against red {_side(first.red)}" if first.red else f"on {first.difficulty}"
    seeds = f"seed {first.seed}" if first is last else f"seeds {first.seed} to {last.seed}"
    return f"{first.mode.capitalize()}: blue {_side(first.blue)} {against}, {seeds}"


def _side(seats: Sequence[Seat]) -> str:
    return ",".join(f"{seat.hull}:{seat.pilot}" for seat in seats)


def _win_rows(setups: Sequence[Setup], results: Sequence[Result]) -> list[Row]:
    groups: defaultdict[str, list[Result]] = defaultdict(list)
    for setup, result in zip(setups, results, strict=True):
        groups[setup.arena.name if setup.arena else "default"].append(result)
    rows: list[Row] = [("Arena", "Matches", "Blue wins", "Red wins", "Draws", "Mean length")]
    for name, group in [*groups.items(), *([("all", list(results))] if len(groups) > 1 else [])]:
        winners = Counter(result.winner for result in group)
        shares = (_share(winners[winner], len(group)) for winner in ("blue", "red", None))
        rows.append((name, str(len(group)), *shares, f"{mean(result.ticks for result in group) / TICK_RATE:.1f} s"))
    return rows


def _stages(stage: str, reached: list[int]) -> str:
    rows: list[Row] = [(f"{stage} reached", "Runs")]
    rows += [(str(number), _share(count, len(reached))) for number, count in sorted(Counter(reached).items())]
    return _columns([*rows, ("median", f"{median(reached):g}")], words=1)


def _damage_rows(results: Sequence[Result]) -> list[Row]:
    rows: list[Row] = [("Team", "Weapon", "Damage a match", "Share")]
    for team, weapons in _damage(results).items():
        total = sum(weapons.values()) or 1
        rows += [(team, name, f"{dealt / len(results):.1f}", f"{dealt / total:.0%}") for name, dealt in weapons.items()]
    return rows


def _share(count: int, total: int) -> str:
    return f"{count} {f'({count / total:.0%})':>6}"


def _columns(rows: list[Row], words: int) -> str:
    """The first `words` columns are flush left, and the numbers after them flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligns = "<" * words + ">" * (len(widths) - words)
    return "\n".join(
        "   ".join(f"{cell:{align}{width}}" for cell, align, width in zip(row, aligns, widths, strict=True))
        for row in rows
    )
