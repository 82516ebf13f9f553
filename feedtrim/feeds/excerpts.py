"""Each entry's excerpt, its link to the rest, and its thumbnail."""

import json
import re
import zlib
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from feedtrim import __version__
from feedtrim.config.options import FeedOptions
from feedtrim.feeds.extensions import has_fuller_text, has_video
from feedtrim.feeds.memory import digest
from feedtrim.feeds.model import Entry
from feedtrim.feeds.neighbours import Neighbourhood, addresses_of, article_of
from feedtrim.markup.ending import SHORTEST
from feedtrim.markup.excerpt import Cut, cut, rest_of, visible_text, whole, without
from feedtrim.markup.plan import Reason
from feedtrim.markup.post import Body, Post
from feedtrim.markup.sentences import breaks_off
from feedtrim.markup.thumbnail import thumbnail
from feedtrim.markup.titles import is_title
from feedtrim.markup.units import reading_minutes, weigh
from feedtrim.markup.urls import link_url
from feedtrim.text import lazy_re, xml_safe

_MEDIA = lazy_re(r"<(?:img|audio|video|iframe|embed|object|svg)\b", re.IGNORECASE)


class EntryExcerpt(NamedTuple):
    html: str  # sanitised, with the read-more link
    thumbnail: str  # a picture from the part that was cut, if the excerpt has none
    truncated: bool
    words_before: int
    words_after: int
    must_stay_whole: bool  # as nothing leads to the rest


class Excerpts(NamedTuple):
    each: list[EntryExcerpt]
    memory: bytes  # hand it back, and an unchanged entry keeps its excerpt


class Explained(NamedTuple):
    excerpt: EntryExcerpt
    rest: str  # sanitised
    reason: str
    furniture: tuple[str, ...]
    pictures: int  # left out before the cut
    embeds: int
    words_before: int
    words_after: int


def cut_entries(
    chosen: Sequence[Entry],
    options: FeedOptions,
    neighbours: Sequence[Entry] = (),
    memory: bytes | None = None,
) -> Excerpts:
    """`neighbours` are all of the feed's entries, the chosen ones among them.

    With no `memory`, not even an empty one, none is made.
    """
    around = Neighbourhood(neighbours or chosen)
    if memory is None:
        return Excerpts([_excerpt(entry, options, around)[0] for entry in chosen], b"")
    known, rules = _recalled(memory), _rules(options)
    keys = [_key(entry, rules) for entry in chosen]
    each = [
        known.get(key) or _excerpt(entry, options, around)[0]
        for key, entry in zip(keys, chosen, strict=True)
    ]
    return Excerpts(each, zlib.compress(json.dumps(dict(zip(keys, each, strict=True))).encode(), 1))


def explain(
    chosen: Sequence[Entry], options: FeedOptions, neighbours: Sequence[Entry] = ()
) -> list[Explained]:
    around, found = Neighbourhood(neighbours or chosen), []
    for entry in chosen:
        excerpt, result, of_summary = _excerpt(entry, options, around)
        gallery, plan = result.walker.gallery, result.plan
        pictures, embeds = gallery.pictures_dropped, gallery.embeds_dropped
        article = without(options.remove, article_of(entry))
        if of_summary:
            reason, rest = Reason.SUMMARY, whole(article, options, _post(entry, around)).html
        else:
            is_whole = plan.reason is Reason.WHOLE
            reason, rest = (
                Reason.FURNITURE if is_whole and pictures else plan.reason,
                rest_of(result),
            )
        found.append(
            Explained(
                excerpt=excerpt,
                rest=rest,
                reason=reason.value,
                furniture=tuple(" ".join(line.text.split()) for line in plan.left_out),
                pictures=pictures,
                embeds=embeds,
                words_before=round(weigh(visible_text(article))),
                words_after=round(weigh(visible_text(result.html))),
            )
        )
    return found


def _rules(options: FeedOptions) -> str:
    markup = (options.limit, options.ellipsis, options.max_images, options.remove, options.plain)
    return str((__version__, markup, options.read_more, options.prefer))


def _key(entry: Entry, rules: str) -> str:
    addresses = (entry.base or "", *addresses_of(entry))
    article = article_of(entry)
    is_teaser = str(has_fuller_text(entry.extensions, article))
    return digest("\0".join((rules, entry.title, *addresses, entry.summary, article, is_teaser)))


def _recalled(memory: bytes) -> dict[str, EntryExcerpt]:
    try:
        return {key: EntryExcerpt(*row) for key, row in json.loads(zlib.decompress(memory)).items()}
    except (zlib.error, ValueError, TypeError):
        return {}


