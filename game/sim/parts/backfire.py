"""A beam that comes back off a mirror, onto the unit that fired it."""

from game.content.constants import DT
from game.content.specs import Beam
from game.sim.combat.beams import beam_arms, blow_along, emitter_of, first_touch, obstacles_of
from game.sim.combat.damage import strike
from game.sim.parts.assembly import parts_of
from game.sim.world import Unit, World


def burn_backfire(world: World, unit: Unit) -> None:
    """It takes no account of the unit's damage trait, or a harder boss would kill itself sooner."""
    for gun in unit.guns:
        if gun.stage == "burning" and isinstance(beam := gun.weapon, Beam) and beam.backfire:
            arms = beam_arms(obstacles_of(world), unit.box, emitter_of(unit, gun, beam))
            returned = [lane for arm in arms for lane in arm.lanes if lane.mirrors]
            for target in (unit, *parts_of(world, unit)):
                if touch := first_touch(returned, target.box):
                    lane, hit = touch
                    strike(world, target, hit, blow_along(lane, unit, beam, beam.damage * beam.backfire * DT))
