"""No shot gets into or through a wall or an enemy hull. The geometry here shares nothing with the game's."""

import cmath
import math
from random import Random

import pytest

from game.content.specs import Traits
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.events import Ricochet, Struck
from game.sim.spawning.units import apply_blueprint, blueprint_of
from tests.generated import random_arena
from tests.scenario import Scene, only, wall

SLACK = 0.06  # The game follows a turning box to within 0.05.
BUILDS = ((), ("bank", "bounce", "split"), ("slope", "homing", "fan"), ("mirror", "seek", "pierce", "dash_burst"))


def seen_from(box, x, y):
    return (complex(x, y) - complex(*box.center)) * cmath.rect(1, -box.angle)


def depth(point, box):
    return min(box.half_size[0] - abs(point.real), box.half_size[1] - abs(point.imag))


def crosses(a, b, box, slack):
    """Whether the line from a to b meets the box, shrunk by `slack`: no axis of the three separates them."""
    half_x, half_y = (half - slack for half in box.half_size)
    middle, half = (a + b) / 2, (b - a) / 2
    return (
        abs(middle.real) < half_x + abs(half.real)
        and abs(middle.imag) < half_y + abs(half.imag)
        and abs((middle * half.conjugate()).imag) < half_x * abs(half.imag) + half_y * abs(half.real)
    )


def checked_tick(world, tick):
    """Run one tick, and check each shot that is still flying against each body that should stop it."""
    starts = {shot: (shot.x, shot.y, shot.dx, shot.dy) for shot in world.shots}
    events = tick()
    for shot in world.shots:
        assert 0 <= shot.x <= 1520
        assert 0 <= shot.y <= 780
        # A unit may arrive on top of a shot.
        enemies = [u for u in world.units if u.team != shot.team and u.id not in shot.pierced and u.age]
        for body in world.walls + enemies:
            end = seen_from(body.box, shot.x, shot.y)
            assert depth(end, body.box) < SLACK, f"tick {world.tick}: {shot} is inside body {body.id}"
            if shot in starts and starts[shot][2:] == (shot.dx, shot.dy):
                start = seen_from(body.before, *starts[shot][:2])
                # Seen from a turning box, a straight flight is a curve, which strays from this line.
                turn = abs(math.remainder(body.box.angle - body.before.angle, math.tau))
                slack = SLACK + turn * (abs(end - start) + turn * abs(end)) / 2
                assert not crosses(start, end, body.box, slack), f"tick {world.tick}: {shot} crossed body {body.id}"
    return events


def fly_out(scene, *units, **controls):
    return [event for _ in range(30) for event in checked_tick(scene.world, lambda: scene.run(1, *units, **controls))]


@pytest.mark.parametrize("seed", range(6))
def test_in_matches_on_generated_arenas(content, seed):
    rng = Random(seed)
    blue, red = (tuple(Seat(hull, "ace") for hull in ("fighter", "interceptor", "bulwark")) for _ in range(2))
    match = Match(content, Setup(blue=blue, red=red, arena=random_arena(seed), seed=seed))
    world, ricochets = match.world, 0
    for unit in world.units:
        cards = [content.cards[name] for name in rng.choice(BUILDS)]
        apply_blueprint(content, unit, blueprint_of(unit.spec, unit.team, "ace", Traits(core=10), cards=cards))
    for _ in range(360):
        ricochets += len(only(Ricochet, checked_tick(world, match.tick)))
    assert ricochets


@pytest.mark.parametrize("kind", ["solid", "mirror"])
@pytest.mark.parametrize("spin", [-90, 30, 90])
def test_after_a_glance_off_a_turning_bar(kind, spin):
    scene, rng = Scene(wall(760, 390, 500, 6, kind=kind, spin=spin)), Random(spin)
    for _ in range(40):
        side = rng.choice((-1, 1))
        scene.shot(rng.uniform(520, 900), 390 + side * rng.uniform(4, 20), -side * rng.uniform(0, 10), travel=8)
    assert len(only(Ricochet, fly_out(scene))) > 10


@pytest.mark.parametrize(
    "controls", [{"slide": -1}, {"slide": -1, "dash": True}, {"turn": -1}, {"turn": 1, "slide": -1}], ids=str
)
@pytest.mark.parametrize("travel", [4, 8, 15])
def test_after_a_glance_off_a_moving_hull_which_takes_no_damage(controls, travel):
    scene = Scene()
    player = scene.player(500, 400, cards=["slope"])
    player.turn_held = 18 * controls.get("turn", 0)
    scene.shot(490, 380.5, 6, travel=travel, team="red")
    events = fly_out(scene, player, **controls)
    assert (len(only(Ricochet, events)), only(Struck, events)) == (1, [])


def test_a_shot_wedged_between_two_mirrors_ends():
    scene = Scene(wall(500, 389.5, 200, 20, kind="mirror"), wall(500, 410.5, 200, 20, kind="mirror"))
    scene.shot(500, 400, 90)
    fly_out(scene)
    assert scene.world.shots == []
