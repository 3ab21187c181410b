"""What the ear is told about how well the fight is going."""

from typing import get_args

import numpy as np
import pytest

from game.files.sounds import RATE
from game.sim import events
from game.ui.audio.bank import SoundBank
from game.ui.audio.listener import CHAIN_BREAK, CHAIN_NOTES, Listener
from game.ui.audio.player import SOUND
from game.ui.audio.voices import PlayRequest, Voices
from game.view.views import BossView, Gauges, MuzzleView, PartView, Status, Tells, TwistView, WarningView
from tests.ui.audio.measures import decoded
from tests.ui.audio.stage import ALLY, ENEMY, MIDDLE, PLAYER, hit, scene, unit, view
from tests.ui.audio.test_listener import EFFECTS, at_middle, heard

GNAT = unit(ENEMY, tells=Tells(fodder=True))
ELITE = unit(ENEMY, tells=Tells(elite="swift"))
BOSS, BEATEN_BOSS = unit(ALLY, boss=BossView(0.5)), unit(ALLY, boss=BossView(0))
ARM, HAND = unit(4, part=PartView(ALLY)), unit(ENEMY, part=PartView(4))
DEATH, ARRIVAL = at_middle(events.Destroyed, unit=ENEMY), at_middle(events.Spawned, unit=ENEMY)


@pytest.mark.parametrize(
    ("event", "others", "names"),
    [
        (hit(PLAYER, ENEMY, side="rear"), [unit(ENEMY)], ["good_hit"]),
        (hit(PLAYER, ENEMY, side="rear", beam=True), [unit(ENEMY)], ["good_scorch"]),
        (hit(PLAYER, ENEMY, side="front"), [unit(ENEMY)], ["wasted_hit"]),
        (hit(PLAYER, ENEMY, side="front", card="arc"), [unit(ENEMY)], ["far_plate_hit"]),
        (hit(PLAYER, ENEMY, side="front"), [unit(ENEMY, full_plates=(5, 30, 50, 30))], ["good_hit"]),
        (hit(PLAYER, ENEMY, side="front", core_damage=1), [unit(ENEMY)], ["core_hit"]),
        (hit(PLAYER, ENEMY, side="front", kind="bank"), [unit(ENEMY)], ["bank_hit"]),
        (hit(PLAYER, ENEMY, side="rear", opening=True), [unit(ENEMY)], ["opening_hit"]),
        (hit(PLAYER, ENEMY, side="rear", aimed=False), [unit(ENEMY)], ["scratch"]),
        (at_middle(events.Woke, unit=ENEMY), [unit(ENEMY)], ["woke"]),
        (hit(PLAYER, ENEMY), [GNAT], []),
        (hit(ENEMY, PLAYER, weapon="ram"), [GNAT], ["stung"]),
        (ARRIVAL, [ELITE], ["elite_arrival"]),
        (ARRIVAL, [unit(ENEMY, boss=BossView())], ["boss_entrance"]),
        (DEATH, [ELITE], ["elite_explosion"]),
        (DEATH, [BOSS, ARM, HAND], ["part_lost"]),
        (DEATH, [BEATEN_BOSS, ARM, HAND], ["throe"]),
        (at_middle(events.Charged, unit=PLAYER, charges=1), [], ["charge_gained"]),
        (at_middle(events.Charged, unit=ALLY, charges=1), [unit(ALLY)], []),
        *((view(events.Flared, shape=s, points=(MIDDLE,)), [], [f"card_{s}"]) for s in get_args(events.FlareShape)),
    ],
)
def test_an_event_sounds_by_whom_it_befalls(event, others, names):
    assert list(heard(scene(event, units=(unit(PLAYER), *others)))) == names


