"""Works out a bracket: who is drawn, what they draft, and who wins the bouts that the players are not in.

Nothing is played and nothing is kept, so there is no wait. All follows from the seed and the run's `Standing`.
"""

from collections.abc import Collection, Sequence
from itertools import count
from random import Random

from msgspec.structs import replace

from game.content.builds import family_counts, sets_of
from game.content.specs import Content
from game.content.specs.rivals import CHAMPION, STAGES, RivalSpec, StageSpec
from game.modes.draft import choose, offer, worth_of
from game.modes.rivals.duelists import champion_of
from game.modes.rounds.levels import level_of
from game.modes.setup import Run
from game.modes.standings import (
    FINAL,
    PLACES,
    PLAYERS_PLACE,
    Bout,
    Bracket,
    Contender,
    DuelPlan,
    Grudge,
    Past,
    Standing,
    TitleHolder,
)

TITLE_DEFENCE = "Title defence"
LOYALTY = 0.6  # While less of its build than this is of its family, a rival takes any such card that is offered.
SET_WORTH, CAPSTONE_WORTH = 1.5, 2.0  # What each adds to the strength of a build, where a common card adds 1.
EDGE = 0.1  # Each point of strength that a build has over another adds this to its chance of winning.
LEAST_CHANCE = 0.2
UPSET = 1.0  # A win is an upset if the loser was at least this much stronger.


def stage_spec(content: Content, stage: int) -> StageSpec:
    """Returns a stage's row of the table. A title defence is fought as the final is."""
    return content.duels.stages[min(stage, FINAL)]


def stage_title(stage: int) -> str:
    return STAGES[stage] if stage <= FINAL else TITLE_DEFENCE


def spec_of(content: Content, contender: Contender) -> RivalSpec:
    """Returns who a contender is. The title holder is not in the roster, so it is made from its hull and build."""
    return (
        champion_of(content, contender.hull, contender.cards) if contender.holder else content.rivals[contender.rival]
    )


# When the duels come.


def round_after(content: Content, stage: int) -> int | None:
    """Returns the boss's round that a stage comes before, or None if there is none.

    The final comes before the table's last boss. So if a mod has fewer than three bosses, the players pass the first
    stages without a fight, and those come before round 0. A duel follows a round, so a boss in round 1 has none.
    """
    rounds = len(content.rounds)
    bosses = [number for number, row in enumerate(content.rounds, 1) if row.boss and number > 1]
    if stage <= FINAL:
        return [*[0] * len(STAGES), *bosses][stage - len(STAGES)]
    if not any(level_of(content, rounds + beyond).boss for beyond in range(1, rounds + 1)):
        return None
    later = (number for number in count(rounds + 1) if level_of(content, number).boss)
    return next(number for index, number in enumerate(later, FINAL + 1) if index == stage)


def _first_stage_after(content: Content, number: int) -> int:
    """Returns the first stage that is not yet behind a run which has begun the round of this number."""
    if number > len(content.rounds):
        later = range(len(content.rounds) + 1, number + 1)
        return len(STAGES) + sum(level_of(content, each).boss for each in later)
    return sum((round_after(content, stage) or 0) <= number for stage in range(len(STAGES)))


# The draw.


def joined(content: Content, run: Run) -> Standing:
    """Returns the run's standing, made whole.

    A new run gets its draw here, and so does one that was saved without any. A run that starts late, or is older than
    the bracket, is taken to have won the stages that it has passed.
    """
    past = usable(content, run.standing.past)
    standing = replace(run.standing, past=past, draw=_draw(content, run.seed, past, run.standing.draw))
    begun = run.cleared if run.choosing or standing.dueling else run.cleared + 1
    due = _first_stage_after(content, begun)
    if round_after(content, due) != begun + 1:
        return replace(standing, stage=due, losses=0, dueling=False)
    if standing.stage == due + 1:  # The duel before the next round has been won already.
        return replace(standing, losses=0, dueling=False)
    return replace(standing, stage=due)


def usable(content: Content, past: Past) -> Past:
    """Leaves out whatever the content no longer has."""
    holders = tuple(
        TitleHolder(hull=holder.hull, build=tuple(card for card in holder.build if card in content.cards))
        for holder in past.holders
        if holder.hull in content.units and content.units[holder.hull].role.playable
    )
    known = past.grudge and (past.grudge.rival in content.rivals or (holders and past.grudge.rival == CHAMPION))
    return Past(grudge=past.grudge if known else None, holders=holders)


