"""The `serve` command, which hosts one match with no window."""

import signal
from collections.abc import Callable
from contextlib import suppress

from game.cli.arguments import Options, UsageError
from game.content.specs import Content
from game.files.errors import escaped
from game.modes.setup import Setup
from game.net.hosting.host import Host
from game.net.hosting.serving import Server
from game.net.transport.invite import DEFAULT_PORT, NetworkError
from game.net.transport.ports import EVERY_ADDRESS
from game.play.match import Match
from game.storage.replays.writing import Recorder, ReplayFile
from game.storage.trace import Trace


def serve(
    options: Options,
    content: Content,
    setup: Setup,
    trace: Trace | None,
    replay_file: ReplayFile | None,
    say: Callable[[str], None],
) -> None:
    """Says the invite, then who comes and goes, and last the result."""

    def tell(news: str) -> None:
        with suppress(BrokenPipeError, UsageError):  # Whoever wanted only the invite must not end the match by leaving.
            say(escaped(news))

    if not setup.players:
        raise UsageError("serve needs a seat for p1 or p2, such as --blue fighter:p1; for AI alone, use simulate")
    address = EVERY_ADDRESS if options.bind is None else options.bind.strip("[]")
    match = Match(content, setup)
    try:
        seats = sorted(set(setup.players))
        host = Host(content, None, seats, address, DEFAULT_PORT if options.port is None else options.port)
    except NetworkError as error:
        raise UsageError(str(error)) from None
    # A service manager stops a program with this signal. As after Ctrl-C, the guests are told and the replay is whole.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        say(str(host.invite))
        recorder = Recorder([replay_file], setup.mode, match.seed, content) if replay_file else None
        Server(host, match, trace, recorder, tell).run()
    finally:
        signal.signal(signal.SIGTERM, handler)
        host.close()
    winner = match.outcome.winner if match.outcome else None
    tell(f"The match is over: {f'{winner} has won' if winner else 'it is a draw'}.")
