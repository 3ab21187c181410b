"""What the scorer, the ledger of cards and a mission's judge make of events that the tests write."""

from msgspec.structs import replace
from pytest import approx, mark

from game.content.specs import Beam, Traits
from game.content.specs.cards import CardSpec
from game.content.specs.missions import MissionSpec, MissionUnit, Zone
from game.content.specs.rules import ScoreRules
from game.content.specs.units import Behavior, DashSpec, Role
from game.modes.scoring import MANY_PLATED, ONE_MISTAKE, Scorer, advice_on
from game.modes.setup import Scorecard
from game.modes.tactics.mission import AT_REST, FEATS, Mission, medal_text
from game.modes.tally import CardTally, tally_tick
from game.sim.events import (
    RAM,
    Attacked,
    Dashed,
    Deflected,
    Destroyed,
    EffectRan,
    Fired,
    Prevented,
    Regrown,
    ShotHistory,
    Struck,
)
from tests.plain import GUN, HULL, PlainScene, hull

BONUSES = {"BANK SHOT": 1, "REAR KILL": 2, "TWO-WAY": 4, "BAITED": 8, "RAMMED": 16, "POINT BLANK": 32}
RULES = ScoreRules(
    kills_a_step=10,
    angle_kill=3,
    top_multiplier=4,
    chain_time=2,
    point_blank=100,
    round_clear=0,
    life_left=0,
    bonuses=BONUSES,
)
TWIN = Beam(name="twin", cooldown=1, damage=1, half_width=5, burn=1, both_ways=True)
ME, ENEMY = 1, 2


def blow(**changes):
    return replace(Struck(ME, "red", ENEMY, "gun", "front", 60, 0, (900, 400), (1, 0), (0, 0), 0, 1), **changes)


def wound(**changes):
    return blow(**{"unit": ENEMY, "team": "blue", "target": ME, "core_damage": 1} | changes)


def death(hit, bounty=100):
    return Destroyed(hit.target, hit.team, "block", hit.point, hit, bounty)


class Duel(PlainScene):
    def __init__(self, chain=0, rate=1, **traits):
        super().__init__(weapons=[TWIN])
        content = self.world.content
        cards = [CardSpec(name=name, title="", blurb="", traits=Traits(**{name: by})) for name, by in traits.items()]
        self.me = self.block(600, 400, team="blue", pilot="p1", held=cards)
        self.block(900, 400)
        self.record = Scorecard(chain=chain)
        self.scorer = Scorer(replace(content, rules=replace(content.rules, score=RULES)), self.record, rate)

    def score(self, *events):
        return [(each.points, each.bonuses) for each in self.scorer.update(self.world, events)]

    def ledger(self, *reports, events=()):
        self.world.card_events = list(reports)
        tally_tick(self.tally, self.world, self.me, events)
        return self.tally


@mark.parametrize(
    ("changes", "bonus", "links"),
    [
        ({}, None, 1),
        ({"bounces": 1, "kind": "bank"}, "BANK SHOT", 3),
        ({"side": "rear", "kind": "rear"}, "REAR KILL", 3),
        ({"side": "rear", "kind": "rear", "plated": False, "point": (610, 400)}, None, 1),
        ({"kind": "bait", "bounces": 1}, "BAITED", 3),
        ({"weapon": RAM, "point": (610, 400)}, "RAMMED", 1),
        ({"point": (699, 400)}, "POINT BLANK", 1),
        ({"point": (701, 400)}, None, 1),
    ],
)
def test_a_kill_pays_its_bounty_times_its_bonus_the_multiplier_and_the_rate(changes, bonus, links):
    duel, names = Duel(chain=20, rate=0.5, ram=1), (bonus,) if bonus else ()
    points = 150 * (1 + BONUSES.get(bonus, 0))
    assert duel.score(death(blow(**changes))) == [(points, names)]
    assert duel.record == Scorecard(score=points, kills=1, ticks=1, chain=20 + links, bonuses=dict.fromkeys(names, 1))


def test_each_beam_counts_its_own_kills_and_each_shot_its_first_hit():
    duel, kill = Duel(), death(blow(weapon="twin"))
    fired = Fired(ME, "blue", "p1", "twin", (0, 0), 0, 0)
    assert [points for points, _ in duel.score(fired, kill, kill, kill, fired, kill)] == [100, 500, 500, 100]
    volley = replace(fired, weapon="gun", shots=3)
    duel.score(volley, volley, replace(volley, unit=ENEMY), blow(first=True), blow(), wound(first=True, core_damage=0))
    assert (duel.record.shots, duel.record.hits, duel.record.bonuses, duel.scorer.wounded) == (
        6,
        1,
        {"TWO-WAY": 2},
        False,
    )


