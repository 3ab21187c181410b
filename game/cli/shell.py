"""Calls of the game, written out for the user to paste."""

import os
import shlex
import subprocess


def call(*arguments: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["drone-tournament", *arguments])
