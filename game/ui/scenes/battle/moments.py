"""Decides which shows a match has earned, and holds them until time stands still."""

from functools import partial

from game.sim.events import DuelEnded, DuelStarted, Ended, FinalBlow, RoundCleared, RoundStarted, Struck
from game.ui.killcam.footage import TICKS_AFTER
from game.ui.moments.best_shot import BestShot
from game.ui.moments.entrance import Entrance, makes_entrance
from game.ui.moments.highlights import REEL_LENGTH, ShotPicker, Take, best_of
from game.ui.moments.podium import Podium
from game.ui.scenes.breaks.context import BattleContext
from game.ui.scenes.breaks.shows import ShowItem, kill_cam, reel_of
from game.view.views import Snapshot

WORTH_SHOWING = 0.2  # A round with no shot rated this high gets no replay, unless it wins the match.
SHORT_REEL = 2  # After a defeat.


class Moments:
    """Watches a match that is flown by hand. A death gets the kill-cam, and a win its best shot."""

    def __init__(self, battle: BattleContext) -> None:
        self._services, self._session, self._reel = battle.services, battle.session, battle.reel
        self._presenter = battle.presenter
        setup = self._session.setup
        people = self._session.local_players or setup.players  # Who watches people is on the side of each.
        self._sides = {setup.team_of(player) for player in people} or {"blue"}  # Who watches the AI is on blue's.
        self._picker = ShotPicker(by_players=bool(setup.players))
        self._slot = self._services.store.slot_for((setup.resume or setup).day).reel
        if setup.resume:
            self._reel[:] = self._slot.load(setup.resume)
        self._entrance: Snapshot | None = None
        self._death: Struck | None = None  # The blow that the kill-cam has still to explain.
        self._footage: list[Snapshot] = []  # Of that blow.
        self._footage_ends = 0  # A tick.
        # In a bout on the network, the loser's kill-cam would hold up the winner's show, and each would wait for both.
        self._waits_for_the_break = bool(self._session.online) and self._presenter.latest.status.wins is not None
        self._winning_target = 0
        self._round_over = self._match_over = self._explained = False

    @property
    def death_waits(self) -> bool:
        return self._death is not None

    def feed(self, snapshot: Snapshot) -> None:
        """Call it once for each tick, in order."""
        self._picker.feed(snapshot)
        if self._death and self._footage[-1].tick < snapshot.tick <= self._footage_ends:
            self._footage.append(snapshot)
        if makes_entrance(snapshot):
            self._entrance = snapshot
        for event in snapshot.events:
            match event:
                case FinalBlow() if event.blow.team in self._sides and self._services.settings.kill_cam:
                    self._death, self._footage = event.blow, list(self._presenter.recent)
                    self._footage_ends = snapshot.tick + TICKS_AFTER
                case FinalBlow():
                    self._winning_target = event.blow.target
                case RoundStarted() | DuelStarted() if not self._waits_for_the_break:
                    self._death, self._footage = None, []
                case RoundCleared() | DuelEnded(winner="blue"):
                    self._round_over = True
                case Ended():
                    self._round_over = self._match_over = True

    def take_due(self, time_stands: bool) -> list[ShowItem]:
        """Returns the shows that are due, once only. Only a death is explained while the fight would go on."""
        items = []
        if (blow := self._death) and (time_stands or not self._waits_for_the_break):
            items.append(kill_cam(self._footage, blow))
            self._death, self._footage, self._explained = None, [], True
        if not time_stands:
            return items
        shows = self._close_round() if self._round_over else []
        if self._match_over:
            shows += self._finale()
        if first := self._entrance:
            shows.append(ShowItem("entrance", partial(Entrance, first=first)))
        self._entrance, self._round_over, self._match_over, self._explained = None, False, False, False
        return items + shows if self._services.settings.shows and not self._session.info.tutorial else items

    def _close_round(self) -> list[ShowItem]:
        """Files the round's best shot, and returns the show of it. The blow that wins a run comes before any other."""
        is_run, outcome = self._session.info.scored, self._session.outcome
        best, last_kill = self._picker.hand_over()
        if is_run:
            self._add_to_reel(best)
        elif self._explained:  # One look back at a bout is enough.
            return []
        if not outcome:
            return [_best_shot(best, "SHOT OF THE ROUND")] if best and best.shot.rating >= WORTH_SHOWING else []
        if not best or outcome.winner not in self._sides:
            return []
        if last_kill and last_kill.shot.hit.target == self._winning_target and (is_run or last_kill.shot == best.shot):
            return [_best_shot(last_kill, "THE WINNING SHOT")]
        return [_best_shot(best, "SHOT OF THE ROUND" if is_run else "SHOT OF THE MATCH")]

    def _add_to_reel(self, take: Take | None) -> None:
        session = self._session
        room = len(self._reel) < REEL_LENGTH
        if take and take.shot.rating >= (WORTH_SHOWING if room else self._reel[0].shot.rating):
            self._reel[:] = best_of([*self._reel, take.packed(session.facts().round)])
        if session.info.saved and session.owns_save:
            self._slot.save(session.seed, self._reel)

    def _finale(self) -> list[ShowItem]:
        outcome, content = self._session.outcome, self._services.content
        assert outcome
        items, won = [], outcome.winner == "blue"
        # Practice that stops at a given round has decided nothing.
        if outcome.run and outcome.bracket and (outcome.can_go_on or not won):
            items.append(ShowItem("podium", partial(Podium, content=content, run=outcome.run, won=won), music=won))
        if self._reel:
            items.append(reel_of(self._reel if won else best_of(self._reel, SHORT_REEL)))
        return items


def _best_shot(take: Take, heading: str) -> ShowItem:
    explained = kill_cam(take.frames, take.shot.hit)
    return ShowItem(heading.lower(), partial(BestShot, take=take, heading=heading), explained)
