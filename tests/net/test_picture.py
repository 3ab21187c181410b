"""What a guest sees across a delay."""

import math
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.collision import Box, segment_hits_box
from game.collision.contact import push_out
from game.collision.shapes import moved
from game.pilots.controller import AutoFire
from game.sim.command import IDLE, MOST_LATE, Command, Sticks
from game.sim.events import Fired
from game.sim.walls import push_panel
from tests.net.rig import USUAL, hull_of, setup_of, versus
from tests.scenario import wall

DELAY = {"round_trip": 0.15}


def place(unit):
    return unit.x, unit.y


def flying(rig, setup, **damage):
    guest = rig.join(**damage)
    match = rig.start(setup).match
    rig.run(1)
    return guest, match


def test_a_key_moves_the_hull_and_fires_its_gun_in_the_next_frame(rig, content):
    guest, match = flying(rig, versus(content), **USUAL)
    before = hull_of(guest.frames[-1], 2)
    guest.fly = lambda seen: Command(thrust=1, fire=True)
    rig.frame()
    shown = guest.frames[-1]
    assert place(hull_of(shown, 2)) != place(before)
    assert [shot.player for shot in shown.shots] == [2]
    assert [type(event) for event in shown.events] == [Fired]
    assert math.dist(shown.aims[-1].path[0], place(hull_of(shown, 2))) == pytest.approx(before.half_length)
    assert not match.world.shots


@pytest.mark.parametrize("arena", ["pillars", "mill"])
@pytest.mark.parametrize(
    "steering", [Command(1, 0.5, 0.3, dash=True), AutoFire(Sticks(move=(0.6, -0.8), cursor=(700.0, 300.0)))]
)
def test_the_prediction_is_exact_among_walls(rig, content, arena, steering):
    setup = setup_of(content, "skirmish", "fighter:p2", "fighter:idle", arena=content.arenas[arena])
    guest, _ = flying(rig, setup, **DELAY)
    guest.fly, corrections = lambda seen: steering, []
    rig.run(1)  # The host's queue settles.
    for _ in range(90):
        rig.frame()
        corrections.append(guest.session.prediction.correction)
    assert sorted(corrections)[-10] < 0.1


def test_a_build_is_predicted_with_its_guns_and_each_shot_is_shown_once(rig, content):
    setup = setup_of(content, "tournament", "fighter:p2", cards=("fire_rate", "rear_gun"))
    guest, _ = flying(rig, setup, **DELAY)
    guest.fly = lambda seen: Command(fire=True)
    rig.run(1)
    guest.fly = lambda seen: IDLE
    rig.run(0.6)
    fired = [
        [each.angle for each in events if isinstance(each, Fired) and each.pilot == "p2"]
        for events in (guest.events, rig.screen.events)
    ]
    assert fired[0] == pytest.approx(fired[1])
    assert len(set(fired[0])) == 2


def test_a_correction_is_eased_in(rig, content):
    guest, match = flying(rig, versus(content), **DELAY)
    start = len(guest.frames)
    match.world.units[1].vx = -300.0  # As from a collision that the guest could not foresee.
    rig.run(3)
    path = [place(hull_of(frame, 2)) for frame in guest.frames[start:]]
    assert max(math.dist(*pair) for pair in pairwise(path)) < 20
    assert math.dist(path[-1], match.world.units[1].box.center) < 1 < math.dist(path[0], path[-1])


@pytest.mark.parametrize("is_ally", [True, False])
def test_another_hull_is_drawn_smoothly_as_this_input_will_find_it_or_late_if_it_is_an_enemy(rig, content, is_ally):
    allies = setup_of(content, "skirmish", "fighter:p1,fighter:p2", "fighter:idle")
    guest, _ = flying(rig, allies if is_ally else versus(content), **USUAL)
    rig.screen.fly = lambda seen: Command(thrust=0.4)
    rig.run(1.5)
    start = len(guest.frames)
    rig.run(1.5)
    path = [hull_of(frame, 1).x for frame in guest.frames[start:]]
    step = 0.4 * content.units["fighter"].speed / 60
    assert all(0.3 * step < after - before < 1.7 * step for before, after in pairwise(path))
    ahead = (path[-1] - hull_of(rig.screen.frames[-1], 1).x) / step
    assert 3 < ahead + (0 if is_ally else MOST_LATE) < 8


