"""Links that are signs and not words: footnote markers and heading permalinks."""

import re

from feedtrim.markup.stack import Element
from feedtrim.markup.tags import HEADINGS
from feedtrim.text import lazy_re

LONGEST_MARKER = 20

_HINT = lazy_re(
    r"footnote|noteref|#_?(?:fn|ftn|note|cite|endnote)\D{0,20}\d|#fn|^fnref", re.IGNORECASE
)
_LABEL = lazy_re(r"[\[(]?(?:\d{1,3}(?:, ?\d{1,3})*|[a-z]|[*†‡]+|[⁰¹²³⁴-⁹]+|↩.?)[\])]?")
_BRACKETED_NUMBER = lazy_re(r"\[\d{1,3}\]")


def is_permalink(element: Element, text: str) -> bool:
    in_heading = element.parent is not None and element.parent.tag in HEADINGS
    return text in ("#", "¶", "§", "🔗") and (
        in_heading or element.attrs.get("href", "")[:1] == "#"
    )


def is_marker(element: Element, text: str, superscript_link: bool) -> bool:
    """`element` is a <sup> or a link. `superscript_link`: it is one wrapped round the other."""
    if element.tag == "a" and "#" not in element.attrs.get("href", ""):
        return False
    if _BRACKETED_NUMBER.fullmatch(text):
        return True
    hinted = any(_HINT.search(value) for value in element.attrs.values())
    if _LABEL.fullmatch(text):
        return hinted or superscript_link
    return hinted and superscript_link
