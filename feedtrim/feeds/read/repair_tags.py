"""Mend unbalanced markup within the one field that holds it.

lxml's own recovery would nest the fields that follow inside it, and drop their escapes.
"""

from collections import defaultdict
from collections.abc import Callable
from html import escape
from urllib.parse import quote

import regex

from feedtrim.feeds.read import limits
from feedtrim.markup.tags import names

_NAME = r"[^\W\d][\w.-]*+(?::[\w.-]++)?"
_VALUE = r""""[^"]{0,8000}+"|'[^']{0,8000}+'|(?:[^\s<>/]|/(?!>))*+"""
_ATTRIBUTE = regex.compile(rf"({_NAME})(?:\s*+=\s*+({_VALUE}))?")
_CDATA = r"<!\[CDATA\[.*?(?:\]\]>|\Z)"
_TAG = regex.compile(
    rf"{_CDATA}|<(?P<end>/?)(?P<name>{_NAME})"
    rf"(?P<attributes>(?>\s*+{_NAME}(?:\s*+=\s*+(?>{_VALUE}))?)*+)\s*+(?P<empty>/?)>",
    regex.DOTALL,
)
_LOOSE_BRACKET = regex.compile(f"{_CDATA}(*SKIP)(*FAIL)|<", regex.DOTALL)
# How deep each element that holds fields or entries belongs.
_CONTAINERS = {"rss": 0, "rdf": 0, "feed": 0, "channel": 1, "item": 2, "entry": 2}
_BODIES = names("title description subtitle summary content encoded")
_DEEPEST_STRUCTURE = 4


def mend_tags(document: str, is_sound: Callable[[str], bool]) -> str:
    mender = _Mender(document, is_sound)
    return mender.mended(0, len(mender.tags), depth=0)


class _Mender:
    def __init__(self, document: str, is_sound: Callable[[str], bool]) -> None:
        self._document = document
        self.tags = [tag for tag in _TAG.finditer(document) if tag["name"]]
        self._ends: dict[int, int] = {}
        waiting: defaultdict[str, list[int]] = defaultdict(list)
        for index, tag in enumerate(self.tags):
            if not tag["end"] and not tag["empty"]:
                waiting[tag["name"]].append(index)
            elif tag["end"] and waiting[tag["name"]]:
                self._ends[waiting[tag["name"]].pop()] = index
        root = self.tags[0] if self.tags else None
        before, after = (f"{_start(root)}>", f"</{root['name']}>") if root else ("", "")
        self._is_sound: Callable[[str], bool] = lambda xml: is_sound(before + xml + after)

    def mended(self, index: int, stop: int, depth: int) -> str:
        parts: list[str] = []
        containers: list[tuple[int, str]] = []
        while index < stop:
            tag = self.tags[index]
            level = None if depth else _CONTAINERS.get(_local(tag))
            if level is not None and (index or not tag["end"]):
                # A start tag also ends an entry that has no end tag; the root ends only once.
                while containers and containers[-1][0] >= max(level, 1):
                    parts.append(f"</{containers.pop()[1]}>")
                if not tag["end"] and not tag["empty"] and (level or not index):
                    containers.append((level, tag["name"]))
                    parts.append(f"{_start(tag)}>")
            elif not tag["end"]:
                xml, index = self._field(index, stop, depth)
                parts.append(xml)
            index += 1
        return "".join(parts) + "".join(f"</{name}>" for _, name in reversed(containers))

    def _field(self, index: int, stop: int, depth: int) -> tuple[str, int]:
        """The field, and the index of its last tag."""
        tag = self.tags[index]
        start, end_tag = f"{_start(tag)}>", f"</{tag['name']}>"
        end = self._ends.get(index, stop)
        if end >= stop:  # never closed, so it holds just its text
            text = "" if tag["empty"] else self._between(index, index + 1)
            return start + _as_text(text) + end_tag, index
        inner = self._between(index, end)
        if self._is_sound(start + inner + end_tag):
            return start + inner + end_tag, end
        holds_fields = end > index + 1 and not self._between(index, index + 1).strip()
        if holds_fields and _local(tag) not in _BODIES and depth < _DEEPEST_STRUCTURE:
            return start + self.mended(index + 1, end, depth + 1) + end_tag, end
        if '"xhtml"' in start:
            return start.replace('"xhtml"', '"html"') + escape(inner) + end_tag, end
        return start + _as_text(inner) + end_tag, end

    def _between(self, first: int, last: int) -> str:
        end = self.tags[last].start() if last < len(self.tags) else None
        return self._document[self.tags[first].end() : end]


def _local(tag: regex.Match[str]) -> str:
    return tag["name"].rpartition(":")[2].lower()


def _start(tag: regex.Match[str]) -> str:
    """Up to the closing bracket, with each attribute quoted and given once."""
    attributes: dict[str, str] = {}
    for name, value in _ATTRIBUTE.findall(tag["attributes"]):
        value = value[1:-1] if value[:1] in ("'", '"') else value
        value = value.replace("<", "&lt;").replace('"', "&quot;")
        attributes.setdefault(name, quote(value, "%/:?#&;=@") if name[:5] == "xmlns" else value)
    declarations = sum(name.startswith("xmlns") for name in attributes)
    limits.check_namespaces(declarations)
    limits.check_attributes(len(attributes) - declarations)
    return f"<{tag['name']}" + "".join(f' {name}="{value}"' for name, value in attributes.items())


def _as_text(xml: str) -> str:
    return _LOOSE_BRACKET.sub("&lt;", xml)
