"""A line on the terminal that says how far a long command has come."""

import sys

WIDTH = 40


def show_progress(text: str) -> None:
    """Writes over the last such line. An empty text wipes it. A pipe or a file gets nothing."""
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:{WIDTH}}\r", end="", file=sys.stderr, flush=True)
