"""What a match leaves in the player's files: the saved run, best scores, and all that it earns."""

from collections.abc import Sequence

from game.content.constants import ticks
from game.content.specs import Content
from game.modes.catalog import resuming
from game.modes.setup import Run, Setup
from game.modes.tactics.battle import Tactics
from game.modes.tournament.daily import daily_hull
from game.play.battle_save import BattleSave
from game.play.career.history import abandoned, chosen_arena
from game.play.career.rivals import RivalTracker
from game.play.career.tracker import CareerTracker
from game.play.career.unlocks import top_tier
from game.play.match import Match
from game.play.played import Played
from game.play.session import Earnings
from game.sim.events import Event, RoundCleared
from game.storage.profile import Profile, Score
from game.storage.saved_run import RunSlot
from game.storage.store import Store

WOUND_WAIT = ticks(1)  # A beam wounds in every tick, and each save waits for the disk.


class Progress:
    """Writes to the player's files as a match goes, so that killing the game loses the current round at most."""

    def __init__(
        self, store: Store, match: Played, may_replace_run: bool, slowed: bool | None = None, run_id: str = ""
    ) -> None:
        """`slowed` is for a run that goes on from another match, and not from its slot. `run_id` is for a guest."""
        setup = match.setup
        self._store = store
        self._match = match
        self._players = len(setup.players)
        self.difficulty = setup.resume.difficulty if setup.resume else setup.difficulty
        self.mods = match.content.mods
        self.ranked = _is_ranked(match, store.profile)
        self.slot = slot = store.slot_for((setup.resume or setup).day)
        slot.begin()
        # Whether any of the run was played below full speed.
        self.slowed = setup.resume is not None and (slot.slowed if slowed is None else slowed)
        mode = match.mode if isinstance(match, Match) else None  # A guest has none, and leaves saving to its host.
        self.owns_save = (
            mode is not None and not setup.practice and (may_replace_run or slot.run in (None, setup.resume))
        )
        self.new_best = False
        # A score is compared with those made as it was: with as many players, and slowed or not.
        self._bests_before = {
            slowed: store.profile.best(setup.mode, self.difficulty, (self._players, slowed), self.mods)
            for slowed in (False, True)
        }
        earns = self.ranked and self._players and not self.mods
        self.career = CareerTracker(store, match, run_id) if earns and match.info.scored else None
        self._rivals = RivalTracker(store, match) if earns else None
        self._replacing = None if setup.resume else slot.run  # The old run, until this one is first saved in its place.
        self._autosave = Autosave(slot, match)
        self._battle_save = BattleSave(store, mode) if isinstance(mode, Tactics) else None
        self._finished = False
        self._unrecorded = 0  # The score at the last tick, until it is on record.

    def earnings(self) -> Earnings:
        career = self.career
        return Earnings(
            difficulty=self.difficulty,
            mods=self.mods,
            ranked=self.ranked,
            slowed=self.slowed,
            new_best=self.new_best,
            best_before=self._bests_before[self.slowed],
            in_career=career is not None,
            challenges=tuple(career.challenges.won) if career else (),
            tiers_opened=dict(career.tiers_opened) if career else {},
        )

    def follow(self, events: Sequence[Event]) -> None:
        """Saves what a tick has changed. Call this after each one."""
        match = self._match
        if self._finished or not self._players:
            return
        if self.career:
            self.career.follow(events, self.slowed)
        if self._rivals:
            self._rivals.follow(events)
        if self._battle_save:
            self._battle_save.follow()
        if match.outcome:
            self._finished = True
            self._record(match.outcome.record.score, match.outcome.round)
            if match.info.saved and self.owns_save:
                self.slot.clear()
            return
        self._unrecorded = match.score
        self._keep_checkpoint()
        for event in events:
            if isinstance(event, RoundCleared):
                self._record(match.score, event.number)

    def keep_score(self) -> None:
        """Saves when the player breaks off, and may not come back. This is safe after a crash in a tick."""
        if not self._finished:
            if self.owns_save and self._players and (run := self._match.checkpoint):
                # Continuing starts the round over without its points, so they are not the run's yet.
                self._record(run.record.score, run.cleared)
                self._keep_checkpoint()
                self._autosave.flush(self.slowed)
            else:
                self._record(self._unrecorded, self._match.round)
            self._unrecorded = 0
            if self.career:
                self.career.break_off(self.slowed)

    def take_over_save(self) -> None:
        """Saves this run from now on, in place of the one that was saved before."""
        self.owns_save = True
        self._keep_checkpoint()

    def _keep_checkpoint(self) -> None:
        if self._match.checkpoint is None or not self.owns_save:
            return
        store, old, self._replacing = self._store, self._replacing, None
        if old and old.cleared and not old.mods and _usual_seats(self._match.content, resuming(old)):
            store.add_to_profile(Profile(history=[abandoned(old, self.slot.slowed, store.profile.history)]))
        self._autosave.follow(self.slowed)

    def _record(self, points: int, reached: int) -> None:
        match, setup = self._match, self._match.setup
        if not (points and self.ranked and match.info.scored):
            return
        score = Score(
            points=points,
            round=reached,
            slowed=self.slowed,
            seed=match.seed,
            players=self._players,
            tier=(setup.resume or setup).tier,
            arena=chosen_arena(match.content, setup),
        )
        hulls = [seat.hull for seat in setup.blue_seats if "tier" in match.info.options]
        self.new_best |= self._store.record_score(match.info.name, self.difficulty, score, hulls, self.mods)


