"""One Tournament, one daily run and one battle of turns can be saved, so starting another asks the player first."""

from game.content.specs import Content
from game.modes.rivals.bracket import stage_title
from game.modes.setup import Run, Setup
from game.modes.tactics.setup import is_trial
from game.storage.tactics import SavedBattle
from game.ui.navigation import Action, Move, Open
from game.ui.scenes.common.menu import Question
from game.ui.scenes.common.services import Services


def describe_run(run: Run) -> str:
    lives = "1 life" if run.lives == 1 else f"{run.lives} lives"
    level = f"of the daily run of {run.day}" if run.day else f"on {run.difficulty}"
    tier = f" at tier {run.tier}" if run.tier else ""
    mods = f" Mods: {', '.join(run.mods)}." if run.mods else ""
    place = stage_title(run.standing.stage) if run.standing.dueling else f"Round {run.cleared + 1}"
    return f"{place} {level}{tier}, with {lives} and {run.record.score:,} points.{mods}"


def ask_before_replacing_run(services: Services, day: str, start: Action) -> Move | None:
    """Calls `start`, but asks first if the new run would take the place of a saved one."""
    services.store.refresh()
    run = services.store.slot_for(day).run
    if run is None or (day and run.day == day and not (run.cleared or run.wounded)):
        return start()  # Today's daily run, saved at its very start, is the same as a new one.
    text = f"A run is saved. {describe_run(run)} A new run replaces it."
    return Open(Question(services.hardware, "Replace your run?", text, {"Keep it": None, "Start a new run": start}))


def ask_before_replacing_battle(
    services: Services, setup: Setup, start: Action, agreed: SavedBattle | None = None
) -> Move | None:
    """Calls `start`, but asks first if a battle is saved. The player has already chosen to give up `agreed`."""
    services.store.refresh()
    saved = services.store.tactics.battle
    never_saved = not setup.players or is_trial(services.content, setup)
    if saved is None or saved == agreed or never_saved:
        return start()
    text = f"{describe_battle(services.content, saved)} Once you play a turn, the new battle takes its place."
    return Open(Question(services.hardware, "Replace the saved battle?", text, {"Keep it": None, "Replace it": start}))


def describe_battle(content: Content, saved: SavedBattle) -> str:
    mission = content.missions.get(saved.mission)
    missing = ", ".join(f'"{name}"' for name in saved.mods if name not in content.mods)
    needs = f" It was played with a mod that is not on: {missing}." if missing else ""
    return f"{mission.title if mission else saved.mission or 'A free battle'}, at turn {saved.turn}.{needs}"
