"""Write files so that a reader sees the old one or the new one, and only ever replace our own."""

import os
import re
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from feedtrim.errors import FeedError
from feedtrim.text import SIGNATURE

_TEMPORARY = re.compile(r"\.(.+)\.[0-9a-f]{8}\.feedtrim-tmp")
_SIGNATURE_WITHIN = 200
_HEAD = 300


def signed_head(path: Path) -> bytes | None:
    """The start of a file that feedtrim wrote, if there is one. Raises if another has the name."""
    try:
        if stat.S_ISREG(path.lstat().st_mode):
            with path.open("rb", buffering=0) as file:
                if SIGNATURE.encode() in (head := file.read(_HEAD))[:_SIGNATURE_WITHIN]:
                    return head
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FeedError(
            f"cannot read in {path.parent} ({error.strerror}); check output_dir"
        ) from None
    raise FeedError(f"{path} was not written by feedtrim, so it stays; move it or use another name")


def publish(path: Path, data: bytes) -> None:
    if signed_head(path) is None or path.read_bytes() != data:
        write_atomically(path, data)


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.feedtrim-tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    except OSError as error:
        # The file's own name may be a secret, and a full disk should read the same for every feed.
        problem = f"cannot write in {path.parent} ({error.strerror})"
        raise FeedError(f"{problem}; check the folder's space and permissions") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def replace_named_file(path: Path, data: bytes, new_mode: int = 0o666) -> None:
    """For a file that the user named: it keeps its mode, its owner and any link to it."""
    target = Path(os.path.realpath(path))
    old = target.stat() if target.exists() else None
    write_atomically(target, data, stat.S_IMODE(old.st_mode) if old else new_mode)
    if old:
        with suppress(OSError, AttributeError):  # only root may, and only on POSIX
            os.chown(target, old.st_uid, old.st_gid)
        target.chmod(stat.S_IMODE(old.st_mode))


def clear_litter(folder: Path, is_own: Callable[[str], bool]) -> None:
    """Remove what a killed run left. Another config may still be writing a recent one."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if match := _TEMPORARY.fullmatch(entry.name):
                with suppress(OSError):
                    if is_own(match[1]) or entry.stat().st_mtime < time.time() - 3600:
                        os.unlink(entry.path)
