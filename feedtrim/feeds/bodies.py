"""An element's content as HTML, however the feed encoded it."""

import base64
import copy
from html import escape

from lxml import etree

from feedtrim.feeds.model import Element
from feedtrim.feeds.namespaces import split
from feedtrim.feeds.text_kinds import Claim, as_html
from feedtrim.text import lazy_re, mended, xml_safe

_STARTS_WITH_TAG = lazy_re(r"\s*<[a-zA-Z]")


def text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def inner_html(element: Element) -> str:
    """Escaped HTML as it is, and inline XHTML as an HTML parser would need it."""
    if not any(isinstance(child.tag, str) for child in element):
        comments = (f"<!--{child.text}-->{child.tail or ''}" for child in element)
        return (element.text or "") + "".join(comments)
    # Text that starts with a tag is escaped HTML, even if a real element follows it.
    is_escaped = "xhtml" not in element.get("type", "") and _STARTS_WITH_TAG.match(
        element.text or ""
    )
    element = copy.deepcopy(element)
    for descendant in element.iter(etree.Element):
        descendant.tag = split(descendant.tag)[1]
    element.attrib.clear()
    etree.cleanup_namespaces(element)
    if is_escaped:
        return (element.text or "") + "".join(_html(c) + (c.tail or "") for c in element)
    html = _html(element)
    return html[html.index(">") + 1 : html.rindex("<")]


def _html(element: Element) -> str:
    return etree.tostring(element, method="html", encoding="unicode", with_tail=False)


def field_html(element: Element, claim: Claim = "nothing") -> str:
    """An RSS body or an extension, whose text may be plain or HTML."""
    has_elements = len(element) and element.find("*") is not None
    return mended(inner_html(element)) if has_elements else as_html(inner_html(element), claim)


def atom_html(element: Element) -> str:
    """An Atom text or content element. Empty if it holds some other kind of data."""
    kind = element.get("type", "").lower().partition(";")[0].strip()
    claim: Claim = "html" if "html" in kind else "text" if kind else "default"
    if element.get("mode") == "base64":
        try:
            text = base64.b64decode(text_of(element)).decode(errors="replace")
        except ValueError:
            return ""
        return as_html(xml_safe(text), claim)
    if "xhtml" in kind and not len(element) and "<" not in (element.text or ""):
        return escape(element.text or "")
    if len(element) == 1 and not len(element[0]) and "</" in (inner := text_of(element)):
        html = as_html(inner, "text")  # escaped HTML, inside the div that XHTML demands
        if split(element[0].tag)[1] == "div" and html == inner.strip():
            return html
    if claim == "html" or element.find("*") is not None:
        return field_html(element, "html")
    if "/" in kind and not kind.startswith("text"):
        return ""
    return as_html(text_of(element), claim)
