"""The exact results where two cards meet. `test_pairs.py` looks for losses among all the others."""

import math

from pytest import approx, mark

from game.sim.events import RAM, Charged, Destroyed, Ricochet
from tests.cards.drill import Drill, X, banked_damage, cannon_damage, damage, hits
from tests.cards.test_bank import FLOOR
from tests.cards.test_plate import graze
from tests.scenario import only, shipped


def weaken(target, core):
    target.core, target.plates, target.since_hit = core, [0] * 4, 0


def earnings(events):
    (blow,) = (death.blow for death in only(Destroyed, events))
    return blow.kind, blow.side, blow.weapon, blow.card, blow.bounces, [gain.amount for gain in only(Charged, events)]


@mark.parametrize("card", ["long_shot", "exit_wound", "cushion_bomb"])
@mark.parametrize("facing", [0, 70])
def test_a_second_strike_earns_what_the_banked_shot_would_have(card, facing):
    def kill(card, core):
        drill = Drill(card, FLOOR, heading=20, also=["shrapnel"])
        weaken(drill.target(450, -64, facing), core)
        return earnings(drill.tap("fire", 40)), drill.tally["shrapnel"].times

    assert kill(card, banked_damage(cannon_damage()) + 1) == kill("", 1)


def test_an_exit_wound_keeps_the_better_of_its_two_sides():
    for facing in (0, 180):
        drill = Drill("exit_wound")
        weaken(drill.target(200, 0, facing), cannon_damage() + 1)
        drill.me.dash.wait = 80
        assert (*earnings(drill.tap("fire", 20))[:2], drill.me.dash.wait) == ("rear", "rear", 0)


def test_a_juggernaut_s_blast_finishes_a_ram():
    drill = Drill("ram", also=["juggernaut"])
    weaken(drill.target(120, 0, 90), drill["ram"] * (1 + drill["share"]) + 1)
    assert earnings(drill.tap("dash", 10))[2] == RAM


@mark.parametrize("card", ["long_shot", "exit_wound"])
def test_a_second_strike_takes_its_share_of_the_banked_damage(card):
    drill = Drill(card, FLOOR, heading=20, also=["trick_shot"])
    drill.target(450, -64)
    first, second = hits(drill.tap("fire"))
    assert second.damage == approx(first.damage * drill["share"])


@mark.parametrize("control", ["dash", "laser"])
def test_only_the_gun_makes_a_railgun_wait(control):
    drill = Drill("railgun", also=["dash_burst", "cross_beam"])
    drill.target(850, 30)
    drill.tap(control, 10)
    assert damage(drill.tap("fire", 1), card="railgun") == drill["damage"]


@mark.parametrize("card", ["mirror", "aegis", "slipstream"])
def test_a_returned_shot_gains_from_damage_cards(card):
    def returned(*also):
        drill = Drill(card, also=also)
        drill.target(500, 0)
        drill.enemy_shot(300, 0)
        events = drill.close_call(60) if card == "slipstream" else drill.run(90)
        return next(hit.damage for hit in hits(events) if hit.bounces)

    assert returned("damage") == approx(returned() * (1 + Drill("damage")["damage"]))


def test_a_shot_that_would_glance_does_not_wear_a_mirror():
    drill = Drill("mirror", also=["slope"], heading=-90)
    shot = drill.enemy_shot(-10, -drill.me.box.half_size[0] - 3, 30)
    events = drill.run(3)
    assert (shot.team, hits(events), [gain.source for gain in only(Charged, events)]) == ("blue", [], ["glance"])


def test_a_shield_leaves_a_mirror_and_a_slope_their_work():
    for card, turned in (("", 0), ("slope", 1), ("mirror", 1)):
        drill = Drill(card)
        drill.me.status.shield = 100
        drill.enemy_shot(60, 0)
        events = graze(drill, 30)
        assert (len(only(Ricochet, events)), hits(events)) == (turned, [])


def test_a_short_stun_does_not_keep_off_a_longer_one():
    drill = Drill("bash")
    target = drill.stalled(120, 0, 90, seconds=0)
    target.status.stunned = 30
    drill.tap("dash", 0)
    while not hits(drill.run(1)):
        assert drill.me.dash.left
    assert target.status.stunned == drill["seconds"] * 60
    drill.run(20)
    assert math.cos(target.box.angle) > 0.9


def test_a_dash_that_is_given_back_and_used_at_once_still_ends_the_last():
    drill = Drill("wake")
    drill.hold(5, dash=True)
    drill.me.dash.wait = 0
    drill.tap("dash", 15)
    assert [burn.start[0] > X for burn in drill.world.burns] == [False, True]


def test_a_ram_does_not_cut_a_dash_short():
    def ticks_of_dash(*also):
        drill = Drill("whiplash", also=also)
        drill.target(90, 0)
        drill.tap("dash", 20)
        return drill.tally["whiplash"].times

    assert ticks_of_dash("ram") == ticks_of_dash()


def test_a_share_of_full_speed_follows_the_build():
    drill = Drill("siege_lens", also=["compact"])
    drill.hold(90, thrust=drill["slower"] - 0.01, fire=True)
    assert drill.world.burns


@mark.parametrize("card", ["hornets", "vultures"])
def test_a_kill_by_the_build_counts_as_the_opening_before_it(card):
    drill = Drill(card)
    enemy = drill.stalled(150, 0, 0)
    enemy.plates[2], enemy.core = 1, cannon_damage() * shipped().rules.hits.opening
    (death,) = only(Destroyed, drill.tap("fire"))
    assert (death.blow.card, death.blow.opening, death.blow.by_angle) == (card, True, True)
