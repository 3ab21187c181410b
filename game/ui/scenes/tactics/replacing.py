"""There is one saved battle, so whatever starts another asks first."""

from game.content.specs import Content
from game.modes.setup import Setup
from game.storage.tactics import SavedBattle
from game.ui.navigation import Action, Move, Open
from game.ui.scenes.common.menu import Question
from game.ui.scenes.common.services import Services


def describe_battle(content: Content, saved: SavedBattle) -> str:
    mission = content.missions.get(saved.mission)
    return f"{mission.title if mission else saved.mission or 'A free battle'}, at turn {saved.turn}."


def ask_before_replacing(
    services: Services, setup: Setup, start: Action, agreed: SavedBattle | None = None
) -> Move | None:
    """`agreed` is a saved battle that the player has already chosen to give up."""
    services.store.refresh()
    saved = services.store.tactics.battle
    if saved is None or saved == agreed or not setup.players:  # A battle with no person in it is never saved.
        return start()
    text = f"{describe_battle(services.content, saved)} Once you play a turn, the new battle takes its place."
    return Open(Question(services.devices, "Replace the saved battle?", text, {"Keep it": None, "Replace it": start}))
