import pytest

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


def episode(number, link="show.mp3", audio=""):
    return (
        letter("spring")
        .replace("example/spring", f"example/{link}")
        .replace("tag:spring", f"https://site.example/episode/{number}")
    ) + f'<enclosure url="https://site.example/{audio or number}" type="audio/mpeg"/>'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([episode(1), episode(2)], [episode(3), episode(1), episode(2)]),
        ([episode("typo")], [episode(1)]),
        ([episode(1, "audio", "other")], [episode(1, "audio", "audio")]),
    ],
)
def test_memory_never_gives_an_entry_a_link_to_another_page(before, after):
    assert trimmed(after, trimmed(before).memory).data == trimmed(after).data


def test_memory_outlasts_a_new_address_for_the_audio():
    before, after = (episode(1, "page", audio) for audio in "bc")
    assert PLEA.encode() in trimmed([after, *LETTERS], trimmed([before]).memory).data
