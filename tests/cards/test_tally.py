import msgspec
from pytest import approx

from game.content.specs import Traits
from game.modes.setup import Entrant
from game.modes.squad import Squad
from game.sim.events import Struck
from game.sim.spawning.units import spawn
from tests.cards.drill import Drill, X, Y, cannon_damage, damage
from tests.scenario import Scene, only, wall


def dealt(drill):
    return {card: tally.dealt for card, tally in drill.tally.items() if tally.dealt}


def test_a_percentage_card_is_credited_with_what_it_added():
    drill = Drill("damage", also=["damage"])
    drill.target(200, 0)
    total = damage(drill.tap("fire"))
    assert dealt(drill) == {"damage": approx(total - cannon_damage())}


def test_a_blow_is_shared_out_and_never_counted_twice():
    drill = Drill("rear_gun", also=["damage", "fire_rate"])
    drill.target(-200, 0, 0)
    total = damage(drill.tap("fire"))
    assert set(dealt(drill)) == {"rear_gun", "damage", "fire_rate"}
    assert sum(dealt(drill).values()) == approx(total)


def test_a_trait_is_credited_with_the_hits_that_it_made_possible():
    drill = Drill("bank", wall(X + 200, Y, 20, 700), also=["pierce_3"])
    for dx in (100, -100):
        drill.target(dx, 0, 90)
    first, *later = only(Struck, drill.tap("fire"))
    assert later
    added_to_first = first.damage - cannon_damage()
    assert sum(dealt(drill).values()) == approx(added_to_first + sum(hit.damage for hit in later))
    assert first.damage == approx(cannon_damage() * (1 + Drill("pierce_3")["damage"]))


def test_armor_is_credited_with_its_share_of_what_it_took_and_a_slope_with_what_it_turned():
    drill = Drill("plates", also=["slope"])
    drill.enemy_shot(100, 0, damage=27)
    drill.enemy_shot(-10, -22, 30, damage=7)
    drill.run(10)
    thick, sloped = drill["plates"], Drill("slope")["plates"]
    taken = 27 / (1 + thick + sloped)
    prevented = {card: tally.prevented for card, tally in drill.tally.items()}
    assert prevented == approx({"plates": taken * thick, "slope": taken * sloped + 7})


def test_a_run_counts_each_hit_once_and_can_save_it(content):
    entrant, scene = Entrant(hull="fighter", pilot="idle", cards=["wingman"]), Scene()
    squad = Squad(content, [entrant], 1, Traits())
    spawn(scene.world, squad.seats[0].blueprint, (X, Y), 0)
    scene.unit(X + 200, Y, 180)
    events = []
    for _ in range(90):
        events += scene.run(1)
        squad.update(scene.world, [])
    assert entrant.tally["wingman"].dealt == damage(events) > 0
    assert msgspec.json.decode(msgspec.json.encode(entrant), type=Entrant) == entrant
