import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.specs.missions import MissionUnit
from game.content.specs.orders import Order
from game.content.specs.units import HullCards
from game.modes.setup import Seat, SetupError
from game.modes.tactics.setup import BattleSetup, mission_setup
from game.pilots.controller import Answer
from game.play.battle_save import resume
from game.play.loop import Loop
from game.play.match import Match
from game.play.progress import Progress
from game.sim.state import hash_state
from game.storage import disk
from game.storage.store import Store
from game.storage.tactics import SavedBattle
from tests.modes.tactics.battles import mission_match, play_solution, play_turn
from tests.scenario import match_of, shipped

SAMPLES = Path(__file__).with_name("samples")
SAMPLE = SAMPLES / "tactics-1" / "tactics.json"
OURS, THEIRS = (SavedBattle(mission="flank", seed=seed) for seed in (1, 2))


def following(folder, match):
    return Progress(Store(folder), match, may_replace_run=False)


def saved_in(sample, folder):
    shutil.copy(sample, folder / "tactics.json")
    return Store(folder).tactics.battle


def continued(saved, content=None):
    content = content or shipped()
    return Match(content, resume(content, saved).setup)


def with_mission(name, **changes):
    missions = shipped().missions
    return replace(shipped(), missions=missions | {name: replace(missions[name], **changes)})


def assert_each_turn_continues_exactly(folder, match, turns):
    """Every turn is played twice: in the unbroken battle, and from the file as the turn before left it."""
    progress = following(folder, match)
    play_turn(match, turns[0](match), progress)
    for orders in turns[1:]:
        if match.outcome:
            break
        saved = Store(folder).tactics.battle
        assert (saved.turn, saved.turns) == (match.mode.turn, ())
        again = continued(saved, match.mode.content)
        play_turn(again, orders(match))
        play_turn(match, orders(match), progress)
        assert hash_state(again.world) == hash_state(match.world)
        for name in ("turn", "standing", "rosters", "medals"):
            assert getattr(again.mode, name) == getattr(match.mode, name)
        assert (again.outcome and again.outcome.winner) == (match.outcome and match.outcome.winner)


def attack(match):
    action = ("fire", "dash", "laser")[match.mode.turn % 3]
    return dict.fromkeys(match.mode.standing, Order(course=30, pace=1, target=-1, action=action))


@pytest.mark.parametrize("name", ["bait", "convoy", "last-stand", "glass-house", "bastion"])
def test_a_continued_mission_plays_on_as_if_unbroken(tmp_path, name):
    def solved(match):
        return dict(zip(match.mode.squad_of(1), solution[match.mode.turn - 1], strict=True))

    solution = shipped().missions[name].solution
    assert_each_turn_continues_exactly(tmp_path, mission_match(name), [solved] * len(solution))


@pytest.mark.parametrize(
    ("red", "arena"),
    [
        ("fighter:rookie", "mill"),
        ("carrier:rookie,minelayer:rookie,mender:rookie", "bunkers"),
        ("serpent:rookie", "open"),
        ("warden:rookie", "turbine"),
        ("fighter:rookie", "core"),
        ("fighter:rookie", "eclipse"),
    ],
)
def test_a_continued_free_battle_plays_on_as_if_unbroken(tmp_path, red, arena):
    match = match_of("tactics", "gunship:p1,bulwark:p1", red, arena, seed=5)
    assert_each_turn_continues_exactly(tmp_path, match, [attack] * 5)


def test_an_arrival_that_is_blocked_lands_where_it_would_have_in_the_unbroken_battle(tmp_path):
    here = (800.0, 400.0)
    red = tuple(MissionUnit(hull="hulk", at=here, turn=turn) for turn in (2, 3, 4, 5))
    mission = replace(shipped().missions["contact"], walls=(), blue=(MissionUnit(hull="fighter", at=here),), red=red)
    match = Match(replace(shipped(), missions={"contact": mission}), mission_setup(mission))
    assert_each_turn_continues_exactly(tmp_path, match, [lambda match: {}] * 4)
    assert Store(tmp_path).tactics.battle.position.draws


def test_the_closing_boundary_and_a_second_person_are_saved(tmp_path):
    match = match_of("tactics", "fighter:p1", "fighter:p2", "open")
    hold = [lambda match: dict.fromkeys(match.mode.standing, Order(action="hold"))]
    assert_each_turn_continues_exactly(tmp_path, match, hold * 14)
    assert Store(tmp_path).tactics.battle.position.boundary


