"""Real feeds, compared with their trimmed copies through ElementTree. Skipped if absent."""

from collections import Counter
from xml.etree import ElementTree

import pytest

from feedtrim import FeedError, trim_feed
from feedtrim.text import decode
from tests.samples import SHARED

REFUSED = ("osm-pl.xml", "duplicatecontentatomfeed.xml")
CORE = ("w3.org/2005/Atom", "purl.org/atom", "purl.org/rss/1.0/}", "userland.com/rss")
# Bodies, copies of them, ways back to the source, and authors, which have tests of their own.
NOT_CARRIED = ("encoded", "full-text", "outline", "new-feed-url", "creator")


def name(element):
    return element.tag.rpartition("}")[2]


def entries(root):
    parents = [root, *(child for child in root if name(child) == "channel")]
    return [child for parent in parents for child in parent if name(child) in ("item", "entry")]


def is_extension(element):
    return "}" in element.tag and not any(core in element.tag for core in CORE)


def facts(entry):
    own = [child for child in entry if not is_extension(child)]
    ids = [child.text for child in own if name(child) in ("guid", "id") and child.text]
    ids += [value for key, value in entry.items() if key.endswith("}about")]
    enclosures = [
        (child.get("url") or child.get("href") or "").strip()
        for child in own
        if "enclosure" in (name(child), child.get("rel"))
    ]
    carried = (child for child in entry if is_extension(child) and name(child) not in NOT_CARRIED)
    extensions = Counter(element.tag for child in carried for element in child.iter())
    return ids[:1], list(filter(None, enclosures)), extensions


@pytest.mark.parametrize("path", sorted(SHARED.glob("feeds/*")), ids=lambda path: path.name)
def test_nothing_is_lost(path):
    data = path.read_bytes()
    if path.name.endswith(REFUSED):
        with pytest.raises(FeedError):
            trim_feed(data)
        return
    as_rss, as_atom = (
        entries(ElementTree.fromstring(trim_feed(data, format=format)))
        for format in ("rss", "atom")
    )
    assert len(as_rss) == len(as_atom)
    try:
        source = entries(ElementTree.fromstring(decode(data).lstrip()))
    except ElementTree.ParseError:
        assert as_rss  # JSON or damaged XML: there is nothing independent to compare with
        return
    for before, *copies in zip(source, as_rss, as_atom, strict=True):
        ids, enclosures, extensions = facts(before)
        assert facts(copies[0])[0] == ids
        for after in map(facts, copies):
            assert after[0] == ids or not ids
            assert after[1] == enclosures
            assert not extensions - after[2]
