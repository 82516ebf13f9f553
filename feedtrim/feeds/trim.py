"""The pipeline from read to write. The job, the commands and the Python API all end up here."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import NamedTuple

from feedtrim.errors import OptionError
from feedtrim.feeds import extensions
from feedtrim.feeds.identity import complete_for_atom, derived_id, with_ids
from feedtrim.feeds.merge import merge
from feedtrim.feeds.model import Entry, Feed, Format, Person
from feedtrim.feeds.read import read
from feedtrim.feeds.select import select
from feedtrim.feeds.write import write
from feedtrim.markup.excerpt import cut, visible_text, without
from feedtrim.markup.media import first_picture
from feedtrim.markup.units import reading_minutes
from feedtrim.markup.urls import scheme_of
from feedtrim.markup.walker import Post
from feedtrim.options import FeedOptions
from feedtrim.secrets import Secrets
from feedtrim.text import xml_safe
from feedtrim.values import is_web_address

_MEDIA = re.compile(r"<(?:img|audio|video|iframe|embed|object|svg)\b", re.IGNORECASE)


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
        if address is not None and not (isinstance(address, str) and is_web_address(address)):
            raise OptionError(f"{name} must be a whole http:// or https:// address")
    if not isinstance(content_type, str | None) or not isinstance(now, int | float | None):
        raise OptionError("content_type must be str, and now a Unix time")
    secrets = Secrets([source_url] if source_url else [])
    setting = Setting(time.time() if now is None else now, secrets, self_url)
    return trim([read(bytes(data), content_type, source_url)], parsed, setting).data


def trim(feeds: Sequence[Feed], options: FeedOptions, setting: Setting) -> Trimmed:
    feed = merge(feeds, setting.merged_as, setting.previous) if setting.merged_as else feeds[0]
    format: Format = feed.format
    if options.format != "same":
        format = "rss" if options.format == "rss" else "atom"
    if format == "atom":
        feed = replace(feed, entries=with_ids(feed.entries))
    entries = select(feed, options, setting.now)
    feed = replace(
        feed,
        # A feed's id is no entry's identity, so even a doubtful token can go from it.
        id=derived_id(feed.id) if feed.id and setting.secrets.holds_token(feed.id) else feed.id,
        title=xml_safe(options.title or feed.title),
        entries=tuple(trim_entry(entry, options) for entry in entries),
        authors=_disarmed_people(feed.authors, "", options),
        extensions=extensions.disarmed(feed.extensions),
        rss_only=extensions.disarmed(feed.rss_only),
    )
    if setting.merged_as and setting.self_url:
        feed = replace(feed, link=setting.self_url.rpartition("/")[0] + "/")
    first_seen: dict[str, float] = {}
    if format == "atom":
        feed, first_seen = complete_for_atom(feed, setting.first_seen, setting.now)
    oldest = min((entry.date.timestamp() for entry in entries if entry.date), default=None)
    return Trimmed(
        setting.secrets.scrub(write(feed, format, setting.self_url).decode()).encode(),
        setting.secrets.scrub(feed.title),
        first_seen,
        oldest + options.max_age if options.max_age and oldest is not None else None,
    )


def article_of(entry: Entry) -> str:
    return entry.content or entry.summary or extensions.stand_in_body(entry.extensions)


def trim_entry(entry: Entry, options: FeedOptions) -> Entry:
    if entry.is_excerpt:
        return entry
    article = start = without(options.remove, article_of(entry))
    page = entry.link or entry.unlinked_page
    post = Post(entry.base, page, entry.title)
    from_summary = options.prefer == "summary" and entry.content and entry.summary
    if from_summary:
        start = without(options.remove, entry.summary)
    result = cut(start, options, post)
    if start and not result.html:  # perhaps the title is all that it says
        result = cut(start, options, post._replace(title=""))
    if not result.html and entry.content and entry.summary:  # one of the two shows nothing
        start = article if from_summary else without(options.remove, entry.summary)
        truncated, result = result.truncated, cut(start, options, post)
        result = replace(result, truncated=truncated or result.truncated)
    truncated = result.truncated or (start is not article and _adds_to(article, start))

    html = result.html
    if truncated and options.read_more and scheme_of(page) in ("http", "https"):
        html += _read_more(page, options.read_more, article)
    carried = extensions.cleaned(entry.extensions, article, options)
    if truncated and options.max_images and not extensions.has_thumbnail(carried):
        picture = not first_picture(result.html, None) and first_picture(article, entry.base)
        carried += (extensions.thumbnail(xml_safe(picture)),) if picture else ()
    source = entry.source
    return replace(
        entry,
        content="",
        summary=html,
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


def _adds_to(article: str, summary: str) -> bool:
    if len(_MEDIA.findall(article)) > len(_MEDIA.findall(summary)):
        return True
    return article != summary and visible_text(article).split() != visible_text(summary).split()


def _read_more(link: str, label: str, article: str) -> str:
    if "{minutes}" in label:
        label = label.replace("{minutes}", str(reading_minutes(visible_text(article))))
    return f'<p><a href="{escape(link)}">{escape(xml_safe(label), quote=False)}</a></p>'
