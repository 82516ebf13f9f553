"""Extension elements carry over, but bring no full text, no active HTML and no way back."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from html import unescape

from lxml import etree

from feedtrim.feeds import links
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import html_from_text, inner_html, plain_text
from feedtrim.feeds.model import Element
from feedtrim.markup.excerpt import cut, limit_of, uncut
from feedtrim.markup.tags import names
from feedtrim.markup.walker import Post
from feedtrim.options import ExcerptOptions

_LEAD_BACK = names("new-feed-url newfeedurl newlocation redirect self cloud")
# These exist only to hold the article again.
_FULL_TEXT = re.compile(r"full[-_]?(?:text|content|item|story)|^(?:markdown|outline|encoded)$")
_PROSE = re.compile(r"description|summary|abstract|subtitle|content|body|text|html|teaser|excerpt")
_NOT_PROSE = re.compile(r"title$|keywords|credit|rights|license|subject|category|author|creator")
_STANDS_IN = re.compile(r"(?:itunes\.com|purl\.org/dc|play-podcasts).*\}(?:summary|description)$")

_ACTIVE_TAGS = names(
    "applet base button embed form frame frameset iframe input link math meta object plaintext "
    "script select style svg textarea xmp"
)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_ACTIVE_HTML = re.compile(
    rf"<[a-z][^<>=]*=|<(?:{'|'.join(sorted(_ACTIVE_TAGS))})\b", re.IGNORECASE | re.ASCII
)
_ACTIVE_ATTRIBUTE = re.compile("on(?!ly|line)[a-z]+|style|srcdoc", re.IGNORECASE)
# Browsers skip white space anywhere in a scheme. A title such as "JavaScript: a guide" is text.
_SCRIPT_URL = re.compile(
    r"\s*(?:{}|{}):(?! [^()=]*$)|\s*data:text/html".format(
        *map(r"\s*".join, ("javascript", "vbscript"))
    ),
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
_SHORTEST_COPY = 60  # characters; anything shorter gives no article away
_LONGEST_UNKNOWN_PROSE = 1000


def thumbnail(url: str) -> Element:
    url = links.escaped(url, None)
    return etree.Element(f"{{{ns.MEDIA}}}thumbnail", url=url, nsmap={"media": ns.MEDIA})


def has_thumbnail(extensions: Iterable[Element]) -> bool:
    inside = (element for extension in extensions for element in extension.iter("{*}thumbnail"))
    return any("yahoo.com/mrss" in str(element.tag) for element in inside)


def stand_in_body(extensions: Iterable[Element]) -> str:
    """For an entry that has no body of its own. A photo's caption is never one."""
    for element in extensions:
        tag = str(element.tag)
        if _STANDS_IN.search(tag) or _FULL_TEXT.search(ns.split(tag)[1].lower()):
            html = inner_html(element)
            if html.strip():
                return html if _TAG.search(html) else html_from_text(html)
    return ""


def disarmed(extensions: Iterable[Element]) -> tuple[Element, ...]:
    kept = []
    for extension in extensions:
        for element in list(extension.iter(etree.Element)):
            if _is_unwanted(element):
                if element is extension:
                    break
                _remove(element)
            else:
                _disarm(element)
        else:
            kept.append(extension)
    return tuple(kept)


def shortened(
    extensions: Iterable[Element], article: str, options: ExcerptOptions
) -> tuple[Element, ...]:
    def copies_article(text: str) -> bool:
        if len(text) < _SHORTEST_COPY or text.startswith("http"):
            return False
        words = _WORD.findall(plain_text(text[:5000]))
        if (
            len(text) > _LONGEST_UNKNOWN_PROSE
            and sum(map(str.isalpha, words)) > len(words) / 2 > 40
        ):
            return True
        samples = (" ".join(words[start : start + 6]) for start in (0, len(words) // 2))
        return any(len(sample) >= 20 and sample in _words_of(article) for sample in samples)

    kept = []
    for extension in extensions:
        if _FULL_TEXT.search(ns.split(extension.tag)[1].lower()):
            continue
        kept.append(extension)
        for element in list(extension.iter(etree.Element)):
            name = ns.split(element.tag)[1].lower()
            if len(element) and not _holds_markup(element):
                continue
            text = inner_html(element) if len(element) else element.text or ""
            if text and (
                _PROSE.search(name) or (not _NOT_PROSE.search(name) and copies_article(text))
            ):
                _shorten(element, text, options)
    return tuple(kept)


@lru_cache(maxsize=1)
def _words_of(html: str) -> str:
    return " ".join(_WORD.findall(plain_text(html)))


def _holds_markup(element: Element) -> bool:
    """Inline HTML, as opposed to a structure of further extension elements."""
    children = [ns.split(child.tag) for child in element.iterchildren(etree.Element)]
    return not children or any(
        namespace == ns.XHTML or name in ("p", "div", "br") for namespace, name in children
    )


def _shorten(element: Element, text: str, options: ExcerptOptions) -> None:
    is_html = len(element) > 0 or _TAG.search(text) is not None
    if not is_html and "\n" not in text and limit_of(options).cut(text) is None:
        return  # one short line, as most are
    html = text if is_html else html_from_text(unescape(text))
    result = cut(html, _without_pictures(options, plain=not is_html), Post())
    if result.truncated:
        del element[:]
        element.text = result.html if is_html else unescape(result.html)
        if element.get("type") == "xhtml":
            element.set("type", "html")


@lru_cache(maxsize=8)
def _without_pictures(options: ExcerptOptions, plain: bool) -> ExcerptOptions:
    return replace(options, plain=plain, max_images=0)


def _is_unwanted(element: Element) -> bool:
    namespace, name = ns.split(element.tag)
    name = name.lower()
    if name == "link" and namespace != ns.XHTML:
        return links.leads_back(element.get("rel"))
    is_html = namespace in ("", ns.XHTML, ns.SVG)
    return name in _LEAD_BACK or name == "script" or (is_html and name in _ACTIVE_TAGS)


def _disarm(element: Element) -> None:
    if not len(element) and (text := element.text) and "<" in text:
        element.text = _harmless(text)
    for name, value in element.items():
        if _ACTIVE_ATTRIBUTE.fullmatch(name) or _SCRIPT_URL.match(value):
            del element.attrib[name]
        elif "<" in value:
            element.set(name, _harmless(value))


def _harmless(text: str) -> str:
    return uncut(text) if _ACTIVE_HTML.search(text) else text


def _remove(element: Element) -> None:
    parent, previous = element.getparent(), element.getprevious()
    if parent is None:
        return
    if previous is None:
        parent.text = (parent.text or "") + (element.tail or "")
    else:
        previous.tail = (previous.tail or "") + (element.tail or "")
    parent.remove(element)
