"""A picture that can stand for a post."""

from collections.abc import Iterator, Sequence
from itertools import islice

from turbohtml import Element, parse_fragment

from feedtrim.markup import media
from feedtrim.markup.post import Post
from feedtrim.markup.stack import Attributes
from feedtrim.markup.visibility import is_box, is_hidden
from feedtrim.text import is_web_address, lazy_re

_BUTTON = lazy_re(
    r"(?<![a-z])(?:(?:button|btn|badge|icon|spacer|divider)s?|"
    r"share|shields|subscribe|donate|buy me a|ko-?fi|app.store|google.play|s avatar|"
    r"(?<!\d)(?:88x31|80x15)(?!\d))(?![a-z])"
)
_BUTTONS_OR_AVATARS = lazy_re(r"/(?:buttons|badges|profile_images)/|//avatars\d*\.")
_PORTRAIT = lazy_re(r"author[-_](?:bio|box|card|image|info|photo)")
_NAMED_SIZE = lazy_re(r"\d\dx\d\d\.\w+$")  # as in 32x32.png
# A link that shares or saves a page carries that page's address.
_SHARES = lazy_re(r"[?&]\w+=https?(?::|%3A)|/(?:share|sharer|intent)\b")
_ADVERT = lazy_re(r"[/.-](?:ads?|adverts?|affiliates?|banners?|sponsors?)[/.]")
_SPONSORED = lazy_re(r"(?i)>[^\w<>]*+(?:sponsor(?:ed)?|advertisement)[^\w<>]*+<")
_LONGEST_ADVERT = 600  # characters
_SMALLEST = 100  # pixels
_WIDEST = 4  # times its height; a banner or a rule is wider
_MOST_TRIED = 30
_MOST_READ = 100_000  # characters


def thumbnail(html: str, post: Post) -> str:
    return next((url for url in _pictures(html, post.base_url) if not post.sharers(url)), "")


def _pictures(html: str, base: str | None) -> Iterator[str]:
    if "<img" not in html and "<IMG" not in html:
        return
    for node in parse_fragment(html[:_MOST_READ]).select("img")[:_MOST_TRIED]:
        kind, kept = media.image(_attributes(node), base)
        if kind is media.Kind.PICTURE and is_web_address(kept["src"]) and not _is_button(kept):
            around = [e for e in (node, *islice(node.ancestors, 50)) if isinstance(e, Element)]
            is_disowned = any(_disowns(element.tag, _attributes(element)) for element in around)
            if not is_disowned and not _is_in_an_advert(around):
                yield kept["src"]


def _is_in_an_advert(around: Sequence[Element]) -> bool:
    """Whether the nearest box with text in it is small, and is labelled as sponsored."""
    box = next((element for element in around[:4] if element.text.strip()), None)
    return bool(box and len(box.text) < _LONGEST_ADVERT and _SPONSORED.search(box.inner_html))


def _is_button(attrs: Attributes) -> bool:
    size = media.size_of(attrs)
    if _ADVERT.search(attrs["src"].rpartition("/")[0] + "/") or media.is_badge(attrs["src"]):
        return True
    if size and min(size.values()) < _SMALLEST:
        return True
    if len(size) == 2:
        return size["width"] > _WIDEST * size["height"]
    name = attrs["src"].partition("?")[0].rpartition("/")[2]
    if _BUTTONS_OR_AVATARS.search(attrs["src"]) or _NAMED_SIZE.match(name):
        return True
    return _BUTTON.search(f"{name} {attrs.get('alt', '')[:20]}".lower()) is not None


def _disowns(tag: str, attrs: Attributes) -> bool:
    shares = tag == "a" and (
        _SHARES.search(attrs.get("href", "")) is not None or "sponsored" in attrs.get("rel", "")
    )
    is_portrait = _PORTRAIT.search(attrs.get("class", "")) is not None
    return shares or is_portrait or is_hidden(tag, attrs) or is_box(tag, attrs)


def _attributes(element: Element) -> Attributes:
    return {name: element.attr(name) or "" for name in element.attrs}
