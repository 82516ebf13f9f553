"""How much a feed may hold. Each limit is far above what real feeds bring."""

from lxml import etree

from feedtrim.errors import FeedError
from feedtrim.feeds.model import Element

MOST_ENTRIES = 50_000
# lxml takes quadratic time over these two.
MOST_ATTRIBUTES = 200
MOST_NAMESPACES = 500

_is_crowded = etree.XPath(f"boolean(//*/@*[{MOST_ATTRIBUTES + 1}])")


def check_entries(count: int) -> None:
    if count > MOST_ENTRIES:
        raise _too_many(f"{MOST_ENTRIES:,} entries")


def check_namespaces(count: int) -> None:
    if count > MOST_NAMESPACES:
        raise _too_many(f"{MOST_NAMESPACES} namespaces in force at once")


def check_tree(root: Element, text: str) -> None:
    if _is_crowded(root):
        raise _too_many(f"{MOST_ATTRIBUTES} attributes on one element")
    if text.count("xmlns") > MOST_NAMESPACES:
        in_force = 0
        for event, _ in etree.iterwalk(root, events=("start-ns", "end-ns")):
            in_force += 1 if event == "start-ns" else -1
            check_namespaces(in_force)


def _too_many(things: str) -> FeedError:
    return FeedError(f"the feed has more than {things}; ask its publisher for a smaller one")
