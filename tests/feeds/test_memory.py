"""What the job remembers, and what it leaves unread, saves time and never changes a result."""

import os
import random
from datetime import UTC, datetime
from html import escape

import feedparser
import pytest
from feedgen.entry import FeedEntry

from feedtrim import trim_feed
from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from feedtrim.feeds import memory, read
from feedtrim.feeds.read import xml_entry
from feedtrim.fetch.download import Download
from feedtrim.job import work
from feedtrim.job.task import Task
from tests.samples import ARTICLE, atom, post, rss, texts

DAY = 86400
NOW = datetime(2024, 7, 28, tzinfo=UTC).timestamp()
ADDRESSES = ["https://site.example/feed", "https://site.example/b/feed", "https://b.example/f"]
EXTRAS = [
    "",
    "<x:comments>1</x:comments>",
    "<x:comments>2</x:comments>",
    f"<itunes:summary>{ARTICLE}</itunes:summary>",
    "<itunes:author>Host</itunes:author>",
    '<media:thumbnail url="small.png"/>',
    '<y:a xmlns:y="urn:one"/>',
    '<y:a xmlns:y="urn:two"/>',
    f'<x:home href="{ADDRESSES[0]}"/>',
    '<atom:link rel="enclosure" href="/a.mp3"/>',
    "<dc:creator>Ann</dc:creator><dc:subject>Tides</dc:subject>",
    "<author><name>Bo</name><uri>/bo</uri><x:role>guest</x:role></author>",
    "<source><title>Elsewhere</title><author><name>Cy</name></author></source>",
    "<dc:rights>Ours</dc:rights>",
    "<dc:date>3 listopad 2023</dc:date>",  # October in Croatian, November in Polish
    "<dc:date>2 février 2024</dc:date>",
    "<dc:date>2 fÃ©vrier 2024</dc:date>",
]
HEADS = [
    "",
    "<dc:language>pl</dc:language>",
    "<dc:language>hr</dc:language>",
    "<dc:creator>Di</dc:creator>",
    "<dc:creator>Ed</dc:creator>",
    "<itunes:author>Flo</itunes:author>",
    '<y:b xmlns:y="urn:two"/>',
    "<dc:date>2024-01-01T00:00:00Z</dc:date>",
    '<atom:link href="https://site.example/sub/"/>',
]
OPTIONS = {
    "about": [None, 10],
    "format": [None, "rss", "atom"],
    "max_entries": [None, 2, 4],
    "max_age": [None, "12d"],
    "cut_from": [None, None, datetime(2024, 7, 14, tzinfo=UTC)],
    "exclude": [None, None, None, "Tides"],
    "read_more": [None, ""],
    "title": [None, "Renamed"],
    "private": [None, False],
}


class World:
    """Sources and a config that change at random."""

    def __init__(self, seed):
        self.random = pick = random.Random(seed)
        self.sources = [
            {
                "entries": [self.entry() for _ in range(pick.randint(2, 6))],
                "is_atom": pick.random() < 0.5,
                "head": pick.choice(HEADS),
                "base": "",
                "url": url,
                "is_down": False,
            }
            for url in ADDRESSES[: pick.choice([1, 1, 3])]
        ]
        self.options = {name: pick.choice(values) for name, values in OPTIONS.items()}
        self.now, self.self_url = NOW, None

    def entry(self):
        choice, number = self.random.choice, self.random.randrange(12)
        return {
            "title": choice(["", f"Post {number}", "Q&amp;amp;A"]),
            "id": choice(["", str(number), f"tag:{number}", f"tag:{number}"]),
            "link": choice(["", f"{number}.html", f"https://site.example/{number}", ADDRESSES[1]]),
            "day": choice([None, *range(1, 28, 3)]),
            "html": choice(["", "<p>Please subscribe to our letter today.</p>"])
            + choice(["Short", f'<p>{number} {ARTICLE}</p><img src="{number}.png">'])
            + choice(["", f'<a href="{ADDRESSES[1]}">feed</a>']),
            "extra": choice(EXTRAS),
        }

    def change(self):
        pick, source = self.random, self.random.choice(self.sources)
        entries, kind = source["entries"], pick.randrange(12)
        position = pick.randrange(len(entries) or 1)
        if kind < 2 or not entries:
            entries.insert(position, self.entry())
        elif kind < 4:
            field, value = pick.choice(list(self.entry().items()))
            entries[position][field] = value
        elif kind == 4:
            del entries[position]
        elif kind == 5:
            pick.shuffle(entries)
        elif kind < 8:
            name = pick.choice(list(OPTIONS))
            self.options[name] = pick.choice(OPTIONS[name])
        elif kind == 8:
            self.now += 3 * DAY
            self.self_url = pick.choice([None, "https://short.example/a.xml"])
        elif kind == 9:
            source["head"] = pick.choice(HEADS)
        else:
            field, values = pick.choice(
                [
                    ("url", ADDRESSES),
                    ("base", ["", ' xml:base="https://base.example/"']),
                    ("is_atom", [True, False]),
                    ("is_down", [False, source is not self.sources[0]]),
                ]
            )
            source[field] = pick.choice(values)

    def task(self):
        urls = tuple(ADDRESSES[: len(self.sources)])
        feed = FeedConfig("a", urls, len(urls) > 1, FeedOptions.parse(self.options), FetchOptions())
        new = {
            position: Download(body=document(source), url=source["url"])
            for position, source in enumerate(self.sources)
            if not source["is_down"]
        }
        return Task(feed, self.now, new, self_url=self.self_url, page_address="a.xml")


