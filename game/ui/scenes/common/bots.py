"""How the screens name a bot: by its file alone, since its whole path would fill the line."""

from pathlib import PurePath

from game.bots.hosting.bots import BotSeat
from game.files.errors import escaped


def bot_name(seat: BotSeat) -> str:
    return escaped(PurePath(seat.pilot).name)


def forfeit_line(seat: BotSeat) -> str:
    return f"A bot forfeits: {bot_name(seat)}{seat.forfeit.removeprefix(escaped(seat.pilot))}"
