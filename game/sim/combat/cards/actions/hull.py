"""Actions that help the hull: giving something back, and leaving a device."""

import math

from game.content.constants import ticks
from game.content.specs.effects import Deploy, Restore
from game.sim.combat.angles import fill_meter
from game.sim.combat.cards.actions.context import ActionContext
from game.sim.combat.cards.burns import line_to_wall
from game.sim.events import Prevented
from game.sim.spawning.units import restore_plates
from game.sim.vectors import ahead
from game.sim.world import Device

_SCATTER = 34.0  # How far from the spot devices are left, so that they do not lie on one another.


def restore(action: Restore, context: ActionContext) -> None:
    hull, level, point = context.hull, context.level, context.trigger.point
    mended = restore_plates(hull, action.plates * level) if hull.core > 0 else 0.0
    context.world.card_events.append(Prevented(hull.id, context.cause.card, mended))
    if mended or (action.dash and hull.dash.wait):
        context.flare("gift", point, hull.box.center)
    if action.dash:
        hull.dash.wait = 0
    fill_meter(context.world, hull, action.meter * level, point, "card")
    hull.status.shield = max(hull.status.shield, ticks(action.shield * level))
    hull.status.overdrive = max(hull.status.overdrive, ticks(action.overdrive * level))


def deploy(action: Deploy, context: ActionContext) -> None:
    world, trigger, spec = context.world, context.trigger, context.world.content.devices[action.device]
    count, (nx, ny) = action.count * context.level, trigger.normal
    facing = math.atan2(ny, nx) if nx or ny else trigger.angle + math.pi / 2
    apart = _SCATTER
    if count == 1:  # A single device needs only to be clear of the surface, if there is one.
        apart = _SCATTER / 2 if nx or ny else 0.0
    for number in range(count):
        angle = facing + math.tau * number / count
        point = line_to_wall(world, trigger.point, ahead(trigger.point, angle, apart))
        world.devices.append(Device(world.next_device_id(), spec, context.hull.id, context.cause, point, angle))
    context.flare("spark", trigger.point)
    its_own = [device for device in world.devices if device.owner == context.hull.id and device.spec is spec]
    for oldest in its_own[: -spec.limit]:
        world.devices.remove(oldest)
