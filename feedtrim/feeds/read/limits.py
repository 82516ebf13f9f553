"""How much a feed may hold. Each limit is far above what real feeds bring."""

from lxml import etree

from feedtrim.errors import FeedError
from feedtrim.feeds.model import Element

MOST_ENTRIES = 50_000
# lxml takes quadratic time over each of these.
MOST_ATTRIBUTES = 200
MOST_NAMESPACES = 500
MOST_DECLARATIONS = 100_000

_attributes_if_crowded = etree.XPath(f"count((//*/@*[{MOST_ATTRIBUTES + 1}])[1]/../@*)")


def check_entries(count: int) -> None:
    if count > MOST_ENTRIES:
        raise _too_many(f"{MOST_ENTRIES:,} entries")


def check_namespaces(count: int) -> None:
    if count > MOST_NAMESPACES:
        raise _too_many(f"{MOST_NAMESPACES} namespaces in force at once")


def check_attributes(count: int) -> None:
    if count > MOST_ATTRIBUTES:
        raise _too_many(f"{MOST_ATTRIBUTES} attributes on one element")


def check_tree(root: Element, text: str) -> None:
    check_attributes(int(_attributes_if_crowded(root)))
    declarations = text.count("xmlns:")
    if declarations > MOST_DECLARATIONS:
        raise _too_many(f"{MOST_DECLARATIONS:,} namespace declarations")
    if declarations > MOST_NAMESPACES:
        in_force = 0
        for event, _ in etree.iterwalk(root, events=("start-ns", "end-ns")):
            in_force += 1 if event == "start-ns" else -1
            check_namespaces(in_force)


def _too_many(things: str) -> FeedError:
    return FeedError(f"the feed has more than {things}; ask its publisher for a smaller one")
