"""A feed's or an entry's child elements, by name, and those of them that carry over."""

from collections.abc import Iterator

from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import text_of
from feedtrim.feeds.model import Element, Format
from feedtrim.markup.tags import names

_ENTRIES: dict[str, Format] = {"item": "rss", "entry": "atom", "atom:entry": "atom"}
# Not carried over: the model has a field for each, or it describes only the source's document.
_NOT_CARRIED = {
    "rss": names(
        "title author managingeditor category pubdate lastbuilddate copyright language guid link "
        "description enclosure comments source items cloud generator newlocation dc:creator "
        "atom:author atom:contributor atom:updated atom:link atom:content atom:summary atom:icon "
        "atom:generator"
    ),
    "atom": names(
        "title subtitle tagline author contributor category published issued updated modified "
        "rights copyright id link summary content source icon logo generator info created "
        "dc:creator"
    ),
}
_RSS_ONLY = names("docs rating skipdays skiphours textinput ttl webmaster")
ARTICLES = ("content:encoded", "xhtml:body")


def entries_of(parent: Element, depth: int = 0) -> Iterator["Children"]:
    """Wherever publishers put them: in the channel, beside it, or in a wrapper."""
    core = ns.split(parent.tag)[0]
    for child in parent.iterchildren(etree.Element):
        name = ns.name_of(str(child.tag), core)
        if name in _ENTRIES:
            yield Children(child, _ENTRIES[name], ARTICLES)
        elif name in ("channel", "items") and depth < 2:
            yield from entries_of(child, depth + 1)


class Children:
    def __init__(self, parent: Element, format: Format, also_read: tuple[str, ...] = ()) -> None:
        self.parent = parent
        self.named: dict[str, list[Element]] = {}
        self.extensions: list[Element] = []
        self.rss_only: list[Element] = []
        core = ns.split(parent.tag)[0]
        for child in parent.iterchildren(etree.Element):
            name = ns.name_of(str(child.tag), core)
            is_read = name in _NOT_CARRIED[format] or name in also_read
            if is_read or ":" in name:
                self.named.setdefault(name, []).append(child)
            if not is_read and name not in _ENTRIES:
                self._carry(child, name, format, core)

    def _carry(self, child: Element, name: str, format: Format, core: str) -> None:
        is_core = ":" not in name
        if format == "rss":
            needs_rss = name in _RSS_ONLY or name.startswith("atom:")
            carried = self.rss_only if needs_rss else self.extensions
            carried.append(ns.strip(child, core) if is_core else child)
        elif core == ns.ATOM or not is_core:  # Atom 0.3's own leftovers have no place in 1.0
            self.extensions.append(child)

    def all(self, *names: str) -> list[Element]:
        return [element for name in names for element in self.named.get(name, ())]

    def first(self, *names: str) -> Element | None:
        return next((self.named[name][0] for name in names if name in self.named), None)

    def text(self, *names: str) -> str:
        element = self.first(*names)
        return "" if element is None else text_of(element).strip()
