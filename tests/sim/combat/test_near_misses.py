"""The cheap tests that rule things out must never rule out a true hit. Each is compared with the exact geometry."""

import math
from random import Random

from pytest import approx, mark

from game.collision import Box, boxes_overlap, segment_hits_box
from game.content.specs import Beam, Mount
from game.sim.combat.beams import burn_beams
from game.sim.combat.lanes import BEAM_REACH, MOST_MIRRORS, Obstacles, cast
from game.sim.combat.ricochet import reflect
from game.sim.events import Struck
from game.sim.vectors import ahead, bearing
from tests.plain import PlainScene, lost, near
from tests.scenario import only, wall

LANCE = Beam(name="lance", cooldown=9, damage=60, half_width=12, burn=9)


def lit(scene, x, y, angle, **mount):
    unit = scene.block(x, y, angle, "blue", mounts=(Mount(weapon="lance", **mount),))
    unit.guns[0].stage = "burning"
    return unit


@mark.parametrize("angle", [0, 25, 160, 290])
@mark.parametrize("offset", [0, 1])
@mark.parametrize("by_mirror", [False, True])
def test_a_beam_burns_exactly_the_hulls_that_its_strip_touches(angle, offset, by_mirror):
    way, rng, start = math.radians(angle), Random(angle), (760, 390)
    turn = 60 * by_mirror
    face = ahead(start, way, 120)
    mirrors = [wall(*ahead(face, way - math.radians(60), 0.99), 140, 2, angle=angle + 30, kind="mirror")]
    scene = PlainScene(*mirrors * by_mirror, weapons=[LANCE])
    lit(scene, *ahead(start, way + math.pi / 2, -15 * offset), angle, offset=offset)
    way += math.radians(turn)
    strip = Box(ahead(face, way, 150), (100, 12), way)
    for _ in range(60):
        place = ahead(ahead(face, way, rng.uniform(110, 190)), way + math.pi / 2, rng.uniform(-40, 40))
        scene.block(*place, rng.uniform(0, 360))
    burn_beams(scene.world)
    enemies = scene.world.units[1:]
    assert [lost(unit) for unit in enemies] == approx([int(boxes_overlap(strip, unit.box)) for unit in enemies])


@mark.parametrize("angle", [0, 25, 160, 290])
@mark.parametrize("askew", [0, 40, 90])
@mark.parametrize("depth", [-1, 1])
def test_a_beam_with_no_target_wears_the_cover_that_its_edge_touches(angle, askew, depth):
    way, shadow = math.radians(angle), 50 * math.sin(math.radians(askew)) + 10 * math.cos(math.radians(askew))
    place = ahead(ahead((760, 390), way, 200), way - math.pi / 2, 12 + shadow - depth)
    scene = PlainScene(wall(*place, 100, 20, angle=angle + askew, kind="cover"), weapons=[LANCE])
    lit(scene, 760, 390, angle)
    burn_beams(scene.world)
    assert scene.world.walls[0].strength == approx(60 - (depth > 0))


@mark.parametrize("turn", [-0.2, 0.2])
def test_a_beam_burns_all_along_the_arc_that_it_swept(turn):
    scene = PlainScene(weapons=[LANCE])
    me = lit(scene, 200, 390, 10)
    me.before = Box(me.box.center, me.box.half_size, me.box.angle - turn)
    for share in -0.6, 0.3, 0.9, 1.6:
        scene.block(*ahead((200, 390), me.box.angle - turn * share, 700), length=16, width=16)
    burn_beams(scene.world)
    assert sorted(hit.target for hit in only(Struck, scene.world.events)) == [3, 4]


@mark.parametrize("seed", range(12))
def test_each_ray_of_a_lane_goes_where_a_thin_line_would(seed):
    rng = Random(seed)
    boxes = tuple(
        Box(
            ahead((0, 0), rng.uniform(0, math.tau), rng.uniform(200, 420)), (rng.uniform(20, 110), 9), rng.uniform(0, 6)
        )
        for _ in range(22)
    )
    angle = rng.uniform(0, math.tau)
    lanes = cast(Obstacles(boxes, tuple(number % 4 > 0 for number in range(22))), (0, 0), angle, -50, 70)
    for v in range(-47, 70, 6):
        point, way, left, last, ends = ahead((0, 0), angle + math.pi / 2, v), angle, BEAM_REACH, None, []
        while len(ends) <= MOST_MIRRORS:
            end = ahead(point, way, left)
            hits = [
                (hit.t, n, hit)
                for n, box in enumerate(boxes)
                if n != last and (hit := segment_hits_box(point, end, box))
            ]
            t, last, hit = min(hits, default=(1, 0, None))
            ends.append(near(*(hit.point if hit else end)))
            if last % 4 == 0:
                break
            point, way, left = (
                hit.point,
                bearing((0, 0), reflect((math.cos(way), math.sin(way)), hit.normal)),
                left * (1 - t),
            )
        assert [lane.ray(v)[1] for lane in lanes if lane.low <= v < lane.high] == ends


def test_obstacles_near_a_point_are_those_within_reach_on_any_side():
    box = Box((100, 200), (10, 20))
    obstacles = Obstacles((box,), (False,))
    for point in (60, 200), (140, 200), (100, 150), (100, 250):
        assert (obstacles.near(point, 31), obstacles.near(point, 28)) == ([box], [])
