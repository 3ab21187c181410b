import math
from random import Random

import pytest
from msgspec.structs import replace

from game.editing.document import Document
from game.editing.drags import handles_of
from game.editing.editor import NEW_PIECES, Editor
from game.editing.hand import Hand
from game.editing.layout import RefusedError, layout_of, new_layout
from game.editing.survey import Survey, surveying
from game.editing.symmetry import SYMMETRIES, symmetry_of
from game.editing.trials import Trial, trace
from game.sim.combat.firing import new_shot
from game.sim.events import Struck
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.step import step
from game.sim.walls import new_world


@pytest.fixture
def editor(tmp_path):
    editor = Editor(Document(tmp_path, new_layout("Yard").with_outline(None)), [])
    editor.symmetry_name = "off"
    return editor


def drag(editor, start, end=None, tool=None, adds=False, free=False):
    if tool:
        editor.take_tool(tool)
    hand, editor.cursor = Hand(editor), start
    hand.press(adds, free)
    editor.cursor = end or start
    hand.move(free)
    hand.release()


def walls(editor):
    return [(wall.center, wall.size, wall.angle) for wall in editor.layout.arena().walls]


def survey(content, editor):
    *_, last = surveying(content, editor.layout.arena(), Survey())
    return last


def test_a_drawn_wall_snaps_its_place_and_its_angle_unless_told_not_to(editor):
    drag(editor, (503, 198), (511, 402), "wall")
    drag(editor, (903, 198), (903, 399), "wall", free=True)
    assert walls(editor) == [((500, 300), (200, 28), 90), ((903, 298.5), (201, 28), 90)]


def test_a_wall_drawn_along_a_slanted_side_lies_flat_on_it(editor):
    editor.document.change(editor.layout.with_outline("hexagon"), "outline")
    drag(editor, (80, 300), (220, 110), "mirror")
    (wall,) = editor.layout.listed("walls")
    assert wall.angle == -53.4 and wall.distance_to((145, 195)) == 0 < wall.distance_to((143, 193))


def test_handles_stretch_from_the_far_end_widen_and_turn(editor):
    drag(editor, (500, 300), (700, 300), "wall")
    for does, pull, expected in (
        ("stretch", (-100, 3), ((550, 300), (300, 28), 0)),
        ("widen", (0, -16), ((550, 300), (300, 60), 0)),
        ("turn", (-400, -80), ((550, 300), (300, 60), 90)),
    ):
        x, y = next(handle.at for handle in handles_of(editor.selection) if handle.does == does)
        drag(editor, (x, y), (x + pull[0], y + pull[1]))
        assert walls(editor) == [expected]


def test_a_click_moves_nothing_and_a_cancelled_drag_leaves_no_trace(editor):
    drag(editor, (503, 301), tool="cover", free=True)
    before, hand = editor.layout, Hand(editor)
    drag(editor, (503, 301), (504, 302))
    hand.press()
    editor.cursor = (800, 500)
    hand.move()
    assert hand.layout != before
    hand.cancel()
    assert (hand.layout, len(editor.document.past)) == (before, 1)


def test_a_box_selects_several_which_move_turn_and_stop_at_the_border_as_one(editor):
    for at in ((600, 200), (800, 200), (700, 600)):
        drag(editor, at, tool="cover")
    drag(editor, (500, 100), (790, 260))
    editor.set_number("angle", 90)
    drag(editor, (700, 300), (700, -500))
    assert walls(editor) == [((700, 0), (60, 40), 90), ((700, 200), (60, 40), 90), ((700, 600), (60, 40), 0)]


@pytest.mark.parametrize("name", SYMMETRIES)
def test_symmetry_holds_through_any_edits_and_all_can_be_undone(editor, name):
    editor.symmetry_name, chance, first = name, Random(4), editor.layout
    for tool in ("wall", "mirror", "bar", "cover"):
        at = chance.uniform(380, 700), chance.uniform(60, 330)
        drag(editor, at, (at[0] + 70, at[1] + 30), tool)
        for number in ("x", "angle", "length", "width", "y"):
            editor.step(number, chance.choice((-1, 1)))
    editor.duplicate()
    editor.next_kind(1)
    editor.select_next(-3)
    editor.delete()
    assert len(walls(editor)) == 4 * (len(SYMMETRIES[name]) + 1) and symmetry_of(editor.layout) == name
    last = editor.layout
    assert all(iter(editor.document.undo, None)) and editor.layout == first
    assert all(iter(editor.document.redo, None)) and editor.layout == last


def test_a_piece_on_the_line_of_symmetry_is_single_and_one_with_no_twin_gains_none(editor):
    drag(editor, (500, 600), tool="cover")
    editor.symmetry_name = "left, right"
    editor.step("y", 1)
    drag(editor, (760, 200), tool="cover")
    counts = []
    for way in (-1, 1, 1):
        counts.append(len(walls(editor)))
        editor.step("x", way)
    assert counts == [2, 3, 2]


def test_a_spawn_s_twin_is_the_other_side_s_and_a_bar_s_turns_the_other_way(editor):
    editor.symmetry_name = "left, right"
    drag(editor, (400, 100), (500, 200), "blue")
    drag(editor, (600, 600), tool="bar")
    arena = editor.layout.arena()
    assert (arena.red[-1].at, arena.red[-1].angle) == ((1120, 100), 135)
    assert [wall.spin for wall in arena.walls] == [20, -20]


