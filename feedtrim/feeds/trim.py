"""The pipeline from read to write. The job, the commands and the Python API all end up here."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import FeedError, OptionError, PrivateQuestion
from feedtrim.feeds.assemble import Chosen, assemble
from feedtrim.feeds.cut_from import Held, held_by_readers
from feedtrim.feeds.excerpts import cut_entries
from feedtrim.feeds.identity import complete_for_atom, with_ids
from feedtrim.feeds.ledger import Ledger, mark
from feedtrim.feeds.memory import Memory
from feedtrim.feeds.merge import WHOLE, Part, has_an_entry_of, merge, parts_of
from feedtrim.feeds.model import Entry, Feed, Format, replace
from feedtrim.feeds.own_address import OwnAddresses
from feedtrim.feeds.read import Opened, open_feed
from feedtrim.feeds.read.xml_feed import XmlFeed
from feedtrim.feeds.secrets import Secrets
from feedtrim.feeds.select import select
from feedtrim.feeds.shorten import shorten
from feedtrim.feeds.whole import as_it_came
from feedtrim.feeds.write import Writer
from feedtrim.markup.urls import without_userinfo
from feedtrim.text import is_web_address

_QUESTION = (
    "the result would show a password, or a part of the feed's address that could be a token; "
    "set private = true (--private) if the feed is for you alone, "
    "or private = false (--no-private) if anyone may see it"
)


@dataclass(frozen=True)
class Setting:
    """All that the pipeline may know of the world outside."""

    now: float
    own: OwnAddresses = field(default_factory=OwnAddresses)
    secrets: Secrets = field(default_factory=Secrets)
    self_url: str | None = None
    # Only the job has these three, which it keeps from its last run.
    first_seen: Mapping[str, float] | None = None
    memory: bytes | None = None
    last_output: bytes = b""
    merged_as: str | None = None  # the name of a feed that is made of several
    present: tuple[str, ...] = ()  # the marks of its sources that were read
    missing: tuple[str, ...] = ()  # and of those that could not be

    @classmethod
    def of(
        cls,
        feed: FeedConfig,
        read_from: Mapping[int, str | None],
        now: float,
        via: Iterable[str] = (),
    ) -> "Setting":
        """`read_from` has the position of each source that was read, and where it redirected to."""
        every = (*feed.sources, *read_from.values(), *via)
        urls = [url for url in every if url and is_web_address(url)]
        marks = [mark(without_userinfo(source), 6) for source in feed.sources]
        return cls(
            now,
            OwnAddresses(urls),
            Secrets(urls, feed.fetch, feed.variables) if urls else Secrets(),
            merged_as=feed.name if feed.merged else None,
            present=tuple(marks[position] for position in read_from),
            missing=tuple(each for position, each in enumerate(marks) if position not in read_from),
        )

    @property
    def has_lost_a_source(self) -> bool:
        """Whether a merge's last output holds entries from a source that it no longer lists."""
        held = {each.removesuffix(WHOLE) for each in Ledger.of(self.last_output).sources}
        return bool(self.merged_as and held.difference(self.present, self.missing))


