"""Which hulls and pilots a match may be asked for, and the check that a setup asks for no others."""

from collections import Counter
from collections.abc import Collection, Sequence

from game.content.specs import Content
from game.content.specs.rivals import CHAMPION
from game.modes.catalog import MODES
from game.modes.rivals.bracket import usable
from game.modes.rounds.plans import names_in
from game.modes.setup import MAX_SEATS, Run, Setup, SetupError, is_bot
from game.modes.standings import FINAL
from game.pilots.controller import PLAYERS

LAST_SAVED_ROUND = 10_000  # Far past where any endless run ends.


def pilot_names(content: Content) -> list[str]:
    return [*PLAYERS, *content.pilots]


def check_setup(content: Content, setup: Setup, guests: Collection[str]) -> None:
    """Raises SetupError unless the match can be played. `guests` name the pilots that bring a controller."""
    _known("mode", setup.mode, MODES)
    if setup.resume:
        check_mods(content, setup.resume.mods)
        try:
            _check_run(content, setup.resume)
        except SetupError as error:
            if not content.mods:
                raise
            raise SetupError(f"{error.cause}; {_the_mods(content.mods)} may have changed since it was saved") from None
    fresh = setup.again(setup.seed)  # A saved run's seats and difficulty are checked as a new one's are.
    _known("difficulty", fresh.difficulty, content.difficulties)
    if not 0 <= fresh.tier <= (top := len(content.tournament.tiers)):
        raise SetupError(f"there is no tier {fresh.tier}", f"0 to {top}")
    sides = {"blue": fresh.blue, "red": fresh.red} if MODES[setup.mode].red else {"blue": fresh.blue}
    for team, side in sides.items():
        if not 1 <= len(side) <= MAX_SEATS:
            raise SetupError(f"the {team} side needs 1 to {MAX_SEATS} units, not {len(side)}")
    seats = [seat for side in sides.values() for seat in side]
    for seat in seats:
        _known("hull", seat.hull, content.hulls())
        _known("pilot", seat.pilot, [*pilot_names(content), *guests])
        if is_bot(seat.pilot) and MODES[setup.mode].in_turns:
            raise SetupError(f"a bot flies in real time, and {setup.mode} is played in turns")
    _check_build(content, setup.cards)
    _check_duel(content, setup)
    if setup.until and setup.until < (setup.first_round or 1):
        raise SetupError(f"a run that starts at round {setup.first_round} cannot stop at round {setup.until}")
    for player in PLAYERS:
        if sum(seat.pilot == player for seat in seats) > 1 and not MODES[setup.mode].in_turns:
            raise SetupError(f"{player} can fly only one unit")


def _check_duel(content: Content, setup: Setup) -> None:
    holders = usable(content, setup.past).holders
    for name, count in Counter(setup.rivals).items():
        _known("rival", name, [*content.rivals, CHAMPION] if holders else content.rivals)
        if count > 1:
            raise SetupError(f"the rival '{name}' is named {count} times")
    if len(setup.rivals) > MAX_SEATS:
        raise SetupError(f"a duel has room for {MAX_SEATS} rivals, not {len(setup.rivals)}")
    if not 0 <= setup.stage <= FINAL:
        raise SetupError(f"there is no stage {setup.stage + 1}", f"1 to {FINAL + 1}")
    _check_build(content, setup.rival_cards)


def _check_build(content: Content, cards: Sequence[str]) -> None:
    for name, count in Counter(cards).items():
        _known("upgrade", name, content.cards)
        if count > (most := content.cards[name].stack):
            raise SetupError(f"the upgrade '{name}' is given {count} times, and a build can hold {most}")


def check_mods(content: Content, saved_with: Sequence[str]) -> None:
    """Raises SetupError unless the mods in play are those that a run or a battle was saved with."""
    if missing := [name for name in saved_with if name not in content.mods]:
        advice = "put that in the mods folder and switch it on under Extras, Mods, or give it with --mod"
        raise SetupError(f"it needs {_the_mods(missing)}: {advice}")
    if extra := [name for name in content.mods if name not in saved_with]:
        raise SetupError(f"it was played without {_the_mods(extra)}: switch that off to go on")
    if tuple(saved_with) != content.mods:
        raise SetupError(
            f"it was played with {_the_mods(saved_with)} in that order: give each with --mod, in that order"
        )


def _the_mods(names: Sequence[str]) -> str:
    return f"the mod{'s' * (len(names) > 1)} " + ", ".join(f'"{name}"' for name in names)


def _check_run(content: Content, run: Run) -> None:
    for entrant in run.entrants:
        _known("hull", entrant.hull, content.hulls())
        for card in entrant.cards:
            _known("upgrade", card, content.cards)
    if run.cleared >= LAST_SAVED_ROUND:
        raise SetupError(f"the saved run is past the last round, {LAST_SAVED_ROUND}")
    for route in run.route:
        _known("reward", route.reward or content.tournament.boss_reward, content.tournament.rewards)
    for route in run.route[-1:]:  # Earlier rounds are not played again.
        if route.family:
            _known("family", route.family, content.families)
        for kind, name, valid in names_in(content, route.plan):
            _known(kind, name, valid)


def _known(kind: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise SetupError(f"unknown {kind} '{name}'", ", ".join(names))
