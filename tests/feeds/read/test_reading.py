import json
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim import FeedError, trim_feed
from tests.samples import ATOM, atom, attributes, find, post, rss, texts

CLEAN = rss(
    post("one", "<p>Salt &amp; pepper, café</p>", "<category>A &amp; B\xa0©</category>"),
    "<guid>a?x=1&amp;copy=2</guid><dc:creator>Ann 🌊</dc:creator>"
    "<description><![CDATA[<p>1 &lt; 2 & &nbsp;3</p>]]></description>",
)
DECLARATION = b'<?xml version="1.0"?>\n'


@pytest.mark.parametrize(
    "flawed",
    [
        b"\n  " + DECLARATION + CLEAN,
        b"\xef\xbb\xbf" + DECLARATION * 2 + CLEAN,
        b"<br />\n<b>Warning</b>: cannot modify headers<br />\n" + DECLARATION + CLEAN,
        b'<!DOCTYPE rss SYSTEM "rss-0.91.dtd">' + CLEAN.replace("©".encode(), b"&copy;"),
        CLEAN + b"<script>a && b</script>\0",
        CLEAN + CLEAN,
        CLEAN.replace(b"A &amp; B", b"A & B").replace(b"1&amp;copy", b"1&copy"),
        CLEAN.replace("\xa0©".encode(), b"&nbsp;&copy;"),
        CLEAN.replace(b"Ann", b"A\x0bn&#8;n"),
        CLEAN.replace("🌊".encode(), b"&#xD83C;&#xDF0A;"),
        CLEAN.replace(b' xmlns:dc="http://purl.org/dc/elements/1.1/"', b""),
        CLEAN.replace(b"<rss ", b'<rss xmlns="http://backend.userland.com/rss2" '),
        CLEAN.replace(b"</item>", b"", 1),
        CLEAN.decode().encode("utf-16"),
        b'<?xml version="1.0" encoding="GB18030"?>' + CLEAN.decode().encode("gb18030"),
    ],
    ids=range(15),
)
def test_a_flaw_changes_nothing(flawed):
    assert trim_feed(flawed) == trim_feed(CLEAN)


def test_charset_from_the_server():
    data = rss("<title>Прилив</title>").decode().encode("koi8-r")
    assert texts(trim_feed(data, content_type="text/xml; charset=koi8-r"), "item/title") == [
        "Прилив"
    ]


def test_one_bad_entry_keeps_its_text_and_its_neighbours():
    bad = "<guid>bad</guid><description><p>Raw<br>markup</description><x:open>"
    trimmed = trim_feed(rss(post("one"), bad, post("two")), words=2)
    assert texts(trimmed, "guid") == ["tag:one", "bad", "tag:two"]
    assert texts(trimmed, "item/description")[1] == "<p>Raw<br>markup</p>"


@pytest.mark.parametrize(
    "flaw",
    [
        "<author>Jo <jo@site.example></author>",
        '<x:a length=12 title="a<b" title="again"/>',
        "<itunes:subtitle>one<br>two</itunes:subtitle>",
        '<enclosure url="https://site.example/a.mp3">',
        "<title>The <item> tag</title>",
        "<title>Never closed",
        '<x:a xmlns:y="not a uri"><x:b></x:a>',
        "</x:stray>",
    ],
)
def test_a_broken_field_changes_no_other(flaw):
    fields = "<guid>g?a=1&amp;b=2</guid><description>&lt;p&gt;a &amp;amp; b</description>"
    head = "<managingEditor>Jo <jo@site.example></managingEditor>"
    trimmed = trim_feed(rss(flaw + fields, post("two", "Two"), head=head))
    assert texts(trimmed, "item/guid") == ["g?a=1&b=2", "tag:two"]
    assert texts(trimmed, "item/description") == ["<p>a &amp; b</p>", "Two"]
    assert texts(trimmed, "managingEditor") == ["jo@site.example (Jo)"]


def test_entries_are_found_wherever_they_are_put():
    head = "<items><item><guid>1</guid></item></items><atom:entry><atom:id>2</atom:id></atom:entry>"
    source = rss(head=head).replace(
        b"</rss>", b"<channel><item><guid>3</guid></item></channel></rss>"
    )
    assert texts(trim_feed(source), "guid") == ["1", "2", "3"]


def test_escaped_html_beside_an_element():
    trimmed = trim_feed(
        rss("<guid>1</guid><description><![CDATA[<p>One</p>]]><br/><i>&lt;</i></description>")
    )
    assert texts(trimmed, "item/description") == ["<p>One</p><i>&lt;</i>"]


