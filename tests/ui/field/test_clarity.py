"""What must stand out from what: threats from every floor, weak sides from a build's shots, hulls from their cards."""

import math
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from game.sim.events import Destroyed
from game.view.card_looks import attachments_of, look_number
from game.view.views import DuelView, PartView, RivalView, ShotView, Status, Tells, WarningView
from tests.ui.scenery import (
    BLOW,
    FULL_SIZE,
    VISIONS,
    around,
    beam_along,
    grey,
    picture,
    scene,
    seen_with,
    unit,
    watch,
)

LEAST_CONTRAST = 3  # The ratio of luminances that WCAG asks of a graphic.
WARNINGS = [("shot", False), ("shot", True), ("fan", False), ("fan", True), ("ram", False), ("beam", False)]
WARNINGS += [("burst", False), ("launch", False), ("armed", False)]
WEAK_BEHIND = (60.0, 30.0, 5.0, 30.0)


def every_threat(content):
    """A scene with one of each threat, a warning at its faintest, and the spot where each can be seen."""
    spots, warnings, units = {}, [], []
    for row, (kind, locked) in enumerate(WARNINGS):
        y = 60 + 80 * row
        warnings.append(WarningView(99, "red", kind, ((100, y), (400, y)), 0.05, locked))
        spots[kind, locked] = ({"burst": 150, "launch": 190}.get(kind, 250), y)
    for place, spec in enumerate({spec.look: spec for spec in content.units.values() if spec.length < 70}.values()):
        x, y = spots[spec.name] = 800 + 90 * (place % 8), 60 + 90 * (place // 8)
        size = {"half_length": spec.length / 2, "half_width": spec.width / 2}
        units.append(unit(id=place, look=spec.look, x=x, y=y, plates=(0,) * 4, full_plates=(0,) * 4, **size))
    spots |= {"shot": (600, 100), "beam": (600, 300)}
    shots, beams = (ShotView(600, 100, 8, 0, "red", 10, 40),), (beam_along(((500, 300), (700, 300)), 6, unit=99),)
    return scene(shots, units=tuple(units), warnings=tuple(warnings), beams=beams), spots


def luminance(image):
    return (image / 255) ** 2.2 @ np.array([0.2126, 0.7152, 0.0722])


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("act", range(3))
def test_every_threat_stands_out_from_every_floor_in_grey(content, act, vision):
    threats, spots = every_threat(content)
    canvas, view = watch(scene(status=Status(act=act)), size=(1280, 720), palette=vision, shake=0)
    floor = around(picture(canvas, view), (760, 390), 720, 350)[::3, ::3]
    view.feed(replace(threats, status=Status(act=act)))
    image = picture(canvas, view)
    for eyes in {"standard", vision}:
        brightest_floor = np.percentile(luminance(seen_with(eyes, floor)), 98)
        for name, spot in spots.items():
            threat = np.sort(luminance(seen_with(eyes, around(image, spot, 30, 24))), axis=None)[-12]
            assert (threat + 0.05) / (brightest_floor + 0.05) >= LEAST_CONTRAST, (name, eyes)


def swarm(content, center):
    """Banked shots of every family, thick round a point."""
    looks = [0, *map(look_number, content.families.values())]
    return [
        ShotView(center[0] + n % 12 * 10 - 60, center[1] + n // 12 * 10 - 50, 12, 5, "blue", 30, 9, True, look=look)
        for n, look in zip(range(120), looks * 20, strict=False)
    ]


@pytest.mark.parametrize("vision", VISIONS)
def test_a_weak_side_outshines_a_swarm_of_the_players_shots_and_shows_through_it(content, vision):
    enemy = unit(plates=WEAK_BEHIND, full_plates=WEAK_BEHIND, tells=Tells(stalls=True))
    canvas, view = watch(scene(units=(enemy,)), size=FULL_SIZE, palette=vision)
    alone = picture(canvas, view)
    view.feed(scene(swarm(content, (400, 300)) + swarm(content, (900, 300)), units=(enemy,)))
    busy = picture(canvas, view)
    assert np.abs(around(busy - alone, (377.5, 300), 1, 4)).max() < 25
    assert around(grey(busy), (377.5, 300), 2, 4).max() > around(grey(busy), (900, 300), 80, 80).max()


def test_an_enemy_shot_shows_over_a_swarm_and_over_the_players_name_tag(content):
    players = (unit(team="blue", player=1), unit(id=2, team="blue", player=2, x=900))
    threat = ShotView(404, 236, 8, 0, "red", 10, 40)
    canvas, view = watch(scene((threat, *swarm(content, (400, 236))), units=players), size=FULL_SIZE)
    busy = picture(canvas, view)
    view.feed(scene((threat,)))
    assert np.abs(around(busy - picture(canvas, view), (400, 236), 3, 2)).max() < 25


def test_in_a_clump_a_plate_keeps_its_colour_and_its_dark_edge():
    enemy = unit(plates=WEAK_BEHIND, full_plates=WEAK_BEHIND, tells=Tells(stalls=True))
    others = [replace(enemy, id=n + 2, x=400 + 52 * math.cos(n), y=300 + 52 * math.sin(n), angle=n) for n in range(6)]
    image = picture(*watch(scene(units=(enemy, *others)), size=FULL_SIZE))
    red, green, _ = around(image, (377.5, 300), 1, 3).mean(axis=(0, 1))
    front = around(grey(image), (421, 300), 6, 0.6)
    assert green > 1.4 * red
    assert front.max() > 3 * front.min()


def test_a_late_build_leaves_a_hulls_look_alone(content):
    build = attachments_of(tuple(card for card in content.cards.values() if not card.mounts))

    def added(team):
        bare = unit(team=team)
        canvas, view = watch(scene(units=(bare,)), size=FULL_SIZE)
        before = picture(canvas, view)
        view.feed(scene(units=(replace(bare, gear=replace(bare.gear, attachments=build)),)))
        return np.abs(picture(canvas, view) - before)

    assert added("red").max() == 0
    ours = added("blue")
    assert around(ours, (400, 300), 12, 8).max() < 25 < ours.max()


def test_a_heap_of_kills_is_no_white_blot(content):
    gnats = [unit(id=n, x=400 + n % 6 * 8, y=300 + n // 6 * 8, tells=Tells(fodder=True)) for n in range(30)]
    deaths = tuple(Destroyed(gnat.id, "red", "gnat", (gnat.x, gnat.y), BLOW) for gnat in gnats)
    canvas, view = watch(scene(units=tuple(gnats)), scene(tick=2, events=deaths), size=FULL_SIZE, shake=0)
    for _ in range(5):
        view.update(1 / 60)
    assert 0 < (around(grey(picture(canvas, view)), (420, 316), 50, 50) > 220).mean() < 0.1


def test_a_player_and_a_rival_get_tags_in_a_storm_of_shots(content):
    units = (unit(), unit(id=2, team="blue", player=1, x=900))
    status = Status("FINAL", duel=DuelView("fight", (RivalView(1, "a", "A", 1.0, ""),)))
    calm, storm = (
        grey(picture(*watch(scene(shots, units=units, status=status)))) for shots in ((), swarm(content, (200, 600)))
    )
    assert all(around(storm - calm, (x, 236), 10, 6).mean() > 60 for x in (400, 900))


def test_any_two_rivals_differ_in_grey_by_hull_and_by_track(content):
    canvas, view = watch(scene(), size=(1280, 720), shake=0)
    bare, hulls, tracks = grey(picture(canvas, view)), {}, {}
    for number, (name, rival) in enumerate(content.rivals.items()):
        for tick in range(0, 40, 4):
            view.feed(scene(tick=tick, units=(unit(id=number + 1, look=rival.look, x=220 + 5 * tick),)))
        image = grey(picture(canvas, view)) - bare
        hulls[name], tracks[name] = around(image, (400, 300), 18, 13), around(image, (310, 300), 40, 24)
    for one, other in combinations(hulls, 2):
        assert (np.abs(hulls[one] - hulls[other]) > 60).mean() > 0.15, (one, other)
        assert (np.abs(tracks[one] - tracks[other]) > 30).mean() > 0.02, (one, other)


def test_a_guard_passes_under_the_stands():
    yard = scene(outline=((300, 100), (1200, 100), (1200, 700), (300, 700)))
    guard = unit(id=2, look="guard", x=300, y=400, half_length=42, half_width=8, part=PartView(1, "orbiting"))
    canvas, view = watch(yard, shake=0)
    bare = grey(picture(canvas, view))
    view.feed(replace(yard, units=(unit(x=392, y=400), guard)))
    added = np.abs(grey(picture(canvas, view)) - bare)
    assert around(added, (275, 400), 18, 10).max() == 0 < around(added, (320, 400), 10, 10).max()


def test_each_boss_has_a_crest_on_a_floor_that_stays_dark(content):
    for arena in (content.arenas[spec.boss_fight.arena] for spec in content.units.values() if spec.role.boss):
        plain, crested = (
            luminance(
                around(picture(*watch(scene(venue=arena.venue, arena=name), size=(480, 270))), (760, 390), 400, 350)
            )
            for name in ("", arena.name)
        )
        assert (plain != crested).mean() > 0.3, arena.name
        assert np.percentile(crested, 98) < np.percentile(plain, 98) + 0.015, arena.name


def test_the_marks_of_a_stalled_enemy_stay_off_its_neighbour():
    stalled = unit(plates=WEAK_BEHIND, full_plates=WEAK_BEHIND, tells=Tells(stalls=True, recovering=True, left=0.5))
    neighbour = unit(id=2, x=318, tells=Tells(stalls=True))
    alone, beside = (picture(*watch(scene(units=units))) for units in ((neighbour,), (neighbour, stalled)))
    assert np.abs(around(beside - alone, (314, 300), 10, 10)).max() < 25