def _post(entry: Entry, around: Neighbourhood) -> Post:
    authors = [author.name for author in entry.authors if author.name]
    page = around.page_of(entry)
    is_video = not (entry.content or entry.summary) and has_video(entry.extensions)
    return Post(entry.base, page, entry.title, around.of(entry), authors, entry.date, is_video)


def _excerpt(
    entry: Entry, options: FeedOptions, around: Neighbourhood
) -> tuple[EntryExcerpt, Cut, bool]:
    """Also the cut that made it, and whether that was a cut of the summary."""
    body, post = around.body(entry), _post(entry, around)
    article, before = without(options.remove, body.html), body.words
    has_page = bool(link_url(post.page_url, None))
    must_stay_whole = bool(options.read_more) and not has_page
    if entry.content and entry.summary and (must_stay_whole or not before):
        article = _with_summary(article, without(options.remove, entry.summary), entry.title)
    if must_stay_whole:
        result, start = whole(article, options, post._replace(title="")), article
    else:
        result, start = _best_start(entry, article, options, post, around.has_own_summary(entry))
    of_summary = start is not article and _adds_to(article, start)
    is_teaser = has_fuller_text(entry.extensions, body.html)
    truncated = (result.truncated or of_summary or is_teaser) and not must_stay_whole
    html, picture = result.html, ""
    if truncated and options.read_more and result.plan.reason is not Reason.OWN_LINK:
        html += _read_more(post.page_url, options.read_more, article)
    if truncated and options.max_images and not result.walker.gallery.shows_picture(result.html):
        picture = xml_safe(thumbnail(article, post))
    words = (before, Body(result.html).words if result.plan.is_cut or of_summary else before)
    return EntryExcerpt(html, picture, truncated, *words, must_stay_whole), result, of_summary


def _with_summary(article: str, summary: str, title: str) -> str:
    """For an article that has no words, or no page where the summary could be read."""
    said, own = (Body(html).letters.casefold() for html in (summary, article))
    is_quoted = said[:20] in own or said[len(said) // 2 :][:20] in own
    if (is_quoted and len(said) < 2 * len(own)) or said in ("", "".join(title.split()).casefold()):
        return article
    text = f"<div>{without(('img',), summary) if _MEDIA.search(article) else summary}</div>"
    return text + article if own else article + text


def _best_start(
    entry: Entry, article: str, options: FeedOptions, post: Post, has_own_summary: bool
) -> tuple[Cut, str]:
    """The cut of the article or of the author's summary, and which of the two it is of."""
    if not (entry.content and entry.summary):
        return _cut(article, options, post), article
    summary = without(options.remove, entry.summary)
    first, second = (summary, article) if options.prefer == "summary" else (article, summary)
    result = _cut(first, options, post)
    if result.html and result.plan.is_prose and not _opens_with_furniture(result, options):
        return result, first
    other = _cut(second, options, post)
    if not result.html:
        return other._replace(truncated=other.truncated or result.truncated), second
    opening = "".join(result.walker.draft.text().split())[:20]
    source = Body(second)
    says_more = Body(other.html).words > 5 and not is_title(source.text, entry.title)
    is_made_from_it = opening in source.letters or breaks_off(source.text)
    is_better = has_own_summary and says_more and not is_made_from_it
    return (other, second) if is_better else (result, first)


def _cut(html: str, options: FeedOptions, post: Post) -> Cut:
    result = cut(html, options, post)
    if html and not result.html:  # perhaps the title is all that it says
        return cut(html, options, post._replace(title=""))
    return result


def _opens_with_furniture(result: Cut, options: FeedOptions) -> bool:
    words, reached = 0.0, 0
    for line in result.plan.left_out:
        if result.walker.draft.runs_between(reached, line.start):
            break
        words, reached = words + line.words, line.end
    return result.plan.is_cut and words >= SHORTEST * options.limit[1]


def _adds_to(article: str, summary: str) -> bool:
    if len(_MEDIA.findall(article)) > len(_MEDIA.findall(summary)):
        return True
    return article != summary and visible_text(article).split() != visible_text(summary).split()


def _read_more(link: str, label: str, article: str) -> str:
    if "{minutes}" in label:
        label = label.replace("{minutes}", str(reading_minutes(visible_text(article))))
    return f'<p><a href="{escape(link)}">{escape(xml_safe(label), quote=False)}</a></p>'
