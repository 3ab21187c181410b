"""Takes the pictures of the README and the manual from the real game: python -m docs.capture

The app runs on a clock of its own with no window, and an AI pilot flies for
player 1. Each picture is the first frame in which its moment occurs.
"""

import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame
from PIL import Image

from game.content.constants import DT
from game.content.loading import load_content
from game.content.sent import kinds_sent
from game.content.specs import Content
from game.modes.catalog import resuming
from game.modes.rounds.plans import draw_plans
from game.modes.setup import Entrant, Run, Scorecard
from game.modes.tournament.routes import default_route, routes_ahead
from game.pilots.ai.pilot import Pilot
from game.pilots.controller import Pick, TickContext
from game.play.match import Match
from game.sim.command import Command
from game.sim.events import Destroyed, FinalBlow
from game.sim.unit import Unit
from game.sim.walls import new_world
from game.storage.store import Store
from game.ui.app.loop import App
from game.ui.hud.battle import BattleView
from game.ui.navigation import Home, Open
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.title.scene import TitleScene
from game.ui.widgets.backdrop import draw_backdrop
from game.ui.widgets.pictures import draw_hull
from game.ui.widgets.portraits import Portrait
from game.view.snapshot import snapshot as snapshot_of
from game.view.views import Snapshot, Status

IMAGES = Path(__file__).parent / "images"
BUILDS = {  # A round is flown with as many of these as a run would hold by then.
    "bank": "bounce wind_up split bank seek pinball flint cushion_bomb gun_wall fan carom",
    "dash": "wake dash_burst fan comet thunderclap whiplash pierce storm_step slipstream plates core",
    "escort": "wingman buzzsaw buckler wrecking_ball fan flanker hornets dash_mine cluster plates core",
}
SEEDS, LONGEST_WAIT, FPS = 50, 240, 15


class AceAtTheKeys:
    """The controller that flies for player 1. It leaves picks open, so that their screen comes up."""

    def __init__(self, content: Content, seed: int) -> None:
        self._ace = Pilot(content.pilots["ace"], Random(seed))

    def fly(self, context: TickContext, units: Sequence[Unit]) -> dict[int, Command]:
        return {unit.id: self._ace.command(context.world, unit, context.memory) for unit in units}

    def choose(self, pick: Pick) -> None:
        return None


def flown_match(app: App, number: int, build: str, seed: int) -> Match:
    """A Tournament from a given round."""
    content = app.services.content
    entrant = Entrant(hull="fighter", pilot="p1", cards=BUILDS[build].split()[: number - 1], rerolls=2)
    run = Run(seed=seed, difficulty="easy", entrants=[entrant], lives=3, cleared=number - 1, record=Scorecard())
    return Match(content, resuming(run), {"p1": AceAtTheKeys(content, seed)})


def fly(app: App, number: int, build: str, moment: Callable[[Snapshot], object], boss: str = "") -> None:
    seeds = (
        seed for seed in range(SEEDS) if not boss or draw_plans(app.services.content, seed, number)[0].boss == boss
    )
    seed = next(seed for seed in seeds if is_worth_filming(flown_match(app, number, build, seed), moment))
    match = flown_match(app, number, build, seed)
    app.stack.go(Home())
    app.stack.go(Open(BattleScene(app.services, app.services.host(match, may_replace_run=True))))
    wait_for(app, lambda: moment(match.snapshot()))


def is_worth_filming(match: Match, moment: Callable[[Snapshot], object]) -> bool:
    """The moment occurs, and the round is then won without losing a life."""
    occurred = False
    while not (match.picks or match.outcome):
        match.tick()
        snapshot = match.snapshot()
        if any(isinstance(event, FinalBlow) and event.blow.team == "blue" for event in snapshot.events):
            return False
        occurred |= bool(moment(snapshot))
    return occurred


def wait_for(app: App, moment: Callable[[], object]) -> None:
    for _ in range(round(LONGEST_WAIT / DT)):
        app.update(DT)
        if moment():
            return
    raise SystemExit("A moment never came.")


