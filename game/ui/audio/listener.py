"""Turns each tick's snapshot into the names of the effects to play. It knows the game, and nothing of the mixer."""

from collections.abc import Container

from game.collision.shapes import Point
from game.content.constants import FIELD_WIDTH, ticks
from game.sim import events
from game.ui.audio.voices import Call
from game.view.views import Snapshot, UnitView

PAN_WIDTH = 0.7  # A sound wholly in one ear is tiring in headphones.
OTHERS = 0.55  # The gain of a sound that an AI pilot causes, where a player's has 1.
HEARTBEAT = ticks(1.1)
LONG_WARNING = 0.8  # Seconds.
WIDE_BEAM = 10.0  # Half-widths from here on burn with a deeper sound.
LARGE_HULL = 35.0  # Half-lengths.
SMALL_HULL = 15.0
WARNINGS = {"beam": "beam_charge", "shot": "sniper_warning", "ram": "ram_warning", "burst": "mine_warning"}

Heard = tuple[str, Point | None, float]  # An effect, its place, and its gain.


class Listener:
    def __init__(self, known: Container[str]) -> None:
        self._known = known
        self._units: dict[int, UnitView] = {}  # Of this tick and the last, so those just destroyed too.
        self._previous: dict[int, UnitView] = {}
        self._locked: set[int] = set()
        self._low_since: dict[int, int] = {}
        self._closing = False

    def hear(self, snapshot: Snapshot) -> tuple[dict[str, Call], dict[str, Call]]:
        """The effects that start in this tick, and the looping ones that sound through it."""
        present = {unit.id: unit for unit in snapshot.units}
        self._units, self._previous = self._previous | present, present
        heard = [sound for event in snapshot.events if (sound := self._of_event(event, snapshot))]
        return _merged(heard + self._alarms(snapshot)), _merged(self._held(snapshot))

    def _is_player(self, unit: int) -> bool:
        view = self._units.get(unit)
        return view is not None and view.player > 0

    def _gain(self, unit: int) -> float:
        return 1.0 if self._is_player(unit) else OTHERS

    def _of_event(self, event: events.Event, snapshot: Snapshot) -> Heard | None:
        match event:  # The most frequent come first.
            case events.Struck():
                return self._of_hit(event)
            case events.Absorbed():
                return "shield_hit" if event.by_shield else "wall_hit", event.point, 1.0
            case events.Fired():
                return self._of_weapon(event, snapshot), event.origin, self._gain(event.unit)
            case events.Ricochet():
                return "glance" if event.off_plate else "ricochet", event.point, self._gain(event.unit)
            case events.Bumped():
                return "bump", event.point, self._gain(event.unit) * min(1.0, 0.3 + event.speed / 600)
            case events.PlateBroke():
                return "own_plate_break" if self._is_player(event.unit) else "plate_break", event.ends[0], 1.0
            case events.Destroyed():
                return self._of_death(event), event.point, 1.0
            case events.Warned():
                return self._of_warning(event, snapshot)
            case events.Dashed():
                return "dash", event.point, self._gain(event.unit)
            case events.PickedUp():
                return f"pickup_{event.kind}", event.point, self._gain(event.unit)
            case events.CoverBroke():
                return "cover_break", event.point, 1.0
            case events.Incoming():
                return "incoming", event.point, 1.0
            case events.Spawned():
                return "spawn", event.point, 1.0
            case events.PhaseChanged():
                return "boss_phase", event.point, 1.0
            case events.Scored() if event.bonuses:
                return "bonus", event.point, 1.0
            case events.Announced():
                return "announce", None, 1.0
            case events.RoundCleared():
                return "cleared", None, 1.0
        return None

    def _of_hit(self, hit: events.Struck) -> Heard:
        wounded = self._is_player(hit.target)
        if hit.beam or hit.weapon == events.BOUNDARY:
            name = "scorch"
        elif hit.weapon == events.RAM:
            return "ram", hit.point, 1.0 if wounded else self._gain(hit.unit)
        else:
            name = "core_hit" if hit.core_damage > 0 else "plate_hit"
        if wounded:
            return f"own_{name}", hit.point, 1.0
        return (name if self._is_player(hit.unit) else f"far_{name}"), hit.point, 1.0

    def _of_weapon(self, fired: events.Fired, snapshot: Snapshot) -> str:
        if fired.weapon in self._known:
            return fired.weapon
        if fired.shots:
            return "scattergun" if fired.shots > 2 else "cannon"
        return "gunship_laser" if any(beam.weapon == fired.weapon for beam in snapshot.beams) else "mine_layer"

    def _of_death(self, death: events.Destroyed) -> str:
        unit = self._units.get(death.unit)
        if unit is None:
            return "explosion"
        if unit.player:
            return "own_explosion"
        if unit.boss:
            return "boss_explosion"
        if unit.half_length < SMALL_HULL:
            return "small_explosion"
        return "large_explosion" if unit.half_length > LARGE_HULL else "explosion"

    def _of_warning(self, warned: events.Warned, snapshot: Snapshot) -> Heard | None:
        if warned.weapon == events.RAM:
            return WARNINGS["ram"], warned.point, 1.0
        if (unit := self._units.get(warned.unit)) and unit.muzzles:
            return None  # Nearly every common shot has such a warning, and so many alarms would drown the real ones.
        kind = next((shown.kind for shown in snapshot.warnings if shown.unit == warned.unit), "beam")
        is_long = kind == "beam" and warned.seconds > LONG_WARNING
        return "long_beam_charge" if is_long else WARNINGS[kind], warned.point, 1.0

    def _alarms(self, snapshot: Snapshot) -> list[Heard]:
        """What no event tells: an aim that locks, a core that runs low, a boundary that starts to close."""
        locked = [shown for shown in snapshot.warnings if shown.locked and shown.kind in ("beam", "shot")]
        heard: list[Heard] = [
            ("lock", self._place(shown.unit), 1.0) for shown in locked if shown.unit not in self._locked
        ]
        self._locked = {shown.unit for shown in locked}

        low = [unit.id for unit in snapshot.units if unit.player and unit.core_is_low]
        self._low_since = {unit: self._low_since.get(unit, snapshot.tick) for unit in low}
        for unit, since in self._low_since.items():
            if (snapshot.tick - since) % HEARTBEAT == 0:  # The core never regrows, so an alarm that repeats would nag.
                heard.append(("low_core" if snapshot.tick == since else "heartbeat", self._place(unit), 1.0))

        if snapshot.safe_zone and not self._closing:
            heard.append(("boundary", None, 1.0))
        self._closing = snapshot.safe_zone is not None
        return heard

    def _held(self, snapshot: Snapshot) -> list[Heard]:
        burns: list[Heard] = [
            ("wide_burn" if beam.half_width >= WIDE_BEAM else "burn", self._place(beam.unit), 1.0)
            for beam in snapshot.beams
        ]
        return burns + [("repair_tether", unit.mending, 1.0) for unit in snapshot.units if unit.mending]

    def _place(self, unit: int) -> Point | None:
        view = self._units.get(unit)
        return (view.x, view.y) if view else None


def _merged(heard: list[Heard]) -> dict[str, Call]:
    """Copies of a sound that start together are only louder, so the loudest one stands for all."""
    calls: dict[str, Call] = {}
    for name, place, gain in heard:
        if name not in calls or gain > calls[name].gain:
            across = 2 * place[0] / FIELD_WIDTH - 1 if place else 0.0
            calls[name] = Call(gain, PAN_WIDTH * max(-1.0, min(1.0, across)))
    return calls
