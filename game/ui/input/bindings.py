"""Says which keys do what.

There are three presets: one for playing alone, and one for each of two players who share a keyboard. Each has default
keys for each control scheme. The settings store only the player's changes to those defaults.
"""

from collections import Counter
from typing import Literal

from game.storage.settings import ACTIONS, TACTICS_ACTIONS, Controls, Settings
from game.ui.input.keys import MOUSE_CODES, NAMES, SCANCODES, label
from game.view.views import Status

Preset = Literal["solo", "p1", "p2"]
KeySet = Preset | Literal["planning"]  # In Tactics, players take turns with the same keys.
Bindings = dict[str, list[int]]  # Scancodes, or gamepad buttons, by action.

# In the order of ACTIONS. The two players share no key, unless both pick the one mouse.
DEFAULTS = {
    ("solo", "turn"): ("w,up", "s,down", "a,left", "d,right", "q", "e", "space,j", "f,k", "c,l"),
    ("p1", "turn"): ("w", "s", "a", "d", "q", "e", "space", "f", "c"),
    ("p2", "turn"): ("up", "down", "left", "right", "u", "i", "j", "k", "l"),
    ("solo", "twin_stick"): ("w", "s", "a", "d", "up", "down", "left", "right", "f,e", "space,c"),
    ("p1", "twin_stick"): ("w", "s", "a", "d", "t", "g", "f", "h", "e", "space"),
    ("p2", "twin_stick"): ("i", "k", "j", "l", "up", "down", "left", "right", "o", "u"),
    ("solo", "mouse"): ("w,up", "s,down", "a,left", "d,right", "mouse left", "mouse right,f", "space,c"),
    ("p1", "mouse"): ("w", "s", "a", "d", "mouse left", "mouse right", "space"),
    ("p2", "mouse"): ("up", "down", "left", "right", "mouse left", "mouse right", "l"),
}
# In the order of TACTICS_ACTIONS.
TACTICS_DEFAULTS = (
    "left", "right", "down", "up", "q", "e", "a", "d", "w", "space", "tab", "v", "z", "x", "backspace", "r", "k",
)  # fmt: skip
# In Tactics the mouse points, Shift makes the steps small, and the first five numbers select a unit.
_KEPT_IN_TACTICS = {*MOUSE_CODES, "left shift", "right shift", *"12345"}
TACTICS_SCANCODES = {name: code for name, code in SCANCODES.items() if name not in _KEPT_IN_TACTICS}
KEYS_PER_ACTION = 2

# The help for each scheme: a word, and the actions whose first keys are shown beside it.
_LEGENDS = {
    "turn": {
        "thrust": ("thrust",),
        "brake": ("brake",),
        "turn": ("turn_left", "turn_right"),
        "slide": ("slide_left", "slide_right"),
        "fire": ("fire",),
        "laser": ("laser",),
        "dash": ("dash",),
    },
    "twin_stick": {
        "move": ("move_up", "move_left", "move_down", "move_right"),
        "aim and fire": ("aim_up", "aim_left", "aim_down", "aim_right"),
        "laser": ("laser",),
        "dash": ("dash",),
    },
    "mouse": {
        "move": ("move_up", "move_left", "move_down", "move_right"),
        "aim": (),
        "fire": ("fire",),
        "laser": ("laser",),
        "dash": ("dash",),
    },
}
_SHORT_LABELS = {("UP", "LEFT", "DOWN", "RIGHT"): ("ARROWS",), (): ("MOUSE",)}
Legend = dict[str, tuple[str, ...]]  # Key labels by what they do.


def controls_of(settings: Settings, preset: Preset) -> Controls:
    return {"solo": settings.solo, "p1": settings.p1, "p2": settings.p2}[preset]


def chosen(saved: list[str], default: str, codes: dict[str, int]) -> list[int]:
    """Returns the keys or buttons of one action: the saved ones, or the default if no saved name is known."""
    names = [name.lower() for name in saved if name.lower() in codes] or default.split(",")
    return [codes[name] for name in dict.fromkeys(names)][:KEYS_PER_ACTION]


def with_slot(bound: list[int], slot: int, code: int | None) -> list[int]:
    """Returns an action's keys or buttons with one slot filled or emptied. The last key is never taken away."""
    changed = [*bound[:slot], *([] if code is None else [code]), *bound[slot + 1 :]]
    return list(dict.fromkeys(changed)) or bound


def bindings(settings: Settings, preset: KeySet) -> Bindings:
    """Returns the keys of each action, for Tactics or for the preset's current scheme."""
    if preset == "planning":
        return {
            action: chosen(settings.tactics_keys.get(action, []), default, TACTICS_SCANCODES)
            for action, default in zip(TACTICS_ACTIONS, TACTICS_DEFAULTS, strict=True)
        }
    controls = controls_of(settings, preset)
    changes = controls.keys.get(controls.scheme, {})
    defaults = zip(ACTIONS[controls.scheme], DEFAULTS[preset, controls.scheme], strict=True)
    return {action: chosen(changes.get(action, []), default, SCANCODES) for action, default in defaults}


def unusable_keys(settings: Settings) -> list[str]:
    """Returns the names in the settings file that are not keys that an action can take."""
    presets = (settings.solo, settings.p1, settings.p2)
    names = {name for each in presets for scheme in each.keys.values() for keys in scheme.values() for name in keys}
    unusable = {name for name in names if name.lower() not in SCANCODES}
    unusable |= {
        name for keys in settings.tactics_keys.values() for name in keys if name.lower() not in TACTICS_SCANCODES
    }
    return sorted(unusable)


def bind(settings: Settings, preset: KeySet, action: str, slot: int, scancode: int | None) -> None:
    keys = with_slot(bindings(settings, preset)[action], slot, scancode)
    if preset == "planning":
        changes = settings.tactics_keys
    else:
        controls = controls_of(settings, preset)
        changes = controls.keys.setdefault(controls.scheme, {})
    changes[action] = [NAMES[key] for key in keys]


def reset(settings: Settings, preset: KeySet) -> None:
    if preset == "planning":
        settings.tactics_keys.clear()
    else:
        controls = controls_of(settings, preset)
        controls.keys.pop(controls.scheme, None)


def conflicts(settings: Settings, preset: Preset) -> set[int]:
    """Returns the keys that are bound twice. The presets of two players are checked together."""
    together: tuple[Preset, ...] = ("solo",) if preset == "solo" else ("p1", "p2")
    uses = Counter(key for each in together for keys in bindings(settings, each).values() for key in keys)
    return {key for key, count in uses.items() if count > 1}


def legend(settings: Settings, preset: Preset) -> Legend:
    """Returns the keys to show on screen as help, by the word for what they do."""
    keys = bindings(settings, preset)
    words = _LEGENDS[controls_of(settings, preset).scheme]
    labels = {word: tuple(label(keys[action][0]) for action in actions) for word, actions in words.items()}
    return {word: _SHORT_LABELS.get(each, each) for word, each in labels.items()}


def fill_prompt(status: Status, keys: Legend) -> str:
    """Returns the tutorial's prompt for this player's scheme, with their own keys in it."""
    prompt = status.prompt
    if "move" in keys:
        aim = keys.get("aim and fire") or (*keys["aim"], *keys["fire"])
        prompt, keys = status.twin_stick_prompt or prompt, keys | {"aim": aim}
    for word, labels in keys.items():
        prompt = prompt.replace(f"{{{word}}}", "/".join(labels))
    return prompt
