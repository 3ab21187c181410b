"""The command that writes an example bot to a file of the user's own."""

from game.bots.files import BOTS, EXAMPLES, STARTER, bot_files
from game.cli.arguments import Options, UsageError
from game.cli.lineup import default_data_dir
from game.cli.shell import call
from game.files.errors import escaped, reason, unknown
from game.modes.setup import is_bot


def write_bot(options: Options) -> str:
    """Returns what to tell the user. It never overwrites a file."""
    examples = {file.stem: file for file in bot_files(EXAMPLES)}
    name = STARTER if options.example is None else options.example.lower().removesuffix(".py")
    if name not in examples:
        raise UsageError(f"--example: {unknown('example', name, examples)}")
    file = options.file or (options.data_dir or default_data_dir()) / BOTS / f"{name if options.example else 'mine'}.py"
    if not is_bot(file.name):
        raise UsageError(f"new-bot: the name of a bot's file ends in .py, as in {file}.py")
    if file.exists():
        raise UsageError(f"new-bot: {file} exists already, and is left as it is")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(examples[name].read_bytes())
    except OSError as error:
        raise UsageError(f"new-bot: cannot write {file}: {reason(error)}") from None
    lines = [
        f"Wrote {file}" + ("" if options.file else ", which the Skirmish menus now offer"),
        "Watch it:    " + call("--blue", f"fighter:{file}", "--red", "fighter:rookie"),
        "Fight it:    " + call("--blue", "fighter:p1", "--red", f"fighter:{file}"),
        "Measure it:  " + call("league", str(file), "rookie", "veteran"),
    ]
    return "\n".join(map(escaped, lines))
