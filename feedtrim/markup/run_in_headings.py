"""Headings that run into the text, as their publisher stripped the tags around them."""

from collections.abc import Sequence

from feedtrim.markup.post import Body
from feedtrim.markup.tags import has_markup
from feedtrim.text import lazy_re

# Some themes follow each heading with these words, for screen readers.
_SIGNS = "Link to heading|Link para o cabeçalho|Link zu Überschrift|Ссылка на заголовок"
_SIGN = lazy_re(rf" (?:{_SIGNS})\b ?")
_HEADING = lazy_re(rf"(?:^|(?<=>)|(?<=[.!?] ))([^<.!?]{{1,80}}?\??) (?:{_SIGNS})\b ?")


def set_apart(html: str, neighbours: Sequence[Body]) -> str:
    """Only where a neighbour has the same fault, as a post may speak of such a link."""
    if not _has_sign(html) or not any(_has_sign(other.html) for other in neighbours):
        return html
    return _SIGN.sub("<br>", _HEADING.sub(r"<h3>\1</h3>", html))


def _has_sign(html: str) -> bool:
    return not has_markup(html) and _SIGN.search(html) is not None
