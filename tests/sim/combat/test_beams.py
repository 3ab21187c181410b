import math

import pytest
from msgspec.structs import replace
from pytest import approx

from game.collision import segments_intersect
from game.collision.shapes import moved
from game.sim.combat.beams import beam_arms, burn_beams, emitter_of, obstacles_of
from game.sim.events import Destroyed, Fired, PickedUp, Struck, Warned
from game.sim.spawning.pickups import drop
from game.sim.vectors import ahead, between
from game.view.forecast import warnings
from tests.scenario import Scene, only, wall

MIDDLE = (760, 390)


def burnt(events, weapon="gunship_laser"):
    return {hit.target for hit in only(Struck, events) if hit.weapon == weapon}


def fire_laser(scene, gunship, **controls):
    return scene.run(1, gunship, fire=True) + scene.run(115, gunship, **controls)


@pytest.mark.parametrize("heading", [0, 45, 89, 90, 91, 180, 269, 270, 271, 333])
def test_the_gunship_laser_hits_ahead_and_never_behind(heading):
    scene = Scene()
    gunship = scene.player(*MIDDLE, heading, "gunship")
    in_front = scene.unit(*ahead(MIDDLE, math.radians(heading), 300))
    scene.unit(*ahead(MIDDLE, math.radians(heading), -100))
    assert burnt(fire_laser(scene, gunship)) == {in_front.id}


def test_the_gunship_warns_for_0_7_seconds_and_burns_for_1_2():
    scene = Scene()
    gunship = scene.player(300, 400, 0, "gunship")
    scene.unit(900, 400, 180, "gunship")
    ticks = [scene.run(1, gunship, fire=tick == 0) for tick in range(130)]
    assert [tick for tick, events in enumerate(ticks) if only(Warned, events)] == [0]
    assert [tick for tick, events in enumerate(ticks) if burnt(events)] == list(range(42, 114))
    assert [tick for tick, events in enumerate(ticks) for e in only(Fired, events) if not e.shots] == [42]


def test_a_fighter_survives_about_0_6_seconds_of_it_in_front():
    scene = Scene()
    gunship = scene.player(300, 400, 0, "gunship")
    gunship.guns.pop(1)
    scene.unit(900, 400, 180)
    assert len(only(Struck, fire_laser(scene, gunship))) == 35


def test_it_burns_every_unit_in_its_path_allies_too_and_stops_at_a_wall():
    scene = Scene(wall(900, 400, 2, 200))
    gunship = scene.player(300, 400, 0, "gunship")
    ally, enemy, _ = scene.player(500, 400), scene.unit(700, 400), scene.unit(930, 400)
    assert burnt(fire_laser(scene, gunship)) == {ally.id, enemy.id}


def test_a_mirror_turns_it_but_never_on_its_owner():
    scene = Scene(wall(800, 400, 200, 10, angle=45, kind="mirror"), wall(795, 700, 200, 10, kind="mirror"))
    gunship = scene.player(300, 400, 0, "gunship")
    round_the_corner = scene.unit(795, 600)
    assert burnt(fire_laser(scene, gunship)) == {round_the_corner.id}


def flash(scene, player):
    """Who is burnt by one tick of the power-up."""
    player.laser.charges = 1
    return burnt(scene.run(1, player, laser=True), "twin_laser")


@pytest.mark.parametrize("kind", ["solid", "mirror", "cover"])
@pytest.mark.parametrize("cards", [0, 1, 2])
def test_a_beam_that_slants_into_a_thin_wall_spares_the_hull_behind_it(kind, cards):
    scene = Scene(wall(700, 400, 600, 2, kind=kind))
    player = scene.player(500, 347, 15, cards=["wide_beam"] * cards)
    scene.unit(680, 418.5, 0, "scout")
    assert flash(scene, player) == set()


