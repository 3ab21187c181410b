"""The checks of rivals and their duels."""

from collections.abc import Collection

from game.content.checks.faults import BadValue, BadValues, known
from game.content.specs import Content
from game.content.specs.rivals import FEWEST_RIVALS


def rival_faults(content: Content, changed: Collection[str]) -> BadValues:
    """Only a `changed` rival must name a playable hull and a family, so a mod can take either away from the others."""
    playable = [name for name, spec in content.units.items() if spec.role.playable]
    titles = {content.duels.champion.title.casefold(): "the champion"}
    for name, rival in content.rivals.items():
        yield from known(f"{name}.hull", "hull", playable if name in changed else content.units, rival.hull)
        yield from known(f"{name}.look", "look", ["", *content.looks], rival.look)
        yield from known(f"{name}.emblem", "icon", content.icons, rival.emblem)
        if name in changed:
            yield from known(f"{name}.family", "family", content.families, rival.family)
        if (first := titles.setdefault(rival.title.casefold(), name)) != name:
            yield BadValue(f"{name}.title", f"is already the call sign of {first}")
    if len(content.rivals) < FEWEST_RIVALS:
        yield BadValue("", f"has {len(content.rivals)} rivals, and a bracket needs {FEWEST_RIVALS}")


def duel_faults(content: Content) -> BadValues:
    duels = content.duels
    yield from known("arenas", "arena", content.arenas, *duels.arenas)
    yield from known("champion.emblem", "icon", content.icons, duels.champion.emblem)
    for index, stage in enumerate(duels.stages):
        yield from known(f"stages[{index}].pilot", "pilot", content.pilots, stage.pilot)
