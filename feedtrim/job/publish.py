"""Write files so that a reader sees the old one or the new one, and only ever replace our own."""

import os
import re
import stat
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from feedtrim.errors import FeedError
from feedtrim.text import SIGNATURE

_TEMPORARY = re.compile(r"\.(.+)\.[0-9a-f]{8}\.feedtrim-tmp")
_SIGNATURE_WITHIN = 200


def read_own(path: Path) -> bytes | None:
    """What we last wrote there, if anything. Raises if something else has the name."""
    try:
        if stat.S_ISREG(path.lstat().st_mode):
            with path.open("rb") as file:
                if SIGNATURE.encode() in (head := file.read(_SIGNATURE_WITHIN)):
                    return head + file.read()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FeedError(f"cannot read {path} ({error.strerror}); check output_dir") from None
    raise FeedError(f"{path} was not written by feedtrim, so it stays; move it or use another name")


def publish(path: Path, data: bytes, dry_run: bool = False) -> bool:
    """Whether the file changed. An untouched file lets the web server answer 304."""
    if read_own(path) == data:
        return False
    if not dry_run:
        write_atomically(path, data)
    return True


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
        raise FeedError(
            f"cannot write {path} ({error.strerror}); check the folder's space and permissions"
        ) from None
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


def clear_litter(folder: Path, own_files: Collection[str]) -> None:
    """Remove what a killed run left. Another config may still be writing a recent one."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if match := _TEMPORARY.fullmatch(entry.name):
                with suppress(OSError):
                    if match[1] in own_files or entry.stat().st_mtime < time.time() - 3600:
                        os.unlink(entry.path)
