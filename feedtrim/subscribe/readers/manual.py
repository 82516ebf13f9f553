"""Any other reader: the user makes the edits, from a list that the command prints."""

import os
from collections.abc import Iterator, Mapping, Sequence

from feedtrim.config.load import Config
from feedtrim.subscribe.addresses import output_addresses, source_address
from feedtrim.subscribe.moves import Move, Moves
from feedtrim.subscribe.readers import Subscription


class Manual:
    """Taken to subscribe to every feed: at its source, until a move has been printed."""

    name = "manual"
    arguments: Sequence[str] = ()

    def __init__(self, config: Config, undoing: bool) -> None:
        self._config = config
        self._undoing = undoing

    def subscriptions(self) -> list[Subscription]:
        key = os.path.realpath(self._config.path)
        printed = {
            move.feed: move
            for move in Moves()
            if move.reader == self.name and move.finished and move.is_from(self._config.path)
        }
        if self._undoing:
            return list(self._at_outputs(key, printed))
        return list(self._at_sources(key, printed))

    def _at_sources(self, key: str, printed: Mapping[str, Move]) -> Iterator[Subscription]:
        for feed in self._config.feeds:
            source, move = source_address(feed.sources[0]), printed.get(feed.name)
            # Without cut_from, the list was for a config that has since been started afresh.
            if move and move.old == source and feed.options.cut_from:
                yield Subscription(move.key, move.new, {})
            else:
                yield Subscription(key, source, {})

    def _at_outputs(self, key: str, printed: Mapping[str, Move]) -> Iterator[Subscription]:
        """The list for an undo can be asked for again, after its moves are forgotten."""
        yield from (Subscription(move.key, move.new, {}) for move in printed.values())
        switched = {feed.name for feed in self._config.feeds if feed.options.cut_from}
        for name, address in output_addresses(self._config).items():
            if name not in printed and (name in switched or not (switched or printed)):
                yield Subscription(key, address, {})

    def move(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        return ((move, None) for move in moves)

    def move_back(self, moves: Sequence[Move]) -> Iterator[tuple[Move, str | None]]:
        return self.move(moves)
