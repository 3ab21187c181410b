"""What the screens are told about a card."""

import re

from msgspec.structs import replace

from game.view.card_looks import attachments_of
from game.view.cards import capstone_progress, changes, combines_with, keywords_in, set_progress
from tests.cards.drill import Drill, damage
from tests.scenario import Scene


def test_the_numbers_follow_the_hull_and_the_build(content):
    for hull, build in (("fighter", []), ("bulwark", ["plates"])):
        (change,) = changes(content, hull, build, "plates")
        before, after = (Scene().player(300, 300, 0, hull, cards).plates[0] for cards in (build, [*build, "plates"]))
        assert change == ("Front plate", f"{before:.0f}", f"{after:.0f}", True)


def test_a_gun_that_points_astern_is_not_counted_with_those_ahead(content):
    (change,) = changes(content, "fighter", (), "rear_gun")
    assert change == ("Other guns", "0", "50 dmg/s", True)


def test_every_rate_says_what_it_counts(content):
    figures = [change.after for name in content.cards for change in changes(content, "fighter", [], name)]
    assert not [figure for figure in figures if re.search(r"\d/s", figure)]


def test_a_card_s_own_damage_is_what_it_would_deal_in_this_build(content):
    drill = Drill("tracer", also=["sabot", "overload"])
    drill.target(200, 0)
    (change,) = changes(content, "fighter", ["sabot", "overload"], "tracer")
    assert float(change.after) == round(damage(drill.tap("fire"), card="tracer")) > drill["damage"]


def test_a_price_shows_as_a_change_for_the_worse(content):
    for card in content.cards.values():
        worse = [change for change in changes(content, "fighter", [], card.name) if not change.better]
        assert bool(worse) == bool(card.drawback), card.name


def test_every_card_that_has_an_amount_shows_it(content):
    assert [name for name in content.cards if not changes(content, "fighter", [], name)] == ["hit_and_run", "mirror"]


def test_a_second_copy_doubles_a_card_s_own_number(content):
    ((_, before, after, _),) = changes(content, "fighter", ["thunderclap"], "thunderclap")
    assert float(after) == 2 * float(before) > 0


def test_a_card_combines_with_what_sets_it_off_across_families(content):
    partners = combines_with(content, ["ram", "dash_rate", "flint"], "wake")
    assert [card.name for card in partners] == ["dash_rate"]
    assert [card.name for card in combines_with(content, ["wingman", "core"], "pierce")] == ["wingman"]


def test_progress_toward_sets_and_capstones(content):
    build = ["wake", "bank", "wake", "compact"]
    dash, bank = set_progress(content, build)
    assert (dash.held, [bonus.name for bonus in dash.earned], dash.coming.name) == (3, ["dash_3"], "dash_6")
    assert (bank.held, bank.earned) == (1, ())
    begun = capstone_progress(content, build, locked={"gun_wall", "solar_sail", "chaff"})
    assert [(progress.capstone.name, progress.missing) for progress in begun] == [("comet", ("dash_burst",))]


def test_keywords_come_once_each_in_the_order_of_the_text(content):
    card = replace(content.cards["riposte"], blurb="Each glance off your plates fires a ray. Shots glance more.")
    assert [keyword.name for keyword in keywords_in(content, card)] == ["glance", "plate", "ray"]


def test_a_hull_shows_its_guns_plates_and_capstones():
    attachments = attachments_of(
        Scene().player(300, 300, cards=["rear_gun", "plates", "slope", "skewer", "comet"]).blueprint.cards
    )
    assert [(attachment.kind, attachment.angle) for attachment in attachments] == [
        ("gun", 180),
        ("plate", 0),
        ("slab", 0),
        ("lance", 0),
        ("capstone", 0),
    ]
