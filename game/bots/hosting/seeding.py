"""Makes a bot's random numbers follow the match's seed, including those of generators that it makes with no seed."""

import inspect
import random
from functools import cache

import numpy.random  # numpy would load this on first use, when a neighbour of the bot could get in its way.

_seed_generator = random.Random.seed


def seed_everything(seed: int) -> None:
    random.seed(seed)
    numpy.random.seed(seed)

    @cache
    def stream(module: str) -> random.Random:
        return random.Random(f"{seed}/{module}")

    def fresh_bits(count: int) -> int:
        """Stands in for the system's entropy.

        Each module draws from its own stream. A library that makes a generator as it is imported does so only in the
        first match of a series, and would otherwise shift what the bot gets in that one.
        """
        frame = inspect.currentframe()
        while frame and frame.f_globals.get("__name__") in (__name__, random.__name__):
            frame = frame.f_back
        return stream(str(frame and frame.f_globals.get("__name__"))).getrandbits(count)

    def seed_generator(self: random.Random, a: int | None = None, version: int = 2) -> None:
        _seed_generator(self, fresh_bits(128) if a is None else a, version)

    # Neither library has a setting for where an unseeded generator gets its seed, so the source itself is replaced.
    vars(numpy.random.bit_generator)["randbits"] = fresh_bits
    random.Random.seed = seed_generator  # type: ignore[method-assign, assignment]
    random.seed = vars(random)["_inst"].seed
