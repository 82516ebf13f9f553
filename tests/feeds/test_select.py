from feedtrim import trim_feed
from tests.samples import atom, post, rss, texts


def test_max_entries_goes_by_order_if_any_entry_lacks_a_date():
    feed = rss(post("undated"), post("dated", more="<pubDate>1 Jul 2024 10:00 GMT</pubDate>"))
    assert texts(trim_feed(feed, max_entries=1), "item/title") == ["undated"]


def test_a_pattern_matches_the_feeds_author_where_the_entry_has_none():
    own = "<title>Bo's</title><author><name>Bo</name></author>"
    feed = atom("<title>Ann's</title>", own, head="<author><name>Jo</name></author>")
    assert texts(trim_feed(feed, include="jo"), "atom:entry/atom:title") == ["Ann's"]
