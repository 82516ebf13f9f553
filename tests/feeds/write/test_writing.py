from html import escape
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import canonicalize, tostring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim import trim_feed
from tests.samples import ARTICLE, atom, attributes, find, post, rss, texts

FORMATS = pytest.mark.parametrize("format", ["rss", "atom"])
BODY = {"rss": "item/description", "atom": "atom:summary"}


@FORMATS
def test_excerpt_and_link_replace_the_full_text(format):
    item = post(html="Teaser", more=f"<content:encoded>{ARTICLE}</content:encoded>")
    trimmed = trim_feed(rss(item, post("two", "Short")), words=2, format=format)
    assert texts(trimmed, BODY[format]) == [
        'word0 word1…<p><a href="https://site.example/one">Read more</a></p>',
        "Short",
    ]
    assert b"THE-END" not in trimmed


def test_prefer_summary_and_reading_time():
    item = post(html="Teaser", more=f"<content:encoded>{'word ' * 700}</content:encoded>")
    trimmed = trim_feed(rss(item), prefer="summary", read_more="<{minutes} min> {x}")
    assert texts(trimmed, "item/description") == [
        'Teaser<p><a href="https://site.example/one">&lt;3 min&gt; {x}</a></p>'
    ]


def test_a_heading_that_repeats_the_title_goes():
    trimmed = trim_feed(rss(post("One", "<h1>one</h1><p>Text</p>"), post("Two", "<h1>Two</h1>")))
    assert texts(trimmed, "item/description") == ["<p>Text</p>", "<h1>Two</h1>"]


def test_an_id_stands_in_for_the_link_unless_it_leads_back_to_the_feed():
    entries = (f"<id>https://s.example/{n}</id><content>a b</content>" for n in ("1", "feed#2"))
    trimmed = trim_feed(atom(*entries), words=1, source_url="https://s.example/feed")
    assert texts(trimmed, "atom:summary") == [
        'a…<p><a href="https://s.example/1">Read more</a></p>',
        "a b",
    ]


def test_guids_stay_as_they_were():
    source = rss(
        "<guid> 123 </guid>",
        '<guid isPermaLink="false">Ã©</guid>',
        '<guid isPermaLink="true">https://site.example/?utm_source=a</guid>',
        "<title>No guid</title>",
    )
    trimmed = trim_feed(source, source_url="https://site.example/feed")
    assert texts(trimmed, "guid") == texts(source, "guid")
    assert attributes(trimmed, "guid") == attributes(source, "guid")
    assert not find(trimmed, "item/link")


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), st.booleans())
def test_any_id_survives_either_format(identifier, as_atom):
    source = atom(f'<content xml:base="/a/">x</content><id>{escape(identifier)}</id>')
    trimmed = trim_feed(source, format="atom" if as_atom else "rss")
    assert texts(trimmed, "atom:entry/atom:id" if as_atom else "guid") == [identifier]


def test_derived_ids_are_distinct_and_outlast_edits():
    def ids(*titles):
        items = (
            f"<title>{title}</title><link>https://site.example/</link>"
            f"<pubDate>0{day} Jul 2024 10:00 GMT</pubDate>"
            for day, title in zip((1, 2, 2), titles, strict=False)
        )
        return texts(trim_feed(rss(*items), format="atom"), "atom:entry/atom:id")

    assert len(set(ids("a", "b", "c"))) == 3
    assert ids("edited") == ids("a", "b")[:1]


@pytest.mark.parametrize(
    ("identity", "written", "kept"),
    [
        ("<guid>1</guid>", "1 Jul 24 10:00 EST", "1 Jul 24 10:00 EST"),
        ("<guid>1</guid>", "2024-07-01 10:00 UTC", "Mon, 01 Jul 2024 10:00:00 +0000"),
        ("<link>https://site.example/1</link>", "2024-07-01 10:00 UTC", "2024-07-01 10:00 UTC"),
    ],
)
def test_a_date_is_respelled_only_if_invalid_and_no_part_of_identity(identity, written, kept):
    assert texts(trim_feed(rss(f"{identity}<pubDate>{written}</pubDate>")), "pubDate") == [kept]


def test_the_clock_never_shows():
    assert not find(trim_feed(rss(post())), "lastBuildDate")
    assert set(texts(trim_feed(rss(post()), format="atom"), "atom:updated")) == {
        "1970-01-01T00:00:00+00:00"
    }


def test_every_enclosure_survives_both_conversions():
    source = rss(
        '<enclosure url="/a.mp3"/><enclosure url="https://cdn.example/b" length="7" type="a/b"/>'
    )
    expected = [
        {"url": "https://site.example/a.mp3", "length": "0", "type": "audio/mpeg"},
        {"url": "https://cdn.example/b", "length": "7", "type": "a/b"},
    ]
    assert attributes(trim_feed(source), "enclosure") == expected
    there_and_back = trim_feed(trim_feed(source, format="atom"), format="rss")
    assert attributes(there_and_back, "enclosure") == expected


