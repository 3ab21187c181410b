"""Takes the pictures of the bracket and of scouting from the real game: python -m docs.capture_rivals"""

import tempfile
from pathlib import Path

from docs.capture import BUILDS, save, wait_for_screen  # It chooses the video driver, so it comes before pygame.

# isort: split
import pygame

from game.content.loading import load_content
from game.modes.catalog import resuming
from game.modes.setup import Entrant, Prize, Run, Scorecard
from game.modes.standings import Grudge, Past, Standing, TitleHolder
from game.play.match import Match
from game.storage.profile import Profile
from game.storage.store import Store
from game.ui.app.loop import App
from game.ui.navigation import Open
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.title.scene import TitleScene

SEED = 14


def press(app: App, *scancodes: int) -> None:
    for scancode in scancodes:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            app.dispatch(pygame.Event(kind, scancode=scancode, key=0, mod=0, unicode=""))


def main() -> None:
    """The run is about to meet a rival with a grudge in the semi-final, and its last champion waits in the final."""
    pygame.display.init()
    holder = TitleHolder(hull="interceptor", build=tuple(BUILDS["dash"].split()))
    past = Past(grudge=Grudge(rival="possum", stage=1, side="rear"), holders=(holder,))
    entrant = Entrant(hull="fighter", pilot="p1", cards=BUILDS["bank"].split()[:9], prizes=(Prize(),))
    run = Run(
        seed=SEED,
        difficulty="normal",
        entrants=[entrant],
        lives=2,
        cleared=7,
        choosing=True,
        standing=Standing(past=past),
        record=Scorecard(),
    )
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.add_to_profile(Profile(rivals_met=["possum"]), Profile(duels_won={"possum": 1}, duels_lost={"possum": 2}))
        app = App(load_content(), store, mute=True, seed=SEED)
        app.stack.go(Open(TitleScene(app.services)))
        app.stack.go(Open(BattleScene(app.services, app.services.host(Match(app.services.content, resuming(run))))))
        wait_for_screen(app, "ScoutingScene", then=1)
        save(app, "scouting")
        press(app, pygame.KSCAN_RETURN)
        wait_for_screen(app, "CardScene", then=1)
        press(app, pygame.KSCAN_ESCAPE, pygame.KSCAN_DOWN, pygame.KSCAN_DOWN, pygame.KSCAN_RETURN)
        wait_for_screen(app, "BracketScene", then=1)
        save(app, "bracket")


if __name__ == "__main__":
    main()
