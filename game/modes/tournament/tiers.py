"""What the rules of a tier add up to."""

import math

from game.content.specs import Content
from game.content.specs.runs import TierSpec
from game.sim.spawning.units import add_traits


def rules_of(content: Content, tier: int) -> TierSpec:
    """All the rules up to this tier's, as one. It bears the name of the last."""
    rules = (TierSpec(title="", rule=""), *content.tournament.tiers[:tier])
    return TierSpec(
        title=rules[-1].title,
        rule=rules[-1].rule,
        enemy=add_traits(*(rule.enemy for rule in rules)),
        repair=math.prod(rule.repair for rule in rules),
        twisted=any(rule.twisted for rule in rules),
        fewer_cards=sum(rule.fewer_cards for rule in rules),
    )
