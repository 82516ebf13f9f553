"""Each entry's excerpt, its link to the rest, and its thumbnail."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import NamedTuple

from feedtrim.config.options import FeedOptions
from feedtrim.feeds import extensions
from feedtrim.feeds.model import Entry
from feedtrim.markup.excerpt import Excerpt, cut, visible_text, without
from feedtrim.markup.media import first_picture
from feedtrim.markup.units import reading_minutes
from feedtrim.markup.walker import Post
from feedtrim.text import is_web_address, xml_safe

_MEDIA = re.compile(r"<(?:img|audio|video|iframe|embed|object|svg)\b", re.IGNORECASE)


class EntryExcerpt(NamedTuple):
    html: str  # sanitised, with the read-more link
    thumbnail: str  # a picture from the part that was cut, if the excerpt has none
    truncated: bool


def excerpts(entries: Sequence[Entry], options: FeedOptions) -> list[EntryExcerpt]:
    return [_entry_excerpt(entry, options) for entry in entries]


def article_of(entry: Entry) -> str:
    return entry.content or entry.summary or extensions.stand_in_body(entry.extensions)


def _entry_excerpt(entry: Entry, options: FeedOptions) -> EntryExcerpt:
    article = without(options.remove, article_of(entry))
    page = entry.link or entry.unlinked_page
    result = _first_that_shows(entry, article, options, Post(entry.base, page, entry.title))
    if not result.truncated:
        return EntryExcerpt(result.html, "", False)
    has_link = options.read_more and is_web_address(page)
    link = _read_more(page, options.read_more, article) if has_link else ""
    wants_picture = options.max_images and not first_picture(result.html, None)
    picture = first_picture(article, entry.base) if wants_picture else None
    return EntryExcerpt(result.html + link, xml_safe(picture or ""), True)


def _first_that_shows(entry: Entry, article: str, options: FeedOptions, post: Post) -> Excerpt:
    starts = [article]
    if entry.content and entry.summary:
        starts.insert(options.prefer != "summary", without(options.remove, entry.summary))
    truncated = False
    for start in starts:
        result = cut(start, options, post)
        if not result.html:  # perhaps the title is all that it says
            result = cut(start, options, post._replace(title=""))
        truncated |= result.truncated
        if result.html:
            break
    return replace(result, truncated=truncated or _adds_to(article, start))


def _adds_to(article: str, summary: str) -> bool:
    if len(_MEDIA.findall(article)) > len(_MEDIA.findall(summary)):
        return True
    return article != summary and visible_text(article).split() != visible_text(summary).split()


def _read_more(link: str, label: str, article: str) -> str:
    if "{minutes}" in label:
        label = label.replace("{minutes}", str(reading_minutes(visible_text(article))))
    return f'<p><a href="{escape(link)}">{escape(xml_safe(label), quote=False)}</a></p>'
