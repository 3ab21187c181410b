"""What a match leaves in the player's files: the saved run, unlocks and best scores."""

from collections.abc import Sequence

from game.content.specs import Content
from game.modes.setup import Run
from game.modes.tournament.daily import daily_hull
from game.play.autosave import Autosave
from game.play.match import Match
from game.sim.events import Event, RoundCleared
from game.storage.profile import Profile
from game.storage.store import Score, Store

LOCKED_HULL = "gunship"  # Runs may use it once the first boss is beaten.


def is_locked(hull: str, profile: Profile) -> bool:
    return hull == LOCKED_HULL and hull not in profile.unlocked


def describe_run(run: Run) -> str:
    lives = "1 life" if run.lives == 1 else f"{run.lives} lives"
    level = f"of the daily run of {run.day}" if run.day else f"on {run.difficulty}"
    tier = f" at tier {run.tier}" if run.tier else ""
    return f"Round {run.cleared + 1} {level}{tier}, with {lives} and {run.record.score:,} points."


def first_boss_round(content: Content) -> int:
    for number, spec in enumerate(content.rounds, 1):
        if spec.boss:
            return number
    return len(content.rounds) + 1


class Progress:
    """Saves as the match goes, so that killing the game loses the current round at most."""

    def __init__(self, store: Store, match: Match, may_replace_run: bool) -> None:
        setup = match.setup
        self._store = store
        self._match = match
        self._players = len(setup.players)
        self.difficulty = setup.resume.difficulty if setup.resume else setup.difficulty
        self.ranked = _is_ranked(match)
        self.slowed = setup.resume is not None and store.run_slowed  # Some of it was played below full speed.
        self.owns_save = not setup.practice and (may_replace_run or store.run in (None, setup.resume))
        self.new_best = False
        self._bests_before = {
            slowed: store.profile.best(setup.mode, self.difficulty, (self._players, slowed)) for slowed in (False, True)
        }
        self._unlocked: list[str] = []
        self._autosave = Autosave(store, match)
        self._finished = False
        self._unrecorded = 0  # The score at the last tick, until it is on record.

    @property
    def best_before(self) -> Score | None:
        """The best of the scores made as this one is: with as many players, and slowed or not."""
        return self._bests_before[self.slowed]

    def follow(self, events: Sequence[Event]) -> None:
        """Call after each tick."""
        match = self._match
        if self._finished or not self._players:
            return
        if match.outcome:
            self._finished = True
            self._record(match.outcome.record.score, match.outcome.round)
            if match.info.saved and self.owns_save:
                self._store.clear_run()
            return
        self._unrecorded = match.score
        self._keep_checkpoint()
        for event in events:
            if isinstance(event, RoundCleared):
                self._record(match.score, event.number)

    def keep_score(self) -> None:
        """Call when the player breaks off, and may not come back. It is safe after a crash in a tick."""
        if not self._finished:
            self._record(self._unrecorded, self._match.round)
            self._unrecorded = 0
            if self.owns_save and self._players:
                self._autosave.flush(self.slowed)

    def take_over_save(self) -> None:
        """Save this run from now on, in place of the one that was saved before."""
        self.owns_save = True
        self._keep_checkpoint()

    def take_unlocked(self) -> list[str]:
        """The hulls that have been unlocked since the last call."""
        unlocked, self._unlocked = self._unlocked, []
        return unlocked

    def _keep_checkpoint(self) -> None:
        run = self._match.checkpoint
        if run is None or self._match.setup.practice:
            return
        if run.cleared >= first_boss_round(self._match.world.content) and is_locked(LOCKED_HULL, self._store.profile):
            self._store.unlock(LOCKED_HULL)
            self._unlocked.append(LOCKED_HULL)
        if self.owns_save:
            self._autosave.follow(self.slowed)

    def _record(self, points: int, reached: int) -> None:
        match = self._match
        if points and self.ranked and match.info.scored:
            score = Score(points=points, round=reached, slowed=self.slowed, seed=match.seed, players=self._players)
            self.new_best |= self._store.record_score(match.info.name, self.difficulty, score)


def _is_ranked(match: Match) -> bool:
    """Only what the menus offer goes on record: no AI partner, boss hull or arena of one's choosing."""
    setup, hulls = match.setup, match.world.content.units
    seats = setup.blue_seats
    usual_seats = len(seats) == len(setup.players) and all(hulls[seat.hull].playable for seat in seats)
    if match.info.fixed and seats[0].hull != daily_hull(match.world.content, setup.day):
        return False
    return usual_seats and not setup.practice and (setup.arena is None or "arena" not in match.info.options)
