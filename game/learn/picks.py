"""A run and its open pick as numbers, and an agent's number as an answer."""

import numpy as np

from game.bots import REROLL, Run
from game.bots.encoder import Array
from game.content.specs import Content
from game.modes.draft import OFFERED
from game.pilots.controller import Pick

ANSWERS = OFFERED + 1  # The last asks for a reroll. No pick has more routes than cards.
_HEAD = ("round", "lives", "rerolls", "picking_card", "picking_route")
_MOST = 9  # The most lives, or copies of a card, that a run can have.


def answers_to(pick: Pick | None) -> list[str]:
    """Returns what each answer means. One that is not on offer is empty."""
    if pick is None:
        return [""] * ANSWERS
    return [*pick.options, *[""] * (OFFERED - len(pick.options)), REROLL if pick.rerolls else ""]


class RunEncoder:
    """Encodes what lasts from round to round, with a column for each card and for each word of a route's name."""

    def __init__(self, content: Content) -> None:
        self._rounds = len(content.rounds)
        routes = (content.arenas, content.encounters, content.bosses(), content.twists, content.tournament.rewards)
        words = dict.fromkeys(word for names in (*routes, content.families) for word in names)
        offered = [*(("upgrade", card) for card in content.cards), *(("route", word) for word in words)]
        self.columns = (
            *_HEAD,
            *(f"allowed {answer}" for answer in range(ANSWERS)),
            *(f"build {card}" for card in content.cards),
            *(f"option {number} {kind} {word}" for number in range(OFFERED) for kind, word in offered),
        )
        self._places = {column: place for place, column in enumerate(self.columns)}

    def __call__(self, run: Run, pick: Pick | None) -> Array:
        array, places = np.zeros(len(self.columns), np.float32), self._places
        kind = pick.kind if pick else ""
        head = run.round / self._rounds, run.lives / _MOST, min(run.rerolls / _MOST, 1), kind == "upgrade"
        array[: len(_HEAD) + ANSWERS] = *head, kind == "route", *map(bool, answers_to(pick))
        for card in set(run.build):
            array[places[f"build {card}"]] = run.build.count(card) / _MOST
        for number, option in enumerate(pick.options if pick else ()):
            for word in option.split("/") if kind == "route" else [option]:
                array[places[f"option {number} {kind} {word}"]] = 1
        return array
