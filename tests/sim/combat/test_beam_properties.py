"""Beams on generated arenas, checked against single rays. Points are complex numbers, and no game geometry is used."""

import cmath
import math
from collections import Counter
from itertools import product
from random import Random

import pytest
from pytest import approx

from game.collision import Box
from game.collision.shapes import moved
from game.content.specs import Beam, Mount, Traits
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.combat.beams import Emitter, beam_arms, emitter_of, moments, obstacles_of, walls_placed
from game.sim.combat.lanes import BEAM_REACH, MOST_MIRRORS
from game.sim.events import Struck
from game.sim.spawning.units import blueprint_of, spawn
from game.view.forecast import warnings
from game.view.reflections import NOTICE, walls_ahead
from game.view.snapshot import beam_views
from game.view.wedge import FixedWalls, fixed_walls, sweep_left, wedges
from tests.generated import random_arena
from tests.scenario import Scene, only, shipped, wall

SLACK = 1e-4


def pose(body, t=1.0):
    """The centre, heading and half size of a wall or a unit at fraction `t` of the tick."""
    before, after = body.before, body.box
    angle = before.angle + math.remainder(after.angle - before.angle, math.tau) * t
    return complex(*before.center) * (1 - t) + complex(*after.center) * t, cmath.rect(1, angle), after.half_size


def entry(start, way, center, heading, half_size):
    """How far along a ray it enters a box, and the normal there, by the slab method."""
    p, d = (start - center) / heading, way / heading
    near, far, normal = 0.0, math.inf, 0
    for at, speed, half, axis in ((p.real, d.real, half_size[0], 1), (p.imag, d.imag, half_size[1], 1j)):
        enter, leave = sorted((limit - at) / (speed or 1e-300) for limit in (-half, half))
        if enter > near:
            near, normal = enter, axis * heading
        far = min(far, leave)
    return (near, normal) if far - near > SLACK else (math.inf, 0)


def follow(walls, start, way, t=1.0):
    """The stretches of one ray, as start, direction and length."""
    poses, reach = [(pose(wall, t), wall.spec.kind) for wall in walls], BEAM_REACH
    for _ in range(MOST_MIRRORS + 1):
        length, normal, kind = min(((*entry(start, way, *box), kind) for box, kind in poses), key=lambda hit: hit[0])
        yield start, way, min(length, reach)
        if kind != "mirror" or length > reach or not normal:
            return
        start, way, reach = start + way * length, -way.conjugate() * normal**2, reach - length


def leads_back_to(shooter, hit, walls, t, nudge):
    """Whether the ray that struck, followed backward, comes to the shooter after as many mirrors as it claims."""
    way = -cmath.rect(1, hit.angle)
    legs = list(follow(walls, complex(*hit.point) + way * complex(SLACK, nudge), way, t))
    if len(legs) <= hit.bounces:
        return False
    start, way, length = legs[hit.bounces]
    beam = shipped().weapons[hit.weapon]
    to_hull = (pose(shooter, t)[0] - start) / way
    nose = 0 if beam.both_ways else shooter.box.half_size[0]
    return abs(to_hull.imag) < beam.half_width + shooter.traits.beam_width + 0.01 and to_hull.real - nose < length + 0.3


def armed_match(seed):
    side = (Seat("gunship", "ace"), Seat("fighter", "ace"))
    match = Match(shipped(), Setup(mode="skirmish", blue=side, red=side, arena=random_arena(seed), seed=seed))
    # Hulls that hug thin walls are the ones that a leak would burn.
    for each in match.world.walls:
        center, heading, (_, half_width) = pose(each)
        for team, way in (("red", 1j), ("blue", -1j)):
            at = center + heading * way * (half_width + 18)
            if half_width < 5 and 40 < at.imag < 740:
                spawn(
                    match.world,
                    blueprint_of(shipped().units["scout"], team, "idle"),
                    (at.real, at.imag),
                    each.box.angle,
                )
    return match


def check_drawn_rays(world, beam, struck, rng, seen):
    """One ray of each drawn lane that leaves the emitter ends where the lanes say, and burns what it crosses."""
    (shooter,) = [unit for unit in world.units if unit.id == beam.unit]
    spared = shooter.team if shipped().weapons[beam.weapon].spares_allies else None
    offset = rng.uniform(-beam.half_width, beam.half_width)
    drawn = []
    for lane in beam.lanes:
        if lane.low < offset < lane.high:
            a, b, c, d = (complex(*corner) for corner in lane.outline)
            share = (offset - lane.low) / (lane.high - lane.low)
            drawn.append((a + (d - a) * share, b + (c - b) * share))
    if not drawn or abs(drawn[0][1] - drawn[0][0]) < 0.01:
        return
    first = drawn[0][1] - drawn[0][0]
    legs = list(follow(world.walls, drawn[0][0], first / abs(first)))
    assert [end for _, end in drawn] == approx([start + way * length for start, way, length in legs], abs=0.01)
    for unit in world.units:
        can_burn = unit is not shooter and unit.team != spared and not unit.status.shield and not world.ceasefire
        if can_burn and any(0 < entry(start, way, *pose(unit))[0] < length for start, way, length in legs):
            assert (shooter.id, unit.id) in struck
            seen["crossed"] += 1


