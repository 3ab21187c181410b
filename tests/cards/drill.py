"""A scene for one card: its holder in the middle of the field, facing right, and targets that stand still."""

import math

from msgspec.structs import replace

from game.content.wording import numbers_of
from game.sim.events import Struck
from game.sim.spawning.units import apply_blueprint, blueprint_of
from game.sim.vectors import bearing
from tests.scenario import Scene, only, shipped

X, Y = 600, 400


def card_named(content, name):
    """A card or a set bonus, by the name under which it is tallied."""
    bonuses = (bonus for family in content.families.values() for bonus in family.sets if bonus.name == name)
    return content.cards.get(name) or next(bonuses, None)


class Drill(Scene):
    """`drill["damage"]` is the number that the card's text shows for "{damage}". Places are relative to the holder."""

    def __init__(self, card, *walls, heading=0, also=()):
        super().__init__(*walls)
        self.card, self.card = card, card_named(shipped(), card)
        self.me = self.player(X, Y, heading)
        cards = [card_named(shipped(), name) for name in (card, *also) if name]
        apply_blueprint(shipped(), self.me, blueprint_of(self.me.spec, "blue", "idle", cards=cards))

    def __getitem__(self, key):
        return abs(numbers_of(shipped(), self.card)[key])

    def plated(self, dx, dy, angle=180):
        """A fighter that outlasts any drill. It faces left unless told otherwise."""
        unit = self.unit(X + dx, Y + dy, angle)
        unit.core = unit.full_core = 10_000
        return unit

    def target(self, dx, dy, angle=180):
        """The same with its plates stripped for good, so that aimed and unaimed hits both do their full damage."""
        unit = self.plated(dx, dy, angle)
        unit.spec, unit.plates = replace(unit.spec, regrow=0), [0.0] * 4
        return unit

    def stalled(self, dx, dy, angle=180, seconds=5):
        """A scout that has just missed. It is bolted down, and outlasts any drill."""
        unit = self.unit(X + dx, Y + dy, angle, "scout")
        unit.spec, unit.status.stall = replace(unit.spec, speed=0), round(seconds * 60)
        unit.core = unit.full_core = 10_000
        return unit

    def winding_up(self, dx, dy, angle=180):
        """A scout that has begun the warning of its attack."""
        unit = self.stalled(dx, dy, angle, seconds=0)
        self.run(1, unit, fire=True)
        return unit

    def take_opening(self, ticks=30):
        """Shoot the rear of a stalled enemy that stands 150 ahead."""
        self.stalled(150, 0, 0)
        return self.tap("fire", ticks)

    def close_call(self, ticks=8):
        """Dash ahead, from under a shot that then crosses where the hull was."""
        self.enemy_shot(0, -75, 90)
        return self.tap("dash", ticks)

    def shows_its_rear(self, enemy):
        return math.cos(enemy.box.angle - bearing(self.me.box.center, enemy.box.center)) > 0.8

    def fodder(self, dx, dy, angle=180):
        """A gnat that stands still. One in a real wave keeps its course, so unlike this one it cannot be pushed."""
        return self.unit(X + dx, Y + dy, angle, "gnat")

    def enemy_shot(self, dx, dy, angle=180, **more):
        return self.shot(X + dx, Y + dy, angle, team="red", **more)

    def hold(self, ticks, **controls):
        return self.run(ticks, self.me, **controls)

    def tap(self, control, ticks=60):
        return self.hold(1, **{control: True}) + self.run(ticks)

    def laser(self, ticks=30):
        self.me.laser.charges = max(self.me.laser.charges, 1)
        return self.tap("laser", ticks)

    def devices(self, shape):
        return [device for device in self.world.devices if device.spec.shape == shape]


def hits(events, target=None, card=None):
    found = only(Struck, events)
    return [hit for hit in found if (target is None or hit.target == target.id) and card in (None, hit.card)]


def damage(events, target=None, card=None):
    return sum(hit.damage for hit in hits(events, target, card))


def cannon_damage():
    return shipped().weapons["cannon"].damage


def banked_damage(plain):
    return plain * (1 + shipped().rules.angles.bank_damage)
