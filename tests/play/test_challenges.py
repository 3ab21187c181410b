"""Challenges, judged from events alone."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from msgspec import convert
from msgspec.structs import replace

from game.content.loading import load_content
from game.content.sent import kinds_sent
from game.content.specs.challenges import ChallengeSpec
from game.content.specs.rounds import ParkingSpec
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.modes.scoring import Scorer
from game.modes.setup import Scorecard
from game.play.career.challenges import ChallengeTracker, StatReader
from game.play.career.unlocks import enemies, is_won, locked_cards, locked_hulls, with_mods_seen
from game.sim import events as ev
from game.storage.profile import Profile
from game.storage.store import Store
from tests.content.modding import stamps
from tests.scenario import Scene

SAMPLES = Path(__file__).with_name("samples")
ME, WINGMAN, FOE, HERE = 1, 2, 3, (0.0, 0.0)
HIT = ev.Struck(ME, "red", FOE, "cannon", "front", 10.0, 10.0, HERE, HERE, HERE, 0.0, 1.0)
WOUND = replace(HIT, unit=FOE, team="blue", target=ME)
DASH = ev.Dashed(ME, "blue", HERE, 0.0)


def kill(hull="scout", **blow):
    return ev.Destroyed(FOE, "red", hull, HERE, replace(HIT, **blow))


def cleared(number):
    return ev.RoundCleared(number, "")


def reached(content, *seconds, before=0, run=(), **keys):
    """How far a challenge comes, with one event or None in each second."""
    challenge = convert({"name": "it", "title": "", "task": "", "lesson": "", "goal": 99} | keys, ChallengeSpec)
    tracker, reader = ChallengeTracker([challenge], {"it": before}), StatReader(content, *run)
    scene, scorer = Scene(), Scorer(content, Scorecard())
    assert scene.player(100, 100).id == ME
    arrivals = [ev.Spawned(ME, "blue", "fighter", "p2", HERE), ev.Spawned(WINGMAN, "blue", "fighter", "ace", HERE)]
    for second, event in enumerate([*arrivals, *seconds]):
        scorer.update(scene.world, [event])
        tracker.follow(second * 60, reader.gains_in(second * 60, [event], flawless=not scorer.wounded))
        if isinstance(event, ev.RoundCleared):  # A mode scores each round afresh.
            scorer = Scorer(content, Scorecard())
    return tracker.counts["it"].reached


@pytest.mark.parametrize(
    ("only", "counts", "does_not"),
    [
        ({}, kill(), kill(unit=WINGMAN)),
        ({}, kill(), kill("mine")),
        ({"enemy": ["sniper"]}, kill("sniper"), kill()),
        ({"plated": True}, kill(), kill(plated=False)),
        ({"side": ["left", "right"]}, kill(side="left"), kill(side="rear")),
        ({"bounces": 2}, kill(bounces=3), kill(bounces=1)),
        ({"opening": True}, kill(opening=True), kill(side="rear")),
        ({"by": "shot"}, kill(), kill(weapon=ev.RAM)),
        ({"by": "ram"}, kill(weapon=ev.RAM), kill()),
        (
            {"by": "laser"},
            kill(weapon="twin_laser", beam=True),
            kill(unit=9, weapon="twin_laser", beam=True, kind="bait"),
        ),
        ({"by": "bait"}, kill(unit=9, beam=True, kind="bait"), kill(beam=True)),
        ({"of_boss": True}, kill("warden_pod"), kill()),
    ],
)
def test_a_kill_counts_only_on_the_challenge_s_terms(content, only, counts, does_not):
    assert [reached(content, event, count="kill", only=only) for event in (counts, does_not)] == [1, 0]


@pytest.mark.parametrize("weapon", [ev.BLAST, ev.LIGHTNING, ev.BLADE, ev.RAY, ev.REND])
def test_what_a_card_strikes_with_is_a_kill_but_no_shot_laser_or_ram(content, weapon):
    event = kill(weapon=weapon, beam=weapon == ev.RAY)
    counts = [reached(content, event, count="kill", only={"by": by}) for by in (None, "shot", "laser", "ram")]
    assert counts == [1, 0, 0, 0]


def test_a_dash_counts_for_so_long(content):
    assert reached(content, kill(), DASH, kill(), kill(), kill(), count="kill", only={"after_dash": 2}) == 2


@pytest.mark.parametrize(("within", "expected"), [(None, 7), ("round", 4), (2, 3)])
def test_a_total_grows_and_a_try_only_beats_the_best(content, within, expected):
    events = [kill(), cleared(1), None, kill(), kill(), kill(), kill(), cleared(2)]
    assert reached(content, *events, count="kill", within=within, before=2) == expected


def test_a_flawless_round_is_one_with_no_wound_since_the_last(content):
    events = [cleared(1), WOUND, cleared(2), replace(WOUND, core_damage=0), cleared(3)]
    assert reached(content, *events, count="round", only={"flawless": True, "from_round": 2}) == 1


def test_glances_charges_and_damage_are_counted(content):
    glance, charge = ev.Ricochet(FOE, "red", HERE, 0.0, True), ev.Charged(ME, HERE, "rear", 2.0, 2)
    events = [glance, replace(glance, off_plate=False), replace(glance, team="blue"), charge, HIT, WOUND]
    assert [reached(content, *events, count=stat) for stat in ("glance", "charge", "damage")] == [1, 2, 10]


def test_only_a_person_s_close_calls_count(content):
    calls = [ev.CloseCall(unit, "blue", HERE) for unit in (ME, WINGMAN, ME)]
    assert reached(content, *calls, count="close_call") == 2


@pytest.mark.parametrize(
    ("cleared", "tier", "winner", "counts"), [(7, 2, "blue", 1), (7, 2, "red", 0), (3, 2, "blue", 0), (7, 1, "blue", 0)]
)
def test_a_duel_counts_if_it_is_won_late_enough_even_in_a_continued_run(content, cleared, tier, winner, counts):
    ended, only = ev.DuelEnded("southpaw", winner), {"from_round": 8, "from_tier": 2}
    assert reached(content, ended, run=(cleared, tier), count="rival", only=only) == counts


def test_no_challenge_and_no_empty_place_in_the_collection_waits_for_an_enemy_that_never_comes(content):
    sent, listed = kinds_sent(content), {spec.name for spec in enemies(content, Profile())}
    assert {name for challenge in content.challenges.values() for name in challenge.only.enemy} <= sent
    assert {"scout", "courier", "warden"} <= listed <= sent - {"watcher", "augur"}
    assert content.units["watcher"] in enemies(content, Profile(seen_units=["watcher"]))


def test_an_enemy_that_only_a_mod_sends_is_listed_as_met(content):
    acts = (replace(content.acts[0], guests=("augur",)), *content.acts[1:])
    modded = replace(content, mod_stamps=stamps("old"), acts=acts, pace=replace(content.pace, parking=ParkingSpec()))
    profile = with_mods_seen(modded, Profile())
    assert set(profile.seen_units) == {"augur", "watcher"} < {spec.name for spec in enemies(modded, profile)}


@pytest.mark.parametrize("which", ["new", "after_a_win"])
def test_a_profile_of_an_earlier_release_keeps_every_card_hull_and_challenge(content, tmp_path, which):
    """The release c1e30bf wrote profile.json in one winning run. unlocks.json lists what it showed as open or won."""
    had = json.loads((SAMPLES / "unlocks.json").read_text("utf-8"))[which]
    if which == "after_a_win":
        shutil.copy(SAMPLES / "profile.json", tmp_path)
    profile = Store(tmp_path).profile
    assert set(had["cards"]) <= content.cards.keys() - locked_cards(content, profile).keys()
    assert set(had["hulls"]) <= content.units.keys() - locked_hulls(content, profile).keys()
    assert {name for name, each in content.challenges.items() if is_won(each, profile)} == set(had["challenges"])


def test_a_new_profile_has_two_rares_of_each_family_besides_capstones(content):
    locked = locked_cards(content, Profile())
    rares = [card for card in content.cards.values() if card.rarity == "rare" and not card.capstone]
    open_rares = Counter(card.family for card in rares if card.name not in locked)
    assert min(open_rares[family] for family in content.families) >= 2


def test_a_new_profile_has_most_cards_and_a_capstone_of_each_family(content):
    locked, cards = locked_cards(content, Profile()).keys(), content.cards.values()
    assert len(content.challenges) >= 20
    assert len(locked) < len(cards) / 3
    within_reach = {card.family for card in cards if card.capstone and not locked & {card.name, *card.needs}}
    assert within_reach == set(content.families)
    assert "fighter" not in locked_hulls(content, Profile())


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('card = "pierse"', "pierce"),
        ('hull = "warden"', "unknown hull"),
        ("", "either a `card` or a `hull`"),
        ('hull = "gunship"', "the same as"),
        ('card = "pierce"\nonly = { flawless = true }', "does not apply"),
    ],
)
def test_a_faulty_challenge_is_refused_with_its_cause(tmp_path, keys, cause):
    folder = shutil.copytree(ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("sound"))
    with (folder / "challenges.toml").open("a", encoding="utf-8") as file:
        file.write(f'[mine]\ntitle = "T"\ntask = "T"\nlesson = "L"\ncount = "kill"\n{keys}')
    with pytest.raises(DataError, match=f"challenges.toml.*mine.*{cause}"):
        load_content(folder)
