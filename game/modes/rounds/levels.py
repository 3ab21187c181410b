"""How hard a round is: by its number, however long a run goes on, and by the Tournament's tier."""

import math

from msgspec.structs import replace

from game.content.specs import Content, RoundSpec, Traits
from game.content.specs.runs import TierSpec
from game.sim.spawning.units import add_traits


def level_of(content: Content, number: int) -> RoundSpec:
    """Returns a round's row of the table. Past the table's end its last act repeats, a little harder each round."""
    rows, pace = content.rounds, content.pace
    if (beyond := number - len(rows)) <= 0:
        return rows[number - 1]
    last_act = [row for row in rows if row.act == rows[-1].act]
    row = last_act[(beyond - 1) % len(last_act)]
    hardest = next(other for other in reversed(last_act) if other.boss == row.boss)
    # The crowd stops growing, because the field has only so much room. Toughness does not, so every run ends.
    growth, tougher = min(1 + pace.endless_growth * beyond, 2.0), pace.endless_toughening * beyond
    return replace(
        hardest,
        # The cast and the arenas go round all the acts again.
        act=(rows[-1].act + (beyond - 1) // len(last_act)) % len(content.acts) + 1,
        encounters=(),
        fodder=hardest.fodder * growth,
        plated=hardest.plated * growth,
        enemy=add_traits(hardest.enemy, Traits(damage=tougher, core=tougher)),
    )


def tier_rules(content: Content, tier: int) -> TierSpec:
    """Adds up the rules of this tier and of all below it. The result bears this tier's title."""
    rules = (TierSpec(title="", rule=""), *content.tournament.tiers[:tier])
    return TierSpec(
        title=rules[-1].title,
        rule=rules[-1].rule,
        enemy=add_traits(*(rule.enemy for rule in rules)),
        repair=math.prod(rule.repair for rule in rules),
        twisted=any(rule.twisted for rule in rules),
        fewer_cards=sum(rule.fewer_cards for rule in rules),
    )
