"""A scene for one card: its holder in the middle of the field, facing right, and targets that stand still."""

from game.content.wording import numbers_of
from game.sim.events import Struck
from game.sim.spawning.units import apply_blueprint, blueprint_of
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

    def target(self, dx, dy, angle=180):
        """A fighter that outlasts any drill. It faces left unless told otherwise."""
        unit = self.unit(X + dx, Y + dy, angle)
        unit.core = unit.full_core = 10_000
        return unit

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
