"""Decides which sound effects each snapshot calls for. It knows the game, and nothing of the mixer.

Most sounds answer an event. Others, such as a dash that is ready again, have no event, and are found by comparing the
snapshot with the one before.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from game.collision.shapes import Point
from game.content.constants import FIELD_WIDTH, ticks
from game.sim import events
from game.sim.events import NewWorld
from game.ui.audio.voices import PlayRequest
from game.view.openings import judge_hit
from game.view.views import Snapshot, Status, UnitView

RETURNED_BELOW = 0.9  # A dash that is ready one tick after it was less ready than this was given back.
GOAL_NOTES = 8  # How many notes are played while one task of a goal is being done.
CHAIN_BREAK = ticks(1.5)
CHAIN_BEAT = 4  # Ticks. Kills closer together than this share a note.
CHAIN_NOTES = 10
CHAIN_TURN = 4  # A long chain goes round the top few notes, since one note over and over would nag.

PAN_WIDTH = 0.7  # A sound wholly in one ear is tiring in headphones.
OTHERS = 0.55  # The gain of a sound that an AI pilot causes, where a player's has 1.
HEARTBEAT = ticks(1.1)
LONG_WARNING = 0.8  # Seconds.
JUST_BEGUN = 0.05
WIDE_BEAM = 10.0  # Half-widths from here on burn with a deeper sound.
LARGE_HULL = 35.0  # Half-lengths.
SMALL_HULL = 15.0
WARNINGS = {
    "beam": "beam_charge",
    "shot": "sniper_warning",
    "fan": "fan_warning",
    "ram": "ram_warning",
    "burst": "mine_warning",
    "launch": "launch_warning",
}
LOCKING = ("beam", "shot", "fan", "ram")  # The kinds of warning that follow their target, and then stop.
# When both effects of a pair start in one tick, only the first, more specific one is played.
REPLACES = {
    "final_wave": "announce",
    "early_wave": "wave",
    "goal": "bonus",
    "charge_gained": "meter",
    "woke": "wasted_hit",
    "caught": "stall",
    "bumper": "ricochet",
}


class FieldSound(NamedTuple):
    """A sound effect that something on the field calls for, and where that thing is."""

    effect: str
    place: Point | None = None
    gain: float = 1.0
    rise: float = 0.0  # How far up its scale it plays, from 0 to 1.


class KillChain:
    """A chain makes kills in quick succession play ever higher notes."""

    def __init__(self) -> None:
        self._note = 0
        self._tick = -CHAIN_BREAK

    def rise(self, tick: int) -> float:
        """Counts a kill in this tick, and returns how far up the scale it plays, from 0 to 1."""
        waited = tick - self._tick
        if not 0 <= waited < CHAIN_BREAK:
            self._note, self._tick = 0, tick
        elif waited >= CHAIN_BEAT:
            self._note += 1 if self._note < CHAIN_NOTES - 1 else 1 - CHAIN_TURN
            self._tick = tick
        return self._note / (CHAIN_NOTES - 1)


def progress(before: Snapshot, now: Snapshot) -> Iterator[FieldSound]:
    """Yields the sounds of progress between two snapshots: a new wave, a dash that is ready, an enemy that stalls."""
    if now.tick != before.tick + 1 or any(isinstance(event, NewWorld) for event in now.events):
        return  # The snapshots do not follow one another, so comparing them would mean nothing.
    yield from _of_round(before.status, now.status)
    waiting = {unit.id: unit.gauges.dash for unit in before.units if unit.player and unit.gauges.dash < 1}
    was_stalled = {unit.id for unit in before.units if unit.is_stalled}
    for unit in now.units:
        if unit.is_stalled and unit.id not in was_stalled:
            yield FieldSound("stall", (unit.x, unit.y))
        if unit.id in waiting and unit.gauges.dash >= 1:
            yield FieldSound("dash_returned" if waiting[unit.id] < RETURNED_BELOW else "dash_ready", (unit.x, unit.y))
    if (boss := now.boss) and not now.boss_health and before.boss_health:
        yield FieldSound("boss_dying", (boss.x, boss.y))


def _of_round(before: Status, now: Status) -> Iterator[FieldSound]:
    if now.multiplier > before.multiplier:
        yield FieldSound("multiplier", rise=1 - 2 / now.multiplier)
    if before.waves and now.waves and now.waves[0] > before.waves[0] > 0:
        yield FieldSound("final_wave" if now.waves[0] == now.waves[1] else "wave")
    if before.twist and now.twist:
        if int(now.twist.done) > int(before.twist.done):
            yield FieldSound("goal")
        elif int(now.twist.done * GOAL_NOTES) > int(before.twist.done * GOAL_NOTES):
            yield FieldSound("goal_progress", rise=now.twist.done % 1)


class Listener:
    """The listener is fed every snapshot in order, and remembers enough to notice what has changed."""

    def __init__(self, known: Container[str]) -> None:
        self._known = known
        self._units: dict[int, UnitView] = {}  # Of this tick and the last, so those just destroyed too.
        self._previous: dict[int, UnitView] = {}
        self._rivals: set[int] = set()
        self._locked: set[int] = set()
        self._low_since: dict[int, int] = {}
        self._closing = False
        self._chain = KillChain()
        self._last: Snapshot | None = None

    def hear(self, snapshot: Snapshot) -> tuple[dict[str, PlayRequest], dict[str, PlayRequest]]:
        """Returns the effects that start in this tick, and the looping effects that sound during it."""
        present = {unit.id: unit for unit in snapshot.units}
        self._units, self._previous = self._previous | present, present
        self._rivals = {rival.unit for rival in snapshot.status.duel.rivals} if snapshot.status.duel else set()
        heard = [sound for event in snapshot.events if (sound := self._of_event(event, snapshot))]
        if self._last:
            heard += progress(self._last, snapshot)
        self._last = snapshot
        return _merged(heard + self._alarms(snapshot)), _merged(self._held(snapshot))

    def _is_player(self, unit: int) -> bool:
        view = self._units.get(unit)
        return view is not None and view.player > 0

    def _gain(self, unit: int) -> float:
        return 1.0 if self._is_player(unit) else OTHERS

    def _of_event(self, event: events.Event, snapshot: Snapshot) -> FieldSound | None:
        match event:  # The most frequent come first.
            case events.Struck():
                return self._of_hit(event)
            case events.Absorbed():
                return FieldSound("shield_hit" if event.by_shield else "wall_hit", event.point)
            case events.Fired():
                return FieldSound(self._of_weapon(event, snapshot), event.origin, self._gain(event.unit))
            case events.Ricochet():
                return FieldSound("glance" if event.off_plate else "ricochet", event.point, self._gain(event.unit))
            case events.Flared():
                return FieldSound(f"card_{event.shape}", event.points[0], self._gain(event.unit))
            case events.Charged() if self._is_player(event.unit):
                return self._of_charge(event)
            case events.Bumped():
                return FieldSound("bump", event.point, self._gain(event.unit) * min(1.0, 0.3 + event.speed / 600))
            case events.PlateBroke():
                return FieldSound("own_plate_break" if self._is_player(event.unit) else "plate_break", event.ends[0])
            case events.Destroyed():
                return self._of_death(event, snapshot)
            case events.Warned():
                return self._of_warning(event, snapshot)
            case events.Woke():
                return FieldSound("woke", event.point)
            case events.Caught():
                return FieldSound("caught", event.point)
            case events.WallStruck():
                return FieldSound(event.kind, event.point)
            case events.Dashed():
                return FieldSound("dash", event.point, self._gain(event.unit))
            case events.PickedUp():
                return FieldSound(f"pickup_{event.kind}", event.point, self._gain(event.unit))
            case events.CoverBroke():
                return FieldSound("cover_break", event.point)
            case events.Incoming():
                return FieldSound("incoming", event.point)
            case events.Spawned():
                return FieldSound(self._of_arrival(event), event.point)
            case events.DuelStarted():
                return FieldSound("boss_entrance")
            case events.PhaseChanged():
                return FieldSound("boss_phase", event.point)
            case events.Scored() if event.bonuses:
                return FieldSound("early_wave" if events.EARLY in event.bonuses else "bonus", event.point)
            case events.Announced():
                return FieldSound("announce")
            case events.RoundCleared() | events.DuelEnded(winner="blue"):
                return FieldSound("cleared")
        return None

    def _of_hit(self, hit: events.Struck) -> FieldSound | None:
        shooter, target = self._units.get(hit.unit), self._units.get(hit.target)
        steady = hit.beam or hit.weapon == events.BOUNDARY
        name = "scorch" if steady else "core_hit" if hit.core_damage > 0 else "plate_hit"
        if target and target.player:
            if shooter and shooter.is_fodder:
                return FieldSound("stung", hit.point)
            return FieldSound("ram" if hit.weapon == events.RAM else f"own_{name}", hit.point)
        if target and target.is_fodder:
            return None  # Fodder dies of one hit, and its death has a sound already.
        if hit.weapon == events.RAM:
            return FieldSound("ram", hit.point, self._gain(hit.unit))
        if not (target and shooter and shooter.player):
            return FieldSound(f"far_{name}", hit.point)
        match judge_hit(hit, target):
            case "opening":
                return FieldSound("opening_hit", hit.point)
            case "scratch":
                return FieldSound("scratch", hit.point)
            case "good":
                name = "good_scorch" if steady else "bank_hit" if hit.kind == "bank" else "good_hit"
            case "wasted":
                name = "far_scorch" if steady else "far_plate_hit" if hit.card else "wasted_hit"
        return FieldSound(name, hit.point, OTHERS if hit.card else 1.0)  # The hull's own gun is heard above the cards.

    def _of_charge(self, charged: events.Charged) -> FieldSound:
        if charged.charges:
            return FieldSound("charge_gained", charged.point)
        return FieldSound("meter", charged.point, rise=self._units[charged.unit].gauges.laser or 0.0)

    def _of_arrival(self, spawned: events.Spawned) -> str:
        unit = self._units.get(spawned.unit)
        if unit and unit.boss:
            return "boss_entrance"
        return "elite_arrival" if unit and unit.tells and unit.tells.elite else "spawn"

    def _of_weapon(self, fired: events.Fired, snapshot: Snapshot) -> str:
        if fired.weapon in self._known:
            return fired.weapon
        if fired.shots:
            return "scattergun" if fired.shots > 2 else "cannon"
        return "gunship_laser" if any(beam.weapon == fired.weapon for beam in snapshot.beams) else "mine_layer"

    def _of_death(self, death: events.Destroyed, snapshot: Snapshot) -> FieldSound:
        unit = self._units.get(death.unit)
        if unit and unit.is_fodder:
            return FieldSound("pop", death.point, rise=self._chain.rise(snapshot.tick))
        return FieldSound(self._explosion(unit), death.point)

    def _explosion(self, unit: UnitView | None) -> str:
        if unit is None:
            return "explosion"
        if unit.player:
            return "own_explosion"
        if unit.boss or unit.id in self._rivals:
            return "boss_explosion"
        whole = unit
        while whole.part and whole.part.holder in self._units:
            whole = self._units[whole.part.holder]
        if whole.boss:
            return "part_lost" if whole.boss.health else "throe"
        if unit.tells and unit.tells.elite:
            return "elite_explosion"
        if unit.half_length < SMALL_HULL:
            return "small_explosion"
        return "large_explosion" if unit.half_length > LARGE_HULL else "explosion"

    def _of_warning(self, warned: events.Warned, snapshot: Snapshot) -> FieldSound | None:
        if warned.weapon == events.RAM:
            return FieldSound(WARNINGS["ram"], warned.point)
        # A boss may have several weapons winding up at once, and this event is of the one that has just begun.
        begun = (shown for shown in snapshot.warnings if shown.progress * warned.seconds < JUST_BEGUN)
        kind = next((shown.kind for shown in begun if shown.unit == warned.unit and shown.kind in WARNINGS), None)
        if kind is None and (unit := self._units.get(warned.unit)) and unit.muzzles:
            return None  # A boss's small guns glow all the time, and so many alarms would drown the real ones.
        kind = kind or "beam"
        is_long = kind == "beam" and warned.seconds > LONG_WARNING
        return FieldSound("long_beam_charge" if is_long else WARNINGS[kind], warned.point)

    def _alarms(self, snapshot: Snapshot) -> list[FieldSound]:
        """Returns the warnings that have no event: an aim that locks, a low core, a boundary that starts to close."""
        locked = [shown for shown in snapshot.warnings if shown.locked and shown.kind in LOCKING]
        heard = [FieldSound("lock", self._place(shown.unit)) for shown in locked if shown.unit not in self._locked]
        self._locked = {shown.unit for shown in locked}

        low = [unit.id for unit in snapshot.units if unit.player and unit.core_is_low]
        self._low_since = {unit: self._low_since.get(unit, snapshot.tick) for unit in low}
        for unit, since in self._low_since.items():
            if (snapshot.tick - since) % HEARTBEAT == 0:  # The core never regrows, so an alarm that repeats would nag.
                heard.append(FieldSound("low_core" if snapshot.tick == since else "heartbeat", self._place(unit)))

        if snapshot.safe_zone and not self._closing:
            heard.append(FieldSound("boundary"))
        self._closing = snapshot.safe_zone is not None
        return heard

    def _held(self, snapshot: Snapshot) -> list[FieldSound]:
        """Returns the looping effects, which last for as long as their cause is in the snapshots."""
        burns = [
            FieldSound("wide_burn" if beam.half_width >= WIDE_BEAM else "burn", self._place(beam.unit))
            for beam in snapshot.beams
        ]
        return burns + [FieldSound("repair_tether", unit.mending) for unit in snapshot.units if unit.mending]

    def _place(self, unit: int) -> Point | None:
        view = self._units.get(unit)
        return (view.x, view.y) if view else None


def _merged(heard: list[FieldSound]) -> dict[str, PlayRequest]:
    """Keeps the loudest copy of each effect, and pans it. Copies that start together would only sound louder."""
    requests: dict[str, PlayRequest] = {}
    for name, place, gain, rise in heard:
        if name not in requests or gain > requests[name].gain:
            across = 2 * place[0] / FIELD_WIDTH - 1 if place else 0.0
            requests[name] = PlayRequest(gain, PAN_WIDTH * max(-1.0, min(1.0, across)), rise)
    for name in REPLACES.keys() & requests.keys():
        requests.pop(REPLACES[name], None)
    return requests
