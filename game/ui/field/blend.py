"""Interpolates between two snapshots, so that motion is smooth at any frame rate and in slow motion."""

from typing import TypeVar

from msgspec.structs import replace

from game.collision.shapes import Point
from game.sim.vectors import between, turn_between
from game.view.views import AimView, BeamView, Snapshot, UnitView, WallView, WarningView

Body = TypeVar("Body", UnitView, WallView)
Ray = TypeVar("Ray", AimView, WarningView)


def blend(before: Snapshot, after: Snapshot, alpha: float) -> Snapshot:
    """Returns the moment `alpha` of the way from `before` to `after`. Shots are moved later, as they are drawn."""
    if alpha >= 1 or before is after:
        return after
    return replace(
        after,
        units=_bodies(before.units, after.units, alpha),
        walls=_bodies(before.walls, after.walls, alpha),
        beams=_beams(before.beams, after.beams, alpha),
        warnings=_rays(before.warnings, after.warnings, alpha),
        aims=_rays(before.aims, after.aims, alpha),
    )


def _bodies(before: tuple[Body, ...], after: tuple[Body, ...], alpha: float) -> tuple[Body, ...]:
    if before == after:  # As most walls are.
        return after
    earlier = {body.id: body for body in before}
    blended = []
    for new in after:
        old = earlier.get(new.id, new)
        x, y = old.x + (new.x - old.x) * alpha, old.y + (new.y - old.y) * alpha
        blended.append(replace(new, x=x, y=y, angle=turn_between(old.angle, new.angle, alpha)))
    return tuple(blended)


def _rays(before: tuple[Ray, ...], after: tuple[Ray, ...], alpha: float) -> tuple[Ray, ...]:
    if [ray.unit for ray in before] != [ray.unit for ray in after]:
        return after
    return tuple(
        replace(new, path=_points(old.path, new.path, alpha)) if len(old.path) == len(new.path) else new
        for old, new in zip(before, after, strict=True)
    )


def _beams(before: tuple[BeamView, ...], after: tuple[BeamView, ...], alpha: float) -> tuple[BeamView, ...]:
    if [beam.unit for beam in before] != [beam.unit for beam in after]:
        return after
    return tuple(_beam(old, new, alpha) for old, new in zip(before, after, strict=True))


def _beam(old: BeamView, new: BeamView, alpha: float) -> BeamView:
    """Blends a beam, unless walls have cut it into different lanes, when a blend could show it crossing a wall."""
    if len(old.path) != len(new.path):  # A fork off a prism has no lanes that would tell of a new bounce.
        return new
    if [(lane.low, lane.high) for lane in old.lanes] != [(lane.low, lane.high) for lane in new.lanes]:
        return new
    lanes = tuple(
        replace(lane, outline=_points(earlier.outline, lane.outline, alpha))
        for earlier, lane in zip(old.lanes, new.lanes, strict=True)
    )
    return replace(new, path=_points(old.path, new.path, alpha), lanes=lanes)


def _points(before: tuple[Point, ...], after: tuple[Point, ...], alpha: float) -> tuple[Point, ...]:
    return tuple(between(a, b, alpha) for a, b in zip(before, after, strict=True))
