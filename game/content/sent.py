"""Which kinds of unit can turn up in a run. The shipped content keeps a few others, for mods to send."""

from collections.abc import Iterator

from game.content.specs import GUEST, Content, Launcher, UnitSpec


def kinds_sent(content: Content) -> set[str]:
    """Names every kind that a round can send, with all that those bring along."""
    kinds: set[str] = set()
    new = set(_sent_by_rounds(content)) - {GUEST}
    while new:
        kinds |= new
        new = {name for kind in new for name in _brought_by(content, content.units[kind])} - kinds
    return kinds


def _sent_by_rounds(content: Content) -> Iterator[str]:
    yield from (name for encounter in content.encounters.values() for wave in encounter.waves for name in wave)
    yield from (name for act in content.acts for name in act.guests)
    yield from (name for name, spec in content.units.items() if spec.role.boss)
    yield from (name for elite in content.elites.values() for name in elite.splits)
    for twist in content.twists.values():
        yield from twist.each_wave
        if twist.goal and twist.goal.kind == "hunt":
            yield twist.goal.unit
    if content.pace.parking:
        yield content.pace.parking.unit


def _brought_by(content: Content, spec: UnitSpec) -> Iterator[str]:
    phases = spec.boss_fight.phases
    yield from spec.tricks.splits
    yield from (name for phase in phases for name in phase.escorts)
    yield from (part.unit for parts in (spec.parts, *(phase.parts for phase in phases)) for part in parts)
    for mount in (*spec.mounts, *(mount for phase in phases for mount in phase.mounts)):
        if isinstance(weapon := content.weapons[mount.weapon], Launcher):
            yield weapon.unit
