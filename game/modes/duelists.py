"""Makes a rival ready for a duel: its hull, its build and its pilot."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from game.collision.shapes import Side
from game.content.builds import cards_and_sets, family_counts
from game.content.specs import Content, Phase, Plates, Traits
from game.content.specs.rivals import CHAMPION, RivalSpec
from game.sim.spawning.units import blueprint_of
from game.sim.unit import Blueprint

TURN_AT = 0.5  # The share of its core at which a rival takes its second wind.
MOVED_ARMOR = 0.25  # The share of each other plate that a rival with a grudge moves to the side where it was hit.


def rival_blueprint(
    content: Content, rival: RivalSpec, build: Sequence[str], stage: int, *bonuses: Traits, armored: Side | None = None
) -> Blueprint:
    """Return the blueprint of a rival on the red side, with the pilot and the toughness of a stage, counted from 0.

    The player's side takes `content.duels.stages[stage].player` as a bonus. The turn of the duel is a phase, as a boss
    has, and its hint is the rival's line.
    """
    hull, level = content.units[rival.hull], content.duels.stages[stage]
    plates = _with_armor_moved(hull.plates, armored) if armored else hull.plates
    turn = Phase(below=TURN_AT, hint=rival.lines.turn, plates=plates, mounts=hull.mounts, turn_rate=hull.turn_rate)
    spec = replace(
        hull,
        title=rival.title,
        look=rival.look or hull.look,
        plates=plates,
        boss_fight=replace(hull.boss_fight, phases=(turn,)),
    )
    cards = cards_and_sets(content, build)
    blueprint = blueprint_of(spec, "red", level.pilot, level.rival, hull.cards.refit, *bonuses, cards=cards)
    return dataclasses.replace(blueprint, rival=rival)


def champion_of(content: Content, hull: str, build: Sequence[str]) -> RivalSpec:
    """Return the player's last winner as a rival. It has the habit of the rival that is most like it."""
    counts = family_counts(content, build)
    model = max(content.rivals.values(), key=lambda rival: (counts[rival.family], rival.hull == hull))
    return replace(model, name=CHAMPION, hull=hull, look="", **asdict(content.duels.champion))


def _with_armor_moved(plates: Plates, side: Side) -> Plates:
    kept = {name: armor * (1 - MOVED_ARMOR) for name, armor in asdict(plates).items()}
    kept[side] += sum(asdict(plates).values()) * MOVED_ARMOR
    return Plates(**kept)
