from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim import trim_feed
from feedtrim.feeds.text_kinds import as_html, html_from_text, text_from_html
from tests.samples import ARTICLE, atom, post, rss, texts

HTML = [
    "<p>One</p><p>Two</p>",
    '<img src="https://site.example/a.png"> Low tide',
    "One<br>Two",
    "<b>Low</b> tide at <i>noon</i>",
    "It rose.<p>It fell.",
]
TALK = [
    "Use the <div> element, or <p>.",
    "<p> is the tag for a paragraph",
    "For $1<p<2$ and x<y, z>0",
    "Vec<T> and <stdio.h>",
    "Write to <jo@site.example>",
    "if a<b and c=d then",
    "Begin a comment with <!-- and go on. Rest.",
    "Write <!-- this --> to hide it",
    "Put code between <script> and </script> in the page.",
    "A closing </script> tag ends it, if x<y holds.",
    "Wrap it in <div> and close with </div>. Then save.",
    "Use Array<T>, Optional<U> or Vec<u> Instead",
]


@pytest.mark.parametrize("claim", ["nothing", "default", "html"])
@pytest.mark.parametrize("html", HTML)
def test_html_is_html_however_it_comes(html, claim):
    assert as_html(html, claim) == html
    assert as_html(f"<![CDATA[{html}]]>", claim) == html
    if claim != "default":
        assert as_html(escape(html), claim) == html


@pytest.mark.parametrize("claim", ["nothing", "default", "text", "html"])
@pytest.mark.parametrize("text", TALK)
def test_talk_of_markup_is_text(text, claim):
    assert as_html(text, claim) == escape(text)


@pytest.mark.parametrize("text", [*TALK, "Write <b>this</b> for bold, and <br> for a break"])
def test_escaped_talk_of_markup_stays_escaped(text):
    assert as_html(escape(text)) == escape(text)
    assert as_html(f"<pre>{escape(HTML[0])}</pre>") == f"<pre>{escape(HTML[0])}</pre>"


@pytest.mark.parametrize(
    "text",
    [
        "If $1<p<q$ we are done",
        "x<y holds",
        "a<b and c>d",
        "x<y, z>0",
        "<jo@site.example>",
        "<https://site.example/>",
    ],
)
def test_a_less_than_in_html_hides_no_words(text):
    for html in ("<p>{}</p><p>Next</p>", "First<br>{}"):
        assert as_html(html.format(text)) == html.format(text.replace("<", "&lt;"))


@pytest.mark.parametrize(
    "html",
    [
        '<p>A<a title="1 < 2" href="/">b</a><o:p></o:p><video controls></video>c<br />d</p>',
        '<p>Cut off in a tag<a href="https://site.exa',
        "<p>One\ntwo\n\n<b>three</b></p>",
        "One<br>\ntwo",
    ],
)
def test_real_tags_and_the_layout_of_blocks_are_left_alone(html):
    assert as_html(html) == html


def test_notes_with_only_inline_tags_keep_their_lines():
    link = '<a href="/a">this</a>'
    notes = "00:00 Intro\n01:00 News\n\nSee " + link.replace(" ", "\n") + "\nBye"
    assert as_html(notes) == f"<p>00:00 Intro<br>01:00 News</p><p>See {link}<br>Bye</p>"
    line = "The tide ran out past the old pier and left weed on every"
    assert as_html(f"{line}\n{link}") == f"{line} {link}"
    assert as_html(f"See\n{link}", "html") == f"See\n{link}"


@pytest.mark.parametrize(
    "html",
    [
        "<b>Low </b> tide",
        "It was <em>cut off…",
        "The end</div>",
        "<p> Spaced </p>",
        "Low <!--more--> High",
    ],
)
def test_a_lone_tag_that_is_in_use_is_html(html):
    assert as_html(html) == html


def test_what_is_called_text_is_html_only_if_it_is_all_blocks():
    assert as_html(HTML[0], "text") == HTML[0]
    assert as_html(HTML[3], "text") == escape(HTML[3])


def test_a_real_tag_after_html_that_was_escaped_twice():
    assert as_html(escape(HTML[0]) + "<hr>") == HTML[0] + "<hr>"


def test_escaped_html_inside_the_xhtml_div():
    div = f'<div xmlns="http://www.w3.org/1999/xhtml">{escape(HTML[0])}</div>'
    trimmed = trim_feed(atom(f'<content type="xhtml">{div}</content>'))
    assert texts(trimmed, "atom:summary") == [HTML[0]]


