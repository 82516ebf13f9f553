"""What feedparser is shown, and what is taken from it."""

import io

import feedparser

from feedtrim import trim_feed
from tests.samples import atom, attributes, rss, texts


def test_titles_people_categories_dates_and_details_come_from_feedparser(monkeypatch):
    real = feedparser.parse

    def altered(stream, **options):
        shown = stream.read()
        assert b"BODY" not in shown
        return real(io.BytesIO(shown.replace(b"Old", b"New").replace(b"2020", b"2021")), **options)

    monkeypatch.setattr(feedparser, "parse", altered)
    item = (
        "<title>Old</title><dc:creator>Old</dc:creator><category>Old</category><guid>1</guid>"
        "<pubDate>1 Jul 2020 10:00 +0530</pubDate><description>BODY</description>"
    )
    trimmed = trim_feed(rss(item, head="<copyright>Old</copyright>"))
    for path in ("item/title", "dc:creator", "category", "copyright"):
        assert texts(trimmed, path) == ["New"]
    assert texts(trimmed, "pubDate") == ["1 Jul 2021 10:00 +0530"]


def test_our_date_rules_leave_other_users_of_feedparser_alone():
    source = rss("<pubDate>01 Jul 2024 10:00:00 +0200</pubDate>")
    trim_feed(source)
    assert feedparser.parse(io.BytesIO(source)).entries[0].published_parsed[:4] == (2024, 7, 1, 8)


def test_dublin_core_only_fills_gaps():
    source = rss(
        "<dc:title>Other</dc:title><title>Own</title>",
        "<guid>1</guid><title/><dc:title>B</dc:title>",
    )
    assert texts(trim_feed(source), "item/title") == ["Own", "B"]


def test_elements_within_a_field_cannot_upset_feedparser():
    source = rss("<title>A <item>B</item><width>C</width></title>", "<title>D</title>")
    assert len(texts(trim_feed(source), "channel/item/title")) == 2


def test_a_feeds_own_hundreds_of_categories():
    terms = [f"tag{number}" for number in range(250)]
    head = "".join(f'<category term="{term}"/>' for term in terms)
    trimmed = trim_feed(atom("<title>One</title>", head=head))
    assert [found["term"] for found in attributes(trimmed, "atom:category")] == terms
    assert texts(trimmed, "atom:entry/atom:title") == ["One"]


def test_each_author_keeps_their_own_extensions():
    people = "<author/><author><name>A</name></author><author><name>B</name><x:a>b</x:a></author>"
    assert texts(trim_feed(atom(people)), "atom:author/*") == ["A", "B", "b"]
