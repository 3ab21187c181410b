import random
from dataclasses import replace

import pygame
import pytest

from game.ui.scenes.lab import LabScene, beams, scene, shots


@pytest.fixture
def lab(game):
    game.open(LabScene(game.app.services.hardware))
    return game.scene


def drag(game, stage, start, end):
    start, end = (game.pixel((stage.centerx + x, stage.centery + y)) for x, y in (start, end))
    game.send(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEMOTION, pos=end)
    game.send(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)


def test_each_shot_example_shows_what_its_lesson_says():
    seen = {
        each.name: (bool(each.layout.hit), sum(map(each.layout.crosses, range(4))), each.layout.corners_inside)
        for each in shots.ShotsPage.examples
    }
    assert seen == {
        "Crossing": (True, 1, 4),
        "Falling short": (False, 0, 0),
        "Tunnelling": (True, 2, 0),
        "Inside": (True, 0, 4),
        "Collinear": (False, 2, 0),
        "Corner": (False, 2, 0),
    }
    slide = shots.ShotsPage.examples[4].layout
    assert not any(map(replace(slide, a=slide.b, b=slide.a).crosses, range(4)))


def test_each_beam_example_shows_what_its_lesson_says():
    assert {each.name: (each.layout.hit, each.layout.slope_hit) for each in beams.BeamsPage.examples} == {
        "Shallow": (True, True),
        "Steep": (True, False),
        "Near vertical": (True, False),
        "Behind": (False, False),
        "Both ways": (True, True),
    }


def test_keys_move_and_turn(game, lab):
    game.tap("6", "down")
    assert lab.page.layout.b == (50, -190)
    assert lab.page.layout.hit
    game.tap("enter", "left", "enter", "right", "e", "e", "q")
    assert lab.page.layout == shots.ShotLayout((-360, 0), (50, -190), (10, 0), 1)


def test_a_held_key_repeats_until_the_window_loses_focus(game, lab):
    game.down("right")
    game.wait(3)
    assert lab.page.layout.b[0] == shots.STAGE.w / 2 - scene.MARGIN
    game.down("e")
    game.send(pygame.WINDOWFOCUSLOST)
    before = lab.page.layout
    game.wait(1)
    assert lab.page.layout == before


def test_arrows_and_enter_alone_reach_the_examples_and_the_other_page(game, lab):
    game.tap(*["enter"] * 4, "right", "right")
    assert lab.page.example.name == "Tunnelling"
    game.tap("enter", "enter", "right", *["enter"] * 3, "left")
    assert (lab.page.example.name, lab.page.layout.both_ways) == ("Both ways", True)
    game.tap("enter", "right")
    assert not lab.page.layout.both_ways
    game.tap("escape")
    assert game.screen == "TitleScene"


def test_the_mouse_drags_an_end_the_box_and_the_dial(game, lab):
    game.tap("6")
    drag(game, shots.STAGE, (-350, 0), (-298, 203))
    drag(game, shots.STAGE, (50, 50), (100, 20))
    drag(game, shots.STAGE, lab.page.handles()["turn"], (50, 250))
    game.send(pygame.MOUSEMOTION, pos=(5, 5))
    assert lab.page.layout == shots.ShotLayout((-300, 200), (50, -200), (50, -30), 90)


def test_an_edge_can_be_chosen_for_study(game, lab):
    assert lab.page.side == 2
    game.tap("space")
    assert lab.page.side == 3
    game.click(shots.ROWS[1].center)
    assert lab.page.side == 1


def test_the_mouse_works_the_beam_from_either_stage(game, lab):
    game.click(scene.TABS[1].center)
    drag(game, beams.STAGES[1], lab.page.layout.target, (0, 150))
    drag(game, beams.STAGES[0], (-100, -100), (0, -200))
    assert (lab.page.layout, lab.page.layout.hit) == (beams.BeamLayout(-90, (0, 150)), False)
    game.click(beams.SWITCH.center)
    assert lab.page.layout.hit
    game.click(scene.BACK_BUTTON.center)
    assert game.screen == "TitleScene"


def test_degenerate_layouts_are_drawn(game, lab):
    layouts = [
        shots.ShotLayout((150, 100), (150, 100)),
        shots.ShotLayout((0, 0), (0, 0)),
        shots.ShotLayout((150, 100), (-150, 100), degrees=180),
    ]
    beam_layouts = [
        beams.BeamLayout(90, (0, 0)),
        beams.BeamLayout(-90, (320, 170), True),
        beams.BeamLayout(180, (-320, 0)),
    ]
    pictures = set()
    for cases in (layouts, beam_layouts):
        for layout in cases:
            lab.page.layout = layout
            game.app.draw()
            pictures.add(pygame.image.tobytes(game.app.canvas.surface, "RGB"))
        game.tap("tab")
    assert len(pictures) == 6


def test_mashing_never_loses_a_handle(game, lab):
    choose = random.Random(1)
    for _ in range(400):
        key = choose.choice(["up", "down", "left", "right", "enter", "tab", "space", "q", "e", "3", "9"])
        choose.choice((game.down, game.up, game.tap))(key)
        drag(
            game, lab.page.stages[0], choose.choice(list(lab.page.handles().values())), (choose.randint(-900, 900), 900)
        )
        game.send(pygame.MOUSEWHEEL, y=choose.randint(-3, 3))
        game.wait(0.1)
        stage = lab.page.stages[0]
        assert all(abs(x) < stage.w / 2 and abs(y) < stage.h / 2 for x, y in lab.page.handles().values())


def test_the_keys_that_rotate_are_named_as_the_layout_prints_them(lab, monkeypatch):
    monkeypatch.setattr("game.ui.input.keys.layout", lambda: {pygame.KSCAN_Q: "a", pygame.KSCAN_E: "e"})
    legends = []
    monkeypatch.setattr(scene, "draw_key_line", lambda canvas, keys, *_: legends.append(keys))
    lab.draw()
    assert legends[0]["rotate"] == ("A", "E")
