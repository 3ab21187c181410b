"""The odds of an offer and the choice of an AI seat, on a deck that the tests make."""

from collections import Counter

from msgspec.structs import replace
from pytest import approx, mark

from game.content.specs import Traits
from game.content.specs.cards import CardSpec, FamilySpec, SetBonus
from game.modes.draft import FIRST_KEY, FREQUENCY, LAST_KEY, LEAN, SURE_CAPSTONE, choose, next_pick, offer, reroll
from game.modes.setup import Entrant, Prize
from tests.plain import HULL
from tests.scenario import shipped

SEEDS = range(600)


def deck(**cards):
    """Each card is of the family that its first letter names."""
    specs = {name: CardSpec(name=name, title="", blurb="", family=name[0], **keys) for name, keys in cards.items()}
    sets = {"s": (SetBonus(title="", blurb="", cards=2),)}
    families = {n[0]: FamilySpec(name=n[0], title="", blurb="", color="", sets=sets.get(n[0], ())) for n in cards}
    return replace(shipped(), cards=specs, families=families, units={"block": HULL})


def share_first(content, build, name):
    return sum(offer(content, "block", build, seed)[0] == name for seed in SEEDS) / len(SEEDS)


@mark.parametrize(
    ("cards", "build", "weight"),
    [
        ({"a1": {"rarity": "rare"}}, [], FREQUENCY["rare"]),
        ({"a0": {}, "a1": {}}, ["a0"], 1 + LEAN),
        ({"a1": {"rarity": "rare"}, "a9": {"needs": ("a1",)}}, [], FREQUENCY["rare"] * LAST_KEY),
        ({"a1": {"rarity": "rare"}, "a9": {"needs": ("a1", "a9")}}, [], FREQUENCY["rare"] * FIRST_KEY),
        ({"a1": {}, "a9": {"needs": ("a1",)}, "c0": {}}, ["c0"], LAST_KEY),
        ({"a1": {}, "a9": {"needs": ("a1",)}, "c0": {"stack": 2}}, ["c0", "c0"], 1),
        ({"a1": {}, "a9": {"needs": ("a1",)}, "c9": {"needs": ("c9",)}}, ["c9"], 1),
    ],
)
def test_a_card_is_weighed_by_its_rarity_its_family_and_the_capstone_that_needs_it(cards, build, weight):
    assert share_first(deck(b1={}, **cards), build, "a1") == approx(weight / (weight + 1), abs=0.05)


@mark.parametrize("held", [1, 3, SURE_CAPSTONE])
def test_an_open_capstone_comes_more_often_as_the_build_grows(held):
    content = deck(a0={"stack": held}, a9={"needs": ("a0",)}, b1={})
    assert share_first(content, ["a0"] * held, "a9") == approx((held / SURE_CAPSTONE) ** 2, abs=0.05)


@mark.parametrize(("held", "families"), [(1, {3}), (2, {2, 3})])
def test_an_early_offer_shows_three_families_and_the_wild_card_avoids_the_builds_own(held, families):
    content = deck(a0={"stack": held}, a1={}, a2={}, b1={}, c1={}, d1={})
    offers = [offer(content, "block", ["a0"] * held, seed) for seed in range(100)]
    assert {len({name[0] for name in each}) for each in offers} == families
    assert {each[2][0] for each in offers} == {"b", "c", "d"}


ARMOR = {"traits": Traits(plates=1)}


@mark.parametrize(
    ("cards", "build", "wins"),
    [
        ({"a1": {}}, [], 0.5),
        ({"a1": {"rarity": "uncommon"}}, [], 7 / 9),
        ({"a1": {"rarity": "rare", "drawback": "Some"}}, [], 2 / 9),
        ({"a1": {"needs": ("b1",)}, "b1": {"rarity": "rare"}}, ["b1"] * 3, 1),
        ({"a1": {}}, ["a1"] * 4 + ["b1"] * 3, 0.5),
        ({"a1": {"drawback": "Some"}}, ["a1"] * 2, 7 / 9),
        ({"a1": {"drawback": "Some"}, "a9": {"needs": ("a1", "a9")}}, [], 0.5),
        ({"s1": {"drawback": "Some"}, "b1": {"rarity": "rare"}}, ["s1"], 7 / 9),
        ({"a1": ARMOR, "c0": {}}, ["c0"] * 5, 0.5),
        ({"a1": ARMOR}, ["b1"] * 6, 17 / 18),
        ({"a1": {"traits": Traits(core=1)}}, ["b1"] * 6, 17 / 18),
        ({"a1": {"traits": Traits(regrow=1)}}, ["b1"] * 6, 17 / 18),
        ({"a1": ARMOR, "c0": ARMOR}, ["b1"] * 6 + ["c0"], 0),
    ],
)
def test_an_ai_seat_weighs_rarity_family_keys_sets_armor_and_drawbacks(cards, build, wins):
    content, name = deck(**{"b1": {}} | cards), next(iter(cards))
    chosen = Counter(choose(content, "block", build, (name, "b1"), seed) for seed in SEEDS)
    assert chosen[name] / len(SEEDS) == approx(wins, abs=0.05)


def test_a_reroll_is_spent_and_counted_and_prizes_lapse_when_no_card_is_left():
    content, entrant = deck(a1={}, b1={}), Entrant(hull="block", pilot="p1", rerolls=2, prizes=(Prize(), Prize()))
    pick = next_pick(content, entrant, 0, 1, (), size=1)
    reroll(entrant, pick)
    assert (pick.rerolls, entrant.rerolls, entrant.prizes) == (2, 1, (Prize(rerolled=1, passed=pick.options), Prize()))
    assert (next_pick(content, entrant, 0, 1, ("a1", "b1")), entrant.prizes) == (None, ())
