"""The subscriptions in a reader's OPML export.

Exports are often not well-formed, with bare ampersands and HTML entities in their titles, so
they are read as HTML tokens.
"""

import re
from html import unescape
from typing import NamedTuple

from turbohtml import TokenType, tokenize

from feedtrim.errors import OptionError
from feedtrim.text import decode, one_line

# To HTML, the "&copy" of "?a&copy-2" is a character; to XML it is not. A <title/> opens raw text.
_NOT_HTML = re.compile(r"&(?!#?\w+;)|<title\s*/>")


_DEEPEST = 20


class Outline(NamedTuple):
    url: str
    title: str
    folders: tuple[str, ...]


def read_opml(data: bytes) -> list[Outline]:
    text = _NOT_HTML.sub(lambda found: "&amp;" if found[0] == "&" else "", decode(data))
    if not re.search(r"<opml\b", text, re.IGNORECASE):
        raise OptionError("this is not OPML; export your subscriptions from the reader")
    if not re.search(r"</(?:opml|body)\s*>|<body\s*/>", text, re.IGNORECASE):
        raise OptionError("the file is cut off before </opml>; export it again")
    outlines = []
    folders: list[str] = []
    for token in tokenize(text):
        if token.tag != "outline":
            continue
        if token.type is TokenType.END_TAG:
            del folders[-1:]
            continue
        title = one_line(unescape(token.attr("title") or token.attr("text") or "")).strip()
        is_feed = (token.attr("type") or "").lower() in ("rss", "atom")
        if url := (token.attr("xmlurl") or (is_feed and token.attr("url")) or "").strip():
            # Some readers write folders as a category: "/Tech/Linux,/News".
            categories = re.split("[,/]", token.attr("category") or "")
            names = (*folders[:_DEEPEST], *map(str.strip, categories))
            outlines.append(Outline(url, title, tuple(filter(None, names))))
        if not token.self_closing:
            folders.append("" if url else title)
    return outlines
