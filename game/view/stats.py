"""A hull's numbers with a build, read from a unit that the rules have fitted out."""

from collections.abc import Sequence
from typing import NamedTuple

from game.collision import Box
from game.content.builds import cards_and_sets
from game.content.constants import DT
from game.content.specs import Beam, Cannon, Content, Traits
from game.sim.combat.ricochet import PLATE_GLANCE, WALL_GLANCE
from game.sim.motion.movement import dash_cooldown
from game.sim.spawning.units import apply_blueprint, blueprint_of, scaled
from game.sim.unit import Gun, Unit

AHEAD = 45.0  # Degrees off the nose. A gun that points further round adds nothing against what is aimed at.
DAMAGE_A_SECOND = " dmg/s"


class Stat(NamedTuple):
    label: str
    value: float
    unit: str = ""
    more_is_better: bool = True

    @property
    def figure(self) -> str:
        return f"{round(self.value, 0 if self.value >= 20 else 1):g}"


def _firepower(guns: Sequence[Gun], traits: Traits) -> float:
    cannons = [gun.weapon for gun in guns if isinstance(gun.weapon, Cannon)]
    fire = sum(cannon.damage * cannon.pellets / max(cannon.cooldown, DT) for cannon in cannons)
    return scaled(scaled(fire, traits.damage), traits.fire_rate)


def stats_of(content: Content, hull: str, build: Sequence[str]) -> list[Stat]:
    """Lists a hull's numbers.

    Every build gives the same labels in the same order, so that two lists can be compared.
    """
    unit = fitted_unit(content, hull, build)
    traits, spec, laser = unit.traits, unit.spec, content.weapons[content.rules.power_up]
    assert isinstance(laser, Beam), "loading checks the kind of weapon"
    ahead = [gun for gun in unit.guns if abs(gun.mount.angle) <= AHEAD]
    return [
        Stat("Forward guns", _firepower(ahead, traits), DAMAGE_A_SECOND),
        Stat("Other guns", _firepower([gun for gun in unit.guns if gun not in ahead], traits), DAMAGE_A_SECOND),
        Stat("Enemies pierced", traits.pierce),
        Stat("Curve", traits.homing, "\N{DEGREE SIGN}/s"),
        Stat("Banked damage", (1 + traits.bank_damage) * 100, "%"),
        Stat("Ricochets", 1 + traits.bounces),
        Stat("Ricochet's turn", traits.seek, "\N{DEGREE SIGN}"),
        Stat("Bank angle", min(WALL_GLANCE + traits.bank_angle, 90), "\N{DEGREE SIGN}"),
        Stat("Ram damage", scaled(traits.ram, traits.damage)),
        Stat("Glancing angle", min(PLATE_GLANCE + traits.slope, 90), "\N{DEGREE SIGN}"),
        Stat("Front plate", unit.full_plates[0]),
        Stat("Core", unit.full_core),
        Stat("Plates regrow", scaled(spec.regrow, traits.regrow) * 100, "%/s"),
        Stat("Escorts", len(unit.blueprint.escorts)),
        Stat("Escort rate", scaled(100, traits.escort_rate), "%"),
        Stat("Laser arms", 2 * sum(gun.mount.trigger == "laser" for gun in unit.guns)),
        Stat("Laser width", 2 * (laser.half_width + traits.beam_width)),
        Stat("Laser burn", scaled(laser.burn, traits.beam_time), " s"),
        Stat("Laser", scaled(scaled(laser.damage, traits.damage), traits.beam_damage), DAMAGE_A_SECOND),
        Stat("Charging", scaled(100, traits.charge_rate), "%"),
        Stat("Starting charges", unit.laser.charges),
        Stat("Dash recharge", dash_cooldown(unit) * DT, " s", more_is_better=False),
        Stat("Dash length", spec.dash.speed * scaled(spec.dash.time, traits.dash_time)),
        Stat("Hull width", 2 * unit.box.half_size[1], more_is_better=False),
        Stat("Speed", scaled(spec.speed, traits.speed)),
    ]


def fitted_unit(content: Content, hull: str, build: Sequence[str]) -> Unit:
    """Makes a unit with this build that belongs to no world, only to read its numbers."""
    spec = content.units[hull]
    blueprint = blueprint_of(spec, "blue", "", spec.cards.refit, cards=cards_and_sets(content, build))
    box = Box((0, 0), (1, 1))
    unit = Unit(0, blueprint, blueprint.team, blueprint.spec, blueprint.traits, box, before=box)
    apply_blueprint(content, unit, blueprint)
    return unit
