"""The keys of the editor's tools and numbers, and the help that lists them."""

from typing import NamedTuple

from pygame import FRect

from game.editing.editor import SELECT, Editor
from game.ui.input.bindings import Legend
from game.ui.input.keys import SCANCODES, label
from game.ui.navigation import Close
from game.ui.scenes.common.menu import MenuScene
from game.ui.scenes.common.services import Hardware
from game.ui.widgets.items import Button
from game.ui.widgets.keycaps import draw_key_panel
from game.ui.widgets.menu import row


class Tool(NamedTuple):
    key: str
    hint: str


TOOLS = {
    SELECT: Tool(
        "v", "Drag a piece to move it, or drag a box round several. Drag with the right button to try a shot."
    ),
    "wall": Tool("1", "A wall stops everything, but a shot glances off it at a shallow angle."),
    "mirror": Tool("2", "A mirror turns shots and beams at any angle."),
    "cover": Tool("3", "Cover breaks under fire."),
    "bar": Tool("4", "A turning bar pushes hulls aside. Any wall but a panel turns if you give it spin."),
    "bumper": Tool("5", "The scrapyard's bumper makes a shot faster and heavier, and bounces a hull."),
    "panel": Tool("6", "The reactor's panel turns any shot, and swings round when its end is hit."),
    "prism": Tool("7", "The stadium's prism both turns a shot or a beam and lets it through."),
    "blue": Tool("8", "A place where blue starts. Drag to choose the way that it faces."),
    "red": Tool("9", "A place where red starts. Drag to choose the way that it faces."),
    "pickup": Tool("0", "A place where pickups drop."),
    "corner": Tool("c", "Adds a corner to the outline. Any corner can be dragged or deleted."),
    "shot": Tool("t", "Drag from any point to see where a shot goes. It stays there while you move the walls."),
    "beam": Tool("b", "Drag from any point to see where a beam goes. It stays there while you move the walls."),
}
# The keys that lower and raise each number of the pieces in hand.
NUMBER_KEYS = {
    "x": ("left", "right"),
    "y": ("up", "down"),
    "angle": ("q", "e"),
    "length": ("a", "d"),
    "width": ("s", "w"),
    "spin": ("z", "x"),
    "strength": (",", "."),
}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def cap(key: str) -> str:
    """What is printed on a key. A letter with Ctrl is the letter itself, and any other key is known by its place."""
    return key.upper() if key.startswith("ctrl") else _ARROWS.get(key) or label(SCANCODES[key])


def keys_for(editor: Editor, is_dragging: bool, by_keys: bool) -> Legend:
    """The keys that matter most at this moment, for the line at the foot of the screen."""
    turn = ("WHEEL", *map(cap, NUMBER_KEYS["angle"]))
    click, drag = ("ENTER", "SPACE") if by_keys else ("CLICK", "DRAG")
    if is_dragging:
        ending = {"move": ("ARROWS",), "let go": ("SPACE",)} if by_keys else {"no snapping": ("CTRL",)}
        return ending | {"cancel": ("ESC",)}
    if editor.aiming:
        return {"aim": (drag,), "move": ("ARROWS",), "turn": turn, "finely": ("SHIFT",), "done": ("ESC",)}
    if editor.tool != SELECT:
        return {"place": (click,), "draw": (drag,), "turn": turn, "place several": ("SHIFT",), "cancel": ("ESC",)}
    if editor.selection:
        return {"move": (drag, "ARROWS"), "turn": turn, "select more": ("SHIFT", click), "let go": ("ESC",)}
    last = "put the trial away" if editor.trial else "leave"
    return {"select": (click, "TAB"), "box": (drag,), "try a shot": ("RIGHT DRAG",), last: ("ESC",)}


class KeysScene(MenuScene):
    """The keys that no button shows."""

    still = True
    heading = "Editor keys"
    subheading = "Every button also shows its own key."

    def __init__(self, hardware: Hardware) -> None:
        super().__init__(hardware)
        self.show(row([Button("Back", Close)], 770, 300, 52))

    def draw_body(self) -> None:
        caps = {name: tuple(map(cap, keys)) for name, keys in NUMBER_KEYS.items()}
        panels: dict[str, Legend] = {
            "MOUSE": {
                "place, select": ("CLICK",),
                "draw, move, box": ("DRAG",),
                "try a shot": ("RIGHT DRAG",),
                "turn": ("WHEEL",),
                "select more": ("SHIFT", "CLICK"),
                "place several": ("SHIFT", "CLICK"),
                "no snapping": ("CTRL", "DRAG"),
                "cancel a drag": ("ESC",),
            },
            "KEYBOARD": {
                "move": ("ARROWS",),
                "cursor alone": ("CTRL", "ARROWS"),
                "click": ("ENTER",),
                "begin, end a drag": ("SPACE",),
                "next piece": ("TAB",),
                "select more": ("SHIFT", "ENTER"),
                "fine steps": ("SHIFT",),
                "let go": ("ESC",),
            },
            "SELECTION": {
                "turn": caps["angle"],
                "length, width": caps["length"] + caps["width"],
                "spin, strength": caps["spin"] + caps["strength"],
                "kind": (cap("k"),),
                "copy, cut, paste": ("CTRL", "C", "X", "V"),
                "copy beside": ("CTRL", "D"),
                "everything": ("CTRL", "A"),
                "delete": ("DELETE",),
            },
        }
        for index, (heading, keys) in enumerate(panels.items()):
            draw_key_panel(
                self.canvas, heading, keys, FRect(120 + index * 460, 160, 440, 580), self.canvas.palette.wall
            )
