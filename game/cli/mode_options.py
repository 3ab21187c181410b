"""Which mode a call means, and whether that mode has a use for the options given."""

from game.cli.arguments import LAB, MATCH_OPTIONS, Options, UsageError
from game.files.errors import unknown
from game.modes.catalog import DEFAULT_MODE, MODES

# What each mode takes besides --seed. The key None is the title screen.
_TAKES: dict[str | None, set[str]] = {name: {*info.options, "trace", "record"} for name, info in MODES.items()}
_TAKES |= {LAB: set(), None: {"trace", "record"}}


def chosen_mode(options: Options) -> str | None:
    """A name in `MODES`, or `LAB`, or None for the title screen. Raises UsageError."""
    simulating = options.command == "simulate"
    given = options.given(MATCH_OPTIONS - {"mode", "seed"})
    mode = options.mode
    if mode is None and (simulating or given & DEFAULT_MODE.options):
        mode = DEFAULT_MODE.name
    if mode not in _TAKES:
        raise UsageError(f"--mode: {unknown('mode', str(mode), [*MODES, LAB])}")
    if unused := given - _TAKES[mode]:  # An option that did nothing would mislead.
        option = min(unused)
        takers = " or ".join(name for name in MODES if option in _TAKES[name])
        raise UsageError(f"--{option} does not apply to {mode or 'the title screen'}; it is for --mode {takers}")
    if mode in MODES and MODES[mode].fixed and options.seed is not None:
        raise UsageError(f"--seed does not apply to {mode}: it is the same for everyone")
    if simulating and (mode not in MODES or MODES[mode].tutorial):
        raise UsageError(f"--mode {mode} needs a player, so it cannot be simulated")
    return mode
