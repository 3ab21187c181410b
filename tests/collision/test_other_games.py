"""What someone else's pygame game needs: rects, pushing apart, clear errors and a copy of the folder."""

import math
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pygame
import pytest

from game import collision
from game.collision import Box, Laser, boxes_overlap, first_hits, point_in_box, separation

BOX = Box((0, 0), (10, 5))
BOX_CALLS = {
    collision.point_in_box: {"point": (0, 0), "box": BOX},
    collision.boxes_overlap: {"a": BOX, "b": BOX},
    collision.separation: {"a": BOX, "b": BOX},
    collision.segment_hits_box: {"start": (0, 0), "end": (1, 1), "box": BOX},
    collision.swept_hit: {"start": (0, 0), "end": (1, 1), "before": BOX, "after": BOX},
    collision.laser_hits_box: {"laser": Laser((0, 0), 0, 5), "box": BOX},
}


def shifted(box, dx, dy):
    return Box((box.center[0] + dx, box.center[1] + dy), box.half_size, box.angle)


def random_box(chance, spread):
    center = chance.uniform(0, spread), chance.uniform(0, spread)
    return Box(center, (chance.uniform(1, 30), chance.uniform(1, 30)), chance.choice([0, chance.uniform(-4, 4)]))


@pytest.mark.parametrize("kind", [tuple, iter, np.array, pygame.Rect, pygame.FRect])
def test_a_box_comes_from_any_rect(kind):
    assert repr(Box.from_rect(kind((10, 20, 5, 8)))) == "Box(center=(12.5, 24.0), half_size=(2.5, 4.0), angle=0.0)"


@pytest.mark.parametrize("rect", [None, (1, 2, 3), "abcd", (0, 0, -1, 1), (0, 0, 1, math.inf), (math.nan, 0, 1, 1)])
def test_a_bad_rect_is_named(rect):
    with pytest.raises(ValueError, match=r"^rect"):
        Box.from_rect(rect)


@pytest.mark.parametrize("degrees", [30, -70, 135])
def test_a_box_from_a_rect_covers_the_sprite_that_pygame_turns(degrees):
    sprite = pygame.Surface((80, 20), pygame.SRCALPHA)
    sprite.fill("white")
    turned = pygame.transform.rotate(sprite, degrees)
    box = Box.from_rect(sprite.get_frect(center=turned.get_frect().center), degrees)
    covered = [[point_in_box((x + 0.5, y + 0.5), box) for y in range(turned.height)] for x in range(turned.width)]
    assert (covered & (pygame.surfarray.array_alpha(turned) > 0)).sum() > 0.9 * 80 * 20


def test_corners_go_round_the_box_from_its_front_left():
    assert BOX.corners == ((10, -5), (10, 5), (-10, 5), (-10, -5))
    assert Box((1, 1), (10, 5), math.pi / 2).corners[0] == pytest.approx((6, 11))


def test_separation_is_exact_for_upright_boxes_and_none_for_those_that_touch():
    assert separation(Box((2, -8), (5, 5)), BOX) == (0, -2)
    assert separation(Box((2, -10), (5, 5)), BOX) is None


def test_separation_ends_the_overlap_and_no_shorter_move_does():
    chance = Random(1)
    for _ in range(300):
        a, b = random_box(chance, 40), random_box(chance, 40)
        move = separation(a, b)
        assert (move is not None) == boxes_overlap(a, b)
        if move:
            assert not boxes_overlap(shifted(a, *move), b)
            shorter = pygame.Vector2(move) * 0.999
            assert all(boxes_overlap(shifted(a, *shorter.rotate(turn)), b) for turn in range(0, 360, 10))


@pytest.mark.parametrize("count", [3, 200])
def test_first_hits_takes_boxes_as_it_takes_rows(count):
    chance = Random(count)
    before = [random_box(chance, count * 5) for _ in range(count)]
    after = tuple(shifted(box, 9, -7) for box in before)
    starts, ends = [(-50, -50)] * count, [box.center for box in before]
    for poses in ([before], [before, after]):
        rows = [[(*box.center, *box.half_size, box.angle) for box in boxes] for boxes in poses]
        index, t = first_hits(starts, ends, *poses)
        assert index.max() >= 0
        assert np.array_equal((index, t), first_hits(starts, ends, *rows))


@pytest.mark.parametrize("function", BOX_CALLS)
@pytest.mark.parametrize("wrong", [pygame.Rect(0, 0, 5, 5), (0, 0, 5, 5)])
def test_a_rect_given_as_a_box_is_told_what_to_use(function, wrong):
    good = BOX_CALLS[function]
    for name in (name for name in good if good[name] is BOX):
        with pytest.raises(TypeError, match=rf"^{name} must be a Box, not {type(wrong).__name__}: use Box\.from_rect"):
            function(**good | {name: wrong})


def test_so_are_rects_given_to_first_hits_and_a_tuple_given_as_a_laser():
    with pytest.raises(TypeError, match=r"before must be a Box, not Rect: use Box\.from_rect"):
        first_hits([(0, 0)], [(9, 9)], [pygame.Rect(0, 0, 5, 5)])
    for function, target in ((collision.laser_hits_point, (0, 0)), (collision.laser_hits_box, BOX)):
        with pytest.raises(TypeError, match=r"^laser must be a Laser, not tuple"):
            function(((0, 0), 0, 5), target)


def test_a_copy_of_the_folder_works_under_any_name_beside_another_game(tmp_path):
    shutil.copytree(Path(collision.__file__).parent, tmp_path / "hitboxes")
    (tmp_path / "game.py").write_text("raise ImportError('a game of their own')")
    program = "from hitboxes import *; print(first_hits([(0, 0)], [(50, 0)], [Box.from_rect((20, -5, 10, 10))])[1])"
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (result.stderr, result.stdout) == ("", "[0.4]\n")
