"""Starts Drone Tournament. This file keeps to old syntax, so that an old Python gets as far as the message."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.stderr.write("Drone Tournament needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".\n")
        sys.exit(2)

    from multiprocessing import freeze_support

    # In a stand-alone build, each worker of `simulate --jobs` is this program started again. It branches off here.
    freeze_support()

    from game.cli import main

    sys.exit(main())