@pytest.mark.parametrize(
    ("enemy", "round_trip", "start"), [("fighter", 0.15, MOST_LATE), ("fighter", 0.0, 0), ("scout", 0.15, 0)]
)
def test_a_shot_gets_a_start_on_the_host_against_a_pilot_who_is_seen_late_and_flies_evenly_here(
    rig, content, enemy, round_trip, start
):
    guest, match = flying(rig, setup_of(content, "skirmish", "fighter:p2", f"{enemy}:idle"), round_trip=round_trip)
    guest.fly, first = lambda seen: AutoFire(Sticks()), len(guest.frames)
    rig.frame()
    guest.fly = lambda seen: IDLE
    rig.run_until(lambda: match.world.shots)
    assert match.world.shots[0].straight == 1 + start
    rig.run(0.4)
    path = [shot.x for frame in guest.frames[first:] for shot in frame.shots]
    steps = [after - before for before, after in pairwise(path)]
    assert steps == pytest.approx([match.world.shots[0].dx] * (len(guest.frames) - first - 1), abs=0.5)


def test_a_shot_is_never_drawn_beyond_the_hull_or_the_wall_that_stops_it(rig, content):
    guest, match = flying(rig, versus(content), **DELAY)
    rig.screen.fly = lambda seen: Command(fire=True)
    target = match.world.units[1]
    rig.run_until(lambda: target.since_hit < 5)
    rig.run(0.3)
    tips = [shot.x for frame in guest.frames for shot in frame.shots if not shot.banked and shot.dx > 0]
    assert target.box.center[0] - 80 < max(tips) < target.box.center[0]


def test_a_banked_shot_is_seen_all_the_way(rig, content):
    guest, match = flying(rig, versus(content), **DELAY)
    shooter = match.world.units[0]
    shooter.box = moved(shooter.box, (200.0, 100.0), -0.25)  # So that its shot glances off the top wall.
    rig.screen.fly = lambda seen: Command(fire=True)
    rig.frame()
    rig.screen.fly = lambda seen: IDLE
    rig.run(0.8)
    counts = "".join(str(len(frame.shots)) for frame in guest.frames).strip("0")
    shots = [shot for frame in guest.frames for shot in frame.shots]
    assert "0" not in counts
    assert shots[0].dy < 0 < shots[-1].dy
    assert min(shot.y for shot in shots) >= 0


def test_a_guest_sees_a_panel_swing_and_cover_break_as_the_host_has_them(rig, content):
    walls = (wall(500, 200, 160, 14, kind="panel"), wall(900, 600, 60, 60, kind="cover"))
    arena = replace(content.arenas["open"], walls=walls)
    guest, match = flying(rig, replace(versus(content), arena=arena), **DELAY)
    panel, cover = match.world.walls[:2]
    push_panel(match.world, panel, segment_hits_box((570, 0), (570, 300), panel.box), "blue")
    cover.strength = 0
    rig.run(1.3)
    angles = [abs(frame.walls[0].angle) for frame in guest.frames]
    assert [max(angles), angles[-1]] == pytest.approx([math.pi / 4] * 2, abs=0.002)
    assert len(guest.session.prediction.world.walls) == len(match.world.walls)


def test_a_hull_bounces_off_its_partner_here_as_it_will_on_the_host(rig, content):
    guest, match = flying(rig, setup_of(content, "skirmish", "fighter:p1,fighter:p2", "fighter:idle"), **DELAY)
    partner, hull = match.world.units[:2]
    partner.box, hull.box = moved(partner.box, (600.0, 400.0), 0.0), moved(hull.box, (300.0, 400.0), 0.0)
    rig.run(1)
    guest.fly, corrections = lambda seen: Command(thrust=1), []
    for _ in range(120):
        rig.frame()
        corrections.append(guest.session.prediction.correction)
    assert partner.box.center[0] > 650
    assert max(corrections) < 3


def depth(a, b):
    """How far two hulls are drawn inside each other."""
    push = push_out(*(Box(place(unit), (unit.half_length, unit.half_width), unit.angle) for unit in (a, b)))
    return push[2] if push else 0.0


@pytest.mark.parametrize("is_ally", [True, False])
def test_two_hulls_that_push_each_other_are_never_drawn_one_inside_the_other(rig, content, is_ally):
    allies = setup_of(content, "skirmish", "fighter:p1,fighter:p2", "fighter:idle")
    guest, match = flying(rig, allies if is_ally else versus(content), **USUAL)
    other, hull = match.world.units[:2]
    other.box, hull.box = moved(other.box, (500.0, 600.0), 0.0), moved(hull.box, (800.0, 600.0), math.pi)
    rig.run(1)
    start = len(guest.frames)
    guest.fly = rig.screen.fly = lambda seen: Command(thrust=1)
    rig.run(2)
    pairs = [(hull_of(frame, 1), hull_of(frame, 2)) for frame in guest.frames[start:]]
    assert max(depth(*pair) for pair in pairs) < 1
    assert 0 < pairs[-1][1].x - pairs[-1][0].x < 2 * hull.box.half_size[0] + 15


