import doctest
import re
from pathlib import Path
from types import SimpleNamespace

import pygame

from game.collision import Box, point_in_box, separation

PAGE = Path(__file__).parents[2] / "docs" / "collision.md"


def test_the_examples_in_the_manual_are_true():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert failed == 0


def test_the_pygame_example_pushes_its_crate_and_its_shot_never_sticks(monkeypatch):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    names, hits = {}, []

    def check_frame(_):
        assert not point_in_box(names["shot"], names["bar"])
        # An FRect holds single-precision numbers, so a pushed crate can keep a trace of overlap.
        assert pygame.Vector2(separation(Box.from_rect(names["crate"]), names["bar"]) or (0, 0)).length() < 1e-3
        hits.append(names["hit"])
        if len(hits) == 900:
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=check_frame))
    try:
        exec(example, names)
    finally:
        pygame.display.quit()
    contacts = [hit.t for hit in hits if hit]
    assert len(contacts) >= 5
    assert min(contacts) > 0
    assert names["crate"].topleft != (260, 100)
