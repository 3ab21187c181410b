"""Shots in flight, and what happens at each contact: a bounce, a blow, or the end of the shot."""

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from game.content.specs import Cannon
from game.content.specs.effects import TriggerKind
from game.sim.combat.angles import reward_glance
from game.sim.combat.blows import Blow
from game.sim.combat.cards.effects import run_effects
from game.sim.combat.damage import strike
from game.sim.combat.firing import room_for_shots
from game.sim.combat.ricochet import PLATE_GLANCE, Rebound, glances, lifted, rebound
from game.sim.combat.shot_steering import home, leave, outrun, split_off
from game.sim.combat.stalls import land_blow
from game.sim.combat.sweeps import Contact, Sweeper
from game.sim.combat.triggers import report_trigger
from game.sim.command import MOST_LATE
from game.sim.events import Absorbed, Deflected, Ricochet, WallStruck
from game.sim.unit import Unit
from game.sim.walls import push_panel, wear
from game.sim.world import Body, Shot, Trigger, Wall, World

MIRROR_WEAR = 0.35  # The share of a shot's damage that a mirror plate takes in returning it.
_BOUNCES_A_TICK = 8  # Enough for a sharp corner. A shot that needs more is wedged between two bodies, and ends there.


def fly_shots(world: World) -> None:
    """Flies every shot through one tick."""
    if not world.shots:
        return
    world.shots = [shot for shot in world.shots if shot.life > 0]  # A card may have stopped some since they last flew.
    _fly(world, world.shots)
    # Spent shots go last, so that their final segment counts too.
    world.shots = [shot for shot in world.shots if shot.life > 0]


def catch_up(world: World, late: Mapping[Shot, int]) -> None:
    """Flies each of these new shots for the ticks by which it is late. It meets things where they are now."""
    bodies: list[Body] = [*world.walls, *world.units]
    for body in bodies:
        body.before = body.box  # Nothing has moved yet in this tick.
    for tick in range(MOST_LATE):
        if shots := [shot for shot, ticks in late.items() if ticks > tick and shot.life > 0]:
            _fly(world, shots)


def _fly(world: World, shots: list[Shot]) -> None:
    for shot in shots:
        shot.straight += 1
        shot.life -= 1
        if shot.traits.homing:
            home(world, shot)
    sweeper = Sweeper(world)
    if contacts := sweeper.advance(shots, 0.0):
        _settle(world, sweeper, contacts)


def _settle(world: World, sweeper: Sweeper, contacts: list[Contact]) -> None:
    """Contacts settle in order of time, so a kill goes to the first to arrive. A shot that flies on may make more."""
    tie_break = count()
    queue = sorted([(contact.time, next(tie_break), contact) for contact in contacts])
    bounces: defaultdict[Shot, int] = defaultdict(int)
    while queue:
        time, _, contact = heapq.heappop(queue)
        shot, known = contact.shot, len(world.shots)
        may_bounce = not contact.from_inside and bounces[shot] < _BOUNCES_A_TICK
        if contact.body.id == shot.spares:  # Another pellet of its fan got there earlier in this tick.
            flies_on = True
        elif may_bounce and _bounce(world, contact):
            bounces[shot] += 1
            flies_on = True
        else:
            flies_on = _land(world, contact)
        run_effects(world)
        if flies_on:
            # A twin, or a copy that a card made of a bounced shot, flies on at once. A fresh shot waits for a tick.
            copies = [new for new in world.shots[known:] if new.bounces or new.split]
            for following in sweeper.advance([shot, *copies], time):
                heapq.heappush(queue, (following.time, next(tie_break), following))


def _bounce(world: World, contact: Contact) -> bool:
    """Bounces the shot if the surface turns it, and says whether it did."""
    shot, body, hit = contact.shot, contact.body, contact.hit
    if body.id == shot.leaving:
        # The body has caught up with a shot that it turned. That is still the same bounce, and costs neither side.
        outrun(shot, body, hit, contact.time)
        return True
    kind = rebound(shot, body, hit)
    if kind is Rebound.NONE:
        return False
    if isinstance(body, Unit):
        _meet_plate(world, body, contact)
    else:
        _meet_wall(world, body, contact)
    shooter, team = shot.owner, shot.team
    leave(world, shot, body, hit, kind)
    if body.before != body.box:
        outrun(shot, body, hit, contact.time)
    angle = math.atan2(shot.dy, shot.dx)
    world.events.append(Ricochet(shooter, team, hit.point, angle, isinstance(body, Unit), shot.id))
    if shot.effects:
        report_trigger(world, Trigger("bounce", shot, shot.cause, (shot.x, shot.y), angle, hit.normal, shot.bounces))
    return True


