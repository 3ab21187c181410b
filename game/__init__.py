"""Drone Tournament, a top-down drone combat game.

The rules know nothing of a window. Sixty times a second they take a command from each pilot and advance the world by
one tick, and the screen draws snapshots of the result. So the same match can be played, simulated or recorded.

Each package imports only those below it in this list, and its `__init__.py` says where to start reading.

    cli         The command line, where the program starts.
    learn       Environments for Gymnasium and PettingZoo. No other layer imports it.
    ui          The window: screens, input, drawing and sound. No layer below this one uses pygame.
    net         Playing with other machines: a host, its guests, and what they send each other.
    editing     The arena editor without its screen: edits, undo and saving.
    play        A match, the loop that plays it, and the player's progress.
    storage     The player's files: settings, profile, saved runs, mods and replays.
    modes       Who spawns when, what scores, and who has won.
    bots        What a player's own bot imports, and the processes that run it.
    pilots      What flies a unit: a person's controls, or the AI.
    view        What can be seen of a world, as snapshots.
    sim         The rules: one tick of motion, combat and spawning.
    content     The units, cards, arenas and rounds of `assets/`, as frozen data.
    files       Reading data files, with errors that name the mistake.
    collision   Geometry on plain values.
    processes   Starting the child processes of bots and of `--jobs`.

To follow one tick, read `game.play.match` and then `game.sim.step`.

`game.collision`, `game.bots`, `game.learn` and the command line are public, and stay compatible. All else is internal.
"""

__version__ = "1.2.0"
