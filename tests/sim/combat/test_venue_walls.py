"""Bumpers, panels and prisms, and that every line which foretells a hit knows of them."""

import math
from random import Random

from pytest import approx, mark

from game.collision.contact import push_out
from game.pilots.ai.perception import line_of_fire
from game.sim.combat.beams import beam_arms, emitter_of, obstacles_of
from game.sim.combat.lanes import cast
from game.sim.combat.shot_steering import KICK
from game.sim.events import Absorbed, Ricochet, Struck, WallStruck
from game.sim.walls import PANEL_LATCH, PANEL_SWING
from game.view.banks import banks_to
from game.view.forecast import aim_lines, shot_path, warnings
from tests.scenario import Scene, only, wall
from tests.sim.combat.test_beam_properties import distance_outside

AT_REST = PANEL_LATCH + PANEL_SWING + 1


def panel(x=700, y=400, angle=90):
    return wall(x, y, 160, 16, angle=angle, kind="panel")


def prism(x=700, y=400, angle=45):
    return wall(x, y, 200, 20, angle=angle, kind="prism")


def test_a_bumper_returns_a_square_shot_faster_and_harder_but_only_once():
    scene = Scene(wall(700, 400, 20, 200, kind="bumper"), wall(400, 400, 20, 200, kind="bumper"))
    shot = scene.shot(500, 400, travel=10, damage=10)
    struck = only(WallStruck, scene.run(80))
    assert [event.wall for event in struck[:3]] == [-1, -2, -1]
    assert (abs(shot.dx), shot.damage, shot.ricochets) == (approx(10 * KICK), 10 * KICK, 0)


@mark.parametrize(("kind", "kept"), [("solid", 0.45), ("bumper", 1)])
def test_a_hull_loses_no_speed_on_a_bumper(kind, kept):
    scene = Scene(wall(700, 400, 20, 200, kind=kind))
    hull = scene.player(688 - scene.player(100, 100).box.half_size[0], 400)
    hull.vx = 300
    events = scene.run(1)
    assert hull.vx == approx(-300 * kept, rel=0.1)
    assert len(only(WallStruck, events)) == (kind == "bumper")


@mark.parametrize(("y", "turn"), [(340, 45), (370, 0), (430, 0), (460, -45)])
def test_a_shot_pushes_the_end_of_a_panel_away_and_leaves_it_still_at_the_hub(y, turn):
    scene = Scene(panel())
    shot, (swung, *_) = scene.shot(685, y), scene.world.walls
    scene.shot(640, y)  # It comes while the panel is already on its way, and adds nothing.
    events = scene.run(PANEL_LATCH)
    assert swung.box.angle == math.pi / 2 and (shot.dx, shot.dy) == approx((-15, 0))
    events += scene.run(AT_REST)
    assert math.degrees(swung.box.angle) == approx(90 + turn)
    assert len(only(WallStruck, events)) == bool(turn) and not swung.spin and swung.before == swung.box


def test_a_panel_that_has_swung_is_met_where_it_then_stands():
    scene = Scene(panel())
    scene.shot(685, 340)
    scene.run(AT_REST)
    shot = scene.shot(748, 200, 90)
    assert only(Ricochet, scene.run(12)) and (shot.dx, shot.dy) == approx((-15, 0))


def test_a_panel_that_pins_a_hull_swings_back():
    scene = Scene(panel(), wall(772, 300, 20, 200), wall(735, 300, 60, 10), wall(742, 372, 30, 10))
    hull, swung = scene.player(738, 336, 90), scene.world.walls[0]
    scene.shot(685, 340)
    scene.run(2 * AT_REST)
    assert swung.box.angle == approx(math.pi / 2) and not swung.spin
    assert all((push_out(hull.box, each.box) or (0, 0, 0))[2] < 0.1 for each in scene.world.walls)


def test_a_prism_makes_two_whole_shots_of_one_and_no_more():
    scene = Scene(prism(), prism(1000, 400), prism(700, 600))
    scene.shot(500, 400)
    events = scene.run(35)
    assert len(only(WallStruck, events)) == 1
    through, banked = sorted(scene.world.shots, key=lambda shot: shot.bounces)
    assert (through.x, through.y, banked.dx, banked.dy) == approx((500 + 35 * 15, 400, 0, 15))
    assert through.damage == banked.damage == 10 and through.id != banked.id


