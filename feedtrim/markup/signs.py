"""Links that are signs and not words: footnote markers and heading permalinks."""

import re

from feedtrim.markup.draft import Draft, Mark
from feedtrim.markup.stack import Element
from feedtrim.markup.tags import HEADINGS
from feedtrim.markup.urls import link_url, same_page
from feedtrim.text import lazy_re

LONGEST_MARKER = 20

_HINT = lazy_re(
    r"footnote|noteref|#_?(?:fn|ftn|note|cite|endnote)\D{0,20}\d|#fn|^fnref", re.IGNORECASE
)
_LABEL = lazy_re(r"[\[(]?(?:\d{1,3}(?:, ?\d{1,3})*|[a-z]|[*†‡]+|[⁰¹²³⁴-⁹]+|↩.?)[\])]?")
_WORD_AND_STOP = lazy_re(r"[^\W\d]{4}[.!?][”\"]?$")
_WORD = lazy_re(r"(?:[a-z]{4}|[^\W\d]{2}\)[.,])$")
_BRACKETED_NUMBER = lazy_re(r"\[\d{1,3}\]")


class Signs:
    def __init__(self, draft: Draft, page: str | None) -> None:
        self._draft = draft
        self._page = page
        self._raised_fragment_link = False  # whether the last link was one

    def open_link(self, href: str, is_raised: bool) -> None:
        self._raised_fragment_link = is_raised and "#" in href

    def close(self, element: Element, mark: Mark) -> None:
        """For a link or a <sup> that has just been written."""
        if element.tag == "a" and not _may_be_sign(element, self._page):
            return
        draft = self._draft
        text = draft.text(mark).strip()
        if not text or len(text) > LONGEST_MARKER:
            return
        if _is_permalink(element, text, self._page):
            draft.erase(mark)
            return
        if element.tag == "sup":
            wrapped = self._raised_fragment_link and draft.has_since(mark, "a ")
        else:
            wrapped = draft.has_since(mark, "sup")
        if _is_bare(element, text, mark.text_touched) or _is_marker(element, text, wrapped):
            draft.set_aside_footnote_marker(mark, element.parent)


def _may_be_sign(link: Element, page: str | None) -> bool:
    """Some themes leave the fragment off a heading's permalink."""
    return "#" in link.attrs.get("href", "") or (_is_in_heading(link) and _stays_on(page, link))


def _is_permalink(element: Element, text: str, page: str | None) -> bool:
    if text not in ("#", "¶", "§", "🔗"):
        return False
    may_lead_away = text == "🔗" and page and not _stays_on(page, element)
    return element.attrs.get("href", "")[:1] == "#" or (
        _is_in_heading(element) and not may_lead_away
    )


def _stays_on(page: str | None, link: Element) -> bool:
    address = link.attrs.get("href", "").partition("#")[0]
    return bool(page and same_page(link_url(address, page), page))


def _is_in_heading(element: Element) -> bool:
    return element.parent is not None and element.parent.tag in HEADINGS


def _is_bare(element: Element, text: str, before: str) -> bool:
    """A marker with no link. Powers follow no punctuation, and nobody writes a power of 1."""
    if not text.isdecimal() or element.within(("a", "code", "pre")):
        return False
    is_first = text == "1" and _WORD.search(before[-8:])
    return bool(is_first or _WORD_AND_STOP.search(before[-6:]))


def _is_marker(element: Element, text: str, superscript_link: bool) -> bool:
    """`element` is a <sup> or a link. `superscript_link`: it is one wrapped round the other."""
    if element.tag == "a" and "#" not in element.attrs.get("href", ""):
        return False
    if _BRACKETED_NUMBER.fullmatch(text):
        return True
    hinted = any(_HINT.search(value) for value in element.attrs.values())
    if _LABEL.fullmatch(text):
        return hinted or superscript_link
    return hinted and superscript_link
