"""A unit has only the optional records that it needs, on either side, and its spec is read from flat keys."""

from pathlib import Path

import pytest

from game.content.specs import UnitSpec
from game.files.errors import DataError
from game.files.schema import convert
from game.sim.parts.assembly import parts_of
from tests.scenario import Scene

TABLE = {"title": "Block", "look": "scout", "length": 40, "width": 40, "core": 100, "speed": 0, "turn_rate": 90}


def test_a_plain_enemy_has_no_optional_record():
    scene = Scene()
    scout = scene.unit(400, 400, hull="scout")
    scene.run(5)
    assert (scout.holder, scout.joint, scout.course, scout.card_state) == (None, None, None, None)
    assert (scout.body_id, scout.is_hazard, scout.has_pilot, scout.is_boss) == (scout.id, False, True, False)


def test_a_part_belongs_to_the_body_of_its_boss():
    scene = Scene()
    boss = scene.unit(760, 390, hull="warden")
    scene.run(1)
    assert (boss.is_boss, boss.holds_parts, boss.is_part) == (True, True, False)
    assert {(part.body_id, part.is_part, part.has_pilot) for part in parts_of(scene.world, boss)} == {
        (boss.id, True, False)
    }


@pytest.mark.parametrize("team", ["blue", "red"])
def test_cards_work_on_either_side(team):
    scene = Scene()
    hull = scene.unit(400, 400, team=team, cards=["wingman", "dash_mine"])
    scene.run(30, hull, dash=True)
    assert {(device.spec.name, device.owner) for device in scene.world.devices} == {
        ("wingman", hull.id),
        ("mine", hull.id),
    }


def test_flat_keys_are_gathered_into_groups():
    spec = convert(Path("units.toml"), TABLE | {"Dash Speed": 500, "boss": True, "range": 90}, UnitSpec)
    assert (spec.dash.speed, spec.dash.time, spec.role.boss, spec.ai.range) == (500, 0.16, True, 90)


@pytest.mark.parametrize(
    ("keys", "message"),
    [({"dash_speed": -1}, r"block\.dash_speed: must be a number"), ({"role": {"boss": True}}, 'unknown key "role"')],
)
def test_a_file_knows_nothing_of_the_groups(keys, message):
    with pytest.raises(DataError, match=message):
        convert(Path("units.toml"), TABLE | keys, UnitSpec, "block")