def _meet_wall(world: World, wall: Wall, contact: Contact) -> None:
    """Works a panel, a prism or a bumper that a shot is about to bounce off."""
    shot, hit, kind = contact.shot, contact.hit, wall.spec.kind
    if kind == "panel":
        push_panel(world, wall, hit, shot.team)
    elif kind in ("bumper", "prism"):
        world.events.append(WallStruck(wall.id, kind, hit.point, shot.team))
    if (twin := split_off(shot, wall, hit)) and room_for_shots(world, shot.team, shot.cause):
        world.add_shot(twin)


def _meet_plate(world: World, unit: Unit, contact: Contact) -> None:
    """A shot that is shallow enough to glance does no harm, even to a mirror plate. A steeper one wears the mirror."""
    shot, hit = contact.shot, contact.hit
    if glances(shot, hit, PLATE_GLANCE + unit.traits.slope):
        reward_glance(world, unit, hit.point)
        if not glances(shot, hit, PLATE_GLANCE):
            world.card_events.append(Deflected(unit.id, "slope", shot.damage))
    else:
        # The wear counts neither toward accuracy nor as a hit for the shooter's effects.
        blow = _blow(contact)
        strike(world, unit, hit, replace(blow, damage=shot.damage * MIRROR_WEAR, first=False, actor=None))
        land_blow(world, unit, blow)  # Or a pilot could stall every enemy merely by facing it.
        world.card_events.append(Deflected(unit.id, "mirror", shot.damage * (1 - MIRROR_WEAR)))
    if unit.effects:
        report_trigger(world, Trigger("glance", unit, shot.cause, lifted(hit), unit.box.angle, hit.normal))


def _land(world: World, contact: Contact) -> bool:
    """Deals the shot's damage, and says whether it pierces and so flies on."""
    shot, body, hit = contact.shot, contact.body, contact.hit
    if isinstance(body, Wall):
        wear(body, shot.damage)
        world.events.append(Absorbed(shot.team, hit.point, hit.normal, by_shield=False))
        _report(world, "wall", contact)
    elif body.status.shield or hit.side in body.sealed:
        world.events.append(Absorbed(shot.team, hit.point, hit.normal, by_shield=True))
    else:
        strike(world, body, hit, _blow(contact))
        shot.counts = False
        _spare_rest_of_fan(world, shot, body)
        if len(shot.pierced) < shot.traits.pierce:
            shot.pierced += (body.id,)
            _report(world, "pierce", contact)
            return True
    shot.life = 0
    return False


def _spare_rest_of_fan(world: World, shot: Shot, unit: Unit) -> None:
    """Lets a fan that `hits_once` be both wide and heavy. All its pellets together would kill a drone from close by."""
    if isinstance(cannon := world.content.weapons.get(shot.weapon), Cannon) and cannon.hits_once:
        for other in world.shots:
            if (other.owner, other.weapon) == (shot.owner, shot.weapon):
                other.spares = unit.id


def _report(world: World, name: TriggerKind, contact: Contact) -> None:
    shot, body, hit = contact.shot, contact.body, contact.hit
    if shot.effects:
        trigger = Trigger(name, shot, shot.cause, lifted(hit), math.atan2(shot.dy, shot.dx), hit.normal, shot.bounces)
        trigger.by, trigger.weapon, trigger.damage = "shot", shot.weapon, _damage(shot)
        if isinstance(body, Unit):
            trigger.target, trigger.side = body, hit.side
        report_trigger(world, trigger)


def _damage(shot: Shot) -> float:
    """The damage that a shot does to a hull, with the bonus that an aimed one earns by a bounce."""
    return shot.damage * (1 + shot.traits.bank_damage) if shot.bounces and shot.cause.aimed else shot.damage


def _blow(contact: Contact) -> Blow:
    shot = contact.shot
    return Blow(
        shooter=shot.owner,
        weapon=shot.weapon,
        damage=_damage(shot),
        origin=contact.start,
        angle=math.atan2(shot.dy, shot.dx),
        length=math.hypot(shot.dx, shot.dy),
        bounces=shot.bounces,
        first=shot.counts,
        cause=shot.cause,
        actor=shot,
    )
