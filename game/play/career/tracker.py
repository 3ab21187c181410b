"""What a run adds to the profile besides its score: challenges, finds, a tier and a line of history."""

import uuid
from collections.abc import Sequence

from game.play.career.challenges import ChallengeTracker, StatReader
from game.play.career.history import of_finished_run, of_match
from game.play.career.unlocks import open_challenges, top_tier
from game.play.played import Played
from game.sim.events import CardTaken, Event, RoundCleared, Spawned
from game.storage.profile import Profile
from game.storage.store import Store


class CareerTracker:
    """Follows one match. It saves an unlock at once, and the rest after each round and pick, and on leaving."""

    def __init__(self, store: Store, match: Played, run_id: str = "") -> None:
        """`run_id` names the match's line of history. A guest who joins again gives the same one."""
        content, resumed = match.content, match.setup.resume
        self.challenges = ChallengeTracker(open_challenges(content, store.profile), store.profile.challenges)
        self.tiers_opened: dict[str, int] = {}  # By hull.
        self._store = store
        self._match = match
        self._run_id = run_id or uuid.uuid4().hex
        self._reader = StatReader(content, resumed.cleared if resumed else 0, (resumed or match.setup).tier)
        self._units: set[str] = set()
        self._cards = {card for entrant in (resumed.entrants if resumed else ()) for card in entrant.cards}

    def follow(self, events: Sequence[Event], slowed: bool) -> None:
        """Counts a tick's events. Call this after each tick, up to the one that ends the match."""
        match, won_before = self._match, len(self.challenges.won)
        gains = self._reader.gains_in(match.ticks, events, flawless=match.flawless)
        self.challenges.follow(match.ticks, gains)
        due = len(self.challenges.won) > won_before
        for event in events:
            if isinstance(event, Spawned) and event.team == "red":
                self._units.add(event.hull)
            elif isinstance(event, CardTaken):
                self._cards.update(event.offered)
            due |= isinstance(event, RoundCleared | CardTaken)
        if outcome := match.outcome:
            if outcome.run:
                past = of_finished_run(outcome, match.setup.mode, slowed, self._store.profile.history)
            else:
                past = of_match(match, self._run_id, slowed)
            self._save(Profile(history=[past], tiers_won=self._win_tier() if outcome.winner == "blue" else {}))
        elif due:
            self._save()

    def break_off(self, slowed: bool) -> None:
        """Saves on leaving. A run that cannot be continued gets its line of history at this point."""
        match = self._match
        history = [of_match(match, self._run_id, slowed)] if match.score and not match.info.saved else []
        self._save(Profile(history=history))

    def _save(self, gain: Profile | None = None) -> None:
        profile, gain = self._store.profile, gain or Profile()
        gain.challenges, added = self.challenges.hand_in()
        gain.unlocked = [*{each.hull for each in self.challenges.won} - {"", *profile.unlocked}]
        gain.unlocked_cards = [*{each.card for each in self.challenges.won} - {"", *profile.unlocked_cards}]
        gain.seen_units = [*self._units - {*profile.seen_units}]
        gain.seen_cards = [*self._cards - {*profile.seen_cards}]
        if added or gain != Profile():
            self._store.add_to_profile(gain, Profile(challenges=added))

    def _win_tier(self) -> dict[str, int]:
        content, setup = self._match.content, self._match.setup
        next_tier = (setup.resume or setup).tier + 1
        for seat in setup.blue_seats:
            if top_tier(content, self._store.profile, seat.hull) < next_tier <= len(content.tournament.tiers):
                self.tiers_opened[seat.hull] = next_tier
        return {seat.hull: next_tier for seat in setup.blue_seats}
