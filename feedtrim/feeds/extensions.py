"""Extension elements carry over, but bring no active HTML and no way back to the full feed."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from lxml import etree
from turbohtml import parse_fragment

from feedtrim.feeds import links
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import field_html, text_of
from feedtrim.feeds.model import Element
from feedtrim.feeds.text_kinds import as_html
from feedtrim.markup.excerpt import uncut
from feedtrim.markup.sanitise import HTML
from feedtrim.markup.tags import names
from feedtrim.text import lazy_re

# These exist only to hold the article again.
FULL_TEXTS = names(
    "content:encoded source:markdown source:outline yandex:full-text turbo:content fulltext "
    "full-text fullitem"
)
# For an entry with no body of its own, in order of preference.
_STAND_INS = (
    *sorted(FULL_TEXTS - {"source:outline"}),
    *"itunes:summary googleplay:description dc:description dcterms:description".split(),
    "media:description",
)
_LEAD_BACK = names(
    "itunes:new-feed-url googleplay:new-feed-url googleplay:newFeedUrl source:self source:cloud "
    "newlocation redirect cloud"
)

_ACTIVE_TAGS = names(
    "applet base button embed form frame frameset iframe input link math meta object plaintext "
    "script select style svg textarea xmp"
)
_HARMLESS_TAGS = (HTML - {"iframe"}) | names("acronym big center font nobr strike tt")
_ACTIVE_HTML = lazy_re(
    rf"<[a-z][^<>=]*=|<(?:{'|'.join(sorted(_ACTIVE_TAGS))})\b", re.IGNORECASE | re.ASCII
)
_CODE = lazy_re(r"[\w\]][(`=]")
_HANDLER = lazy_re(r"""[\s/"']on[a-z]+\s*=""", re.IGNORECASE)
_ACTIVE_STYLE = lazy_re(r"[(\\@]|position", re.IGNORECASE)
# Browsers skip white space anywhere in a scheme. A title such as "JavaScript: a guide" is text.
_SCRIPT_URL = lazy_re(
    r"\s*(?:{}|{}):(?! [^()=]*$)|\s*data:text/html".format(
        *map(r"\s*".join, ("javascript", "vbscript"))
    ),
    re.IGNORECASE,
)


def thumbnail(url: str) -> Element:
    url = links.escaped(url, None)
    return etree.Element(f"{{{ns.MEDIA}}}thumbnail", url=url, nsmap={"media": ns.MEDIA})


def find(extensions: Iterable[Element], name: str) -> Iterator[Element]:
    """Those with a name such as "media:content", at any depth."""
    for extension in extensions:
        for element in extension.iter("{*}" + name.partition(":")[2]):
            if ns.name_of(str(element.tag)) == name:
                yield element


def has_thumbnail(extensions: Iterable[Element]) -> bool:
    return next(find(extensions, "media:thumbnail"), None) is not None


def stand_in_body(extensions: Iterable[Element]) -> str:
    """As HTML, for an entry that has no body of its own."""
    named: dict[str, list[Element]] = {}
    for extension in extensions:
        is_media = ns.name_of(str(extension.tag)).startswith("media:")
        for element in extension.iter("{*}description") if is_media else [extension]:
            named.setdefault(ns.name_of(str(element.tag)), []).append(element)
    bodies = (field_html(element) for name in _STAND_INS for element in named.get(name, ()))
    return next(filter(None, bodies), "")


def has_video(extensions: Iterable[Element]) -> bool:
    """Video sites put the video, its thumbnail and its description in a group."""
    return any(ns.name_of(str(each.tag)) == "media:group" for each in extensions)


def has_fuller_text(extensions: Iterable[Element], article: str) -> bool:
    """Whether the article is only a teaser for what an extension holds."""
    texts = (text_of(each) for each in extensions if ns.name_of(str(each.tag)) in FULL_TEXTS)
    return any(len(text) > 1.5 * len(article) + 100 for text in texts)


def wanted(extensions: Iterable[Element]) -> tuple[Element, ...]:
    return tuple(filterfalse(_is_unwanted, extensions))


def disarmed(extensions: Iterable[Element]) -> tuple[Element, ...]:
    kept = wanted(extensions)
    for extension in kept:
        if not len(extension):
            _disarm(extension)
            continue
        if unwanted := list(filter(_is_unwanted, extension.iterdescendants(etree.Element))):
            for element in unwanted:
                element.tag = "script"
            # Unlike remove(), this keeps the text that follows each.
            etree.strip_elements(extension, "script", with_tail=False)
        for element in extension.iter(etree.Element):
            _disarm(element)
    return kept


def _is_html(element: Element) -> bool:
    return ns.split(element.tag)[0] in ("", ns.XHTML, ns.SVG)


def _is_unwanted(element: Element) -> bool:
    name = ns.name_of(str(element.tag))
    if name in ("link", "atom:link"):
        return links.leads_back(element.get("rel"))
    local_name = name.rpartition(":")[2].lower()
    if local_name in _ACTIVE_TAGS:
        runs = local_name == "script" and (element.get("src") or _CODE.search(element.text or ""))
        return bool(runs) or _is_html(element)
    return name in _LEAD_BACK


def _disarm(element: Element) -> None:
    if (text := element.text) and is_active(text):
        element.text = uncut(as_html(text))
    if (tail := element.tail) and is_active(tail):
        element.tail = uncut(as_html(tail))
    for name, value in element.items():
        if _SCRIPT_URL.match(value) or _is_active_attribute(element, name.lower(), value):
            del element.attrib[name]
        elif is_active(value):
            element.set(name, uncut(as_html(value)))


def _is_active_attribute(element: Element, name: str, value: str) -> bool:
    """Outside HTML, "onsale" and "style" are ordinary names, unless they hold code."""
    is_suspect = name.startswith("on") or name in ("style", "srcdoc")
    return is_suspect and (_is_html(element) or _CODE.search(value) is not None)


def is_active(text: str) -> bool:
    """Whether the text might do anything, if a reader took it for HTML."""
    return "<" in text and _ACTIVE_HTML.search(text) is not None


def is_harmless(html: str) -> bool:
    """Whether HTML can be published without being sanitised, which would respell it."""
    if "<" not in html:
        return True
    if _HANDLER.search(html):  # also on <body> or a stray <td>, which the parser would skip
        return False
    # The page around the HTML would complete a tag that is left open.
    for element in parse_fragment(html + "\"'>").select("*"):
        if element.tag not in _HARMLESS_TAGS:
            return False
        for name, value in element.attrs.items():
            text = " ".join(value) if isinstance(value, list) else value or ""
            if name == "style" and _ACTIVE_STYLE.search(text):
                return False
            if name in ("href", "src", "poster") and text.strip() and not links.address(text, None):
                return False
    return True
