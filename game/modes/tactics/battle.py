"""A battle of turns. While the sides plan, each person has a pick open and no time passes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy

from game.content.specs import Content, Team
from game.content.specs.missions import DRILL, MAX_SQUAD, Medal
from game.content.specs.orders import Order, Orders
from game.modes.base import Mode
from game.modes.info import ModeInfo
from game.modes.placing import place_sides
from game.modes.setup import Seat, Setup, SetupError
from game.modes.tactics.mission import Mission, content_for
from game.modes.tactics.position import Position
from game.modes.tactics.restoring import position_of, restore
from game.modes.tactics.setup import NAME, BattleSetup
from game.pilots.controller import PLAYERS, Pick
from game.pilots.turns.flying import TURN_TICKS, OrderedFlight
from game.pilots.turns.orders import carrying_on, standing_by
from game.pilots.turns.planner import Planner
from game.sim.events import Event, Turn
from game.sim.walls import remap_floor
from game.view.views import Status

DRAW_AT = 80  # With time limits on, a battle is drawn after this turn.
CLOSES_FROM, CLOSES_IN = 12, 14  # In a free battle, the turn when the boundary starts, and the turns it takes.


class Tactics(Mode):
    """The mode of Tactics, for free battles and for missions. It goes back and forth between planning and playing."""

    controller: OrderedFlight

    def __init__(self, content: Content, setup: Setup) -> None:
        extras = setup if isinstance(setup, BattleSetup) else BattleSetup()
        spec = extras.mission
        super().__init__(content_for(content, spec) if spec else content, setup)
        self.controller = OrderedFlight()
        self.mission = Mission(spec, setup.blue[0].pilot) if spec else None
        self.turn = 1  # The turn that is being planned or played.
        self.planning = True
        self.turns: tuple[Orders, ...] = ()  # Everybody's orders in each turn that has begun since it was opened.
        self.standing: Orders = {}  # What each unit does in this turn if it is told nothing. It is no secret.
        self.medals: tuple[Medal, ...] = ()
        self.rosters: dict[int, tuple[int, ...]] = {}  # By player: every unit that they have had, the fallen included.
        self._given: Orders = {}
        self._planners: list[Planner] = []
        self._is_preview = False  # Whether this is a preview's copy, in which the AI does not plan.
        arena = setup.arena or content.arenas["pillars"]
        self.begin_round(arena, spec.title.upper() if spec else "TACTICS", spec.objective if spec else arena.title)
        self._seeded = copy(self.world.rng)
        if position := extras.position:
            self.turn, self.rosters = position.turn, dict(position.squads)
            self._open_planning(restore(self.world, position, self.mission))
        else:
            self._begin_turn(self.mission.place(self.world) if self.mission else self._place_squads())
        if extras.given is not None:
            self._impose(extras.given)

    def position(self) -> Position:
        """Returns how the battle stands, for saving. Call this only while the sides plan."""
        return position_of(self.world, self._seeded, self.turn, self.standing, self.rosters, self.mission)

    def skip_turn(self) -> None:
        """Counts the turn as played, though nothing has moved."""
        self.world.tick += TURN_TICKS
        self.turn += 1
        self._begin_turn(self.standing)

    def squad_of(self, player: int) -> list[int]:
        """Returns the ids of the units that this person gives orders to."""
        units = self.world.units
        return [unit.id for unit in units if unit.id in self.standing and PLAYERS.get(unit.blueprint.pilot) == player]

    def think(self) -> bool:
        """Gives the AI a few milliseconds to plan, and returns whether it is ready, so that a turn starts at once."""
        return all(planner.think() for planner in self._planners)

    def give_orders(self, pick: Pick, orders: Orders) -> None:
        squad = self.squad_of(pick.player)
        self._given |= {unit: order for unit, order in orders.items() if unit in squad}
        super().give_orders(pick, orders)

    def plan_for(self, player: int) -> None:
        """Has the AI plan this turn for a person who is away. Their pick must still be answered, with no orders."""
        self._planners.append(self._planner(self.squad_of(player), self.content.rules.autopilot, f"p{player}"))

    def assume(self, orders: Mapping[int, Order]) -> None:
        """Makes a copy of the battle into a preview: these orders stand in for all that anybody has chosen."""
        self._is_preview, self.news = True, []
        self._impose(orders)

    def before_tick(self) -> None:
        if self.planning and not self.outcome:
            orders = self.standing | self._given
            for planner in self._planners:
                orders |= planner.orders()
            self.planning, self._planners = False, []
            self.controller.orders = orders
            self.turns += (orders,)
            self.news.append(Turn(self.turn))

    def update(self, events: Sequence[Event]) -> None:
        self.scorer.update(self.world, events)
        turn_over = self.world.tick % TURN_TICKS == 0
        if self.mission:
            self._judge_mission(self.mission, events, turn_over)
        elif len(teams := self.teams_left()) < 2:
            self._finish(next(iter(teams), None), events)
        elif turn_over and self.setup.time_limits and self.turn >= DRAW_AT:
            self._finish(None, ())
        if turn_over and not self.outcome:
            self.turn += 1
            self._begin_turn(carrying_on(self.world, self.controller.orders))

    def status(self) -> Status:
        return Status(f"TURN {self.turn}", markers=self.mission.markers(self.world) if self.mission else ())

    def _place_squads(self) -> Orders:
        for side in (self.setup.blue, self.setup.red):
            if len(side) > MAX_SQUAD:
                raise SetupError(f"a squad in Tactics has 1 to {MAX_SQUAD} units, not {len(side)}")
            for seat in side:
                if seat.pilot not in PLAYERS and seat.pilot not in self.content.pilots:
                    raise SetupError(f"{seat.pilot} flies tick by tick, and cannot give orders in Tactics")
        if both := {seat.pilot for seat in self.setup.blue} & {seat.pilot for seat in self.setup.red} & PLAYERS.keys():
            raise SetupError(f"{min(both)} cannot command both sides")
        place_sides(self.world, self.setup)
        for unit in self.world.units:  # There are no pickups, so the next laser is earned by angles.
            unit.laser.charges = int(unit.spec.role.takes_pickups)
        return carrying_on(self.world, {})

    def _begin_turn(self, standing: Orders) -> None:
        if self.mission:
            self.mission.announce(self.world, self.turn)
        elif self.turn >= CLOSES_FROM:  # The boundary moves only between turns, so that a plan can rely on it.
            self.close_boundary(self.turn - CLOSES_FROM + 1, CLOSES_IN)
        self._open_planning(standing)

    def _open_planning(self, standing: Orders) -> None:
        """Asks for orders. The AI takes its copy of the world here, so it cannot see a person's orders."""
        remap_floor(self.world)  # The map may lag behind a turning bar, but a continued battle gets a fresh one.
        self.planning, self.standing, self._given = True, standing, {}
        for player in PLAYERS.values():
            self.rosters[player] = tuple(dict.fromkeys((*self.rosters.get(player, ()), *self.squad_of(player))))
        squads: defaultdict[tuple[Team, str], list[int]] = defaultdict(list)
        for unit in self.world.units:
            skill = self.content.pilots.get(pilot := unit.blueprint.pilot)
            if unit.id in standing and skill and skill.script == "idle":
                standing[unit.id] = standing_by(unit)
            elif unit.id in standing and pilot != DRILL and pilot not in PLAYERS and not self._is_preview:
                squads[unit.team, pilot].append(unit.id)
        self._planners = [self._planner(squad, pilot, team) for (team, pilot), squad in squads.items()]
        self.picks = tuple(
            Pick(kind="orders", seat=0, pilot=pilot) for pilot, player in PLAYERS.items() if self.squad_of(player)
        )

    def _planner(self, squad: Sequence[int], pilot: str, whose: str) -> Planner:
        tries = self.content.pilots[pilot].tries if pilot in self.content.pilots else 0
        return Planner.begin(self.world, self.standing, squad, tries, f"{self.seed}/{whose}/{pilot}/{self.turn}")

    def _impose(self, orders: Mapping[int, Order]) -> None:
        self._given = {unit: order for unit, order in orders.items() if unit in self.standing}
        self._planners, self.picks = [], ()

    def _judge_mission(self, mission: Mission, events: Sequence[Event], turn_over: bool) -> None:
        mission.follow(events)
        match mission.verdict(self.world, self.turn, turn_over):
            case "blue", _:
                self.medals = mission.medals(self.turn)
                self._finish("blue", events, "MISSION COMPLETE", f"Turn {self.turn}. Par is {mission.spec.par}.")
            case "red", cause:
                self._finish("red", events, "MISSION FAILED", cause)

    def _finish(self, winner: Team | None, events: Sequence[Event], verdict: str = "", detail: str = "") -> None:
        self.replay_last_kill(events)
        self.end(winner, verdict=verdict, detail=detail)


TACTICS = ModeInfo(
    name=NAME,
    rules=Tactics,
    title="Tactics",
    blurb="Command a squad in turns. Plan with an exact preview, then watch both sides' orders play at once.",
    tagline="Both sides plan, then the turn plays out at once.",
    options=frozenset({"blue", "red", "arena", "mission"}),
    blue=(Seat("fighter", "p1"), Seat("fighter", "p1"), Seat("gunship", "p1")),
    red=(Seat("fighter", "veteran"), Seat("fighter", "veteran"), Seat("gunship", "veteran")),
    hosted=True,
    in_turns=True,
)
