"""Move a reader's subscriptions back to their sources.

`cut_from` stays in the config, as a reader may go on reading the file until it has been edited.
"""

import os
from collections.abc import Collection, Iterator
from urllib.parse import quote

from feedtrim.config.load import Config
from feedtrim.config.options import reject_unknown
from feedtrim.markup.urls import PUNCTUATION
from feedtrim.subscribe.addresses import output_addresses, same_feed, source_address
from feedtrim.subscribe.moves import Move, Moves
from feedtrim.subscribe.readers import Reader
from feedtrim.subscribe.switch import Result


def undo(
    config: Config, reader: Reader, moves: Moves, names: Collection[str], dry_run: bool
) -> Iterator[Result]:
    maybe_removed = [move.feed for move in moves if move.is_from(config.path)]
    reject_unknown(names, [*(feed.name for feed in config.feeds), *maybe_removed], "feed")
    made = [move for move in _made(config, reader, moves) if not names or move.feed in names]
    if dry_run or not made:
        yield from map(_moved_back, made)
        return
    restored = []
    for move, problem in reader.move_back(made):
        if problem:
            yield Result(move.feed, "failed", problem)
        else:
            restored.append(move)
            yield _moved_back(move)
    moves.save(forget=restored)


def _moved_back(move: Move) -> Result:
    return Result(move.feed, "moved", "", move.addresses[1:], move.old)


def _made(config: Config, reader: Reader, moves: Moves) -> Iterator[Move]:
    known, outputs = moves.by_place(reader.name), output_addresses(config)
    feeds = {
        same_feed(outputs[feed.name]): feed
        for feed in config.feeds
        if feed.name in outputs and not feed.merged
    }
    path = os.path.realpath(config.path)
    for key, address, settings, _ in reader.subscriptions():
        feed = feeds.get(same_feed(address))
        if move := known.get((key, address)):
            if feed or move.is_from(config.path):
                yield move
        elif feed:  # moved by hand, so only its address is to be restored
            source = quote(source_address(feed.sources[0]), PUNCTUATION)
            yield Move(reader.name, key, source, address, settings, path, feed.name)
