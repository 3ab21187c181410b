import shutil

import pytest
from msgspec.structs import replace

from game.content.loading import load_content
from game.content.specs.orders import Order
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.play.preview import Preview
from game.play.sandbox import prompt_for
from tests.modes.tactics.battles import mission_match, play_solution, play_turn
from tests.modes.tactics.habits import Habit, play
from tests.scenario import destroy, shipped


@pytest.mark.parametrize("name", shipped().missions)
def test_the_stored_solution_wins_every_medal(name):
    """If a change of the rules breaks one, `solve NAME` finds another."""
    match = mission_match(name)
    play_solution(match)
    assert match.mode.medals == shipped().missions[name].medals


def test_there_are_twelve_and_the_first_three_teach():
    assert [bool(mission.prompts) for mission in shipped().missions.values()] == [True] * 3 + [False] * 9


def test_the_parts_of_a_boss_are_there_to_aim_at_in_the_first_plan():
    units = mission_match("bastion").mode.world.units
    assert [unit.spec.name for unit in units if unit.team == "red"] == ["bastion", "bastion_turret", "bastion_turret"]


def test_a_slow_win_earns_no_medal_for_par():
    match = mission_match("contact")
    play_turn(match)
    play_solution(match)
    assert match.mode.medals == ("won", "feat")


def test_a_mine_need_not_be_destroyed_to_win():
    mission = shipped().missions["contact"]
    match = mission_match(replace(mission, red=(*mission.red, replace(mission.red[0], hull="mine", at=(1400, 80)))))
    play_solution(match)
    assert match.outcome.winner == "blue"


@pytest.mark.parametrize("feat", ["untouched", "no_losses"])
@pytest.mark.parametrize(("hull", "earned"), [("mine", True), ("scout", False)])
def test_losing_a_mine_of_your_own_spoils_no_medal(feat, hull, earned):
    mission = shipped().missions["contact"]
    spare = replace(mission.blue[0], hull=hull, at=(100, 80), pilot="idle")
    match = mission_match(replace(mission, blue=(*mission.blue, spare), feat=feat))
    destroy(match, match.world.unit(2))
    play_turn(match)
    assert match.world.unit(2) is None
    assert ("feat" in match.mode.mission.medals(turns=1)) == earned


def test_a_hit_spoils_the_medal_for_taking_none():
    mission = shipped().missions["bank"]
    tracking = replace(mission.red[1], at=(460, 330), order=Order(target=1))
    match = mission_match(replace(mission, red=(mission.red[0], tracking)))
    play_solution(match)
    assert match.mode.medals == ("won", "par")


@pytest.mark.parametrize(("name", "cause"), [("bank", "Out of turns"), ("flank", "squad"), ("convoy", "protect")])
def test_doing_nothing_loses(name, cause):
    match = mission_match(name)
    while not match.outcome:
        play_turn(match)
    assert (match.outcome.winner, match.mode.medals) == ("red", ())
    assert cause in match.outcome.detail


@pytest.mark.parametrize("paces", [(4, 4, 4), (4, 4, 0), (4, 0, 4)])
def test_the_convoy_does_not_win_by_flying_straight_on(paces):
    match = mission_match("convoy")
    squad = zip(match.mode.squad_of(1), paces, strict=True)
    play_turn(match, {unit: replace(match.mode.standing[unit], pace=pace) for unit, pace in squad})
    while not match.outcome:
        play_turn(match)
    assert match.mode.medals == ()


def test_the_sentrys_front_plate_cannot_be_worn_down_from_a_corner():
    match = mission_match("flank")
    play_turn(match, {1: Order(course=315, pace=4, target=2)})
    while not match.outcome:
        play_turn(match)
    assert match.mode.medals == ()


def test_lasting_to_the_limit_wins_a_stand():
    match = mission_match(replace(shipped().missions["last-stand"], goal="survive", limit=1))
    play_turn(match)
    assert match.outcome.winner == "blue"


@pytest.mark.parametrize(
    ("order", "radius", "winner"),
    [(Order(), 110, "blue"), (Order(), 10, "red"), (Order(course=90, pace=1), 300, "red")],
)
def test_a_ring_is_held_by_standing_still_in_it(order, radius, winner):
    mission = shipped().missions["last-stand"]
    match = mission_match(replace(mission, limit=1, walls=(), zone=replace(mission.zone, radius=radius)))
    play_turn(match, {1: order, 2: order})
    assert match.outcome.winner == winner


@pytest.mark.parametrize(
    ("name", "habit"),
    [
        ("bait", Habit("once", 225, bend=-1, tracks=False)),
        ("last-stand", Habit("once", 90, bend=1)),
        ("last-stand", Habit("relative", 90)),
        ("last-stand", Habit("always", pace=0)),
        ("glass-house", Habit("relative", 0)),
        ("even-odds", Habit("relative", 300)),
        ("bastion", Habit("relative", 15)),
        ("bastion", Habit("relative", 45, pace=3)),
    ],
)
def test_circling_charging_and_orbiting_do_not_win(name, habit):
    """habits.py tries many more."""
    assert play(name, habit).mode.medals == ()


def test_each_prompt_gives_way_when_the_player_has_done_what_it_asks():
    match = mission_match("contact")

    def prompt(**order):
        return prompt_for(match.mode, Preview(match, {1: Order(**{"action": "hold"} | order)}).finish(), 1)

    shown = [prompt(), prompt(pace=2), prompt(pace=4, course=315)]
    play_turn(match, {1: Order(pace=4, course=315, action="hold")})
    shown += [prompt(), prompt(target=2), prompt(target=2, action="fire", course=180, pace=4)]
    shown += [prompt(target=2, action="fire")]
    assert shown == [each.text for each in shipped().missions["contact"].prompts]


def test_a_mission_that_names_an_unknown_hull_is_refused_with_its_place(tmp_path):
    shutil.copytree(ASSETS, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("sound"))
    text = (ASSETS / "missions/01-contact.toml").read_text("utf-8")
    (tmp_path / "missions/01-typo.toml").write_text(text.replace('"hulk"', '"hulc"'), "utf-8")
    with pytest.raises(DataError, match=r"01-typo.toml.*red\[0\].hull.*hulk"):
        load_content(tmp_path)
