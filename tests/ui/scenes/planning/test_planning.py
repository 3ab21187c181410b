import math
from itertools import combinations
from unittest.mock import patch

import pygame
import pytest
from msgspec.structs import replace

from game.modes.tactics.setup import BattleSetup, mission_setup
from game.pilots.turns.flying import TURN_TICKS
from game.play.match import Match
from game.play.preview import Preview
from game.ui.gfx.canvas import TURNS_CORNER, TURNS_ZOOM
from game.ui.input import bindings, pads
from game.ui.scenes.planning import overlay, panel
from game.ui.scenes.planning.controls import labels_of, with_controls, with_mouse
from game.ui.scenes.planning.mouse import handles_of
from game.ui.scenes.planning.overlay import labels_of_ghosts, loss_lines
from tests.ui.driver import seats
from tests.ui.input.test_pads import press, push


def begin(game, blue="fighter:p1,fighter:p1", red="fighter:idle"):
    setup = BattleSetup(blue=seats(blue), red=seats(red), arena=game.content.arenas["open"], seed=1)
    game.start(setup)
    return game.scene


def settled(scene):
    scene.input.editor.plan.work(math.inf)
    return scene.input.editor.plan


def confirm(game):
    game.wait(0.3, fps=10)  # An Enter that comes sooner is taken for a double press.
    game.tap("enter")


def play_turn(game, scene):
    turn = scene.session.match.mode.turn
    confirm(game)
    game.wait_until(lambda: scene.session.match.mode.turn > turn or scene.session.match.outcome)


def in_view(point):
    return point[0] * TURNS_ZOOM + TURNS_CORNER[0], point[1] * TURNS_ZOOM + TURNS_CORNER[1]


def drag(game, start, end):
    game.send(pygame.MOUSEBUTTONDOWN, pos=game.pixel(in_view(start)), button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEMOTION, pos=game.pixel(in_view(end)), rel=(1, 1))
    game.send(pygame.MOUSEBUTTONUP, pos=game.pixel(in_view(end)), button=pygame.BUTTON_LEFT)


def test_the_turn_plays_as_its_preview_showed_and_then_time_stands_still(game):
    scene = begin(game)
    game.tap("left", "e", "tab", "up", "w")
    preview = settled(scene).preview
    game.app.draw()
    play_turn(game, scene)
    game.wait(0.2)
    assert scene.session.match.ticks == TURN_TICKS
    assert {unit.id: unit.box.center for unit in scene.session.match.world.units} == {
        unit: path[-1] for unit, path in preview.paths.items()
    }


def test_a_held_key_repeats_and_is_undone_in_one_step_on_the_unit_that_it_changed(game):
    plan = begin(game).input.editor.plan
    before = plan.order
    game.down("right")
    game.wait(0.5, fps=10)
    game.up("right")
    assert (plan.order.course - before.course) % 360 >= 45
    game.tap("tab", "backspace")
    assert (plan.selected, plan.order, plan.can_undo) == (plan.squad[0], before, False)


def test_a_held_keys_next_preview_is_ready_before_it_repeats_and_is_dropped_if_it_never_does(game):
    scene = begin(game)
    game.down("right")
    game.app.update(0)
    plan = settled(scene)
    pressed = plan.order
    scene.input.editor.update(1)
    assert plan.order != pressed
    with patch.object(Match, "tick", side_effect=AssertionError("the rules ran again")):
        plan.expected = None
        settled(scene)
    assert plan.preview.paths == Preview(scene.session.match, plan.orders).finish().paths
    scene.input.editor.update(0)
    settled(scene)
    game.up("right")
    game.tap("left")
    assert settled(scene).preview.paths == Preview(scene.session.match, plan.orders).finish().paths


def test_a_what_if_order_moves_the_enemy_in_the_preview_only(game):
    scene = begin(game)
    game.tap("v", "up", "up")
    plan = settled(scene)
    start, *_, end = plan.preview.paths[plan.selected]
    assert plan.what_if and math.dist(start, end) > 50
    play_turn(game, scene)
    assert scene.session.match.world.unit(plan.selected).box.center == start


def test_the_path_at_full_pace_ends_on_the_envelope(game):
    scene = begin(game, blue="fighter:p1")
    game.tap("up", "up", "left")
    plan = settled(scene)
    assert min(math.dist(plan.preview.paths[plan.selected][-1], end) for end in plan.reach) < 1e-6


