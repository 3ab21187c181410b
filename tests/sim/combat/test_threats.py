"""Cards in a rival's hands: all that they do is announced and looks hostile, and no build ends a duel at once."""

import math
from typing import get_args

import pytest

from game.content.constants import DT, ticks
from game.content.specs import effects
from game.content.specs.rivals import HOSTILE
from game.modes.rivals.duelists import player_traits, rival_blueprint
from game.sim.combat.cards.actions.context import ActionContext, strike_from
from game.sim.combat.cards.threats import NOTICE, announce_or_perform
from game.sim.combat.stalls import ticks_open
from game.sim.command import Command
from game.sim.events import BLAST, LIGHTNING, RAM, RAY, Fired, Flared, Struck
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.unit import OWN, Cause
from game.sim.world import Trigger
from game.view.card_looks import attachments_of, leading_color, shot_looks
from game.view.forecast import aim_lines, warnings
from game.view.tells import muzzles_of
from tests.scenario import Scene, only, shipped, wall

CARDS = shipped().cards


def duelists(cards=(), rival="ditto", stage=0, apart=200):
    """A rival that faces the rear of a player."""
    scene, content = Scene(wall(700, 470, 600, 20, kind="mirror")), shipped()
    other = spawn(scene.world, rival_blueprint(content, content.rivals[rival], cards, stage), (600, 390), 0.0)
    own = blueprint_of(content.units["fighter"], "blue", "idle", player_traits(content, stage))
    return scene, other, spawn(scene.world, own, (600 + apart, 390), 0.0)


@pytest.mark.parametrize("card", CARDS)
def test_a_card_strikes_only_after_a_warning_and_in_the_colour_of_a_threat(card):
    scene, rival, player = duelists([*CARDS[card].needs, card], apart=130)
    world, rival.laser.charges, warned_for = scene.world, 1, 0
    for tick in range(ticks(3.5)):
        if tick % 20 == 0:
            scene.shot(560, 420, -60)
        controls = Command(slide=-float(tick == 60), dash=tick == 60, fire=True, laser=tick == 100)
        devices = [device for device in world.devices if device.spec.fuse or device.spec.tether]
        events = scene.step({rival.id: controls})
        for hit in only(Struck, events):
            is_instant = hit.beam or hit.weapon in (BLAST, LIGHTNING, RAY, RAM)
            if hit.target == player.id and is_instant and not devices:  # A mine or a tether is its own warning.
                assert warned_for >= ticks(NOTICE) - 1, hit
        warned_for += bool(warnings(world, rival))
        causes = [each.cause for each in (*world.devices, *world.burns)]
        assert {each.color for each in (*causes, *only(Flared, events))} <= {HOSTILE}
        assert not any(shot_looks(world))
    attachments = attachments_of(rival.blueprint.cards)
    assert ({each.color for each in attachments}, leading_color(attachments)) == ({HOSTILE}, "")


def test_every_kind_of_action_is_announced_or_known_to_be_harmless():
    """The harmless ones make shots, add to a hit that has landed, or help the hull. A new kind must choose."""
    harmless = {"fire", "burst", "split", "boost", "rend", "wipe", "restore"}
    used = {type(action): action for card in CARDS.values() for effect in card.effects for action in effect.actions}
    assert set(used) == set(get_args(effects.CardAction))
    for kind, action in used.items():
        if kind.__struct_config__.tag not in harmless:
            scene, rival, _ = duelists(apart=60)
            trigger = Trigger("tick", rival, OWN, rival.box.center, 0.0)
            announce_or_perform(action, ActionContext(scene.world, rival, trigger, OWN))
            assert (len(scene.world.threats), scene.world.events[2:], scene.world.burns) == (1, [], []), kind


@pytest.mark.parametrize(("slide", "is_hit"), [(0.0, True), (-1.0, False)])
def test_a_marked_ray_strikes_the_mark_and_not_a_player_who_has_left_it(slide, is_hit):
    scene, rival, player = duelists()
    trigger = Trigger("tick", rival, OWN, rival.box.center, 0.0)
    announce_or_perform(effects.Ray(damage=10, aim="enemy"), ActionContext(scene.world, rival, trigger, OWN))
    (mark,) = warnings(scene.world, rival)
    assert mark.wedges and mark.path[-1][1] == pytest.approx(390)
    assert bool(only(Struck, scene.run(ticks(NOTICE) + 1, player, slide=slide))) == is_hit


