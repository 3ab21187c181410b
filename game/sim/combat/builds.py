"""The phase of a tick that belongs to cards: the triggers of flying, then devices, then lines that burn."""

import math

from game.sim.combat.burns import age_burns, pulse_burns
from game.sim.combat.devices import work_devices
from game.sim.combat.effects import run_effects
from game.sim.combat.triggers import report_trigger
from game.sim.world import CardState, Device, Trigger, Unit, World


def work_builds(world: World) -> None:
    """It runs once hulls have moved, so that what is fixed to one is drawn where it acts."""
    if world.burns:
        age_burns(world)
    owners = {device.owner for device in world.devices}
    for hull in world.units:
        if hull.cards and hull.blueprint.effects:
            _report_flight(world, hull, hull.cards)
            run_effects(world)
        if hull.cards and hull.cards.escorts_out < len(hull.blueprint.escorts):
            _send_out_escorts(world, hull)
            hull.cards.escorts_out = len(hull.blueprint.escorts)
        if hull.id in owners:
            owners.remove(hull.id)
            work_devices(world, hull)
    if owners:
        world.devices = [device for device in world.devices if device.owner not in owners]
    pulse_burns(world)
    run_effects(world)


def _report_flight(world: World, hull: Unit, cards: CardState) -> None:
    cause, point = hull.blueprint.cause, hull.box.center
    report_trigger(world, Trigger("tick", hull, cause, point, hull.box.angle))
    course = math.atan2(hull.vy, hull.vx)
    if hull.dash.just_begun:
        if cards.in_dash:  # A dash that was given back can begin before the last has run out, and so ends that one.
            report_trigger(world, Trigger("dash_end", hull, cause, point, course))
            run_effects(world)
        hull.dash.start, cards.in_dash = hull.before.center, True
    if cards.in_dash:
        cards.in_dash = hull.dash.left > 0
        report_trigger(world, Trigger("dashing" if cards.in_dash else "dash_end", hull, cause, point, course))


def _send_out_escorts(world: World, hull: Unit) -> None:
    """All of them anew, because a card taken in mid-round may come anywhere in the list."""
    world.devices = [device for device in world.devices if device.owner != hull.id or device.spec.seconds]
    for name, cause in hull.blueprint.escorts:
        spec = world.content.devices[name]
        world.devices.append(Device(world.next_device_id(), spec, hull.id, cause, hull.box.center, hull.box.angle))