def test_lines_and_paragraphs_stay_but_wrapping_does_not():
    assert as_html("a &amp; b\r\n  c\n \n\nd") == "<p>a &amp; b<br>c</p><p>d</p>"
    line = "The tide ran out past the old pier and left weed on every"
    assert as_html(f"{line}\n    step of it.") == f"{line} step of it."
    assert as_html("a\nb", "html") == "a\nb"


@given(st.lists(st.lists(st.text("ab<>&;#p/", min_size=1), min_size=1), min_size=1))
def test_plain_text_survives_the_trip_through_html(paragraphs):
    text = "\n\n".join("\n".join(lines) for lines in paragraphs)
    assert text_from_html(html_from_text(text)) == text


def test_a_cut_side_field_stays_plain_and_keeps_its_less_than():
    notes = f"<itunes:summary>A &amp; B\n1&lt;p&lt;2\n\n{ARTICLE}</itunes:summary>"
    (cut,) = texts(trim_feed(rss(post(more=notes)), words=6), "itunes:summary")
    assert cut.startswith("A & B\n1<p<2\n\nword0")
    assert "THE-END" not in cut


RUSSIAN = "Прилив у старого причала сегодня очень низкий, и лодки стоят на песке"


@pytest.mark.parametrize(
    ("encoding", "declared", "server"),
    [
        ("utf-8", "windows-1251", None),
        ("utf-8", "Shift_JIS", "koi8-r"),
        ("utf-8", "UTF-16", None),
        ("cp1251", "windows-1251", "utf-8"),
        ("cp1251", "windows-1251", "iso-8859-1"),
        ("cp1251", "utf-8", "windows-1251"),
        ("cp1251", None, "utf-8"),
        ("cp1251", "utf-8", "utf-8"),
        ("cp1251", None, None),
        ("iso2022_jp", "ISO-2022-JP", None),
    ],
)
def test_encodings(encoding, declared, server):
    feed = rss(
        post(html=f"{RUSSIAN}<br>"), "<description><![CDATA[<meta charset=big5>]]></description>"
    )
    text = (f'\n<?xml version="1.0" encoding="{declared}"?>' if declared else "") + feed.decode()
    trimmed = trim_feed(
        text.encode(encoding), content_type=server and f"text/xml; charset={server}"
    )
    assert texts(trimmed, "item/description")[0].startswith(RUSSIAN)


@pytest.mark.parametrize("label", [b"utf-8", b"iso-8859-1", b"windows-1251"])
def test_one_bad_byte_spoils_no_other(label):
    feed = rss(post("Прилив", "Отлив @")).replace(b"@", b"\xe9")
    trimmed = trim_feed(b'<?xml version="1.0" encoding="%b"?>' % label + feed)
    assert texts(trimmed, "item/title") == ["Прилив"]
    assert texts(trimmed, "item/description") == ["Отлив \ufffd"]


def test_western_bytes_that_are_declared_to_be_utf_8():
    text = '<?xml version="1.0" encoding="utf-8"?>' + rss(post("café “déjà”")).decode()
    assert texts(trim_feed(text.encode("cp1252")), "item/title") == ["café “déjà”"]


def test_side_fields_are_mended_if_they_are_text():
    fields = "<itunes:subtitle>cafÃ©</itunes:subtitle><dc:identifier>cafÃ©</dc:identifier>"
    trimmed = trim_feed(rss(post(more=fields), head=fields))
    assert texts(trimmed, "itunes:subtitle") == ["café"] * 2
    assert texts(trimmed, "dc:identifier") == ["cafÃ©"] * 2


def test_titles_and_bodies_are_mended_alike_and_ids_never():
    twice = "It’s a café".encode().decode("cp1252")
    trimmed = trim_feed(rss(post(twice, twice)))
    assert texts(trimmed, "item/title") == texts(trimmed, "item/description") == ["It’s a café"]
    assert texts(trimmed, "guid") == [f"tag:{twice}"]


def test_a_post_about_broken_text_keeps_its_example():
    assert as_html("Why “é” shows as Ã© in mail") == "Why “é” shows as Ã© in mail"


def test_a_pair_of_tags_with_spaces_inside_is_markup():
    assert as_html("Hear<em> The Show </em>today.") == "Hear<em> The Show </em>today."