class Trimmed(NamedTuple):
    data: bytes
    title: str
    first_seen: dict[str, float]
    expires: float | None  # when `max_age` would next drop an entry
    feed: Feed  # for pages: each `summary` is a sanitised excerpt, whatever `cut_from` says
    entries: int
    words_before: int  # of the typical entry
    words_after: int
    memory: bytes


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

    `source_url` resolves relative links, and links to it are dropped. `now`, a Unix time, matters
    only to `max_age`. Raises OptionError or FeedError, the latter also if the result would show
    what could be a token in `source_url` and `private` is unset.
    """
    parsed = FeedOptions.parse(options)
    if not isinstance(data, bytes | bytearray):
        raise OptionError("the feed must be bytes, as it was downloaded or stored")
    for name, address in (("source_url", source_url), ("self_url", self_url)):
        if address is not None and not (isinstance(address, str) and can_be_requested(address)):
            raise OptionError(f"{name} must be a whole http:// or https:// address")
    if not isinstance(content_type, str | None) or not isinstance(now, int | float | None):
        raise OptionError("content_type must be str, and now a Unix time")
    urls = [source_url] if source_url else []
    setting = Setting(
        time.time() if now is None else now, OwnAddresses(urls), Secrets(urls), self_url
    )
    return trim([open_feed(bytes(data), content_type, source_url)], parsed, setting).data


def trim(opened: Sequence[Opened], options: FeedOptions, setting: Setting) -> Trimmed:
    memory = None if setting.memory is None else Memory(setting.memory, setting.last_output)
    feeds = read_enough(opened, options, setting, memory)
    gathered, origins = _gather(feeds, setting)
    held = _held(gathered, options, setting)
    source, format = _identified(gathered, options), _format(gathered, options)
    chosen = select(source, options, setting.now)
    position = {id(entry): number for number, entry in enumerate(source.entries)}
    marks = [held.marks[position[id(entry)]] for entry in chosen]
    parts = [origins[position[id(entry)]] for entry in chosen]

    neighbours = [entry for entry in source.entries if not entry.is_excerpt]
    fresh = [entry for entry in chosen if not entry.is_excerpt]
    cuts, excerpts = cut_entries(fresh, options, neighbours, memory.excerpts if memory else None)
    remaining = iter(cuts)
    cut_of_each = [None if entry.is_excerpt else next(remaining) for entry in chosen]
    shown = shorten(source, chosen, cut_of_each, options, setting.own)
    both = zip(marks, chosen, shown.entries, strict=True)
    feed = replace(shown, entries=tuple(as_it_came(e) if own else short for own, e, short in both))
    first_seen: dict[str, float] = {}
    if format == "atom":
        feed, first_seen = complete_for_atom(feed, setting.first_seen, setting.now)
    writer = Writer(feed, format, setting.self_url)
    entries = list(map(Chosen, feed.entries, chosen, cut_of_each))
    (head, pieces, tail), keys = assemble(writer, entries, options, setting.own, memory)
    data = b"".join((head, *pieces, tail))
    if options.private is None and setting.secrets:
        # The user chose the self link, and may have named the feed after its source's file.
        written = data.decode().replace(f'"{setting.self_url}"', "", 1)
        text = "\n".join((written, *_shown_on_pages(shown)))
        _ask_if_secret(text, feeds, setting, chosen)
    if setting.first_seen is not None:
        ledger = _ledger(held, marks, parts if setting.merged_as else ()).comment()
        data, tail = data + ledger, tail + ledger

    oldest = min((entry.date.timestamp() for entry in chosen if entry.date), default=None)
    return Trimmed(
        data=data,
        title=feed.title,
        first_seen=first_seen | held.first_seen,
        expires=oldest + options.max_age if options.max_age and oldest is not None else None,
        feed=shown,
        entries=len(chosen),
        words_before=_median(cut.words_before for cut in cuts),
        words_after=_median(cut.words_after for cut in cuts),
        memory=memory.packed(excerpts, keys, [*pieces, tail]) if memory else b"",
    )


def read_enough(
    opened: Sequence[Opened], options: FeedOptions, setting: Setting, memory: Memory | None = None
) -> list[Feed]:
    """The sources, with only an outline of each entry that is too old to be chosen."""
    since = _oldest_chosen(opened, options, setting)
    return [feed.read(since, memory) if isinstance(feed, XmlFeed) else feed for feed in opened]


def _oldest_chosen(
    opened: Sequence[Opened], options: FeedOptions, setting: Setting
) -> datetime | None:
    """None if that cannot be told from outlines, or if no entry is likely to be dropped."""
    too_many = options.max_entries and options.max_entries < sum(len(f.entries) for f in opened)
    if options.include or options.exclude or not (too_many or options.max_age):
        return None
    outlines = [feed.outline() for feed in opened]
    # Entries that a missing source left in the last output can only push more of these out.
    merged = _gather(outlines, replace(setting, last_output=b""))[0]
    dates = (entry.date for entry in select(merged, options, setting.now))
    return min(filter(None, dates), default=datetime.max.replace(tzinfo=UTC))


def choose(
    feeds: Sequence[Feed], options: FeedOptions, setting: Setting
) -> tuple[Feed, list[Entry]]:
    """The sources as one feed, and those of its entries that pass the filters."""
    feed = _identified(_gather(feeds, setting)[0], options)
    return feed, select(feed, options, setting.now)


def vetted(page: str, feeds: Sequence[Feed], options: FeedOptions, setting: Setting) -> str:
    """A page about the feeds, held to the same rules as their output."""
    page = setting.own.unlinked(page)
    if options.private is None:
        _ask_if_secret(page, feeds, setting)
    return page


def _gather(feeds: Sequence[Feed], setting: Setting) -> tuple[Feed, list[Part]]:
    """The sources as one feed, and where each of its entries came from."""
    feeds = [setting.own.dropped_from(feed) for feed in feeds]
    if not setting.merged_as:
        return feeds[0], [Part("", feeds[0])] * len(feeds[0].entries)
    last: list[Part] = []
    with suppress(FeedError):  # there is none, or it was damaged since we wrote it
        output, sources = _last_output(setting), Ledger.of(setting.last_output).sources
        if setting.missing and not sources and not has_an_entry_of(output, feeds):
            # It was no merge then, and its one source is among the missing.
            sources = (setting.missing[0] + WHOLE,) * len(output.entries)
        last = parts_of(output, sources)
    parts = [Part(*pair) for pair in zip(setting.present, feeds, strict=True)]
    parts += [part for part in last if part.source in setting.missing]
    feed, origins = merge(parts, setting.merged_as, last)
    home = setting.self_url.rpartition("/")[0] + "/" if setting.self_url else ""
    return replace(feed, link=home), origins


def _last_output(setting: Setting) -> Feed:
    """A merge needs only its ids and their sites, unless it must stand in for a missing source."""
    opened = open_feed(setting.last_output)
    if setting.missing or not all(is_web_address(entry.link) for entry in opened.entries):
        return opened.read() if isinstance(opened, XmlFeed) else opened
    return opened.outline()


def _identified(feed: Feed, options: FeedOptions) -> Feed:
    needs_ids = _format(feed, options) == "atom"
    return replace(feed, entries=with_ids(feed.entries)) if needs_ids else feed


def _held(feed: Feed, options: FeedOptions, setting: Setting) -> Held:
    if options.cut_from is None:
        return Held([()] * len(feed.entries), {}, None)
    ledger = Ledger.of(setting.last_output)
    return held_by_readers(feed.entries, options.cut_from, setting.now, setting.first_seen, ledger)


def _ledger(held: Held, marks: Sequence[tuple[str, ...]], parts: Sequence[Part]) -> Ledger:
    sources = (part.source + WHOLE * bool(own) for part, own in zip(parts, marks, strict=False))
    return Ledger(held.cut_from, tuple(each for own in marks for each in own), tuple(sources))


def _ask_if_secret(
    text: str, feeds: Sequence[Feed], setting: Setting, entries: Sequence[Entry] = ()
) -> None:
    # Where a source could not be read, its entries still name its site.
    credited = (e.source.url for e in entries if e.is_excerpt and e.source)
    sites = [
        feed.link for feed in feeds if not feed.link_is_relative and feed.link not in setting.own
    ]
    if setting.secrets.shown_in(text, {*sites, *credited}):
        raise PrivateQuestion(_QUESTION)


def _shown_on_pages(feed: Feed) -> Iterator[str]:
    """What the output may lack: the excerpts of whole entries, and what RSS has no place for."""
    for entry in feed.entries:
        yield from (entry.summary, entry.link, entry.unlinked_page)
        yield from (element.get("url", "") for element in entry.extensions)
    yield from (author.uri for owner in (feed, *feed.entries) for author in owner.authors)


def _median(numbers: Iterable[int]) -> int:
    ordered = sorted(numbers)
    return ordered[len(ordered) // 2] if ordered else 0


def _format(feed: Feed, options: FeedOptions) -> Format:
    chosen = feed.format if options.format == "same" else options.format
    return "rss" if chosen == "rss" else "atom"