def document(source):
    is_atom = source["is_atom"]
    spellings = {
        "title": "<title>{}</title>",
        "id": "<id>{}</id>" if is_atom else "<guid>{}</guid>",
        "link": '<link href="{}"/>' if is_atom else "<link>{}</link>",
        "day": "<published>2024-07-{:02}T10:00:00Z</published>",
        "html": '<content type="html">{}</content>' if is_atom else "<description>{}</description>",
        "extra": "{}",
    }
    entries = (
        "".join(
            spellings[field].format(escape(value) if field == "html" else value)
            for field, value in entry.items()
            if value
        )
        for entry in source["entries"]
    )
    xml = (atom if is_atom else rss)(*entries, head=source["head"])
    return xml.replace(b" xmlns", source["base"].encode() + b" xmlns", 1)


def after(last, task):
    if not last:
        return task
    return task._replace(memory=last.memory, last_output=last.data, first_seen=last.first_seen)


def only_excerpts(task):
    return task._replace(memory=task.memory[: 4 + int.from_bytes(task.memory[:4])])


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMPLES", 120)) // 4))
def test_the_result_is_that_of_reading_and_writing_everything(seed, monkeypatch):
    world, last = World(seed), None
    for _ in range(10):
        task = after(last, world.task())
        made = work.perform(task).made
        with monkeypatch.context() as patch:
            patch.setattr(work, "open_feed", read.read)
            expected = work.perform(only_excerpts(task)).made
        assert made._replace(memory=b"") == expected._replace(memory=b"")
        last = made
        world.change()


@pytest.fixture
def spent(monkeypatch):
    """The titles that feedparser was shown, the bodies read and the items that feedgen wrote."""
    counts = {"titles": 0, "bodies": 0, "written": 0}

    def counting(owner, name, count, amount=lambda result: 1):
        real = getattr(owner, name)

        def counted(*arguments, **options):
            result = real(*arguments, **options)
            counts[count] += amount(result)
            return result

        monkeypatch.setattr(owner, name, counted)

    counting(feedparser, "parse", "titles", lambda result: len(result.entries))
    counting(xml_entry, "with_bodies", "bodies")
    counting(FeedEntry, "rss_entry", "written")
    return counts


def task_of(*bodies, **options):
    urls = tuple(f"https://site.example/{number}/feed" for number in range(len(bodies)))
    feed = FeedConfig("a", urls, len(urls) > 1, FeedOptions.parse(options), FetchOptions())
    return Task(feed, NOW, {n: Download(body=body, url=urls[n]) for n, body in enumerate(bodies)})


def dated(days_ago, name=""):
    date = datetime.fromtimestamp(NOW - days_ago * DAY, UTC).isoformat()
    return post(f"{name}{days_ago}", more=f"<dc:date>{date}</dc:date>")