def test_the_mouse_moves_bends_and_aims_by_the_handles(game):
    scene = begin(game, blue="fighter:p1")
    x, y = scene.input.editor.plan.unit.box.center
    drag(game, handles_of(settled(scene))["end"], (x + 300, y + 60))
    assert math.dist(handles_of(settled(scene))["end"], (x + 300, y + 60)) < 70
    middle = handles_of(settled(scene))["bend"]
    drag(game, middle, (middle[0], middle[1] - 60))
    assert handles_of(settled(scene))["bend"][1] < middle[1] - 15
    enemy = scene.session.match.world.units[-1]
    drag(game, handles_of(settled(scene))["face"], enemy.box.center)
    game.click(panel.ACTIONS["hold"].center)
    game.wait(0.3, fps=10)
    game.click(panel.END_TURN.center)
    game.wait_until(lambda: scene.session.match.mode.turns)
    assert (scene.session.match.mode.turns[0][1].target, scene.session.match.mode.turns[0][1].action) == (
        enemy.id,
        "hold",
    )


def test_in_hot_seat_the_second_player_sees_nothing_of_the_first_ones_orders(game):
    scene = begin(game, blue="fighter:p1", red="fighter:p2")
    confirm(game)
    game.tap("left", "left")
    secret = scene.input.editor.plan.order
    confirm(game)
    assert scene.input.editor is None
    game.app.draw()
    confirm(game)
    assert scene.input.editor.plan.player == 2
    assert settled(scene).preview.orders == scene.session.match.mode.standing
    play_turn(game, scene)
    assert scene.session.match.mode.turns[0][1] == secret


def test_a_unit_keeps_its_number_when_another_falls(game):
    scene = begin(game, blue="fighter:p1,fighter:p1,gunship:p1")
    first, second, third = scene.input.editor.plan.squad
    settled(scene)
    scene.session.match.world.units.remove(scene.session.match.world.unit(first))
    play_turn(game, scene)
    game.app.draw()
    selected = []
    for key in "312":
        game.tap(key)
        selected.append(scene.input.editor.plan.selected)
    assert selected == [third, third, second]


def test_a_battle_with_no_people_plays_on_by_itself(game):
    scene = begin(game, blue="fighter:idle")
    game.wait_until(lambda: scene.session.match.mode.turn == 3)
    assert scene.input.editor is None


def test_a_battle_that_was_left_continues_from_the_title(launch):
    game = launch()
    game.choose("Tactics", "Free battle")
    game.app.draw()
    game.choose("Launch")
    play_turn(game, game.scene)
    left = [unit.box for unit in game.scene.session.match.world.units]
    game.app.close()
    game = launch()
    game.choose("Tactics", "Continue")
    assert (game.scene.session.match.mode.turn, [unit.box for unit in game.scene.session.match.world.units]) == (
        2,
        left,
    )


def test_a_squad_over_its_budget_cannot_launch(game):
    game.choose("Tactics", "Free battle")
    for slot in range(1, 6):
        game.item(f"blue {slot}").value = "gunship"
    game.choose("Launch")
    assert game.screen == "FreeBattleScene" and "over the budget" in game.scene.hint()


def test_a_won_mission_can_be_reviewed_and_leads_to_the_next(game):
    first, second, *_ = game.content.missions.values()
    game.choose("Tactics", first.title)
    scene = game.scene
    for (order,) in first.solution:
        scene.input.editor.plan.give(order)
        plan = settled(scene)
        losses = {side: loss for (unit, side), loss in plan.preview.losses.items() if unit == 2}
        lines = loss_lines(plan.units[2], losses, 2 in plan.preview.destroyed)
        play_turn(game, scene)
    assert lines[-2].startswith("CORE -") and lines[-1] == "DESTROYED"
    game.wait_for("ResultsScene")
    game.wait(0.6, fps=10)
    for button, screen in (("Last turn", "RerunScene"), ("Kill-cam", "KillCam")):
        game.choose(button)
        game.wait(0.3, fps=10)
        game.app.draw()
        assert game.screen == screen
        game.wait_for("ResultsScene")
    for key, screen in (("r", "RerunScene"), ("k", "KillCam")):
        game.tap(key)
        assert game.screen == screen
        game.wait_for("ResultsScene")
    game.choose("Next mission", "Launch")
    assert game.scene.session.match.setup == replace(mission_setup(second), seed_given=True)
    game.tap("escape")
    game.choose("Leave")
    assert game.item(first.title).won == first.medals


@pytest.mark.parametrize("on_pad", [False, True])
def test_every_lesson_names_real_controls(game, on_pad):
    prompts = [prompt for mission in game.content.missions.values() for prompt in mission.prompts]
    labels = labels_of(game.app.settings, on_pad)
    assert prompts and not any("{" in with_controls(prompt.text, labels) for prompt in prompts)


