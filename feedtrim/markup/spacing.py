"""White space and padding, which a reader of the page does not see."""

from feedtrim.text import lazy_re

BLANK = " \t\n\r\f\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff\x00"

_INVISIBLE = "\xad\u034f\u200b-\u200f\u2060\u2800\ufeff\ufffc"
_ODD_SPACE = lazy_re(f"[\xa0{_INVISIBLE}]")
# Within a word these join or part letters, so only a run that stands alone is padding.
_PADDING = lazy_re(f"(?:^|[ \xa0\u2007])[{_INVISIBLE}][ \xa0\u2007{_INVISIBLE}]*(?:$|(?<=[ \xa0]))")
_EXTRA_SPACE = lazy_re("  +")
_EXTRA_NO_BREAK_SPACE = lazy_re(r"[ \xa0]{9,}")
_EXTRA_PREFORMATTED_SPACE = lazy_re(r"\s{200,}")


def collapsed(text: str) -> str:
    text = text.replace("\n", " ").replace("\t", " ")
    if not text.isascii() and _ODD_SPACE.search(text):
        text = _EXTRA_NO_BREAK_SPACE.sub(" ", _PADDING.sub(" ", text))
    return _EXTRA_SPACE.sub(" ", text) if "  " in text else text


def preformatted(text: str) -> str:
    return _EXTRA_PREFORMATTED_SPACE.sub("\n\n", text)


def struck_out(text: str) -> str:
    """Plain text has no markup to strike it with, so each character gets a stroke of its own."""
    return "".join(c if c.isspace() else c + "\u0336" for c in text)