@pytest.mark.parametrize("title", ["<img src=x onerror=run()>", "Use <b>x</b>", "&amp;"])
def test_a_plain_title_is_not_made_markup_in_rss(title):
    as_rss = trim_feed(atom(f"<title>{escape(title)}</title>"), format="rss")
    assert texts(as_rss, "item/title") == [escape(title)]
    assert texts(trim_feed(as_rss, format="atom"), "atom:entry/atom:title") == [title]


NESTED_BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"<!doctype html><title>Log in</title>", "web page"),
        (f'<html xmlns:a="{ATOM}"><body/></html>'.encode(), "web page"),
        (b"<Error>Denied</Error>", "not a feed"),
        (b"config.toml", "not RSS"),
        (CLEAN[:-30], "cut off"),
        (b'{"version": "https://jsonfeed.org/version/1", "items": [{"id": "1', "cut off"),
        (b'{"items": [],}', "not valid JSON"),
        (b'{"error": "denied"}', "not a JSON Feed"),
        (f'<!DOCTYPE rss [<!ENTITY e0 "ha">{NESTED_BOMB}]>'.encode() + rss("&e9;"), "entities"),
        (f'<!DOCTYPE rss [<!ENTITY e "{"a" * 50_000}">]>'.encode() + rss("&e;" * 2000), "entities"),
        (rss("<x:a>" * 5000 + "</x:a>" * 5000), "nested"),
    ],
    ids=range(12),
)
def test_refusal_says_why(data, cause):
    with pytest.raises(FeedError, match=cause):
        trim_feed(data)


def test_external_entities_are_not_read(tmp_path):
    (tmp_path / "private").write_text("PRIVATE")
    doctype = f'<!DOCTYPE rss [<!ENTITY own "Own"><!ENTITY e SYSTEM "file://{tmp_path}/private">]>'
    trimmed = trim_feed(doctype.encode() + rss("<title>&own; &e;</title>"))
    assert texts(trimmed, "item/title") == ["Own &e;"]


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.sampled_from([b"", b"<", b"&", b'"']))
def test_damage_gives_a_feed_or_a_feed_error(start, length, inserted):
    try:
        trimmed = trim_feed(CLEAN[:start] + inserted + CLEAN[start + length :])
    except FeedError as error:
        assert ";" in str(error)  # the cause, then what to do
    else:
        assert find(trimmed, "channel")


def test_rss_1():
    trimmed = trim_feed(
        b'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        b'xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        b'<channel><title>Site</title></channel><item rdf:about="urn:1"><title>One</title>'
        b"<dc:date>2024-07-01T10:00:00+05:30</dc:date><dc:subject>Tides</dc:subject>"
        b"<dc:description>Text</dc:description></item></rdf:RDF>"
    )
    assert [
        texts(trimmed, f"item/{n}") for n in ("guid", "pubDate", "category", "description")
    ] == [
        ["urn:1"],
        ["Mon, 01 Jul 2024 10:00:00 +0530"],
        ["Tides"],
        ["Text"],
    ]


def test_atom_03():
    trimmed = trim_feed(
        b'<feed version="0.3" xmlns="http://purl.org/atom/ns#"><tagline>About</tagline><entry>'
        b"<id>urn:1</id><modified>2004-01-02T03:04:05Z</modified>"
        b'<content type="text/html" mode="base64">PGI+SGk8L2I+</content></entry></feed>'
    )
    assert texts(trimmed, "atom:subtitle") == ["About"]
    assert texts(trimmed, "atom:entry/atom:updated") == ["2004-01-02T03:04:05Z"]
    assert texts(trimmed, "atom:summary") == ["<b>Hi</b>"]


def test_json_feed():
    item = {
        "id": 10,
        "url": "https://site.example/1",
        "content_text": "1 < 2\nok",
        "tags": ["a", None, "\x01"],
        "attachments": [{"url": "https://site.example/a.mp3", "size_in_bytes": 5}],
        "title": ["not text"],
    }
    feed = {"version": "https://jsonfeed.org/version/1.1", "items": [item, "not an item"]}
    trimmed = trim_feed(json.dumps(feed | {"authors": [{"name": "Ann"}]}).encode())
    assert texts(trimmed, "atom:entry/atom:id") == ["10"]
    assert texts(trimmed, "atom:summary") == ["1 &lt; 2<br>ok"]
    assert texts(trimmed, "atom:name") == ["Ann"]
    assert attributes(trimmed, "atom:link[@rel='enclosure']")[0]["length"] == "5"


