"""Random keys, clicks and window events on every screen: no crash, and always a way back to the title."""

import random

import pygame

from game.files.assets import ASSETS
from game.modes.setup import Prize
from game.modes.tactics.setup import mission_setup
from game.net.joining.guest import Guest
from game.storage.profile import Profile
from game.storage.settings import Controls
from game.ui.input import pads
from game.ui.navigation import Scene
from game.ui.scenes.battle.scene import BattleScene
from game.ui.scenes.lobby.joining import GuestLobby
from tests.ui.driver import KEYS, clear_round, destroy, shoot_down
from tests.ui.scenes.breaks.test_rivals import before_a_duel, win_the_duel
from tests.ui.scenes.pick.test_cards import at_a_pick
from tests.ui.scenes.planning.test_planning import play_turn
from tests.ui.scenes.replays.test_viewer import SAMPLE

OFTEN = ["enter", "up", "down", "left", "right", "space"] * 20 + ["escape"] * 6 + ["f3"] * 3
PATHS = [
    "Skirmish/Launch", "Tournament", "Survival", "Versus/Launch", "Flight school", "Hit Lab", "Collection",
    "Records", "Options", "Controls", "Controls/Key tester", "Controls/Gamepad", "Skirmish", "Versus", "",
    "Tournament/Seed", "Host a game", "Host a game/Open the game", "Join a game",
]  # fmt: skip


OTHER_EVENTS = [
    (pygame.WINDOWFOCUSLOST, {}),
    (pygame.WINDOWFOCUSGAINED, {}),
    (pygame.WINDOWSIZECHANGED, {}),
    (pygame.MOUSEWHEEL, {"y": 1}),
    (pygame.CONTROLLERDEVICEADDED, {"device_index": 0}),
    (pygame.CONTROLLERDEVICEREMOVED, {"instance_id": 0}),
    (pygame.CONTROLLERBUTTONDOWN, {"instance_id": 0, "button": pygame.CONTROLLER_BUTTON_A}),
    (pygame.CONTROLLERAXISMOTION, {"instance_id": 0, "axis": pygame.CONTROLLER_AXIS_LEFTY, "value": 32767}),
]


def act(game, rng):
    roll = rng.random()
    if roll < 0.8:
        key = rng.choice(OFTEN if roll < 0.65 else list(KEYS))
        rng.choice([game.tap, game.tap, game.tap, game.down, game.up])(key)
    elif roll < 0.86:
        game.click((rng.uniform(-50, 1650), rng.uniform(-50, 950)))
    elif roll < 0.89:
        game.send(pygame.MOUSEMOTION, pos=(rng.randrange(960), rng.randrange(540)), rel=(1, 1), buttons=(0, 0, 0))
    elif roll < 0.97:
        kind, fields = rng.choice(OTHER_EVENTS)
        game.send(kind, **fields)
    elif isinstance(game.scene, BattleScene):
        team = rng.choice(["blue", "red"])
        destroy(game.scene, lambda unit: unit.team == team)


def escape_to_title(game):
    for _ in range(60):
        if game.screen == "TitleScene":
            return
        if game.screen == "PauseScene":
            game.choose("Leave" if game.scene.session.info.in_turns else "Quit to title")
        elif game.screen == "Question" and game.labels()[-1] in ("Close it", "Leave", "Discard"):
            game.choose(game.labels()[-1])
        else:
            game.tap("escape")
        game.wait(0.2, fps=10)
    raise AssertionError(f"no way out of {game.screen}")


def starting_points(game):
    for path in PATHS:
        game.choose(*filter(None, path.split("/")))
        yield
    game.fly()
    game.tap("escape")
    yield
    for screen in ("BestShot", "ResultsScene"):
        game.app.settings.shows = True
        game.app.settings.solo = Controls()
        shoot_down(game, game.fly(), "red")
        game.wait_for(screen)
        yield
    game.app.store.tournament.clear()
    clear_round(game, game.fly(red="", mode="tournament"))
    yield
    game.app.store.tournament.clear()
    at_a_pick(game, ["bank", "flint"], prize=Prize(family="bank"))
    game.tap("enter")
    yield
    game.app.store.add_to_profile(Profile(rivals_met=list(game.content.rivals)))
    game.choose("Duel")
    yield
    for screen in ("ScoutingScene", "BracketScene"):
        game.app.store.tournament.clear()
        before_a_duel(game)
        if screen == "BracketScene":
            win_the_duel(game)
        game.wait_for(screen)
        yield
    game.choose("Replays")
    yield
    game.send(pygame.DROPFILE, file=str(SAMPLE))
    yield
    game.send(pygame.DROPFILE, file=str(SAMPLE))
    game.tap("c", "right", "c")
    yield
    game.send(pygame.DROPFILE, file=str(ASSETS / "arenas" / "pillars.toml"))
    yield
    for keys in ((), ("h",), ("n",), ("f",)):
        game.choose("Arena editor", "New arena")
        game.tap(*keys)
        yield
    game.choose("Arena editor")
    yield
    game.choose("Tactics", "Free battle")
    yield
    for button in ((), ("Last turn",), ("Next mission",)):
        win_first_mission(game)
        game.choose(*button)
        yield
    yield from on_the_network(game)
    game.choose("Mods")  # This comes last, since reading the mods again replaces the short content.
    yield


def on_the_network(game):
    party = game.app.services.party
    game.choose("Host a game", "Open the game")
    game.app.stack.go(party.lobby.show_players())
    yield
    game.choose("Host a game", "Open the game")
    asker = Guest(game.app.services.content, party.host.invite._replace(secret=b""))
    game.wait_until(lambda: game.screen == "AskingScene", meanwhile=asker.poll)
    yield
    asker.close()
    game.open(GuestLobby(game.app.services, Guest(game.content, asker.invite), watch=False))
    yield


def win_first_mission(game):
    mission = next(iter(game.content.missions.values()))
    game.start(mission_setup(mission))
    scene = game.scene
    for (order,) in mission.solution:
        scene.input.editor.plan.give(order)
        play_turn(game, scene)
    game.wait_for("ResultsScene")
    game.wait(0.6, fps=10)


def screens(kind=Scene):
    for each in kind.__subclasses__():
        yield from screens(each) if each.__subclasses__() else [each.__name__]


def test_random_input_never_crashes_or_traps(launch, short, monkeypatch):
    monkeypatch.setattr(pads, "open_device", lambda index: (index, None))
    game, rng, seen = launch(short), random.Random(6), set()
    for _ in starting_points(game):
        for step in range(70):
            seen.add(type(game.scene).__name__)
            assert sum(isinstance(scene, BattleScene) for scene in game.app.stack.scenes) <= 1
            if step % 10 == 0:
                game.app.draw()
            act(game, rng)
            game.app.update(rng.choice([0.0, 0.004, 0.016, 0.1]))
        game.app.keyboard.release_all()
        escape_to_title(game)
    assert seen >= set(screens())
