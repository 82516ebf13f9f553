"""Put each entry's excerpt in place of its body."""

from collections.abc import Sequence

from feedtrim.config.options import FeedOptions
from feedtrim.feeds import extensions, side_fields
from feedtrim.feeds.excerpts import EntryExcerpt
from feedtrim.feeds.model import Entry, Feed, replace
from feedtrim.feeds.neighbours import article_of
from feedtrim.feeds.own_address import OwnAddresses
from feedtrim.feeds.whole import is_known_by_body
from feedtrim.text import xml_safe


def shorten(
    feed: Feed,
    chosen: Sequence[Entry],
    cuts: Sequence[EntryExcerpt | None],
    options: FeedOptions,
    own: OwnAddresses,
) -> Feed:
    """The feed with only the chosen entries, and each one's excerpt as its `summary`.

    `cuts` has None for an entry that was read back from our own output. An entry is not fit to be
    written until it has been through `with_side_fields_cut`.
    """
    pairs = zip(chosen, cuts, strict=True)
    entries = (_shortened(entry, cut, options, own) if cut else entry for entry, cut in pairs)
    feed = side_fields.of_feed(feed, options)
    return replace(
        feed,
        title=xml_safe(options.title or feed.title),
        entries=tuple(entries),
        extensions=own.unlinked_within(feed.extensions),
    )


def with_side_fields_cut(
    short: Entry, full: Entry, excerpt: EntryExcerpt, options: FeedOptions, own: OwnAddresses
) -> Entry:
    entry = side_fields.of_entry(short, article_of(full), excerpt, options)
    own.unlinked_within(entry.extensions)
    return entry


def _shortened(
    entry: Entry, excerpt: EntryExcerpt, options: FeedOptions, own: OwnAddresses
) -> Entry:
    carried = side_fields.carried(entry.extensions, not excerpt.must_stay_whole)
    if excerpt.thumbnail and not extensions.has_thumbnail(carried):
        carried += (extensions.thumbnail(excerpt.thumbnail),)
    summary = own.unlinked(excerpt.html)
    asks_for_change = options.remove or options.plain or not options.max_images
    is_unchanged = not (excerpt.truncated or asks_for_change) and summary == excerpt.html
    keeps_body = is_unchanged and is_known_by_body(entry)
    return replace(entry, content="", summary=summary, extensions=carried, keeps_body=keeps_body)
