"""What a guest's screen shows: one moment, in which its own hull and everything else belong together.

The guest's hull is ahead of the last report by a round trip. If the rest were drawn as reported, the player would dodge
shots that have flown on and aim at enemies that have moved, and miss with an aim that looked true. So each unit and
shot is carried forward by the same number of ticks as the hull. That number is the *lead*.
tracks.py does that for the units, and shots.py for the shots.

Another player, or a rival, dodges at will, so a long guess at them is often wrong. They are drawn a few ticks short of
the present, and so are the guest's own shots. The host is told how *late* that is, and gives those shots as much of a
start. So a shot passes its target on the host as it does on this screen, and no hit is judged in the past.

Only places are guessed. Armor, hits and deaths are shown when the host has decided them, and never taken back.
"""

import math
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from game.collision.shapes import Point
from game.net.joining.prediction import Prediction
from game.net.joining.shots import ShotsInFlight
from game.net.joining.tracks import LONGEST_LEAD, Track
from game.net.protocol.hull import turning_walls
from game.sim.command import MOST_LATE
from game.sim.events import Destroyed, Event, Fired, PlateBroke, Spawned, Struck
from game.sim.unit import Unit
from game.view.forecast import aim_lines, warnings
from game.view.snapshot import beam_views, snapshot
from game.view.views import AimView, BeamView, DeviceView, ShotTable, Snapshot, Status, UnitView, WarningView

OfAUnit = TypeVar("OfAUnit", AimView, BeamView, WarningView)

ESCORT_REACH = 160.0  # A device this near a player's hull, and there for good, is taken to be flying with it.
SURE_LEAD = 4  # Even a pilot who dodges can be guessed for so many ticks.
LEAD_SMOOTHING = 0.05  # The lead rises and falls with each report, and how late the picture is must not.


class Picture:
    """Makes the snapshots for a guest's screen, in one world of the match."""

    def __init__(self, prediction: Prediction, player: int) -> None:
        self.late = 0  # By how many ticks enemy pilots and the guest's own shots are drawn short of the present.
        self._prediction, self._player = prediction, player
        self._usual_lead = 0.0
        self._tracks = prediction.tracks
        self._shots = ShotsInFlight(prediction.world)

    def learn(self, snapshots: Sequence[Snapshot], cast: Mapping[int, Spawned]) -> None:
        """Takes the snapshots of the newest report."""
        self._shots.learn(snapshots)
        self._tracks.learn(snapshots, cast)

    def of(self, frame: Snapshot, events: Sequence[Event], lead: int) -> Snapshot:
        """Returns `frame` with everything moved to the present. Call this once for each tick of the guest's."""
        prediction, tracks, lead = self._prediction, self._tracks.of, min(lead, LONGEST_LEAD)
        own = prediction.as_drawn(prediction.unit) if prediction.unit else None
        dodgers = self._tracks.dodgers(own.team) if own else set()
        self._usual_lead += (lead - self._usual_lead) * LEAD_SMOOTHING
        self.late = min(max(int(self._usual_lead) - SURE_LEAD, 0), MOST_LATE) if dodgers else 0
        self._tracks.move_on(lead, dict.fromkeys(dodgers, lead - self.late), own)
        shifts = _Shifts(frame, tracks)
        units = tuple(map(shifts.unit, frame.units))
        shown = replace(
            frame,
            units=units,
            beams=tuple(map(shifts.beam, frame.beams)),
            warnings=tuple(shifts.line(each) for each in frame.warnings),
            aims=tuple(shifts.line(each) for each in frame.aims),
            devices=tuple(map(shifts.device, frame.devices)),
            events=(*(shifts.event(each) for each in frame.events if not prediction.foresees(each)), *events),
        )
        self._tracks.forget_all_but({unit.id for unit in units})
        prediction.others = [tracks[u.id].drawn for u in units if u.id in tracks and u.player != self._player]
        angles = {wall.id: wall.box.angle for wall in turning_walls(prediction.world) if own}
        shown = replace(shown, walls=tuple(replace(w, angle=angles.get(w.id, w.angle)) for w in shown.walls))
        if own and any(unit.id == own.id for unit in units):
            return self._with_own_hull(shown, own, lead)
        return replace(shown, shots=self._shots.flown_on(lead, self.late, ShotTable(), units, self._player))

    def _with_own_hull(self, shown: Snapshot, own: Unit, lead: int) -> Snapshot:
        """Puts in the guest's hull, with its shots, beams and lines, as the rules make them for the predicted one."""
        prediction = self._prediction
        alone = snapshot(prediction.world, 0, {own.id: self._player}, Status(), (), warn=False)
        world, flown = prediction.among_others(own), alone.units[0]

        def flying(view: UnitView) -> UnitView:
            gauges = replace(view.gauges, dash=flown.gauges.dash, beam=flown.gauges.beam)
            view = replace(view, thrust=flown.thrust, slide=flown.slide, dashing=flown.dashing, gauges=gauges)
            return replace(view, since_fired=min(flown.since_fired, view.since_fired))

        def but_own(views: Sequence[OfAUnit]) -> tuple[OfAUnit, ...]:
            return tuple(view for view in views if view.unit != own.id)

        told = [aim for aim in shown.aims if aim.unit == own.id]
        return replace(
            shown,
            units=tuple(flying(unit) if unit.id == own.id else unit for unit in shown.units),
            shots=self._shots.flown_on(lead, self.late, alone.shots, shown.units, self._player),
            beams=(*but_own(shown.beams), *beam_views(world)),
            warnings=(*but_own(shown.warnings), *warnings(world, own)),
            aims=(*but_own(shown.aims), *(_with_verdict(aim, told) for aim in aim_lines(world, own))),
        )