def test_a_volley_begins_with_a_glow_and_goes_on_without_one():
    scene, rival, _ = duelists()
    assert not only(Fired, scene.run(ticks(0.3), rival, fire=True))
    assert muzzles_of(rival)
    assert len(only(Fired, scene.run(ticks(0.8), rival, fire=True))) >= 3


@pytest.mark.parametrize(("slide", "stalls"), [(0.0, False), (-1.0, True)])
def test_a_laser_that_misses_stalls_a_rival_and_a_cannon_does_not(slide, stalls):
    scene, rival, player = duelists()
    scene.run(ticks(1), player, slide=slide)
    scene.run(ticks(1), rival, fire=True)
    assert not rival.status.stall
    scene.world.shots.clear()  # A late one could take a bar, and shield the player from the laser.
    player.status.shield, rival.laser.charges = 0, 1
    scene.run(ticks(shipped().duels.laser.warning + 0.5), rival, laser=True)
    assert bool(rival.status.stall) == stalls


def test_a_rival_rams_only_with_an_announced_charge():
    scene, rival, _ = duelists(["ram"])
    assert not only(Struck, scene.run(ticks(0.5), rival, thrust=1.0, dash=True))
    scene, rival, _ = duelists(["ram"])
    assert not only(Struck, scene.run(ticks(shipped().duels.charge_warning) - 1, rival, dash=True))
    assert [warning.kind for warning in warnings(scene.world, rival)] == ["ram"]
    assert only(Struck, scene.run(ticks(0.4)))[0].weapon == RAM


@pytest.mark.parametrize("stage", range(3))
@pytest.mark.parametrize("victim", [1, 2], ids=["rival", "player"])
def test_no_blow_however_hard_kills_an_unhurt_duelist_in_under_a_second_and_a_half(stage, victim):
    scene, *both = duelists(stage=stage)
    target, attacker = both[victim - 1], both[2 - victim]
    scene.run(1)
    for tick in range(ticks(20)):
        for _ in range(3):
            strike_from(scene.world, attacker, target, (0, 390), "cannon", 1e9, OWN)
        if target.core <= 0:
            assert tick * DT >= 1.5
            return
        scene.run(1)
    pytest.fail("it cannot be destroyed at all")


def test_a_bare_side_of_a_duelist_takes_only_a_share_of_unaimed_damage():
    scene, rival, player = duelists()
    player.plates = [0.0] * 4
    strike_from(scene.world, rival, player, (0, 390), BLAST, 10, Cause(aimed=False))
    assert math.isclose(player.full_core - player.core, 10 * (1 + rival.traits.damage) * shipped().rules.hits.unaimed)


def test_the_turn_gives_a_rival_fresh_plates_and_a_second_wind():
    scene, rival, _ = duelists()
    scene.run(1)
    rival.core, rival.plates = rival.full_core / 2, [0.0] * 4
    scene.run(1)
    assert (rival.phase, tuple(rival.plates)) == (1, rival.full_plates)
    assert rival.laser.charges and rival.status.overdrive


@pytest.mark.parametrize("mirror", [False, True])
def test_a_rival_s_cannon_does_not_end_its_stall_even_on_a_mirror_plate(mirror):
    scene, rival, _ = duelists(apart=500)
    scene.player(600, 200, cards=["mirror"] * mirror)
    rival.status.stall = 100
    scene.shot(680, 200, 180, team="red").owner = rival.id
    assert only(Struck, scene.run(10))
    assert ticks_open(rival) == 90


def test_the_aim_line_does_not_claim_that_a_shot_returned_by_a_rival_wakes_it():
    scene, rival, _ = duelists(["mirror"], apart=-300)
    player = scene.player(750, 390, 180)
    rival.status.stall = 100
    assert not aim_lines(scene.world, player)[0].wakes
    events = scene.run(1, player, fire=True) + scene.run(39)
    assert player.id in {hit.target for hit in only(Struck, events)}
    assert ticks_open(rival) == 60