def test_wounds_close_together_halve_the_chain_once():
    duel, chains = Duel(chain=28), []
    for _ in range(ONE_MISTAKE + 2):
        duel.score(wound())
        chains.append(duel.record.chain)
    assert (chains, duel.scorer.wounded) == ([14] * (ONE_MISTAKE + 1) + [7], True)


def test_the_chain_runs_down_only_in_a_fight_and_a_kill_winds_it_up():
    duel = Duel(chain=10)
    for tick in range(40):
        duel.world.ceasefire = tick >= 30
        duel.score()
    assert duel.scorer.status("").multiplier_left == 0.75
    duel.score(death(blow()))
    assert (duel.scorer.status("").multiplier_left, Duel(chain=9).scorer.status("").multiplier_left) == (1, 0)


@mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Block's shot, front side"),
        ({"bounces": 1, "side": "rear"}, "Block's bank shot, rear side"),
        ({"weapon": "twin", "bounces": 1}, "Block's laser, front side"),
        ({"weapon": "ray", "beam": True}, "Block's laser, front side"),
        ({"weapon": RAM}, "Block's ram, front side"),
        ({"unit": 0}, "The closing boundary"),
    ],
)
def test_a_death_is_put_into_words(changes, words):
    duel = Duel()
    assert (duel.score(death(wound(**changes))), duel.scorer.killed_by) == ([], words)


@mark.parametrize(
    ("killer", "changes", "charges", "start"),
    [
        (None, {}, 0, "Stay inside"),
        (hull(role=Role(hazard=True)), {}, 0, "A mine"),
        (hull(blurb="Run.", lifetime=5), {}, 0, "Block: Run."),
        (HULL, {"weapon": "locking"}, 1, "It aimed where you were going"),
        (HULL, {"weapon": "locking", "bounces": 1}, 1, "You still had"),
        (hull(blurb="Plain."), {"beam": True}, 1, "A laser warns"),
        (HULL, {}, 1, "You still had"),
        (HULL, {"kind": "flank"}, 0, "Your flanks"),
        (hull(dash=DashSpec(warning=1)), {"weapon": RAM}, 0, "It shows its lane"),
        (HULL, {"weapon": RAM}, 0, "Touching"),
    ],
)
def test_advice_fits_the_last_blow(killer, changes, charges, start):
    world = PlainScene(weapons=[replace(GUN, name="locking", warning=1, lock=0.5)]).world
    assert advice_on(world, wound(**changes), killer, charges).startswith(start)


def test_a_pilot_who_stood_still_is_not_told_to_change_course():
    world = PlainScene(weapons=[replace(GUN, name="locking", warning=1, lock=0.5)]).world
    advice = advice_on(world, wound(weapon="locking"), HULL, 0, still=True)
    assert "standing still" in advice and "stalls" not in advice  # This killer never stalls.


def test_advice_is_to_take_openings_when_plated_enemies_have_piled_up():
    scene, blow, piled_up = PlainScene(), wound(), []
    for number in range(MANY_PLATED):
        scene.block(100 + 60 * number, 400, team="red" if blow.team == "blue" else "blue", ai=Behavior(recovery=1))
        piled_up.append(advice_on(scene.world, blow, HULL, 0).startswith("Plated enemies piled up"))
    assert piled_up == [False] * (MANY_PLATED - 1) + [True]


def test_each_multiplier_of_a_shot_takes_its_share_in_turn():
    shot = ShotHistory(40, (("boost", 8),), True, True, False, 0)
    ledger = Duel(bank_damage=1, fire_rate=0.5, damage=1, bounces=1, seek=5).ledger(Attacked(ME, blow(), shot))
    dealt = {"boost": 12, "bank_damage": 24, "fire_rate": 8, "damage": 8, "bounces": 4, "seek": 4}
    assert {card: each.dealt for card, each in ledger.items()} == approx(dealt)


@mark.parametrize(
    ("changes", "shot", "dealt"),
    [
        (
            {"weapon": "twin", "beam": True},
            None,
            {"beam_damage": 30, "beam_width": 10, "beam_time": 10, "charge_rate": 5},
        ),
        ({"weapon": RAM}, None, {"ram": 60}),
        ({"card": "own"}, None, {"own": 60}),
        ({}, (True, 1), {"pierce": 60}),
        ({}, (False, 0.1), {"homing": 60}),
        ({}, (False, 0.05), {}),
    ],
)
def test_the_rest_of_a_hit_goes_to_the_card_that_made_it_possible(changes, shot, dealt):
    duel = Duel(beam_damage=1, beam_width=10, beam_time=1, charge_rate=1, ram=5, pierce=1, homing=9, fire_rate=1)
    ledger = duel.ledger(Attacked(ME, blow(**changes), shot and ShotHistory(60, (), False, False, *shot)))
    assert {card: each.dealt for card, each in ledger.items()} == approx(dealt)


