import math

import pytest
from pytest import approx

from game.collision import Box
from game.collision.shapes import moved
from game.sim.combat.firing import CROWD_OF_SHOTS
from game.sim.command import MOST_LATE
from game.sim.events import Absorbed, CoverBroke, Destroyed, Fired, PlateBroke, Ricochet, Struck
from game.view.forecast import aim_lines
from tests.scenario import Scene, only, wall


@pytest.mark.parametrize(
    ("angle", "side", "hits"), [(180, "front", 8), (90, "right", 6), (0, "rear", 4), (-90, "left", 6)]
)
def test_a_fighter_falls_to_so_many_hits_on_each_side(angle, side, hits):
    scene = Scene()
    shooter, target = scene.player(300, 400), scene.unit(600, 400, angle)
    events = scene.run(200, shooter, fire=True)
    assert [hit.side for hit in only(Struck, events)] == [side] * hits
    assert [broke.side for broke in only(PlateBroke, events)] == [side]
    assert [death.unit for death in only(Destroyed, events)] == [target.id]


def test_what_the_plate_cannot_absorb_reaches_the_core():
    scene = Scene()
    target = scene.unit(600, 400)
    scene.shot(570, 400, damage=25)
    (hit,) = only(Struck, scene.run(1))
    assert (hit.damage, hit.core_damage, hit.point) == (25, 15, approx((576, 400)))
    assert (target.plates, target.core) == ([50, 30, 0, 30], 15)


def test_plates_regrow_after_four_seconds_and_the_core_does_not():
    scene = Scene()
    target = scene.unit(600, 400)
    scene.shot(570, 400, damage=25)
    scene.run(239)
    assert target.plates[2] == 0
    scene.run(300)
    assert (target.plates[2], target.core) == (10, 15)


def test_holding_fire_gives_five_shots_a_second():
    scene = Scene()
    assert len(only(Fired, scene.run(120, scene.player(300, 400), fire=True))) == 10


@pytest.mark.parametrize("order", [(500, 560), (560, 500)])
def test_of_two_targets_in_line_only_the_nearer_is_hit(order):
    scene = Scene()
    ids = {x: scene.unit(x, 400).id for x in order}
    scene.shot(400, 400, travel=300)
    assert [hit.target for hit in only(Struck, scene.run(3))] == [ids[500]]


def test_a_shot_that_crosses_two_edges_does_damage_once():
    scene = Scene()
    scene.unit(500, 400)
    scene.shot(400, 400, travel=200)
    assert [hit.damage for hit in only(Struck, scene.run(3))] == [10]


@pytest.mark.parametrize(("life", "hits"), [(1, 0), (2, 1)])
def test_a_shot_is_tested_on_the_last_tick_of_its_life(life, hits):
    scene = Scene()
    scene.unit(500, 400)
    scene.shot(450, 400, life=life)
    assert len(only(Struck, scene.run(5))) == hits


def test_a_shot_meets_a_target_that_crosses_its_path_within_the_tick():
    scene = Scene()
    gnat = scene.unit(500, 389, hull="gnat")
    gnat.vy, gnat.dash.left = 22 * 60, 5
    scene.shot(480, 400, travel=40)
    assert [hit.target for hit in only(Struck, scene.run(1))] == [gnat.id]


def test_an_ally_does_not_shield_an_enemy_behind_it():
    scene = Scene()
    scene.player(500, 400)
    enemy = scene.unit(560, 400)
    scene.shot(400, 400, travel=300)
    assert [hit.target for hit in only(Struck, scene.run(1))] == [enemy.id]


@pytest.mark.parametrize(("angle", "glances"), [(14, True), (16, False)])
def test_a_shot_glances_off_an_intact_plate_under_15_degrees(angle, glances):
    scene = Scene()
    scene.unit(500, 400)
    scene.shot(490, 380, angle)
    events = scene.run(10)
    assert (len(only(Ricochet, events)), len(only(Struck, events))) == ((1, 0) if glances else (0, 1))


