"""The venues that are in play, and which of them a fight is shown in."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.content.loading import load_content
from game.content.specs.art import VenueSpec
from game.files.schema import spelled

_in_play: dict[str, VenueSpec] = {}


def use_venues(venues: Mapping[str, VenueSpec]) -> None:
    _in_play.clear()
    _in_play.update(venues)


def venue_of(name: str, act: int = 0) -> VenueSpec:
    """Returns the named venue. Without one, or with one that only a mod knows, the act decides. Acts count from 0."""
    if not _in_play:
        use_venues(load_content().venues)
    if name and (known := spelled(name, _in_play)):
        return _in_play[known]
    venues = list(_in_play.values())
    of_act = next((venue for venue in venues if venue.act == act + 1), None)
    return of_act or replace(venues[act % len(venues)], act=act + 1)
