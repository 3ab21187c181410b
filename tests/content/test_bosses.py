"""What every shipped boss must keep to, however it is tuned."""

import math
import shutil
from itertools import chain, combinations
from random import Random

import pytest

from game.content.constants import ticks
from game.content.loading import load_content
from game.content.specs import Beam, Cannon
from game.files.assets import ASSETS
from game.files.errors import DataError
from game.modes.placing import send_boss
from game.modes.rounds.levels import level_of
from game.modes.rounds.plans import boss_of
from game.sim.combat.damage import scuttle
from game.sim.events import Fired, RoundStarted, Struck
from game.sim.parts.assembly import parts_of
from game.sim.parts.downfall import THROES
from game.sim.parts.phases import whole_left
from game.sim.spawning.units import blueprint_of, spawn
from game.sim.step import step
from game.sim.walls import new_world
from game.view.openings import lure_of, lures, open_sides
from tests.scenario import match_of, only, play, shipped, team_of

BOSSES = [spec for spec in shipped().units.values() if spec.role.boss]
each_boss = pytest.mark.parametrize("spec", BOSSES, ids=lambda spec: spec.name)


def weapons_of(spec):
    stages = (spec, *spec.boss_fight.phases)
    parts = [shipped().units[part.unit] for stage in stages for part in stage.parts]
    return [shipped().weapons[mount.weapon] for owner in chain(stages, parts) for mount in owner.mounts]


def test_each_act_has_two_bosses_and_each_boss_an_arena_of_its_own():
    assert sorted(spec.boss_fight.act for spec in BOSSES) == [1, 1, 2, 2, 3, 3]
    assert len({spec.boss_fight.arena for spec in BOSSES}) == len(BOSSES)


@each_boss
def test_every_attack_is_announced_and_none_kills_an_unhurt_drone_in_under_0_6_seconds(spec):
    tougher = 1 + shipped().difficulties["normal"].player.core
    least = min(hull.plates.rear + hull.core * tougher for hull in shipped().units.values() if hull.role.playable)
    least /= 1 + next(row.enemy.damage for row in shipped().rounds if row.boss and row.act == spec.boss_fight.act)
    for weapon in weapons_of(spec):
        if isinstance(weapon, Beam):
            assert weapon.warning and weapon.damage * 0.6 < least, weapon.name
        elif isinstance(weapon, Cannon):
            is_ring = weapon.pellets * weapon.spacing >= 360
            assert weapon.warning and weapon.damage * (3 if is_ring else weapon.pellets) < least, weapon.name


@each_boss
def test_its_round_opens_with_it_whole_harmless_and_clear_of_the_players(spec):
    content, act = shipped(), spec.boss_fight.act
    number = next(n for n, row in enumerate(content.rounds, 1) if row.boss and level_of(content, n).act == act)
    seed = next(seed for seed in range(99) if boss_of(content, seed, number) == spec.name)
    match = match_of("tournament", "fighter:idle,fighter:idle", first_round=number, seed=seed)
    assert only(RoundStarted, match.tick())
    boss = next(unit for unit in match.world.units if unit.is_boss)
    body = [boss, *parts_of(match.world, boss)]
    assert all(math.dist(a.box.center, b.box.center) > 20 for a, b in combinations(body, 2))
    for player in team_of(match, "blue"):
        assert min(math.dist(player.box.center, unit.box.center) for unit in body) > 200
    calm = play(match, until=lambda match: match.ticks == ticks(spec.boss_fight.entrance) - 1)
    assert not only(Fired | Struck, calm)


@pytest.mark.parametrize(("mode", "before"), [("tournament", 3), ("survival", 5)])
def test_a_boss_is_in_its_rounds_first_snapshot_even_if_no_pick_waited(mode, before):
    match = match_of(mode, "fighter:ace", first_round=before)
    for _ in range(ticks(300)):
        if any(started.boss for started in only(RoundStarted, match.tick())):
            break
        for unit in team_of(match, "red"):
            scuttle(unit)
    assert match.round == before + 1
    assert match.snapshot().boss


@each_boss
def test_each_phase_shows_where_to_hit_and_leads_to_the_next(spec):
    world = new_world(shipped(), shipped().arenas[spec.boss_fight.arena], Random(0))
    hunter = spawn(world, blueprint_of(shipped().units["fighter"], "blue", "idle"), (330, 390), 0)
    hunter.status.shield = 10_000
    send_boss(world, spec.name, "veteran")
    world.arrivals[0].left = 1
    step(world, {})
    boss = world.units[-1]
    for number, following in enumerate((*spec.boss_fight.phases, None)):
        for _ in range(3):
            step(world, {})
            boss.status.shield = 0
        vital = [part for part in parts_of(world, boss) if part.joint.spec.vital]
        assert (boss.phase, whole_left(world, boss)) == (
            number,
            pytest.approx(1 - number / (len(spec.boss_fight.phases) + 1)),
        )
        if lure_of(boss):
            assert lures(world, boss, hunter)
        elif following and following.parts_left is not None:
            assert all(open_sides(part) or part.joint.spec.bares for part in vital)
        else:
            assert open_sides(boss)
        if following and following.parts_left is not None:
            for part in vital[following.parts_left :]:
                scuttle(part)
        else:
            boss.core = boss.full_core * (following.below if following else 0)
    assert len(parts_of(world, boss)) >= 4, "its death has too little to show"
    for _ in range(THROES):
        step(world, {})
    assert world.units == [hunter]


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('unit = "warden_jaw"', 'unit = "warden_jaww"', r"parts\[\d\].unit: unknown unit"),
        ('unit = "warden_jaw"', 'unit = "serpent"', "cannot be a part"),
        ('escorts = ["', 'escorts = ["x', "escorts: unknown unit"),
        ('arena = "', 'arena = "x', "arena: unknown arena"),
        ("parts_left = 0\n", "", "needs `parts_left`"),
    ],
)
def test_a_mistake_in_a_boss_is_refused_with_its_file_and_key(tmp_path, right, wrong, told):
    assets = shutil.copytree(ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("sound"))
    pack = assets / "bosses" / "warden.toml"
    pack.write_text(pack.read_text().replace(right, wrong, 1))
    with pytest.raises(DataError, match=rf"warden.toml: units.warden.*{told}"):
        load_content(assets)
