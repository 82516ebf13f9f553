"""Mend the characters and prefixes that publishers get wrong, and change nothing else.

Left to itself, feedparser meets one error by reading the whole feed differently, and lxml's
recovery mode damages text far from the fault.
"""

import re
from html import escape
from html.entities import html5

from feedtrim.errors import FeedError
from feedtrim.feeds.namespaces import WELL_KNOWN
from feedtrim.feeds.read import limits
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
    missing = (
        set(_PREFIX.findall(re.sub(_VERBATIM, "", document, flags=re.DOTALL)))
        - declared
        - {"xml", "xmlns"}
    )
    limits.check_namespaces(len(missing))
    declarations = "".join(
        ' xmlns:{}="{}"'.format(prefix, WELL_KNOWN.get(prefix, f"urn:undeclared:{prefix}"))
        for prefix in sorted(missing)
    )
    return f"<{root_name}{declarations}{document[len(root_name) + 1 :]}"
