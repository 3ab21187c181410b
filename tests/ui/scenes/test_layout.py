"""Text must fit on every screen, at every shape of window."""

from itertools import chain, combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.modes.setup import Entrant, Prize, Run, Scorecard, Setup
from game.storage.profile import PastRound, Profile, Score, SeatRecord
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Pen
from game.ui.scenes.common.menu import MenuScene, PagedScene
from game.ui.scenes.common.presenter import Presenter
from game.ui.scenes.settings.options import OptionsScene
from game.ui.widgets.items import Choice
from tests.storage.test_profile import WIN
from tests.ui.driver import destroy, seats, shoot_down

SIZES = [(960, 540), (1024, 768), (2560, 1080), (3840, 2160)]
SMALLEST_TEXT = 9  # View units: under this, shrinking to fit has made a text unreadable.


def long_career(content):
    best = Score(points=9_999_999, round=12, slowed=True, players=2, seed=999_999, tier=8, arena="kaleidoscope")
    seats = (SeatRecord(hull="interceptor", build=tuple(content.cards)[:25]),) * 2
    run = replace(WIN, seats=seats, route=tuple(PastRound(arena=name) for name in content.arenas), day="2030-01-01")
    return Profile(
        scores={"survival": {"hard": [best, replace(best, players=1), replace(best, slowed=False)]}},
        old_scores={"tournament": {"hard": [best]}},
        hull_scores={"fighter": [best]},
        seen_cards=list(content.cards),
        seen_units=list(content.units),
        history=[run],
    )


def tour(game):
    """Visits each screen, with the longest figures that it may have to hold, and yields its name there."""
    app = game.app
    for mode in ("tournament", "survival"):
        for difficulty in game.content.difficulties:
            app.store.record_score(
                mode, difficulty, Score(points=9_999_999, round=12, slowed=True, players=2, seed=9**9)
            )
    cards = list(game.content.cards)
    entrants = [Entrant(hull="fighter", pilot=f"p{n}", cards=cards[n : n + 11], prizes=(Prize(),)) for n in (1, 2)]
    record = Scorecard(score=8_888_888, bonuses=dict.fromkeys(game.content.rules.score.bonuses, 123))
    run = Run(seed=999_999, difficulty="normal", entrants=entrants, lives=1, cleared=11, choosing=True, record=record)
    app.store.tournament.save(run, slowed=True)
    long_words = f'title = "{"Wide Mown Meadow " * 17}"\nblurb = "{"W" * 40} {"on and on " * 25}"\n'
    spawns = "blue = [{ at = [100, 100] }]\nred = [{ at = [900, 100] }]"
    (app.store.folder / "arenas" / "wordy.toml").write_text(long_words + spawns)
    paths = [
        "",
        "Skirmish",
        "Skirmish/Launch",
        "Tournament",
        "Tournament/Launch",
        "Survival",
        "Versus",
        "Versus/Launch",
    ]
    for path in [*paths, "Tournament/Seed", "Options", "Controls", "Controls/Key tester", "Controls/Gamepad"]:
        game.go_home()
        game.choose(*filter(None, path.split("/")))
        yield path or "Title"
    app.store.add_to_profile(long_career(game.content))
    for screen in ("Collection", "Records"):
        game.go_home()
        game.choose(screen)
        for page in game.item("Page").titles:
            game.item("Page").value = page
            yield page
    game.go_home()
    game.choose("Continue")
    battle = game.scene
    game.wait_for("ScoutingScene")
    yield "Scouting for two"
    game.wait_for("CardScene")
    for player in (1, 2):
        yield f"Upgrades {player}"
        game.tap("enter")
    game.wait(0.2, fps=10)
    yield "Duel"
    destroy(battle, lambda unit: unit.team == "red")
    game.wait_for("CardScene")
    for player in (1, 2):
        yield f"Loser's cards {player}"
        game.tap("enter")
    game.wait_for("BracketScene")
    yield "The bracket, won"
    game.wait_for("RouteScene")
    yield "Boss briefing"
    game.tap("enter")
    game.wait(2.8, fps=10)
    yield "Entrance"
    game.tap("enter")
    game.wait(0.2, fps=10)
    yield "Countdown for two"
    game.tap("escape")
    yield "Pause for two"
    game.tap("escape")
    destroy(battle, lambda unit: True)
    game.wait_for("Podium")
    game.wait(3.2, fps=10)
    yield "Podium"
    game.wait_for("ResultsScene")
    yield "Run summary"
    game.go_home()
    game.start(Setup(mode="school", blue=seats("fighter:p1")))
    game.wait(2, fps=10)
    yield "Lesson"
    game.tap("escape")
    yield "Pause"
    game.go_home()
    game.start(Setup(mode="tournament", resume=replace(run, entrants=entrants[:1], choosing=False)))
    game.tap("escape")
    yield "Pause in a run"
    game.go_home()
    app.store.tournament.clear()
    unpaid = [replace(entrant, prizes=()) for entrant in entrants]
    game.start(Setup(mode="tournament", resume=replace(run, entrants=unpaid, cleared=9, tier=8)))
    game.wait_for("RouteScene")
    yield "Routes"
    game.go_home()
    shoot_down(game, game.fly(), "red")
    game.wait_for("BestShot")
    game.wait(2.6, fps=10)
    yield "Best shot"
    game.tap("k")
    game.wait(0.6)
    yield "Kill-cam"
    game.tap("enter")
    game.wait_for("ResultsScene")
    yield "Victory"


