"""What stands beside a long post's opening. KEPT must stay in the excerpt, and GONE must go."""

import pytest

from feedtrim import excerpt
from tests.feeds.test_excerpts import MORE, feed, first, long, own, titled
from tests.feeds.test_furniture import assert_sorted, link, words
from tests.markup.test_about import REST, p

TITLE = "Mooring small boats"


def here(text, path="/other"):
    return f'<a href="{path}">{text}</a>'


def listed(*items):
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


def cut(html):
    return first(titled(lambda n: TITLE, lambda n: html, 1))


@pytest.mark.parametrize(
    "opening",
    [
        f"<p>[GONE {words(20)}.]</p>",
        "<p>GONE code</p><pre>import GONE\nfrom os import GONE</pre>",
        "<p>KEPT is what?</p><pre>import KEPT\nimport KEPT</pre>",
        "<p>Update: KEPT breaks</p><pre>import KEPT\nimport KEPT</pre>",
        f"<p>KEPT {words(9)}</p><pre>import GONE\nimport GONE</pre>",
        "<p>KEPT it is.</p><pre>library(GONE)\nlibrary(GONE)</pre>",
        "<p>KEPT like so:</p><pre>import KEPT\nimport KEPT</pre>",
        "<pre>import KEPT</pre>",
        "<pre>import KEPT\nimport KEPT\na()</pre>",
        f"<p>Originally published on {link('GONE')}.</p>",
        f"<p>Originally published in 1923, {link('KEPT')} sold well.</p>",
        f"<p><b>{here('← GONE')}</b></p><p>{here('GONE →')}</p><p>Tags:</p><p>GONE, GONE</p>",
        "<p>Tags: GONE, GONE</p>",
        "<p>Tags: KEPT, or are they not?</p>",
        "<p>Tags:</p><p>KEPT and how to use them</p>",
        "<p><i>GONE at dawn. Photo credit: Jo</i></p>",
        "<p>KEPT at dawn. Photo credit: Jo</p>",
        f"<p><i>KEPT {words(25)}. Photo credit: Jo</i></p>",
        "<p><i>Photo by KEPT</i></p><p><img src='/a.jpg'></p>",
        f"<p>Originally published on {link('KEPT')}. This is now out of date.</p>",
        f"<p>{here('KEPT →')}</p>",
        f"<p>{link('← KEPT')}</p>",
        f"<p>← KEPT {here('here')}</p>",
        "<p><i>Image by image, KEPT is told.</i></p>",
        "<h2>Categories: KEPT, arrows</h2>",
        "<p>KEPT：</p><pre>import KEPT\nimport KEPT</pre>",
        f"<p>This GONE is {here('part of a series')}.</p>",
        "<p>This KEPT is part of a series.</p>",
        f"<p>This KEPT is part of {here('a series')} on tides.</p>",
        f"<p>GONE: read this {here('in English')}.</p>",
        f"<p><em>KEPT {words(7)}, read this {here('in English')}.</em></p>",
        f"<p>KEPT, read this {here('in English')}:</p>",
        f"<p>Our KEPT book is now available {here('in Spanish')}!</p>",
        f"<p>KEPT at last.</p><p>KEPT: read this {here('in English')}.</p>",
        f"<p>(GONE {words(20)}).</p>",
        f"<p>(KEPT) {words(20)} (too)</p>",
        "<p>[KEPT: this is fiction]</p>",
        f"<p>[GONE {words(8)}]</p><p>[GONE {words(8)}]</p>",
        f"<p>[KEPT {words(20)}. {words(80)}.]</p>",
        f"<p>KEPT first.</p><p>[KEPT {words(20)}.]</p>",
        f"<p>KEPT label</p><p>[GONE {words(20)}.]</p>",
        f"<pre>[KEPT {words(20)}]</pre>",
        f'<div class="alert">KEPT, for the river is rising {words(20)}.</div>',
        f"<p>[KEPT {words(50)}.]</p><p>[{words(50)}.]</p>",
        f"<p>[Update: KEPT is wrong]</p><p>[KEPT {words(20)}.]</p>",
        f"<blockquote>Author's note: GONE {words(20)}.</blockquote>",
        f"<blockquote>Note: KEPT is not to be installed {words(20)}.</blockquote>",
        f"<p>[Updated in May: KEPT {words(20)}.]</p>",
        "<p><em>This article was first published in GONE and has been updated.</em></p>",
        f"<p>[Content warning: KEPT {words(20)}.]</p>",
        f"<p>（追記：KEPT {words(20)}）</p>",
        f"<p><em>Editor's note: this post was corrected, KEPT {words(20)}.</em></p>",
        f"<blockquote><em>KEPT {words(20)} {link('here')}.</em></blockquote>",
        f"<p><em>Dear Ann, KEPT {words(20)} {link('here')}. Should I go?</em></p>",
        f"<p>Note that this post was originally published at {link('GONE')}.</p>",
        f"<p>This post first appeared on {link('KEPT')}. I now think it wrong.</p>",
        "<p>This story was first published in KEPT 1923.</p>",
        f"<p>Note: KEPT now</p><blockquote>KEPT {words(20)}.</blockquote>",
        f"<p><em>GONE {words(20)} {link('here')}.</em></p>",
        f"<p><em>KEPT {words(20)}.</em></p>",
        f"<p><em>KEPT on mooring boats {words(20)} {link('here')}.</em></p>",
        f"<p><em>“KEPT {words(20)} {link('here')}.”</em></p>",
        f"<p><em>KEPT {words(20)} {link('here')}:</em></p>",
        f"<p><em>{link(f'KEPT {words(20)}')}</em></p>",
        f"<blockquote>KEPT, for this post {words(20)} {link('here')}.</blockquote>",
        f"<ul><li>Note: KEPT {words(20)}.</li></ul>",
        f"<p>Sponsored by GONE {words(20)}.</p><p>[GONE {words(20)}.]</p>",
        f"<figure><figcaption>KEPT here.</figcaption></figure><p>[GONE {words(20)}.]</p>",
        f"<h2>GONE</h2><p>[GONE {words(20)}.]</p><h2>KEPT</h2>",
    ],
)
def test_a_note(opening):
    assert_sorted(opening, cut(opening + own(0, 25) + long(0)))


