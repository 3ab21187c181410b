"""What cards have put on the field, as a snapshot holds it: escorts, sentries, mines, and lines that burn."""

from msgspec import Struct

from game.collision.shapes import Point
from game.content.constants import DT
from game.content.specs.devices import DeviceShape
from game.sim.world import World


class DeviceView(Struct, frozen=True, gc=False):
    id: int
    shape: DeviceShape
    point: Point
    angle: float
    radius: float
    fuse: float  # How near an enemy must come to set it off, if it is a mine.
    seconds_left: float | None
    color: str  # Its family's, as "#rrggbb", or empty.


class BurnView(Struct, frozen=True, gc=False):
    start: Point
    end: Point
    half_width: float
    left: float  # The share of its time.
    color: str


def device_views(world: World) -> tuple[DeviceView, ...]:
    views = []
    for device in world.devices:
        spec, color = device.spec, device.cause.color
        left = spec.seconds - device.age * DT if spec.seconds else None
        views.append(DeviceView(device.id, spec.shape, device.point, device.angle, spec.radius, spec.fuse, left, color))
    return tuple(views)


def burn_views(world: World) -> tuple[BurnView, ...]:
    return tuple([BurnView(b.start, b.end, b.half_width, b.left / b.life, b.cause.color) for b in world.burns])
