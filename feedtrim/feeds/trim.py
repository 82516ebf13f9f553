"""The pipeline from read to write. The job, the commands and the Python API all end up here."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import OptionError
from feedtrim.feeds import extensions
from feedtrim.feeds.excerpts import EntryExcerpt, article_of, excerpts
from feedtrim.feeds.identity import complete_for_atom, derived_id, with_ids
from feedtrim.feeds.merge import merge
from feedtrim.feeds.model import Entry, Feed, Format, Person
from feedtrim.feeds.privacy import Secrets, secrets_of
from feedtrim.feeds.read import read
from feedtrim.feeds.select import select
from feedtrim.feeds.write import write
from feedtrim.text import is_web_address, xml_safe


@dataclass(frozen=True)
class Setting:
    """All that the pipeline may know of the world outside."""

    now: float
    secrets: Secrets = field(default_factory=lambda: Secrets(()))
    self_url: str | None = None
    first_seen: Mapping[str, float] | None = None
    merged_as: str | None = None  # the name of a feed that is made of several
    previous: Feed | None = None  # and its last output


class Trimmed(NamedTuple):
    data: bytes
    title: str
    first_seen: dict[str, float]
    expires: float | None  # when `max_age` would next drop an entry


def trim_feed(
    data: bytes,
    *,
    source_url: str | None = None,
    content_type: str | None = None,
    self_url: str | None = None,
    now: float | None = None,
    **options: object,
) -> bytes:
    """An RSS, Atom or JSON feed as a feed of excerpts, in UTF-8.

    `source_url` resolves relative links, and its secrets are kept out of the result. `now`, a
    Unix time, matters only to `max_age`. Raises OptionError or FeedError.
    """
    parsed = FeedOptions.parse(options)
    if not isinstance(data, bytes | bytearray):
        raise OptionError("the feed must be bytes, as it was downloaded or stored")
    for name, address in (("source_url", source_url), ("self_url", self_url)):
        if address is not None and not (isinstance(address, str) and can_be_requested(address)):
            raise OptionError(f"{name} must be a whole http:// or https:// address")
    if not isinstance(content_type, str | None) or not isinstance(now, int | float | None):
        raise OptionError("content_type must be str, and now a Unix time")
    secrets = Secrets([source_url] if source_url else [])
    setting = Setting(time.time() if now is None else now, secrets, self_url)
    return trim([read(bytes(data), content_type, source_url)], parsed, setting).data


def trim(feeds: Sequence[Feed], options: FeedOptions, setting: Setting) -> Trimmed:
    whole, chosen = choose(feeds, options, setting)
    feed, format = shorten(whole, chosen, options, setting), _format(whole, options)
    first_seen: dict[str, float] = {}
    if format == "atom":
        feed, first_seen = complete_for_atom(feed, setting.first_seen, setting.now)
    oldest = min((entry.date.timestamp() for entry in chosen if entry.date), default=None)
    return Trimmed(
        setting.secrets.scrub(write(feed, format, setting.self_url).decode()).encode(),
        setting.secrets.scrub(feed.title),
        first_seen,
        oldest + options.max_age if options.max_age and oldest is not None else None,
    )


def choose(
    feeds: Sequence[Feed], options: FeedOptions, setting: Setting
) -> tuple[Feed, list[Entry]]:
    """The sources as one feed, and those of its entries that pass the filters."""
    feed = merge(feeds, setting.merged_as, setting.previous) if setting.merged_as else feeds[0]
    if _format(feed, options) == "atom":
        feed = replace(feed, entries=with_ids(feed.entries))
    return feed, select(feed, options, setting.now)


def shorten(feed: Feed, chosen: Sequence[Entry], options: FeedOptions, setting: Setting) -> Feed:
    """The feed as it will be published, with each chosen entry's excerpt as its `summary`."""
    pairs = zip(chosen, excerpts(chosen, options), strict=True)
    home = setting.merged_as and setting.self_url and setting.self_url.rpartition("/")[0] + "/"
    return replace(
        feed,
        # A feed's id is no entry's identity, so even a doubtful token can go from it.
        id=derived_id(feed.id) if feed.id and setting.secrets.holds_token(feed.id) else feed.id,
        title=xml_safe(options.title or feed.title),
        link=home or feed.link,
        entries=tuple(_shortened(entry, excerpt, options) for entry, excerpt in pairs),
        authors=_disarmed_people(feed.authors, "", options),
        extensions=extensions.disarmed(feed.extensions),
        rss_only=extensions.disarmed(feed.rss_only),
    )


def _format(feed: Feed, options: FeedOptions) -> Format:
    chosen = feed.format if options.format == "same" else options.format
    return "rss" if chosen == "rss" else "atom"


def _shortened(entry: Entry, excerpt: EntryExcerpt, options: FeedOptions) -> Entry:
    if entry.is_excerpt:
        return entry
    article, source = article_of(entry), entry.source
    carried = extensions.cleaned(entry.extensions, article, options)
    if excerpt.thumbnail and not extensions.has_thumbnail(carried):
        carried += (extensions.thumbnail(excerpt.thumbnail),)
    return replace(
        entry,
        content="",
        summary=excerpt.html,
        authors=_disarmed_people(entry.authors, article, options),
        extensions=carried,
        rss_only=extensions.disarmed(entry.rss_only),
        source=source and source._replace(details=extensions.disarmed(source.details)),
    )


def _disarmed_people(
    people: tuple[Person, ...], article: str, options: FeedOptions
) -> tuple[Person, ...]:
    return tuple(
        person._replace(extensions=extensions.cleaned(person.extensions, article, options))
        if person.extensions
        else person
        for person in people
    )


def setting_for(feed: FeedConfig, fetched_from: Iterable[str | None], now: float) -> Setting:
    """`fetched_from` holds the addresses that the sources redirected to."""
    urls = [url for url in (*feed.sources, *fetched_from) if url and is_web_address(url)]
    secrets = secrets_of(urls, feed.fetch, feed.variables if urls else ())
    return Setting(now, secrets, merged_as=feed.name if feed.merged else None)
