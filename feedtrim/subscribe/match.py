"""Which of a reader's subscriptions is which feed, and which should stay where they are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from feedtrim.config.load import FeedConfig
from feedtrim.markup.urls import without_userinfo
from feedtrim.subscribe.addresses import same_feed
from feedtrim.subscribe.moves import Move
from feedtrim.subscribe.readers import Subscription

_MOST_KEPT_BY_A_USEFUL_CUT = 0.75


class Match(NamedTuple):
    feed: FeedConfig
    subscription: Subscription | None
    earlier: Move | None = None  # if the subscription is at an address that `switch` gave it
    obstacle: str | None = None


def match(
    feeds: Sequence[FeedConfig],
    subscriptions: Sequence[Subscription],
    outputs: Mapping[str, str],
    moves: Mapping[tuple[str, str], Move],
) -> Iterator[Match]:
    """One for each feed. `outputs` are the feeds' new addresses, and `moves` as in `by_place`."""
    earlier: dict[tuple[str, str], Move] = {}
    by_source: dict[str, list[tuple[str, Subscription]]] = defaultdict(list)
    for each in subscriptions:
        if (move := moves.get(each.place)) and each.address != move.old:
            earlier[each.place] = move
        source = same_feed(move.old if move else each.address)
        by_source[without_userinfo(source)].append((source, each))

    by_address = {same_feed(each.address): each for each in subscriptions}
    moved = {name: by_address.get(same_feed(address)) for name, address in outputs.items()}
    chosen = [(feed, moved.get(feed.name) or _at_source(feed, by_source)) for feed in feeds]
    claims = Counter(found.place for feed, found in chosen if found and not feed.merged)
    for feed, found in chosen:
        obstacle = None
        if not found:
            obstacle = "the reader has no subscription to its url"
        elif feed.merged and not moved.get(feed.name):
            obstacle = "a merge is a new feed, so subscribe to it yourself"
        elif claims[found.place] > 1 and not moved.get(feed.name):
            obstacle = "another feed has the same url; choose one with --feed"
        yield Match(feed, found, earlier.get(found.place) if found else None, obstacle)


def _at_source(
    feed: FeedConfig, by_source: Mapping[str, Sequence[tuple[str, Subscription]]]
) -> Subscription | None:
    """A reader may keep the login apart from the address, and so may the config."""
    for source in map(same_feed, feed.sources):
        bare = without_userinfo(source)
        exact_first = sorted(by_source.get(bare, ()), key=lambda pair: pair[0] != source)
        for theirs, found in exact_first:
            if theirs in (source, bare) or source == bare:
                return found
    return None


def is_hardly_shortened(words_before: int, words_after: int) -> bool:
    return words_after >= words_before * _MOST_KEPT_BY_A_USEFUL_CUT
