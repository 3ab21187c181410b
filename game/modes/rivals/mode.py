"""A duel on its own: one try against a chosen rival, with the builds and the rules of one stage of the Tournament."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.specs import Content
from game.content.specs.rivals import CHAMPION
from game.modes.base import ROUND_LIMIT, Mode
from game.modes.info import ModeInfo
from game.modes.rivals.bracket import arena_for, defending, drafted, entering, stage_spec, stage_title, usable
from game.modes.rivals.duel import Duel, rival_traits, squad_for
from game.modes.scoring import Scorer
from game.modes.setup import Scorecard, Setup
from game.modes.standings import DuelPlan
from game.sim.events import Event
from game.view.views import Status


class SingleDuel(Mode):
    """The seed deals a build of the stage's size to each seat and each rival that the setup gives none."""

    def __init__(self, content: Content, setup: Setup) -> None:
        super().__init__(content, setup)
        difficulty, stage = content.difficulties[setup.difficulty], stage_spec(content, setup.stage)
        self.entrants = setup.new_entrants()
        for seat, entrant in enumerate(self.entrants):
            if not entrant.cards:
                seed = f"{setup.seed}/dealt/{seat}"
                entrant.cards = list(drafted(content, entrant.hull, "", stage.cards, seed, setup.locked))
        self.scorer = Scorer(content, Scorecard(), difficulty.score)
        plan = _plan_of(content, setup)
        self._squad = squad_for(content, plan, self.entrants, 1, difficulty.player)
        arena = setup.arena or content.arenas[plan.arena]
        self._duel = Duel(self, plan, arena, self._squad, rival_traits(content, setup.difficulty))

    def update(self, events: Sequence[Event]) -> None:
        self.world.events += self.scorer.update(self.world, events)
        self._duel.update(self, events)
        if result := self._duel.result:
            if result.won:
                self.end("blue", verdict="DUEL WON")
            else:
                self.end_in_defeat("DUEL LOST")
        elif self.setup.time_limits and self.world.tick >= ROUND_LIMIT:
            self.end(None)

    def status(self) -> Status:
        return self._duel.status(self.world, self.scorer.status(""))

    def wrecks(self) -> tuple[Point, ...]:
        return self._squad.wrecks(self.world)

    def hints(self) -> dict[str, str]:
        return self._duel.hints()

    def duel_plan(self) -> DuelPlan:
        return self._duel.plan


def _plan_of(content: Content, setup: Setup) -> DuelPlan:
    """Plans the duel against the rivals that the setup names. The seed draws more, until each seat has one."""
    others = [name for name in sorted(content.rivals) if name not in setup.rivals]
    Random(f"{setup.seed}/draw").shuffle(others)
    names = [*setup.rivals, *others][: max(len(setup.blue), len(setup.rivals))]
    holders = usable(content, setup.past).holders
    rivals = [
        defending(holders[0], setup.seed)
        if name == CHAMPION
        else entering(content, name, setup.stage, setup.seed, setup.locked)
        for name in names
    ]
    if setup.rival_cards:
        rivals[0] = replace(rivals[0], cards=setup.rival_cards)
    arena = setup.arena.name if setup.arena else arena_for(content, setup.seed, setup.stage)
    return DuelPlan(
        stage=setup.stage, title=stage_title(setup.stage), before_round=0, arena=arena, rivals=tuple(rivals)
    )


DUEL = ModeInfo(
    name="duel",
    rules=SingleDuel,
    title="Duel",
    blurb="Fight a rival that you have met, with a dealt build.",
    tagline="One rival, one life. Learn its habit, and punish it.",
    options=frozenset({"blue", "difficulty", "upgrades", "arena", "rival", "stage", "rival_upgrades"}),
    setup_screen="rival",
)
