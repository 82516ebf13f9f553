"""Cut HTML down to an excerpt."""

import sys
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import NamedTuple

from turbohtml import parse_fragment

from feedtrim.config.options import ExcerptOptions
from feedtrim.errors import OptionError
from feedtrim.markup import fair_copy, markdown, run_in_headings, style_sheets
from feedtrim.markup.about import plan_about
from feedtrim.markup.draft import Draft
from feedtrim.markup.ending import LONGEST
from feedtrim.markup.exact import plan_exact
from feedtrim.markup.gallery import Gallery
from feedtrim.markup.layout_tables import without_layout_tables
from feedtrim.markup.plan import Plan, Reason
from feedtrim.markup.post import Post
from feedtrim.markup.sanitise import sanitise
from feedtrim.markup.units import Limit, exact_limit
from feedtrim.markup.walker import Walker
from feedtrim.text import lazy_regex, xml_safe

_BREAKING_SPACE = lazy_regex(r"[^\S\xa0\u202f]+")


@dataclass(frozen=True, slots=True)
class Excerpt:
    html: str
    truncated: bool  # whether the reader is missing any text or media


class Cut(NamedTuple):
    """An excerpt, and how it came about."""

    html: str
    truncated: bool
    plan: Plan
    walker: Walker


def excerpt(html: str, *, base_url: str | None = None, **options: object) -> Excerpt:
    """A short, balanced and sanitised start of `html`, with URLs resolved against `base_url`.

    Takes one of `about`, `words`, `chars`, `sentences` and `paragraphs`, and `ellipsis`,
    `max_images`, `remove` and `plain`. Raises OptionError for a bad option.
    """
    if not isinstance(html, str) or not isinstance(base_url, str | None):
        raise OptionError("html and base_url must be str")
    try:
        parsed = _parsed(**options)
    except TypeError:  # a list cannot be a cache's key
        parsed = ExcerptOptions.parse(options)
    result = cut(without(parsed.remove, html), parsed, Post(base_url))
    return Excerpt(result.html, result.truncated)


@lru_cache(maxsize=64, typed=True)
def _parsed(**options: object) -> ExcerptOptions:
    return ExcerptOptions.parse(options)


def cut(html: str, options: ExcerptOptions, post: Post) -> Cut:
    """`options.remove` must be applied already."""
    (unit, count), limit = options.limit, limit_of(options)
    draft = Draft(markup_budget=8000 + 4 * limit.longest)
    gallery = Gallery(draft, post.base_url, 0 if options.plain else options.max_images)
    if unit == "about":
        html = style_sheets.set_apart(run_in_headings.set_apart(html, post.neighbours))
        html = markdown.rendered(html, post.neighbours)
    walker = Walker(html, draft, gallery, post, plain=options.plain)
    if unit == "about":
        plan = plan_about(walker, draft, count, post)
    else:
        plan = plan_exact(walker, draft, limit, post.title)
    banners = gallery.spare_pictures(post, plan.is_cut) if unit == "about" else []
    return _written(walker, plan, options, banners)


def whole(html: str, options: ExcerptOptions, post: Post) -> Cut:
    """For a post that can be read nowhere else: no limit applies, and no box hides its text."""
    pictures = 0 if options.plain or not options.max_images else sys.maxsize
    walker = _read_all(html, post, pictures, plain=options.plain)
    if walker.hiding.is_missed:
        walker = _read_all(html, post, pictures, plain=options.plain, hide_boxes=False)
    return _written(walker, Plan(Reason.NO_LINK), options, [])


def rest_of(result: Cut) -> str:
    """All that follows the cut, sanitised."""
    if result.plan.end is None:
        return ""
    result.walker.gallery.lift_limit()
    while result.walker.read(sys.maxsize):
        pass
    return uncut(fair_copy.after(result.walker.draft, result.plan.end, result.plan.place))


def uncut(html: str, base_url: str | None = None, page_url: str = "") -> str:
    """All of it, cleaned and sanitised as an excerpt would be."""
    return whole(html, ExcerptOptions(), Post(base_url, page_url)).html


def visible_text(html: str) -> str:
    return _read_all(html, Post(), sys.maxsize).draft.text().strip()


def limit_of(options: ExcerptOptions) -> Limit:
    """Plain text that is within this limit is never cut."""
    unit, count = options.limit
    return exact_limit(*(("words", int(count * LONGEST)) if unit == "about" else (unit, count)))


def without(selectors: tuple[str, ...], html: str) -> str:
    if not selectors:
        return html
    fragment = parse_fragment(xml_safe(html))
    for element in fragment.select(", ".join(selectors)):
        element.extract()
    return fragment.inner_html


def _read_all(html: str, post: Post, pictures: int, **manner: bool) -> Walker:
    draft = Draft(markup_budget=sys.maxsize)
    walker = Walker(html, draft, Gallery(draft, post.base_url, pictures), post, **manner)
    while walker.read(sys.maxsize):
        pass
    return walker


def _written(walker: Walker, plan: Plan, options: ExcerptOptions, banners: list[int]) -> Cut:
    draft, ellipsis = walker.draft, options.ellipsis if plan.ellipsis else ""
    truncated = plan.is_cut or walker.dropped_content
    gaps = [(line.start, line.end) for line in plan.left_out]
    if options.plain:
        kept = _BREAKING_SPACE.sub(" ", fair_copy.text_without(draft, gaps, plan.end)).strip()
        html = xml_safe(escape(kept + ellipsis if kept else "", quote=False))
        return Cut(html, truncated or draft.has_media, plan, walker)
    if gaps or banners:
        fair_copy.blank(draft, gaps, banners)
    if plan.end is None:
        html = fair_copy.whole(draft)
    else:
        html = fair_copy.until(draft, plan.end, ellipsis, plan.place)
    if gaps or banners or "<table" in html:
        # A second reading drops the elements and breaks that these leave empty.
        html = fair_copy.whole(_read_all(without_layout_tables(html), Post(), sys.maxsize).draft)
    return Cut(sanitise(html).strip(" "), truncated, plan, walker)
