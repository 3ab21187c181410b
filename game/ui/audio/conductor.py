"""Decides which piece of music a fight calls for, and how many of its layers. It knows nothing of the mixer."""

from game.sim.events import NewWorld, RoundCleared
from game.ui.audio.music import Band
from game.ui.audio.pieces import PIECES, PieceName
from game.view.views import BossView, DuelPhase, Snapshot

# For each act, the piece of its rounds, which has the name of its venue, and that of its bosses.
ACTS: tuple[tuple[PieceName, PieceName], ...] = (
    ("scrapyard", "scrapyard_boss"),
    ("reactor", "reactor_boss"),
    ("stadium", "stadium_boss"),
)
AT_REST, BEAT, TUNE, EVERYTHING = 1, 2, 3, 4  # What each layer of an act's piece adds.
CLIMAX = 0.75  # Every layer plays once more than this share of a round's waves have begun, or of its goal is done.
DUEL_LAYERS: dict[DuelPhase, int] = {"entrance": 1, "fight": 2, "turned": 3, "closing": 3, "won": 1, "lost": 1}


class Conductor:
    """The conductor is fed every snapshot in order."""

    def __init__(self) -> None:
        self._won: Snapshot | None = None  # The moment at which this round was won.
        self._clock_stood = True

    def band(self, snapshot: Snapshot) -> Band | None:
        """Returns what should be playing. A boss dies in silence."""
        status = snapshot.status
        rounds, bosses = next((act for act in ACTS if act[0] == snapshot.venue), ACTS[status.act % len(ACTS)])
        resting = self._rests(snapshot)
        if status.duel:
            return Band("rival", DUEL_LAYERS[status.duel.phase])
        if status.wins:
            return Band("rival", DUEL_LAYERS["turned" if max(status.wins) + 1 >= status.wins_needed else "fight"])
        if snapshot.boss and (boss := snapshot.boss.boss):
            return Band(bosses, _boss_layers(boss, PIECES[bosses].layers)) if boss.health else None
        return Band(rounds, AT_REST if resting else _round_layers(snapshot))

    def _rests(self, snapshot: Snapshot) -> bool:
        """Whether the round is over, or its clock is waiting for a wave."""
        cleared = any(isinstance(event, RoundCleared) for event in snapshot.events)
        if cleared or (snapshot.status.waves and snapshot.boss_health == 0):
            self._won = snapshot
        elif won := self._won:
            # A replay can jump past the start of a round, or back into the one that was won.
            elsewhere = snapshot.status.title != won.status.title or snapshot.tick < won.tick
            begun = any(isinstance(event, NewWorld) for event in snapshot.events)
            self._won = None if begun or elsewhere else won
        # The clock also reads 0 for one tick when a wave follows the last without a rest.
        stood, self._clock_stood = self._clock_stood, snapshot.status.wave_progress == 0
        return self._won is not None or (self._clock_stood and (stood or not _has_enemies(snapshot)))


def _has_enemies(snapshot: Snapshot) -> bool:
    return any(unit.team == "red" for unit in snapshot.units)


def _boss_layers(boss: BossView, layers: int) -> int:
    """Spreads the layers over the phases, so that the first has one and the last has all."""
    return 1 + round((layers - 1) * boss.phase / (boss.phases - 1)) if boss.phases > 1 else layers


def _round_layers(snapshot: Snapshot) -> int:
    status = snapshot.status
    if status.waves:
        begun, waves = status.waves
        return EVERYTHING if begun > CLIMAX * waves else TUNE if begun > 1 else BEAT
    if status.twist and status.twist.tasks:
        return EVERYTHING if status.twist.done > CLIMAX * status.twist.tasks else TUNE
    if snapshot.safe_zone or any(unit.player and unit.core_is_low for unit in snapshot.units):
        return EVERYTHING
    return TUNE if _has_enemies(snapshot) else BEAT