@pytest.mark.parametrize(
    "opening",
    [
        f"<p>{here('KEPT')}</p>",
        "<p>GONE, the series:</p>" + listed(here("GONE 1"), TITLE, here("GONE 3")),
        "<p>KEPT, the series</p>" + listed(here("GONE 1"), here("GONE 2", "/0")),
        listed(here("KEPT 1"), here("KEPT 2")),
        listed(here("KEPT 1"), f"{here('This', '/0')} says that KEPT is true of them all today."),
        listed(here("GONE 1"), here("GONE 2"), TITLE, link("GONE code")),
        listed(here("KEPT 1"), TITLE, link("KEPT code")),
        listed(link("KEPT 1"), TITLE),
        listed(f"KEPT {here('1')}", TITLE),
        listed(here("GONE one", "/0#one"), here("GONE two", "https://site.example/0#two")),
        listed(f"KEPT is mended. {here('Details', '/0#one')}"),
        listed(here("KEPT one", "/other#one")),
        "<p>:GONE: :maps:</p>",
        "<h1>GONE: how small boats moor</h1>",
        "<h2>KEPT: how small boats moor</h2>",
        "<h1>KEPT: the tides</h1>",
        "<p>KEPT</p><h1>KEPT: how small boats moor</h1>",
    ],
)
def test_links_and_titles(opening):
    assert_sorted(opening, cut(opening + own(0, 25) + long(0)))


def beside_a_twin(html):
    """One other entry opens in the same way, which is too few for a habit."""
    return first(titled(lambda n: TITLE, lambda n: html + own(n), 2))