@pytest.mark.parametrize("family", ["escort", "dash", "bank"])
def test_a_modded_hull_with_effects_and_escorts_plays_on_as_if_unbroken(tmp_path, family):
    cards = [card for card in shipped().cards.values() if card.family == family]
    hull = replace(
        shipped().units["fighter"],
        cards=HullCards(
            effects=tuple(effect for card in cards for effect in card.effects),
            devices=tuple(device for card in cards for device in card.devices),
        ),
    )
    content = replace(shipped(), units=shipped().units | {"fighter": hull})
    setup = BattleSetup(blue=(Seat("fighter", "p1"),), red=(Seat("gunship", "p2"),) * 3)
    assert_each_turn_continues_exactly(tmp_path, Match(content, setup), [attack] * 5)


def test_a_saved_position_outlives_a_change_of_rules_and_of_its_mission(tmp_path):
    match = mission_match("flank")
    play_solution(match, slice(2), following(tmp_path, match))
    content = with_mission("flank", walls=(), red=(MissionUnit(hull="gunship", at=(100, 100)),))
    hulls = {name: replace(hull, speed=hull.speed / 2) for name, hull in content.units.items()}
    again = continued(Store(tmp_path).tactics.battle, replace(content, units=hulls))
    assert again.mode.position() == match.mode.position()
    assert again.world.arena == match.world.arena
    assert again.world.units[0].spec.speed == match.world.units[0].spec.speed / 2


def test_what_the_rules_of_the_day_do_not_allow_is_cut_down_to_fit(tmp_path):
    saved = saved_in(SAMPLES / "tactics-2" / "free.json", tmp_path)
    units = tuple(replace(unit, core=9000.0, plates=(9000.0,) * 4, turn_held=9000) for unit in saved.position.units)
    match = continued(replace(saved, position=replace(saved.position, units=units)))
    assert all((unit.core, tuple(unit.plates)) == (unit.full_core, unit.full_plates) for unit in match.world.units)
    play_turn(match, attack(match))


def test_a_turn_that_has_begun_to_play_is_not_taken_back_by_killing_the_game(tmp_path):
    match = match_of("tactics", "gunship:p1", "fighter:rookie", "mill", seed=5)
    loop = Loop(match, progress=following(tmp_path, match))
    loop.tick({1: Answer(attack(match))})
    loop.tick()
    again = continued(Store(tmp_path).tactics.battle)
    list(loop.play_out())
    assert again.mode.turn == 2
    assert again.mode.position() == match.mode.position()


def test_a_last_turn_that_was_broken_off_is_played_to_its_end_with_no_new_orders(tmp_path):
    match = mission_match("bank")
    loop = Loop(match, progress=following(tmp_path, match))
    loop.tick({1: Answer(dict(enumerate(match.mode.mission.spec.solution[0], 1)))})
    loop.tick()
    again = continued(Store(tmp_path).tactics.battle)
    assert not again.picks
    list(Loop(again, progress=following(tmp_path, again)).play_out())
    saved = Store(tmp_path).tactics
    assert (again.outcome.winner, saved.battle, saved.medals) == ("blue", None, {"bank": again.mode.medals})


def test_the_sample_of_version_1_opens_whole_and_its_battle_goes_on(tmp_path):
    saved = saved_in(SAMPLE, tmp_path)
    assert Store(tmp_path).tactics.medals == {"contact": ("won", "par", "feat"), "bank": ("won", "par")}
    assert saved.turns[0][0] == (1, Order(course=315, pace=4, bend=1, facing=350, action="hold"))
    assert not resume(shipped(), saved).differs
    Store(tmp_path).save_tactics(saved, {"flank": ("won",)})
    assert continued(Store(tmp_path).tactics.battle).mode.turn == 2


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("tactics-1/battles/*.json")), ids=lambda path: path.stem)
def test_a_battle_of_version_1_goes_on_at_its_turn(tmp_path, sample):
    match = continued(saved_in(sample, tmp_path))
    assert match.mode.turn == len(json.loads(sample.read_text())["battle"]["turns"]) + 1
    assert match.picks
    assert match.mode.squad_of(1)


