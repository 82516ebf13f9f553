"""Style sheets that show as text, as their publisher stripped the tags around them."""

import re

from feedtrim.markup.tags import has_markup
from feedtrim.text import lazy_re

_GAP = r"(?:\s|<br>)*+"
_RULE = rf"\{{{_GAP}(?:-?[a-z][a-z-]{{0,40}}: ?[^{{}};<]{{1,120}};{_GAP}){{1,40}}+\}}{_GAP}"
_SELECTORS = r"(?:[.#]?[a-z][\w:.#-]{0,40}+,? ?){1,3}"
# It starts where a sentence could. Within a sentence, a rule is what the post is about.
_SHEET = lazy_re(rf"(?:^|(?<=>)|(?<=[.!?] ))(?:{_SELECTORS}{_RULE})++")
_FEWEST_DECLARATIONS = 5


def set_apart(html: str) -> str:
    """Each becomes a paragraph. A post with any markup of its own stays as it is."""
    if html.count(";") < _FEWEST_DECLARATIONS or "{" not in html or has_markup(html):
        return html
    return _SHEET.sub(_paragraph, html)


def _paragraph(rules: re.Match[str]) -> str:
    return f"<p>{rules[0].replace('<br>', ' ')}</p>" if is_style_sheet(rules[0]) else rules[0]


def is_style_sheet(text: str) -> bool:
    return text.count(";") >= _FEWEST_DECLARATIONS and _SHEET.fullmatch(text) is not None
