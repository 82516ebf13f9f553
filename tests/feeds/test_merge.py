import pytest

from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from tests.feeds.pipeline import run
from tests.samples import atom, post, rss, texts


def site(name, *items, title=None):
    feed = rss(*items).replace(b"site.example", f"{name}.example".encode())
    return feed.replace(b"<title>Site<", f"<title>{title or name}<".encode())


def merged(last=None, **sources):
    """A source that is None is down. The state is lost before every run."""
    urls = tuple(f"https://{name}.example/feed" for name in sources)
    feed = FeedConfig("planet", urls, True, FeedOptions(), FetchOptions())
    return run(feed, list(sources.values()), last_output=last or b"", first_seen={}).data


A, B, C = (site(name, post(f"{name}1")) for name in "abc")


def test_a_source_that_is_down_keeps_its_entries():
    first = merged(a=A, b=B)
    assert merged(merged(first, a=A, b=None), a=A, b=None) == first


def test_a_removed_source_leaves_while_another_is_down():
    after = merged(merged(a=A, b=B, c=C), a=A, c=None)
    assert texts(after, "item/title") == ["a1", "c1"]


def test_a_source_that_changes_its_title_piles_nothing_up():
    output = merged(a=A, b=B)
    for number in (2, 3):
        output = merged(output, a=site("a", post(f"a{number}"), title=f"Day {number}"), b=None)
    assert texts(output, "item/title") == ["a3", "b1"]


def test_nor_does_it_lose_its_ids():
    item = "<guid isPermaLink='false'>1</guid><description>Low tide</description>"
    output = merged(merged(a=site("a", item)), a=site("a", item, title="Renamed"))
    assert texts(output, "guid") == ["1"]


@pytest.mark.parametrize(
    "copy",
    [
        "<title>copy</title><guid>tag:a1</guid><link>https://elsewhere.example/1</link>",
        "<title>copy</title><guid>tag:other</guid><link>https://a.example/a1</link>",
    ],
)
def test_an_entry_with_an_earlier_sources_uri_or_link_is_a_duplicate(copy):
    assert texts(merged(a=A, b=site("b", copy, post("b1"))), "item/title") == ["a1", "b1"]


def test_whose_entry_had_a_plain_id_keeps_it():
    a, b = (site(name, post(name).replace(f"tag:{name}", "1")) for name in "ab")
    output = merged(merged(b=b), a=a, b=b)
    ids = texts(output, "guid")
    assert (ids[0].startswith("urn:uuid:"), ids[1]) == (True, "1")
    assert texts(merged(output, a=a), "guid") == ids[:1]


def test_a_damaged_last_output_is_passed_over():
    assert merged(merged(a=A, b=B)[:400], a=A, b=None) == merged(a=A)


def test_a_source_that_is_down_raises_no_new_question():
    name = "UCq7Vk37bltHxD1rDPwtNM8Q"
    urls = ("https://a.example/feed", f"https://b.example/{name}/feed.rss")
    b = B.replace(b"b.example/", f"b.example/{name}/".encode())
    feed = FeedConfig("planet", urls, True, FeedOptions(), FetchOptions())
    first = run(feed, [A, b], first_seen={}).data
    assert run(feed, [A, None], first_seen={}, last_output=first).data == first


def test_a_plain_id_that_one_source_repeats_is_one_entry():
    twice = [post(name).replace(f"tag:{name}", "1") for name in ("first", "second")]
    assert texts(merged(a=site("a", *twice)), "item/title") == ["first"]


def test_entries_that_link_only_to_a_shared_home_page_are_no_duplicates():
    a, b = (rss(post(name).replace(f"example/{name}", "example/")) for name in "ab")
    assert texts(merged(a=a, b=b), "item/title") == ["a", "b"]


def test_an_entry_gains_a_publication_date_and_an_author():
    output = merged(a=atom("<id>tag:1</id><updated>2026-01-02T03:04:05Z</updated>"))
    assert texts(output, "atom:entry/atom:published") == ["2026-01-02T03:04:05Z"]
    assert texts(output, "atom:entry/atom:author/atom:name") == ["Site"]


@pytest.mark.parametrize(
    ("sources", "titles"),
    [({"a": None, "b": B}, ["b1", "a1", "a0"]), ({"a": A, "b": None}, ["a1"])],
)
def test_a_feed_that_becomes_a_merge_keeps_its_entries_while_its_source_is_down(sources, titles):
    single = FeedConfig("planet", ("https://a.example/feed",), False, FeedOptions(), FetchOptions())
    output = merged(run(single, [site("a", post("a1"), post("a0"))], first_seen={}).data, **sources)
    assert texts(output, "item/title") == titles
    assert merged(output, **sources) == output
    assert output.count(b"Read more") == len(titles)
