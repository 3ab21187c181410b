"""The shows themselves, drawn from snapshots with no app around them."""

import math
from functools import cache
from itertools import pairwise
from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from game.content.specs.units import ArrivalStyle
from game.modes.rivals.bracket import joined, placings
from game.modes.rounds.plans import boss_of
from game.modes.setup import Entrant, Run, Scorecard
from game.sim.events import RoundStarted
from game.storage.settings import Settings
from game.ui.gfx.canvas import Canvas
from game.ui.killcam.footage import BOTTOM, TOP, frame_points
from game.ui.moments.arrivals import ARRIVALS
from game.ui.moments.best_shot import BestShot
from game.ui.moments.billiards import feats_of
from game.ui.moments.entrance import Entrance
from game.ui.moments.highlights import FOLLOW_THROUGH, LEAD_IN, ShotPicker
from game.ui.moments.podium import Podium
from game.view.snapshot import snapshot
from game.view.views import Status
from tests.scenario import Scene, match_of, shipped, wall
from tests.ui.scenery import grey, pixels

BOSSES = sorted(shipped().bosses())


def frames_of(make, fps=10, **options):
    canvas = Canvas(pygame.Surface((320, 180), 0, 32))
    show = make(canvas, Settings(**options))
    for _ in range(round(show.duration * fps)):
        show.update(1 / fps)
        show.draw()
        yield pixels(canvas.surface)


@cache
def opening_of(boss):
    content = shipped()
    rounds = range(1, len(content.rounds) + 1)
    number, seed = next((n, seed) for seed in range(99) for n in rounds if boss_of(content, seed, n) == boss)
    match = match_of("tournament", "fighter:p1", first_round=number, seed=seed)
    match.tick()
    return match.snapshot()


def test_every_boss_has_an_arrival_of_its_own():
    assert len({opening_of(boss).boss.boss.arrival for boss in BOSSES}) == len(BOSSES)
    assert set(ARRIVALS) == set(get_args(ArrivalStyle))


@pytest.mark.parametrize("style", ARRIVALS)
def test_any_arrival_brings_any_body_to_where_the_fight_starts(style):
    bodies = [[unit for unit in opening_of(boss).units if unit.team == "red"] for boss in BOSSES]
    for body in (*bodies, bodies[0][:1]):
        arrival, places = ARRIVALS[style](body, (255, 0, 0)), {unit.id: unit for unit in body}
        assert list(arrival.pose(0.1)) != body
        for unit in arrival.pose(0.99999):
            assert math.dist((unit.x, unit.y), (places[unit.id].x, places[unit.id].y)) < 1
            assert math.cos(unit.angle - places[unit.id].angle) > 0.999


@pytest.mark.parametrize("boss", BOSSES)
def test_an_entrance_does_not_flash_with_reduced_flashing(boss):
    frames = frames_of(lambda *given: Entrance(*given, opening_of(boss)), reduced_flashing=True)
    light = [grey(frame).mean() for frame in frames][2:-2]
    assert min(light) > 5
    assert max(after - before for before, after in pairwise(light)) < 0.1 * 255


def test_with_shake_at_zero_the_floor_of_an_entrance_stands_still():
    def camera_moves(shake):
        canvas = Canvas(pygame.Surface((800, 450), 0, 32))
        entrance = Entrance(canvas, Settings(shake=shake), opening_of("citadel"))
        entrance.update(2.01)
        camera = entrance._projector.camera
        return entrance._projector.stage._shaken(camera).origin != camera.origin

    assert (camera_moves(0), camera_moves(1)) == (False, True)


def play_two_kills(picker, player=1):
    """A bank kill, and then a plain one."""
    scene = Scene(wall(500, 290, 400, 20))
    pilot = scene.player(100, 700)
    scene.unit(800, 400, 200)
    scene.unit(500, 600, 180)
    for tick in range(300):
        if shot := {40: (200, 400, -math.degrees(math.atan2(100, 300))), 200: (200, 600)}.get(tick):
            scene.shot(*shot, damage=500).owner = pilot.id
        picker.feed(snapshot(scene.world, tick, {pilot.id: player}, Status(), scene.step({}), warn=False))
    return picker.hand_over()


def test_the_picker_keeps_the_best_shot_and_the_last_kill_and_only_their_footage():
    picker = ShotPicker(by_players=True)
    best, last = play_two_kills(picker, player=2)
    assert (feats_of(best.shot)[0], best.shot.player, feats_of(last.shot)) == ("BANK SHOT", 2, ["STRAIGHT IN"])
    assert best.frames[0].tick == best.shot.path[0].tick - LEAD_IN
    assert best.frames[best.hit_index].tick == best.shot.path[-1].tick == best.frames[-1].tick - FOLLOW_THROUGH
    assert picker.hand_over() == (None, None)


def test_a_wingmans_shot_is_no_shot_of_the_round():
    assert play_two_kills(ShotPicker(by_players=True), player=0) == (None, None)


def test_footage_never_runs_into_the_next_round():
    picker = ShotPicker(by_players=True)
    best, _ = play_two_kills(picker)
    for index, frame in enumerate(best.frames):
        picker.feed(replace(frame, events=(RoundStarted(2, ""),)) if index in (0, best.hit_index + 3) else frame)
    take, _ = picker.hand_over()
    assert len(take.frames) == take.hit_index + 3


def test_a_best_shot_sounds_each_cushion_and_the_hit_in_order():
    best, _ = play_two_kills(ShotPicker(by_players=True))
    show = BestShot(Canvas(pygame.Surface((320, 180), 0, 32)), Settings(), best, "SHOT")
    assert [cue for _, cue in sorted(show.cues)] == ["replay", "cushion", "cushion", "pocket"]
    assert all(frame.max() > 100 for frame in list(frames_of(lambda *given: BestShot(*given, best, "SHOT")))[2:-2])


@pytest.mark.parametrize("path", [[(0, 0), (1520, 780)], [(5, 5), (60, 20)], [(1500, 100), (1510, 770)]])
def test_the_whole_path_lies_between_the_bars(path):
    framing = frame_points(path, 40)
    assert all(0 < x < 1600 and TOP < y < BOTTOM for x, y in map(framing.to_view, path))


@pytest.mark.parametrize(("cleared", "places"), [(0, range(4, 8)), (4, (2, 3)), (8, (1,)), (12, (0,))])
def test_the_podium_ranks_all_eight_by_how_far_they_came(content, cleared, places):
    seats = [Entrant(hull="fighter", pilot="p1"), Entrant(hull="fighter", pilot="p2")]
    run = Run(seed=3, difficulty="normal", entrants=seats, lives=1, cleared=cleared, record=Scorecard())
    run.standing = joined(content, run)
    sides, stages = zip(*placings(content, run), strict=True)
    assert stages == (3, 2, 1, 1, 0, 0, 0, 0)
    assert sides.index(None) in places
    assert {side.rival for side in sides if side} == set(run.standing.draw)
    assert list(frames_of(lambda *given: Podium(*given, content, run, cleared == 12), fps=1))[2].max() > 100
