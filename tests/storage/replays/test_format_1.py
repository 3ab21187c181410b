"""Real replays of format 1. The expected values are those that the code which wrote them reads back."""

from pathlib import Path

import pytest

from game.storage.replays import coder
from game.storage.replays.reading import Replay
from game.view.views import Attachment, BossView, Gauges, PartView, PowerUps

SAMPLES = Path(__file__).parents[1] / "samples/replays"


@pytest.fixture(scope="module")
def boss_fight():
    return Replay(SAMPLES / "format-1-boss.dtreplay").frame(250)


@pytest.mark.parametrize("name", ["format-1", "format-1-boss", "format-1-tactics"])
def test_every_frame_opens_and_can_be_encoded_again(name):
    replay = Replay(SAMPLES / f"{name}.dtreplay")
    frames = replay.stretch(0, replay.frames)
    assert (replay.version, replay.complete) == (1, True)
    assert [frame.tick for frame in frames] == list(range(1, replay.frames + 1))
    again = coder.decode(b"".join(coder.encode(frames[200:260])), 60).frames
    assert [(f.units, len(f.shots)) for f in again] == [(f.units, len(f.shots)) for f in frames[200:260]]


def test_a_boss_and_its_parts_get_their_records_and_a_player_gets_neither(boss_fight):
    player, _, boss, arm = boss_fight.units[:4]
    assert (boss.boss, boss.part) == (BossView(1.0, 0, 3, "Shoot its prongs off from the side"), None)
    assert (arm.boss, arm.part) == (None, PartView(boss.id, "rigid"))
    assert (player.boss, player.part) == (None, None)


def test_a_player_keeps_gauges_power_ups_and_gear(boss_fight):
    player = boss_fight.units[0]
    assert player.gauges == Gauges(dash=0.225, beam=None, laser=0.4)
    assert player.power_ups == PowerUps(charges=2, shield=2.15, overdrive=3.15)
    assert (player.gear.mirror, player.gear.ram, len(player.gear.attachments)) == (True, True, 6)
    assert player.gear.attachments[3] == Attachment("gun", "rear_gun", "#ffe45e", angle=180)
