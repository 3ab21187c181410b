"""Makes a rival ready for a duel: its hull, its build and its pilot."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from game.collision.shapes import Side
from game.content.builds import cards_and_sets, family_counts
from game.content.specs import Beam, CardBase, Content, Phase, Plates, Traits, UnitSpec
from game.content.specs.effects import Effect, Restore
from game.content.specs.rivals import CHAMPION, HOSTILE, RivalSpec
from game.sim.combat.cores import DUST
from game.sim.spawning.units import add_traits, blueprint_of
from game.sim.unit import Blueprint, HeldEffects

TURN_AT = 0.5  # The share of its core at which a rival takes its second wind.
BULK_POWER = 0.2  # A hull with five times a fighter's core makes a rival with about 1.4 times the armor.
BEAM_RECHARGE = 8.0  # Seconds for each charge, if its hull or its cards need the laser.
MOVED_ARMOR = 0.25  # The share of each other plate that a rival with a grudge moves to the side where it was hit.


def rival_blueprint(
    content: Content,
    rival: RivalSpec,
    build: Sequence[str],
    stage: int,
    *bonuses: Traits,
    armored: Side | None = None,
    paired: bool = False,
) -> Blueprint:
    """Returns the blueprint of a rival on the red side, with the pilot and the bars of a stage, counted from 0.

    Two players get in each other's way, so each rival of a pair has one bar fewer.
    """
    level = content.duels.stages[stage]
    bars = level.bars - paired
    cards = [replace(card, color=HOSTILE) for card in cards_and_sets(content, build)]
    spec = _hull_of(content, rival, bars, armored, any(map(_needs_the_laser, cards)))
    traits = Traits(bars=bars), content.duels.rival, level.rival, rival.traits
    blueprint = blueprint_of(spec, "red", level.pilot, *traits, *bonuses, cards=cards)
    # The escorts and effects that the hull has by itself must look hostile too.
    escorts = tuple((name, replace(cause, color=HOSTILE)) for name, cause in blueprint.escorts)
    effects = HeldEffects(replace(held, color=HOSTILE) for held in blueprint.effects)
    return dataclasses.replace(blueprint, rival=rival, escorts=escorts, effects=effects)


def player_traits(content: Content, stage: int) -> Traits:
    """Returns what each hull on the players' side gains in a stage.

    The stage's strength thins their armor. A bonus to the rival's damage would only be added to those of its cards, so
    it would count for less the larger the build.
    """
    return add_traits(content.duels.player, Traits(toughness=1 / content.duels.stages[stage].strength - 1))


def _needs_the_laser(card: CardBase) -> bool:
    on_laser = any(effect.trigger == "laser" for effect in card.effects)
    return on_laser or any(mount.trigger == "laser" for mount in card.mounts) or card.traits.beam_time > 0


def _hull_of(content: Content, rival: RivalSpec, bars: int, armored: Side | None, needs_laser: bool) -> UnitSpec:
    """Fits a player's hull out as a rival.

    It keeps its speed and its guns, and gets a duel's armor and stalls. The turn and the last stand are phases, as a
    boss has.
    """
    hull, duels = content.units[rival.hull], content.duels
    bulk = (hull.core / content.units["fighter"].core) ** BULK_POWER
    plates = Plates(**{side: armor * bulk for side, armor in asdict(duels.plates).items()})
    plates = _with_armor_moved(plates, armored) if armored else plates
    # A beam of the hull's own becomes its laser, so that the rival can fire a volley without planting itself.
    beams = [mount for mount in hull.mounts if isinstance(content.weapons[mount.weapon], Beam)]
    mounts = tuple(replace(mount, trigger="laser") if mount in beams else mount for mount in hull.mounts)
    effects = hull.cards.effects
    if recharge := rival.recharge or (BEAM_RECHARGE if beams or needs_laser else 0.0):
        effects += (Effect(trigger="tick", actions=(Restore(meter=1.0),), rest=recharge),)
    turn = Phase(
        below=TURN_AT, hint="", plates=plates, mounts=mounts, turn_rate=hull.turn_rate, pickups=duels.second_wind
    )
    last_stand = replace(turn, below=1 / bars + DUST)
    return replace(
        hull,
        title=rival.title,
        look=rival.look or hull.look,
        core=duels.bar * bars * bulk,
        plates=plates,
        regrow=duels.regrow,
        mounts=mounts,
        traits=add_traits(hull.traits, hull.cards.refit),
        dash=replace(hull.dash, warning=duels.charge_warning),
        role=replace(hull.role, playable=False),
        ai=replace(hull.ai, recovery=rival.habit.stall),
        cards=replace(hull.cards, effects=effects),
        boss_fight=replace(hull.boss_fight, phases=(turn, last_stand)),
    )


def champion_of(content: Content, hull: str, build: Sequence[str]) -> RivalSpec:
    """Returns the player's last winner as a rival. It has the habit of the rival that is most like it.

    It gets that rival's traits too, except for any bonus to firepower, which made up for another hull's gun.
    """
    counts = family_counts(content, build)
    model = max(content.rivals.values(), key=lambda rival: (counts[rival.family], rival.hull == hull))
    champion = content.duels.champion
    traits = add_traits(replace(model.traits, damage=min(model.traits.damage, 0.0), fire_rate=0.0), champion.traits)
    return replace(model, name=CHAMPION, hull=hull, look="", **asdict(champion) | {"traits": traits})


def _with_armor_moved(plates: Plates, side: Side) -> Plates:
    kept = {name: armor * (1 - MOVED_ARMOR) for name, armor in asdict(plates).items()}
    kept[side] += sum(asdict(plates).values()) * MOVED_ARMOR
    return Plates(**kept)