@pytest.mark.parametrize(
    ("content", "html"),
    [
        ("<content>a &lt;b&gt;</content>", "a &lt;b&gt;"),
        ('<content type="html">a &lt;b&gt;b</content>', "a <b>b</b>"),
        (
            '<content type="xhtml"><h:div xmlns:h="http://www.w3.org/1999/xhtml">a<h:br/>'
            "<h:script/>b &lt; é</h:div></content>",
            "<div>a<br>b &lt; é</div>",
        ),
        ("<summary>a&amp;nbsp;b &amp;amp;</summary>", "a&nbsp;b &amp;amp;"),
        ('<content type="html"> </content><summary>Short</summary>', "Short"),
    ],
)
def test_atom_bodies(content, html):
    assert texts(trim_feed(atom(content)), "atom:summary") == [html]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("AT&T", "AT&T"),
        ("AT&amp;T it&#8217;s", "AT&T it’s"),
        ("A <em>very</em> low tide", "A very low tide"),
        ("Why <div></div> and Vec<T>", "Why <div></div> and Vec<T>"),
    ],
)
def test_rss_titles(written, meant):
    source = rss(f"<guid>1</guid><title>{escape(written)}</title>")
    assert texts(trim_feed(source), "item/title") == [meant]


def test_atom_html_title():
    trimmed = trim_feed(atom('<title type="html">It&amp;#8217;s &lt;b&gt;big</title>'))
    assert texts(trimmed, "atom:entry/atom:title") == ["It’s big"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Mon, 1 Jul 2024 10:00 EST", "2024-07-01T10:00:00-05:00"),
        ("Tue, 01 Jul 2024 10:00:00 CEST", "2024-07-01T10:00:00+02:00"),
        ("Mon, 01 Jul 2024 10:00:00 GMT+2", "2024-07-01T10:00:00+02:00"),
        ("2024-07-01T10:00:00+0530", "2024-07-01T10:00:00+05:30"),
        ("2024-07-01 10:00:00 UTC", "2024-07-01T10:00:00+00:00"),
        ("2024/07/01 10:00", "2024-07-01T10:00:00+00:00"),
        ("July 1, 2024 10:00 PM EST", "2024-07-01T22:00:00-05:00"),
        ("1719828000", "2024-07-01T10:00:00+00:00"),
        ("01 Jul 85 10:00 GMT", "1985-07-01T10:00:00+00:00"),
        ("Seg, 24 Set 2018 19:18:49 -0300", "2018-09-24T19:18:49-03:00"),
        ("2024年7月1日 10:00", "2024-07-01T10:00:00+00:00"),
        ("Mon, 01 Jul 2024 10:00:00 CST+8", "2024-07-01T10:00:00+08:00"),
        ("2024-07-01 10:00:00 +0200 CEST", "2024-07-01T10:00:00+02:00"),
        ("2024-07-01T10:00:00+0000", "2024-07-01T10:00:00+00:00"),
        ("01.07.2024", "2024-07-01T00:00:00+00:00"),
        ("01/07/2024", None),
        ("0000-00-00 00:00:00", None),
        ("Mon, 01 Jan 0001 00:00:00 +0000", None),
        ("10:00", None),
    ],
)
def test_dates(written, meant):
    trimmed = trim_feed(rss(f"<pubDate>{written}</pubDate>"), format="atom")
    assert texts(trimmed, "atom:published") == ([meant] if meant else [])


def test_thousands_of_categories():
    names = [f"tag{number}" for number in range(3000)]
    item = "".join(f"<category>{name}</category>" for name in names)
    trimmed = trim_feed(rss(item, post("two")))
    assert texts(trimmed, "category") == names
    assert texts(trimmed, "item/title") == ["two"]


def test_a_post_over_ten_megabytes():
    html = f'<img src="data:image/png;base64,{"A" * 12_000_000}">Text'
    assert texts(trim_feed(rss(post(html=html)), read_more=""), "item/description") == ["Text"]


def test_a_base_inside_an_xhtml_body():
    inner = '<p xml:base="../c/"><a href="d">x</a></p><a href="e">y</a>'
    div = f'<div xmlns="http://www.w3.org/1999/xhtml" xml:base="b/">{inner}</div>'
    content = f'<content type="xhtml" xml:base="https://site.example/a/">{div}</content>'
    (html,) = texts(trim_feed(atom(content)), "atom:summary")
    assert 'href="https://site.example/a/c/d"' in html
    assert 'href="https://site.example/a/b/e"' in html
