"""The blow, which is how every kind of attack describes itself to `strike` in `damage.py`."""

from msgspec import Struct

from game.collision.shapes import Point
from game.content.specs.effects import Means
from game.sim.events import BLADE, BLAST, LIGHTNING, ShotHistory
from game.sim.unit import OWN, Cause, Unit
from game.sim.world import Actor, Shot, Trigger


class Blow(Struct, frozen=True, gc=False):
    """One attack as it arrives: who dealt it, with what, how hard and from where.

    The geometry's `Hit` says where on the hull it lands, and the event `Struck` says what came of it. Every kind of
    attack is described this way, so armor, scores and cards need only one rule for them all.
    """

    shooter: int  # A unit's id, or 0 for the boundary.
    weapon: str
    damage: float
    origin: Point  # With `angle` and `length`, the line that the kill-cam draws.
    angle: float
    length: float
    beam: bool = False
    bounces: int = 0
    first: bool = False  # This is a fired shot's first hit, which counts toward accuracy.
    cause: Cause = OWN
    actor: Actor | None = None  # The unit or the shot whose effects the blow sets off.
    # A card may answer a hit by striking the same target again. Such a second strike names that hit here, and keeps
    # its bank and its side. Otherwise the card would steal the kill, and the reward for the player's good angle.
    follows: Trigger | None = None

    @property
    def means(self) -> Means:
        if self.weapon in (BLAST, LIGHTNING, BLADE):
            return "blast"
        if isinstance(self.actor, Shot):
            return "shot"
        return "beam" if self.beam else "ram"

    def hurts_enemy(self, target: Unit) -> bool:
        """Whether the target is on the other side. It is not for a baited beam, a mirror's wear or the boundary."""
        return self.actor is not None and self.actor.team != target.team

    def shot_history(self) -> ShotHistory | None:
        """What had happened to the shot that dealt the blow, so that the cards which helped it can be credited."""
        shot = self.actor
        if not isinstance(shot, Shot) or shot.weapon != self.weapon:  # A rend acts for a shot, but is not that shot.
            return None
        return ShotHistory(
            damage=shot.damage,
            boosts=shot.boosts,
            from_gun=not self.cause.depth,
            bounced=shot.bounces > 0,
            pierced=bool(shot.pierced),
            curved=shot.curved,
        )
