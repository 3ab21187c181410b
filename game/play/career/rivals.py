"""What the player and the rivals remember of each other: who has met, who has won, who holds a grudge and the title."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from game.content.specs import Content
from game.content.specs.rivals import CHAMPION
from game.modes.catalog import MODES
from game.modes.setup import Outcome, Setup
from game.modes.standings import DuelResult, Grudge, Past, TitleHolder
from game.play.played import Played
from game.sim.events import DuelEnded, DuelStarted, Event
from game.storage.profile import LONGEST_LIST, Champion, Knockout, Profile
from game.storage.store import Store


def with_past(setup: Setup, content: Content, profile: Profile) -> Setup:
    """Tells a new run of the last grudge and the last win.

    A run that must be the same for everyone is told nothing: the daily run, practice, and one whose seed was given.
    Nor is a run with mods, which leaves no mark and so could never settle a grudge.
    """
    holders = profile.champions[0].seats if profile.champions else ()
    if CHAMPION in setup.rivals:
        return replace(setup, past=Past(holders=holders))
    if setup.seed_given or setup.day or setup.practice or content.mods or not setup.players:
        return setup
    return replace(setup, past=Past(grudge=profile.grudge, holders=holders))


class RivalTracker:
    """Follows a match that goes on record, and saves each meeting and each result at once."""

    def __init__(self, store: Store, match: Played) -> None:
        self._store = store
        self._match = match
        self._in_run = MODES[match.setup.mode].saved

    def follow(self, events: Sequence[Event]) -> None:
        """Counts a tick's events. Call this after each tick, up to the one that ends the match."""
        for event in events:
            if isinstance(event, DuelStarted) and self._in_run:
                if new := {event.rival, *event.partners} - {*self._store.profile.rivals_met}:
                    self._store.add_to_profile(Profile(rivals_met=sorted(new)))
            elif isinstance(event, DuelEnded):
                self._count(self._match.duels[-1])
        outcome = self._match.outcome
        if outcome and outcome.run and outcome.winner == "blue":
            self._store.add_to_profile(Profile(champions=[_champion_of(outcome)]))

    def _count(self, result: DuelResult) -> None:
        """Adds a duel to the score. The command line can name a rival before it is met, and that is only practice."""
        profile = self._store.profile
        once = {name: 1 for name in result.rivals if name in profile.rivals_met}
        counts = Profile(duels_won=once) if result.won else Profile(duels_lost=once)
        if once:
            self._store.add_to_profile(Profile(knockout=self._knockout(result) if self._in_run else None), counts)

    def _knockout(self, result: DuelResult) -> Knockout | None:
        """Only a rival who takes the last life gets a grudge. It lasts, however other runs end, until it is beaten."""
        last = self._store.profile.knockout
        if result.won:
            return replace(last, settled=True) if last and last.grudge.rival in result.rivals else None
        if not self._match.outcome:
            return None
        grudge = Grudge(rival=result.rivals[0], stage=result.stage, side=result.most_hit)
        return Knockout(number=last.number + 1 if last else 1, grudge=grudge)


def _champion_of(outcome: Outcome) -> Champion:
    run, bracket = outcome.run, outcome.bracket
    assert run
    assert bracket
    opponents = [bouts[0].sides[1] for bouts in bracket.stages]  # The players are always in the first bout.
    return Champion(
        won_at=int(time.time()),
        seats=tuple(TitleHolder(hull=each.hull, build=tuple(each.cards[:LONGEST_LIST])) for each in run.entrants),
        difficulty=run.difficulty,
        seed=run.seed,
        tier=run.tier,
        points=run.record.score,
        beaten=tuple(opponent.rival for opponent in opponents if opponent),
    )
