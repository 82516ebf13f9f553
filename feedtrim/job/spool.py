"""A body between its download and its trimming. A large one waits on disk."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import SpooledTemporaryFile

from feedtrim.errors import FeedError

_MOST_IN_MEMORY = 256 * 1024


class SpoolError(FeedError):
    """This machine's fault, and not the source's."""


class Spool:
    """Its file has no name, so a killed run leaves nothing behind."""

    def __init__(self, folder: Path | None) -> None:
        self.size = 0
        self.digest = ""
        place = None if folder is None else str(folder)
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY, dir=place)  # noqa: SIM115

    def keep(self, chunks: Iterator[bytes]) -> bytes:
        self._file.seek(0)
        self._file.truncate()  # a dropped download is tried again
        hashed = sha256()
        for chunk in chunks:
            hashed.update(chunk)
            try:
                self._file.write(chunk)
                self._file.flush()
            except OSError as error:
                problem = f"cannot hold a download in state_dir ({error.strerror})"
                raise SpoolError(f"{problem}; check its space and permissions") from None
        self.size, self.digest = self._file.tell(), hashed.hexdigest()
        return b""

    def take(self) -> bytes:
        with self._file:
            self._file.seek(0)
            return self._file.read()

    def close(self) -> None:
        with suppress(OSError):  # closing writes out what a full disk refused
            self._file.close()
