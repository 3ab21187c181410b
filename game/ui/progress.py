"""What a match leaves in the player's files: the saved run, unlocks and best scores."""

from game.match import Match
from game.modes.setup import Run
from game.sim.events import RoundCleared
from game.sim.views import Snapshot
from game.storage.store import Score, Store
from game.ui.input.players import player_numbers

SCORED_MODES = ("tournament", "survival")
LOCKED_HULL = "gunship"
UNLOCKING_ROUND = 4  # The first boss.


def describe_run(run: Run) -> str:
    lives = "1 life" if run.lives == 1 else f"{run.lives} lives"
    return f"Round {run.cleared + 1} on {run.difficulty}, with {lives} and {run.record.score:,} points."


class Progress:
    """Saves as the match goes, so that killing the game loses the current round at most."""

    def __init__(self, store: Store, match: Match, may_replace_run: bool) -> None:
        self._store = store
        self._match = match
        setup = match.setup
        self._players = len(player_numbers(setup))
        self._seed = setup.resume.seed if setup.resume else setup.seed
        self.difficulty = setup.resume.difficulty if setup.resume else setup.difficulty
        self.slowed = setup.resume is not None and store.run_slowed
        self.owns_save = may_replace_run or setup.resume is not None or store.run is None
        self.best_before = store.profile.best(setup.mode, self.difficulty)
        self.new_best = False
        self.unlocked = False
        self._saved: Run | None = None
        self._finished = False

    def follow(self, snapshot: Snapshot) -> None:
        """After each tick."""
        if self._finished or not self._players or self._match.setup.mode not in SCORED_MODES:
            return
        if outcome := self._match.outcome:
            self._finished = True
            self._record(outcome.record.score, outcome.round)
            if self._match.setup.mode == "tournament" and self.owns_save:
                self._store.clear_run()
            return
        self.save_run()
        for event in snapshot.events:
            if isinstance(event, RoundCleared):
                self._record(snapshot.status.score or 0, event.number)

    def save_run(self) -> None:
        run = self._match.checkpoint
        if run is None or run is self._saved:
            return
        if run.cleared >= UNLOCKING_ROUND and LOCKED_HULL not in self._store.profile.unlocked:
            self._store.unlock(LOCKED_HULL)
            self.unlocked = True
        if self.owns_save:
            self._store.save_run(run, self.slowed)
            self._saved = run

    def _record(self, points: int, reached: int) -> None:
        if points:
            score = Score(points=points, round=reached, slowed=self.slowed, seed=self._seed, players=self._players)
            self.new_best |= self._store.record_score(self._match.setup.mode, self.difficulty, score)
