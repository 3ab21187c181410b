"""Takes the pictures of docs/tactics.md from the real game: python -m docs.capture_tactics"""

import math
import tempfile
from pathlib import Path

import pygame

from docs.capture import pass_time, save, wait_for
from game.content.loading import load_content
from game.modes.setup import Seat
from game.modes.tactics.setup import BattleSetup
from game.pilots.turns.orders import next_target, steered
from game.play.match import Match
from game.storage.store import Store
from game.ui.app.loop import App
from game.ui.navigation import Open
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.battle.turns import TurnInput
from game.ui.scenes.planning.plan import TurnPlan
from game.ui.scenes.tactics.missions import MissionsScene

HULLS = ("fighter", "fighter", "interceptor", "bulwark", "gunship")


def plan_on(scene: BattleScene) -> TurnPlan:
    assert isinstance(scene.input, TurnInput)
    assert scene.input.editor
    return scene.input.editor.plan


def save_planning(app: App) -> None:
    """The second turn at five a side, after blue has fanned out."""
    content = app.services.content
    blue, red = (tuple(Seat(hull, pilot) for hull in HULLS) for pilot in ("p1", "rookie"))
    setup = BattleSetup(blue=blue, red=red, arena=content.arenas["pillars"], seed=1)
    match = Match(content, setup)
    app.stack.go(Open(scene := BattleScene(app.services, app.services.host(match))))
    plan = plan_on(scene)
    for place, unit in enumerate(plan.squad):
        plan.select(unit)
        plan.give(steered(next_target(match.world, plan.unit, plan.order), place % 3 - 1))
    pass_time(app, 1)  # An Enter that comes at once is taken for a double press.
    app.dispatch(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_RETURN, mod=0))
    wait_for(app, lambda: scene.session.turn == 2)
    pass_time(app, 1.5)
    plan_on(scene).work(math.inf)
    save(app, "tactics")


def main() -> None:
    pygame.display.init()
    with tempfile.TemporaryDirectory() as folder:
        app = App(load_content(), Store(Path(folder)), mute=True, seed=1)
        app.stack.go(Open(MissionsScene(app.services)))
        pass_time(app, 1)
        save(app, "missions")
        save_planning(app)


if __name__ == "__main__":
    main()