def test_people_categories_and_comments():
    source = rss(
        "<author>jo@example.online (Jo)</author><dc:creator>Ann</dc:creator>"
        '<category domain="urn:d">Tides</category><comments>https://site.example/c</comments>'
        "<itunes:author>Studio</itunes:author>"
    )
    same, converted = trim_feed(source), trim_feed(source, format="atom")
    for path in ("author", "dc:creator", "category", "comments"):
        assert texts(same, path) == texts(source, path)
    assert texts(converted, "atom:author/*") == ["Jo", "jo@example.online", "Ann"]
    assert attributes(converted, "atom:category") == [{"term": "Tides", "scheme": "urn:d"}]
    assert find(converted, "atom:link[@rel='replies']")


def test_feed_details():
    head = (
        "<language>fr_CA</language><copyright>© Site</copyright><ttl>60</ttl>"
        "<image><url>/logo.png</url></image><itunes:subtitle>Other</itunes:subtitle>"
    )
    trimmed = trim_feed(rss(head=head), title="Mine")
    paths = ("title", "description", "language", "copyright", "ttl", "image/url")
    assert [texts(trimmed, f"channel/{path}")[0] for path in paths] == [
        *("Mine", "About", "fr-CA", "© Site", "60", "https://site.example/logo.png")
    ]


@FORMATS
def test_extensions_keep_their_nesting(format):
    extension = '<x:a role="Host">Ann<x:B><x:c>1</x:c><x:c>2</x:c><plain/></x:B></x:a>'
    source = rss(post(more=extension + "<x:d><x:e/></x:d>"), head=extension)

    def carried(data):
        elements = find(data, "x:a") + find(data, "x:d")
        return [canonicalize(tostring(element).strip()) for element in elements]

    assert carried(trim_feed(source, format=format)) == carried(source)


@FORMATS
@pytest.mark.parametrize(
    "side_field",
    [
        "<itunes:summary>{}</itunes:summary>",
        "<media:group><media:description>{}</media:description></media:group>",
        "<dc:description>&lt;p&gt;{}&lt;/p&gt;</dc:description>",
        "<x:markdown>{}</x:markdown>",
        "<x:full-text>{}</x:full-text>",
        "<x:unheard-of>{}</x:unheard-of>",
        "<content>{}</content>",
        "<itunes:summary><b>Hi</b> {}</itunes:summary>",
        "<media:title>{}</media:title>",
        "<x:story><x:p>{0:.50}</x:p><x:p>word20 word21</x:p><x:p>THE-END</x:p></x:story>",
        "<atom:author><atom:name>Ann</atom:name><x:text>{}</x:text></atom:author>",
        "<atom:content>{}</atom:content>",
        '<x:body><p xmlns="http://www.w3.org/1999/xhtml">{}</p></x:body>',
    ],
)
def test_no_full_text_in_a_side_field(side_field, format):
    assert b"THE-END" not in trim_feed(
        rss(post(more=side_field.format(ARTICLE))), format=format, words=5
    )


def test_long_data_is_not_taken_for_prose():
    polygon = "45.256 -110.45 " * 200
    assert texts(trim_feed(rss(post(more=f"<x:polygon>{polygon}</x:polygon>"))), "x:polygon") == [
        polygon
    ]


@FORMATS
def test_carried_elements_bring_nothing_active(format):
    active = (
        "<itunes:summary>&lt;b onclick=run()&gt;Hi&lt;script&gt;run()</itunes:summary>"
        '<x:a link="javascript:run()" onload="run()"><script>run()</script></x:a>'
        "<x:note>&lt;script&gt;run()&lt;/script&gt;<x:b/></x:note>"
        "<atom:author><atom:name>Ann</atom:name><x:script>run()</x:script></atom:author>"
        '<atom:link rel="related" href="javascript:run()"/>'
    )
    assert b"run()" not in trim_feed(rss(post(more=active), head=active), format=format)


@FORMATS
def test_nothing_leads_back(format):
    head = "".join(
        f'<atom:link rel="{rel}" href="https://old.example/"/>' for rel in ("self", "hub", "next")
    )
    head += '<cloud domain="old.example"/><itunes:new-feed-url>old.example</itunes:new-feed-url>'
    trimmed = trim_feed(rss(post(), head=head), format=format, self_url="https://new.example/a")
    assert b"old.example" not in trimmed
    assert attributes(trimmed, "atom:link[@rel='self']")[0]["href"] == "https://new.example/a"


def test_a_site_link_that_is_the_feed_itself_is_replaced():
    url = "https://site.example/feed.xml"
    source = rss(f'<source url="{url}">Site</source>').replace(b"example/<", b"example/feed.xml<")
    trimmed = trim_feed(source, source_url=url)
    assert b"feed.xml" not in trimmed
    assert texts(trimmed, "channel/link") == ["https://site.example/"]


