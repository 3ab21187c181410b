"""A saved position must hold all of the world that a battle needs in order to go on."""

import dataclasses

import pytest
from msgspec.structs import replace

from game.sim.unit import Blueprint, CardState, Dash, Gun, LaserCharge, Unit, UnitStatus
from game.sim.world import Shot
from tests.modes.tactics.battles import mission_match

NOT_SAVED = {
    # These come from the blueprint or the hull, or are set anew in each tick.
    Unit: {"team", "before", "radius", "command", "full_core"},
    Gun: {"mount", "weapon", "cause"},
    Dash: {"hot", "overheats"},  # Only a run has a difficulty, and so a dash that overheats.
    # Nobody in Tactics holds cards or is a rival, so these come from the hull.
    Blueprint: {"card_mounts", "effects", "escorts", "cards", "rival"},
}


@pytest.mark.parametrize("record", [Unit, Blueprint, Gun, Dash, LaserCharge, UnitStatus, CardState, Shot])
def test_saving_reads_every_field_that_is_not_listed_as_an_exception(monkeypatch, record):
    battle, read = mission_match("bastion").mode, set()
    world, unit = battle.world, battle.world.units[0]
    unit.spec = replace(unit.spec, tricks=replace(unit.spec.tricks, plate_shift=1.0))
    world.shots.append(Shot(1.0, 1.0, 1.0, 0.0, unit.id, unit.team, "cannon", 1.0, unit.traits, 9))

    def noting(thing, name):
        read.add(name)
        return object.__getattribute__(thing, name)

    monkeypatch.setattr(record, "__getattribute__", noting, raising=False)
    battle.position()
    missed = {field.name for field in dataclasses.fields(record)} - read
    assert missed == NOT_SAVED.get(record, set()), "Save a new field in restoring*.py, or list it in NOT_SAVED."
