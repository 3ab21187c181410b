"""Triggers, conditions and actions; who is credited; and the bounds that no build can pass."""

import msgspec
import pytest
from msgspec.structs import replace

from game.content.constants import MAX_SHOTS
from game.content.specs import CardSpec
from game.content.specs.effects import Conditions
from game.sim.combat.cards.effects import CONDITIONS, EFFECTS_A_TICK
from game.sim.combat.firing import CROWD_OF_SHOTS
from game.sim.combat.triggers import LONGEST_CHAIN
from game.sim.events import Destroyed, Fired, Struck
from game.sim.spawning.units import apply_blueprint, blueprint_of
from tests.scenario import Scene, only, wall

RING = {"action": "burst", "weapon": "shrapnel", "shots": 4}


def holding(scene, player, effect, *others):
    """Give the player a card named "trial" with this effect, and these shipped ones."""
    content = scene.world.content
    card = msgspec.convert({"name": "trial", "title": "", "blurb": "", "icon": "", "effects": [effect]}, CardSpec)
    cards = [card, *(content.cards[name] for name in others)]
    apply_blueprint(content, player, blueprint_of(player.spec, "blue", "idle", cards=cards))
    return player


def test_every_condition_that_can_be_written_has_its_rule():
    assert set(CONDITIONS) == set(Conditions.__struct_fields__)


@pytest.mark.parametrize("wanted", ["shot", "beam", "ram"])
@pytest.mark.parametrize(("means", "control"), [("shot", "fire"), ("beam", "laser"), ("ram", "dash")])
def test_a_kill_knows_what_it_was_by(wanted, means, control):
    scene = Scene()
    player = holding(scene, scene.player(300, 400), {"on": "kill", "if": {"by": wanted}, "do": [RING]}, "ram")
    player.laser.charges = 1
    scene.unit(400, 400, hull="gnat")
    assert only(Destroyed, scene.run(1, player, **{control: True}) + scene.run(8))
    assert len(scene.world.shots) == (4 if means == wanted else 0)


def test_a_second_copy_of_a_card_makes_one_denser_ring():
    scene = Scene()
    player = scene.player(300, 400, cards=["shrapnel", "shrapnel"])
    scene.unit(400, 400, hull="gnat")
    scene.run(9, player, fire=True)
    assert len({(round(shot.dx, 3), round(shot.dy, 3)) for shot in scene.world.shots}) == 12


def test_a_returned_shot_takes_the_effects_of_the_mirror_s_owner():
    scene = Scene()
    player = scene.player(300, 400, cards=["split"])
    scene.unit(500, 400, 180, "shieldbearer")
    scene.run(1, player, fire=True)
    scene.run(14)
    assert [shot.team for shot in scene.world.shots] == ["red"]


def test_a_hull_s_own_effects_work_with_no_card(content):
    scene = Scene()
    player = scene.player(300, 400)
    hull = replace(player.spec, cards=replace(player.spec.cards, effects=content.cards["dash_burst"].effects))
    apply_blueprint(content, player, blueprint_of(hull, "blue", "idle"))
    assert [fired.shots for fired in only(Fired, scene.run(5, player, dash=True))] == [12]


@pytest.mark.parametrize(
    ("card", "controls", "place"),
    [
        ("rear_gun", {"fire": True}, (200, 400)),
        ("cross_beam", {"laser": True}, (300, 200)),
        ("dash_burst", {"dash": True}, (245, 400)),
    ],
)
def test_damage_is_credited_to_the_card_that_dealt_it(card, controls, place):
    scene = Scene()
    player = scene.player(300, 400, cards=[card])
    scene.unit(*place)
    assert {hit.card for hit in only(Struck, scene.run(20, player, **controls))} == {card}


def test_a_split_shot_stays_the_hull_s_own_and_its_copies_are_the_card_s():
    scene = Scene(wall(400, 400, 20, 700))
    player = scene.player(300, 400, cards=["bank", "split"])
    for y in (350, 463):
        scene.unit(225, y, 90, "gunship")
    hits = only(Struck, scene.run(1, player, fire=True) + scene.run(30))
    assert sorted(hit.card for hit in hits) == ["", "split", "split"]


def test_a_chain_of_effects_ends():
    scene = Scene()
    player = holding(scene, scene.player(100, 400), {"on": "kill", "do": [RING | {"shots": 1}]})
    for place in range(LONGEST_CHAIN + 5):
        scene.unit(200 + 60 * place, 400, hull="gnat")
    assert len(only(Destroyed, scene.run(1, player, fire=True) + scene.run(120))) == 1 + LONGEST_CHAIN


def test_only_so_many_effects_run_in_a_tick():
    scene = Scene(wall(400, 400, 20, 700, kind="mirror"))
    player = holding(scene, scene.player(100, 400), {"on": "bounce", "do": [{"action": "boost", "gain": 1}]})
    for _ in range(EFFECTS_A_TICK + 20):
        shot = scene.shot(380, 400)
        shot.owner, shot.effects = player.id, player.effects
    scene.run(1)
    assert sum(bool(shot.boosts) for shot in scene.world.shots) == EFFECTS_A_TICK


def test_a_runaway_build_is_held_to_a_count_of_shots_that_leaves_room_for_guns():
    scene = Scene(wall(330, 400, 20, 700, kind="mirror"), wall(470, 400, 20, 700, kind="mirror"))
    runaway = {"on": "bounce", "do": [{"action": "split", "copies": 6}, RING | {"shots": 36}]}
    player, enemy = holding(scene, scene.player(400, 400), runaway), scene.unit(1000, 400)
    while len(scene.world.shots) < CROWD_OF_SHOTS:
        assert scene.world.tick < 30
        scene.run(1, player, fire=True)
    assert len(only(Fired, scene.run(1, enemy, fire=True))) == 1
    assert len(scene.world.shots) < CROWD_OF_SHOTS + 5


def test_guns_fire_nothing_at_the_limit_of_shots():
    scene = Scene()
    player = scene.player(300, 400, hull="bulwark")
    for _ in range(MAX_SHOTS - 2):
        scene.shot(700, 100)
    assert [fired.shots for fired in only(Fired, scene.run(1, player, fire=True))] == [2]
    assert len(scene.world.shots) == MAX_SHOTS