@pytest.mark.parametrize(("wall_y", "hidden_y", "lit_y"), [(355, 370, 435), (465, 440, 390)])
def test_a_partly_blocked_beam_goes_on_past_the_wall_and_leaves_a_shadow(wall_y, hidden_y, lit_y):
    """The first wall stops the centre line, and the second only the beam's right edge."""
    scene = Scene(wall(600, wall_y, 20, 100))
    player = scene.player(300, 400, cards=["wide_beam"] * 2)
    scene.unit(800, hidden_y, 0, "scout")
    lit = scene.unit(900, lit_y, 0, "scout")
    assert flash(scene, player) == {lit.id}


def test_a_mirror_turns_only_the_part_of_a_beam_that_falls_on_it():
    scene = Scene(wall(800, 460, 140, 2, angle=45, kind="mirror"))
    player = scene.player(300, 400, cards=["wide_beam"] * 2)
    straight_on, turned = scene.unit(1100, 385, 0, "scout"), scene.unit(760, 700, 90, "scout")
    scene.unit(1000, 440, 0, "scout")
    scene.unit(720, 620, 90, "scout")
    assert flash(scene, player) == {straight_on.id, turned.id}


def test_a_beam_wider_than_its_hull_does_not_start_beyond_a_wall_alongside():
    scene = Scene(wall(700, 424, 1000, 2))
    player = scene.player(300, 400, cards=["wide_beam"] * 2)
    scene.unit(800, 443, 0, "scout")
    assert flash(scene, player) == set()


def test_a_wall_that_only_the_nose_pokes_through_stops_a_beam():
    scene = Scene(wall(322, 400, 2, 200))
    gunship = scene.unit(300, 400, 0, "gunship")
    gun = gunship.guns[0]
    thin = emitter_of(gunship, gun, gun.weapon)._replace(half_width=1.0)
    (arm,) = beam_arms(obstacles_of(scene.world), gunship.box, thin)
    assert arm.paths[0][-1] == approx((321, 400), abs=0.1)


def test_a_wall_that_is_far_from_the_hull_still_narrows_a_very_wide_beam():
    scene = Scene(wall(700, 491, 1000, 2))
    gunship = scene.unit(300, 400, 0, "gunship")
    gun = gunship.guns[0]
    wide = emitter_of(gunship, gun, gun.weapon)._replace(half_width=120.0)
    (arm,) = beam_arms(obstacles_of(scene.world), gunship.box, wide)
    assert max(lane.high for lane in arm.lanes) == approx(90, abs=0.1)


def test_a_hull_that_crosses_a_beam_within_a_tick_is_burned():
    scene = Scene()
    gunship, player = scene.unit(300, 400, 0, "gunship"), scene.player(700, 520)
    gunship.before, player.before = moved(gunship.box, (280, 400), 0.0), moved(player.box, (700, 280), 0.0)
    gunship.guns[0].stage = "burning"
    burn_beams(scene.world)
    assert [hit.target for hit in only(Struck, scene.world.events)] == [player.id]


def test_the_edge_of_a_beam_wears_cover():
    scene = Scene(wall(600, 455, 20, 100, kind="cover"))
    flash(scene, scene.player(300, 400))
    assert scene.world.walls[0].strength == approx(60 - 170 / 60)


def test_the_beam_stays_inside_the_wedge_shown_at_the_lock():
    scene = Scene()
    gunship = scene.player(300, 400, 0, "gunship")
    scene.run(1, gunship, fire=True)
    while not (warning := warnings(scene.world, gunship)[0]).locked:
        scene.run(1, gunship, thrust=1)
    where = gunship.box.center
    edge_x, edge_y = warning.wedges[0][-2]
    while warnings(scene.world, gunship):
        angle = gunship.box.angle
        assert gunship.box.center == where
        scene.run(1, gunship, turn=1, thrust=1, dash=True)
    assert 0.9 < angle / math.atan2(edge_y - where[1], edge_x - where[0]) <= 1


