"""The `edit` command: finds the arena that it opens."""

from game.cli.arguments import Options
from game.cli.lineup import SHIPPED, default_data_dir, own_arena
from game.cli.wrong_files import require_kind
from game.content.specs import Content
from game.editing.document import Document
from game.files.schema import spelled


def document_to_edit(options: Options, content: Content) -> Document:
    """A word names the same arena as it does for `--arena`. Any other is the file for a new one."""
    folder = options.data_dir or default_data_dir()
    if options.file is None:
        return Document.resume(folder)
    word = str(options.file)
    own = own_arena(options, word)
    if own is None and (name := spelled(word.lower().removeprefix(SHIPPED), content.arenas)):
        return Document.copy_of(folder, content.arenas[name])
    file = own or options.file
    require_kind("arena", file, "edit")
    return Document.open(folder, file)