def test_a_partner_that_slides_along_a_wall_is_drawn_evenly_and_clear_of_it(rig, content):
    guest, match = flying(rig, setup_of(content, "skirmish", "fighter:p1,fighter:p2", "fighter:idle"), **USUAL)
    partner = match.world.units[0]
    partner.box = moved(partner.box, (200.0, 60.0), -0.5)
    rig.screen.fly = lambda seen: Command(thrust=1)
    rig.run(1.5)
    start = len(guest.frames)
    rig.run(1.5)
    drawn = [hull_of(frame, 1) for frame in guest.frames[start:]]
    assert min(each.y for each in drawn) > partner.box.center[1] - 2
    steps = [after.x - before.x for before, after in pairwise(drawn)]
    assert 0.3 < min(steps) / (partner.vx / 60) < max(steps) / (partner.vx / 60) < 1.7


def test_a_hull_that_presses_on_a_part_of_a_boss_stays_outside_it(rig, content):
    guest, match = flying(rig, setup_of(content, "skirmish", "fighter:p2", "warden:idle"), **DELAY)
    rig.run(3)  # The boss unfolds.
    hull = match.world.units[0]
    tip = min(match.world.roster().parts, key=lambda part: part.box.center[0]).box.center
    hull.box, hull.status.shield = moved(hull.box, (tip[0] - 200, tip[1]), 0.0), 1000
    rig.run(1)
    guest.fly, start = lambda seen: Command(thrust=0.6), len(guest.frames)
    rig.run(3)
    depths = [depth(hull_of(frame, 2), unit) for frame in guest.frames[start:] for unit in frame.units if unit.part]
    assert hull.box.center[0] > tip[0] - 100
    assert max(depths) < 8


def test_a_hull_flies_through_the_parts_of_an_allied_boss_here_too(rig, content):
    guest, match = flying(rig, setup_of(content, "skirmish", "fighter:p2,warden:idle", "fighter:idle"), **DELAY)
    rig.run(3)
    hull, part = match.world.units[0], max(match.world.roster().parts, key=lambda part: part.box.center[0])
    hull.box = moved(hull.box, part.box.center, 0.0)
    rig.run(0.5)
    assert math.dist(place(hull_of(guest.frames[-1], 2)), hull.box.center) < 1


@pytest.mark.parametrize(("pinned", "pusher"), [(1, 2), (2, 1)])
def test_a_hull_that_pins_its_partner_to_a_wall_pushes_neither_into_it(rig, content, pinned, pusher):
    guest, match = flying(rig, setup_of(content, "skirmish", "fighter:p1,fighter:p2", "fighter:idle"), **DELAY)
    inner, outer = (match.world.units[player - 1] for player in (pinned, pusher))
    inner.box, outer.box = moved(inner.box, (30.0, 600.0), 0.0), moved(outer.box, (300.0, 600.0), math.pi)
    rig.run(1)
    start, screen = len(guest.frames), guest if pusher == 2 else rig.screen
    screen.fly = lambda seen: Command(thrust=1)
    rig.run(2)
    assert min(hull_of(frame, pinned).x for frame in guest.frames[start:]) > inner.box.half_size[0] - 0.1
    assert hull_of(guest.frames[-1], pusher).x == pytest.approx(outer.box.center[0], abs=0.5)


@pytest.mark.parametrize("is_ally", [True, False])
def test_a_hull_that_is_pushed_along_stays_ahead_of_the_one_that_pushes(rig, content, is_ally):
    allies = setup_of(content, "skirmish", "fighter:p1,fighter:p2", "fighter:idle")
    guest, match = flying(rig, allies if is_ally else versus(content), **DELAY)
    other, hull = match.world.units[:2]
    other.box, hull.box = moved(other.box, (400.0, 600.0), 0.0), moved(hull.box, (300.0, 600.0), 0.0)
    rig.run(1)
    start, guest.fly = len(guest.frames), lambda seen: Command(thrust=0.6)
    rig.run(2)
    assert other.box.center[0] > 550
    assert max(depth(hull_of(frame, 1), hull_of(frame, 2)) for frame in guest.frames[start:]) < 1


def test_a_trail_is_drawn_on_the_way_that_it_will_take(rig, content):
    guest, match = flying(rig, setup_of(content, "skirmish", "fighter:p2", "serpent:veteran"), **DELAY)
    match.world.units[0].status.shield = 1000
    rig.run(7)  # The trail is drawn out.
    shown, paths = [], []
    for _ in range(150):
        rig.frame()
        shown.append([place(unit) for unit in guest.frames[-1].units if unit.part])
        paths.append([part.box.center for part in match.world.roster().parts])
    links = zip(zip(*shown[:-15], strict=True), zip(*paths, strict=True), strict=True)
    astray = [min(math.dist(point, each) for each in path) for points, path in links for point in points]
    assert sum(astray) / len(astray) < 6
