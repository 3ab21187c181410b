"""Each elite's twist, and that any of them can be laid on any plated kind."""

import math
import shutil

import pytest
from msgspec.structs import astuple

from game.content.constants import ticks
from game.content.loading import load_content
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.sim.events import Fired, Ricochet, Struck, Warned
from game.sim.spawning.elites import HATCH_TIME
from game.sim.spawning.groups import send_group
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.vectors import bearing, wrap
from tests.scenario import Scene, only, shipped

PLATED = [
    spec
    for spec in shipped().units.values()
    if spec.score and not (spec.role.boss or spec.role.playable or spec.fodder)
]


def elite(scene, name, x=700, y=400):
    spec = shipped().elites[name].laid_on(shipped().units["scout"])
    return spawn(scene.world, blueprint_of(spec, "red", "idle"), (x, y), 0)


@pytest.mark.parametrize("name", shipped().elites)
def test_it_leaves_any_kind_a_side_worth_working_for(name):
    for kind in (kind for kind in PLATED if any(astuple(kind.plates))):
        spec = shipped().elites[name].laid_on(kind)
        assert min(astuple(spec.plates)) <= max(astuple(spec.plates)) / 3, kind.name
        assert spec.score > kind.score


def test_a_group_can_be_sent_as_elites():
    scene = Scene()
    scene.run(send_group(scene.world, "scout", 1, "idle", elite="lopsided")[0].left)
    (unit,) = scene.world.units
    assert (unit.spec.name, unit.spec.title) == ("scout", "Lopsided Scout")
    assert unit.full_core > unit.spec.core
    assert [plate == max(unit.plates) for plate in unit.plates] == [True, True, True, False]


def test_a_mirror_rear_returns_a_shot():
    scene = Scene()
    elite(scene, "mirrored")
    shot = scene.shot(600, 400)
    assert only(Ricochet, scene.run(8))
    assert shot.dx < 0


def test_a_tail_gun_warns_and_fires_astern_by_itself():
    scene = Scene()
    elite(scene, "tailgun")
    events = scene.run(60)
    assert only(Warned, events)
    assert [round(math.cos(fired.angle)) for fired in only(Fired, events)] == [-1]


def test_shifting_plates_move_clockwise_with_their_wear():
    scene = Scene()
    unit = elite(scene, "shifting")
    unit.plates[0], unit.since_hit, thin = 7, 0, unit.plates[2]
    scene.run(ticks(unit.spec.tricks.plate_shift))
    assert (unit.plates[1], unit.plates[3], unit.full_plates[3]) == (7, thin, thin)


def test_a_brood_bursts_into_an_announced_star():
    scene = Scene()
    unit = elite(scene, "brood")
    scene.shot(700, 400, damage=999)
    scene.run(1)
    assert (len(scene.world.units), len(scene.world.arrivals)) == (0, len(unit.spec.tricks.splits))
    scene.run(HATCH_TIME)
    assert len(scene.world.units) == len(unit.spec.tricks.splits)
    assert all(abs(wrap(bearing((700, 400), dart.box.center) - dart.box.angle)) < 1e-6 for dart in scene.world.units)


def test_orbiting_guards_stop_some_shots_and_fall_with_their_holder():
    scene = Scene()
    unit = elite(scene, "guarded")
    scene.run(60)
    unit.core = unit.full_core = 1000
    hits = []
    for _ in range(30):
        scene.shot(500, 400, damage=1)
        hits += only(Struck, scene.run(15))
    assert {hit.target for hit in hits} == {unit.id}
    assert 10 < len(hits) < 26
    scene.shot(700, 400, damage=9999)
    scene.run(2)
    assert not scene.world.units


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('["dart",', '["drat",', "brood.splits.*drat"), ('"tail_burst"', '"tial"', r"tailgun.mounts\[0\].*tial")],
)
def test_a_wrong_name_in_an_elite_is_named(tmp_path, old, new, message):
    folder = shutil.copytree(ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("sound"))
    (folder / "elites.toml").write_text((ASSETS / "elites.toml").read_text().replace(old, new))
    with pytest.raises(DataError, match=message):
        load_content(folder)
