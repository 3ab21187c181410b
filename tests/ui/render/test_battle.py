"""What a player must be able to read off the picture."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.sim.events import Announced, Destroyed, PhaseChanged, RoundCleared, RoundStarted, Scored
from game.storage.settings import Settings
from game.ui.effects.labels import add_label
from game.ui.field.blend import blend
from game.ui.field.craft.plates import plate_thickness, weak_sides, wear_of
from game.ui.gfx.pen import Pen
from game.ui.killcam.diagram import glancing_angle
from game.ui.killcam.playback import APPROACH, HOLD, KillCam, culprit, damage_report, pose_at_contact
from game.view.views import AimView, MarkerView, PickupView, ShotView, Status, WallView, WarningView
from tests.ui.render.beam_views import beam_along
from tests.ui.render.scenery import BLOW, EMPTY, FIGHTER, around, grey, picture, pixels, scene, unit, watch

FULL_SIZE = (1600, 900)
DEATH = (scene(units=(FIGHTER,)), scene(tick=2, events=(BLOW, Destroyed(1, "red", "fighter", (400, 300), BLOW))))
BOSS_FELL = Destroyed(1, "red", "warden", (400, 300), BLOW, boss=True)
LINE = ((200.0, 600.0), (900.0, 600.0))
EVERYTHING = scene(
    units=(
        unit(team="blue", player=1, charges=2, shield=2, overdrive=1, core=0.2, beam_ready=0.5, dashing=True),
        unit(id=2, player=2, x=600, plates=(0, 1, 0, 30), mirror=True, ram=True, slide=1, mending=(0, 0)),
        unit(id=3, look="from a mod", x=900, half_length=70, boss=True, phases=3, phase=1),
    ),
    shots=(ShotView(50, 50, 15, 0, "blue", 10, 0), ShotView(90, 90, 0, 0, "red", 99, 50)),
    beams=(beam_along((*LINE, LINE[1]), 9, unit=2),),
    warnings=tuple(
        WarningView(2, "red", kind, LINE, 0.5, locked, ((*LINE, (900, 700)),))
        for kind in ("beam", "armed", "shot", "ram", "burst")
        for locked in (False, True)
    ),
    aims=(AimView(1, "blue", LINE, True, LINE[1]),),
    walls=(WallView(7, "mirror", 0, 0, 1, 1000, 0.5, True, 1), WallView(8, "cover", 99, 99, 1, 0.5, 0.5, False, 0.3)),
    pickups=(PickupView("repair", 1000, 100, 16, 1),),
    markers=tuple(MarkerView(kind, "red", 1200, 500, 5, 0.5) for kind in ("spawn", "goal", "revive")),
    safe_zone=(100, -50, 1400, 900),
    status=Status("ROUND 1/12", score=123456789, multiplier=5, multiplier_left=0.5, lives=9, wins=(1, 2), act=2),
)


def test_teams_differ_in_greyscale():
    image = grey(picture(*watch(scene(units=(unit(team="blue"), unit(id=2, x=800))), size=FULL_SIZE)))
    assert np.median(around(image, (394, 300), 6, 7)) > 1.15 * np.median(around(image, (794, 300), 6, 7))


def test_every_hull_that_either_side_may_fly_is_lighter_on_blue(content):
    for spec in (spec for spec in content.units.values() if spec.playable):
        hull = unit(look=spec.look, half_length=spec.length / 2, half_width=spec.width / 2)
        image = grey(
            picture(*watch(scene(units=(replace(hull, team="blue"), replace(hull, id=2, x=800))), size=FULL_SIZE))
        )
        blue, red = (around(image, (x, 300), spec.length / 4, spec.width / 5).mean() for x in (400, 800))
        assert blue > 1.25 * red, spec.name


def test_a_stripped_edge_is_dashed_where_a_plate_is_solid():
    units = (unit(team="blue"), unit(id=2, team="blue", x=800, plates=(50, 0, 10, 30)))
    image = picture(*watch(scene(units=units), size=FULL_SIZE))
    plated, stripped = (around(image, (x, 319), 11, 1.4).max(axis=1) for x in (400, 800))
    assert (plated[:, 2] > plated[:, 0]).all()
    assert stripped[:, 0].max() > 220
    assert np.ptp(grey(stripped)) > 3 * np.ptp(grey(plated))


def test_plates_thin_as_they_wear_but_never_vanish():
    thickness = [plate_thickness(wear_of(unit(plates=(armor, 30, 10, 30)))[0], 50) for armor in (50, 30, 20, 0.01)]
    assert thickness == sorted(set(thickness), reverse=True)
    assert thickness[-1] > 1


def test_only_a_boss_has_its_weak_plates_marked():
    plates = (1000, 110, 800, 110)
    assert weak_sides(unit(full_plates=plates, boss=True, phases=3)) == [1, 3]
    assert weak_sides(unit(full_plates=plates)) == []


@pytest.mark.parametrize("quality", ["high", "low"])
def test_a_beam_is_drawn_as_wide_as_it_hits(quality):
    beam = beam_along(LINE, 12)
    image = picture(*watch(scene(beams=(beam,)), size=FULL_SIZE, quality=quality))
    assert (around(image, (550, 600), 0.6, 60)[0, :, 0] > 250).sum() == pytest.approx(24, abs=2)


@pytest.mark.parametrize("quality", ["high", "low"])
@pytest.mark.parametrize("angle", [0, 1, 2.5, 4])
def test_a_shot_is_bright_along_one_tick_of_travel(angle, quality):
    dx, dy = 15 * math.cos(angle), 15 * math.sin(angle)
    shots = (ShotView(500, 400, dx, dy, "blue", 10, 20),)
    xs, ys = np.nonzero(
        around(grey(picture(*watch(scene(shots=shots), size=FULL_SIZE, quality=quality))), (500, 400), 60, 60) > 200
    )
    assert (xs.mean() - 60, ys.mean() - 60) == pytest.approx((-dx / 2, -dy / 2), abs=2.5)


def test_the_aim_line_can_be_turned_off():
    player = unit(team="blue", player=1)
    aiming, idle = scene(units=(player,), aims=(AimView(1, "blue", LINE, False),)), scene(units=(player,))
    assert (picture(*watch(aiming, aim_line=False)) == picture(*watch(idle))).all()
    assert (picture(*watch(aiming, aim_line=True)) != picture(*watch(idle))).any()


def test_shake_can_be_turned_off():
    far_corner = [around(picture(*watch(*DEATH, seconds=0.02, shake=shake)), (1500, 760), 30, 30) for shake in (0, 1)]
    still = around(picture(*watch(EMPTY)), (1500, 760), 30, 30)
    assert (far_corner[0] == still).all()
    assert (far_corner[1] != still).any()


def test_a_shaken_picture_leaves_nothing_of_the_last_at_its_edges():
    canvas, view = watch(*DEATH, seconds=0.02, size=FULL_SIZE)
    first = picture(canvas, view)
    canvas.surface.fill("white")
    assert (picture(canvas, view) == first).all()


def test_an_explosion_is_local_and_reduced_flashing_softens_it():
    floor = grey(picture(*watch(EMPTY)))
    full, calm = (
        grey(picture(*watch(*DEATH, seconds=0.05, shake=0, reduced_flashing=on))) - floor for on in (False, True)
    )
    assert 0 < (full > 25).mean() < 0.05
    assert calm.sum() < 0.6 * full.sum()


def test_effects_leave_no_trace():
    canvas, view = watch(*DEATH)
    for _ in range(30):
        view.update(0.1)
    assert (picture(canvas, view) == picture(*watch(EMPTY))).all()


def test_nothing_is_carried_into_a_new_round():
    fresh = scene(tick=3, units=(unit(x=900),), events=(RoundStarted(2, ""),))
    assert (picture(*watch(*DEATH, DEATH[0], fresh), alpha=0.5) == picture(*watch(fresh))).all()


def test_a_unit_is_drawn_between_ticks_and_turns_the_short_way():
    (half_way,) = blend(scene(units=(unit(angle=3.1),)), scene(units=(unit(x=410, angle=-3.1),)), 0.5).units
    assert (half_way.x, half_way.angle) == pytest.approx((405, math.pi))


@pytest.mark.parametrize(("size", "quality"), [((1, 1), "high"), ((500, 30), "low"), ((683, 500), "medium")])
def test_everything_at_once_draws_at_any_size(size, quality):
    canvas, view = watch(EVERYTHING, replace(EVERYTHING, tick=12), size=size, quality=quality, seconds=0.1)
    plain = picture(canvas, view, 0.5)
    view.draw_debug(1, 2)
    assert (pixels(canvas.surface) != plain).any()


def test_the_hud_shows_how_many_waves_have_come():
    early, late = (picture(*watch(scene(status=Status("ROUND 1/12", waves=(sent, 4))))) for sent in (1, 3))
    assert grey(around(late, (760, -20), 70, 6)).sum() > grey(around(early, (760, -20), 70, 6)).sum()


def test_a_boss_round_has_no_wave_meter_to_be_taken_for_the_boss_s_core():
    assert (
        picture(*watch(scene(status=Status("4/12", waves=(1, 1))))) == picture(*watch(scene(status=Status("4/12"))))
    ).all()


@pytest.fixture
def words(monkeypatch):
    drawn = []
    for way in ("text", "caption"):
        monkeypatch.setattr(Pen, way, lambda _, string, *__, **___: drawn.extend(filter(None, [string])))
    return drawn


def test_each_boss_s_hint_shows_once_and_only_the_first_boss_s_is_in_the_hud(words):
    bosses = (
        unit(boss=True, phases=3, phase=1, hint="Go left"),
        unit(id=2, boss=True, phases=3, phase=1, hint="Go right"),
    )
    for boss in bosses:
        changed = PhaseChanged(boss.id, "red", (0, 0), 1, boss.hint)
        picture(*watch(scene(units=bosses, events=(changed,)), seconds=1))
    assert [word for word in words if word.startswith("Go")] == ["Go left", "Go right", "Go left"]


def test_a_boss_s_death_loses_no_banner(words):
    before = scene(units=(unit(boss=True, phases=3),), events=(Announced("LAST LIFE"),))
    picture(*watch(before, scene(tick=2, events=(BOSS_FELL,)), seconds=0.5))
    assert "LAST LIFE" in words


@pytest.mark.parametrize(("others", "shown"), [(0, ["+50", "BANK SHOT", "REAR KILL", "POINT BLANK"]), (50, [])])
def test_a_kill_s_bonuses_all_show_except_in_a_crowd(words, others, shown):
    scored = Scored(50, (400, 300), ("BANK SHOT", "REAR KILL", "POINT BLANK"))
    picture(*watch(scene(units=tuple(unit(id=n) for n in range(others)), events=(scored,)), seconds=0.1))
    assert words == shown


def test_a_moving_unit_leaves_a_trail_that_fades():
    flight = [scene(tick=tick, units=(unit(x=200 + 5 * tick),)) for tick in range(1, 41)]
    added = grey(picture(*watch(*flight, size=FULL_SIZE)) - picture(*watch(flight[-1], size=FULL_SIZE)))
    near, far, beyond = (around(added, (x, 300), 3, 10).max() for x in (350, 290, 150))
    assert near > far > beyond == 0


def test_the_kill_cam_s_dark_first_frame_hides_the_fight():
    canvas, _ = watch(size=(480, 270))
    canvas.surface.fill("white")
    KillCam(canvas, Settings(), DEATH, BLOW).draw()
    assert canvas.surface.get_at((240, 135))[:3] == canvas.palette.background


def test_the_kill_cam_replays_the_fatal_hit_and_not_an_earlier_one_just_like_it():
    def aftermath(reel):
        canvas, _ = watch(size=(480, 270))
        cam = KillCam(canvas, Settings(), reel, BLOW)
        cam.update(APPROACH + HOLD + 0.3)
        cam.draw()
        return pixels(canvas.surface)

    ending = [DEATH[0]] * 40 + [DEATH[1]] + [EMPTY] * 20
    assert (aftermath([replace(DEATH[0], events=(BLOW,)), *ending]) == aftermath(ending)).all()


def test_a_wedge_is_as_bright_in_a_large_window_as_in_a_small_one():
    def light(size):
        warned = scene(warnings=(WarningView(2, "red", "beam", LINE, 1, True, ((*LINE, (900, 200)),)),))
        return grey(picture(*watch(warned, size=size)) - picture(*watch(EMPTY, size=size))).mean()

    assert light((3840, 2160)) == pytest.approx(light((1280, 720)), rel=0.25)


def test_a_two_way_beam_does_not_hide_the_hull_that_fires_it():
    firing = scene(units=(FIGHTER,), beams=(beam_along(((400, 300), (400, 700)), 6, weapon="twin_laser"),))
    assert np.median(around(grey(picture(*watch(firing, size=FULL_SIZE))), (400, 300), 16, 10)) < 150


def test_a_flare_on_the_top_wall_dies_away_below_the_hud():
    burning = scene(beams=(beam_along(((400, 300), (400, 0)), 9),))
    added = grey(picture(*watch(burning, size=FULL_SIZE, shake=0)) - picture(*watch(EMPTY, size=FULL_SIZE)))[440, :84]
    assert (added[:64].max(), added[80] > 150) == (0, True)
    assert np.diff(added).max() < 40


def test_a_name_tag_keeps_off_the_other_player():
    first, second = unit(team="blue", player=1), unit(id=2, team="blue", player=2, y=230)
    near, far = (picture(*watch(scene(units=(replace(first, x=x), second)), size=FULL_SIZE)) for x in (400, 900))
    assert np.abs(around(near - far, (400, 230), 20, 18)).max() < 60


def test_no_words_cover_a_dying_boss(words):
    ending = (BOSS_FELL, Scored(3000, (400, 300), ("REAR KILL",)), RoundCleared(4, "ROUND CLEAR"))
    canvas, view = watch(scene(units=(unit(boss=True, phases=3),)), scene(tick=2, events=ending), seconds=0.7)
    picture(canvas, view)
    assert words == []
    for _ in range(6):
        view.update(0.1)
    picture(canvas, view)
    assert {"ROUND CLEAR", "+3,000", "REAR KILL"} <= set(words)


def test_kills_near_one_another_share_a_label():
    labels = []
    for x, word in ((400, "BANK SHOT"), (440, "REAR KILL"), (380, "BANK SHOT"), (900, "RAMMED")):
        add_label(labels, (x, 300), 160, {word: (0, 0, 0)})
    assert [(each.points, *each.words) for each in labels] == [(480, "REAR KILL", "BANK SHOT"), (160, "RAMMED")]


def test_drawing_leaves_the_match_unchanged(content):
    setup = Setup(blue=(Seat("fighter", "ace"),) * 2, red=(Seat("gunship", "ace"), Seat("rammer", "ace")))
    watched, unwatched = Match(content, setup), Match(content, setup)
    canvas, view = watch(size=(320, 180))
    for tick in range(240):
        watched.tick()
        unwatched.tick()
        view.feed(watched.snapshot())
        view.update(1 / 60)
        if tick % 6 == 0:
            picture(canvas, view, 0.5)
    assert watched.digest() == unwatched.digest()


@pytest.mark.parametrize(("degrees", "to_edge"), [(0, 90), (30, 60), (-70, 20)])
def test_the_kill_cam_measures_the_angle_from_the_edge(degrees, to_edge):
    assert glancing_angle(replace(BLOW, angle=math.radians(degrees))) == pytest.approx(to_edge)


def test_the_kill_cam_puts_the_struck_edge_through_the_point_of_contact():
    pose = pose_at_contact(unit(x=405, angle=0.05), BLOW)
    assert (pose.x, pose.y, math.sin(pose.angle), math.cos(pose.angle)) == pytest.approx((400, 300, 0, 1))


@pytest.mark.parametrize("reel", [DEATH, DEATH[1:], DEATH[:1]], ids=["whole", "no target", "no blow"])
@pytest.mark.parametrize("beam", [False, True])
def test_the_kill_cam_holds_on_the_blow_and_ends_after_about_three_seconds(reel, beam):
    canvas, _ = watch(size=(480, 270))
    blow = replace(BLOW, beam=beam)
    cam = KillCam(canvas, Settings(), [replace(s, events=(blow, *s.events[1:])) if s.events else s for s in reel], blow)
    cam.update(APPROACH + 0.5)
    cam.draw()
    assert (pixels(canvas.surface)[150:330, 60:200] == canvas.palette.accent).all(axis=2).any()
    cam.update(1.2)
    assert not cam.done
    cam.update(0.7)
    cam.draw()
    assert cam.done


def test_plates_are_the_brightest_part_of_every_enemy(content):
    for spec in (spec for spec in content.units.values() if spec.plates.front):
        x, y, armor = spec.length / 2, spec.width / 2, (spec.plates.front,) * 4
        enemy = unit(look=spec.look, half_length=x, half_width=y, plates=armor, full_plates=armor)
        image = grey(picture(*watch(scene(units=(enemy,)), size=FULL_SIZE)))
        plate, inside = around(image, (400, 301 - y), x / 2, 2), around(image, (400, 300), x * 0.6, y * 0.6)
        assert plate.max(axis=1).min() > max(200, 1.15 * np.median(inside)), spec.name


def test_only_an_enemy_shot_has_its_colour():
    def shot_colored(*snapshots):
        canvas, view = watch(*snapshots, size=FULL_SIZE, seconds=0.1)
        return (np.abs(picture(canvas, view) - canvas.palette.shot).max(axis=2) < 20).sum()

    assert shot_colored(*DEATH) == 0
    assert shot_colored(scene(shots=(ShotView(500, 400, 8, 0, "red", 10, 40),))) > 20


def test_an_armed_line_is_dashed_and_fainter_for_the_player_who_holds_it():
    def line(player):
        holder, armed = unit(team="blue", player=player, charges=1), WarningView(1, "blue", "armed", LINE, 1, False)
        image = grey(picture(*watch(scene(units=(holder,), warnings=(armed,)), size=FULL_SIZE)))
        return around(image, (550, 600), 100, 3).max(axis=1)

    assert 0.4 < (line(0) > 100).mean() < 0.7
    assert 60 < line(1).max() < 0.7 * line(0).max()


def test_a_banner_hides_no_wall_and_no_unit():
    things = scene(units=(unit(x=760, y=56),), walls=(WallView(7, "solid", 760, 70, 0, 300, 50, False, 1),))
    bare = picture(*watch(things, seconds=1))
    titled = picture(*watch(replace(things, events=(Announced("BOUT 1", "First to 3"),)), seconds=1))
    assert (titled != bare).any()
    assert (around(grey(titled) < 0.6 * grey(bare), (760, 70), 150, 55)).mean() < 0.12
    assert np.abs(around(titled - bare, (760, 56), 20, 15)).max() < 30


@pytest.mark.parametrize(
    ("weapon", "shooter", "words"),
    [
        ("enemy_cannon", unit(title="Scout"), "SCOUT'S CANNON"),
        ("gunship_laser", unit(title="Gunship"), "GUNSHIP'S LASER"),
        ("twin_laser", unit(player=2), "P2'S TWIN LASER"),
        ("boundary", None, "BOUNDARY"),
    ],
)
def test_the_kill_cam_names_the_shooter(weapon, shooter, words):
    assert culprit(replace(BLOW, weapon=weapon), shooter) == words


def test_the_kill_cam_says_why_no_plate_took_the_blow():
    bare = [replace(BLOW, core_damage=10)]
    assert damage_report([BLOW], FIGHTER) == "6 PLATE + 4 CORE"
    assert damage_report(bare, FIGHTER) == "10 CORE, PLATE ALREADY GONE"
    assert damage_report(bare, unit(full_plates=(10, 5, 0, 5))) == "10 CORE, NO PLATE THERE"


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


def test_in_a_crowd_a_stripped_edge_still_shows_no_plate():
    crowd = [unit(id=10 + n, x=100 + 25 * n, y=700) for n in range(50)]
    pair = (unit(), unit(id=2, x=800, plates=(50, 0, 10, 30)))
    image = grey(picture(*watch(scene(units=(*pair, *crowd)), size=FULL_SIZE)))
    plated, stripped = (around(image, (x, 316), 11, 1).mean() for x in (400, 800))
    assert stripped < plated / 2