@pytest.mark.parametrize(
    "opening",
    [
        f"<p>{here('GONE')}</p>",
        f"<p>{link('KEPT')}</p>",
        f"<p>KEPT by {here('boat')}</p>",
        f"<p>{here(f'KEPT {words(9)}')}</p>",
        f"<h2>{here('KEPT')}</h2>",
        f"<p>GONE, to listen:</p><p>{here('GONE')}</p>",
        f"<p>KEPT {words(8)}:</p><p>{here('KEPT')}</p>",
        f"<h3>KEPT on Monday</h3><p>{here('KEPT')}</p>",
        listed(here("GONE 1"), TITLE) + f"<p>{here('GONE')}</p>",
    ],
)
def test_a_first_link_that_a_neighbour_has_too(opening):
    assert_sorted(opening, beside_a_twin(opening + own(0, 25) + long(0)))


def test_one_word_is_no_second_title():
    data = titled(lambda n: "Not guilty", lambda n: f"<h1>Guilty</h1>{long(0)}", 1)
    assert "<h1>Guilty</h1>" in first(data)


def test_links_after_the_first_paragraph_stay():
    assert "KEPT" in beside_a_twin(f"{own(0, 15)}<p>{here('KEPT')}</p>{own(0, 35)}{long(0)}")


def test_a_post_with_no_paragraph_keeps_its_first_link():
    html = f"<p>{here('KEPT')}</p>{listed(*[f'{words(20)}.'] * 9)}"
    assert "KEPT" in first(feed(lambda n: html + listed(n), 2))


@pytest.mark.parametrize(
    ("note", "rest", "stays"), [(30, 40, True), (70, 20, True), (45, 50, False)]
)
def test_a_note_goes_only_if_the_post_is_long_and_enough_is_left(note, rest, stays):
    assert ("NOTE" in cut(f"<p>[NOTE {words(note)}.]</p>{own(0, rest)}")) == stays


@pytest.mark.parametrize(
    ("picture", "stays"),
    [
        (link('<img src="/shop-badge.svg">'), False),
        (link('<img src="/badge/doi-10">'), False),
        (link('<img src="/scout-badge.png">'), True),
        ('<img src="/club-badge.svg">', True),
    ],
)
def test_a_linked_badge_leaves_a_cut_excerpt(picture, stays):
    assert ("<img" in first(feed(lambda n: picture + long(0), 1))) == stays
    assert "<img" in first(feed(lambda n: picture + own(0), 1))
    assert ("<img" in excerpt(picture + REST).html) == stays


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Tides Link to heading They turn.", "<h3>Tides</h3>They turn."),
        ("So. Why? Link to heading They turn.", "So. <h3>Why?</h3>They turn."),
        ("So<br>Marés Link para o cabeçalho Viram.", "So<h3>Marés</h3>Viram."),
        (f"{words(30)} Link to heading They turn.", f"{words(30)}<br>They turn."),
        ("<p>Tides Link to heading Turn.</p>", "<h3>Tides</h3>Turn."),
        ("<b>Press</b> Link to heading now.", "<b>Press</b> Link to heading now."),
    ],
)
def test_a_heading_that_runs_into_the_text_is_set_apart(text, shown):
    assert first(feed(lambda n: "Sea Link to heading Wet." if n else text, 2)) == shown
    assert first(feed(lambda n: "Wet." if n else text, 2)) == text


@pytest.mark.parametrize(("before", "after"), [(40, ""), (15, p(40))])
def test_a_break_within_a_sentence_goes_back_if_enough_is_left(before, after):
    html = p(before) + p(40).replace("word word", "word<!--more--> word", 1) + REST
    assert excerpt(html).html == p(before) + after


def test_two_entries_that_link_to_the_home_page_have_no_page():
    def episodes(count, audio):
        data = feed(long, count, lambda n: f'<enclosure url="https://a.example/{n}.mp3"/>' * audio)
        for number in range(count):
            data = data.replace(f"example/{number}</link>".encode(), b"example/</link>")
        return first(data)

    assert episodes(2, audio=True) == episodes(2, audio=False) == long(0)
    assert episodes(1, audio=True) == own(0) + MORE.replace("/0", "/")