def test_nothing_glances_off_a_stripped_edge():
    scene = Scene()
    target = scene.unit(500, 400)
    target.plates[3], target.since_hit = 0, 0
    scene.shot(490, 380, 10)
    assert [hit.core_damage for hit in only(Struck, scene.run(10))] == [10]


@pytest.mark.parametrize(("angle", "kind", "bounces"), [(34, "solid", 1), (36, "solid", 0), (90, "mirror", 1)])
def test_a_shot_leaves_a_wall_under_35_degrees_and_a_mirror_at_any(angle, kind, bounces):
    scene = Scene(wall(700, 420, 800, 20, kind=kind))
    scene.shot(500, 400, angle)
    assert [event.angle for event in only(Ricochet, scene.run(5))] == [approx(-math.radians(angle))] * bounces


def test_a_shot_ricochets_only_once():
    scene = Scene(wall(700, 420, 900, 20), wall(700, 360, 900, 20))
    scene.shot(400, 400, 20)
    assert [type(event) for event in scene.run(40)] == [Ricochet, Absorbed]


def test_a_bounce_loses_no_distance():
    scene = Scene(wall(505, 400, 2, 200, kind="mirror"))
    shot = scene.shot(500, 400)
    scene.run(1)
    assert shot.x == approx(493, abs=0.05)


@pytest.mark.parametrize("tilt", range(0, 360, 11))
def test_a_bounced_shot_never_hits_the_box_that_it_is_leaving(tilt):
    scene = Scene()
    scene.unit(500, 400, tilt)
    cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    scene.shot(500 - 15 * cos + 20 * sin, 400 - 15 * sin - 20 * cos, tilt + 8)
    events = scene.run(8)
    assert (len(only(Ricochet, events)), only(Struck, events)) == (1, [])


def test_a_muzzle_through_a_thin_wall_does_not_shoot_through_it():
    scene = Scene(wall(520, 400, 2, 300))
    shooter = scene.player(400, 400)
    scene.unit(600, 400)
    shooter.box = Box((500, 400), shooter.box.half_size)
    events = scene.run(1, shooter, fire=True) + scene.run(20)
    assert (only(Struck, events), len(only(Absorbed, events))) == ([], 1)


@pytest.mark.parametrize(
    ("walls", "start", "angle"),
    [
        ((wall(500, 350, 40, 100), wall(500, 450, 40, 100)), (400, 400), 0),
        ((wall(550, 350, 100, 100), wall(450, 450, 100, 100)), (420, 320), 45),
        ((wall(500, 50, 40, 100),), (400, 0.011), 0),
    ],
    ids=["seam", "shared corner", "along the border"],
)
def test_walls_that_touch_are_sealed(walls, start, angle):
    scene = Scene(*walls)
    scene.shot(*start, angle)
    (absorbed,) = scene.run(30)
    assert absorbed.point[0] < 500.1


def test_two_killing_shots_in_one_tick_make_one_death():
    scene = Scene()
    scene.unit(500, 400, hull="gnat")
    scene.shot(480, 400)
    scene.shot(515, 400, 180)
    events = scene.run(1)
    assert [(death.bounty, death.blow.side) for death in only(Destroyed, events)] == [(40, "front")]
    assert len(only(Struck, events)) == 1


def test_cover_breaks_and_then_lets_shots_through():
    scene = Scene(wall(500, 400, 30, 100, kind="cover", strength=20))
    shooter, _ = scene.player(300, 400), scene.unit(700, 400)
    kinds = [type(e) for e in scene.run(55, shooter, fire=True) if isinstance(e, Absorbed | CoverBroke | Struck)]
    assert kinds == [Absorbed, Absorbed, CoverBroke, Struck]


def test_a_shield_stops_shots():
    scene = Scene()
    scene.unit(500, 400).status.shield = 60
    scene.shot(470, 400)
    events = scene.run(2)
    assert (only(Struck, events), [event.by_shield for event in only(Absorbed, events)]) == ([], [True])


