"""The rhythm of a battle: the countdown, hit-stop, slow motion, and the moment's rest before another screen comes."""

from game.sim.events import Destroyed, Ended, FinalBlow, RoundCleared, RoundStarted, Struck
from game.storage.settings import Settings
from game.ui.audio.player import Audio
from game.ui.effects.particles import BOSS_DEATH_SECONDS
from game.ui.garbage import collect_garbage
from game.ui.scenes.battle.countdown import Countdown
from game.ui.scenes.battle.tempo import Tempo
from game.view.views import Snapshot

# Kills come more than once a second, so only what the player earned or suffered stops the fight.
ANGLE_STOP, LINE_STOP, HURT_STOP = 0.05, 0.07, 0.05
LINE = 3  # Kills in one tick.
LINGER = 1.1  # Real seconds to watch the last explosion before another screen comes.
BOSS_LINGER = BOSS_DEATH_SECONDS + 0.8  # More, in game seconds, for a boss to burst and its score to show.


def hit_stop_for(snapshot: Snapshot) -> float:
    flown = {unit.id for unit in snapshot.units if unit.player}
    blows = [event.blow for event in snapshot.events if isinstance(event, Destroyed) and event.blow]
    kills = [blow for blow in blows if blow.unit in flown or blow.kind == "bait"]
    if len(kills) >= LINE:
        return LINE_STOP
    if any(kill.plated and kill.kind != "front" for kill in kills):
        return ANGLE_STOP
    wounds = (event for event in snapshot.events if isinstance(event, Struck) and event.core_damage)
    # A beam hits in every tick, and would stutter.
    return HURT_STOP if any(wound.target in flown and not wound.beam for wound in wounds) else 0.0


class Pacing:
    def __init__(self, audio: Audio, settings: Settings) -> None:
        self.countdown = Countdown(audio)
        self.linger = 0.0  # Real seconds until another screen may come.
        self._settings = settings
        self._tempo = Tempo()
        self._final_blow: Struck | None = None
        self._advice = ""

    @property
    def advice(self) -> str:
        """What to try after a lost life. It shows in the next countdown, when there is time to read."""
        return self._advice if self.countdown.running and not self.countdown.resuming else ""

    @property
    def in_aftermath(self) -> bool:
        """The last explosion is still being watched, or its kill-cam is still to come."""
        return self.linger > 0 or self._final_blow is not None

    def advance(self, seconds: float) -> float:
        """Let real time pass in a fight, and return what hit-stop and slow motion leave of it."""
        self.countdown.update(seconds)  # Its "GO" fades as the fight begins.
        self.linger -= seconds
        return self._tempo.scale(seconds)

    def take_final_blow(self) -> Struck | None:
        blow, self._final_blow = self._final_blow, None
        return blow

    def feed(self, snapshot: Snapshot) -> None:
        """Call once for each tick, in order."""
        self._tempo.hit_stop(hit_stop_for(snapshot))
        for event in snapshot.events:
            match event:
                case RoundStarted():
                    self.countdown.start_round()
                    self._final_blow = None
                    collect_garbage()
                case FinalBlow():
                    self._final_blow = event.blow if self._settings.kill_cam else None
                    self._advice = event.advice
                case RoundCleared():
                    self._advice = ""
            if isinstance(event, FinalBlow | RoundCleared | Ended):
                self._begin_aftermath(snapshot)

    def _begin_aftermath(self, snapshot: Snapshot) -> None:
        self.linger = LINGER + (BOSS_LINGER / self._settings.game_speed if snapshot.boss_fell else 0)
        if any(isinstance(event, Destroyed) for event in snapshot.events):
            self._tempo.slow_motion()
