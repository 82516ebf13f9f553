"""An element's content as HTML or as plain text, however the feed encoded it."""

import base64
import copy
import re
from html import escape

import turbohtml
from lxml import etree

from feedtrim.feeds.model import Element
from feedtrim.feeds.namespaces import split
from feedtrim.markup.excerpt import visible_text
from feedtrim.text import xml_safe

# An RSS title has no type. A pair of tags around text is taken for HTML, but a lone tag is
# more likely what the post is about.
_TITLE_MARKUP = re.compile(
    r"<(a|b|i|u|s|p|em|strong|code|span|sup|sub|cite|font|small|mark|abbr|script|style)"
    r"(?:\s[^<>]*)?>[^<]+</\1>|<img\s[^<>]*src=|<br\s*/>",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"&#?\w{1,32};")
_STARTS_WITH_TAG = re.compile(r"\s*<[a-zA-Z]")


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


def atom_html(element: Element) -> str:
    """An Atom text or content element as HTML. Empty if it holds some other kind of data."""
    kind = element.get("type", "text").lower().partition(";")[0].strip()
    if element.get("mode") == "base64":
        try:
            text = xml_safe(base64.b64decode(text_of(element)).decode(errors="replace"))
        except ValueError:
            return ""
        return text if "html" in kind else html_from_text(text)
    if "xhtml" in kind and not len(element) and "<" not in (element.text or ""):
        return escape(element.text or "")
    if "html" in kind or any(isinstance(child.tag, str) for child in element):
        return inner_html(element)
    if "/" in kind and not kind.startswith("text"):
        return ""
    # Blogger writes "&nbsp;" in summaries that it marks as plain text.
    return html_from_text(text_of(element).replace("&nbsp;", "\xa0"))


def html_from_text(text: str) -> str:
    return escape(text.strip(), quote=False).replace("\r\n", "\n").replace("\n", "<br>\n")


def plain_text(html: str) -> str:
    if "<" not in html:
        return xml_safe(unescape(html)).strip()
    return re.sub(r"[ \n\u2029]+", " ", xml_safe(visible_text(html)))


def untyped_text(text: str) -> str:
    """RSS leaves it to the reader to guess whether a title or a name is HTML."""
    if "<" in text and _TITLE_MARKUP.search(text):
        return plain_text(text)
    return xml_safe(unescape(text)) if "&" in text else text


def unescape(html: str) -> str:
    """Whole references only: "?a&copy=2" is not a copyright sign."""
    return _REFERENCE.sub(lambda reference: turbohtml.unescape(reference[0]), html)
