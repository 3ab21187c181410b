from collections import Counter

from game.content.builds import family_counts
from game.modes.draft import choose, next_pick, offer
from game.modes.setup import Entrant, Prize


def offers(content, build=(), hull="fighter", count=200, **more):
    return [[content.cards[name] for name in offer(content, hull, build, seed, **more)] for seed in range(count)]


def chase(content, family, seed, picks):
    """Takes a capstone, else a card that one needs, else any of the family, and never rerolls."""
    keys = {name for card in content.cards.values() if card.family == family for name in card.needs}
    build = []
    for pick in range(picks):
        cards = [content.cards[name] for name in offer(content, "fighter", build, seed * 100 + pick)]
        best = max(cards, key=lambda c: (c.family == family, c.capstone, c.name in keys and c.name not in build))
        if best.capstone and best.family == family:
            return True
        build.append(best.name)
    return False


def test_a_drafter_that_chases_a_family_holds_its_capstone_by_round_9(content):
    """With one pick after each of eight rounds, which is the fewest that a run gives."""
    families = list(content.families)
    assert sum(chase(content, families[seed % len(families)], seed, picks=8) for seed in range(1000)) >= 700


def test_an_offer_follows_from_its_seed(content):
    assert offers(content, count=20) == offers(content, count=20)
    assert len({tuple(cards) for cards in offers(content, count=20)}) > 15


def test_offers_lean_toward_the_build_and_keep_a_wild_card(content):
    drawn = offers(content, ["flint", "bank"])
    assert Counter(card.family for cards in drawn for card in cards).most_common(1)[0][0] == "bank"
    assert all(len(set(cards)) == 3 and cards[-1].family != "bank" for cards in drawn)


def test_a_hull_that_is_made_for_a_family_draws_it(content):
    assert Counter(cards[0].family for cards in offers(content, hull="shepherd")).most_common(1)[0][0] == "escort"


def test_rarer_cards_come_less_often_and_at_most_one_is_a_percentage(content):
    drawn = offers(content)
    rarities = Counter(card.rarity for cards in drawn for card in cards)
    assert [rarity for rarity, _ in rarities.most_common()] == ["common", "uncommon", "rare"]
    assert {sum(not card.geometric for card in cards) for cards in drawn} == {0, 1}


def test_a_capstone_is_offered_only_once_its_cards_are_held_and_then_surely_in_a_rare_pick(content):
    first, second = content.cards["comet"].needs
    assert not any(card.capstone for cards in offers(content, [first], rarity="rare") for card in cards)
    assert {cards[0].name for cards in offers(content, [first, second], rarity="rare")} == {"comet"}


def test_an_offer_keeps_to_a_family_or_a_rarity_and_leaves_out_locked_cards(content):
    assert {card.family for cards in offers(content, family="beam") for card in cards} == {"beam"}
    assert {card.rarity for cards in offers(content, rarity="rare") for card in cards} == {"rare"}
    assert "bank" not in {card.name for cards in offers(content, ["seek"], locked={"bank"}) for card in cards}


def test_a_card_is_offered_until_its_stack_is_full(content):
    everything = [card.name for card in content.cards.values() for _ in range(card.stack)]
    assert offer(content, "fighter", everything, 0) == ()
    everything.remove("pierce")
    assert offer(content, "fighter", everything, 0) == ("pierce",)


def pick_for(content, prize, open_cards):
    entrant = Entrant(hull="fighter", pilot="p1", rerolls=2, prizes=(prize,))
    return next_pick(content, entrant, 0, 1, content.cards.keys() - set(open_cards))


def test_a_prize_with_few_cards_left_offers_only_those_and_no_reroll(content):
    pick = pick_for(content, Prize(family="bank", reason="Bank family"), ["bank", "pierce", "damage", "plates"])
    assert (pick.options, pick.rerolls, pick.reason) == (("bank",), 0, "Bank family")


def test_a_prize_with_no_card_left_says_so_and_offers_any(content):
    pick = pick_for(content, Prize(family="bank", reason="Bank family"), ["pierce", "homing", "fan", "shrapnel"])
    assert (len(pick.options), pick.rerolls) == (3, 2)
    assert pick.reason == "Bank family: those have run out, so take any card"


def test_a_prize_forces_no_card_with_a_price(content):
    pick = pick_for(content, Prize(rarity="rare"), ["dreadnought", "pierce", "fan"])
    assert set(pick.options) == {"dreadnought", "pierce", "fan"}


def test_an_ai_seat_builds_a_family_with_a_capstone_and_some_armor(content):
    sensible = 0
    for seed in range(50):
        build = []
        for pick in range(seed * 100, seed * 100 + 14):
            build.append(choose(content, "fighter", build, offer(content, "fighter", build, pick), pick))
        cards = [content.cards[name] for name in build]
        armored = any(card.traits.plates > 0 or card.traits.core > 0 or card.traits.regrow for card in cards)
        sensible += max(family_counts(content, build).values()) >= 6 and any(c.capstone for c in cards) and armored
    assert sensible >= 35


def test_the_wild_card_leans_toward_a_capstone_across_two_families(content):
    held, wanted = content.cards["heliograph"].needs

    def wild_cards(**more):
        return Counter(cards[-1].name for cards in offers(content, [held], count=400, **more))

    assert wild_cards()[wanted] > 2 * wild_cards(locked={"heliograph"})[wanted] > 0


def test_the_wild_card_stops_leaning_once_such_a_capstone_is_open(content):
    held, wanted = content.cards["heliograph"].needs
    build = [held, *content.cards["chaff"].needs]

    def wild_cards(**more):
        return Counter(cards[-1].name for cards in offers(content, build, count=400, **more))

    assert wild_cards(locked={"chaff"})[wanted] > 2 * wild_cards()[wanted]


def test_no_card_is_in_half_of_an_ai_seat_s_builds(content):
    held, runs = Counter(), 100
    for seed in range(runs):
        build = []
        for pick in range(18):
            draw = seed * 100 + pick
            options = offer(content, "fighter", build, draw, rarity="rare" if pick % 5 == 4 else None)
            build.append(choose(content, "fighter", build, options, draw))
        held.update(set(build))
    assert max(held.values()) < runs / 2
