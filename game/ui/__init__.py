"""Everything that the player sees, hears and touches. No layer below this one imports pygame.

The rules know nothing of this package. After each tick they produce a `Snapshot`, a read-only description of the match,
and the picture and the sound are made from snapshots alone. That is why a replay looks and sounds like a live match.
Start with `app/loop.py` to follow one frame, and with `stage.py` to see how a fight is drawn. Each of these imports
only from the lines below its own:

    app/           the window and the frame loop
    scenes/        the screens
    moments/       entrances, the shot of the round, the reel and the podium
    widgets/       menus, their items, and pictures that screens share
    hud/  killcam/ what is drawn over the field, and the replay of a fatal hit
    input/         keys, mouse and gamepads, turned into commands
    stage.py       draws one snapshot, back to front
    effects/       sparks, debris and remarks, which follow from events
    field/         the picture of each kind of thing in the arena
    gfx/  audio/   tools for drawing and for sound
    navigation.py  `Scene`, and the stack of open screens
    steps.py       slow work, spread over frames

To add a screen, see `scenes/__init__.py`. To add an option, give `Settings` (game/storage/settings.py) a field with a
default, add a row for it in `scenes/settings/options.py`, and read the field where it matters. Saving and loading need
no more code. If a change must be passed on to the window or the mixer, do that in `App._apply_settings`.
"""

import os

# pygame reads this as it is imported, so it is set before any module of this package runs.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