def test_in_generated_matches_a_beam_burns_what_it_reaches_and_nothing_else():
    seen = Counter()
    for seed in range(1, 6):
        match, rng = armed_match(seed), Random(seed)
        for _ in range(240):
            world = match.world
            for unit in world.units:  # Wide beams, and hulls that outlast them, make the most of a short match.
                unit.traits, unit.laser.charges, unit.core = Traits(beam_width=12 * (seed % 3)), 1, unit.full_core
            walls, units = list(world.walls), {unit.id: unit for unit in world.units}
            hits = [hit for hit in only(Struck, match.tick()) if hit.beam]
            for hit in hits:
                shooter = units[hit.unit]
                times = moments(shooter, shipped().weapons[hit.weapon].half_width + shooter.traits.beam_width)
                # A contact is often on the very edge of the light, so the ray is moved a hair to either side.
                tries = product(times, (-0.005, 0.005))
                assert any(leads_back_to(shooter, hit, walls, *each) for each in tries), (seed, world.tick, hit)
                seen["by mirror" if hit.bounces else "direct"] += 1
            if world.walls == walls:  # Cover that has just broken still stopped this tick's beams.
                for beam in beam_views(world):
                    check_drawn_rays(world, beam, {(hit.unit, hit.target) for hit in hits}, rng, seen)
                    seen["cut"] += any(lane.high - lane.low < beam.half_width for lane in beam.lanes)
    assert min(seen[what] for what in ("direct", "by mirror", "crossed", "cut")) >= 10, seen


def distance_outside(point, outline):
    """0 for a point that the outline goes round an odd number of times."""
    corners = [complex(*corner) - point for corner in outline]
    edges = [(a, b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True) if a != b]
    if sum((a.imag > 0) != (b.imag > 0) and (a.conjugate() * b).imag * (b.imag - a.imag) > 0 for a, b in edges) % 2:
        return 0.0
    return min((abs(a + (b - a) * min(max((-a / (b - a)).real, 0), 1)) for a, b in edges), default=math.inf)


def wedge_misses(seed):
    """How far outside the wedges each of many points is that a sweeping beam lights."""
    rng, scene = Random(seed), Scene(*random_arena(seed).walls)
    place = rng.choice((rng.uniform(80, 140), rng.uniform(1380, 1440))), rng.uniform(100, 680)
    gunship = scene.player(*place, rng.uniform(-25, 25) + 180 * (place[0] > 760), "gunship", ["wide_beam"] * (seed % 3))
    (gun,) = [gun for gun in gunship.guns if isinstance(gun.weapon, Beam) and gun.weapon.warning]
    obstacles, emitter, hull = obstacles_of(scene.world), emitter_of(gunship, gun, gun.weapon), gunship.box
    shown = wedges(FixedWalls(obstacles), hull, emitter, 0.6)
    for _ in range(60):
        turned = Box(hull.center, hull.half_size, hull.angle + rng.uniform(-0.6, 0.6))
        for lane in beam_arms(obstacles, turned, emitter)[0].lanes:
            start, end = (complex(*point) for point in lane.ray(rng.uniform(lane.low, lane.high)))
            point = start + (end - start) * rng.random()
            if abs(point - complex(*place)) > gunship.radius + emitter.half_width:
                yield min(distance_outside(point, outline) for outline in shown)


@pytest.mark.parametrize("seed", range(6))
def test_the_wedges_hold_all_that_a_beam_of_any_width_can_light(seed):
    for outside in wedge_misses(seed):
        assert outside < 3  # An outline cuts across the curves that a turning rim draws.


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("arena", ["clockwork", "orrery", "lighthouse", "mill"])
def test_among_turning_bars_a_beam_lights_only_what_its_wedges_show_and_have_shown(arena, seed):
    """Direct light stays inside the wedge of the lock. A reflection is shown NOTICE ticks before it comes."""
    rng, scene = Random(seed), Scene(*shipped().arenas[arena].walls)
    scene.run(rng.randrange(200))
    gunship = scene.player(rng.uniform(100, 250), rng.uniform(200, 580), rng.uniform(-15, 15), "gunship")
    (gun,) = [gun for gun in gunship.guns if isinstance(gun.weapon, Beam) and gun.weapon.warning]
    emitter, shown = emitter_of(gunship, gun, gun.weapon), []
    while gun.stage != "cooling":
        scene.run(1, gunship, fire=True)
        shown += [warning.wedges for warning in warnings(scene.world, gunship) if warning.wedges]
        if gun.stage != "burning":
            continue
        hull = gunship.box
        turned = Box(hull.center, hull.half_size, hull.angle + sweep_left(gun) * rng.uniform(-1, 1))
        for lane in beam_arms(obstacles_of(scene.world), turned, emitter)[0].lanes:
            start, end = (complex(*point) for point in lane.ray(rng.uniform(lane.low, lane.high)))
            point = start + (end - start) * rng.uniform(0.1, 1)
            for outlines in (shown[-1], shown[-1 - NOTICE] if lane.mirrors else shown[0]):
                assert min(distance_outside(point, outline) for outline in outlines) < 3
    assert len(shown) > NOTICE


