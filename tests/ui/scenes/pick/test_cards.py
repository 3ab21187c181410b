import pygame
import pytest
from pygame import FRect

from game.content.builds import has_room
from game.modes.setup import Entrant, Prize, Run, Scorecard, Setup
from game.ui.scenes.pick.card_face import CardFace, Offer
from game.ui.scenes.pick.card_scene import CARD_WIDTH, CARDS, MOST_KEYWORDS_AT_FIRST, SIDE, draw_prospects
from game.ui.widgets.builds.fitted import FittedHull
from tests.ui.driver import clear_round
from tests.ui.scenes.test_layout import text_faults, texts  # noqa: F401


def at_a_pick(game, *builds, rerolls=1, prize=None):
    entrants = [
        Entrant(hull="fighter", pilot=f"p{n}", cards=list(build), rerolls=rerolls, prizes=(prize or Prize(),))
        for n, build in enumerate(builds, 1)
    ]
    run = Run(seed=5, difficulty="normal", entrants=entrants, lives=3, cleared=1, choosing=True, record=Scorecard())
    game.start(Setup(mode="tournament", resume=run))
    match = game.scene.session.match
    game.wait_for("CardScene")
    game.wait(0.6, fps=10)
    return match


REROLLS = {
    "key": lambda game: game.send(pygame.KEYDOWN, key=pygame.K_r, scancode=pygame.KSCAN_R, mod=0),
    "arrows": lambda game: game.tap("down", "enter"),
    "mouse": lambda game: game.click(game.item("Reroll (1)").rect.center),
    "pad": lambda game: game.app.stack.go(
        game.scene.handle(pygame.Event(pygame.CONTROLLERBUTTONDOWN, pad_button=pygame.CONTROLLER_BUTTON_Y))
    ),
}


@pytest.mark.parametrize("way", REROLLS)
def test_a_reroll_deals_other_cards_until_none_is_left(game, way):
    match = at_a_pick(game, [])
    first = match.picks[0].options
    REROLLS[way](game)
    game.wait(0.3, fps=10)
    second = match.picks[0].options
    assert not set(first) & set(second)
    assert [item.offer.card.name for item in game.scene.menu.items] == list(second)
    REROLLS["key"](game)
    game.wait(0.3, fps=10)
    assert (game.screen, match.picks[0].options, match.entrants[0].cards) == ("CardScene", second, [])


@pytest.mark.parametrize(("rerolls", "why"), [(0, "No rerolls left"), (2, "No other cards to reroll for")])
def test_a_pick_that_cannot_be_rerolled_says_why(game, content, texts, rerolls, why):  # noqa: F811
    rares = [card.name for card in content.cards.values() if card.rarity == "rare" and not card.capstone]
    match = at_a_pick(game, rares[2:], rerolls=rerolls, prize=Prize(rarity="rare"))
    assert len(match.picks[0].options) == 2
    assert not text_faults(game, texts)
    assert why in [string for string, _, _ in texts]


def test_a_pick_in_survival_shows_the_lives_left(launch, short):
    game = launch(short)
    clear_round(game, game.fly("fighter:p1", "", mode="survival"))
    assert game.scene.subheading.startswith("Wave 1 cleared")
    assert game.scene.subheading.endswith(f"{short.difficulties['normal'].lives} lives")


def test_a_completed_set_gets_its_fanfare_and_then_the_partner_picks(game):
    match = at_a_pick(game, ["bank", "flint"], [], prize=Prize(family="bank"))
    game.tap("enter")
    game.wait(0.6, fps=10)
    assert (game.screen, len(match.entrants[0].cards)) == ("TriumphScene", 3)
    game.tap("enter")
    game.wait(0.6, fps=10)
    assert game.scene.heading == "Player 2 picks"
    game.tap("enter")
    game.wait(0.6, fps=10)
    assert game.screen == "RouteScene"


def test_an_offer_knows_what_it_leads_to(content):
    capstone = next(card for card in content.cards.values() if card.capstone)
    *held, last = capstone.needs
    assert Offer(content, "fighter", held, last, ()).capstone == (capstone, ())
    locked = [card.name for card in content.cards.values() if last in card.needs]
    assert Offer(content, "fighter", held, last, locked).capstone is None
    assert capstone in Offer(content, "fighter", capstone.needs, capstone.name, ()).triumphs
    assert not Offer(content, "fighter", [], last, ()).triumphs


def test_every_card_shows_its_whole_text_with_nothing_overlapping(game, content, texts):  # noqa: F811
    canvas, faults = game.app.canvas, []
    hull = FittedHull(content, "fighter", [], 1)
    for card in content.cards.values():
        kin = [other.name for other in content.cards.values() if other.family == card.family and other != card]
        for build in ([], kin[:4] + [card.name] * has_room(card, [card.name])):
            offer = Offer(content, "fighter", build, card.name, ())

            def draw(offer=offer):
                CardFace(offer, lambda: None).draw(canvas, FRect(CARDS.topleft, (CARD_WIDTH, CARDS.h)))
                draw_prospects(canvas, content, offer, hull, SIDE, 0)

            game.scene.draw = draw
            faults += text_faults(game, texts)
            shown = " ".join(string for string, _, _ in texts)
            wanted = [card.blurb, card.drawback, offer.capstone.capstone.blurb if offer.capstone else ""]
            faults += [f"{text!r} is cut" for text in wanted if text not in shown]
    assert not faults


def test_a_first_pick_explains_the_hard_words_of_its_card_its_set_bonus_and_its_own_explanations(content):
    for name in (name for name, card in content.cards.items() if not card.capstone):
        offer = Offer(content, "fighter", [], name, ())
        shown = offer.keywords[:MOST_KEYWORDS_AT_FIRST]
        bonus = offer.set.coming.blurb if offer.set and offer.set.coming else ""
        text = " ".join([offer.card.blurb, bonus, *(keyword.meaning for keyword in shown)]).lower()
        text = text.replace("unaimed, so it barely marks armor", "")  # There the word explains itself.
        for word in ("unaimed", "stripped", "stalled"):
            assert word not in text or any(word in keyword.words for keyword in shown), (name, word)
