"""What the squad carries from one world to another: into the next round, or into a round that is played again."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.modes.placing import place
from game.modes.run.squad import Member, Squad
from game.modes.setup import WHOLE_PLATES, Run, SetupError
from game.sim.events import Event, PickedUp
from game.sim.spawning.pickups import apply_pickup
from game.sim.world import World


def deploy(world: World, squad: Squad, squeeze: bool) -> None:
    """Put the squad in a new world. A seat with no core waits to be revived. So, with `squeeze`, does one with no room.

    Raises SetupError.
    """
    rules = world.content.rules
    if not any(member.entrant.core for member in squad.members):
        squad.members[0].entrant.core = rules.squad.core_regained  # Somebody must fly, to revive the others.
    for seat, member in enumerate(squad.members):
        member.last_seen, member.reviving = world.arena.blue[seat % len(world.arena.blue)].at, 0
        if not member.entrant.core:
            continue
        try:
            unit = place(world, member.blueprint, seat)
        except SetupError:
            if squeeze:
                continue
            raise
        unit.core *= member.entrant.core
        if member.entrant.plates != WHOLE_PLATES:
            unit.plates = [full * share for full, share in zip(unit.full_plates, member.entrant.plates, strict=True)]
            unit.since_hit = 0  # Or they would regrow at once.
        unit.meter = member.entrant.meter
        for kind in member.entrant.pickups:
            apply_pickup(unit, kind, rules.pickups)


def carry_over(world: World, squad: Squad, events: Sequence[Event], regained: float) -> None:
    """Note each seat's core and meter, and what it has just picked up: the next round starts with a new hull."""
    for member in squad.members:
        entrant, unit = member.entrant, squad.unit_of(world, member)
        entrant.core = min(_core_of(world, squad, member) + regained, 1.0)
        entrant.plates = WHOLE_PLATES
        entrant.meter = min(unit.meter, 1.0) if unit else 0.0
        for event in events:
            # A repair already shows in the core.
            if isinstance(event, PickedUp) and unit and event.unit == unit.id and event.kind != "repair":
                entrant.pickups += (event.kind,)


def with_wounds(saved: Run, world: World, squad: Squad, ceilings: Sequence[float], wounded: bool) -> Run:
    """The start of a round, less the lives and the armor that it has cost so far. It is `saved` if nothing changed.

    Continuing plays the round again, repair pickups and all, so no seat is saved with more core than its ceiling.
    """
    entrants = [
        replace(entrant, core=min(_core_of(world, squad, member), most), plates=_plates_of(world, squad, member))
        for entrant, member, most in zip(saved.entrants, squad.members, ceilings, strict=True)
    ]
    if (entrants, squad.lives, wounded) == (saved.entrants, saved.lives, saved.wounded):
        return saved
    return replace(saved, entrants=entrants, lives=squad.lives, wounded=wounded)


def _plates_of(world: World, squad: Squad, member: Member) -> tuple[float, float, float, float]:
    if (unit := squad.unit_of(world, member)) is None:
        return WHOLE_PLATES
    shares = zip(unit.plates, unit.full_plates, strict=True)
    front, right, rear, left = (min(plate / full, 1.0) if full else 1.0 for plate, full in shares)
    return front, right, rear, left


def _core_of(world: World, squad: Squad, member: Member) -> float:
    """The share that is left. One who is on the way back has a whole one."""
    if unit := squad.unit_of(world, member):
        return max(unit.core / unit.full_core, 0.0)
    return float(any(arrival.blueprint is member.blueprint for arrival in world.arrivals))
