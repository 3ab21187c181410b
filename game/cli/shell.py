"""Calls of the game, written out for the user to paste."""

import os
import re
import shlex


def call(*arguments: str) -> str:
    join = join_for_cmd if os.name == "nt" else shlex.join
    return join(["drone-tournament", *arguments])


def join_for_cmd(words: list[str]) -> str:
    """`subprocess.list2cmdline` is not enough: it quotes for the program, and leaves `&` and the like to the shell."""
    if "".join(words).count("%") < 2:
        return " ".join(map(_quoted, words))
    # Even in quotes, cmd takes what lies between two percent signs for a variable. A caret stops that, outside them.
    return " ".join("^%".join(map(_quoted, word.split("%"))) for word in words)


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # A program reads backslashes before a quote in pairs, and two quotes as one.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