@pytest.mark.parametrize(
    "change",
    [
        {"limit": 1},
        {"red": (MissionUnit(hull="hulk", at=(1500, 50), core=1),), "goal": "survive", "limit": 2},
        {"red": (MissionUnit(hull="gunship", at=(800, 400)),) * 3},
        {"blue": (MissionUnit(hull="fighter", at=(100, 100)), MissionUnit(hull="fighter", at=(100, 300)))},
    ],
)
def test_a_battle_of_version_1_whose_mission_has_changed_goes_on_at_its_turn_and_says_so(tmp_path, change):
    content = with_mission("flank", **change)
    setup, differs = resume(content, saved_in(SAMPLES / "tactics-1/battles/flank.json", tmp_path))
    match = Match(content, setup)
    assert (match.mode.turn, differs, match.outcome) == (3, True, None)
    play_turn(match)


def test_a_battle_of_version_1_that_leaves_other_cores_says_so(tmp_path):
    assert resume(shipped(), replace(saved_in(SAMPLE, tmp_path), cores=(1, 1))).differs


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("tactics-2/*.json")), ids=lambda path: path.stem)
def test_a_battle_of_version_2_goes_on_where_it_stood(tmp_path, sample):
    position = json.loads(sample.read_text())["battle"]["position"]
    match = continued(saved_in(sample, tmp_path))
    assert (match.mode.turn, len(match.world.shots)) == (position["turn"], len(position["shots"]))
    assert [list(unit.box.center) for unit in match.world.units] == [unit["place"] for unit in position["units"]]
    play_turn(match)


def test_a_win_saves_its_medals_and_ends_the_saved_battle(tmp_path):
    match = mission_match("contact")
    play_solution(match, progress=following(tmp_path, match))
    saved = Store(tmp_path).tactics
    assert (saved.medals, saved.battle) == ({"contact": ("won", "par", "feat")}, None)


def test_a_mission_of_one_turn_leaves_the_saved_battle_alone(tmp_path):
    Store(tmp_path).save_tactics(OURS, {})
    match = mission_match("bank")
    play_solution(match, progress=following(tmp_path, match))
    assert Store(tmp_path).tactics.battle == OURS


def test_a_battle_that_cannot_go_on_says_why(tmp_path):
    saved = saved_in(SAMPLES / "tactics-2" / "free.json", tmp_path)
    with pytest.raises(SetupError, match="no mission 'gone'"):
        resume(shipped(), replace(saved, mission="gone"))
    first, *others = saved.position.units
    units = replace(first, blueprint=replace(first.blueprint, hull="zeppelin")), *others
    with pytest.raises(SetupError, match="no hull 'zeppelin'"):
        resume(shipped(), replace(saved, position=replace(saved.position, units=units)))


def test_two_copies_add_their_medals_up_and_lose_neither_battle(tmp_path):
    ours, theirs = Store(tmp_path), Store(tmp_path)
    theirs.save_tactics(THEIRS, {"bank": ("won", "par")})
    ours.save_tactics(None, {"bank": ("won", "feat")})
    assert Store(tmp_path).tactics.battle == THEIRS
    ours.save_tactics(OURS, {})
    saved = Store(tmp_path).tactics
    assert (set(saved.medals["bank"]), saved.battle) == ({"won", "par", "feat"}, OURS)
    (tmp_path / "tactics.other.json").replace(tmp_path / "tactics.json")
    assert Store(tmp_path).tactics.battle == THEIRS


def test_medals_won_on_a_full_disk_are_saved_once_there_is_room(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    store = Store(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(disk.os, "fsync", full)
        store.save_tactics(None, {"bank": ("won",)})
    assert "Cannot save" in store.take_notices()[0]
    store.save_tactics(OURS, {})
    assert Store(tmp_path).tactics.medals == {"bank": ("won",)}


@pytest.mark.parametrize(
    ("text", "kept_as"), [('{"medals": 7}', "tactics.damaged-1.json"), ('{"version": 9}', "tactics.json")]
)
def test_a_damaged_or_newer_file_is_kept(tmp_path, text, kept_as):
    (tmp_path / "tactics.json").write_text(text)
    store = Store(tmp_path)
    store.save_tactics(OURS, {})
    assert store.take_notices()
    assert (tmp_path / kept_as).read_text() == text