def test_defences_are_credited_with_their_share_of_what_they_prevented():
    duel = Duel(plates=1, core=0.25, size=-0.25, regrow=3, slope=9, dash_rate=1)
    reports = (
        Regrown(ME, 8),
        Deflected(ME, "slope", 7),
        Prevented(ME, "wipe", 5),
        EffectRan(ME, "wipe"),
        EffectRan(ENEMY, "no"),
    )
    dashes = [Dashed(unit, "blue", (0, 0), 0) for unit in (ME, ME, ENEMY)]
    assert duel.ledger(*reports, events=[wound(core_damage=10), blow(), *dashes]) == {
        "plates": CardTally(0, 25),
        "core": CardTally(0, 2),
        "size": CardTally(0, 20),
        "regrow": CardTally(0, 6),
        "slope": CardTally(0, 7, 1),
        "wipe": CardTally(0, 5, 1),
        "dash_rate": CardTally(times=2),
    }


def piece(x, **keys):
    return MissionUnit(hull="block", at=(x, 400), **keys)


def staged(**keys):
    keys = {"blue": (piece(100), piece(200)), "red": (piece(900), piece(1000)), "par": 2, "limit": 3} | keys
    mission, world = Mission(MissionSpec(title="", briefing="", objective="", **keys), "p1"), PlainScene().world
    mission.place(world)
    return mission, world


@mark.parametrize(
    ("event", "changed"),
    [
        (wound(core_damage=0), {"untouched"}),
        (wound(), {"untouched", "unscathed"}),
        (death(wound(kind="rear")), {"no_losses"}),
        (death(blow(kind="rear")), {"rear"}),
        (death(blow(kind="flank")), set()),
    ],
)
def test_feats_are_earned_and_spoiled(event, changed):
    mission, _ = staged()
    before = set(mission.feats)
    mission.follow([event])
    assert mission.feats ^ before == changed


@mark.parametrize(
    ("fallen", "verdict"),
    [
        ((2, 4), None),
        ((3,), ("blue", "")),
        ((1, 3), ("red", "The unit that you had to protect was destroyed")),
    ],
)
def test_key_units_decide_a_mission_and_are_ringed(fallen, verdict):
    mission, world = staged(blue=(piece(100, key=True), piece(200)), red=(piece(900, key=True), piece(1000)))
    assert [(each.team, each.x, each.radius) for each in mission.markers(world)] == [
        ("blue", 100, 39),
        ("red", 900, 39),
    ]
    world.units = [unit for unit in world.units if unit.id not in fallen]
    assert mission.verdict(world, 1, False) == verdict


@mark.parametrize(
    ("goal", "key", "speed", "winners"),
    [
        ("reach", False, 99, [None, "blue", "blue"]),
        ("reach", True, 0, [None, None, "red"]),
        ("hold", False, AT_REST - 1, [None, None, "blue"]),
        ("hold", False, AT_REST, [None, None, "red"]),
        ("survive", False, 0, [None, None, "blue"]),
        ("destroy", False, 0, [None, None, "red"]),
    ],
)
def test_a_goal_is_judged_at_the_end_of_a_turn_or_of_the_last(goal, key, speed, winners):
    mission, world = staged(goal=goal, zone=Zone(at=(230, 400), radius=30), blue=(piece(100, key=key), piece(200)))
    world.units[1].vx = speed
    verdicts = [mission.verdict(world, *when) for when in ((3, False), (2, True), (3, True))]
    assert [verdict and verdict[0] for verdict in verdicts] == winners
    assert (mission.markers(world)[-1].kind, mission.markers(world)[-1].progress) == ("goal", 0)


def test_a_later_unit_is_waited_for_and_announced_a_turn_ahead():
    mission, world = staged(red=(piece(900, turn=3, angle=180, core=7),), feat="wipeout")
    mission.announce(world, 1)
    assert (world.arrivals, mission.verdict(world, 1, True), mission.medals(3)) == ([], None, ("won",))
    mission.announce(world, 2)
    assert [(each.angle, each.blueprint.spec.core) for each in world.arrivals] == [approx((3.1415927, 7))]
    world.arrivals.clear()
    assert (mission.verdict(world, 3, False), mission.medals(2)) == (("blue", ""), ("won", "par", "feat"))
    texts = [medal_text(mission.spec, medal) for medal in mission.spec.medals]
    assert texts == ["Complete the mission", "Win within 2 turns", FEATS["wipeout"]]
    assert medal_text(replace(mission.spec, par=1), "par") == "Win in one turn"


def test_the_clock_of_a_chain_does_not_run_before_there_is_one():
    duel = Duel()
    for _ in range(30):
        duel.score()
    duel.record.chain = 10
    assert duel.scorer.status("").multiplier_left == 1
