"""A feed's or an entry's child elements, sorted by who reads them."""

from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import text_of
from feedtrim.feeds.model import Element, Format
from feedtrim.feeds.read.adapter import Field
from feedtrim.markup.tags import names

_FOR_FEEDPARSER = {
    "rss": names("title author managingeditor category pubdate lastbuilddate copyright language"),
    "atom": names(
        "title subtitle tagline author contributor category published issued updated modified "
        "rights copyright"
    ),
}
_FROM_TREE = {
    "rss": names(
        "guid link description enclosure comments source items cloud generator newlocation"
    ),
    "atom": names("id link summary content source icon logo generator info created"),
}
_ENTRIES: dict[str, Format] = {"item": "rss", "entry": "atom"}
_RSS_ONLY = names("docs rating skipdays skiphours textinput ttl webmaster")
# Atom's elements inside RSS, which the writer can put back.
_ATOM_FOR_FEEDPARSER = names("author contributor updated")
_ATOM_FROM_TREE = names("link content summary icon generator")
_DUBLIN_CORE = {f"{{{ns.DC}}}{n}": f"dc:{n}" for n in ("date", "subject", "language", "rights")}
_DUBLIN_CORE |= {f"{{{ns.DC_TERMS}}}{n}": f"dcterms:{n}" for n in ("issued", "modified")}
_ARTICLES = (f"{{{ns.CONTENT}}}encoded", f"{{{ns.CONTENT[:-1]}}}encoded", f"{{{ns.XHTML}}}body")


def entries_of(parent: Element, depth: int = 0) -> Iterator[tuple[Format, Element]]:
    """Wherever publishers put them: in the channel, beside it, or in a wrapper."""
    core = ns.split(parent.tag)[0]
    for child in parent.iterchildren(etree.Element):
        namespace, name = ns.split(child.tag)
        if name in _ENTRIES and _is_core(namespace, core):
            yield _ENTRIES[name], child
        elif name in ("channel", "items") and depth < 2:
            yield from entries_of(child, depth + 1)


def _is_core(namespace: str, core: str) -> bool:
    return namespace in (core, "", ns.ATOM, ns.ATOM_03, *ns.RSS_OF_RDF)


class Children:
    def __init__(self, parent: Element, format: Format, is_feed: bool = False) -> None:
        self.parent = parent
        self.fields: list[Field] = []
        self.named: defaultdict[str, list[Element]] = defaultdict(list)
        self.extensions: list[Element] = []
        self.rss_only: list[Element] = []
        core = ns.split(parent.tag)[0]
        fallbacks = []
        for child in parent.iterchildren(etree.Element):
            namespace, name = ns.split(tag := child.tag)
            if name in _ENTRIES and _is_core(namespace, core):
                continue
            if namespace == core or not namespace:
                name = name.lower()
                if name in _FOR_FEEDPARSER[format] or (
                    is_feed and format == "rss" and name in ("description", "image")
                ):
                    self.fields.append((name, child))
                elif name in _FROM_TREE[format]:
                    self.named[name].append(child)
                elif format == "rss" and name in _RSS_ONLY:
                    self.rss_only.append(ns.strip(child, core))
                elif format == "rss":
                    self.extensions.append(ns.strip(child, core))
                elif core == ns.ATOM:
                    self.extensions.append(child)
            elif namespace == ns.ATOM:
                if name in _ATOM_FOR_FEEDPARSER:
                    self.fields.append((name, child))
                elif name in _ATOM_FROM_TREE:
                    self.named[f"atom:{name}"].append(child)
                else:
                    self.rss_only.append(child)
                    if name in ("published", "title"):
                        fallbacks.append((name, child))
            elif namespace == ns.DC and name == "creator":
                self.fields.append(("dc:creator", child))
            elif tag in _ARTICLES and not is_feed:
                self.named["article"].append(child)
            else:
                self.extensions.append(child)
                if tag in _DUBLIN_CORE:
                    fallbacks.append((_DUBLIN_CORE[str(tag)], child))
                elif namespace == ns.DC and name == "title":
                    self.named["dc:title"].append(child)
        # To feedparser the last date wins, so a feed's own come after Dublin Core's.
        self.fields[:0] = fallbacks

    def first(self, *names: str) -> Element | None:
        return next((element for name in names for element in self.named.get(name, ())), None)

    def text(self, *names: str) -> str:
        element = self.first(*names)
        return "" if element is None else text_of(element).strip()
