"""One process at a time. The kernel releases a lock however its holder ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from feedtrim.errors import ConfigError, LockedError


@contextmanager
def locked(path: Path, seconds: float = 0) -> Iterator[None]:
    lock = FileLock(path, timeout=seconds, mode=0o600)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise LockedError("another feedtrim is still at work on this config; try later") from None
    except OSError as error:
        raise ConfigError(f"cannot use {path.parent} ({error.strerror}); set state_dir") from None
    try:
        yield
    finally:
        lock.release()
