"""The feedgen extension that puts back what feedgen cannot say.

feedgen refuses empty required fields, fills dates from the clock, respells the ones it is given,
and has no place for most links, a second enclosure or a foreign element.
"""

from collections.abc import Iterable, Mapping

from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds import whole
from feedtrim.feeds.model import Element, Entry, Format, Metadata, Person

PLACEHOLDER = "-"


class Amendments:
    def __init__(self) -> None:
        self.prefixes: dict[str, str] = {}
        # New text for the element of that name, which is added if need be. None removes it.
        self.texts: dict[str, str | None] = {}
        self.attributes: dict[str, str] = {}
        self.implicit_permalink = False
        self.authors: Iterable[Person] = ()
        self.first_tag = ""  # of a carried element that must lead
        self._added: list[tuple[str, str | None, Mapping[str, str], Iterable[Element]]] = []
        self._replaced: frozenset[str] = frozenset()
        self._originals: list[Element] = []
        self._carried: list[Element] = []

    def add(
        self,
        tag: str,
        text: str | None = None,
        attributes: Mapping[str, str] = {},
        children: Iterable[Element] = (),
    ) -> None:
        self._added.append((tag, text, attributes, children))

    def keep(self, owner: Metadata, names: frozenset[str]) -> None:
        """The source's own elements of these names replace ours."""
        self._replaced, self._originals = names, whole.originals(owner, names)

    def carry(self, elements: Iterable[Element]) -> None:
        self._carried += elements

    def extend_ns(self) -> dict[str, str]:
        return self.prefixes

    def extend_rss(self, node: Element) -> None:
        self._amend(node[0] if node.tag == "rss" else node)
        if self.implicit_permalink:
            for guid in node.iterchildren("guid"):
                guid.attrib.clear()

    def extend_atom(self, node: Element) -> None:
        for element, author in zip(node.iterchildren("author"), self.authors, strict=False):
            element.extend(author.extensions)
        self._amend(node)

    def _amend(self, node: Element) -> None:
        for tag, text in self.texts.items():
            element = next(node.iterchildren(tag), None)
            if text is not None:
                (etree.SubElement(node, tag) if element is None else element).text = text
            elif element is not None:
                node.remove(element)
        node.attrib.update(self.attributes)
        for tag, text, attributes, children in self._added:
            added = etree.SubElement(node, tag, attributes)
            added.text = text
            _append(added, children)
        if self._replaced:
            for ours in [child for child in node if whole.is_one_of(child, self._replaced)]:
                node.remove(ours)
            _append(node, self._originals)
        _append(node, self._carried)
        if self.first_tag and (first := next(node.iterchildren(self.first_tag), None)) is not None:
            node.insert(0, first)


def _append(node: Element, elements: Iterable[Element]) -> None:
    for element in elements:
        element.tail = None
        if len(element):
            element.text = element.text or ""  # any text stops lxml from indenting within
        node.append(element)


def for_atom(element: Element) -> Element:
    """Ready a carried element for feedgen, which builds Atom in no namespace.

    Atom's own elements lose theirs to match. One that has none gets xmlns="", to stay out of Atom.
    """
    for member in element.iter(etree.Element):
        if not ns.split(member.tag)[0] and member.nsmap.get(None) != "":
            member.set("xmlns", "")
    namespace = ns.split(element.tag)[0]
    return ns.strip(element, namespace) if ns.is_atom(namespace) else element


def keep_original(amend: Amendments, entry: Entry, format: Format) -> None:
    """Put back what readers hash, with the base that its relative addresses start from."""
    amend.first_tag = entry.ahead_of_id
    if names := whole.names_to_keep(entry, format):
        amend.keep(entry, names)
    if (names or entry.is_whole) and (base := whole.base_needed(entry, names)):
        amend.attributes[ns.XML_BASE] = base
