from html import escape

import pytest

from feedtrim import trim_feed
from tests.samples import ARTICLE, atom, attributes, find, post, rss, texts


@pytest.mark.parametrize(
    "head",
    [
        f"<podcast:liveItem><description>{ARTICLE}</description></podcast:liveItem>",
        f"<podcast:liveItem><content:encoded>{ARTICLE}</content:encoded></podcast:liveItem>",
        f"<x:archive><item>{post()}</item></x:archive>",
        f"<posts><item>{post()}</item></posts>",
    ],
)
def test_an_entry_inside_another_element_is_cut(head):
    trimmed = trim_feed(rss(head=head), words=5)
    assert b"word4" in trimmed
    assert b"THE-END" not in trimmed


def test_the_feeds_own_description_is_not_cut():
    trimmed = trim_feed(rss(post(), head=f"<itunes:summary>{ARTICLE}</itunes:summary>"))
    assert texts(trimmed, "itunes:summary") == [ARTICLE]


def test_an_item_inside_an_item_is_an_entry():
    trimmed = trim_feed(rss(post(more=f"<item>{post('two')}</item>")))
    assert texts(trimmed, "channel/item/title") == ["one", "two"]


@pytest.mark.parametrize(
    "more",
    [
        f'<x:a text="{ARTICLE}"/>',
        f'<atom:link rel="related" href="/a"><x:copy>{ARTICLE}</x:copy></atom:link>',
    ],
)
def test_no_article_in_an_attribute_or_a_link(more):
    trimmed = trim_feed(rss(post(more=more)), words=5)
    assert trimmed.count(b"word4") == 2
    assert b"THE-END" not in trimmed


@pytest.mark.parametrize("name", ["itunes:summary", "source:markdown", "x:copy"])
def test_with_no_link_no_side_field_is_cut(name):
    source = rss(f"<guid>1</guid><description>{ARTICLE}</description><{name}>{ARTICLE}</{name}>")
    assert f"THE-END</{name}>".encode() in trim_feed(source)
    assert b"THE-END" not in trim_feed(source, read_more="")


@pytest.mark.parametrize("name", ["x:context", "x:contentRating", "x:fulltextAvailable", "x:self"])
def test_a_part_of_a_name_means_nothing(name):
    text = "one two three four five"
    assert texts(trim_feed(rss(post(more=f"<{name}>{text}</{name}>")), words=2), name) == [text]


def test_plain_text_that_resembles_a_tag_loses_nothing():
    trimmed = trim_feed(rss(post(more="<x:rule>if a&lt;b and c=d then stop</x:rule>")))
    assert texts(trimmed, "x:rule") == [escape("if a<b and c=d then stop")]


def test_namespaces_are_known_with_https_too():
    more = "<dc:creator>Ann</dc:creator><dc:date>2024-07-01T10:00:00Z</dc:date>"
    source = rss(post(more=more), head="<itunes:new-feed-url>old</itunes:new-feed-url>")
    trimmed = trim_feed(source.replace(b'"http://', b'"https://'))
    assert texts(trimmed, "item/dc:creator") == ["Ann"]
    assert texts(trimmed, "pubDate") == ["Mon, 01 Jul 2024 10:00:00 +0000"]
    assert b"new-feed-url" not in trimmed


def test_elements_inside_a_link_are_resolved_and_disarmed():
    inside = '<media:thumbnail url="/t.png" onload="run()"/>'
    source = atom(f'<link href="/1">{inside}</link>', head='<link href="https://site.example/"/>')
    expected = [{"url": "https://site.example/t.png"}]
    assert attributes(trim_feed(source), "atom:link/media:thumbnail") == expected
    assert attributes(trim_feed(source, format="rss"), "item/media:thumbnail") == expected


def test_media_description_is_the_body_only_if_there_is_no_other():
    caption = "<guid>1</guid><media:group><media:description>Said</media:description></media:group>"
    trimmed = trim_feed(rss(caption, caption + "<itunes:summary>Notes</itunes:summary>"))
    assert [item.findtext("description") for item in find(trimmed, "item")] == ["Said", "Notes"]
