"""The reminder of the keys: a line under the field, and something larger while the first countdown runs."""

from collections.abc import Sequence

from pygame import FRect

from game.modes.setup import Setup
from game.ui.gfx.color import fade
from game.ui.input.players import Player
from game.ui.scenes.common.services import Devices
from game.ui.widgets.items import draw_panel
from game.ui.widgets.keycaps import draw_key_card, draw_key_line


def draw_key_help(devices: Devices, players: Sequence[Player], setup: Setup, large: bool) -> None:
    canvas, palette = devices.canvas, devices.canvas.palette
    if len(players) == 2:
        for player, center, card_left in zip(players, (410, 1190), (230, 970), strict=True):
            color = palette.team(setup.team_of(player.number), player.number)
            draw_key_line(canvas, player.legend, center, 883, 11, 730, fade(color, 0.8))
            if large:
                draw_key_card(canvas, f"PLAYER {player.number}", player.legend, FRect(card_left, 500, 400, 345), color)
        return
    keys = (players[0].legend if players else {}) | {"pause": ("START" if devices.on_pad else "ESC",)}
    if players and large:
        draw_panel(canvas, FRect(170, 738, 1260, 84), fade(palette.accent, 0.5))
        draw_key_line(canvas, keys, 800, 780, 18, 1200, palette.accent)
    else:
        draw_key_line(canvas, keys, 800, 883, 12, 1500, palette.dim_text)
