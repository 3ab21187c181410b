"""The daily run: a Tournament whose seed and hull follow from the date, so that everybody plays the same one."""

from datetime import UTC, date, datetime
from random import Random

from game.content.specs import Content
from game.modes.info import ModeInfo
from game.modes.setup import Seat, Setup
from game.modes.tournament.mode import TOURNAMENT, Tournament


def today() -> date:
    return datetime.now(UTC).date()


def daily_hull(content: Content, day: str) -> str:
    hulls = sorted(name for name, spec in content.units.items() if spec.role.playable)
    # The hulls come round in a shuffled order, so that none is missing for long.
    cycle, turn = divmod(_seed_of(day), len(hulls))
    Random(cycle).shuffle(hulls)
    return hulls[turn]


def daily_setup(content: Content) -> Setup:
    """Returns today's run. Its hull is flown whether it is unlocked or not, and no card is locked."""
    day = today().isoformat()
    return Setup(mode=DAILY.name, blue=(Seat(daily_hull(content, day), "p1"),), seed=_seed_of(day), day=day)


def _seed_of(day: str) -> int:
    return int(day.replace("-", ""))


DAILY = ModeInfo(
    name="daily",
    rules=Tournament,
    title="Daily run",
    blurb="Today's hull, routes and cards are the same for everyone.",
    round_word=TOURNAMENT.round_word,
    options=frozenset({"blue", "round", "until", "upgrades"}),
    fixed=daily_setup,
    scored=True,
    saved=True,
)
