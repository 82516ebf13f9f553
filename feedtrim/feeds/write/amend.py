"""The feedgen extension that puts back what feedgen cannot say.

feedgen refuses empty required fields, fills dates from the clock, respells the ones it is given,
and has no place for most links, a second enclosure or a foreign element.
"""

from collections.abc import Iterable, Mapping

from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.model import Element, Person

PLACEHOLDER = "-"


class Amendments:
    def __init__(self) -> None:
        self.prefixes: dict[str, str] = {}
        # New text for the element of that name, which is added if need be. None removes it.
        self.texts: dict[str, str | None] = {}
        self.attributes: dict[str, str] = {}
        self.implicit_permalink = False
        self.authors: Iterable[Person] = ()
        self._added: list[tuple[str, str | None, Mapping[str, str]]] = []
        self._carried: list[Element] = []

    def add(self, tag: str, text: str | None = None, attributes: Mapping[str, str] = {}) -> None:
        self._added.append((tag, text, attributes))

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
        self._amend(node)
        for element, author in zip(node.iterchildren("author"), self.authors, strict=False):
            element.extend(author.extensions)

    def _amend(self, node: Element) -> None:
        for tag, text in self.texts.items():
            element = next(node.iterchildren(tag), None)
            if text is not None:
                (etree.SubElement(node, tag) if element is None else element).text = text
            elif element is not None:
                node.remove(element)
        node.attrib.update(self.attributes)
        for tag, text, attributes in self._added:
            etree.SubElement(node, tag, attributes).text = text
        for element in self._carried:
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
    return ns.strip(element, ns.ATOM) if ns.split(element.tag)[0] == ns.ATOM else element
