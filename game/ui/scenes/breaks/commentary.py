"""What is said of the bracket: the news of a stage, who is waiting, and how a run ended."""

from typing import Literal, NamedTuple

from game.content.specs import Content
from game.modes.rivals.bracket import spec_of, stage_title
from game.modes.setup import Outcome
from game.modes.standings import FINAL, PLAYERS_PLACE, Bout, Bracket, Contender, DuelPlan

ON_THE_DRAW = "Eight enter, and one leaves with the title. The winner of each duel takes a card from the loser."


class Remark(NamedTuple):
    """A line of commentary. Its tone is the name of the palette's colour for it."""

    text: str
    tone: Literal["text", "good", "accent", "danger"] = "text"


def call_signs(content: Content, plan: DuelPlan) -> str:
    """Names the rivals of a duel, such as "Possum and Ditto"."""
    return _listed([spec_of(content, rival).title for rival in plan.rivals])


def beaten(content: Content, bracket: Bracket) -> str:
    """Names those whom the players have put out of the bracket, in order."""
    losers = [bouts[0].sides[1] for bouts in bracket.stages if bouts[0].winner == PLAYERS_PLACE]
    return _listed([spec_of(content, loser).title for loser in losers if loser])


def commentary(content: Content, bracket: Bracket, crowned: bool, outcome: Outcome | None) -> list[Remark]:
    """Returns the results of the last stage that was fought, and then a word on what comes next."""
    fought = [(stage, bouts) for stage, bouts in enumerate(bracket.stages) if bouts[0].winner is not None]
    remarks = [_result(content, bout, stage) for stage, bouts in fought[-1:] for bout in bouts]
    if outcome and outcome.winner != "blue":
        return [*remarks, _defeat(content, bracket, outcome)]
    if len(fought) > FINAL:
        return [*remarks, Remark("You hold the title." if crowned else "One boss stands between you and the title.")]
    # The draw introduces everyone who has a memory. After that, only the players' next rival is worth a line.
    waiting = [side for bout in bracket.stages[-1][: 1 if fought else None] for side in bout.sides if side]
    memories = [remark for side in waiting if (remark := _memory(content, side, quoted=not fought))]
    return (remarks or [Remark(ON_THE_DRAW)]) + memories


def _result(content: Content, bout: Bout, stage: int) -> Remark:
    upper, lower = (spec_of(content, side) if side else None for side in bout.sides)
    assert lower, "the players are always in the upper place"
    if upper is None:
        rival = bout.sides[1]
        assert rival
        settled, where = ", and settle the grudge" if rival.grudge else "", stage_title(stage).lower()
        return Remark(f'You beat {lower.title} in the {where}{settled}. "{rival.line(lower.lines.lost, 1)}"', "good")
    winner, loser = (upper, lower) if bout.winner == bout.places[0] else (lower, upper)
    prize = f", and takes {content.cards[bout.taken].title}" if bout.taken else ""
    if bout.upset:
        return Remark(f"Upset! {winner.title} beats the stronger build of {loser.title}{prize}.", "accent")
    return Remark(f"{winner.title} beats {loser.title}{prize}.")


def _defeat(content: Content, bracket: Bracket, outcome: Outcome) -> Remark:
    """Says where a lost run ended. A rival who ended it has the last word."""
    if outcome.run and outcome.run.standing.dueling and (plan := bracket.next_duel):
        rival = plan.rivals[0]
        line = rival.line(spec_of(content, rival).lines.won, outcome.run.standing.losses + 1)
        return Remark(f'You lose to {call_signs(content, plan)} in the {plan.title.lower()}. "{line}"', "danger")
    return Remark(f"Your run ended in round {outcome.round}.", "danger")


def _memory(content: Content, rival: Contender, quoted: bool) -> Remark | None:
    spec = spec_of(content, rival)
    if rival.grudge:
        words = f' "{rival.line(spec.lines.back, -2)}"' if quoted else ""
        return Remark(f"{spec.title} knocked you out, and is back.{words}", "danger")
    if rival.holder:
        hull, final = content.units[rival.hull].title, stage_title(FINAL).lower()
        return Remark(f"The {hull} of your last win defends the title in the {final}.", "accent")
    return None


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
