"""What holds for the cards as a whole, and for any build of them."""

import re
import tomllib
from importlib import import_module
from typing import get_args

from msgspec.structs import replace
from pytest import mark, raises

from game.content.specs import Traits
from game.content.specs.effects import CardAction
from game.files.assets import ASSETS
from game.sim.combat.cards.actions import ACTIONS
from game.sim.spawning.units import blueprint_of
from game.view.cards import keywords_in
from tests.cards import drill
from tests.scenario import shipped

GEOMETRY = {
    "bounce", "wall", "pierce", "plate_broken", "plate_lost", "glance", "bump", "hurt", "dashing", "dash_end",
    "close_call",
}  # fmt: skip
# The cards whose own hits are aimed. Every other card finds its own target, covers an area or deals no damage.
AIMED = {
    *("rear_gun", "fan", "side_guns", "bank_6", "cross_beam", "mirror"),  # These are fixed to the hull.
    *("tracer", "siege_lens", "harpoon", "railgun", "quickdraw"),  # These fire along its nose.
    *("split", "heliograph", "spall", "enfilade", "breach", "cue_ball"),  # These carry on a line that was pointed.
    *("long_shot", "exit_wound", "dreadnought", "ram", "dash_3"),  # These strike a second time.
}


def family_of(card):
    return next((name for name, family in shipped().families.items() if card in family.sets), None) or card.family


def cards(content):
    return [*content.cards.values(), *(bonus for family in content.families.values() for bonus in family.sets)]


def scenario_of(card):
    module = import_module(f"tests.cards.test_{family_of(card) or 'percentages'}")
    return getattr(module, f"test_{card.name}")


def blanks(card):
    """The card with one of its powers taken out. Traits beside another power are extras, and stay."""
    powers = [power for power in ("effects", "mounts", "devices") if getattr(card, power)]
    return [replace(card, **{power: ()}) for power in powers] or [replace(card, traits=Traits())]


@mark.parametrize("card", cards(shipped()), ids=lambda card: card.name)
def test_every_card_and_set_bonus_has_a_scenario_that_fails_without_it(card, monkeypatch):
    scenario = scenario_of(card)
    for blank in blanks(card):

        def fit_blank(*args, cards, blank=blank):
            return blueprint_of(*args, cards=[blank if held == card else held for held in cards])

        monkeypatch.setattr(drill, "blueprint_of", fit_blank)
        with raises((AssertionError, LookupError, ValueError)):  # It may not find the hit or the device to look at.
            scenario()


@mark.parametrize("card", cards(shipped()), ids=lambda card: card.name)
def test_a_card_s_hits_are_aimed_only_if_the_pilot_points_them_and_its_text_says_so(card, content, monkeypatch):
    """The hits are those of the card's scenario, and of the exercises that the pairs are flown through."""
    from tests.cards.test_pairs import EXERCISES, NEEDS  # That module imports this one.

    events, step = [], drill.Drill.step
    monkeypatch.setattr(drill.Drill, "step", lambda *args: events.extend(taken := step(*args)) or taken)
    scenario_of(card)()
    if not drill.hits(events, card=card.name) and (card.effects or card.mounts or card.traits.mirror):
        for exercise in EXERCISES:
            exercise((card.name, *NEEDS.get(card.name, ())), 0)
    aimed = {hit.aimed for hit in drill.hits(events, card=card.name)}
    assert (True in aimed) == (card.name in AIMED)
    if aimed == {False}:
        assert any("unaimed" in f"{word.name} {word.meaning}".lower() for word in keywords_in(content, card))
    elif aimed:
        assert not re.search(r"\bunaimed (?:ray|shot|damage)", card.blurb)


def test_every_card_has_a_test_of_its_name_in_the_file_of_its_family(content):
    for card in cards(content):
        file = f"test_{family_of(card) or 'percentages'}"
        wanted = f"test_{card.name}"
        assert hasattr(import_module(f"tests.cards.{file}"), wanted), f"Write {wanted} in tests/cards/{file}.py."


def test_no_text_states_a_number_of_its_own():
    for path in (ASSETS / "upgrades.toml", ASSETS / "families.toml", *(ASSETS / "families").glob("*.toml")):
        for line in re.findall(r"^(?:blurb|drawback) = .*", path.read_text(), re.MULTILINE):
            assert not re.search(r"\d", *tomllib.loads(line).values()), line


def test_a_text_owns_up_to_its_cooldown(content):
    """On a tick, a rest is only the rate of a steady stream."""
    for card in cards(content):
        for effect in card.effects:
            assert not effect.rest or effect.trigger == "tick" or f"{effect.rest:g} s" in card.blurb, card.name


def test_every_family_has_every_rarity_capstones_of_both_kinds_and_a_card_with_a_price(content):
    for family in content.families:
        cards = [card for card in content.cards.values() if card.family == family]
        assert {card.rarity for card in cards} == {"common", "uncommon", "rare"}
        needed = [len({content.cards[name].family for name in card.needs}) for card in cards if card.capstone]
        assert (needed.count(1), 2 in needed, sum(bool(card.drawback) for card in cards)) == (2, True, 1)


def test_half_of_the_cards_are_set_off_by_a_surface_a_side_a_distance_a_path_or_a_beam(content):
    def is_geometry(card):
        traits = card.traits
        by_trait = traits.pierce or traits.bank_angle or traits.slope or traits.mirror or traits.ram
        asked = {name for effect in card.effects for name, _ in effect.conditions.given()}
        by_effect = {effect.trigger for effect in card.effects} & GEOMETRY or asked & {
            "sides",
            "within",
            "beyond",
            "opening",
            "banked",
        }
        return bool(by_trait or by_effect) or any(effect.conditions.by == "beam" for effect in card.effects)

    assert sum(map(is_geometry, content.cards.values())) >= len(content.cards) / 2, (
        "Too many cards work wherever the player is. Give the new one a trigger of GEOMETRY, or a side or a distance."
    )


def test_every_keyword_is_used(content):
    assert {keyword.name for card in cards(content) for keyword in keywords_in(content, card)} == set(content.keywords)


def test_every_action_that_can_be_written_has_its_rule():
    assert set(ACTIONS) == set(get_args(CardAction))
