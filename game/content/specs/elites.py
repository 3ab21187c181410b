"""Elites: one geometric trick each, which can be laid on any plated kind."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple, replace

from game.collision.shapes import Side
from game.content.specs.base import Amount, Positive, Spec
from game.content.specs.traits import Traits
from game.content.specs.units import Parts, Plates, Tricks, UnitSpec
from game.content.specs.weapons import Mount


class EliteSpec(Spec, frozen=True, kw_only=True):
    """A trick that turns an ordinary enemy into an elite: one table of elites.toml."""

    name: str = ""  # Also its drawing in assets/icons.toml, which the hull wears.
    title: str
    blurb: str
    plates: Plates | None = None  # In place of the kind's own, as shares of its thickest.
    mirrors: tuple[Side, ...] = ()
    plate_shift: Amount = 0.0
    mounts: tuple[Mount, ...] = ()
    parts: Parts = ()
    splits: Annotated[tuple[str, ...], Meta(max_length=12)] = ()
    traits: Traits = Traits()
    score: Positive = 2.0  # Times the kind's own.

    def laid_on(self, kind: UnitSpec) -> UnitSpec:
        """Returns the elite form of a kind of unit.

        It keeps the kind's name, so it still counts as one of that kind.
        """
        plates = kind.plates
        if self.plates:
            front, right, rear, left = (share * max(astuple(kind.plates)) for share in astuple(self.plates))
            plates = Plates(front=front, right=right, rear=rear, left=left)
        tricks = Tricks(
            elite=self.name,
            mirrors=kind.tricks.mirrors + self.mirrors,
            plate_shift=self.plate_shift or kind.tricks.plate_shift,
            splits=kind.tricks.splits + self.splits,
        )
        return replace(
            kind,
            title=f"{self.title} {kind.title}",
            plates=plates,
            mounts=kind.mounts + self.mounts,
            parts=kind.parts + self.parts,
            score=round(kind.score * self.score),
            tricks=tricks,
        )
