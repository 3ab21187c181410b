from typing import get_args

import pytest

from game.content.specs import PickupKind
from game.sim import events
from game.ui.audio.bank import SoundBank
from game.ui.audio.listener import HEARTBEAT, PAN_WIDTH, Listener
from game.ui.audio.player import SOUND
from game.view.views import BeamView, BossView, WarningView
from tests.ui.audio.stage import ALLY, ENEMY, MIDDLE, PLAYER, fired, hit, scene, unit, view

EFFECTS = SoundBank(SOUND).effects


def heard(*snapshots):
    """What starts with the last of them."""
    listener = Listener(EFFECTS)
    calls = [listener.hear(snapshot)[0] for snapshot in snapshots][-1]
    assert calls.keys() <= EFFECTS.keys()
    return calls


def at_middle(kind, /, **fields):
    return view(kind, point=MIDDLE, **fields)


@pytest.mark.parametrize(
    ("event", "name"),
    [
        (hit(PLAYER, ENEMY), "plate_hit"),
        (hit(PLAYER, ENEMY, core_damage=1), "core_hit"),
        (hit(PLAYER, ENEMY, beam=True), "scorch"),
        (hit(ENEMY, PLAYER), "own_plate_hit"),
        (hit(ENEMY, PLAYER, core_damage=1), "own_core_hit"),
        (hit(0, PLAYER, weapon="boundary"), "own_scorch"),
        (hit(ALLY, ENEMY), "far_plate_hit"),
        (hit(ALLY, ENEMY, core_damage=1), "far_core_hit"),
        (hit(ALLY, ENEMY, beam=True), "far_scorch"),
        (hit(ENEMY, PLAYER, weapon="ram"), "ram"),
        (at_middle(events.Caught), "caught"),
        *((at_middle(events.WallStruck, kind=kind), kind) for kind in ("bumper", "panel", "prism")),
        (view(events.PlateBroke, unit=PLAYER, ends=(MIDDLE, MIDDLE)), "own_plate_break"),
        (view(events.PlateBroke, unit=ENEMY, ends=(MIDDLE, MIDDLE)), "plate_break"),
        (at_middle(events.Ricochet), "ricochet"),
        (at_middle(events.Ricochet, off_plate=True), "glance"),
        (at_middle(events.Absorbed), "wall_hit"),
        (at_middle(events.Absorbed, by_shield=True), "shield_hit"),
        (at_middle(events.Bumped), "bump"),
        (at_middle(events.Dashed), "dash"),
        (at_middle(events.CoverBroke), "cover_break"),
        (at_middle(events.Incoming), "incoming"),
        (at_middle(events.Spawned), "spawn"),
        (at_middle(events.PhaseChanged), "boss_phase"),
        (at_middle(events.Scored, bonuses=("BANK SHOT",)), "bonus"),
        (view(events.Announced), "announce"),
        (view(events.RoundCleared), "cleared"),
        (fired(weapon="needler"), "needler"),
        *((at_middle(events.PickedUp, kind=kind), f"pickup_{kind}") for kind in get_args(PickupKind)),
    ],
)
def test_each_event_has_its_sound(event, name):
    assert list(heard(scene(event))) == [name]


@pytest.mark.parametrize(
    ("kind", "seconds", "name"),
    [
        ("beam", 0.7, "beam_charge"),
        ("beam", 1.2, "long_beam_charge"),
        ("shot", 1.2, "sniper_warning"),
        ("fan", 1.2, "fan_warning"),
        ("launch", 0.6, "launch_warning"),
        ("ram", 0.5, "ram_warning"),
        ("burst", 0.5, "mine_warning"),
    ],
)
def test_each_kind_of_warning_has_its_sound_and_the_top_priority(kind, seconds, name):
    warned = at_middle(events.Warned, unit=ENEMY, seconds=seconds)
    assert list(heard(scene(warned, warnings=(view(WarningView, unit=ENEMY, kind=kind),)))) == [name]
    assert EFFECTS[name].priority == "warning"


@pytest.mark.parametrize(
    ("victim", "name"),
    [
        (unit(PLAYER), "own_explosion"),
        (unit(ENEMY), "explosion"),
        (unit(ENEMY, half_length=12), "small_explosion"),
        (unit(ENEMY, half_length=56), "large_explosion"),
        (unit(ENEMY, boss=BossView(phases=3)), "boss_explosion"),
    ],
)
def test_an_explosion_suits_a_unit_that_is_no_longer_in_the_snapshot(victim, name):
    death = at_middle(events.Destroyed, unit=victim.id)
    assert list(heard(scene(units=(victim,)), scene(death, units=()))) == [name]


def test_a_weapon_from_a_mod_sounds_like_its_kind():
    assert list(heard(scene(fired(weapon="new")))) == ["cannon"]
    assert list(heard(scene(fired(weapon="new", shots=5)))) == ["scattergun"]
    assert list(heard(scene(fired(weapon="new", shots=0)))) == ["mine_layer"]
    assert list(heard(scene(fired(weapon="new", shots=0), beams=(view(BeamView, weapon="new"),)))) == ["gunship_laser"]


def test_sounds_are_panned_by_position():
    pans = [heard(scene(fired(x=x)))["cannon"].pan for x in (-50, 0, 760, 1520)]
    assert pans == [-PAN_WIDTH, -PAN_WIDTH, 0, PAN_WIDTH]


def test_the_players_shot_stands_for_a_hundred_others():
    others = [fired(ENEMY, x=0)] * 50
    assert heard(scene(*others, fired(PLAYER), *others)) == {"cannon": (1.0, 0.0, 0.0)}


def test_a_low_core_gives_one_alarm_and_then_a_heartbeat():
    listener = Listener(EFFECTS)
    units = (unit(PLAYER, core=0.2), unit(ENEMY, core=0.1))
    names = [name for tick in range(2 * HEARTBEAT + 1) for name in listener.hear(scene(tick=tick, units=units))[0]]
    assert names == ["low_core", "heartbeat", "heartbeat"]


@pytest.mark.parametrize(
    ("state", "name"),
    [
        (scene(warnings=(view(WarningView, unit=ENEMY, kind="beam", locked=True),)), "lock"),
        (scene(safe_zone=(0, 0, 100, 100)), "boundary"),
    ],
)
def test_a_lasting_threat_sounds_once(state, name):
    assert list(heard(scene(), state)) == [name]
    assert not heard(scene(), state, state)


def test_beams_and_tethers_are_held():
    beams = (view(BeamView, half_width=4), view(BeamView, half_width=20))
    _, held = Listener(EFFECTS).hear(scene(beams=beams, units=(unit(ENEMY, mending=MIDDLE),)))
    assert held.keys() == {name for name, effect in EFFECTS.items() if effect.held} - {"murmur", "clamor"}
