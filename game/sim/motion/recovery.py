"""The moment after an attack in which an enemy's pilot rests. It is the time to get round it."""

from game.content.constants import ticks
from game.sim.motion.movement import dash_cooldown
from game.sim.spawning.units import scaled
from game.sim.world import Unit


def is_recovering(unit: Unit) -> bool:
    if not unit.spec.ai.recovery:
        return False
    # One that fires faster rests less, or it would do nothing else.
    recovery = ticks(unit.spec.ai.recovery / scaled(1.0, unit.traits.fire_rate))
    for gun in unit.guns:
        if gun.stage == "cooling" and gun.mount.trigger == "fire" and gun.duration - gun.left < recovery:
            return True
    return unit.dash.wait > 0 and dash_cooldown(unit) - unit.dash.wait < recovery
