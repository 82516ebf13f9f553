"""A picture that can stand for a post."""

from collections.abc import Iterator
from itertools import islice

from turbohtml import Element, parse_fragment

from feedtrim.markup import media
from feedtrim.markup.post import Post
from feedtrim.markup.stack import Attributes
from feedtrim.markup.visibility import is_box, is_hidden
from feedtrim.text import is_web_address, lazy_re

# A link that shares or saves a page carries that page's address.
_SHARES = lazy_re(r"[?&]\w+=https?(?::|%3A)|/(?:share|sharer|intent)\b")
_MOST_TRIED = 30
_MOST_READ = 100_000  # characters


def thumbnail(html: str, post: Post) -> str:
    return next((url for url in _pictures(html, post.base_url) if not post.sharers(url)), "")


def _pictures(html: str, base: str | None) -> Iterator[str]:
    if "<img" not in html and "<IMG" not in html:
        return
    for node in parse_fragment(html[:_MOST_READ]).select("img")[:_MOST_TRIED]:
        kind, kept = media.image(_attributes(node), base)
        if kind is media.Kind.PICTURE and is_web_address(kept["src"]) and not media.is_button(kept):
            around = (e for e in (node, *islice(node.ancestors, 50)) if isinstance(e, Element))
            if not any(_disowns(element.tag, _attributes(element)) for element in around):
                yield kept["src"]


def _disowns(tag: str, attrs: Attributes) -> bool:
    shares = tag == "a" and (
        _SHARES.search(attrs.get("href", "")) is not None or "sponsored" in attrs.get("rel", "")
    )
    return shares or is_hidden(tag, attrs) or is_box(tag, attrs)


def _attributes(element: Element) -> Attributes:
    return {name: element.attr(name) or "" for name in element.attrs}
