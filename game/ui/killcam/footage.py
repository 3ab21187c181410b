"""Chooses what the kill-cam shows: the snapshots around a blow, and the camera's view of them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.collision.shapes import SIDES, Point
from game.content.constants import FIELD_HEIGHT, FIELD_WIDTH
from game.sim.events import BOUNDARY, Struck
from game.sim.vectors import between
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH
from game.view.views import BeamView, ShotTable, ShotView, Snapshot, UnitView

TICKS_BEFORE, TICKS_AFTER = 22, 18
SAME_PLACE = 0.25  # Wider than a replay's rounding.

TOP, BOTTOM = 76, VIEW_HEIGHT - 142  # Where the bars end, in view units.
ZOOM, LARGE_HULL_ZOOM = 3.2, 2.0
PATH_ZOOMS = (2.6, 2.1, 1.6, 1.25, 0.85)  # Only a few, so that hulls baked for one show serve the next.
LARGE_HULL = 40  # Half length.
MOST_OUTSIDE = 80  # Field units shown beyond the border: just enough to keep a blow there clear of the bars.


class Footage(NamedTuple):
    """The snapshots that the kill-cam plays, and what is known about the blow in them."""

    snapshots: list[Snapshot]
    contact_index: int  # Of the snapshot that shows the moment of the blow.
    target: UnitView | None  # As it stood at that moment.
    shooter: UnitView | None  # As last seen: it may have died while its shot flew.
    hits: list[Struck]  # The blow, or for a beam every tick of its burn.
    fatal: bool = True

    @property
    def contact(self) -> Snapshot:
        return self.snapshots[self.contact_index]


def cut_footage(history: Sequence[Snapshot], blow: Struck) -> Footage:
    """Finds a blow in the recent snapshots, and cuts the kill-cam's footage of it."""
    snapshots = list(history)
    # Where nobody moves, an earlier hit can equal the fatal one in every number, so take the last that matches.
    index = max((i for i, snapshot in enumerate(snapshots) if _shows(snapshot, blow)), default=len(snapshots) - 1)
    return footage_around(snapshots, index, blow, TICKS_BEFORE, TICKS_AFTER)


def _shows(snapshot: Snapshot, blow: Struck) -> bool:
    """Whether the blow landed in this tick. The blow that a kill counts as may differ from its event in other ways."""
    hits = (event for event in snapshot.events if isinstance(event, Struck))
    return any((hit.unit, hit.target, hit.point) == (blow.unit, blow.target, blow.point) for hit in hits)


def footage_around(snapshots: list[Snapshot], index: int, blow: Struck, lead: int, follow: int) -> Footage:
    """Cuts so many ticks before and after the blow at `index`, and inserts one for the very moment of contact."""
    fatal_tick, until_blow = snapshots[index], snapshots[: index + 1]
    before = snapshots[max(0, index - lead) : index] or [fatal_tick]
    after = snapshots[index + 1 : index + 1 + follow] or [fatal_tick]

    target = last_seen(before, blow.target)
    if target:
        target = pose_at_contact(target, blow)
    contact = _moment_of_contact(before[-1], fatal_tick, blow, target)
    after[0] = replace(after[0], events=fatal_tick.events)  # The explosion waits until the held frame is over.
    shooter = last_seen(until_blow, blow.unit)
    fatal = last_seen([fatal_tick], blow.target) is None
    return Footage([*before, contact, *after], len(before), target, shooter, _hits_of(blow, until_blow), fatal)


def last_seen(snapshots: Sequence[Snapshot], unit_id: int) -> UnitView | None:
    return next((unit for snapshot in reversed(snapshots) for unit in snapshot.units if unit.id == unit_id), None)


def beams_of(snapshot: Snapshot, unit_id: int) -> list[BeamView]:
    return [beam for beam in snapshot.beams if beam.unit == unit_id]


def pose_at_contact(target: UnitView, blow: Struck) -> UnitView:
    """The target was last seen a moment before the blow. Move and turn it so that the struck edge meets the blow."""
    if blow.weapon == BOUNDARY:
        return target
    side = SIDES.index(blow.side)
    normal_x, normal_y = blow.normal
    center_to_blow = (blow.point[0] - target.x) * normal_x + (blow.point[1] - target.y) * normal_y
    center_to_edge = target.half_width if side % 2 else target.half_length
    gap = center_to_blow - center_to_edge
    angle = math.atan2(normal_y, normal_x) - side * math.pi / 2
    return replace(target, x=target.x + gap * normal_x, y=target.y + gap * normal_y, angle=angle)