@pytest.mark.parametrize(
    ("before", "now", "news", "names"),
    [
        (Status(waves=(1, 3)), Status(waves=(2, 3)), [], ["wave"]),
        (Status(waves=(1, 3)), Status(waves=(2, 3)), [at_middle(events.Scored, bonuses=("EARLY",))], ["early_wave"]),
        (Status(waves=(2, 3)), Status(waves=(3, 3)), [view(events.Announced)], ["final_wave"]),
        (Status(multiplier=1), Status(multiplier=2), [], ["multiplier"]),
        (Status(multiplier=1), Status(multiplier=2), [view(events.RoundStarted)], []),
        (Status(twist=TwistView("", "", 0.49)), Status(twist=TwistView("", "", 0.5)), [], ["goal_progress"]),
        (Status(twist=TwistView("", "", 0.99)), Status(twist=TwistView("", "", 1)), [], ["goal"]),
    ],
)
def test_a_round_tells_how_it_is_going(before, now, news, names):
    assert list(heard(scene(status=before), scene(*news, tick=1, status=now))) == names


@pytest.mark.parametrize(
    ("before", "now", "name"),
    [
        (unit(PLAYER, gauges=Gauges(dash=0.3)), unit(PLAYER, gauges=Gauges(dash=1)), "dash_returned"),
        (unit(PLAYER, gauges=Gauges(dash=0.99)), unit(PLAYER, gauges=Gauges(dash=1)), "dash_ready"),
        (BOSS, BEATEN_BOSS, "boss_dying"),
        (unit(ENEMY, tells=Tells()), unit(ENEMY, tells=Tells(recovering=True)), "stall"),
    ],
)
def test_a_change_in_a_unit_sounds_once(before, now, name):
    scenes = [scene(tick=tick, units=(state,)) for tick, state in enumerate((before, now, now))]
    assert list(heard(*scenes[:2])) == [name]
    assert not heard(*scenes)


def test_the_meter_plays_as_high_as_it_is_full():
    charged = at_middle(events.Charged, unit=PLAYER)
    assert heard(scene(charged, units=(unit(PLAYER, gauges=Gauges(laser=0.7)),)))["meter"].rise == 0.7


def test_pops_climb_in_a_chain_never_stick_on_a_note_and_start_again_after_a_rest():
    listener = Listener(EFFECTS)
    kills = [*range(0, 600, 20), 600 + CHAIN_BREAK]
    rises = [listener.hear(scene(DEATH, DEATH, tick=tick, units=(GNAT,)))[0]["pop"].rise for tick in kills]
    assert rises[:CHAIN_NOTES] == pytest.approx(np.linspace(0, 1, len(EFFECTS["pop"].scale)))
    assert np.diff(rises).all()
    assert (max(rises), rises[-1]) == (1, 0)


def test_a_rise_picks_its_note_of_the_scale(mixer):
    voices = Voices(SoundBank(SOUND))
    seconds = []
    for now, rise in enumerate((0, 1)):
        voices.update(now, {"meter": PlayRequest(rise=rise)})
        seconds.append(voices.playing[0].variant.seconds)
    assert seconds[0] / seconds[1] == pytest.approx(2, rel=0.1)  # An octave.


def test_a_good_hit_is_octaves_brighter_than_a_wasted_one(mixer):
    def brightness(name):
        wave = decoded(SOUND / "effects" / f"{name}.ogg")[0]
        return np.average(np.fft.rfftfreq(len(wave), 1 / RATE), weights=np.abs(np.fft.rfft(wave)) ** 2)

    assert brightness("good_hit") > 4 * brightness("wasted_hit")


@pytest.mark.parametrize(("progress", "names"), [(0, ["long_beam_charge"]), (0.5, [])])
def test_a_boss_warns_of_its_beam_once_even_while_its_guns_wind_up(progress, names):
    boss = unit(ENEMY, muzzles=(view(MuzzleView),))
    beam = view(WarningView, unit=ENEMY, kind="beam", progress=progress)
    assert list(heard(scene(at_middle(events.Warned, unit=ENEMY, seconds=1), units=(boss,), warnings=(beam,)))) == names