def wait_for_screen(app: App, name: str, then: float) -> None:
    wait_for(app, lambda: type(app.scene).__name__ == name)
    pass_time(app, then)


def pass_time(app: App, seconds: float) -> None:
    for _ in range(round(seconds / DT)):
        app.update(DT)


def on_screen(app: App) -> Image.Image:
    surface = app.window.surface
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def save(app: App, name: str) -> None:
    app.draw()
    on_screen(app).save(IMAGES / f"{name}.jpg", quality=88, subsampling=0)


def film(app: App, seconds: float) -> list[Image.Image]:
    frames = []
    for _ in range(round(seconds * FPS)):
        pass_time(app, 1 / FPS)
        app.draw()
        frames.append(on_screen(app).resize((800, 450), Image.Resampling.LANCZOS))
    return frames


def save_roster(app: App) -> None:
    canvas = app.canvas
    canvas.begin()
    draw_backdrop(canvas, 0)
    hulls = [unit for unit in app.services.content.units.values() if unit.role.playable]
    for index, spec in enumerate(hulls):
        x = 1600 * (index + 0.5) / len(hulls)
        draw_hull(canvas, spec, "blue", (x, 130), 1.6, 0, 0.3)
        canvas.text(spec.title.upper(), (x, 240), 16, canvas.palette.text, "center", max_width=150)
    canvas.finish()
    picture = on_screen(app)
    picture.crop((0, 0, picture.width, picture.height // 3)).save(IMAGES / "roster.jpg", quality=88, subsampling=0)


def save_bosses(app: App) -> None:
    canvas, content = app.canvas, app.services.content
    canvas.begin()
    draw_backdrop(canvas, 0)
    bosses = sorted((unit for unit in content.units.values() if unit.role.boss), key=lambda boss: boss.boss_fight.act)
    for index, boss in enumerate(bosses):
        x, y = 1600 * (index // 2 + 0.5) / 3, 205 + 440 * (index % 2)
        Portrait(content, boss.name).draw(canvas, (x, y), 360, 0.3, largest=1.5)
        canvas.text(boss.title.upper(), (x, y + 215), 18, canvas.palette.text, "center")
    canvas.finish()
    on_screen(app).save(IMAGES / "bosses.jpg", quality=88, subsampling=0)


def save_enemies(app: App) -> None:
    canvas, content = app.canvas, app.services.content
    canvas.begin()
    draw_backdrop(canvas, 0)
    sent = kinds_sent(content)
    kinds = [unit for unit in content.units.values() if unit.blurb and unit.name in sent]
    kinds = [unit for unit in kinds if not (unit.role.playable or unit.role.boss)]
    plated = [unit for unit in kinds if not unit.fodder]
    elites = [elite.laid_on(plated[0]) for elite in content.elites.values()]
    for row, specs in enumerate(([unit for unit in kinds if unit.fodder], plated[:7], plated[7:], elites)):
        for index, spec in enumerate(specs):
            x, y = 1600 * (index + 0.5) / len(specs), 80 + 215 * row
            draw_hull(canvas, spec, "red", (x, y), 1.5, 0, 0.3)
            canvas.text(spec.title.upper(), (x, y + (95 if row else 55)), 16, canvas.palette.text, "center")
    canvas.finish()
    on_screen(app).save(IMAGES / "enemies.jpg", quality=88, subsampling=0)


def save_arenas(app: App) -> None:
    """A column for each act."""
    content, size = app.services.content, (480, 270)
    sheet = Image.new("RGB", (size[0] * len(content.acts), size[1] * max(len(act.arenas) for act in content.acts)))
    for column, act in enumerate(content.acts):
        for row, arena in enumerate(content.arenas[name] for name in act.arenas):
            view = BattleView(app.canvas, app.settings)
            view.feed(snapshot_of(new_world(content, arena, Random(0)), 1, {}, Status(arena.title, act=column), ()))
            app.canvas.begin()
            view.draw(1)
            app.canvas.finish()
            sheet.paste(on_screen(app).resize(size, Image.Resampling.LANCZOS), (column * size[0], row * size[1]))
    sheet.save(IMAGES / "arenas.jpg", quality=85)


def save_routes(app: App) -> None:
    """The first seed whose sixth round has three routes, reached by the seed's own choices."""
    content = app.services.content
    for seed in range(SEEDS):
        entrant = Entrant(hull="fighter", pilot="p1", core=0.8, rerolls=2)
        run = Run(seed=seed, difficulty="normal", entrants=[entrant], lives=2, choosing=True, record=Scorecard())
        while run.cleared < 5:
            routes = routes_ahead(content, run)
            run.route.append(routes[default_route(run, routes)])
            run.cleared += 1
        if len(routes_ahead(content, run)) == 3:
            break
    app.stack.go(
        Open(BattleScene(app.services, app.services.host(Match(content, resuming(run)), may_replace_run=True)))
    )
    wait_for_screen(app, "RouteScene", then=1)
    save(app, "routes")


def enemy_beams(snapshot: Snapshot) -> bool:
    return any(beam.team == "red" for beam in snapshot.beams)


def kill(snapshot: Snapshot) -> bool:
    return any(isinstance(event, Destroyed) for event in snapshot.events)


def laser_lit(snapshot: Snapshot) -> bool:
    return any(beam.team == "blue" for beam in snapshot.beams)


def in_second_phase(snapshot: Snapshot) -> bool:
    return any(unit.boss and unit.boss.phase == 1 for unit in snapshot.units)


def save_places(app: App) -> None:
    """A fight in each act's venue, side by side."""
    size = (640, 360)
    sheet = Image.new("RGB", (size[0] * 3, size[1]))
    for column, (number, build) in enumerate(((3, "dash"), (6, "bank"), (10, "escort"))):
        fly(app, number, build, lambda now: len(now.units) > 16 and laser_lit(now))
        pass_time(app, 0.15)
        app.draw()
        sheet.paste(on_screen(app).resize(size, Image.Resampling.LANCZOS), (column * size[0], 0))
    sheet.save(IMAGES / "places.jpg", quality=85)


def save_lead(app: App) -> None:
    """The README's moving picture visits each venue, and ends on a shot of the round. That gets two stills too."""
    fly(app, 10, "bank", lambda now: len(now.units) > 25 and laser_lit(now))
    crowd = film(app, seconds=2.5)
    fly(app, 8, "bank", lambda now: enemy_beams(now) and in_second_phase(now), "trident")
    boss = film(app, seconds=2.5)
    fly(app, 3, "bank", kill)
    wait_for_screen(app, "ShowScene", then=0.3)
    frames = [*crowd, *boss, *film(app, seconds=2.4)]
    save(app, "best-shot")
    app.dispatch(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_K, key=0, mod=0))
    pass_time(app, 2.4)
    save(app, "kill-cam")
    frames[0].save(IMAGES / "lead.webp", save_all=True, append_images=frames[1:], duration=1000 // FPS, quality=40)


def main() -> None:
    pygame.display.init()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.settings.quality = "high"
        app = App(load_content(), store, mute=True, seed=1)
        app.stack.go(Open(TitleScene(app.services)))
        save_roster(app)
        save_bosses(app)
        save_enemies(app)
        save_routes(app)
        save_arenas(app)

        save_places(app)
        save_lead(app)

        fly(app, 4, "bank", lambda now: enemy_beams(now) and any(unit.open_sides for unit in now.units), "warden")
        pass_time(app, 0.25)
        save(app, "warden")
        wait_for_screen(app, "CardScene", then=1)
        save(app, "upgrades")

        fly(app, 7, "escort", lambda now: len(now.units) > 40 and kill(now))
        pass_time(app, 0.2)
        save(app, "crowd")

        fly(app, 12, "bank", lambda now: enemy_beams(now) and len(now.shots) > 12, "sovereign")
        pass_time(app, 0.3)
        save(app, "sovereign")


if __name__ == "__main__":
    main()