def test_a_dragged_or_added_corner_makes_an_outline_of_your_own(editor):
    editor.symmetry_name = "half turn"
    drag(editor, (0, 0), (200, 0))
    drag(editor, (760, 100), tool="corner")
    assert editor.layout.arena().outline == ((200, 0), (760, 100), (1520, 0), (1320, 780), (760, 680), (0, 780))


def test_the_limits_of_a_file_are_refused_and_nothing_changes(editor):
    full = editor.layout.edited([replace(NEW_PIECES["wall"], id=2000 + each) for each in range(100)])
    editor.document.change(full, "filling")
    with pytest.raises(RefusedError, match="at most 100 walls"):
        drag(editor, (500, 100), tool="wall")
    editor.select(editor.layout.listed("outline"))
    with pytest.raises(RefusedError, match=r"at least 3 corners\."):
        editor.delete()
    assert editor.layout is full


def test_walls_are_carried_from_one_arena_to_another(content, tmp_path):
    clipboard = []
    source = Editor(Document(tmp_path, layout_of(content.arenas["spectrum"])), clipboard)
    target = Editor(Document(tmp_path, new_layout("Yard")), clipboard)
    source.select_next(1)
    source.copy()
    target.cursor = (500, 200)
    target.paste()
    assert [(wall.kind, wall.center) for wall in target.layout.arena().walls] == [
        ("prism", (500, 200)),
        ("prism", (1020, 200)),
    ]


def test_a_spawn_in_a_wall_and_a_place_that_is_cut_off_show_where_they_are(content, editor):
    drag(editor, (280, 270), tool="cover")
    assert [fault.point for fault in survey(content, editor).faults] == [(280, 270)]
    editor.delete()
    drag(editor, (760, 0), (760, 780), "wall", free=True)
    found = survey(content, editor)
    assert [fault.key for fault in found.faults] == ["red[0]", "red[1]", "red[2]"]
    assert found.cut_off and all(x > 760 for x, _ in found.cut_off)


@pytest.mark.parametrize(("gap", "is_narrow"), [(70, True), (100, False)])
def test_a_gap_too_narrow_for_a_gunship_is_measured_and_what_lies_behind_it_is_marked(content, editor, gap, is_narrow):
    drag(editor, (760, 0), (760, 780 - gap), "wall", free=True)
    found = survey(content, editor)
    assert (found.faults, bool(found.drones_only)) == ((), is_narrow)
    assert [each.key for each in found.warnings] == ["red[0]", "red[1]", "red[2]"] * is_narrow
    assert [(round(each.width), round(each.middle[1])) for each in found.gaps] == [(gap, 780 - gap / 2)] * is_narrow


def test_a_trial_shot_lands_where_a_real_one_does(content, editor):
    drag(editor, (760, 100), tool="mirror")
    arena, start = editor.layout.arena(), (400, 220)
    trial = Trial("shot", start, math.degrees(math.atan2(109 - 220, 720 - 400)))
    traced = trace(content, arena, trial)
    world = new_world(content, arena, Random(0))
    for each in arena.red:
        spawn(world, blueprint_of(content.units["fighter"], "red", "idle"), each.at, math.radians(each.angle))
    shooter = spawn(world, blueprint_of(content.units["fighter"], "blue", "idle"), (100, 700), 0)
    world.shots.append(new_shot(shooter.guns[0].weapon, shooter, start, math.radians(trial.degrees)))
    struck = []
    while world.shots:
        struck += [event.point for event in step(world, {}) if isinstance(event, Struck)]
    assert traced.words.startswith("1 bounce") and traced.hits[0] == pytest.approx(struck[0])


def test_a_trial_beam_forks_at_a_prism_and_stops_at_a_bumper(content, editor):
    drag(editor, (700, 330), (820, 450), "prism")
    trial = Trial("beam", (400, 390), 0)
    traced = trace(content, editor.layout.arena(), trial)
    assert sorted(round(path[-1][1]) for path in traced.paths) == [390, 780] and traced.hits == [(1320, 390)]
    editor.next_kind(-2)
    assert trace(content, editor.layout.arena(), trial).words.endswith("burns 0 hulls")


@pytest.mark.parametrize("weapon", ["shot", "beam"])
@pytest.mark.parametrize("start", [(760, 390), (0, 0), (20, 20)])
def test_a_trial_from_inside_a_wall_or_the_stands_goes_nowhere(content, editor, weapon, start):
    drag(editor, (760, 390), tool="wall")
    assert trace(content, editor.layout.with_outline("round").arena(), Trial(weapon, start, 45)).paths == []


def test_a_gap_that_a_third_wall_fills_is_no_gap(content, editor):
    drag(editor, (700, 390), tool="cover")
    drag(editor, (820, 390), tool="cover")
    assert [gap.width for gap in survey(content, editor).gaps] == [60]
    drag(editor, (760, 390), tool="cover")
    assert survey(content, editor).gaps == ()


def test_deleting_everything_leaves_each_side_its_first_spawn(editor):
    drag(editor, (760, 200), tool="wall")
    firsts = [editor.layout.listed(side)[0] for side in ("blue", "red")]
    editor.select_all()
    editor.delete()
    editor.select_all()
    assert editor.selection == firsts
    with pytest.raises(RefusedError, match=r"at least 1 blue spawn\."):
        editor.delete()
