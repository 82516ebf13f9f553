"""What readers hash stays as it came, and the excerpt stands where they look for it."""

import json
from html import escape

import pytest

from feedtrim import trim_feed
from tests.samples import ARTICLE, atom, attributes, find, post, rss, texts

XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
DATE = "<pubDate>1 Jul 2024 10:00 GMT</pubDate>"


def rdf(about, more="", head=""):
    return (
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f'<channel><title>Site</title>{head}</channel><item rdf:about="{about}">'
        f"<link>https://site.example/1</link><description>Text</description>{more}</item></rdf:RDF>"
    ).encode()


@pytest.mark.parametrize("link", ["\n  https://site.example/1", "/1"])
def test_with_no_guid_the_link_stays_as_spelled(link):
    trimmed = trim_feed(rss(f"<link>{link}</link><description>{ARTICLE}</description>"))
    assert texts(trimmed, "item/link") == [link]
    assert 'href="https://site.example/1"' in texts(trimmed, "item/description")[0]


def test_an_empty_link_goes():
    assert not find(trim_feed(rss("<title>One</title><link/>")), "item/link")


def test_a_link_that_would_run_something_is_not_kept():
    source = rss('<link>javascript:run()</link><atom:link href="https://site.example/1"/>')
    assert b"run()" not in trim_feed(source)


def test_a_misspelled_pubdate_is_mended_only_beside_a_guid():
    date = "<link>https://site.example/1</link><pubdate>2024-07-01 10:00Z</pubdate>"
    trimmed = trim_feed(rss(date, date + "<guid>2</guid>"))
    assert texts(trimmed, "pubdate") == ["2024-07-01 10:00Z"]
    assert texts(trimmed, "pubDate") == ["Mon, 01 Jul 2024 10:00:00 +0000"]


def test_with_no_guid_or_link_the_title_and_body_stay_as_spelled():
    html = escape("<P class=a>Two  spaces, <a href='https://a.example/?utm_source=x'>a link</a>")
    source = rss(f"<title>A &amp;amp; B</title><description>{html}</description>")
    for path in ("item/title", "item/description"):
        assert texts(trim_feed(source), path) == texts(source, path)


@pytest.mark.parametrize(
    "html",
    [
        "<script>run()</script>",
        "<img src=x onerror=run()>",
        "<body onload=run()>",
        '<b>a</b><iframe src="javascript:run()" ',
        '<a href=" java&#9;script:run()">a</a>',
        '<p style="background:url(run())">a</p>',
    ],
)
def test_identity_never_excuses_active_html(html):
    assert b"run()" not in trim_feed(rss(f"<description>{escape(html)}</description>"))


def test_another_namespaces_guid_keeps_its_place():
    source = rss("<x:guid>v</x:guid><guid>1</guid>", "<guid>2</guid><x:guid>w</x:guid>")
    items = find(trim_feed(source), "item")
    assert [[child.text for child in item if child.text] for item in items] == [
        ["v", "1"],
        ["2", "w"],
    ]


@pytest.mark.parametrize(
    ("about", "identifier", "guid", "for_freshrss"),
    [
        ("https://site.example/1", "", ["https://site.example/1"], []),
        ("https://site.example/1", "doi:1", ["https://site.example/1"], ["doi:1"]),
        ("https://site.example/other", "", [], ["https://site.example/other"]),
        ("https://site.example/other", "doi:1", [], []),
    ],
)
def test_rss_1_identity(about, identifier, guid, for_freshrss):
    trimmed = trim_feed(rdf(about, identifier and f"<dc:identifier>{identifier}</dc:identifier>"))
    assert (texts(trimmed, "guid"), texts(trimmed, "atom:id")) == (guid, for_freshrss)


@pytest.mark.parametrize(
    "source",
    [
        rdf("urn:1", head="<dc:creator>Ann</dc:creator>"),
        rss(post(), head="<managingEditor>Ann</managingEditor>"),
    ],
)
def test_a_channels_author_reaches_the_items(source):
    assert texts(trim_feed(source), "item/dc:creator") == ["Ann"]


def test_a_relative_link_starts_from_the_site():
    entry = '<id>urn:1</id><link href="1"/><link rel="enclosure" href="1.mp3"/>'
    source = atom(entry, head='<link href="https://site.example/blog/"/>')

    def addresses(url):
        links = attributes(trim_feed(source, source_url=url), "atom:entry/atom:link")
        return [link["href"].removeprefix("https://site.example") for link in links]

    assert addresses("https://copies.example/site/feed") == ["/blog/1", "/blog/1.mp3"]
    assert addresses("https://site.example/audio/feed") == ["/blog/1", "/audio/1.mp3"]


def test_a_fragment_takes_no_file_name_or_query_from_the_feeds_address():
    source = atom(f'<content type="html">{escape("<a href=#n>a</a>")}</content>')
    trimmed = trim_feed(source, source_url="https://site.example/a/feed.php?b=c", private=False)
    assert texts(trimmed, "atom:summary") == ['<a href="https://site.example/a/#n">a</a>']


