"""What the kill-cam shows and says."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.storage.settings import Settings
from game.ui.killcam.captions import culprit, damage_report, glancing_angle
from game.ui.killcam.footage import pose_at_contact
from game.ui.killcam.playback import APPROACH, HOLD, KillCam
from tests.ui.scenery import (
    BLOW,
    DEATH,
    EMPTY,
    FIGHTER,
    pixels,
    scene,
    unit,
    watch,
)


def test_the_kill_cam_replays_the_fatal_hit_and_not_an_earlier_one_just_like_it():
    def aftermath(footage):
        canvas, _ = watch(size=(480, 270))
        cam = KillCam(canvas, Settings(), footage, BLOW)
        cam.update(APPROACH + HOLD + 0.3)
        cam.draw()
        return pixels(canvas.surface)

    ending = [DEATH[0]] * 40 + [DEATH[1]] + [EMPTY] * 20
    assert (aftermath([replace(DEATH[0], events=(BLOW,)), *ending]) == aftermath(ending)).all()


@pytest.mark.parametrize(("degrees", "to_edge"), [(0, 90), (30, 60), (-70, 20)])
def test_the_kill_cam_measures_the_angle_from_the_edge(degrees, to_edge):
    assert glancing_angle(replace(BLOW, angle=math.radians(degrees))) == pytest.approx(to_edge)


def test_the_kill_cam_puts_the_struck_edge_through_the_point_of_contact():
    pose = pose_at_contact(unit(x=405, angle=0.05), BLOW)
    assert (pose.x, pose.y, math.sin(pose.angle), math.cos(pose.angle)) == pytest.approx((400, 300, 0, 1))


@pytest.mark.parametrize("footage", [DEATH, DEATH[1:], DEATH[:1]], ids=["whole", "no target", "no blow"])
@pytest.mark.parametrize("beam", [False, True])
def test_the_kill_cam_holds_on_the_blow_and_ends_after_about_three_seconds(footage, beam):
    canvas, _ = watch(size=(480, 270))
    blow = replace(BLOW, beam=beam)
    cam = KillCam(
        canvas, Settings(), [replace(s, events=(blow, *s.events[1:])) if s.events else s for s in footage], blow
    )
    cam.update(APPROACH + 0.5)
    cam.draw()
    assert (pixels(canvas.surface)[150:330, 60:200] == canvas.palette.accent).all(axis=2).any()
    cam.update(1.2)
    assert not cam.done
    cam.update(0.7)
    cam.draw()
    assert cam.done


@pytest.mark.parametrize(
    ("weapon", "shooter", "words"),
    [
        ("enemy_cannon", unit(title="Scout"), "SCOUT'S CANNON"),
        ("gunship_laser", unit(title="Gunship"), "GUNSHIP'S LASER"),
        ("twin_laser", unit(player=2), "P2'S TWIN LASER"),
        ("serpent_spit", unit(title="Serpent's fang"), "SERPENT'S FANG: SPIT"),
        ("boundary", None, "BOUNDARY"),
    ],
)
def test_the_kill_cam_names_the_shooter(weapon, shooter, words):
    assert culprit(replace(BLOW, weapon=weapon), shooter) == words


def test_the_kill_cam_says_why_no_plate_took_the_blow():
    bare = [replace(BLOW, core_damage=10)]
    assert damage_report([BLOW], FIGHTER) == "10, THROUGH THE ARMOR"
    assert damage_report(bare, FIGHTER) == "10, NO ARMOR LEFT THERE"
    assert damage_report(bare, unit(full_plates=(10, 5, 0, 5))) == "10, NO ARMOR THERE"


@pytest.mark.parametrize("x", [60, 300, 1400])
def test_the_kill_cam_shows_the_shooter_on_its_own_side_in_the_lead_in(x):
    canvas, _ = watch(size=(800, 450))
    both = scene(units=(FIGHTER, unit(id=BLOW.unit, team="blue", player=1, x=x)))
    cam = KillCam(canvas, Settings(), [both, DEATH[1]], BLOW)
    cam.update(0.1)
    cam.draw()
    xs, _ = np.nonzero((pixels(canvas.surface)[:, 50:380] == canvas.palette.blue).all(axis=2))
    assert len(xs) > 50
    assert (xs.mean() > 400) == (x > 400)
