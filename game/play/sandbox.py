"""A copy of a battle of turns for a planner to work on: previews, where a unit can reach, and a mission's lesson."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.specs.missions import PromptCue
from game.content.specs.orders import FULL_PACE, Order
from game.modes.tactics.battle import Tactics
from game.pilots.turns.flying import TURN_TICKS, commands_for
from game.pilots.turns.orders import COURSE_STEP, compass
from game.play.match import Match, battle_of
from game.play.preview import Preview
from game.sim.state import copy_state
from game.sim.step import step
from game.sim.unit import Unit
from game.sim.vectors import bearing
from game.sim.walls import in_sight
from game.sim.world import World


class Sandbox:
    """A private copy of a battle as its turn begins. Nothing that a planner does with it reaches the real match."""

    def __init__(self, match: Match) -> None:
        self._match = match.copy()
        self._battle = battle = battle_of(self._match)
        battle.assume({})  # The copy forgets the other player's orders and the AI's plans.
        self.world = battle.world
        self.turn = battle.turn
        self.standing = battle.standing  # What each unit does if it is told nothing.
        self.rosters = battle.rosters  # By player, every unit that they have had, the fallen included.

    def squad_of(self, player: int) -> list[int]:
        """Returns the ids of the units that this player commands."""
        return self._battle.squad_of(player)

    def preview(self, orders: Mapping[int, Order]) -> Preview:
        """Starts to play the turn with these orders."""
        return Preview(self._match, orders)

    def prompt(self, preview: Preview, unit_id: int) -> str:
        """Returns the step of the mission's lesson that comes next, if there is one."""
        return prompt_for(self._battle, preview, unit_id)


def flat_out(world: World, unit: Unit, order: Order) -> Order:
    """Returns the order at full pace, with only what affects the unit's reach. A target counts as a facing."""
    target = world.unit(order.target)
    facing = compass(bearing(unit.box.center, target.box.center)) if target else order.facing
    return Order(pace=FULL_PACE, bend=order.bend, facing=facing, action="dash" if order.action == "dash" else "hold")


def path_ends(world: World, unit_id: int, order: Order) -> Iterator[Point]:
    """Yields the outline of a unit's reach: where the order ends on each course, with only the walls in the way."""
    alone = copy_state(world)
    alone.units = [unit for unit in alone.units if unit.id == unit_id]
    alone.shots, alone.arrivals, alone.safe_zone = [], [], None
    for course in range(0, 360, COURSE_STEP):
        trial, orders = copy_state(alone), {unit_id: replace(order, course=course)}
        unit = trial.units[0]
        for _ in range(TURN_TICKS):
            step(trial, commands_for(trial, orders))
        yield unit.box.center


def prompt_for(battle: Tactics, preview: Preview, unit_id: int) -> str:
    """Returns the first step of a mission's lesson that the orders do not fulfil yet. `preview` must be done."""
    prompts = [each for each in battle.mission.spec.prompts if each.turn <= battle.turn] if battle.mission else []
    if not prompts:
        return ""
    latest = max(prompt.turn for prompt in prompts)
    prompts = [prompt for prompt in prompts if prompt.turn == latest]
    shown = _cues(battle, preview, unit_id)
    # A player who is ahead of the lesson is not called back to an earlier step.
    done = max((place + 1 for place, prompt in enumerate(prompts) if prompt.until and shown[prompt.until]), default=0)
    return prompts[done].text if done < len(prompts) else ""


def _cues(battle: Tactics, preview: Preview, unit_id: int) -> dict[PromptCue, bool]:
    """Tells, for each thing that a lesson can ask for, whether the orders or their preview do it."""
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
