import json

import pytest

from feedtrim import FeedError, trim_feed
from feedtrim.feeds.read import limits, read
from feedtrim.feeds.read.repair_tags import mend_tags
from tests.samples import atom, find, rss, texts

DECLARATION = 'xmlns:p{}="urn:example"'
JSON_FEED = {"version": "https://jsonfeed.org/version/1.1"}


def repeated(pattern, count):
    return " ".join(pattern.format(number) for number in range(count))


def test_attributes_on_one_element():
    most = repeated('a{}="1"', limits.MOST_ATTRIBUTES)
    assert len(find(trim_feed(rss(f"<x:a {most}/>")), "x:a")[0].attrib) == limits.MOST_ATTRIBUTES
    with pytest.raises(FeedError, match="more than 200 attributes"):
        trim_feed(rss(f'<x:a {most} more="1"/>'))


def test_namespaces_count_only_while_in_force():
    each_its_own = repeated('<p{0}:a xmlns:p{0}="urn:example"/>', 600)
    assert len(find(trim_feed(rss(each_its_own)), "x:a")) == 600
    for item in (f"<x:a {repeated(DECLARATION, 600)}/>", repeated("<p{}:a/>", 600)):
        with pytest.raises(FeedError, match="more than 500 namespaces"):
            trim_feed(rss(item))


@pytest.mark.parametrize(
    "data",
    [rss(*[""] * 50_001), json.dumps(JSON_FEED | {"items": [{}] * 50_001}).encode()],
    ids=["xml", "json"],
)
def test_entries(data):
    with pytest.raises(FeedError, match="more than 50,000 entries"):
        trim_feed(data)


def test_namespace_declarations_in_all():
    with pytest.raises(FeedError, match="more than 100,000 namespace declarations"):
        trim_feed(rss('<a xmlns:a="urn:a"/>' * 100_000))


def test_a_crowded_root_is_refused_before_each_field_is_tried_under_it():
    root = "<rss " + repeated("a{}=1", 201) + "><channel><a></channel></rss>"
    with pytest.raises(FeedError, match="200 attributes"):
        mend_tags(root, is_sound=pytest.fail)


def test_items_inherit_ten_authors_and_the_channel_names_all():
    head = repeated("<author><name>A{}</name></author>", 30)
    trimmed = trim_feed(atom("", head=head), format="rss")
    assert len(texts(trimmed, "item/dc:creator")) == 10
    assert len(texts(trimmed, "channel/dc:creator")) == 30


@pytest.mark.parametrize(
    "data",
    [
        b"<rss><channel><error>Log in</error></channel></rss>",
        b'<feed xmlns="http://www.w3.org/2005/Atom"/>',
        json.dumps(JSON_FEED).encode(),
    ],
)
def test_neither_title_nor_entries_is_a_failure(data):
    with pytest.raises(FeedError, match="neither a title nor entries"):
        trim_feed(data)


def test_either_is_enough():
    assert read(rss()).title == "Site"
    assert len(read(b"<rss><channel><item/></channel></rss>").entries) == 1


@pytest.mark.parametrize(("written", "seconds"), [(" 60 ", 3600), ("soon", None), ("-1", None)])
def test_ttl(written, seconds):
    assert read(rss(head=f"<ttl>{written}</ttl>")).ttl == seconds