def test_fragments_lead_to_the_entry_and_other_addresses_follow_xml_base():
    html = escape('<a href="#n">a</a><img src="p.png">')
    entry = f'<link href="/post"/><content type="html" xml:base="/files/">{html}</content>'
    assert texts(trim_feed(atom(entry), source_url="https://site.example/f"), "atom:summary") == [
        '<a href="https://site.example/post#n">a</a><img src="https://site.example/files/p.png">'
    ]


@pytest.mark.parametrize(
    ("html", "more", "options", "thumbnails"),
    [
        (f'{ARTICLE}<img src="/a.jpg">', "", {}, ["https://site.example/a.jpg"]),
        (f'{ARTICLE}<img src="/a.jpg">', "", {"max_images": 0}, []),
        (f'{ARTICLE}<img src="/a.jpg">', '<media:thumbnail url="http://t"/>', {}, ["http://t"]),
        (f'<img src="/a.jpg">{ARTICLE}', "", {}, []),
        ('<img src="/a.jpg">', "", {"plain": True}, ["https://site.example/a.jpg"]),
    ],
)
def test_thumbnail(html, more, options, thumbnails):
    trimmed = trim_feed(rss(post(html=html, more=more)), **options)
    assert [found["url"] for found in attributes(trimmed, "media:thumbnail")] == thumbnails


@FORMATS
def test_bare_entries_and_empty_feeds_are_ordinary(format):
    path = "item" if format == "rss" else "atom:entry"
    assert len(find(trim_feed(rss("", ""), format=format), path)) == 2
    assert len(find(trim_feed(atom(), format=format), path)) == 0


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        ({"include": "cat"}, ["Cat"]),
        ({"include": ["c++", "ann"]}, ["Catalogue", "C++"]),
        ({"include": "cata*"}, ["Catalogue"]),
        ({"include": "/^CAT$/i"}, ["Cat"]),
        ({"exclude": "/^cat/"}, ["C++", "今天下雨"]),
        ({"exclude": ["下雨", "pets"]}, ["Catalogue", "C++"]),
        ({"max_entries": 2}, ["Cat", "今天下雨"]),
        ({"max_age": "2d", "now": 1720000000}, ["Cat", "C++", "今天下雨"]),
    ],
)
def test_selection(options, titles):
    entries = [
        ("Catalogue", 1, "<dc:creator>Ann</dc:creator>"),
        ("Cat", 4, "<category>Pets</category>"),
        ("C++", 2, ""),
        ("今天下雨", 3, ""),
    ]
    items = (post(t, more=f"<pubDate>{d} Jul 2024 00:00 GMT</pubDate>{m}") for t, d, m in entries)
    assert texts(trim_feed(rss(*items), **options), "item/title") == titles


def test_the_recipe_for_derived_ids_never_changes():
    dated = "<link>https://site.example/1</link><pubDate>01 Jul 2024 10:00 GMT</pubDate>"
    trimmed = trim_feed(rss(dated, dated + "<title>B</title>", "", ""), format="atom")
    recipes = [
        "https://site.example/1\n01 Jul 2024 10:00 GMT",
        "https://site.example/1\n01 Jul 2024 10:00 GMT\nB",
        "\n\n",
        "\n\n\n2",
    ]
    assert texts(trimmed, "atom:entry/atom:id") == [uuid5(NAMESPACE_URL, r).urn for r in recipes]


def test_items_inherit_an_atom_feeds_authors():
    source = atom("", "<author><name>Own</name></author>", head="<author><name>Ann</name></author>")
    assert texts(trim_feed(source, format="rss"), "item/dc:creator") == ["Ann", "Own"]


def test_a_wrong_weekday_is_put_right():
    trimmed = trim_feed(rss("<guid>1</guid><pubDate>Tue, 01 Jul 2024 10:00:00 EST</pubDate>"))
    assert texts(trimmed, "pubDate") == ["Mon, 01 Jul 2024 10:00:00 -0500"]


def test_relative_addresses_start_from_the_page_behind_feedburners_link():
    real = "<feedburner:origLink>https://real.example/a/</feedburner:origLink>"
    trimmed = trim_feed(rss(post(html='<img src="p.png">', more=real)))
    assert texts(trimmed, "item/description") == ['<img src="https://real.example/a/p.png">']


def test_atom_gets_one_alternate_link_of_a_kind():
    trimmed = trim_feed(atom('<link href="https://a.example/"/><link href="https://b.example/"/>'))
    assert [link["rel"] for link in attributes(trimmed, "atom:link")] == ["alternate", "related"]


def test_a_link_to_the_feed_in_another_format_goes():
    head = '<link type="application/rss+xml" href="https://site.example/full.rss"/>'
    assert b"full.rss" not in trim_feed(atom(head=head))
