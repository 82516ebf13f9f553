"""Pictures and players: which are real, and what to keep of each."""

import re
from enum import Enum

from feedtrim.markup import urls
from feedtrim.markup.stack import Attributes
from feedtrim.text import lazy_re

_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-actualsrc")
_FLAGS = ("", "true", "false", "1", "0", "yes", "lazy")
_LAZY_SRCSETS = ("data-srcset", "data-lazy-srcset")
_SMALL_DATA_IMAGE = lazy_re(r"data:image/(?:png|gif|jpeg|webp|avif);base64,[\w+/=\s]+", re.I)
_SMALLEST_DATA_IMAGE = 200  # anything shorter is a blank placeholder
_TRACKER = lazy_re(
    r"/(?:~r/[^?]*/~4/|~ff?/|_/stat\?|blogger\.googleusercontent\.com/tracker/|"
    r"pixel\.wp\.com/|stats\.wordpress\.com/|"
    r"feeds\.wordpress\.com/1\.0/|feedpress\.me/.*\.gif|www\.google-analytics\.com/|"
    r"www\.facebook\.com/tr\b|[\w.]*(?:doubleclick\.net|feedsportal\.com|pheedo\.com)/|"
    r"[\w.]*googleadservices\.com/|feed\w+\.[^?]*(?:/~at?/|\?g=\d+$)|"
    r"img\.zemanta\.com/\w+\.(?:png|gif)|"
    r"(?:(?:tracking[-_]|npr-rss-)pixel|spacer|blank|1x1)\.(?:gif|png)|pixel\.gif)"
)
_EMOJI = lazy_re(r"[/\s-](?:emojis?|twemoji|emoticons?|smiley|smilies)[/\s@]")
_ICON = lazy_re(r"[\s_-](?:icon|favicon|avatar)\s")
_AVATAR = lazy_re(r"gravatar\.com/|/(?:user_)?avatars?/")
_BADGE = lazy_re(r"\.shields\.io/|/button-api/|/badge/|[/_-](?:badge|button)\.svg")
_FORMULA = lazy_re(r"/latex\.php|/latex\.codecogs\.com/|/math/render/")
_PIXELS = lazy_re(r"\s*(\d{1,5})(?:\.\d+)?(?:px)?\s*")
_STYLED_SIZE = lazy_re(r"(?:^|;)\s*(width|height)\s*:\s*(\d{1,5}(?:\.\d+)?)(px|r?em)")
_STYLED_LINE_HEIGHT = lazy_re(r"max-(height)\s*:\s*(\d(?:\.\d+)?)(r?em)")
_ICON_SIZE = 32
_LARGEST_EMOJI = 160
_LARGEST_ICON = 512
_EM = 18  # pixels


class Kind(Enum):
    PICTURE = "counts towards max_images"
    GLYPH = "an emoji, icon or formula, which is part of the text"
    NOTHING = "a tracking pixel or a blank"
    UNUSABLE = "a picture that cannot be kept"


def image(attrs: Attributes, base: str | None) -> tuple[Kind, Attributes]:
    """What an <img> is, and its attributes with real, absolute addresses."""
    size = size_of(attrs)
    if "sizes" in attrs and not any(size.values()):  # a responsive picture, sized by its styles
        size, attrs = {}, {k: v for k, v in attrs.items() if k not in ("width", "height")}
    lazy = _first(attrs, _LAZY_SOURCES)  # or only a flag, as in data-lazy="true"
    given = lazy if lazy.lower() not in _FLAGS else attrs.get("src", "").strip()
    if min(size.values(), default=3) <= 2:
        return Kind.NOTHING, {}
    candidates = _srcset(attrs, base)
    if not given and not candidates:
        given = _lazy_source(attrs)
    if _TRACKER.search(given, 0, urls.LONGEST):
        given = ""
    src = urls.media_url(given, base) or (candidates[0][0] if candidates else "")
    if not src:
        if len(given) < _SMALLEST_DATA_IMAGE:
            return Kind.NOTHING, {}
        if len(given) > urls.LONGEST or not _SMALL_DATA_IMAGE.fullmatch(given):
            return Kind.UNUSABLE, {}
        src = given
    kept = _with_srcset(attrs, candidates) | {"src": src}
    if "style" in attrs and size:
        kept = _sized(kept, size)
    if size and max(size.values()) <= _ICON_SIZE:
        return Kind.GLYPH, kept
    # The style sheet that kept these small is gone.
    names = f" {attrs.get('class', '')} "
    if max(size.values(), default=0) <= _LARGEST_EMOJI and _EMOJI.search(f"{names}{src}"):
        return Kind.GLYPH, _sized(kept, {"width": 20, "height": 20})
    if (_ICON.search(names) and max(size.values(), default=0) <= _LARGEST_ICON) or (
        not size and _AVATAR.search(src)
    ):
        return Kind.GLYPH, _sized(kept, {"height": _ICON_SIZE})
    return Kind.GLYPH if _FORMULA.search(src) else Kind.PICTURE, kept


def _lazy_source(attrs: Attributes) -> str:
    """Each loader has its own name for it."""
    named = (value for name, value in attrs.items() if name.endswith("-src"))
    return next((value for value in named if value.startswith(("http", "/"))), "")


def _sized(attrs: Attributes, size: dict[str, int]) -> Attributes:
    others = {name: value for name, value in attrs.items() if name not in ("width", "height")}
    return others | {name: str(pixels) for name, pixels in size.items()}


def source(attrs: Attributes, base: str | None) -> Attributes:
    """A <source>, <track>, <audio> or <video>, with its unusable addresses left out."""
    kept = _with_srcset(attrs, _srcset(attrs, base))
    kept["src"] = _first(attrs, ("data-src", "src"))
    for name in ("src", "poster"):
        if url := urls.media_url(kept.pop(name, ""), base):
            kept[name] = url
    return kept


def is_badge(address: str) -> bool:
    return _BADGE.search(address) is not None


def is_decoration(attrs: Attributes) -> bool:
    """True of an icon or a tracking frame, which no reader misses."""
    return (
        attrs.get("aria-hidden") == "true"
        or "icon" in attrs.get("class", "")
        or min(size_of(attrs).values(), default=_ICON_SIZE + 1) <= _ICON_SIZE
    )


def frame_source(attrs: Attributes) -> str:
    return _first(attrs, (*_LAZY_SOURCES, "src", "data", "value"))


def _first(attrs: Attributes, names: tuple[str, ...]) -> str:
    for name in names:
        if value := attrs.get(name):
            return value.strip()
    return ""


def size_of(attrs: Attributes) -> dict[str, int]:
    """In pixels. A size that a style sets replaces both attributes, as it scales the picture."""
    style = attrs.get("style", "")
    if styled := _STYLED_SIZE.findall(style) or _STYLED_LINE_HEIGHT.findall(style):
        return {name: round(float(n) * (1 if unit == "px" else _EM)) for name, n, unit in styled}
    given = (
        (name, _PIXELS.fullmatch(attrs[name])) for name in ("width", "height") if name in attrs
    )
    return {name: int(match[1]) for name, match in given if match}


def _srcset(attrs: Attributes, base: str | None) -> list[tuple[str, str]]:
    value = _first(attrs, (*_LAZY_SRCSETS, "srcset"))
    return urls.srcset(value, base) if value else []


def _with_srcset(attrs: Attributes, candidates: list[tuple[str, str]]) -> Attributes:
    kept = attrs.copy()
    kept.pop("srcset", None)
    if candidates:
        kept["srcset"] = ", ".join(f"{url} {size}".rstrip() for url, size in candidates)
    return kept
