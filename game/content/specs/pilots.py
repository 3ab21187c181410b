"""How well an AI pilot flies."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.specs.base import Amount, Share, Spec


class PilotSpec(Spec, frozen=True, kw_only=True):
    name: str = ""
    script: Literal["fight", "idle", "spin", "circle", "lap"] = "fight"
    reaction: Annotated[float, Meta(ge=0.05, le=0.5)] = 0.25  # How late it sees other units.
    aim_error: Amount = 0.0  # Degrees.
    lead: Share = 1.0  # How much of the needed lead it gives.
    dodge: Share = 0.0  # The chance that it heeds a shot or a warning.
    cunning: Share = 0.0  # The chance that it guards a stripped side, flanks and fetches pickups.
    pace: Share = 1.0  # How much of the hull's speed it dares to use.
    tries: Annotated[int, Meta(ge=0, le=200)] = 0  # Turns that it plays out to plan one. With 0 it only charges.
    key_hold: Amount = 0.0  # If not 0, controls are on or off, and held at least this long.
