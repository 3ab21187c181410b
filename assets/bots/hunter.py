"""A bot for Drone Tournament: it finds a way to the nearest enemy, and weaves round it while it shoots.

Change a line, and play again: the file is read afresh for every match. F3 shows what it draws.
"""

import math

from game.bots import Command, Observation, clear_line, draw_label, draw_line, lead, move_toward, turn_toward, way_to

RANGE = 260  # How near it flies. The field is 1520 by 780.
WEAVE = 60  # How many ticks it slides one way before it turns back.


def pilot(seen: Observation) -> Command:
    """Called 60 times for each second of the match."""
    if not seen.enemies:  # A round starts with nobody in sight.
        return Command()
    here = seen.me.box.center
    target = min(seen.enemies, key=lambda enemy: not enemy.open_sides)  # The nearest that can be hurt.
    there = target.box.center
    in_sight = clear_line(seen, here, there)

    if in_sight:
        # Flying straight at a gun is the easiest way to be hit. Sliding while facing a target makes a circle round
        # it, and turning back now and then spoils the aim of one that leads its shots.
        thrust = (math.dist(here, there) - RANGE) / RANGE
        slide = 1.0 if seen.tick // WEAVE % 2 else -1.0
    else:
        thrust, slide = move_toward(seen, way_to(seen, there))

    aim = lead(seen, target)
    turn = turn_toward(seen, aim)
    on_target = in_sight and abs(turn) < 1  # The turn eases off only when the nose is nearly there.

    draw_line(here, aim)
    draw_label(aim, f"core {target.core:.0f}")
    return Command(thrust, slide, turn, fire=in_sight, laser=on_target)


def choose(kind: str, options: tuple[str, ...]) -> str:
    """Called between the rounds of a run, to pick an "upgrade" or a "route". Without it, the seed picks."""
    return options[0]
