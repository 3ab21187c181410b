"""The opening that an enemy gives when its attack misses, and what a hit does with it.

A plated enemy keeps its thick front toward the pilot, so its weak side is seldom hit by chance. When its attack misses
it stalls, and an aimed hit on that side then does many times the damage. A shot on its thick armor wakes it instead.
That last rule is why circling with the fire key held does not work: the first shots always meet the front.

`recovery` in a unit's table is the length of its stall. The AI holds a stalled unit still.
"""

from game.collision.shapes import SIDES, Point
from game.content.constants import ticks
from game.content.specs import Beam
from game.sim.events import Woke
from game.sim.spawning.units import scaled
from game.sim.unit import Gun, Unit
from game.sim.vectors import bearing, edge_middle, wrap
from game.sim.world import World


def is_attack(unit: Unit, gun: Gun) -> bool:
    """Whether a miss with this gun stalls the unit. A rival has a player's quick cannon, so only its laser counts."""
    return gun.mount.trigger == ("laser" if unit.blueprint.rival else "fire")


def stall_seconds(unit: Unit) -> float:
    return scaled(unit.spec.ai.recovery, unit.traits.stall_time)


def begin_attack(unit: Unit) -> None:
    unit.status.landed = False


def end_attack(unit: Unit, flight: int = 0) -> None:
    """Stall the unit unless its attack has landed. A charge stalls it after its `flight`, in ticks."""
    if unit.spec.ai.recovery and not unit.status.landed:
        unit.status.stall = flight + ticks(stall_seconds(unit))


def falter(unit: Unit) -> None:
    """Stall a rival that has been caught out by its own habit."""
    unit.status.stall = max(unit.status.stall, ticks(stall_seconds(unit)))


def land_attack(unit: Unit) -> None:
    """Note that the unit has hurt an enemy. Its shots may land after its stall has begun, so that ends too.

    A boss stalls whatever happens, because some of its many guns would always have hit.
    """
    if unit.spec.gives_openings:
        unit.status.landed, unit.status.stall = True, 0


def ticks_open(unit: Unit) -> int:
    """How much longer the unit gives an opening, by a stall or a stun. It gives none in the middle of a charge."""
    if not unit.spec.gives_openings or unit.dash.left:
        return 0
    return max(unit.status.stall, unit.status.stunned)


def will_be_stalled(unit: Unit, after: int) -> bool:
    """Whether the unit will be stalled in so many ticks, if its attack misses. A shot takes time to arrive."""
    if not unit.spec.gives_openings:
        return False
    if unit.status.stall:
        return unit.dash.left <= after < unit.status.stall
    return not unit.status.landed and any(
        is_attack(unit, gun)
        and gun.stage == ("burning" if isinstance(gun.weapon, Beam) else "warning")
        and gun.left <= after
        for gun in unit.guns
    )


def is_weak_side(full_plates: tuple[float, ...], side: int, trick_shot: bool = False) -> bool:
    """Whether a side is the thinnest. For a trick shot, which is a bank or a laser, any but the thickest will do."""
    plate = full_plates[side]
    return plate < max(full_plates) and (trick_shot or plate == min(full_plates))


def turn_to_weak_side(unit: Unit, watcher: Point) -> float:
    """The smallest turn, in radians, after which a unit shows its weak side to a point."""
    plates, toward = unit.full_plates, bearing(unit.box.center, watcher)
    weak = [side for index, side in enumerate(SIDES) if is_weak_side(plates, index)] or ["rear"]
    return min((wrap(toward - edge_middle(unit.box, side)[1]) for side in weak), key=abs)


def is_winding_up(unit: Unit) -> bool:
    return unit.dash.windup > 0 or any(gun.stage == "warning" and gun.weapon.warning for gun in unit.guns)


def wake(world: World, unit: Unit) -> None:
    if unit.status.stall:
        unit.status.stall = 0
        world.events.append(Woke(unit.id, unit.team, unit.box.center))