@pytest.fixture
def texts(monkeypatch):
    """Fills with each text drawn since the picture was last dimmed: its string, its size and its pixels."""
    drawn = []

    def text(pen, string, at, size, color, align="left", max_width=None, alpha=1):
        if width := pen.text_width(string, size):
            size *= min(1, (max_width or width) / width)
            width, (x, y) = pen.text_width(string, size) * pen.scale, pen.pixel(at)
            left, height = x - width * {"left": 0, "center": 0.5, "right": 1}[align], size * pen.scale
            drawn.append((string, size, pygame.FRect(left, y - height / 2, width, height * 1.2)))

    monkeypatch.setattr(Pen, "text", text)
    for shape in ("line", "lines", "polygon", "circle", "glow", "stamp"):
        monkeypatch.setattr(Pen, shape, lambda *_, **__: None)
    monkeypatch.setattr(Canvas, "dim", lambda *_: drawn.clear())
    monkeypatch.setattr(Presenter, "draw_backdrop", lambda *_: None)  # It is blurred past reading.
    return drawn


def text_faults(game, texts):
    texts.clear()
    game.scene.draw()
    screen = pygame.FRect(game.app.canvas.surface.get_rect())
    faults = [f"{string!r} is clipped" for string, _, rect in texts if not screen.contains(rect)]
    faults += [f"{string!r} is shrunk to {size:.1f}" for string, size, _ in texts if size < SMALLEST_TEXT]
    return faults + [f"{a[0]!r} overlaps {b[0]!r}" for a, b in combinations(texts, 2) if a[2].colliderect(b[2])]


def overlap(a, b):
    return a.inflate(-1, -1).colliderect(b.inflate(-1, -1))


def test_no_text_is_clipped_or_overlaps(game, texts):
    canvas, faults = game.app.canvas, set()
    windows = [pygame.Surface(size) for size in SIZES]
    for name in tour(game):
        game.wait(0.6, fps=10)
        for window in windows:
            canvas.resize(window)
            faults |= {(name, window.size, fault) for fault in text_faults(game, texts)}
        assert texts
        canvas.resize(windows[0])
        if isinstance(game.scene, MenuScene):
            pairs = combinations(game.scene.menu.items, 2)
            faults |= {(name, f"{a.label!r} covers {b.label!r}") for a, b in pairs if overlap(a.rect, b.rect)}
            faults |= {(name, fault) for _ in each_state(game.scene) for fault in text_faults(game, texts)}
    assert not faults


def test_every_screen_covers_the_one_before(game):
    def drawn_over(color):
        surface = game.app.canvas.surface
        surface.fill(color)
        game.scene.draw()
        return np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8)

    def gaps():
        game.wait(0.05, fps=20)
        return drawn_over("black") != drawn_over("white")

    for name in chain(tour(game), visit_lab(game)):
        game.wait(0.6, fps=10)
        # Now and then a few pixels vary between two draws of one picture. A gap would show in every pair of them.
        shows_through = gaps()
        for _ in range(20):
            shows_through &= shows_through.any() and gaps()
        assert not shows_through.any(), name


def visit_lab(game):
    game.go_home()
    game.choose("Hit Lab")
    yield "Hit Lab"


def each_state(scene):
    """Every hint, and every value that a screen shows a picture of."""
    menu, first = scene.menu, scene.menu.focus
    for item in list(menu.items):
        menu.focus = item
        yield
        if isinstance(menu.focus, Choice) and not isinstance(scene, OptionsScene | PagedScene):
            for _ in menu.focus.titles:
                menu.focus.adjust(1)
                yield
    menu.focus = first
