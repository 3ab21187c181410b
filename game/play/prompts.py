"""Teaching by doing: a mission's prompt gives way as soon as the orders, or their preview, do what it asks."""

from game.content.specs.missions import Cue
from game.modes.tactics.battle import Battle
from game.play.preview import Preview
from game.sim.walls import in_sight


def prompt_for(battle: Battle, preview: Preview, unit_id: int) -> str:
    """What to tell a player who has this unit selected, or nothing. `preview` must be done."""
    prompts = [each for each in battle.mission.spec.prompts if each.turn <= battle.turn] if battle.mission else []
    if not prompts:
        return ""
    latest = max(prompt.turn for prompt in prompts)
    prompts = [prompt for prompt in prompts if prompt.turn == latest]
    shown = _cues(battle, preview, unit_id)
    # A player who is ahead of the lesson is not called back to an earlier step.
    done = max((place + 1 for place, prompt in enumerate(prompts) if prompt.until and shown[prompt.until]), default=0)
    return prompts[done].text if done < len(prompts) else ""


def _cues(battle: Battle, preview: Preview, unit_id: int) -> dict[Cue, bool]:
    order, before = preview.orders[unit_id], battle.standing[unit_id]
    world = battle.world
    squad = [unit.id for unit in world.units if unit.team == "blue"]
    enemies = [unit.box.center for unit in world.units if unit.team == "red"]
    hits = [hit for loss in preview.losses.values() for hit in loss.hits]
    dealt = [hit for hit in hits if hit.team == "red"]
    return {
        "moves": order.pace > 0,
        "sees": any(in_sight(world, preview.paths[unit_id][-1], enemy) for enemy in enemies),
        "steers": order.course != before.course,
        "bends": order.bend != 0,
        "targets": all(preview.orders[unit].target for unit in squad),
        "fires": order.action == "fire",
        "hits": bool(dealt),
        "wounds": any(hit.core_damage for hit in dealt),
        "kills": any(unit not in squad for unit in preview.destroyed),
        "wins": preview.outcome is not None and preview.outcome.winner == "blue",
    }
