"""What `switch` needs of a feed reader."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from feedtrim.subscribe.moves import Move


class Subscription(NamedTuple):
    key: str
    address: str
    settings: dict[str, Any]  # all that a move changes, bar the address
    risk: str | None = None  # why moving it would lose stored text, whatever the feed holds

    @property
    def place(self) -> tuple[str, str]:
        return self.key, self.address


class Reader(Protocol):
    """Both kinds of move can be repeated. Each yields every move, with its problem or None."""

    name: str
    arguments: Sequence[str]  # those of `switch` that lead to it

    def subscriptions(self) -> list[Subscription]: ...

    def move(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        """A subscription with a problem is left at its last good address, or else its old one."""

    def move_back(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]: ...
