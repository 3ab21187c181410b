import math

from game.collision import Box
from game.content.specs import Traits
from game.modes.school import BANK_RING, LESSONS
from game.sim.combat.stalls import has_locked_aim, ticks_open
from game.sim.command import Command
from game.sim.events import Charged, Destroyed, Struck
from game.sim.motion.movement import locked_sweep
from game.sim.vectors import ahead
from game.sim.world import Shot
from tests.scenario import destroy, match_of, only, play, team_of


def put(player, point, angle):
    player.box = Box(point, player.box.half_size, angle)


def take_an_opening(player, scout):
    """Wait in the open, step out of the fan once it has locked, and shoot only from behind a stalled scout."""
    locked = locked_sweep(scout) is not None
    if locked or ticks_open(scout):
        put(player, ahead(scout.box.center, scout.box.angle + math.pi, 90), scout.box.angle)
    return ticks_open(scout) > 0 and scout.since_fired >= 30


def reach_lesson(match, number):
    """Pass the lessons before this one. Every kill but those of the first gnats is made for real."""
    while match.round < number and match.ticks < 6000:
        status, (player,), enemies = match.snapshot().status, team_of(match, "blue"), team_of(match, "red")
        lasing, fire = "{laser}" in status.prompt, "blades" not in status.prompt
        for goal in status.markers:
            halfway = (goal.x + enemies[0].box.center[0]) / 2 if enemies else 760
            put(player, (goal.x, goal.y), 0 if lasing else math.atan2(160 - goal.y, halfway - goal.x))
        if match.round == 2:
            destroy(match, *enemies)
        elif match.round == 3:
            put(player, (1300, 560), math.pi)
        elif match.round == 4:
            fire = bool(enemies) and take_an_opening(player, enemies[0])
        elif "counter" in status.prompt and enemies and enemies[0].status.stunned:
            lasing = False
        elif "counter" in status.prompt and enemies:
            put(player, ahead(enemies[0].box.center, enemies[0].box.angle, 250), enemies[0].box.angle + math.pi)
            lasing, fire = has_locked_aim(enemies[0]), False
        elif match.round == 7 and enemies:
            put(player, ahead(enemies[0].box.center, math.pi, 110), 0)
        command = Command(fire=fire and not lasing, laser=lasing and bool(enemies), dash="{dash}" in status.prompt)
        # The laser must have been earned by the kills before it, and not lent.
        lent = any(event.source == "card" for event in only(Charged, match.tick({1: command})))
        assert not (lent and "You have earned" in match.snapshot().status.prompt)
    assert match.round == number


def test_flight_school_waits_for_each_thing_to_be_done():
    match = match_of("school", "fighter:p1")
    for _ in range(300):
        match.tick()
    assert match.snapshot().status.title == f"LESSON 1/{len(LESSONS)}"
    reach_lesson(match, len(LESSONS))
    assert not match.world.devices


def test_a_pupil_who_sits_still_is_hit_and_gets_no_opening_but_is_never_lost():
    match = match_of("school", "fighter:p1")
    reach_lesson(match, 4)
    (player,) = team_of(match, "blue")
    hits = [hit for hit in only(Struck, play(match, limit=900)) if hit.target == player.id]
    assert hits
    assert "change course" in match.snapshot().status.prompt
    assert player.core == player.full_core


def shoot_gunship(match, side, pilot_side):
    """A killing shot at one side, with the pilot at another. Both are in degrees from the gunship's heading."""
    play(match, until=lambda match: team_of(match, "red"), limit=300)
    (gunship,), (player,) = team_of(match, "red"), team_of(match, "blue")
    gunship.box = Box((400, 400), gunship.box.half_size)
    player.box = Box(ahead((400, 400), math.radians(pilot_side), 200), player.box.half_size)
    start, step = ahead((400, 400), math.radians(side), 80), ahead((0, 0), math.radians(side), -60)
    match.world.add_shot(Shot(*start, *step, player.id, "blue", "cannon", 1e5, Traits(), 2))
    assert only(Destroyed, match.tick())


def test_the_last_lesson_is_passed_only_from_behind_the_gunship():
    match = match_of("school", "fighter:p1")
    reach_lesson(match, len(LESSONS))
    for side, pilot_side in ((0, 0), (90, 120), (180, 0)):
        shoot_gunship(match, side, pilot_side)
        assert match.outcome is None
        assert "not from behind" in match.snapshot().status.prompt
    shoot_gunship(match, 180, 180)
    assert match.outcome.winner == "blue"


def test_the_second_bank_target_is_not_hit_by_a_pupil_who_only_keeps_firing():
    match = match_of("school", "fighter:p1")
    reach_lesson(match, 5)
    for _ in range(400):
        put(team_of(match, "blue")[0], BANK_RING, -math.pi / 4)
        match.tick({1: Command(fire=True)})
    assert "two quick shots" in match.snapshot().status.prompt
