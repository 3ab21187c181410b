"""What a frame costs: the real tick, snapshot, effects and drawing, at the highest quality setting.

    python -m tests.benchmarks.frame [SCENE ...] [--seconds N] [--every-round]

This file has the fights. turns.py plays them against the release's own copy of this file, through contender.py.
Times are the thread's CPU time. Every frame counts, from the first, so baking a sprite on first use is included.
Showing the finished picture, sound and the strip of key hints are not: there is no window.
The step down for slow frames is off; a crowd still gets less decoration, as it does at every setting.
"""

import math
import os
import random
import time

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
from msgspec.structs import replace

from game.content.constants import DT, FIELD_HEIGHT, FIELD_WIDTH
from game.content.loading import load_content
from game.content.specs import Beam, Traits
from game.modes.setup import Entrant, Run, Scorecard, Seat, Setup
from game.pilots.ai.perception import Memory
from game.pilots.ai.pilot import Pilot
from game.play.match import Match
from game.sim.combat.firing import muzzle, new_shot
from game.sim.spawning.units import blueprint_of, spawn
from game.storage.settings import Settings
from game.ui.garbage import calm_garbage_collector, collect_garbage
from game.ui.gfx.canvas import Canvas
from game.ui.hud.battle import BattleView
from tests.benchmarks import turns

# What contender.py uses. The release's copy of this file has the same names, so none of them may change.
__all__ = [
    "DT", "Match", "Seat", "Setup", "calm_garbage_collector", "load_content", "play", "pygame", "staged_fight",
    "tournament",
]  # fmt: skip

SECONDS_A_ROUND = 30
CROWD_HULLS = ("fighter", "scout", "scout", "interceptor", "rammer", "bulwark", "shieldbearer", "gnat")


def tournament(content):
    """The start of each round in turn, with a card and a half for each one cleared. Yields a match for each frame."""
    cards = random.Random(1).sample(sorted(content.cards), len(content.rounds) * 3 // 2)
    for cleared in range(len(content.rounds)):
        entrant = Entrant(hull="fighter", pilot="p1", cards=cards[: cleared * 3 // 2])
        run = Run(seed=1, difficulty="normal", entrants=[entrant], lives=3, cleared=cleared, record=Scorecard())
        match = Match(content, Setup(mode="tournament", resume=run))
        for _ in range(round(SECONDS_A_ROUND / DT)):
            if match.picks or match.outcome:
                break
            yield match


def staged_fight(content, units, shots, beams, seconds=15):
    """Two AI armies. Between frames the fallen are replaced, shots are topped up, and each gunship keeps burning."""
    chance = random.Random(1)
    sides = {"blue": (Seat("fighter", "p1"),), "red": (Seat("fighter", "veteran"),)}
    match = Match(content, Setup(arena=content.arenas["open"], **sides))
    world = match.world
    # At full damage a thousand shots would kill everyone twice a second, and the benchmark would be of spawning.
    light_shot = replace(content.weapons["enemy_cannon"], damage=0.4)

    def reinforce(hull, team):
        x = chance.uniform(60, 500)
        point = (x if team == "blue" else FIELD_WIDTH - x, chance.uniform(60, FIELD_HEIGHT - 60))
        blueprint = blueprint_of(content.units[hull], team, "veteran", Traits(damage=-0.8))
        spawn(world, blueprint, point, 0 if team == "blue" else math.pi)

    for _ in range(round(seconds / DT)):
        world.units[0].core = world.units[0].full_core  # The player lives, so that the HUD stays whole.
        for team in sides:
            while (
                sum(unit.team == team and unit.spec.name == "gunship" for unit in world.units)
                < (beams + (team == "red")) // 2
            ):
                reinforce("gunship", team)
            while sum(unit.team == team for unit in world.units) < units / 2:
                reinforce(chance.choice(CROWD_HULLS), team)
        for unit in world.units:
            unit.laser.meter = unit.laser.charges = (
                0  # Earned lasers would add many beams to those that the scene names.
            )
        for gun in (gun for unit in world.units for gun in unit.guns):
            if isinstance(gun.weapon, Beam) and gun.mount.trigger == "fire":
                gun.stage, gun.left, gun.duration = "burning", 30, 60
        while len(world.shots) < shots * 1.02:  # The tick ends some of them.
            unit = chance.choice(world.units)
            origin, angle = muzzle(unit.box, unit.guns[0].mount) if unit.guns else (unit.box.center, 0)
            angle += chance.uniform(-math.pi, math.pi)
            world.add_shot(new_shot(light_shot, unit, origin, angle))
        yield match


def play(content, fight, size):
    """Yields each frame's snapshot, and its milliseconds in the rules and in the picture. An ace flies for player 1."""
    settings = replace(Settings(), quality="high")
    canvas = Canvas(pygame.display.set_mode(size))
    canvas.apply(settings)
    view, playing = BattleView(canvas, settings), None
    for match in fight:
        if match is not playing:
            playing, memory, pilot = match, Memory(), Pilot(content.pilots["ace"], random.Random(0))
        memory.record(match.world)
        flown = [unit for unit in match.world.units if unit.blueprint.pilot == "p1" and not unit.blueprint.parent]
        inputs = {1: pilot.command(match.world, flown[0], memory)} if flown else {}
        start = time.thread_time()
        match.tick(inputs)
        if match.ticks == 1:
            collect_garbage()  # As the game does when a round starts.
        snapshot = match.snapshot()
        ticked = time.thread_time()
        view.feed(snapshot)
        view.update(DT)
        canvas.begin()
        view.draw(0.5)
        canvas.finish()
        yield snapshot, (ticked - start) * 1000, (time.thread_time() - ticked) * 1000


if __name__ == "__main__":
    turns.main()
