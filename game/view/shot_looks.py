"""Which family a shot looks like: that of the card that fired it, or else the one that leads its owner's build.

A look is stored as one number. The second player's shots have it inverted (`~look`), so theirs are the negative ones.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import get_args

from game.content.specs import FamilySpec
from game.content.specs.cards import ShotForm
from game.sim.fittings import Fitting
from game.sim.world import World

FORMS: tuple[ShotForm, ...] = get_args(ShotForm)
LEADS_FROM = 2  # Cards of one family.


def look_number(family: FamilySpec) -> int:
    """Its colour and its form in one number, which fits a row of the table of shots. 0 is the team's own look."""
    return 1 + int(family.color.removeprefix("#"), 16) * len(FORMS) + FORMS.index(family.shot)


def color_and_form(look: int) -> tuple[str, ShotForm]:
    look = ~look if look < 0 else look
    if not look:
        return "", FORMS[0]
    color, form = divmod(look - 1, len(FORMS))
    return f"#{color:06x}", FORMS[form]


@lru_cache(32)
def leading_color(fittings: tuple[Fitting, ...]) -> str:
    """Of the family that a build has most cards of. Among equals, the one that was begun first."""
    counts: Counter[str] = Counter()
    for color, level in {each.card: (each.color, each.level) for each in fittings if each.color}.values():
        counts[color] += level
    return next((color for color, held in counts.most_common(1) if held >= LEADS_FROM), "")


def shot_looks(world: World, players: Mapping[int, int]) -> list[int]:
    """For each of the world's shots. `players` gives the player number of each unit that a person flies."""
    builds = {unit.id: unit.blueprint.fittings for unit in world.units if unit.blueprint.fittings}
    seconds = {unit.id for unit in world.blue_hulls() if players.get(unit.id) == 2}
    if not (builds or seconds):
        return [0] * len(world.shots)
    by_color = {family.color: look_number(family) for family in world.content.families.values()}
    by_owner = {owner: by_color.get(leading_color(fittings), 0) for owner, fittings in builds.items()}
    looks = [by_color.get(shot.cause.color) or by_owner.get(shot.owner, 0) for shot in world.shots]
    return [~look if shot.owner in seconds else look for shot, look in zip(world.shots, looks, strict=True)]
