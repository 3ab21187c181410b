import math

from game.collision import Box
from game.content.specs import Traits
from game.sim.command import Command
from game.sim.events import Charged, Destroyed
from game.sim.vectors import ahead
from game.sim.world import Shot
from tests.scenario import destroy, match_of, only, play, team_of


def pass_five_lessons(match):
    titles = []
    while match.round < 6 and match.ticks < 3000:
        status, (player,) = match.snapshot().status, team_of(match, "blue")
        titles.append(status.title)
        for goal in status.markers:
            player.box = Box((goal.x, goal.y), player.box.half_size, math.atan2(160 - goal.y, 760 - goal.x))
        if status.title == "LESSON 2/6":
            destroy(match, *team_of(match, "red"))
        # The rear kill, the bank shot and the laser are made for real, and the first two must earn the third.
        if status.title == "LESSON 3/6":
            player.box = Box((1300, 560), player.box.half_size, math.pi)
        if lasing := "{laser}" in status.prompt:
            player.box = Box(player.box.center, player.box.half_size)
        laser = lasing and bool(team_of(match, "red"))
        events = match.tick({1: Command(fire=not lasing, laser=laser, dash="{dash}" in status.prompt)})
        assert all(event.source != "card" for event in only(Charged, events))
    return set(titles)


def test_flight_school_waits_for_each_thing_to_be_done():
    match = match_of("school", "fighter:p1")
    for _ in range(300):
        match.tick()
    assert match.snapshot().status.title == "LESSON 1/6"
    assert (len(pass_five_lessons(match)), match.round) == (5, 6)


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
    pass_five_lessons(match)
    for side, pilot_side in ((0, 0), (90, 120), (180, 0)):
        shoot_gunship(match, side, pilot_side)
        assert match.outcome is None
        assert "not from behind" in match.snapshot().status.prompt
    shoot_gunship(match, 180, 180)
    assert match.outcome.winner == "blue"
