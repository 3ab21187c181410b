"""What holds for the cards as a whole, and for any build of them."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from game.content.builds import perks_of
from game.content.constants import MAX_SHOTS
from game.content.specs.effects import Action, Conditions, Trigger
from game.files.assets import ASSETS
from game.sim.combat.actions import ACTIONS
from game.sim.combat.burns import MOST_BURNS
from game.sim.combat.effects import EFFECTS_A_TICK
from game.sim.command import Command
from game.sim.step import step
from game.view.cards import keywords_in
from tests.scenario import Scene, wall

GEOMETRY = {"bounce", "wall", "pierce", "plate_broken", "plate_lost", "glance", "bump", "hurt", "dashing", "dash_end"}


def perks(content):
    return [*content.upgrades.values(), *(bonus for family in content.families.values() for bonus in family.sets)]


def test_every_card_and_set_bonus_has_a_scenario(content):
    source = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    assert {perk.name for perk in perks(content)} <= set(re.findall(r"def test_(\w+)\(\)", source))


def test_no_text_states_a_number_of_its_own():
    for path in (ASSETS / "upgrades.toml", ASSETS / "families.toml", *(ASSETS / "families").glob("*.toml")):
        for line in re.findall(r"^(?:blurb|price) = .*", path.read_text(), re.MULTILINE):
            assert not re.search(r"\d", *tomllib.loads(line).values()), line


def test_a_text_owns_up_to_its_cooldown(content):
    """On a tick, a rest is only the rate of a steady stream."""
    for perk in perks(content):
        for effect in perk.effects:
            assert not effect.rest or effect.trigger == "tick" or f"{effect.rest:g} s" in perk.blurb, perk.name


def test_every_family_has_every_rarity_two_capstones_and_a_card_with_a_price(content):
    for family in content.families:
        cards = [card for card in content.upgrades.values() if card.family == family]
        assert {card.rarity for card in cards} == {"common", "uncommon", "rare"}
        assert (sum(card.capstone for card in cards), sum(bool(card.price) for card in cards)) == (2, 1)


def test_half_of_the_cards_are_set_off_by_a_surface_a_side_a_distance_a_path_or_a_beam(content):
    def is_geometry(card):
        traits = card.traits
        by_trait = traits.pierce or traits.bank_angle or traits.slope or traits.mirror or traits.ram
        asked = {name for effect in card.effects for name, _ in effect.conditions.given()}
        by_effect = {effect.trigger for effect in card.effects} & GEOMETRY or asked & {"sides", "within", "beyond"}
        return bool(by_trait or by_effect) or any(effect.conditions.by == "beam" for effect in card.effects)

    assert sum(map(is_geometry, content.upgrades.values())) >= len(content.upgrades) / 2


def test_every_keyword_is_used(content):
    assert {keyword.name for perk in perks(content) for keyword in keywords_in(content, perk)} == set(content.keywords)


def test_every_action_that_can_be_written_has_its_rule():
    assert set(ACTIONS) == set(get_args(Action))


def test_the_manual_names_all_that_an_effect_may_use():
    manual = (ASSETS.parent / "docs/cards.md").read_text()
    actions = [kind.__struct_config__.tag for kind in ACTIONS]
    keys = [key for kind in ACTIONS for key in kind.__struct_fields__]
    words = (*get_args(Trigger), *Conditions.__struct_fields__, *actions, *keys)
    assert [word for word in words if f"`{word}`" not in manual] == []


def test_a_set_bonus_comes_with_its_count_of_cards_and_copies_count(content):
    needed = content.families["escort"].sets[0].cards
    earned = [[perk.name for perk in perks_of(content, ["wingman"] * n)][n:] for n in (needed - 1, needed)]
    assert earned == [[], [f"escort_{needed}"]]


@pytest.mark.parametrize("seed", range(6))
def test_a_random_build_of_25_stays_within_every_limit(content, seed):
    """A crowd in a room of mirrors, which is made up again as fast as it falls, and every key held."""
    rng = Random(seed)
    copies = [card.name for card in content.upgrades.values() for _ in range(card.stack)]
    # Half of the builds are mostly of two families, because that is where cards feed each other.
    favored = rng.sample(sorted(content.families), 2 * (seed % 2))
    rng.shuffle(copies)
    build = sorted(copies, key=lambda name: content.upgrades[name].family not in favored)[:25]
    scene = Scene(wall(300, 390, 20, 600, kind="mirror"), wall(1200, 390, 20, 600, kind="mirror"))
    hull = rng.choice([name for name, spec in content.units.items() if spec.playable])
    player, world, peak = scene.player(760, 390, hull=hull, upgrades=build), scene.world, Counter()
    player.core = player.full_core = 1e9
    for _ in range(180):
        while len(world.units) < 16:
            scene.unit(rng.uniform(360, 1140), rng.uniform(60, 720), hull=rng.choice(["gnat", "gnat", "scout"]))
        player.charges = 1
        controls = Command(thrust=1, turn=0.5, fire=True, laser=True, dash=True)
        step(world, {unit.id: controls if unit is player else Command(fire=True) for unit in world.units})
        assert not world.occasions
        peak |= Counter(shots=len(world.shots), effects=world.effects_run, burns=len(world.burns))
    assert peak["shots"] < MAX_SHOTS / 5
    assert peak["effects"] < EFFECTS_A_TICK
    assert peak["burns"] < MOST_BURNS
    assert sum(tally.dealt for tally in player.tally.values()) > 0
