"""Cut HTML down to an excerpt."""

import sys
from dataclasses import dataclass
from functools import lru_cache
from html import escape

import regex
from turbohtml import parse_fragment

from feedtrim.config.options import ExcerptOptions
from feedtrim.errors import OptionError
from feedtrim.markup import tags
from feedtrim.markup.draft import Draft, Run
from feedtrim.markup.sanitise import sanitise
from feedtrim.markup.sentences import ends_sentence
from feedtrim.markup.stack import Element
from feedtrim.markup.units import Limit, has_text
from feedtrim.markup.walker import Post, Walker
from feedtrim.text import xml_safe

_LONGEST_UNSPLIT = 200
_UNSPLIT = tags.HEADINGS | {"math"}
_SPACES = regex.compile(r"(?r)[\s\u200b\ufeff]*")
_LOOSE_ENDING = regex.compile(r"(?r)(?:[\s\u200b,:;，、：；،؛]|(?<=\s)[-–—/|·•(\[“«]|[「『（])*")
_UNCUT = ExcerptOptions(words=100_000, max_images=1000)
_limit = lru_cache(maxsize=64)(Limit)


@dataclass(frozen=True, slots=True)
class Excerpt:
    html: str
    truncated: bool  # whether the reader is missing any text or media


def excerpt(html: str, *, base_url: str | None = None, **options: object) -> Excerpt:
    """A short, balanced and sanitised start of `html`, with URLs resolved against `base_url`.

    Takes one of `words`, `chars`, `sentences` and `paragraphs`, and `ellipsis`, `max_images`,
    `remove` and `plain`. Raises OptionError for a bad option.
    """
    if not isinstance(html, str) or not isinstance(base_url, str | None):
        raise OptionError("html and base_url must be str")
    try:
        parsed = _parsed(**options)
    except TypeError:  # a list cannot be a cache's key
        parsed = ExcerptOptions.parse(options)
    return cut(without(parsed.remove, html), parsed, Post(base_url))


@lru_cache(maxsize=64, typed=True)
def _parsed(**options: object) -> ExcerptOptions:
    return ExcerptOptions.parse(options)


def cut(html: str, options: ExcerptOptions, post: Post) -> Excerpt:
    """`options.remove` must be applied already."""
    limit = limit_of(options)
    draft = Draft(markup_budget=8000 + 4 * limit.longest)
    pictures = 0 if options.plain else options.max_images
    walker = Walker(html, draft, pictures, post)
    wanted = max(limit.usual_length, len(post.title) + 3)
    while True:
        more = walker.read(wanted)
        text = draft.text()
        end = limit.cut(text)
        if not more or draft.stop or (end is not None and len(text) - end >= limit.lookahead):
            break
        wanted = len(text) + len(text) // 8 + 1

    walker.finish()
    stop = draft.stop if draft.stop and draft.stop.pieces < draft.last.pieces else None
    if stop and (end is None or not has_text(text, end, stop.length)):
        end = stop.length
    elif end is not None:
        stop, end = None, _out_of_heading_or_formula(draft, text, end)
    ellipsis = ""
    if end is not None:
        end, ellipsis = _ending(text, end, options.ellipsis)

    truncated = end is not None or walker.dropped_content
    if options.plain:
        kept = " ".join(filter(None, regex.split(r"[^\S\xa0\u202f]+", text[:end].strip())))
        markup = xml_safe(escape(kept + ellipsis if kept else "", quote=False))
        return Excerpt(markup, truncated or draft.has_media)
    markup = draft.whole() if end is None else draft.until(end, ellipsis, stop)
    return Excerpt(sanitise(markup).strip(" "), truncated)


def limit_of(options: ExcerptOptions) -> Limit:
    return _limit(*options.limit)


def without(selectors: tuple[str, ...], html: str) -> str:
    if not selectors:
        return html
    fragment = parse_fragment(xml_safe(html))
    for element in fragment.select(", ".join(selectors)):
        element.extract()
    return fragment.inner_html


def uncut(html: str, base_url: str | None = None, page_url: str = "") -> str:
    """All of it, cleaned and sanitised as an excerpt would be."""
    return cut(html, _UNCUT, Post(base_url, page_url, honour_break=False)).html


def visible_text(html: str) -> str:
    draft = Draft(markup_budget=sys.maxsize)
    Walker(html, draft, sys.maxsize, Post(honour_break=False)).read(sys.maxsize)
    return draft.text().strip()


def _ending(text: str, end: int, ellipsis: str) -> tuple[int, str]:
    """Where the kept text really ends, and what follows it."""
    text_follows = has_text(text, end)
    end = _back_over(_SPACES, text, end)
    if not text_follows:
        return end, ""
    end = _back_over(_LOOSE_ENDING, text, end)
    return end, "" if ends_sentence(text, end) else ellipsis


def _back_over(ending: regex.Pattern[str], text: str, end: int) -> int:
    if text[end - 1 : end].isalnum():
        return end
    match = ending.match(text, 0, end)
    return match.start() if match and match.start() else end


def _out_of_heading_or_formula(draft: Draft, text: str, end: int) -> int:
    """A heading with nothing under it and half a formula are both worse than a shorter excerpt."""
    while (last := draft.run_before(_back_over(_SPACES, text, end))) and (
        whole := _unsplit_around(last)
    ):
        runs = draft.runs_between(end - 2 * _LONGEST_UNSPLIT, end + _LONGEST_UNSPLIT)
        runs = [run for run in runs if _unsplit_around(run) is whole] or [last]
        start, finish = runs[0].offset, runs[-1].offset + len(runs[-1].text)
        complete_formula = whole.tag == "math" and not has_text(text, end, finish)
        can_back_up = 0 < end - start < _LONGEST_UNSPLIT and has_text(text, 0, start)
        if complete_formula or not can_back_up:
            break
        end = start
    return end


def _unsplit_around(run: Run) -> Element | None:
    element: Element | None = run.element
    for _ in range(16):
        if not element or element.tag in _UNSPLIT:
            return element
        element = element.parent
    return None