def test_a_beam_burns_on_both_ways_out_of_a_prism():
    scene = Scene(prism())
    player, behind, aside = scene.player(400, 400), scene.unit(1000, 400), scene.unit(686, 650)
    player.laser.charges = 1
    assert [line.path[-1] for line in warnings(scene.world, player) if line.path[-1][0] > 500] == [
        approx((1520, 400), abs=0.1),
        approx((686, 780), abs=0.2),
    ]
    hits = only(Struck, scene.run(5, player, laser=True))
    assert {(hit.target, hit.bounces) for hit in hits} == {(behind.id, 0), (aside.id, 1)}


def test_a_beam_s_fork_is_not_turned_again_and_a_panel_stops_a_beam():
    world = Scene(prism(), prism(700, 550), wall(700, 700, 300, 20, kind="mirror"), panel(1000)).world
    lanes = cast(obstacles_of(world), (300, 400), 0, -10, 10)
    assert [(lane.start.wall, lane.stop.wall) for lane in lanes] == [(-1, 3), (0, 2)]


def test_a_prism_behind_a_wall_reflects_nothing():
    lanes = cast(obstacles_of(Scene(wall(500, 400, 20, 200), prism()).world), (300, 400), 0, -10, 10)
    assert [lane.mirrors for lane in lanes] == [()]


@mark.parametrize(("behind", "line"), [("prism", "glass"), ("cover", "cover"), ("solid", "blocked")])
def test_the_ai_knows_that_a_prism_is_no_shelter(behind, line):
    assert line_of_fire(Scene(prism(), wall(900, 400, 20, 200, kind=behind)).world, (400, 400), (1000, 400)) == line


def fairground(rng):
    kinds = ("bumper", "panel", "prism", "prism", "solid", "mirror")
    places = [(x, y) for x in (520, 820, 1120) for y in (150, 390, 630)]
    return Scene(*(wall(*at, 170, 18, angle=rng.uniform(0, 180), kind=rng.choice(kinds)) for at in places))


@mark.parametrize("seed", range(25))
def test_a_forecast_ends_where_the_shot_and_its_twin_do(seed):
    rng = Random(seed)
    scene, angle = fairground(rng), rng.uniform(-30, 30)
    line = shot_path(scene.world, scene.shot(200, 390, angle, life=300), 99)
    scene.world.shots.clear()
    scene.shot(200, 390, angle, life=300)
    events = scene.run(300)
    if not any(event.kind == "panel" for event in only(WallStruck, events)):
        ends = [half.path[-1] for half in (line, *(line.twin or ())[1:]) if half.ends_on]
        assert [approx(end, abs=0.01) for end in sorted(ends)] == sorted(e.point for e in only(Absorbed, events))


def test_the_aim_line_forks_at_a_prism():
    scene = Scene(prism())
    player, behind, aside = scene.player(400, 400), scene.unit(1000, 400), scene.unit(686, 650)
    lines = aim_lines(scene.world, player)
    assert [(aim.target, aim.bounce is not None) for aim in lines] == [(aside.id, True), (behind.id, False)]
    assert lines[0].path[0] == lines[1].path[0]


@mark.parametrize(("kind", "y", "banks"), [("solid", 400, 0), ("bumper", 460, 1), ("panel", 400, 1), ("panel", 460, 0)])
def test_the_ai_banks_squarely_off_a_bumper_and_off_a_panel_s_hub(kind, y, banks):
    scene = Scene(wall(700, 400, 160, 16, angle=90, kind=kind))
    found = banks_to(scene.world, scene.player(500, y - 20), (500, y + 20))
    assert sum(600 < point[0] < 700 for point, _ in found) == banks


@mark.parametrize("seed", range(6))
def test_a_beam_lights_only_the_wedges_of_its_lock_though_panels_are_shot(seed):
    rng = Random(seed)
    scene = Scene(prism(500, 400, rng.uniform(20, 160)), panel(900, 400, rng.uniform(60, 120)))
    gunship, shown = scene.player(200, 400, rng.uniform(-2, 2), "gunship"), []
    (gun,) = [gun for gun in gunship.guns if gun.weapon.warning]
    gunship.guns = [gun]
    while gun.stage != "cooling":
        if rng.random() < 0.1:
            scene.shot(960, rng.choice((340, 460)), 180, life=8)
        scene.run(1, gunship, fire=True)
        shown += [warning.wedges for warning in warnings(scene.world, gunship) if warning.wedges]
        if gun.stage == "burning":
            (arm,) = beam_arms(obstacles_of(scene.world), gunship.box, emitter_of(gunship, gun, gun.weapon))
            for lane in arm.lanes:
                start, end = (complex(*point) for point in lane.ray(rng.uniform(lane.low, lane.high)))
                point = start + (end - start) * rng.uniform(0.1, 1)
                assert min(distance_outside(point, outline) for outline in shown[0]) < 3