def reflection_misses(seed):
    """How far outside the wedges each of many points is that any mount lights by way of a turning mirror."""
    rng = Random(seed)
    walls = [
        wall(x, y, rng.uniform(40, 220), rng.uniform(8, 60), angle=rng.uniform(0, 180), kind=kind, spin=spin)
        for x, y in product((250, 590, 930, 1270), (150, 630))
        for kind, spin in [(rng.choice(("mirror", "mirror", "wall")), rng.choice((0, rng.uniform(-90, 90))))]
    ]
    scene = Scene(*walls, wall(760, 390, 150, 18, kind="mirror", spin=rng.uniform(-90, 90)))
    scene.run(rng.randrange(3))
    world, wait, sweep = scene.world, rng.randrange(40), rng.choice((0, 0.1, 0.7, math.pi))
    hull = Box((rng.uniform(80, 600), 390), (33, 23), rng.choice((0, rng.uniform(-3, 3))))
    mount = Mount(weapon="laser", angle=rng.choice((0, 40)), offset=rng.uniform(-1, 1), barrel=rng.choice((0, 90)))
    emitter = Emitter(mount, rng.uniform(2, 40), rng.random() < 0.3)
    shown = wedges(fixed_walls(world), hull, emitter, sweep, rng.random() < 0.3, walls_ahead(world, wait))
    for _ in range(40):
        time = wait + rng.choice((-1, NOTICE, rng.uniform(-1, NOTICE)))
        boxes = [moved(each.box, each.box.center, each.box.angle + each.spin * time) for each in world.walls]
        turned = moved(hull, hull.center, hull.angle + rng.uniform(-sweep, sweep))
        for arm in beam_arms(walls_placed(world.layout.specs, boxes), turned, emitter):
            for lane in arm.lanes:
                if any(world.walls[number].spin for number, _ in lane.mirrors):
                    start, end = (complex(*point) for point in lane.ray(rng.choice((lane.low, lane.high))))
                    point = start + (end - start) * rng.random()
                    yield min((distance_outside(point, outline) for outline in shown), default=math.inf)


def test_the_wedges_hold_every_reflection_of_the_ticks_that_they_give_notice_of():
    misses = [outside for seed in range(30) for outside in reflection_misses(seed)]
    assert len(misses) > 500 and max(misses) < SLACK


def is_shown(point, *walls, wait=0):
    """Whether a point is in the wedges of a beam that is aimed at the middle of the field from the left."""
    world, emitter = Scene(*walls).world, Emitter(Mount(weapon="laser"), 10, False)
    shown = wedges(fixed_walls(world), Box((200, 390), (33, 23), 0), emitter, 0, ahead=walls_ahead(world, wait))
    return any(distance_outside(point, outline) == 0 for outline in shown)


@pytest.mark.parametrize(
    ("screen", "hides"),
    [
        (wall(500, 390, 60, 200), True),
        (wall(500, 390, 60, 200, spin=30), True),
        (wall(500, 390, 60, 200, kind="cover"), False),  # It may break.
        (wall(500, 502, 60, 200), False),  # It stands just beside the beam.
        (wall(500, 390, 200, 4, angle=3, spin=90), False),  # It lets light past in the first ticks.
    ],
)
def test_a_mirror_adds_nothing_to_a_wedge_if_it_is_sure_to_stay_hidden(screen, hides):
    mirror = wall(760, 390, 200, 18, angle=45, kind="mirror", spin=30)
    assert is_shown(750 + 700j, mirror, screen) != hides


def test_a_wedge_shows_the_reflection_that_the_burn_will_begin_with():
    mirror = wall(760, 390, 200, 18, angle=45, kind="mirror", spin=-90)  # In one second it turns to face the other way.
    assert [is_shown(point, mirror, wait=60) for point in (750 + 700j, 750 + 80j)] == [False, True]


@pytest.mark.parametrize("cover_at", [(500, 420), (900, 200), (180, 415)])  # Ahead, beyond the mirror, and beside.
def test_a_wedge_follows_cover_that_breaks_and_is_back_in_the_next_round(cover_at):
    def scene_with(strength):
        mirror = wall(900, 390, 300, 18, angle=-45, kind="mirror")
        return Scene(wall(*cover_at, 120, 20, kind="cover", strength=strength), mirror)

    def shown(scene):
        hull, emitter = Box((200, 390), (33, 23), 0), Emitter(Mount(weapon="laser"), 25, False)
        return wedges(fixed_walls(scene.world), hull, emitter, 0.6)

    def broken(scene):
        scene.world.walls[0].strength = 0
        scene.run(1)
        return scene

    behind_cover = shown(scene := scene_with(60))
    # Cover of another strength makes another arena, in which nothing has been traced yet.
    assert shown(broken(scene)) == shown(broken(scene_with(61))) != behind_cover
    assert shown(scene_with(60)) == behind_cover
