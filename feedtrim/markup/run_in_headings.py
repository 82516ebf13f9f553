"""Headings that run into the text, as their publisher stripped the tags around them."""

from feedtrim.text import lazy_re

# Some themes follow each heading with words for screen readers.
_SIGNS = ("Link to heading", "Link para o cabeçalho", "Link zu Überschrift", "Ссылка на заголовок")
_SIGN = f"(?:{'|'.join(_SIGNS)})"
_HEADING = lazy_re(rf"(?:^|(?<=<br>)|(?<=[.!?] ))([^<.!?]{{1,80}}?\??) {_SIGN}\b ?")
_LEFT_OVER = lazy_re(rf" {_SIGN}\b ?")
_MARKUP = lazy_re(r"<(?!br>)")


def set_apart(html: str) -> str:
    """A post with any markup of its own stays as it is."""
    if _MARKUP.search(html) or not any(sign in html for sign in _SIGNS):
        return html
    return _LEFT_OVER.sub("<br>", _HEADING.sub(r"<h3>\1</h3>", html))
