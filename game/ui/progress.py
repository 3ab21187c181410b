"""What a match leaves in the player's files: the saved run, unlocks and best scores."""

from game.content.specs import Content
from game.modes.setup import Run
from game.play.match import Match
from game.sim.events import RoundCleared
from game.storage.store import Score, Store
from game.ui.input.players import player_numbers
from game.view.views import Snapshot

SCORED_MODES = ("tournament", "survival")
LOCKED_HULL = "gunship"


def describe_run(run: Run) -> str:
    lives = "1 life" if run.lives == 1 else f"{run.lives} lives"
    return f"Round {run.cleared + 1} on {run.difficulty}, with {lives} and {run.record.score:,} points."


def first_boss_round(content: Content) -> int:
    for number, spec in enumerate(content.rounds, 1):
        if any(content.units[name].boss for wave in spec.waves for name in wave):
            return number
    return len(content.rounds) + 1


class Progress:
    """Saves as the match goes, so that killing the game loses the current round at most."""

    def __init__(self, store: Store, match: Match, may_replace_run: bool) -> None:
        self._store = store
        self._match = match
        setup = match.setup
        self._players = len(player_numbers(setup))
        content = match.world.content
        hulls = [seat.hull for seat in (setup.resume.entrants if setup.resume else setup.blue)]
        # Only what the menus offer goes on record: no AI partner, boss hull or arena of one's choosing.
        usual_seats = len(hulls) == self._players and all(content.units[hull].playable for hull in hulls)
        self.ranked = usual_seats and (setup.mode == "tournament" or setup.arena is None)
        self._unlocking_round = first_boss_round(content)
        self.difficulty = setup.resume.difficulty if setup.resume else setup.difficulty
        self.slowed = setup.resume is not None and store.run_slowed
        self.owns_save = may_replace_run or setup.resume is not None or store.run is None
        self._bests_before = {
            slowed: store.profile.best(setup.mode, self.difficulty, (self._players, slowed)) for slowed in (False, True)
        }
        self.new_best = False
        self.unlocked = False
        self._saved: Run | None = None
        self._finished = False
        self._unrecorded = 0  # The score at the last tick, until it is on record.

    @property
    def best_before(self) -> Score | None:
        """Among scores made as this one is: with as many players, and slowed or not."""
        return self._bests_before[self.slowed]

    @property
    def _counts(self) -> bool:
        return not self._finished and self._players > 0 and self._match.setup.mode in SCORED_MODES

    def keep_score(self) -> None:
        """When the player breaks off, and may not come back. It takes no snapshot, so it works after a crash in one."""
        if self._counts and self._unrecorded:
            self._record(self._unrecorded, self._match.round)
            self._unrecorded = 0

    def follow(self, snapshot: Snapshot) -> None:
        """After each tick."""
        if not self._counts:
            return
        if outcome := self._match.outcome:
            self._finished = True
            self._record(outcome.record.score, outcome.round)
            if self._match.setup.mode == "tournament" and self.owns_save:
                self._store.clear_run()
            return
        self._unrecorded = snapshot.status.score or 0
        self.save_run()
        for event in snapshot.events:
            if isinstance(event, RoundCleared):
                self._record(snapshot.status.score or 0, event.number)

    def save_run(self) -> None:
        run = self._match.checkpoint
        if run is None or run is self._saved:
            return
        if run.cleared >= self._unlocking_round and LOCKED_HULL not in self._store.profile.unlocked:
            self._store.unlock(LOCKED_HULL)
            self.unlocked = True
        if self.owns_save:
            self._store.save_run(run, self.slowed)
            self._saved = run

    def _record(self, points: int, reached: int) -> None:
        if points and self.ranked:
            score = Score(
                points=points, round=reached, slowed=self.slowed, seed=self._match.seed, players=self._players
            )
            self.new_best |= self._store.record_score(self._match.setup.mode, self.difficulty, score)