@pytest.mark.parametrize("angle", [-25, -10, 0, 20, 60, 130, 200])
def test_the_aim_line_is_where_the_shot_goes(angle):
    scene = Scene(wall(700, 250, 500, 20), wall(300, 600, 300, 20, kind="mirror", angle=20))
    shooter = scene.player(400, 400, angle)
    predicted = aim_lines(scene.world, shooter)[0].path[1:]
    events = scene.run(1, shooter, fire=True) + scene.run(110)
    actual = [event.point for event in only(Ricochet | Absorbed, events)]
    assert actual[: len(predicted)] == [approx(point, abs=0.05) for point in predicted]


@pytest.mark.parametrize(("direct_from", "killer"), [(485, "direct"), (477.5, "banked")])
def test_the_kill_goes_to_the_shot_that_arrives_first_bounced_or_not(direct_from, killer):
    scene = Scene(wall(500, 300, 300, 20, kind="mirror"))
    gnat = scene.unit(500, 332, hull="gnat")
    gnat.box = Box((500, 332), (12, 10))
    scene.shot(500, 311, -90).weapon = "banked"  # It meets the mirror at once, and the gnat at 0.87 of the tick.
    scene.shot(direct_from, 332, travel=11).weapon = "direct"  # At 0.27, or at 0.95.
    assert [death.blow.weapon for death in only(Destroyed, scene.run(1))] == [killer]


def test_a_piercing_shot_s_second_hit_waits_its_turn():
    scene = Scene()
    scene.unit(420, 400)
    scene.unit(600, 400, hull="gnat")
    scene.shot(390, 400, travel=220, pierce=1).weapon = "piercing"
    scene.shot(600, 380, 90, travel=30).weapon = "direct"
    assert [death.blow.weapon for death in only(Destroyed, scene.run(1))] == ["direct"]


def test_a_shot_that_was_stopped_flies_no_further():
    scene = Scene()
    scene.unit(400, 400)
    scene.shot(370, 400, life=0)
    assert not only(Struck, scene.run(1))
    assert not scene.world.shots


def test_shots_that_were_stopped_leave_room_for_copies_in_the_same_tick():
    scene = Scene(wall(700, 420, 1000, 20, kind="mirror"))
    player = scene.player(100, 100, cards=["split"])
    for _ in range(CROWD_OF_SHOTS):
        scene.shot(700, 100, life=0)
    shot = scene.shot(700, 405, 45)
    shot.owner, shot.effects = player.id, player.effects
    scene.run(1)
    assert len(scene.world.shots) == 3


@pytest.mark.parametrize(("late", "start"), [(0, 0), (2, 2), (1000, MOST_LATE), (-3, 0)])
def test_a_late_pilot_s_shot_is_where_an_earlier_one_would_be_and_no_other_shot_is_hurried(late, start):
    prompt, delayed = Scene(), Scene()
    other = delayed.shot(300, 100)
    prompt.run(1 + start, prompt.player(300, 400), fire=True)
    delayed.run(1, delayed.player(300, 400), fire=True, late=late)
    expected, shot = prompt.world.shots[0], delayed.world.shots[1]
    assert (shot.x, shot.life, other.x) == (expected.x, expected.life, 315)


def test_a_shot_that_catches_up_hits_once_and_passes_no_wall():
    for walls, hits in (((), 1), ((wall(345, 400, 4, 200),), 0)):
        scene = Scene(*walls)
        shooter, _ = scene.player(300, 400), scene.unit(385, 400)
        assert len(only(Struck, scene.run(1, shooter, fire=True, late=MOST_LATE))) == hits
        assert not scene.world.shots


def test_a_shot_that_catches_up_does_not_hit_where_a_hull_was():
    scene = Scene()
    shooter, target = scene.player(300, 400), scene.unit(385, 400)
    target.box = moved(target.box, (385, 440), 0)
    assert not only(Struck, scene.run(1, shooter, fire=True, late=MOST_LATE))
