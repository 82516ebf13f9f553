from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from tests.feeds.pipeline import run
from tests.samples import post, rss

PLEA = "Thanks for reading the Quay! Subscribe for free to receive every new post."


def letter(name):
    text = " ".join(f"The {name} tide came in at hour {hour} that day." for hour in range(30))
    return post(name, f"<p>{PLEA}</p><p>{text}</p>")


LETTERS = [letter(name) for name in ("spring", "neap", "king", "ebb", "flood")]


def trimmed(items, memory=b"", **options):
    source = ("https://site.example/feed",)
    feed = FeedConfig("a", source, False, FeedOptions.parse(options), FetchOptions())
    return run(feed, [rss(*items)], memory=memory)


def test_entries_that_are_filtered_out_still_show_what_is_furniture():
    result = trimmed(LETTERS, max_entries=1)
    assert (result.entries, PLEA.encode() in result.data) == (1, False)


def test_memory_keeps_an_excerpt_when_its_neighbours_change():
    alone = trimmed(LETTERS[:1])
    assert PLEA.encode() in alone.data
    assert trimmed(LETTERS, alone.memory, max_entries=1).data == alone.data
