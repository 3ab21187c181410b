"""Takes the sheet of every plated enemy's opening from real duels: python -m docs.capture_openings"""

import math
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from docs.capture import IMAGES, AceAtTheKeys, on_screen  # It chooses the video driver, so it comes before pygame.

# isort: split
import pygame
from msgspec.structs import replace
from PIL import Image

from game.content.constants import DT, ticks
from game.content.loading import load_content
from game.modes.setup import Seat, Setup
from game.pilots.controller import TickContext
from game.play.match import Match
from game.sim.command import Command
from game.sim.unit import Unit
from game.sim.vectors import between
from game.storage.store import Store
from game.ui.app.loop import App
from game.ui.gfx.canvas import VIEW_HEIGHT, VIEW_WIDTH
from game.ui.stage import Stage
from game.view.openings import judge_aim
from game.view.views import Snapshot, UnitView

HULLS = "scout rammer turret sniper shieldbearer minelayer mender carrier torch pavise pinwheel stalker galleon courier"
COLUMNS, TILE, ZOOM = 4, (480, 270), 2.7
SEEDS, LONGEST_DUEL, NEAR = 20, ticks(40), 260


Moment = Callable[[Snapshot, UnitView], bool]  # It is given the enemy too.


class AceHoldingFire(AceAtTheKeys):
    """It flies to each opening and never takes it, so that no spark hides the enemy."""

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        commands = super().fly(context, units)
        return {unit: replace(command, fire=False, laser=False) for unit, command in commands.items()}


def aims_at_its_opening(now: Snapshot, enemy: UnitView) -> bool:
    """For an enemy that never stalls, the opening is its thin side."""
    aim, tells = now.aims[0], enemy.tells
    if aim.target != enemy.id or aim.bounce or tells is None:
        return False
    return aim.opening and 0 < tells.left < 0.93 if tells.stalls else judge_aim(aim, enemy) == "good"


def has_locked(now: Snapshot, _enemy: UnitView) -> bool:
    return any(warning.locked and warning.progress > 0.6 for warning in now.warnings)


def would_be_woken(now: Snapshot, enemy: UnitView) -> bool:
    return now.aims[0].wakes and enemy.tells is not None and 0 < enemy.tells.left < 0.9


def duel_until(app: App, hull: str, moment: Moment) -> Stage:
    content = app.services.content
    for seed in range(SEEDS):
        setup = Setup(blue=(Seat("fighter", "p1"),), red=(Seat(hull, "veteran"),), seed=seed)
        match, stage = Match(content, setup, {"p1": AceHoldingFire(content, seed)}), Stage(app.canvas, app.settings)
        while not match.outcome and match.ticks < LONGEST_DUEL:
            match.tick()
            stage.feed(now := match.snapshot())
            stage.update(DT)
            if len(now.units) > 1 and now.aims:
                pilot, enemy, *_ = now.units
                if math.dist((pilot.x, pilot.y), (enemy.x, enemy.y)) < NEAR and moment(now, enemy):
                    return stage
    raise SystemExit(f"No duel with the {hull} came to {moment.__name__}.")


def tile_of(app: App, hull: str, moment: Moment, label: str) -> Image.Image:
    canvas, stage = app.canvas, duel_until(app, hull, moment)
    assert stage.latest is not None
    pilot, enemy, *_ = stage.latest.units
    x, y = between((pilot.x, pilot.y), (enemy.x, enemy.y), 0.62)
    canvas.begin()
    canvas.surface.fill(canvas.palette.background)
    stage.draw(canvas.moved((VIEW_WIDTH / 2 - x * ZOOM, VIEW_HEIGHT / 2 - y * ZOOM), ZOOM), 1, guides=True)
    canvas.caption(label, (60 + canvas.text_width(label, 48) / 2, 70), 48, canvas.palette.text)
    canvas.finish()
    return on_screen(app).resize((TILE[0] - 4, TILE[1] - 4), Image.Resampling.LANCZOS)


def main() -> None:
    pygame.display.init()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.settings.quality = "high"
        app = App(load_content(), store, mute=True, seed=1)
        tiles = [
            tile_of(app, "scout", has_locked, "LOCKED: CHANGE COURSE"),
            tile_of(app, "turret", would_be_woken, "STALLED: HOLD YOUR FIRE"),
        ]
        for spec in (app.services.content.units[hull] for hull in HULLS.split()):
            label = spec.title.upper() + ("" if spec.gives_openings else ": NEVER STALLS")
            tiles.append(tile_of(app, spec.name, aims_at_its_opening, label))
        sheet = Image.new("RGB", (TILE[0] * COLUMNS, TILE[1] * math.ceil(len(tiles) / COLUMNS)))
        for index, tile in enumerate(tiles):
            row, column = divmod(index, COLUMNS)
            sheet.paste(tile, (column * TILE[0] + 2, row * TILE[1] + 2))
        sheet.save(IMAGES / "openings.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main()
