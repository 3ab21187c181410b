"""Which upgrades are offered."""

from random import Random

from game.content.specs import Content, UpgradeSpec
from game.modes.setup import Entrant

OFFERED = 3


def offer(content: Content, entrant: Entrant, rng: Random) -> tuple[UpgradeSpec, ...]:
    """Up to three that the build has room for, with at most one that is only a percentage."""
    open_to = [spec for spec in content.upgrades.values() if entrant.upgrades.count(spec.name) < spec.stack]
    rng.shuffle(open_to)
    percentages = [spec for spec in open_to if not spec.geometric]
    open_to.sort(key=lambda spec: spec in percentages[1:])
    return tuple(open_to[:OFFERED])
