"""Checks the names in what a host says, before any screen looks them up or the player's profile keeps them.

wire.py has checked the types, but a name is only a string. Both machines have the same content, so a true host uses no
other names. A profile that took any word that it was told could be filled until it was too large to open.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from game.content.specs import Content
from game.content.specs.rivals import CHAMPION
from game.modes.setup import Entrant, Outcome, Run, Setup, SetupError, is_bot
from game.modes.standings import FINAL, Bracket, Contender
from game.net.protocol.messages import Progression
from game.net.protocol.wire import BadMessage
from game.play.lineup import check_setup
from game.sim.events import CardTaken, Destroyed, DuelStarted, Event, Spawned

LONGEST_CAUSE = 300  # Of what ended a run, which the history keeps.
LONGEST_PLAN = 150  # Bytes in the names of one round, which it also keeps.


def check_start(content: Content, setup: Setup) -> None:
    try:
        check_setup(content, setup, [seat.pilot for seat in (*setup.blue, *setup.red) if is_bot(seat.pilot)])
    except SetupError as error:
        raise BadMessage(error.cause) from None
    check_names([setup.difficulty], content.difficulties)


def check_events(content: Content, events: Iterable[Event]) -> None:
    for event in events:
        match event:
            case Spawned() | Destroyed():
                check_names([event.hull], content.units)
            case CardTaken():
                check_names(event.offered, content.cards)
            case DuelStarted():
                _check_rivals(content, [event.rival, *event.partners])


def check_progression(content: Content, setup: Setup, progression: Progression) -> None:
    facts = progression.facts
    _check_entrants(content, facts.entrants)
    _check_run(content, setup, facts.run)
    _check_contenders(content, [*_contenders_in(facts.bracket), *(facts.duel.rivals if facts.duel else ())])
    _check_rivals(content, [rival for duel in progression.duels for rival in duel.rivals])
    if progression.outcome:
        _check_outcome(content, setup, progression.outcome)


def check_names(names: Iterable[str], known: Collection[str]) -> None:
    if any(name not in known for name in names):
        raise BadMessage("it names something that this game does not have")


def _check_outcome(content: Content, setup: Setup, outcome: Outcome) -> None:
    _check_run(content, setup, outcome.run)
    _check_contenders(content, list(_contenders_in(outcome.bracket)))
    check_names([card for build in outcome.builds for card in build], content.cards)
    if max(len(outcome.killed_by), len(outcome.ended_by)) > LONGEST_CAUSE:
        raise BadMessage("its result is too long")


def _check_run(content: Content, setup: Setup, run: Run | None) -> None:
    if run is None:
        return
    if len(run.entrants) != len(setup.blue_seats):
        raise BadMessage("its run has other seats than its match")
    _check_entrants(content, run.entrants)
    check_names([run.difficulty], content.difficulties)
    # A run that was saved by an earlier release may name rounds that are gone, so these need only look like names.
    plans = [route.plan for route in run.route]
    if any(len(f"{plan.arena}{plan.boss}{plan.twist}".encode()) > LONGEST_PLAN for plan in plans):
        raise BadMessage("its route is too long")


def _check_entrants(content: Content, entrants: Sequence[Entrant]) -> None:
    check_names([entrant.hull for entrant in entrants], content.units)
    check_names([card for entrant in entrants for card in entrant.cards], content.cards)


def _contenders_in(bracket: Bracket | None) -> Iterator[Contender]:
    if bracket is None:
        return
    if len(bracket.stages) > FINAL + 1:
        raise BadMessage("its bracket has too many stages")
    yield from (side for bouts in bracket.stages for bout in bouts for side in bout.sides if side)
    yield from bracket.next_duel.rivals if bracket.next_duel else ()


def _check_contenders(content: Content, contenders: Sequence[Contender]) -> None:
    _check_rivals(content, [each.rival for each in contenders])
    check_names([each.hull for each in contenders], content.units)
    check_names([card for each in contenders for card in each.cards], content.cards)


def _check_rivals(content: Content, names: Iterable[str]) -> None:
    check_names(names, {CHAMPION, *content.rivals})