def _with_verdict(aim: AimView, told: Sequence[AimView]) -> AimView:
    """Only the host knows of stalls, so its word on them is kept while the line stays on the same plate."""
    same = next((each for each in told if (each.target, each.side) == (aim.target, aim.side)), aim)
    return replace(aim, opening=same.opening, wakes=same.wakes)


class _Shifts:
    """Moves whatever belongs to a unit, from where a snapshot has that unit to where it is drawn."""

    def __init__(self, frame: Snapshot, tracks: Mapping[int, Track]) -> None:
        self._tracks = tracks
        self._views = {unit.id: unit for unit in frame.units}

    def unit(self, view: UnitView) -> UnitView:
        if (track := self._tracks.get(view.id)) is None:
            return view
        (x, y), angle = track.drawn.box.center, track.drawn.box.angle
        muzzles = tuple(replace(each, x=each.x + x - view.x, y=each.y + y - view.y) for each in view.muzzles)
        return replace(view, x=x, y=y, angle=angle, muzzles=muzzles)

    def line(self, view: OfAUnit) -> OfAUnit:
        return replace(view, path=self._from_hull(view.unit, view.path))

    def beam(self, view: BeamView) -> BeamView:
        lanes = tuple(replace(lane, outline=self._from_hull(view.unit, lane.outline)) for lane in view.lanes)
        return replace(self.line(view), lanes=lanes)

    def device(self, view: DeviceView) -> DeviceView:
        near = {math.dist(view.point, (u.x, u.y)): u.id for u in self._views.values() if u.player}
        if view.seconds_left is not None or view.fuse or min(near, default=math.inf) > ESCORT_REACH:
            return view
        return replace(view, point=self._with(near[min(near)], view.point))

    def event(self, event: Event) -> Event:
        match event:
            case Struck():
                return replace(event, point=self._with(event.target, event.point))
            case Fired():
                return replace(event, origin=self._with(event.unit, event.origin))
            case PlateBroke():
                return replace(event, ends=tuple(self._with(event.unit, end) for end in event.ends))
            case Destroyed() if track := self._tracks.get(event.unit):
                return replace(event, point=track.drawn.box.center)
        return event

    def _with(self, unit: int, point: Point) -> Point:
        if (track := self._tracks.get(unit)) is None:
            return point
        view, (x, y) = self._views.get(unit, track.reported), track.drawn.box.center
        return point[0] + x - view.x, point[1] + y - view.y

    def _from_hull(self, unit: int, points: tuple[Point, ...]) -> tuple[Point, ...]:
        """Moves the end of a line that is at the hull. The far end is on a wall or a target, and stays there."""
        if (view := self._views.get(unit)) is None:
            return points
        reach = 2 * math.hypot(view.half_length, view.half_width)
        return tuple(self._with(unit, each) if math.dist(each, (view.x, view.y)) < reach else each for each in points)