def _draw(content: Content, seed: int, past: Past, saved: Sequence[str]) -> tuple[str, ...]:
    """Fills places 1 to 7. A saved draw stands, except for any name in it that can no longer take part."""
    if len(set(saved)) == len(saved) == PLACES - 1:
        known = {*content.rivals, CHAMPION} if past.holders else content.rivals
        taken = {place: name for place, name in enumerate(saved, 1) if name in known}
    else:
        # Place 0 meets place 1, then the winner of 2 and 3, and then the winner of 4 to 7.
        taken = {2**stage: name for name, stage in _awaiting(past).items()}
    others = [name for name in sorted(content.rivals) if name not in taken.values()]
    Random(f"{seed}/draw").shuffle(others)
    return tuple(taken.get(place) or others.pop() for place in range(1, PLACES))


def _awaiting(past: Past) -> dict[str, int]:
    """Returns the stage at which each rival with a memory waits for the player. It wins every bout until then."""
    stages = {CHAMPION: FINAL} if past.holders else {}
    if past.grudge:
        stages.setdefault(past.grudge.rival, min(past.grudge.stage, FINAL - bool(past.holders)))
    return stages


# The builds.


def drafted(
    content: Content, hull: str, family: str, size: int, seed: str, locked: Collection[str], build: Sequence[str] = ()
) -> tuple[str, ...]:
    """Grows a build to this size from the offers that a player would get. The first offer is all of the `family`."""
    cards = list(build)
    while len(cards) < size:
        draw = Random(f"{seed}/{len(cards)}").getrandbits(48)
        options = () if cards else offer(content, hull, cards, draw, locked, family)
        if not (options := options or offer(content, hull, cards, draw, locked)):
            break
        short = family and family_counts(content, cards)[family] < LOYALTY * len(cards)
        liked = [name for name in options if short and content.cards[name].family == family]
        cards.append(choose(content, hull, cards, liked or options, draw))
    return tuple(cards)


def entering(
    content: Content, name: str, stage: int, seed: int, locked: Collection[str] = (), build: Sequence[str] = ()
) -> Contender:
    """Returns a rival of the roster with the build that it brings to a stage, grown from the one that it has."""
    spec, size = content.rivals[name], _build_size(content, stage)
    cards = drafted(content, spec.hull, spec.family, size, f"{seed}/draft/{name}", locked, build)
    return Contender(rival=name, hull=spec.hull, cards=cards, first_line=_first_line(seed, name))


def _first_line(seed: int, name: str) -> int:
    return Random(f"{seed}/lines/{name}").getrandbits(16)


def _build_size(content: Content, stage: int) -> int:
    """Past the final, builds go on growing as they did between the last two stages."""
    semi_final, final = (row.cards for row in content.duels.stages[-2:])
    return stage_spec(content, stage).cards + max(stage - FINAL, 0) * max(final - semi_final, 0)


def strength_of(content: Content, build: Sequence[str]) -> float:
    cards = [content.cards[name] for name in build]
    bonuses = SET_WORTH * len(sets_of(content, build)) + CAPSTONE_WORTH * sum(card.capstone for card in cards)
    return sum(map(worth_of, cards)) + bonuses


# The bouts.


def bracket_of(content: Content, run: Run, earlier: Bracket | None = None) -> Bracket:
    """Plays the bracket out as far as the players have come. The run's standing must have come from `joined`.

    Drafting every rival's build takes most of a frame, so what an `earlier` bracket of this run drafted is kept.
    """
    stages = _stages(content, run, run.standing.stage, earlier.stages if earlier else ())
    opponent = stages[-1][0].sides[1] if run.standing.stage <= FINAL else None
    return Bracket(stages=stages, next_duel=_next_duel(content, run, opponent))


def placings(content: Content, run: Run) -> list[tuple[Contender | None, int]]:
    """Plays the bracket out to its end after a run, and ranks all eight, each with the stage at which it went out.

    None is the players' side, which gives up the first duel that it has not won. The winner's stage is past the final.
    Of those who went out together, whoever lost to the better side comes first.
    """
    ranked: dict[int, tuple[Contender | None, int]] = {}  # By place in the draw.
    for stage, bouts in reversed(list(enumerate(_stages(content, run, fought=FINAL + 1)))):
        by_winner = {bout.winner: dict(zip(bout.places, bout.sides, strict=True)) for bout in bouts}
        if stage == FINAL:
            ranked = {
                place: (side, stage + 1) for place, side in by_winner[bouts[0].winner].items() if place in by_winner
            }
        for winner in list(ranked):
            ranked |= {place: (side, stage) for place, side in by_winner[winner].items() if place != winner}
    return list(ranked.values())


def _stages(
    content: Content, run: Run, fought: int, paired: Sequence[Sequence[Bout]] = ()
) -> tuple[tuple[Bout, ...], ...]:
    """Returns the bouts of so many stages with their winners, and then the pairings of the next."""
    builds: dict[int, tuple[str, ...]] = dict.fromkeys(range(PLACES), ())  # Of those who are still in, by place.
    stages: list[tuple[Bout, ...]] = []
    for stage in range(min(fought, FINAL) + 1):
        bouts = paired[stage] if stage < len(paired) else _pairings(content, run, stage, builds)
        if stage < fought:
            bouts = [_decided(content, run, bout, stage) for bout in bouts]
            builds = dict(map(_winner_of, bouts))
        stages.append(tuple(bouts))
    return tuple(stages)


