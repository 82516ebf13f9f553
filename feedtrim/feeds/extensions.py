"""Extension elements carry over, but bring no full text, no active HTML and no way back."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from lxml import etree

from feedtrim.config.options import ExcerptOptions
from feedtrim.feeds import links
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import html_from_text, inner_html, plain_text, unescape
from feedtrim.feeds.model import Element
from feedtrim.markup.excerpt import cut, limit_of, uncut
from feedtrim.markup.post import Post
from feedtrim.markup.tags import names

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
_LONGEST_LABEL = 400
_LONGEST_UNKNOWN_PROSE = 1000
_PHRASE = 6  # words
_HTML_BLOCKS = names("p div br ul ol table blockquote pre")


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
    kept = tuple(extension for extension in extensions if not _is_unwanted(extension))
    for extension in kept:
        unwanted = [element for element in extension.iter(etree.Element) if _is_unwanted(element)]
        for element in unwanted:
            element.tag = "script"
        if unwanted:  # unlike remove(), this keeps the text that follows each
            etree.strip_elements(extension, "script", with_tail=False)
        for element in extension.iter(etree.Element):
            _disarm(element)
    return kept


def cleaned(
    extensions: Iterable[Element], article: str, options: ExcerptOptions
) -> tuple[Element, ...]:
    """An entry's extensions, disarmed and with no more of the article than its excerpt has."""
    kept = tuple(e for e in extensions if not _FULL_TEXT.search(ns.split(e.tag)[1].lower()))
    pending = list(kept)
    while pending:
        element = pending.pop()
        namespace, name = ns.split(element.tag)
        is_prose = _PROSE.search(name.lower()) is not None
        if not len(element):
            text = element.text or ""
            is_label = _NOT_PROSE.search(name.lower()) and len(text) < _LONGEST_LABEL
            if text and (is_prose or (not is_label and _copies(text, article))):
                _shorten(element, text, options)
        elif _is_mixed(element):
            if is_prose or _copies(" ".join(element.itertext()), article):
                _shorten(element, inner_html(element), options)
        elif "yahoo.com/mrss" not in namespace and _is_in_pieces(element, article):
            _shorten(element, html_from_text(" ".join(element.itertext())), options)
        else:
            pending += element.iterchildren(etree.Element)
    return disarmed(kept)


def _copies(text: str, article: str) -> bool:
    """Whether the text is the article again, or is too long to be anything else."""
    if len(text) < _SHORTEST_COPY or (text.isascii() and " " not in text):
        return False
    words = _WORD.findall(plain_text(text[:5000]))
    if len(text) > _LONGEST_UNKNOWN_PROSE and sum(map(str.isalpha, words)) > len(words) / 2 > 40:
        return True
    samples = (tuple(words[start : start + _PHRASE]) for start in (0, len(words) // 2))
    return any(len(sample) == _PHRASE and sample in _phrases_of(article) for sample in samples)


@lru_cache(maxsize=1)
def _phrases_of(html: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(plain_text(html))
    return set(zip(*(words[start:] for start in range(_PHRASE)), strict=False))


def _is_in_pieces(element: Element, article: str) -> bool:
    """An article as a run of like elements, each too short to notice."""
    is_run = len(element) > 2 and len({child.tag for child in element}) == 1
    return is_run and _copies(" ".join(element.itertext()), article)


def _is_mixed(element: Element) -> bool:
    """Inline HTML, as opposed to a structure of further extension elements."""
    if any(text and not text.isspace() for text in (element.text, *(c.tail for c in element))):
        return True
    children = (ns.split(child.tag) for child in element.iterchildren(etree.Element))
    return any(namespace == ns.XHTML or name in _HTML_BLOCKS for namespace, name in children)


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
    element.text = element.text and _harmless(element.text)
    element.tail = element.tail and _harmless(element.tail)
    for name, value in element.items():
        if _ACTIVE_ATTRIBUTE.fullmatch(name) or _SCRIPT_URL.match(value):
            del element.attrib[name]
        elif "<" in value:
            element.set(name, _harmless(value))


def is_active(text: str) -> bool:
    """Whether the text could do anything, if a reader took it for HTML."""
    return "<" in text and _ACTIVE_HTML.search(text) is not None


def _harmless(text: str) -> str:
    return uncut(text) if is_active(text) else text
