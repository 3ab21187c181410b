"""The words round the field while a person plans: the order in hand, and every control as a button."""

from collections.abc import Collection

from pygame import FRect

from game.collision.shapes import Point
from game.content.specs.orders import FULL_PACE, OrderAction
from game.pilots.turns.orders import actions_of
from game.ui.gfx.canvas import VIEW_WIDTH, Canvas
from game.ui.gfx.color import fade
from game.ui.gfx.lettering import text_width
from game.ui.scenes.planning.controls import Control, Labels, end_labels
from game.ui.scenes.planning.plan import TurnPlan
from game.ui.widgets.items import draw_panel
from game.ui.widgets.keycaps import draw_key_line

ACTIONS: dict[OrderAction, FRect] = {
    "hold": FRect(870, 42, 104, 28),
    "fire": FRect(982, 42, 104, 28),
    "dash": FRect(1094, 42, 104, 28),
    "laser": FRect(1206, 42, 104, 28),
}
END_TURN = FRect(1340, 14, 218, 56)
KEY_ROW = FRect(20, 868, VIEW_WIDTH - 40, 30)
KEY_SIZE = 10
MOUSE_HELP = "Click the floor to move, and right-click to aim. Drag a handle to adjust, and click a unit to select it."
WHAT_IF_HELP = "What if it did this? Only your preview changes. {next} goes back to your squad."


def key_row(labels: Labels) -> dict[Control, FRect]:
    """Lays out the row of controls. Each gets a share by the length of its words."""
    one_stick = labels["pace"] == labels["steer"]
    controls = [control for control in labels if control != "end" and not (one_stick and control == "pace")]
    widths = [text_width("    ".join((*labels[control], control.upper())), KEY_SIZE) + 24 for control in controls]
    scale, x, rects = KEY_ROW.w / sum(widths), KEY_ROW.x, dict[Control, FRect]()
    for control, width in zip(controls, widths, strict=True):
        rects[control] = FRect(x, KEY_ROW.y, width * scale, KEY_ROW.h)
        x += width * scale
    return rects


def control_at(point: Point, labels: Labels) -> Control | None:
    buttons: dict[Control, FRect] = {**key_row(labels), "end": END_TURN}
    return next((control for control, rect in buttons.items() if rect.collidepoint(point)), None)


def action_at(point: Point) -> OrderAction | None:
    return next((action for action, rect in ACTIONS.items() if rect.collidepoint(point)), None)


def draw_key_row(canvas: Canvas, labels: Labels, idle: Collection[Control], lesson: str) -> None:
    """Draws the row of controls. The `idle` ones are dimmed, and those that the lesson names light up."""
    palette = canvas.palette
    for control, rect in key_row(labels).items():
        color = fade(palette.dim_text, 0.5) if control in idle else palette.text
        color = palette.accent if f"{{{control}}}" in lesson else color
        draw_key_line(canvas, {control: labels[control]}, rect.centerx, rect.centery, KEY_SIZE, rect.w - 10, color)


def draw_main_button(canvas: Canvas, words: str, on_pad: bool) -> None:
    draw_panel(canvas, END_TURN, canvas.palette.good, 0.12)
    draw_key_line(canvas, {words: end_labels(on_pad)}, *END_TURN.center, 13, END_TURN.w - 28, canvas.palette.good)


def draw_order(canvas: Canvas, plan: TurnPlan) -> None:
    palette, order = canvas.palette, plan.order
    color = palette.accent if plan.what_if else palette.team(plan.team)
    canvas.text(describe_order(plan), (ACTIONS["hold"].x, 22), 12, color, "left", 440)
    for action, rect in ACTIONS.items():
        chosen, able = action == order.action, action in actions_of(plan.unit)
        ink = color if chosen else fade(palette.dim_text, 1.0 if able else 0.35)
        canvas.lines([rect.topleft, rect.topright, rect.bottomright, rect.bottomleft], ink, 1 + chosen, closed=True)
        if chosen:
            canvas.wash(rect.topleft, rect.bottomright, fade(color, 0.25))
        canvas.text(action.upper(), rect.center, 12, palette.text if chosen else ink, "center")


def describe_order(plan: TurnPlan) -> str:
    order = plan.order
    who = f"{'What if: ' if plan.what_if else ''}{plan.unit.spec.title}"
    pace = f"pace {order.pace}/{FULL_PACE}" if order.pace else "stands"
    aim = "tracks target" if order.target else "looks ahead" if order.facing is None else f"faces {order.facing}"
    return f"{who}, {pace}, {aim}".upper()
