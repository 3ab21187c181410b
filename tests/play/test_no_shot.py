import pytest
from msgspec.structs import replace

from game.content.specs.arenas import WallSpec
from game.content.specs.missions import MissionUnit
from game.content.specs.orders import Order
from game.play.preview import Preview, why_no_shot
from tests.modes.tactics.battles import mission_match
from tests.scenario import shipped

WALL = WallSpec(center=(345, 230), size=(40, 200))


@pytest.mark.parametrize(
    ("hull", "angle", "walls", "order", "reason"),
    [
        ("fighter", 0, (), Order(target=2), ""),
        ("fighter", 180, (), Order(action="hold"), ""),
        ("fighter", 180, (), Order(target=2), "it tracks too slowly to take aim"),
        ("sentry", 180, (), Order(facing=0), "it is still turning to its facing"),
        ("picket", 100, (), Order(action="laser"), "it has no laser"),
        ("fighter", 0, (), Order(action="laser"), "its laser has no charge"),
        ("fighter", 0, (WALL,), Order(), "its gun is against a wall"),
        ("lancer", 0, (), Order(), "it has only a laser"),
        ("lure", 0, (), Order(), "it has no gun"),
    ],
)
def test_an_order_to_fire_that_yields_no_shot_has_a_reason(hull, angle, walls, order, reason):
    blue = (MissionUnit(hull=hull, at=(300, 230), angle=angle),)
    match = mission_match(replace(shipped().missions["contact"], blue=blue, walls=walls))
    assert why_no_shot(Preview(match, {1: order}).finish(), match.world.unit(1)) == reason
