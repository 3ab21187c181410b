"""Works the real app without its clock: tests send it events and say how much time passes."""

import pygame

from game.content.constants import DT
from game.modes.setup import Seat, Setup
from game.play.match import Match
from game.storage.store import Store
from game.ui.app.loop import App
from game.ui.input.keys import SCANCODES
from game.ui.navigation import Close, Home, Open
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.battle.starting import start
from game.ui.scenes.battle.timing import COUNTDOWN
from game.ui.scenes.breaks.context import Interlude
from game.ui.scenes.breaks.shows import ShowScene
from game.ui.scenes.title.entries import PAGES
from game.ui.scenes.title.scene import TitleScene
from tests.scenario import without_starting_pick

KEYS = SCANCODES | {
    "enter": pygame.KSCAN_RETURN,
    "escape": pygame.KSCAN_ESCAPE,
    "f3": pygame.KSCAN_F3,
    "f11": pygame.KSCAN_F11,
}


def seats(side):
    return tuple(Seat(*seat.split(":")) for seat in side.split(",") if seat)


class Driver:
    def __init__(self, content, folder, **options):
        pygame.display.init()
        self.app = App(content, Store(folder), mute=True, seed=1, **options)
        self.content = content
        self.open(TitleScene(self.app.services))
        pygame.event.clear()

    @property
    def scene(self):
        return self.app.scene

    @property
    def screen(self):
        """The name of the top scene's class, or of the show that it plays."""
        return type(self.scene.show if isinstance(self.scene, ShowScene) else self.scene).__name__

    def open(self, scene):
        self.app.stack.go(Open(scene))

    def go_home(self):
        self.app.stack.go(Home())

    def start(self, setup):
        self.app.stack.go(start(self.app.services, setup))

    def send(self, kind, **fields):
        self.app.dispatch(pygame.Event(kind, fields))

    def down(self, name):
        self.send(pygame.KEYDOWN, scancode=KEYS[name], key=0, mod=0, unicode="")

    def up(self, name):
        self.send(pygame.KEYUP, scancode=KEYS[name], key=0, mod=0, unicode="")

    def tap(self, *names):
        for name in names:
            self.down(name)
            self.up(name)

    def click(self, view_point):
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.pixel(view_point), button=pygame.BUTTON_LEFT)
        self.send(pygame.MOUSEBUTTONUP, pos=self.pixel(view_point), button=pygame.BUTTON_LEFT)

    def pixel(self, view_point):
        scale = self.app.window.surface.width / 1600
        return (round(view_point[0] * scale), round(view_point[1] * scale))

    def wait(self, seconds, fps=60):
        for _ in range(round(seconds * fps)):
            self.app.update(1 / fps)

    def wait_for(self, screen, seconds=60):
        """Skips any bracket, scouting or show that comes up on the way."""
        self.wait_until(lambda: self.screen == screen, seconds, self.skip_interlude)

    def skip_interlude(self):
        if isinstance(self.scene, Interlude | ShowScene):
            self.tap("enter")

    def skip_entrance(self):
        """Lays out the round, and goes straight to its countdown."""
        self.app.update(0)
        if self.screen == "Entrance":
            self.app.stack.go(Close())

    def wait_until(self, happened, seconds=60, meanwhile=lambda: None):
        for _ in range(seconds * 10):
            if happened():
                return
            meanwhile()
            self.app.update(0.1)
        raise AssertionError(f"still waiting on {self.screen} after {seconds} s")

    def item(self, label):
        return next(item for item in self.scene.menu.items if item.label == label)

    def focus(self, label):
        """By the keyboard, as a player would."""
        if self.screen == "TitleScene":
            self.turn_title_to(label)
        for _ in self.scene.menu.items:
            if self.scene.menu.focus.label == label:
                return
            in_a_row = (
                self.item(label).rect.top == self.scene.menu.focus.rect.top and not self.scene.menu.focus.sideways
            )
            self.tap("right" if in_a_row else "down")
        raise AssertionError(f"the keys do not reach {label} on {self.screen}")

    def labels(self):
        return [item.label for item in self.scene.menu.items]

    def turn_title_to(self, label):
        """Looks through the title's pages until one has the button."""
        for page in PAGES:
            if label not in self.labels() and "Back" in self.labels():
                self.tap("escape")
            if label not in self.labels():
                self.choose(page)

    def choose(self, *labels):
        for label in labels:
            self.focus(label)
            self.tap("enter")

    def fly(self, blue="fighter:p1", red="fighter:idle", **setup):
        """Starts a match and sits out its countdown."""
        content = without_starting_pick(self.content)
        setup = Setup(blue=seats(blue), red=seats(red), arena=content.arenas["open"], seed=1, **setup)
        battle = BattleScene(self.app.services, self.app.services.host(Match(content, setup)))
        self.open(battle)
        self.skip_entrance()
        self.app.update(COUNTDOWN + DT)
        return battle


def record_inputs(battle):
    """The list fills with what the players hand the match, a tick at a time."""
    inputs, tick = [], battle.session.match.tick

    def recording(given):
        inputs.append(given)
        return tick(given)

    battle.session.match.tick = recording
    return inputs


def destroy(battle, doomed):
    for unit in filter(doomed, battle.session.match.world.units):
        unit.core = 0


def take_first_choices(game):
    """Answers every pick of cards, and then the route."""
    while game.screen != "BattleScene":
        game.wait(0.6)
        game.tap("enter")


def take_starting_pick(game):
    game.wait_for("CardScene")
    take_first_choices(game)


def shoot_down(game, battle, team):
    """Leaves a side one hit from its end, and holds fire until that hit lands."""
    for unit in battle.session.match.world.units:
        if unit.team == team:
            unit.core, unit.plates[:] = 0.01, [0.0] * 4
    if team == "red":
        game.down("space")
    game.wait_until(lambda: battle.session.match.outcome, 30)


def clear_round(game, battle, then="CardScene"):
    def play_on():
        game.skip_interlude()
        destroy(battle, lambda unit: unit.team == "red")

    game.wait_until(lambda: game.screen == then, 20, play_on)
    game.wait(0.6, fps=10)
