"""The one place where events become sparks, debris, ripples and shake."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise

from game.pilots.controller import PLAYERS
from game.sim import events
from game.sim.events import PlateBroke
from game.sim.vectors import ahead, bearing, between
from game.ui.effects.decor import Decor
from game.ui.effects.energy import Energy
from game.ui.effects.hits import Hits
from game.ui.effects.particles import BOSS_DEATH_SECONDS, DyingBoss, Ripple, Scorch, Shard
from game.ui.effects.remarks import remark_on
from game.ui.effects.streaks import Streaks
from game.ui.field.markers import pickup_color
from game.ui.field.units.hulls import skin_of
from game.ui.field.units.plates import weak_sides
from game.ui.field.units.unit import look_of, unit_color
from game.ui.gfx.color import WHITE, Palette, fade, mix
from game.ui.gfx.paths import box_corners, place
from game.view.views import Snapshot, UnitView

_MINOR_EVENTS = (events.Fired, events.Ricochet, events.Dashed, events.Bumped)


class Effects:
    """Turns each tick's events into decoration. To give an event a look, add a case to `_react`."""

    def __init__(self, palette: Palette) -> None:
        self.decor = Decor(palette)
        self.energy = Energy(self.decor)
        self._hits = Hits(self.decor)
        self._streaks = Streaks(self.decor)

    def update(self, seconds: float, most_sparks: int) -> None:
        self.energy.update(seconds)
        self.decor.update(seconds, most_sparks)

    def feed(self, snapshot: Snapshot, units: Mapping[int, UnitView], crowded: bool = False) -> None:
        """Reacts to one tick. `units` must include those that the tick destroyed, since their wrecks are drawn."""
        decor = self.decor
        players = [unit for unit in snapshot.units if unit.player]
        self.energy.follow(units)
        for event in _notable(snapshot.events, {unit.id for unit in players}) if crowded else snapshot.events:
            self._react(event, units, snapshot.tick)
        if snapshot.beams:
            decor.jolt(0.3)
        for beam in () if crowded else snapshot.beams:
            end, color = beam.path[-1], decor.palette.team(beam.team)
            decor.sparks.burst(end, 3, 480, 0.45, color, bearing(end, beam.path[-2]), 2.8)
            if snapshot.tick % 2:
                decor.scorches.append(Scorch(*end, 1.2))
        for unit in players if crowded else snapshot.units:
            if unit.dashing and snapshot.tick % 3 == 0:
                body, color = look_of(unit).body, fade(unit_color(unit, decor.palette), 0.6)
                decor.shards.append(
                    Shard(unit.x, unit.y, 0.3, outline=(*body, body[0]), angle=unit.angle, color=color, width=1.5)
                )
            if unit.is_stalled and (snapshot.tick + unit.id) % 6 == 0:
                vent(decor, unit)
            if (unit.core_is_low or unit.phase) and (snapshot.tick + unit.id) % 9 == 0:
                decor.sparks.burst(decor.somewhere_on(unit), 2 + unit.phase, 130, 0.5, decor.palette.danger)

    def _react(self, event: events.Event, units: Mapping[int, UnitView], tick: int) -> None:
        decor, palette = self.decor, self.decor.palette
        match event:
            case events.Fired(shots=shots) if shots:
                decor.glint(
                    event.origin, 24, mix(palette.team(event.team, PLAYERS.get(event.pilot, 0)), WHITE, 0.4), 0.09
                )
            case events.Struck():
                self._hits.show(event, units, tick)
            case events.Woke() if event.unit in units:
                self._hits.show_waking(event, units[event.unit])
            case events.Caught() if event.unit in units:
                self._hits.show_catching(event, units[event.unit])
            case events.Charged() if event.unit in units:
                self.energy.release(event)
            case events.Absorbed():
                color = palette.text if event.by_shield else palette.team(event.team)
                decor.sparks.burst(event.point, 4, 220, 0.3, color, bearing((0, 0), event.normal), 2.6)
                decor.glint(event.point, 18, color, 0.14)
            case events.Ricochet():
                decor.sparks.burst(event.point, 6, 380, 0.3, WHITE, event.angle, 0.8)
                decor.glint(event.point, 26, WHITE, 0.16)
            case events.WallStruck():
                decor.ring(event.point, 6, 44, 0.25, palette.wall)
                if event.kind == "bumper":
                    decor.ripples.append(Ripple(*event.point, 0.45, reach=150, strength=14))
            case events.PlateBroke():
                break_plate(decor, event, units.get(event.unit))
            case events.Destroyed() if event.unit in units:
                self._destroyed(event, units, tick)
            case events.PhaseChanged() if event.unit in units:
                decor.blast(event.point, 46, palette.team(event.team))
            case events.CoverBroke():
                corners = box_corners(event.point, *event.half_size, event.angle)
                for a, b in pairwise([*corners, corners[0]]):
                    decor.throw((a, b), event.point, palette.wall, 2)
                decor.sparks.burst(event.point, 30, 340, 0.6, palette.dim_text)
            case events.Spawned() if event.unit in units and units[event.unit].is_fodder:
                decor.glint(event.point, 30, palette.team(event.team), 0.25)  # A dozen come at once.
            case events.Spawned():
                decor.ring(event.point, 90, 20, 0.35, palette.team(event.team))
                decor.glint(event.point, 70, palette.team(event.team), 0.4)
            case events.Dashed():
                decor.sparks.burst(event.point, 14, 420, 0.35, palette.team(event.team), event.angle + math.pi, 0.9)
                decor.ripples.append(Ripple(*event.point, 0.45, reach=130, strength=13))
                if event.overheated and event.unit in units:
                    color, climbing = mix(palette.danger, WHITE, 0.3), math.sin(event.angle) < 0
                    decor.remarks.append(remark_on(units[event.unit], "OVERHEATED", color, climbing))
            case events.CloseCall():
                decor.ring(event.point, 110, 24, 0.3, palette.team(event.team))
                decor.score.name("CLOSE CALL")
            case events.Bumped():
                decor.sparks.burst(event.point, 5, min(event.speed, 300), 0.3, palette.dim_text)
            case events.PickedUp():
                color = pickup_color(event.kind, palette)
                decor.ring(event.point, 20, 90, 0.45, color)
                decor.sparks.burst(event.point, 24, 320, 0.5, color)
                decor.score.name(event.kind.upper())
            case events.Scored():
                decor.score.add(event.points, *event.bonuses)

    def _destroyed(self, death: events.Destroyed, units: Mapping[int, UnitView], tick: int) -> None:
        unit, blow = units[death.unit], death.blow
        if not unit.is_fodder or blow is None:
            destroy(self.decor, unit)
            return
        self._streaks.cut(unit, blow, units.get(blow.unit), tick)


