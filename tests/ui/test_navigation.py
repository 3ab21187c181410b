import pytest

from game.ui.navigation import Close, Home, Open, Quit, Replace, Scene, SceneStack


def stack_of(scenes):
    stack = SceneStack(on_change=lambda: None)
    for scene in scenes:
        stack.go(Open(scene))
    return stack


A, B, C, NEW = (Scene() for _ in range(4))


@pytest.mark.parametrize(
    ("move", "after"),
    [
        (None, [A, B, C]),
        (Open(NEW), [A, B, C, NEW]),
        (Close(), [A, B]),
        (Close(then=Open(NEW)), [A, B, NEW]),
        (Replace(C, NEW), [A, B, NEW]),
        (Replace(B, NEW), [A, NEW]),
        (Home(), [A]),
        (Quit(), [A, B, C]),
    ],
)
def test_a_move_leaves_these_scenes(move, after):
    stack = stack_of([A, B, C])
    stack.go(move)
    assert (stack.scenes, stack.running) == (after, move != Quit())


def test_a_scene_is_entered_each_time_that_it_comes_to_the_top(monkeypatch):
    entered = []
    monkeypatch.setattr(Scene, "enter", lambda scene: entered.append(scene))
    stack_of([A, B]).go(Close(then=Open(C)))
    assert entered == [A, B, A, C]