def _is_ranked(match: Played, profile: Profile) -> bool:
    """Says whether a match goes on record. It must be one that the menus offer, and not in a player's own arena."""
    setup, content = match.setup, match.content
    if match.info.fixed and setup.blue_seats[0].hull != daily_hull(content, setup.day):
        return False
    open_tier = top_tier(content, profile, *(seat.hull for seat in setup.blue_seats))
    if isinstance(match, Match) and (setup.resume or setup).tier > open_tier:  # A guest may fly any tier of its host's.
        return False
    own_arena = "arena" in match.info.options and setup.arena not in (None, *content.arenas.values())
    return _usual_seats(content, setup) and not setup.practice and not own_arena


def _usual_seats(content: Content, setup: Setup) -> bool:
    """Says whether people fly every blue seat, in playable hulls."""
    seats, units = setup.blue_seats, content.units
    return len(seats) == len(setup.players) and all(
        seat.hull in units and units[seat.hull].role.playable for seat in seats
    )


class Autosave:
    """Keeps the saved run in step with the match, so that quitting does not undo what has happened."""

    def __init__(self, slot: RunSlot, match: Played) -> None:
        self._slot = slot
        self._match = match
        self._saved: Run | None = None
        self._wounds_due = 0  # The tick from which wounds are worth a save of their own.

    def follow(self, slowed: bool) -> None:
        """Saves the checkpoint if it has changed. Fresh wounds may wait a moment, and all else is saved at once."""
        run, saved = self._match.checkpoint, self._saved
        if run is None or run is saved:
            return
        if saved is not None and not (run.choosing or saved.choosing) and run.lives == saved.lives:
            # Plates change all through a fight, so they are saved with a core's wound, or when the player leaves.
            if self._match.ticks < self._wounds_due or _cores(run) == _cores(saved):
                return
            self._wounds_due = self._match.ticks + WOUND_WAIT
        self.flush(slowed)

    def flush(self, slowed: bool) -> None:
        if (run := self._match.checkpoint) and run is not self._saved:
            self._saved = run
            self._slot.save(run, slowed)  # If the disk refuses it, the store holds it and tries again.


def _cores(run: Run) -> list[float]:
    return [entrant.core for entrant in run.entrants]
