"""Takes the sheet of every plated enemy's opening from real duels: python -m docs.capture_openings"""

import math
import tempfile
from pathlib import Path

from docs.capture import IMAGES, AceAtTheKeys, on_screen  # It chooses the video driver, so it comes before pygame.

# isort: split
import pygame
from PIL import Image

from game.content.constants import DT, ticks
from game.content.loading import load_content
from game.content.specs import Content, UnitSpec
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.storage.store import Store
from game.ui.app.loop import App
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH
from game.ui.stage import Stage
from game.view.openings import judge_aim
from game.view.views import Snapshot

HULLS = "scout rammer turret sniper shieldbearer minelayer mender carrier torch pavise pinwheel stalker galleon courier"
COLUMNS, TILE, ZOOM = 4, (480, 270), 2.7
SEEDS, LONGEST_DUEL, NEAR = 20, ticks(40), 260


def is_the_moment(now: Snapshot, spec: UnitSpec) -> bool:
    """The pilot is near, and aims at the opening. For an enemy that never stalls, that is its thin side."""
    if len(now.units) < 2 or not now.aims:
        return False
    (pilot, enemy, *_), aim = now.units, now.aims[0]
    is_near = math.dist((pilot.x, pilot.y), (enemy.x, enemy.y)) < NEAR
    wanted = "opening" if spec.gives_openings else "good"
    is_shown = enemy.is_open == spec.gives_openings and not aim.bounce
    return is_near and is_shown and aim.target == enemy.id and judge_aim(aim, enemy) == wanted


def duel_until_the_moment(app: App, content: Content, spec: UnitSpec) -> Stage:
    for seed in range(SEEDS):
        setup = Setup(blue=(Seat("fighter", "p1"),), red=(Seat(spec.name, "veteran"),), seed=seed)
        match, stage = Match(content, setup, {"p1": AceAtTheKeys(content, seed)}), Stage(app.canvas, app.settings)
        while not match.outcome and match.ticks < LONGEST_DUEL:
            match.tick()
            stage.feed(now := match.snapshot())
            stage.update(DT)
            if is_the_moment(now, spec):
                return stage
    raise SystemExit(f"No duel showed the opening of the {spec.title}.")


def tile_of(app: App, spec: UnitSpec) -> Image.Image:
    canvas, stage = app.canvas, duel_until_the_moment(app, app.services.content, spec)
    assert stage.latest is not None
    pilot, enemy, *_ = stage.latest.units
    x, y = (pilot.x + enemy.x) / 2, (pilot.y + enemy.y) / 2
    canvas.begin()
    canvas.surface.fill(canvas.palette.background)
    stage.draw(canvas.moved((VIEW_WIDTH / 2 - x * ZOOM, VIEW_HEIGHT / 2 - y * ZOOM), ZOOM), 1, guides=True)
    label = spec.title.upper() + ("" if spec.gives_openings else ": NEVER STALLS")
    canvas.caption(label, (60 + canvas.text_width(label, 48) / 2, 70), 48, canvas.palette.text)
    canvas.finish()
    return on_screen(app).resize((TILE[0] - 4, TILE[1] - 4), Image.Resampling.LANCZOS)


def main() -> None:
    pygame.display.init()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.settings.quality = "high"
        app, hulls = App(load_content(), store, mute=True, seed=1), HULLS.split()
        sheet = Image.new("RGB", (TILE[0] * COLUMNS, TILE[1] * math.ceil(len(hulls) / COLUMNS)))
        for index, hull in enumerate(hulls):
            row, column = divmod(index, COLUMNS)
            sheet.paste(tile_of(app, app.services.content.units[hull]), (column * TILE[0] + 2, row * TILE[1] + 2))
        sheet.save(IMAGES / "openings.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
