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
        "dc:creator pubdate"
    ),
}
_RSS_ONLY = names("docs rating skipdays skiphours textinput ttl webmaster")
_FIELDS = (_NOT_CARRIED["rss"] | _NOT_CARRIED["atom"]) - {"items"}
ARTICLES = ("content:encoded", "xhtml:body")
_DEEPEST_WRAPPER = 3


def entries_of(parent: Element, depth: int = 0) -> Iterator[tuple[Element, Format]]:
    """Wherever publishers put them: in the channel, beside it, in a wrapper or in each other."""
    core = ns.split(parent.tag)[0]
    for child in parent.iterchildren(etree.Element):
        name = ns.name_of(str(child.tag), core)
        if name in _ENTRIES:
            yield child, _ENTRIES[name]
        if depth < _DEEPEST_WRAPPER and (name == "channel" or _wraps_entries(child, name, core)):
            yield from entries_of(child, depth + 1)


def _wraps_entries(element: Element, name: str, core: str) -> bool:
    if ":" in name or not len(element) or name in _FIELDS:
        return False
    children = element.iterchildren("{*}item", "{*}entry")
    return any(len(child) and ns.name_of(str(child.tag), core) in _ENTRIES for child in children)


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
            if is_read or ":" in name or name == "ttl":
                self.named.setdefault(name, []).append(child)
            if not is_read and name not in _ENTRIES:
                self._carry(child, name, format, core)

    def _carry(self, child: Element, name: str, format: Format, core: str) -> None:
        is_core = ":" not in name
        if is_core and (child.get(f"{{{ns.RDF}}}resource") or _wraps_entries(child, name, core)):
            return  # RSS 1.0's pointer to an element beside the channel, or a wrapper
        if format == "rss":
            needs_rss = name in _RSS_ONLY or name.startswith("atom:")
            carried = self.rss_only if needs_rss else self.extensions
            carried.append(ns.strip(child, core) if is_core else child)
        elif ns.is_atom(core) or not is_core:  # Atom 0.3's own leftovers have no place in 1.0
            self.extensions.append(child)

    def all(self, *names: str) -> list[Element]:
        found: list[Element] = []
        for name in names:
            if name in self.named:
                found += self.named[name]
        return found

    def first(self, *names: str) -> Element | None:
        for name in names:
            if found := self.named.get(name):
                return found[0]
        return None

    def text(self, *names: str) -> str:
        element = self.first(*names)
        return "" if element is None else text_of(element).strip()
