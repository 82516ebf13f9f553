"""Frames, and what a script would turn into one: where each leads, and which may stay."""

import re
from urllib.parse import unquote

from turbohtml import parse_fragment

from feedtrim.markup import media, urls
from feedtrim.markup.stack import Attributes, Element
from feedtrim.text import lazy_re

_VIDEO_HOST = lazy_re(
    r"https?://(?:www\.)?(?:youtube(?:-nocookie)?\.com/embed/|player\.vimeo\.com/video/|"
    r"(?:geo\.)?dailymotion\.com/(?:embed/|player)|embed\.ted\.com/|player\.twitch\.tv/|"
    r"player\.bilibili\.com/|videopress\.com/embed/|video\.wordpress\.com/embed/|"
    r"fast\.wistia\.net/embed/|loom\.com/embed/|archive\.org/embed/)"
)
_WRAPPED_EMBED = lazy_re(
    r"https?://(?:cdn\.embedly\.com/[^?]*\?(?:[^#]*&)?src|hatenablog-parts\.com/embed\?url)"
    r"=(http[^&#]+)"
)
# A script that shows a listing or a recording, and has its page's address but for the ".js".
_SCRIPTED_PAGE = lazy_re(
    r"[^/]*//(?:gist\.github\.com|asciinema\.org/a|gitlab\.com/-/snippets)/[\w/-]+(?=\.js)"
)
_VIDEO_PAGES = {"lite-youtube": "https://youtu.be/", "lite-vimeo": "https://vimeo.com/"}
_AUTOPLAY = lazy_re(r"(?<=[?&])auto_?play=[^&#]*&?", re.IGNORECASE)
_PLACEHOLDER = lazy_re(r"embed(?!ded)|video|player|tweet|fb-post|latex")
_NOT_CONTENT = lazy_re(r"(?<![a-z])ads?(?![a-z])|advert|button|share|subscri")
_ADDRESS = lazy_re(r"""https?://[^\s"'<>\\]+""")
_ABOUT_SCRIPTS = lazy_re(r"(?i)javascript|counter|analytics|comment|discussion")
_LONGEST_FALLBACK = 5000  # characters
_NO_PAGE = lazy_re(r"\.(?:png|jpe?g|gif|webp|avif|js|css|json)(?:$|\?)|ajax|/api/")


def embed_address(attrs: Attributes, base: str | None) -> str:
    url = urls.media_url(media.frame_source(attrs), base)
    wrapped = _WRAPPED_EMBED.match(url)
    return urls.media_url(unquote(wrapped[1]), None) or url if wrapped else url


def scripted_page(script: Attributes) -> str:
    page = _SCRIPTED_PAGE.match(script.get("src", ""))
    return page[0] if page else ""


def fallback_page(noscript: str) -> str:
    """Where the words in a <noscript> lead, unless they speak of scripts, counters or comments."""
    if "<a" not in noscript or _ABOUT_SCRIPTS.search(noscript):
        return ""
    links = parse_fragment(noscript[:_LONGEST_FALLBACK]).select("a[href^=http]")
    return next((link.attr("href") or "" for link in links if link.text.strip()), "")


def video_page(tag: str, attrs: Attributes) -> str:
    """Of a custom element that a script would turn into a player."""
    is_known = tag in _VIDEO_PAGES and "videoid" in attrs
    return _VIDEO_PAGES[tag] + attrs["videoid"] if is_known else ""


def names_movie(param: Attributes) -> bool:
    return param.get("name", "").lower() in ("movie", "src") and "value" in param


def video_frame(attrs: Attributes, base: str | None) -> Attributes | None:
    src = embed_address(attrs, base)
    if not _VIDEO_HOST.match(src):
        return None
    return attrs | {
        "src": _AUTOPLAY.sub("", src).rstrip("?&"),
        "loading": "lazy",
        "sandbox": "allow-scripts allow-same-origin allow-presentation",
    }


def is_placeholder(empty: Element) -> bool:
    """By its class and the data for a script, or as the link that is all of a quoted post."""
    box = empty.parent if empty.tag == "a" and empty.parent else empty
    names = box.attrs.get("class", "").lower()
    if not _PLACEHOLDER.search(names) or _NOT_CONTENT.search(names):
        return False
    if empty.tag == "a":
        return box.tag == "blockquote"
    return any(name.startswith("data-") for name in box.attrs)


def placeholder_page(attrs: Attributes) -> str:
    given = (value for name, value in attrs.items() if name.startswith(("data-", "href")))
    return next((url for url in _ADDRESS.findall(" ".join(given)) if not _NO_PAGE.search(url)), "")