def test_a_lesson_names_no_key_to_a_player_with_a_mouse(game):
    prompts = [prompt for mission in game.content.missions.values() for prompt in mission.prompts]
    assert prompts and not any("{" in with_mouse(prompt.text) for prompt in prompts)
    assert with_mouse("Use {steer} and {pace}.") == "Use A CLICK ON THE FLOOR."


def test_a_pad_drags_the_path_aims_undoes_and_ends_the_turn(game, monkeypatch):
    monkeypatch.setattr(pads, "open_device", lambda index: (7, None))
    game.send(pygame.CONTROLLERDEVICEADDED, device_index=0)
    scene = begin(game, blue="fighter:p1")
    for axis in (pygame.CONTROLLER_AXIS_LEFTY, pygame.CONTROLLER_AXIS_RIGHTY):
        push(game, axis, 1)
        game.wait(0.3, fps=10)
        push(game, axis, 0)
    press(game, pygame.CONTROLLER_BUTTON_X, pygame.CONTROLLER_BUTTON_B)
    game.app.draw()
    press(game, pygame.CONTROLLER_BUTTON_A)
    game.wait_until(lambda: scene.session.match.mode.turns)
    order = scene.session.match.mode.turns[0][1]
    assert (order.facing, order.action) == (90, "fire") and 10 < order.course < 90


def test_a_key_rebound_in_the_pause_menu_works_at_once_is_named_in_lessons_and_is_saved(game, launch):
    plan = begin(game).input.editor.plan
    game.tap("escape")
    game.choose("Controls", "Change a key")
    game.tap("enter", "left shift", "1", "j", "escape", "escape")
    course = plan.order.course
    game.tap("left")
    assert plan.order.course == course
    game.tap("j")
    assert plan.order.course == (course - 15) % 360
    assert with_controls("{steer}", labels_of(game.app.settings, on_pad=False)) == "J / RIGHT"
    assert launch().app.settings.tactics_keys == {"steer_left": ["j"]}


def test_a_key_with_two_jobs_does_the_one_that_the_player_gave_it(game):
    game.app.settings.tactics_keys = {"next_unit": ["w"], "undo": ["left shift"]}
    plan = begin(game).input.editor.plan
    game.tap("w")
    assert (plan.selected, plan.can_undo) == (plan.squad[1], False)
    assert bindings.unusable_keys(game.app.settings) == ["left shift"]


def test_the_first_mission_says_why_its_preview_has_no_shot(game):
    game.start(mission_setup(game.content.missions["contact"]))
    scene = game.scene
    game.tap(*["up"] * 4, *["left"] * 3)
    play_turn(game, scene)
    game.tap("w", "space")
    plan = settled(scene)
    (label,) = labels_of_ghosts(plan, game.app.services.hardware.canvas.palette)
    assert not plan.preview.tracks
    assert [text for text, _ in label.lines] == ["NO SHOT", "IT TRACKS TOO SLOWLY TO TAKE AIM"]


def test_no_labels_overlap_in_a_melee_of_five_a_side(game):
    scene = begin(game, blue=",".join(["fighter:p1"] * 5), red=",".join(["fighter:keys"] * 5))
    play_turn(game, scene)
    plan = scene.input.editor.plan
    for unit in plan.squad:
        plan.select(unit)
        labels = labels_of_ghosts(settled(scene), game.app.services.hardware.canvas.palette)
        assert len(labels) >= 5
        assert not any(a.rect.colliderect(b.rect) for a, b in combinations(labels, 2))


def test_a_turn_s_first_preview_is_not_left_to_the_frame_that_opens_it(game):
    game.start(mission_setup(game.content.missions["contact"]))
    plan = game.scene.input.editor.plan
    game.app.draw()
    assert not plan.has_preview
    game.wait_until(lambda: plan.has_preview)
    assert plan.preview.frames == plan.sandbox.preview(plan.orders).finish().frames


def test_the_labels_that_are_drawn_follow_the_plan(game, monkeypatch):
    game.start(mission_setup(game.content.missions["contact"]))
    game.tap(*["up"] * 4, *["left"] * 3)
    play_turn(game, game.scene)
    drawn, wanted = [], []
    monkeypatch.setattr(overlay, "draw_labels", lambda pen, labels, palette: drawn.append(labels))
    for keys in ((), ("w", "space"), ("left",) * 3):
        game.tap(*keys)
        wanted.append(labels_of_ghosts(settled(game.scene), game.app.canvas.palette))
        game.app.draw()
    assert drawn == wanted and drawn[0] != drawn[1]
