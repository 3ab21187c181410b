"""The player's options.

To add an option:

- Give `Settings` a field with a type, any range, and a default. settings.toml then reads, checks and saves it, and an
  older file gets the default.
- Give it a row in the Options screen, `game.ui.scenes.settings.options`.
- Read it where it acts, each time, so that a change applies at once. A screen has `services.settings`. For the field,
  `Stage` (game/ui/stage.py) reads it and hands it on, as `reduced_flashing` reaches `Style.calm` and `Decor`.
- List it in docs/files.md.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from game.content.specs import Share

Scheme = Literal["turn", "twin_stick", "mouse"]
QualityName = Literal["auto", "high", "medium", "low"]
PaletteName = Literal["standard", "deuteranopia", "protanopia", "tritanopia"]

_WAYS = ("up", "down", "left", "right")
# These are the actions that the player can bind: for each scheme, for Tactics, and for a gamepad.
ACTIONS: dict[str, tuple[str, ...]] = {
    "turn": ("thrust", "brake", "turn_left", "turn_right", "slide_left", "slide_right", "fire", "laser", "dash"),
    "twin_stick": (*(f"move_{way}" for way in _WAYS), *(f"aim_{way}" for way in _WAYS), "laser", "dash"),
    "mouse": (*(f"move_{way}" for way in _WAYS), "fire", "laser", "dash"),
}
TACTICS_ACTIONS = (
    "steer_left", "steer_right", "slower", "faster", "bend_left", "bend_right", "face_left", "face_right", "target",
    "action", "next_unit", "what_if", "scrub_back", "scrub_forward", "undo", "last_turn", "kill_cam",
)  # fmt: skip
PAD_ACTIONS = ("fire", "laser", "dash")
LEAST_DEAD_ZONE, MOST_DEAD_ZONE = 0.04, 0.4
LONGEST_NAME = 16


class Controls(Struct, kw_only=True):
    """The controls of one seat: the lone player's, or those of player 1 or 2 when they share the keyboard."""

    scheme: Scheme = "turn"
    auto_fire: bool = False
    keys: dict[str, dict[str, list[str]]] = {}  # Only the rebound keys: scancode names, by scheme and then action.
    buttons: dict[str, list[str]] = {}  # Only the rebound gamepad buttons, by action.


class Settings(Struct, kw_only=True):
    """Every option. A field's name is its key in settings.toml, so renaming one would lose the player's choice."""

    music_volume: Share = 0.6
    effects_volume: Share = 0.8
    full_screen: bool = False
    vsync: bool = False
    frame_cap: Annotated[int, Meta(ge=10, le=1000)] = 60
    quality: QualityName = "auto"
    shake: Share = 0.7
    reduced_flashing: bool = False
    palette: PaletteName = "standard"
    aim_line: bool = True
    kill_cam: bool = True
    shows: bool = True
    record_replays: bool = True
    game_speed: Annotated[float, Meta(ge=0.5, le=1)] = 1.0
    pad_dead_zone: Annotated[float, Meta(ge=LEAST_DEAD_ZONE, le=MOST_DEAD_ZONE)] = 0.22
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""  # The one that others see on the network.
    mods: tuple[str, ...] = ()  # The folders in mods/ that are switched on.
    solo: Controls = field(default_factory=Controls)
    p1: Controls = field(default_factory=Controls)
    p2: Controls = field(default_factory=Controls)
    tactics_keys: dict[str, list[str]] = {}  # Only the rebound keys: scancode names, by action.
