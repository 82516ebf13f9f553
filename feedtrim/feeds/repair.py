"""Mend XML in the ways that publishers break it, and change nothing else.

Left to itself, feedparser meets one error by reading the whole feed differently, and lxml's
recovery mode damages text far from the fault.
"""

import re
from collections.abc import Callable
from html import escape
from html.entities import html5

from lxml import etree

from feedtrim.errors import FeedError
from feedtrim.feeds.namespaces import WELL_KNOWN
from feedtrim.text import xml_safe

# Each pattern accepts the end of the text as an end, so that none is tried again and again.
_VERBATIM = r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)"
_FLAW = re.compile(
    _VERBATIM + r"|<\?xml\s[^<>]*>|<(?![^\W\d]|[/!?])|\]\]>|"
    r"(?:&#(?:\d{1,20}|[xX][0-9a-fA-F]{1,20});)+|&(?!(?:amp|lt|gt|quot|apos);)(?:([\w.-]+);)?",
    re.DOTALL,
)
_PREFIX = re.compile(r"""(?:<|["']\s+|<[\w:-]+\s+)([a-zA-Z][\w.-]*):[\w.-]+[\s/>=]""", re.ASCII)
_INTERNAL_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+["']""")
_ENTRY_EDGE = re.compile(_VERBATIM + r"|<(/?)(item|entry)(?:\s[^<>]*)?(?<!/)>", re.DOTALL)
_TEXT_FIELD = re.compile(
    r"(<(title|description|subtitle|summary|content|content:encoded)(?:\s[^<>]*)?(?<!/)>)"
    r"(.*?)(</\2>|\Z)",
    re.DOTALL,
)


def mend_characters(prolog: str, root_name: str, document: str) -> str:
    """`document` starts at its root element."""
    declared = set(_INTERNAL_ENTITY.findall(prolog))

    def mend(flaw: re.Match[str]) -> str:
        text, name = flaw[0], flaw[1]
        if text.startswith(("<!--", "<?xml")):
            return ""
        if text.startswith("<![") or name in declared:
            return text
        if text.startswith("&#"):
            return "".join(f"&#{ord(character)};" for character in xml_safe(_referenced(text)))
        return escape(html5.get(f"{name};", text))

    return _FLAW.sub(mend, _up_to_end_tag(root_name, xml_safe(document)))


def mend_tags(document: str, root_name: str, is_sound: Callable[[str], bool]) -> str:
    """Confine unbalanced markup to the entry that holds it."""
    opening = document.partition(">")[0] + ">"

    def wrapped(xml: str) -> str:
        return f"{opening}{xml}</{root_name}>"

    def escape_if_broken(field: re.Match[str]) -> str:
        if not field[4] or is_sound(wrapped(field[0])):
            return field[0]
        html = field[3].replace("<![CDATA[", "").replace("]]>", "")
        return re.sub(r"""(?<=["'])xhtml(?=["'])""", "html", field[1]) + escape(html) + field[4]

    def mend_entry(entry: str) -> str:
        if is_sound(wrapped(entry)):
            return entry
        entry = _TEXT_FIELD.sub(escape_if_broken, entry)
        lenient = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
        root = etree.fromstring(wrapped(entry), lenient)
        return etree.tostring(root[0], encoding="unicode", with_tail=False) if len(root) else ""

    parts, position, open_name = [], 0, ""
    for edge in _ENTRY_EDGE.finditer(document):
        if not edge[2]:
            continue
        before = document[position : edge.start()]
        if open_name:  # a start tag also ends an entry that has no end tag
            parts.append(mend_entry(f"{before}</{open_name}>"))
        else:
            parts.append(_TEXT_FIELD.sub(escape_if_broken, before))
        position, open_name = (edge.end(), "") if edge[1] else (edge.start(), edge[2])
    return "".join(parts) + _TEXT_FIELD.sub(escape_if_broken, document[position:])


def _up_to_end_tag(root_name: str, document: str) -> str:
    for match in re.finditer(rf"{_VERBATIM}|(</{re.escape(root_name)}\s*>)", document, re.DOTALL):
        if match[1]:
            return document[: match.end()]
    raise FeedError(f"the feed is cut off before </{root_name}>; if that lasts, tell its publisher")


def _referenced(references: str) -> str:
    """Some publishers write each half of a UTF-16 pair as a reference of its own."""
    numbers = [
        int(number[1:], 16) if number[0] in "xX" else int(number)
        for number in re.findall(r"#(\w+)", references)
    ]
    halves = "".join(chr(number) for number in numbers if number <= 0x10FFFF)
    return halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


def declare_prefixes(document: str, root_name: str) -> str:
    declared = set(re.findall(r"xmlns:([\w.-]+)", document.partition(">")[0]))
    missing = set(_PREFIX.findall(document)) - declared - {"xml", "xmlns"}
    declarations = "".join(
        ' xmlns:{}="{}"'.format(prefix, WELL_KNOWN.get(prefix, f"urn:undeclared:{prefix}"))
        for prefix in sorted(missing)
    )
    return f"<{root_name}{declarations}{document[len(root_name) + 1 :]}"