def _notable(happened: Iterable[events.Event], players: Collection[int]) -> Iterator[events.Event]:
    """Drops the minor events that involve no player. In a crowd, their sparks would push out those that matter."""
    for event in happened:
        if isinstance(event, events.Struck):
            if event.unit in players or event.target in players:
                yield event
        elif isinstance(event, _MINOR_EVENTS):
            if event.unit in players:
                yield event
        elif not isinstance(event, (events.Absorbed, events.WallStruck)):
            yield event


def vent(decor: Decor, unit: UnitView) -> None:
    """Puffs steam out of a stalled enemy's weak sides. It goes aslant, and leaves the arrows there clear."""
    for side in weak_sides(unit):
        facing, out = unit.angle + side * math.pi / 2, unit.half_width if side % 2 else unit.half_length
        hatch = ahead((unit.x, unit.y), facing, out)
        for slant in (-0.9, 0.9):
            decor.sparks.burst(hatch, 1, 380, 0.45, decor.palette.dim_text, facing + slant, 0.4)


def break_plate(decor: Decor, event: PlateBroke, unit: UnitView | None) -> None:
    a, b = event.ends
    middle, color = between(a, b, 0.5), mix(decor.palette.team(event.team), WHITE, 0.4)
    for half in ((between(a, b, 0.12), middle), (middle, between(a, b, 0.88))):
        decor.throw(half, (unit.x, unit.y) if unit else middle, color, 3.5)
    decor.sparks.burst(middle, 12, 330, 0.5, WHITE)


def destroy(decor: Decor, unit: UnitView) -> None:
    """Blows a plated unit apart."""
    center, color, look = (unit.x, unit.y), unit_color(unit, decor.palette), look_of(unit)
    corners = box_corners(center, unit.half_length * 0.8, unit.half_width * 0.8, unit.angle)
    for side, armor in enumerate(unit.plates):
        if armor:
            decor.throw((corners[side], corners[(side + 1) % 4]), center, color, 3)
    if not unit.boss:
        _shatter(decor, unit)
        return
    # A boss comes apart in stages: its plates, then blasts all over it, and last the hull itself.
    skin = skin_of(look, unit.team, color, True, ())
    decor.dying_bosses.append(DyingBoss(*center, BOSS_DEATH_SECONDS, skin=skin, angle=unit.angle))
    for step in range(7):
        point = between(center, decor.somewhere_on(unit), 1.4)
        decor.after(BOSS_DEATH_SECONDS * step / 8, partial(decor.blast, point, 13, color))
    decor.after(BOSS_DEATH_SECONDS, partial(_shatter, decor, unit))


def _shatter(decor: Decor, unit: UnitView) -> None:
    center, color, look = (unit.x, unit.y), unit_color(unit, decor.palette), look_of(unit)
    outline = place((*look.body, look.body[0]), center, unit.angle)
    pieces = [outline[start : start + 4] for start in range(0, len(look.body), 3)]
    if unit.boss:  # It splits into solid wedges.
        pieces = [[center, *piece, center] for piece in pieces]
    for piece in pieces + [place((*part, part[0]), center, unit.angle) for part in look.pods]:
        decor.throw(tuple(piece), center, mix(color, WHITE, 0.3), look.weight * 1.2, heavy=bool(unit.boss))
    decor.blast(center, unit.half_length * (2 if unit.player else 1.4 if unit.boss else 1), color)