def _moment_of_contact(previous: Snapshot, fatal_tick: Snapshot, blow: Struck, target: UnitView | None) -> Snapshot:
    """Returns the fatal tick with what it removed put back: the target, and the shot or beam that struck it.

    The players' other shots are left out, because a big build would bury the diagram in them.
    """
    units = [unit for unit in fatal_tick.units if unit.id != blow.target]
    if target:
        units.append(target)
    threats = ShotTable.of(tuple(shot for shot in fatal_tick.shots if shot.team == "red"))
    contact = replace(fatal_tick, units=tuple(units), shots=threats, events=())
    if not blow.beam:
        return replace(contact, shots=ShotTable.of((*contact.shots, *_striking_shot(previous, blow))))
    if beams_of(contact, blow.unit):
        return contact
    return replace(contact, beams=(*contact.beams, *beams_of(previous, blow.unit)))  # It burnt out in that very tick.


def _striking_shot(previous: Snapshot, blow: Struck) -> list[ShotView]:
    """The shot that struck, moved on to the point of contact. There is none for a ram, or at point-blank range."""
    x, y = blow.point
    return [replace(shot, x=x, y=y) for shot in previous.shots if math.dist((shot.x, shot.y), blow.origin) < SAME_PLACE]


def _hits_of(blow: Struck, snapshots: Sequence[Snapshot]) -> list[Struck]:
    """Returns the blow, or all the hits of its beam. A beam burns for many ticks, and the last alone says little."""
    if not blow.beam:
        return [blow]
    source = (blow.unit, blow.target, blow.weapon)
    hits = [event for snapshot in snapshots for event in snapshot.events if isinstance(event, Struck)]
    return [hit for hit in hits if (hit.unit, hit.target, hit.weapon) == source] or [blow]


class Framing(NamedTuple):
    """A framing is the kill-cam's camera: a position and a zoom."""

    corner: Point  # Where the field's top left corner lies in the view.
    zoom: float

    def to_view(self, point: Point) -> Point:
        return self.corner[0] + point[0] * self.zoom, self.corner[1] + point[1] * self.zoom


def frame_blow(blow: Struck, target: UnitView | None) -> Framing:
    """Puts the blow midway between the bars, unless that would show too much beyond the field's border."""
    zoom = LARGE_HULL_ZOOM if target and target.half_length >= LARGE_HULL else ZOOM
    x, y = between(blow.point, (target.x, target.y), 0.3) if target else blow.point
    return _centered_on(x, y, zoom)


def frame_points(points: Sequence[Point], margin: float) -> Framing:
    """Comes as close as it can with every point at least `margin` field units inside the picture."""
    xs, ys = zip(*points, strict=True)
    zoom = zoom_for(max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin)
    return _centered_on((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, zoom)


def zoom_for(width: float, height: float) -> float:
    """The closest zoom at which so much of the field fits between the bars. The last shows all of it."""
    fitting = (zoom for zoom in PATH_ZOOMS if width * zoom <= VIEW_WIDTH and height * zoom <= BOTTOM - TOP)
    return next(fitting, PATH_ZOOMS[-1])


def _centered_on(x: float, y: float, zoom: float) -> Framing:
    margin_x = min(VIEW_WIDTH / 2 / zoom - MOST_OUTSIDE, FIELD_WIDTH / 2)
    margin_y = min((BOTTOM - TOP) / 2 / zoom - MOST_OUTSIDE, FIELD_HEIGHT / 2)
    x = min(max(x, margin_x), FIELD_WIDTH - margin_x)
    y = min(max(y, margin_y), FIELD_HEIGHT - margin_y)
    return Framing((VIEW_WIDTH / 2 - x * zoom, (TOP + BOTTOM) / 2 - y * zoom), zoom)


def kept_in_view(point: Point, margin: float) -> Point:
    """The nearest point that is at least `margin` from the bars and from the sides of the view."""
    x, y = point
    return min(max(x, margin), VIEW_WIDTH - margin), min(max(y, TOP + margin), BOTTOM - margin)
