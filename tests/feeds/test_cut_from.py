from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim import trim_feed
from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from tests.feeds.pipeline import run
from tests.samples import ARTICLE, atom, find, post, rss

SWITCH = datetime(2026, 3, 14, 9, 30, tzinfo=UTC)
BODY = f"<description>{ARTICLE}</description>"


def dated(name, hours):
    date = "" if hours is None else format_datetime(SWITCH + timedelta(hours=hours))
    return post(name, more=date and f"<pubDate>{date}</pubDate>")


def whole(data):
    entries = find(data, "item") or find(data, "atom:entry")
    return [e.findtext("{*}title") for e in entries if "THE-END" in "".join(e.itertext())]


class Job:
    def __init__(self, **options):
        options = FeedOptions.parse({"cut_from": SWITCH} | options)
        self.feed = FeedConfig("a", ("https://site.example/feed",), False, options, FetchOptions())
        self.first_seen, self.output = {}, b""

    def run(self, hours, *items):
        now = SWITCH.timestamp() + 3600 * hours
        self.trimmed = run(
            self.feed, [rss(*items)], now, first_seen=self.first_seen, last_output=self.output
        )
        self.first_seen, self.output = self.trimmed.first_seen, self.trimmed.data
        return whole(self.output)


HELD = [dated("old", -50), dated("undated", None), dated("ahead", 5)]


@pytest.mark.parametrize("format", ["rss", "atom"])
@pytest.mark.parametrize("lost", [None, "first_seen", "output"])
def test_what_the_reader_held_stays_whole_and_later_posts_are_cut(format, lost):
    job = Job(format=format)
    assert job.run(0.001, *HELD) == ["old", "undated", "ahead"]
    if lost:
        setattr(job, lost, type(getattr(job, lost))())
    later = [dated("new", 6), dated("new and undated", None), dated("new and ahead", 99)]
    assert job.run(7, *later, dated("old", 6), *HELD[1:]) == ["old", "undated", "ahead"]


def test_an_entry_that_leaves_and_returns_redated_is_still_whole():
    job = Job()
    job.run(0, *HELD)
    assert job.run(1, dated("new", 1)) == []
    assert job.run(900, dated("old", 899), dated("undated", None)) == ["old", "undated"]


def test_an_entry_that_a_filter_hid_at_the_switch_is_whole():
    job = Job(exclude="undated")
    job.run(0, *HELD)
    job.feed = job.feed._replace(options=replace(job.feed.options, exclude=()))
    assert job.run(1, *HELD) == ["old", "undated", "ahead"]


def test_an_older_entry_that_appears_later_is_whole_unless_dated_only_by_that_day():
    job = Job()
    job.run(0, *HELD)
    assert job.run(3, dated("today", -9.5), dated("an hour", -1), dated("day before", -33.5)) == [
        "an hour",
        "day before",
    ]


def test_an_empty_feed_at_the_switch_proves_nothing():
    job = Job()
    job.run(0)
    assert job.run(1, *HELD) == ["old", "undated", "ahead"]


def test_with_nothing_remembered_dates_decide_and_a_doubt_is_whole():
    items = [*HELD, dated("far ahead", 999)]
    assert Job().run(100, *items) == ["old", "undated"]
    assert whole(trim_feed(rss(*items), cut_from=SWITCH)) == ["old", "undated"]


def test_all_that_is_seen_before_a_future_time_is_whole():
    job = Job()
    job.run(-9, HELD[0])
    job.run(-8, *HELD)
    assert job.run(9, *HELD, dated("new", 8)) == ["old", "undated", "ahead"]


def test_a_run_under_a_slow_clock_keeps_nothing_more_whole():
    job = Job()
    job.run(0, *HELD)
    job.run(9, dated("new", 8), *HELD)
    later = [dated("newer", 10), dated("new and undated", None), dated("new", 8), *HELD]
    assert job.run(-700, *later) == job.run(12, *later) == ["old", "undated", "ahead"]


def test_a_second_switch_starts_again():
    job = Job()
    job.run(0, HELD[0])
    assert job.run(1, *HELD) == ["old"]
    again = SWITCH + timedelta(hours=2)
    job.feed = job.feed._replace(options=replace(job.feed.options, cut_from=again))
    assert job.run(2, *HELD) == ["old", "undated", "ahead"]


def test_an_entry_with_no_guid_is_known_by_its_link_when_retitled():
    def item(title, page="one"):
        return post(page).replace(f"<guid>tag:{page}</guid>", "").replace(f">{page}<", f">{title}<")

    job = Job()
    job.run(0, item("Draft"))
    assert job.run(1, item("New", "two"), item("Final")) == ["Final"]


def test_a_link_that_entries_share_tells_none_apart():
    def item(title):
        return f"<title>{title}</title><link>https://site.example/news</link>{BODY}"

    job = Job(read_more="")
    job.run(0, item("One"), item("Two"))
    assert job.run(1, item("Three"), item("One")) == ["One"]


def test_an_old_entry_that_was_updated_later_is_whole():
    dates = "<published>2026-01-01T10:00:00Z</published><updated>2026-06-01T10:00:00Z</updated>"
    entry = f'<id>1</id><title>old</title><link href="/1"/>{dates}<content>{ARTICLE}</content>'
    assert whole(trim_feed(atom(entry), cut_from=SWITCH)) == ["old"]


def test_pages_and_lengths_ignore_it():
    job, plain = Job(), Job(cut_from=None)
    for each in (job, plain):
        each.run(0, post(html=f"<script>alert(1)</script><p>{ARTICLE}</p>"))
    assert job.trimmed.feed.entries[0].summary == plain.trimmed.feed.entries[0].summary
    assert "script" not in job.trimmed.feed.entries[0].summary
    assert job.trimmed.words_before == 101 > job.trimmed.words_after == plain.trimmed.words_after


def test_a_whole_entry_of_a_merged_source_that_is_down_reaches_no_page():
    urls = ("https://a.example/feed", "https://b.example/feed")
    feed = Job().feed._replace(sources=urls, merged=True)
    now = SWITCH.timestamp()
    first = run(feed, [rss(), rss(*HELD)], now, first_seen={}).data
    again = run(feed, [rss(), None], now + 9, first_seen={}, last_output=first)
    assert whole(again.data) == whole(first) == ["ahead", "old", "undated"]
    assert not any("THE-END" in entry.summary for entry in again.feed.entries)


@given(
    st.lists(st.dictionaries(st.sampled_from("abcd"), st.none() | st.integers(-99, 99)), max_size=5)
)
def test_an_entry_once_whole_is_never_cut(runs):
    job, kept = Job(), set()
    for hour, entries in enumerate(runs):
        now_whole = set(job.run(hour, *(dated(*pair) for pair in entries.items())))
        assert kept & entries.keys() <= now_whole
        kept |= now_whole
