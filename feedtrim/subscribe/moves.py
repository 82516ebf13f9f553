"""What each subscription was before it was moved, for `switch --undo`.

This can be the only copy of a reader's passwords. So it is not kept with the job's state, which
may be deleted, nor beside the config, which may be moved or kept in git.
"""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from feedtrim.errors import ConfigError
from feedtrim.job.lock import locked
from feedtrim.job.publish import write_atomically

_FORMAT_VERSION = 1


class Move(NamedTuple):
    reader: str
    key: str  # with an address, tells the subscription from all others in such readers
    old: str
    new: str
    settings: dict[str, Any]  # the subscription's, before the move
    config: str  # its real path
    feed: str
    finished: bool = False
    earlier: Sequence[str] = ()  # what `new` was before base_url or the file's name changed
    arguments: Sequence[str] = ()  # those of `switch` that name the reader
    # The address and settings that an earlier move gave it, until this one has finished.
    last_good: tuple[str, dict[str, Any]] | None = None

    @property
    def addresses(self) -> tuple[str, ...]:
        """An interruption can leave the subscription at any of these."""
        return self.old, *self.earlier, self.new

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.reader, self.key, self.old

    def abandoned(self) -> "Move | None":
        """The earlier move that holds again, now that this one has failed."""
        if not self.last_good:
            return None
        address = self.last_good[0]
        earlier = [url for url in self.earlier if url != address]
        return self._replace(new=address, finished=True, earlier=earlier, last_good=None)

    def is_from(self, config: Path) -> bool:
        """A config that is no longer there may have been moved to this one's place."""
        return self.config == os.path.realpath(config) or not os.path.exists(self.config)


class Moves:
    def __init__(self) -> None:
        self.path = _folder() / "switched.json"
        self._moves = {move.identity: move for move in self._read()}

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves.values())

    def by_place(self, reader: str) -> dict[tuple[str, str], Move]:
        moves = [move for move in self if move.reader == reader]
        return {(move.key, address): move for move in moves for address in move.addresses}

    def save(self, moves: Collection[Move] = (), forget: Iterable[Move] = ()) -> None:
        forgotten = [self._moves.pop(move.identity, None) for move in forget]
        self._moves.update((move.identity, move) for move in moves)
        if moves or any(forgotten):
            stored = {"version": _FORMAT_VERSION, "moves": [move._asdict() for move in self]}
            write_atomically(self.path, json.dumps(stored, indent=1).encode(), 0o600)

    def _read(self) -> list[Move]:
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["version"] > _FORMAT_VERSION:
                raise ConfigError(f"{self.path} is from a newer feedtrim; upgrade")
            return [Move(**move) for move in stored["moves"]]
        except FileNotFoundError:
            return []
        except (ValueError, TypeError, KeyError):
            raise ConfigError(
                f"{self.path}, which holds what --undo restores, is damaged; mend or move it"
            ) from None


@contextmanager
def held_moves(dry_run: bool) -> Iterator[Moves]:
    """One switch at a time."""
    if not dry_run:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with nullcontext() if dry_run else locked(_folder() / "switch-lock"):
        yield Moves()


def _folder() -> Path:
    return user_data_path("feedtrim")
