"""The jobs in the window. Each starts the real game from its command line, and takes the place of its frame loop.

A frame is all of `App.frame`, at the highest quality: input, ticks, the replay, sound and the picture. SDL's dummy
drivers stand in for the screen and the speakers. Times are the thread's CPU time, in milliseconds.
"""

import time
from random import Random

from tests.benchmarks.speed.commands import record

FRAME = 1 / 60
FRAMES_A_TURN = 30
LONGEST_COUNTDOWN = 1200  # In frames, with any screens that come before it.
BATTLE_SCENES = ("BattleScene", "TacticsScene")


class Game:
    """The running app, as a job works it."""

    def __init__(self, bench, app):
        self.bench, self.app = bench, app
        self._frames = 0

    def milliseconds_played(self):
        return round(self._frames * FRAME * 1000)

    @property
    def screen(self):
        return type(self.app.scene).__name__

    def frame(self):
        """Runs a frame and returns its time, or None if the screen was at rest and nothing was drawn."""
        self._frames += 1
        if self._frames % FRAMES_A_TURN == 0:
            self.bench.end_turn()
        started = time.thread_time()
        drew = self.app.frame(FRAME)
        return (time.thread_time() - started) * 1000 if drew else None

    def first_picture(self):
        """Runs up to the first picture of the screen, which the release bakes in one frame."""
        self.frame()
        while getattr(self.app, "preparing", False):
            self.frame()

    def watch(self, frames):
        for _ in range(frames):
            if taken := self.frame():
                self.bench.note(frame=taken)

    def key(self, name, *kinds):
        """Queues a tap for the next frame, or with KEYDOWN or KEYUP only that half of one."""
        import pygame

        for kind in kinds or ("KEYDOWN", "KEYUP"):
            code = getattr(pygame, f"KSCAN_{name}")
            pygame.event.post(pygame.Event(getattr(pygame, kind), scancode=code, key=0, mod=0, unicode=""))


def in_window(bench, arguments, size, play):
    """Starts the game, and calls `play` with it in place of the frame loop."""
    time.perf_counter = time.thread_time  # Work that the game spreads over frames must not shrink on a busy machine.
    from game import cli

    def run(app):
        import pygame

        from game.ui.garbage import calm_garbage_collector

        game = Game(bench, app)
        # Each frame mixes a frame's worth of music, however long it has waited for its turn.
        pygame.mixer.music.get_pos = game.milliseconds_played
        app.settings.quality = "high"
        app.canvas.apply(app.settings)
        calm_garbage_collector()
        play(game)

    def patch_the_app():
        """Runs where the game first imports pygame, so that the launch keeps its own order."""
        require_pygame_ce()
        from game.ui.app import loop, window

        window.first_size = lambda desktop: tuple(size)
        loop.App.run = run

    require_pygame_ce, cli.require_pygame_ce = cli.require_pygame_ce, patch_the_app
    bench.call(*arguments)


def launch(bench, size):
    def show_title(game):
        game.app.frame(0.0)
        bench.note(seconds=time.thread_time())

    in_window(bench, [], size, show_title)


def menus(bench, size, seed, visits):
    """Watches the title, and then goes one or two screens deep from it, again and again."""

    def browse(game):
        from game.ui.navigation import Home

        chance = Random(seed)
        game.frame()
        game.watch(120)
        for _ in range(visits):
            game.app.stack.go(Home())
            for _ in range(2):
                for _ in range(chance.randrange(6)):
                    game.key("DOWN")
                    game.watch(4)
                if game.screen != "TitleScene" or game.app.scene.menu.focus.label == "Quit":
                    break
                game.key("RETURN")
                game.watch(20)

    in_window(bench, ["--seed", seed], size, browse)


class StandIn:
    """Flies for player 1 as an ace, and times the rules. Its own thinking is kept apart, since a person's is free."""

    def __init__(self):
        from game.pilots.ai.perception import Memory
        from game.play.match import Match

        self.match = self.seen = None
        self.thinking = self.rules = 0.0  # Milliseconds since the job last took them.
        self._memory, self._pilots = Memory(), {}
        tick, snapshot = self._timed(Match.tick), self._timed(Match.snapshot)

        def flown_tick(match, inputs=None):
            return tick(match, self._fly(match) or inputs)

        def kept_snapshot(match):
            self.seen = snapshot(match)
            return self.seen

        Match.tick, Match.snapshot = flown_tick, kept_snapshot

    def _timed(self, method):
        def timed(*arguments):
            started = time.thread_time()
            result = method(*arguments)
            self.rules += (time.thread_time() - started) * 1000
            return result

        return timed

    def _fly(self, match):
        from game.pilots.ai.pilot import Pilot

        if match.picks or not match.setup.players:
            return None
        started, world, inputs = time.thread_time(), match.world, {}
        self.match = match
        self._memory.record(world)
        for unit in world.units:
            if unit.blueprint.pilot == "p1" and not unit.blueprint.parent:
                unit.core = max(unit.core, unit.full_core * 0.6)  # It lives, so that the fight runs its length.
                if unit.id not in self._pilots:
                    self._pilots[unit.id] = Pilot(world.content.pilots["ace"], Random(0))
                inputs[1] = self._pilots[unit.id].command(world, unit, self._memory)
        self.thinking += (time.thread_time() - started) * 1000
        return inputs


def fight(bench, match, size, seconds):
    """Plays until the time is up or another screen comes. The frames up to the countdown's end are noted apart."""

    def play(game):
        player = StandIn()
        for _ in range(LONGEST_COUNTDOWN):
            if game.screen not in BATTLE_SCENES:
                game.key("RETURN")
            bench.note(countdown=game.frame() or 0.0)
            if player.match and player.match.ticks > 1:
                break
        bench.warmed_up()
        for _ in range(round(seconds / FRAME)):
            player.thinking = player.rules = 0.0
            taken = game.frame()
            if game.screen not in BATTLE_SCENES:
                break
            bench.note(frame=taken - player.thinking, rules=player.rules, units=len(player.seen.units))

    in_window(bench, match, size, play)


def planning(bench, match, size, turns):
    """Gives each unit of a squad orders, with a held key and then with taps, and plays the turn."""

    def plan(game):
        game.first_picture()
        bench.warmed_up()
        for _ in range(turns):
            game.watch(30)
            for _ in range(3):
                game.key("W")
                game.key("RIGHT", "KEYDOWN")
                game.watch(30)
                game.key("RIGHT", "KEYUP")
                for _ in range(2):
                    game.key("LEFT")
                    game.watch(15)
                game.key("TAB")
            game.key("RETURN")
            game.watch(150)

    in_window(bench, match, size, plan)


def viewer(bench, match, size, seed, seeks):
    """Plays a replay, and skips to the last mark or the next once a second."""

    def watch(game):
        chance = Random(seed)
        game.first_picture()
        bench.warmed_up()
        for _ in range(seeks):
            game.watch(60)
            game.key(chance.choice(("PAGEUP", "PAGEDOWN")))

    in_window(bench, ["replay", record(bench, match)], size, watch)
