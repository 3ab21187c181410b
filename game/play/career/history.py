"""A run as the history keeps it, and as it can be flown again."""

import time
import uuid
from collections.abc import Sequence

from msgspec.structs import replace

from game.content.specs import Content
from game.modes.catalog import MODES, resuming
from game.modes.rivals.bracket import stage_title
from game.modes.setup import Outcome, Run, Seat, Setup
from game.pilots.controller import PLAYERS
from game.play.played import Played
from game.storage.profile import LONGEST_LIST, PastRound, PastRun, SeatRecord

ABANDONED = "Abandoned"


def of_finished_run(outcome: Outcome, mode: str, slowed: bool, history: Sequence[PastRun]) -> PastRun:
    """Describes a Tournament that has been won or lost."""
    assert outcome.run, "a mode that saves no run is told by `of_match`"
    past = replace(_of_run(outcome.run, outcome.ended_by, slowed), mode=mode, round=outcome.round)
    return replace(past, won=True) if outcome.winner == "blue" else _joined_to_its_win(past, history)


def of_match(match: Played, run_id: str, slowed: bool) -> PastRun:
    """Describes a match of a mode that saves no run. A later line with the same `run_id` replaces this one."""
    setup = match.setup
    seats = zip(setup.blue, match.entrants, strict=True)
    return PastRun(
        id=run_id,
        ended_at=int(time.time()),
        mode=setup.mode,
        difficulty=setup.difficulty,
        seed=match.seed,
        seats=tuple(SeatRecord(hull=seat.hull, build=tuple(each.cards[:LONGEST_LIST])) for seat, each in seats),
        route=(PastRound(arena=chosen_arena(match.content, setup)),),
        round=match.round,
        points=match.score,
        ticks=match.ticks_fought,
        slowed=slowed,
        ended_by=(match.outcome.killed_by or "Destroyed") if match.outcome else ABANDONED,
    )


def abandoned(run: Run, slowed: bool, history: Sequence[PastRun]) -> PastRun:
    """Describes a saved run that a new one is replacing."""
    return _joined_to_its_win(_of_run(run, ABANDONED, slowed), history)


def _of_run(run: Run, ended_by: str, slowed: bool) -> PastRun:
    plans = [route.plan for route in run.route[:LONGEST_LIST]]
    return PastRun(
        id=uuid.uuid4().hex,
        ended_at=int(time.time()),
        mode=resuming(run).mode,
        difficulty=run.difficulty,
        seed=run.seed,
        seats=tuple(SeatRecord(hull=each.hull, build=tuple(each.cards[:LONGEST_LIST])) for each in run.entrants),
        tier=run.tier,
        day=run.day,
        route=tuple(PastRound(arena=plan.arena, boss=plan.boss, twist=plan.twist) for plan in plans),
        round=run.cleared + 1,
        points=run.record.score,
        ticks=run.record.ticks,
        slowed=slowed,
        ended_by=ended_by,
        duel=stage_title(run.standing.stage) if run.standing.dueling else "",
    )


def _joined_to_its_win(past: PastRun, history: Sequence[PastRun]) -> PastRun:
    """If a run went on after its win, give it the id of the win's line, so that it replaces that line."""
    for win in history:
        same_start = (win.seed, win.tier, win.seats[0].hull) == (past.seed, past.tier, past.seats[0].hull)
        if win.won and same_start and past.round > win.round and win.route == past.route[: len(win.route)]:
            return replace(past, id=win.id, won=True)
    return past


def chosen_arena(content: Content, setup: Setup) -> str:
    """Names the match's arena, or returns "" for a mode that offers no choice of one."""
    if "arena" not in MODES[setup.mode].options:
        return ""
    return setup.arena.name if setup.arena else content.survival.arena


def once_more(content: Content, past: PastRun) -> Setup | None:
    """Returns the setup with a past run's seed and line-up, or None for a daily run, which belongs to its day."""
    if past.day or past.mode not in MODES:
        return None
    seats = tuple(Seat(flown.hull, pilot) for flown, pilot in zip(past.seats, PLAYERS, strict=False))
    chose_arena = "arena" in MODES[past.mode].options and past.route
    arena = content.arenas.get(past.route[0].arena) if chose_arena else None
    setup = Setup(mode=past.mode, blue=seats, difficulty=past.difficulty, tier=past.tier, arena=arena)
    return replace(setup, seed=past.seed, seed_given=True)
