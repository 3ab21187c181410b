"""A file that is written as a match is played: a trace or a replay."""

import os
import stat
from abc import ABC, abstractmethod
from pathlib import Path
from typing import BinaryIO

from game.files.errors import DataError, reason

START_BYTES = 256  # How much of a file is read to tell its kind.


class Output(ABC):
    """A file that is not touched before the first write, so a match that never starts leaves the old one whole.

    An error must not end a match, so it only stops the writing, and is kept in `fault`.
    """

    kind: str  # What messages call it.

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault: DataError | None = None
        self._file: BinaryIO | None = None

    @abstractmethod
    def is_own_kind(self, start: bytes) -> bool:
        """Returns whether a file that starts with these bytes is of our kind, and so may be replaced."""

    def check(self) -> None:
        """Raises DataError if the file cannot be written, or holds something of another kind."""
        try:
            if not self.path.exists():
                target = Path(os.path.realpath(self.path))  # A link may lead to a file that is yet to be made.
                target.touch(exist_ok=False)
                target.unlink()
                return
            mode = self.path.stat().st_mode
            if stat.S_ISFIFO(mode) or stat.S_ISCHR(mode):  # A pipe or a terminal holds nothing that could be lost.
                return
            with self.path.open("r+b") as file:
                start = file.read(START_BYTES)
        except OSError as error:
            raise self._unwritable(error) from None
        if start and not self.is_own_kind(start):
            raise DataError(self.path, "", f"is not a {self.kind}, so it is not overwritten; choose another name")

    def close(self) -> None:
        try:
            if self._file:
                self._file.close()
        except OSError as error:
            self.fault = self.fault or self._unwritable(error)

    def _append(self, data: bytes) -> None:
        if self.fault:
            return
        try:
            self._file = self._file or self._open()
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            self.fault = self._unwritable(error)
        except DataError as fault:
            self.fault = fault

    def _open(self) -> BinaryIO:
        self.check()  # The window may have been open for hours, and the file may have changed.
        return self.path.open("wb")

    def _unwritable(self, error: OSError) -> DataError:
        return DataError(self.path, "", f"the {self.kind} cannot be written: {reason(error)}")