def _pairings(content: Content, run: Run, stage: int, builds: dict[int, tuple[str, ...]]) -> list[Bout]:
    sides = {place: _side(content, run, place, stage, build) for place, build in builds.items()}
    places = list(sides)
    pairs = zip(places[::2], places[1::2], strict=True)
    return [Bout(places=(upper, lower), sides=(sides[upper], sides[lower])) for upper, lower in pairs]


def _side(content: Content, run: Run, place: int, stage: int, build: Sequence[str]) -> Contender | None:
    if place == PLAYERS_PLACE:
        return None
    name, past = run.standing.draw[place - 1], run.standing.past
    if name == CHAMPION:
        return _with_grudge(defending(past.holders[0], run.seed), past.grudge)
    return _with_grudge(entering(content, name, stage, run.seed, run.locked, build), past.grudge)


def defending(holder: TitleHolder, seed: int = 0) -> Contender:
    first_line = _first_line(seed, CHAMPION)
    return Contender(rival=CHAMPION, hull=holder.hull, cards=holder.build, holder=True, first_line=first_line)


def _with_grudge(contender: Contender, grudge: Grudge | None) -> Contender:
    if grudge and grudge.rival == contender.rival:
        return replace(contender, grudge=True, braced=grudge.side)
    return contender


def _decided(content: Content, run: Run, bout: Bout, stage: int) -> Bout:
    """Settles a bout. The stronger build usually wins, but never surely."""
    upper, lower = bout.sides
    if upper is None or lower is None:
        return replace(bout, winner=PLAYERS_PLACE if stage < run.standing.stage else bout.places[1])
    rng = Random(f"{run.seed}/bout/{stage}/{bout.places[0]}")
    lead = strength_of(content, upper.cards) - strength_of(content, lower.cards)
    chance = min(max(0.5 + EDGE * lead, LEAST_CHANCE), 1 - LEAST_CHANCE)
    awaiting = _awaiting(run.standing.past)
    upper_wins = upper.rival in awaiting or (lower.rival not in awaiting and rng.random() < chance)
    winner, loser = (upper, lower) if upper_wins else (lower, upper)
    return replace(
        bout,
        winner=bout.places[0 if upper_wins else 1],
        upset=(-lead if upper_wins else lead) >= UPSET,
        taken="" if winner.holder else _card_taken(content, winner, loser, rng.getrandbits(48)),
    )


def _card_taken(content: Content, winner: Contender, loser: Contender, draw: int) -> str:
    options = offer(content, winner.hull, winner.cards, draw, content.cards.keys() - set(loser.cards))
    return choose(content, winner.hull, winner.cards, options, draw) if options else ""


def _winner_of(bout: Bout) -> tuple[int, tuple[str, ...]]:
    """Returns the place of a bout's winner, and the build that it goes on with."""
    assert bout.winner is not None
    side = bout.sides[bout.places.index(bout.winner)]
    return bout.winner, (*side.cards, *filter(None, [bout.taken])) if side else ()


# The players' next duel.


def _next_duel(content: Content, run: Run, opponent: Contender | None) -> DuelPlan | None:
    """Plans the duel against the bracket's `opponent`, or against a challenger once the bracket is over."""
    standing, stage = run.standing, run.standing.stage
    if not (before_round := round_after(content, stage)):
        return None
    rivals = [opponent] if opponent else []
    if opponent and opponent.holder:
        partners_seats = enumerate(standing.past.holders[1 : len(run.entrants)], 1)
        rivals += (replace(defending(each), first_line=opponent.first_line + seat) for seat, each in partners_seats)
    # Partners and challengers come first from those who missed the draw, and none comes twice before all have come.
    reserves = sorted(content.rivals)
    Random(f"{run.seed}/reserves").shuffle(reserves)
    reserves.sort(key=lambda name: name in standing.draw)
    reserves = [name for name in reserves if not (opponent and name == opponent.rival)]
    partners = len(run.entrants) - 1
    used = stage * partners + max(stage - len(STAGES), 0)
    for index in range(used, used + len(run.entrants) - len(rivals)):
        rivals.append(entering(content, reserves[index % len(reserves)], stage, run.seed, run.locked))
    return DuelPlan(
        stage=stage,
        title=stage_title(stage),
        before_round=before_round,
        arena=arena_for(content, run.seed, stage),
        rivals=tuple(rivals),
    )


def arena_for(content: Content, seed: int, stage: int) -> str:
    """Names the arena of a stage. A run goes round all the duels' arenas before it meets one again."""
    arenas = content.duels.arenas
    return Random(f"{seed}/duel arenas").sample(arenas, len(arenas))[stage % len(arenas)]
