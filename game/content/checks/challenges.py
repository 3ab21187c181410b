"""What the types of assets/challenges.toml cannot say."""

from game.content.checks.faults import Fault, Faults, known
from game.content.specs import Content
from game.content.specs.challenges import Terms

_OF_A_BLOW = {"enemy", "plated", "of_boss", "side", "by", "bounces", "after_dash"}
_TERMS_OF = {"kill": _OF_A_BLOW, "damage": _OF_A_BLOW, "boss": {"enemy"}, "round": {"from_round", "flawless"}}


def challenge_faults(content: Content) -> Faults:
    given: dict[tuple[str, str], str] = {}
    hulls = [name for name, spec in content.units.items() if spec.playable]
    for name, challenge in content.challenges.items():
        if bool(challenge.card) == bool(challenge.hull):
            yield Fault(name, "needs either a `card` or a `hull` to unlock")
        if (other := given.setdefault((challenge.card, challenge.hull), name)) != name:
            yield Fault(name, f"unlocks the same as {other}")
        yield from known(f"{name}.card", "upgrade", ["", *content.cards], challenge.card)
        yield from known(f"{name}.hull", "hull", ["", *hulls], challenge.hull)
        yield from known(f"{name}.only.enemy", "unit", content.units, *challenge.only.enemy)
        for term in Terms.__struct_fields__:
            if getattr(challenge.only, term) and term not in _TERMS_OF.get(challenge.count, ()):
                yield Fault(f"{name}.only.{term}", f"does not apply where `count` is '{challenge.count}'")