def test_the_wedge_shown_at_the_lock_allows_for_a_card_that_lengthens_the_burn():
    scene = Scene()
    gunship = scene.player(300, 400, 0, "gunship", ["long_burn"])
    gun, gunship.laser.charges = gunship.guns[0], 1
    gun.mount = replace(gun.mount, trigger="laser")  # A rival's beam is mounted like this.
    scene.run(1, gunship, laser=True)
    while not (warning := warnings(scene.world, gunship)[0]).locked:
        scene.run(1, gunship)
    while gun.stage != "cooling":
        assert inside(ahead(gunship.box.center, gunship.box.angle, 200), warning.wedges[0])
        scene.run(1, gunship, turn=1)


def test_a_beam_that_can_sweep_many_turns_shows_one_whole_circle():
    scene = Scene()
    gunship = scene.player(*MIDDLE, 0, "gunship")
    gunship.guns[0].weapon = replace(gunship.guns[0].weapon, sweep=100_000)
    scene.run(30, gunship, fire=True)
    (outline,) = warnings(scene.world, gunship)[0].wedges
    assert all(inside(ahead(MIDDLE, angle, 300), outline) for angle in range(6))


def test_the_power_up_is_taken_by_box_overlap():
    scene = Scene()
    player = scene.player(300, 400)
    drop(scene.world, "laser", (344, 400))
    assert only(PickedUp, scene.run(5)) == []
    assert len(only(PickedUp, scene.run(2, player, thrust=1))) == 1
    assert (player.laser.charges, scene.world.pickups) == (3, [])


@pytest.mark.parametrize("heading", [0, 89, 90, 215])
def test_the_power_up_fires_both_ways_at_once_and_spares_allies(heading):
    scene = Scene()
    player = scene.player(*MIDDLE, heading)
    player.laser.charges = 1
    enemies = {scene.unit(*ahead(MIDDLE, math.radians(heading), distance)).id for distance in (300, -300)}
    scene.player(*ahead(MIDDLE, math.radians(heading), 150))
    assert burnt(scene.run(1, player, laser=True), "twin_laser") == enemies
    assert (player.laser.charges, only(Fired, scene.run(90, player, laser=True))) == (0, [])


@pytest.mark.parametrize("degrees", [0.5 * step for step in range(2, 14)])
def test_a_turning_beam_cannot_skip_a_unit_between_ticks(degrees):
    scene = Scene()
    player = scene.player(60, 100)
    player.laser.charges, player.turn_held = 1, 18  # At the full rate: 120 units a tick at the gnat.
    gnat = scene.unit(*ahead((60, 100), math.radians(degrees), 1400), degrees, "gnat")
    assert burnt(scene.run(3, player, laser=True, turn=1), "twin_laser") == {gnat.id}


def test_a_beam_hit_reports_its_origin_and_angle():
    scene = Scene()
    gunship = scene.player(300, 100, 90, "gunship")
    gunship.guns.pop(1)
    scene.unit(300, 600)
    events = fire_laser(scene, gunship)
    hit = only(Struck, events)[0]
    assert (hit.origin, hit.angle, hit.side) == (approx((300, 156)), approx(math.pi / 2), "left")
    assert len(only(Destroyed, events)) == 1


def inside(point, outline):
    edges = zip(outline, (*outline[1:], outline[0]), strict=True)
    return sum(segments_intersect(point, (-977.0, -313.0), *edge) for edge in edges) % 2 == 1


@pytest.mark.parametrize("turn", [-1, 1])
def test_the_wedges_cover_the_beam_past_corners_and_through_a_mirror(turn):
    scene = Scene(wall(900, 400, 400, 20, angle=-60, kind="mirror"), wall(700, 330, 30, 30))
    gunship = scene.player(500, 400, 0, "gunship")
    scene.run(30, gunship, fire=True)
    shown = warnings(scene.world, gunship)[0].wedges
    laser = gunship.guns[0]
    while warnings(scene.world, gunship):
        (arm,) = beam_arms(obstacles_of(scene.world), gunship.box, emitter_of(gunship, laser, laser.weapon))
        for lane in arm.lanes:
            assert any(inside(between(*lane.ray((lane.low + lane.high) / 2), 0.6), outline) for outline in shown)
        scene.run(1, gunship, turn=turn)
    assert not any(inside((300, 400), outline) for outline in shown)