def from_address(task, url):
    return task._replace(feed=task.feed._replace(sources=(url,)))


ONE = rss(post())
ANN, BO = "<dc:creator>Ann</dc:creator>", "<dc:creator>Bo</dc:creator>"
OTHER = '<y:a xmlns:y="urn:a"/>'
RELATIVE = "<guid>1</guid><link>one</link>"
OCTOBER_OR_NOVEMBER = post(more="<pubDate>3 listopad 2023</pubDate>")
NAMELESS = "<title>{}</title><link>https://site.example/a</link><pubDate>1 Jul 2024</pubDate>"
SIGNED = "<title>A</title><guid>1</guid><author>Ann</author>"
FRENCH, ENGLISH = "<language>fr</language>", "<language>en</language>"
SIDE_FIELD = rss(post(html="Short", more=f"<itunes:summary>{ARTICLE}</itunes:summary>"))
LINKED = rss(post(more='<x:a href="https://site.example/other"/><x:b/>'))
UNDATED = task_of(ONE, format="atom")
SWITCHED = task_of(ONE, cut_from=datetime.fromtimestamp(NOW - 5 * DAY, UTC))
SAME_ENTRY_WRITTEN_DIFFERENTLY = {
    "which entry takes an id": (
        task_of(rss(NAMELESS.format("A")), format="atom"),
        task_of(rss(NAMELESS.format("B"), NAMELESS.format("A")), format="atom"),
    ),
    "when it was first seen": (UNDATED, UNDATED._replace(now=NOW + DAY)),
    "whether it is held whole": (
        SWITCHED._replace(first_seen={"cut_from": NOW - 5 * DAY}),
        SWITCHED._replace(now=NOW - 6 * DAY),
    ),
    "the source's title": (
        task_of(rss(SIGNED), rss()),
        task_of(rss(SIGNED).replace(b"Site", b"Renamed"), rss()),
    ),
    "the source's author": (
        task_of(rss(post(), head=ANN), rss()),
        task_of(rss(post(), head=BO), rss()),
    ),
    "the feed's author": (task_of(rss(post(), head=ANN)), task_of(rss(post(), head=BO))),
    "the feed's prefixes": (
        task_of(rss(post(more=OTHER))),
        task_of(rss(post(more=OTHER), head='<y:b xmlns:y="urn:b"/>')),
    ),
    "the feed's base": tuple(
        task_of(rss(RELATIVE).replace(b"<rss", b'<rss xml:base="/%d/"' % n)) for n in (1, 2)
    ),
    "the feed's site": (task_of(rss(RELATIVE)), task_of(rss(RELATIVE).replace(b"site.", b"new."))),
    "the language of dates": tuple(
        task_of(rss(OCTOBER_OR_NOVEMBER, head=f"<language>{code}</language>"))
        for code in ("pl", "hr")
    ),
    "another source's format": tuple(
        task_of(rss(post("é")), other(), format="rss") for other in (rss, atom)
    ),
    "the source's language": (
        task_of(rss(SIGNED).replace(b"<rss", b'<rss xml:lang="fr"'), rss()),
        task_of(rss(SIGNED).replace(b"<rss", b'<rss xml:lang="de"'), rss()),
    ),
    "the merged feed's language": (
        task_of(rss(SIGNED, head=FRENCH), rss(head=FRENCH)),
        task_of(rss(SIGNED, head=FRENCH), rss(head=ENGLISH)),
    ),
    "a limit that cuts only a side field": (
        task_of(SIDE_FIELD, words=9),
        task_of(SIDE_FIELD, words=8),
    ),
    "another own address": (
        task_of(LINKED),
        from_address(task_of(LINKED), "https://site.example/other"),
    ),
}


@pytest.mark.parametrize("change", SAME_ENTRY_WRITTEN_DIFFERENTLY)
def test_an_unchanged_entry_is_written_again_after_a_change_in(change):
    first, second = SAME_ENTRY_WRITTEN_DIFFERENTLY[change]
    last = work.perform(first).made
    task = after(last, second)._replace(first_seen=second.first_seen)
    data = work.perform(task).made.data
    assert data == work.perform(only_excerpts(task)).made.data != last.data


