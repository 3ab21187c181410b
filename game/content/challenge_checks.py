"""What the types of assets/challenges.toml cannot say."""

from collections.abc import Iterator

from game.content.specs import Content
from game.content.specs.challenges import ChallengeSpec, Terms
from game.files.errors import unknown

_OF_A_BLOW = {"enemy", "plated", "of_boss", "side", "by", "bounces", "after_dash"}
_TERMS_OF = {"kill": _OF_A_BLOW, "damage": _OF_A_BLOW, "boss": {"enemy"}, "round": {"from_round", "flawless"}}


def challenge_faults(content: Content) -> Iterator[tuple[str, str]]:
    """Each as its key in the file, and the cause."""
    given: dict[tuple[str, str], str] = {}
    for name, challenge in content.challenges.items():
        if bool(challenge.card) == bool(challenge.hull):
            yield name, "needs either a `card` or a `hull` to unlock"
        if (other := given.setdefault((challenge.card, challenge.hull), name)) != name:
            yield name, f"unlocks the same as {other}"
        for key, cause in _faults_of(content, challenge):
            yield f"{name}.{key}", cause


def _faults_of(content: Content, challenge: ChallengeSpec) -> Iterator[tuple[str, str]]:
    hulls = [name for name, spec in content.units.items() if spec.playable]
    if challenge.card and challenge.card not in content.upgrades:
        yield "card", unknown("upgrade", challenge.card, list(content.upgrades))
    if challenge.hull and challenge.hull not in hulls:
        yield "hull", unknown("hull", challenge.hull, hulls)
    for enemy in challenge.only.enemy:
        if enemy not in content.units:
            yield "only.enemy", unknown("unit", enemy, list(content.units))
    for term in Terms.__struct_fields__:
        if getattr(challenge.only, term) and term not in _TERMS_OF.get(challenge.count, ()):
            yield f"only.{term}", f"does not apply where `count` is '{challenge.count}'"