def test_the_excerpt_outranks_itunes_summary():
    trimmed = trim_feed(rss(post(more="<itunes:summary>A show</itunes:summary>"), post("two")))
    assert texts(trimmed, "content:encoded") == texts(trimmed, "item/description")[:1]


def test_the_excerpt_outranks_media_content():
    entry = f'<link href="https://site.example/1"/><content>{ARTICLE}</content>'
    trimmed = trim_feed(atom(entry + '<media:content url="https://site.example/a"/>', entry))
    assert texts(trimmed, "atom:content") == texts(trimmed, "atom:summary")[:1]


def children(data, path):
    elements = find(data, f"{path}//*")
    return sorted((e.tag, e.text, [i for i in e.items() if i[0] != XML_BASE]) for e in elements)


def test_a_whole_item_is_as_it_came():
    html = escape(f'<p style="a:b">{ARTICLE}  <img src="p.png"><iframe src="/v"></iframe>')
    source = rss(
        f"<title>A &amp;amp; <![CDATA[<i>B</i>]]></title><link> /1</link><guid>1</guid>{DATE}"
        "<author>Ann</author><category>a</category><category>a</category>"
        f"<description>One\ntwo</description><content:encoded>{html}</content:encoded>"
        f'<itunes:summary>{html}</itunes:summary><enclosure url="a.mp3"/>'
        '<media:thumbnail url="/t.png"/>',
        f"<guid>2</guid>{DATE}<dc:description>{ARTICLE}</dc:description>",
        head="<managingEditor>Jo</managingEditor>",
    )
    trimmed = trim_feed(source, cut_from="2025-01-01")
    assert children(trimmed, "item") == children(source, "item")
    assert texts(trimmed, "channel/managingEditor") == ["Jo"]


def test_a_whole_atom_entry_keeps_its_base_and_gains_no_author():
    div = '<div xmlns="http://www.w3.org/1999/xhtml"><img src="p.png"/>Text</div>'
    entry = (
        '<id>urn:{0}</id><title type="html">&lt;i&gt;A</title><link href="{0}"/>'
        f'<updated>{{0}}-01-01T10:00:00Z</updated><content type="xhtml">{div}</content>'
    )
    source = atom(entry.format(2024), entry.format(2026))
    source = source.replace(b"<feed ", b'<feed xml:base="https://site.example/a/" ')
    trimmed = trim_feed(source, cut_from="2025-01-01")
    assert children(trimmed, "atom:entry[1]") == children(source, "atom:entry[1]")
    assert attributes(trimmed, "atom:entry") == [{XML_BASE: "https://site.example/a/"}, {}]
    assert len(find(trimmed, "atom:author")) == len(find(trimmed, "atom:entry[2]/atom:author")) == 1


def test_a_whole_atom_entry_still_has_its_feeds_author():
    source = atom("<id>urn:1</id>", head="<author><name>Ann</name></author>")
    assert texts(trim_feed(source, cut_from="2025-01-01"), "atom:author/atom:name") == ["Ann"]


@pytest.mark.parametrize(("format", "body"), [("atom", "atom:content"), ("rss", "content:encoded")])
def test_a_whole_entry_in_another_format(format, body):
    html = f'<img src="p.png">{ARTICLE}'
    item = {"id": "1", "url": "https://site.example/1", "content_html": html}
    source = json.dumps({"version": "https://jsonfeed.org/version/1", "items": [item]}).encode()
    trimmed = trim_feed(source, cut_from="2025-01-01", format=format)
    assert texts(trimmed, body) == [html]
    assert b'xml:base="https://site.example/1"' in trimmed


def test_what_stays_relative_does_not_lead_to_our_own_host():
    picture = f"<description>{escape('<img src=p.png>')}</description>"
    source = rss(f"<link>/1</link>{picture}", f'<guid>2</guid>{picture}<enclosure url="a"/>')
    trimmed = trim_feed(source, cut_from="2025-01-01", self_url="https://ours.example/a")
    base = {XML_BASE: "https://site.example/"}
    assert attributes(trimmed, "item") == [{}, {}]
    assert attributes(trimmed, "item/link") == [base]
    assert attributes(trimmed, "item/description") == [{}, base]
    assert attributes(trimmed, "enclosure") == [{"url": "a"} | base]


def test_a_base_that_nothing_needs_is_left_out():
    source = rss(post()).replace(b"<rss ", b'<rss xml:base="https://site.example/full.xml" ')
    assert b"full.xml" not in trim_feed(source, cut_from="2025-01-01")


def test_beside_a_whole_entrys_body_nothing_active_comes_along():
    script = "<x:note>&lt;script&gt;run()&lt;/script&gt;</x:note>"
    source = atom(f"<id>urn:1</id>{script}", head=f"<author><name>Ann</name>{script}</author>")
    assert b"run()" not in trim_feed(source, cut_from="2025-01-01")
    assert b"run()" not in trim_feed(rss('<link onclick="run()">https://site.example/1</link>'))
