"""The roster as data: what a mod can do to it, and the errors that it gets."""

import pytest

from game.content.constants import ticks
from game.files.errors import DataError
from game.modes.rivals.duelists import champion_of, rival_blueprint
from game.storage.mods import load_mods
from tests.content.modding import NEWCOMER, write_mod
from tests.scenario import match_of, play


@pytest.fixture
def load(tmp_path):
    return lambda text, file="rivals.toml": load_mods([write_mod(tmp_path / "mod", {file: text})])


def test_no_two_rivals_share_a_habit_a_look_or_an_emblem(content):
    rivals = content.rivals.values()
    assert len({rival.habit.kind for rival in rivals}) == len(rivals) >= 12
    assert len({content.looks[rival.look].body for rival in rivals}) == len(rivals)
    assert len({content.icons[rival.emblem] for rival in rivals}) == len(rivals)
    assert [rival.name for rival in rivals if content.looks[rival.look].tint != rival.tint] == []


def test_a_mod_adds_a_rival_and_tunes_a_habit(load, content):
    modded = load(NEWCOMER + "[southpaw]\nhabit = { stall = 5 }\n")
    assert rival_blueprint(modded, modded.rivals["tock"], ["wake"], 0).spec.title == "Tock"
    assert rival_blueprint(modded, modded.rivals["southpaw"], [], 0).spec.ai.recovery == 5
    assert modded.rivals["southpaw"].habit.kind == content.rivals["southpaw"].habit.kind


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"fighter"', '"gnat"', "tock.hull"),
        ('"dash"', '"dsah"', "tock.family"),
        ('"unknown"', '"clock"', "tock.emblem"),
        ('"orbit"', '"dance"', "tock.habit.kind"),
        ('"Tock"', '"southpaw"', "already the call sign of southpaw"),
        ('"Tick."', f'"{"Tick. " * 20}"', "tock.lines.entrance"),
        ("[tock]", "[champion]", "has a meaning of its own"),
    ],
)
def test_a_mistake_is_named(load, old, new, said):
    with pytest.raises(DataError, match=said):
        load(NEWCOMER.replace(old, new))


def test_a_mod_must_leave_enough_rivals_for_a_bracket(load, content):
    with pytest.raises(DataError, match="has 6 rivals, and a bracket needs 7"):
        load(f"remove = {list(content.rivals)[6:]}")


def test_a_grudge_moves_armor_and_adds_none(content):
    plain, braced = (
        rival_blueprint(content, content.rivals["southpaw"], [], 0, armored=side).spec.plates for side in (None, "rear")
    )
    assert braced.rear > plain.rear
    assert braced.front + braced.left + braced.right + braced.rear == pytest.approx(
        plain.front + plain.left + plain.right + plain.rear
    )


def test_the_champion_takes_a_habit_that_suits_its_build(content):
    champion = champion_of(content, "bulwark", ["bank", "bounce", "wake"])
    assert (champion.hull, champion.family, champion.title) == ("bulwark", "bank", content.duels.champion.title)


def test_a_rival_can_ask_for_more_pickups(content):
    match, drops = match_of("duel", "fighter:idle", rivals=("magpie",)), []
    match.world.units[0].status.shield = 10_000
    for _ in range(2):
        play(match, until=lambda match: match.world.pickups, limit=ticks(20))
        drops.append(match.world.tick)
        match.world.pickups.clear()
    first, second = drops
    assert second - first == ticks(content.rivals["magpie"].drop_every) != ticks(content.rules.pickups.drop_every)


def test_a_champion_borrows_a_habit_but_no_bonus_to_firepower(content):
    champion = champion_of(content, "interceptor", ["pierce"])
    model = next(rival for rival in content.rivals.values() if rival.habit == champion.habit)
    assert champion.traits.ram == model.traits.ram > 0
    assert champion.traits.damage == content.duels.champion.traits.damage < model.traits.damage