POSTS = [dated(days) for days in range(200)]
PLEA = "<p>Thanks for reading this letter. Subscribe for free to get every new post.</p>"
LETTERS = [post(name, f"{PLEA}<p>{name} {ARTICLE}</p>", "<x:n>1</x:n>") for name in "abcd"]


@pytest.mark.parametrize("options", [{}, {"cut_from": datetime.fromtimestamp(NOW - 5 * DAY, UTC)}])
def test_only_a_new_entry_is_parsed_and_written(spent, options):
    last = work.perform(task_of(rss(*POSTS[1:20]), **options)).made
    spent.update(titles=0, written=0)
    marked = last._replace(data=last.data.replace(b"<rss", b"<!-- config 1 --><rss"))
    assert work.perform(after(marked, task_of(rss(*POSTS[:20]), **options))).made.entries == 20
    assert (spent["titles"], spent["written"]) == (2, 1)  # one title is the feed's


@pytest.mark.parametrize("options", [{"max_entries": 3}, {"max_age": "60h"}])
def test_entries_that_will_be_dropped_are_hardly_read(spent, options):
    assert texts(trim_feed(rss(*POSTS), now=NOW, **options), "item/title") == ["0", "1", "2"]
    assert (spent["titles"], spent["bodies"]) == (4, 33)


def test_nor_is_a_source_that_has_nothing_recent(spent):
    quiet = rss(*(dated(days, "quiet") for days in range(50, 70)))
    assert work.perform(task_of(quiet, rss(*POSTS[:5]), max_entries=3)).made.entries == 3
    assert (spent["titles"], spent["bodies"]) == (2 + 3, 5)


def test_a_garbled_date_counts_as_feedparser_mends_it():
    garbled = post("old", more="<pubDate>1 fÃ©vrier 2024</pubDate>")
    trimmed = trim_feed(rss(dated(0), garbled, dated(5) + ANN), max_entries=2)
    assert (texts(trimmed, "item/title"), texts(trimmed, "dc:creator")) == (["0", "5"], ["Ann"])


def test_a_dropped_entry_with_no_id_is_still_known_by_its_title():
    old = "<title>Q&amp;amp;A</title><dc:date>2001-01-01T00:00:00Z</dc:date>"
    moment = datetime.fromtimestamp(NOW - DAY, UTC)
    few, every = (task_of(rss(old, dated(0)), cut_from=moment, max_entries=n) for n in (1, 2))
    assert work.perform(few).made.first_seen == work.perform(every).made.first_seen


def test_an_entry_is_written_again_if_its_excerpt_is_lost_and_comes_out_differently():
    last = work.perform(task_of(rss(LETTERS[0]))).made
    task = after(last, task_of(rss(*LETTERS)))
    lost = bytes(4) + task.memory[len(only_excerpts(task).memory) :]
    assert b"Thanks" not in work.perform(task._replace(memory=lost)).made.data


def test_damage_costs_only_time():
    last = work.perform(task_of(rss(*POSTS[1:4]))).made
    task = after(last, task_of(rss(*POSTS[:4])))
    expected = work.perform(task).made.data
    for position in range(0, len(last.memory), 7):
        flipped = bytearray(last.memory)
        flipped[position] ^= 0x10
        for damaged in (bytes(flipped), last.memory[:position]):
            assert work.perform(task._replace(memory=damaged)).made.data == expected
    for output in (b"", last.data[:-9], last.data.replace(b"word1 ", b"edit1 ")):
        assert work.perform(task._replace(last_output=output)).made.data == expected


def test_another_version_reads_and_writes_afresh(spent, monkeypatch):
    task = task_of(rss(*POSTS[:5]))
    last = work.perform(task).made
    monkeypatch.setattr(memory, "__version__", "99")
    work.perform(after(last, task))
    assert (spent["titles"], spent["written"]) == (12, 10)


def test_an_excerpt_outlasts_a_change_to_the_rest_of_its_entry():
    last = work.perform(task_of(rss(LETTERS[0]))).made
    made = work.perform(after(last, task_of(rss(*LETTERS).replace(b">1<", b">2<")))).made
    assert ["Thanks" in text for text in texts(made.data, "item/description")] == [1, 0, 0, 0]
    assert texts(made.data, "x:n") == ["2"] * 4
