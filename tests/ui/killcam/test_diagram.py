import math
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from pygame import FRect

from game.sim.vectors import ahead
from game.storage.settings import Settings
from game.ui.killcam.playback import APPROACH, KillCam
from tests.ui.scenery import BLOW, scene, unit, watch


@pytest.mark.parametrize("half_length", [24, 95], ids=["fighter", "boss"])
def test_no_two_labels_overlap_wherever_the_blow_and_the_shooter_are(half_length, monkeypatch):
    chance, (canvas, _), labels = Random(1), watch(size=(160, 90)), []

    def note(words, center, size, *_):
        labels.append(FRect(0, 0, canvas.text_width(words, size), size).move_to(center=center))

    monkeypatch.setattr(canvas, "caption", note)
    for _ in range(60):
        x, y, facing = chance.uniform(100, 1420), chance.uniform(100, 680), chance.uniform(0, math.tau)
        target = unit(x=x, y=y, half_length=half_length, half_width=half_length * 0.7)
        point, angle = ahead((x, y), facing, half_length), facing + math.pi + chance.uniform(-1.2, 1.2)
        origin, normal = ahead(point, angle, -8), ahead((0, 0), facing, 1)
        blow = replace(BLOW, unit=2, point=point, normal=normal, origin=origin, angle=angle)
        sx, sy = ahead(point, chance.uniform(0, math.tau), chance.uniform(half_length + 40, 600))
        units = (target, unit(id=2, team="blue", player=1, x=sx, y=sy))
        cam = KillCam(canvas, Settings(), [scene(units=units), scene(tick=2, units=units, events=(blow,))], blow)
        cam.update(APPROACH + 0.5)
        labels.clear()
        cam.draw()
        assert len(labels) == 4
        assert not any(a.colliderect(b) for a, b in combinations(labels, 2))
