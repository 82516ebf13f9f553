"""The edges of each furniture rule. KEPT must stay in the excerpt, and GONE must leave it."""

import re

import pytest

from feedtrim import excerpt
from tests.feeds.test_excerpts import APPEAL, MORE, feed, first, long, own, titled
from tests.markup.test_about import PICTURE, REST, p, sentence

ADVERT = f"<p>Sponsored by {sentence(50)}</p>"
URL = "https://t.example/"
SITES = "".join(f"<p>Site {n}: {URL}{n}</p>" for n in range(3))
SELF = '<a href="https://site.example/0">{}</a>'


def link(words):
    return f'<a href="{URL}">{words}</a>'


def words(count):
    return sentence(count, "")


def marks(html):
    return re.findall("KEPT|GONE", html)


def assert_sorted(html, kept):
    assert marks(html), "the case marks nothing"
    assert marks(kept) == [mark for mark in marks(html) if mark == "KEPT"]


@pytest.mark.parametrize(
    "opening",
    [
        "<p>KEPT: half price, or 50% off for members.</p>",
        f"<p>KEPT {words(36)} at 50% off {link('here')}.</p>",
        "<pre>Ad: KEPT</pre>",
        "<pre>Posted on KEPT 2014</pre>",
        f"<p><em>KEPT, see {link('this')}.</em></p>",
        "<p>By Jo KEPT And Sam Rope, Harbour Office.</p>",
        f"<p>[This post is KEPT {words(90)}]</p>",
        "<p>[This post is GONE]</p>",
        "<p>Note: this post is GONE.</p>",
        "<p>Note: the quay is KEPT.</p>",
        "<p>This is a translation of KEPT.</p>",
        "<h2>KEPT</h2><p>Posted on GONE 2014</p>",
        "<p>Ad: GONE</p><p>Posted on GONE 2014</p>",
        "<p>KEPT is in {braces}</p>",
        '<p>The parts that you will need are all here:</p><ul><li><a href="#a">KEPT roots</a></ul>',
        '<p>Parts:</p><ul><li><a href="#a">GONE roots</a></ul>',
        '<ul><li><a href="#a">1</a></li><li>KEPT</li></ul>',
        f"<div><p>Advertisement</p>{'<p>KEPT a line.</p>' * 4}</div>",
        f"<h3>Related posts</h3><p>KEPT is like {link('this one')}.</p>",
        f"<h3>Related posts</h3><p>{link('GONE')}</p>",
        f"<h3>Related posts</h3><ul><li>{link('Tides')} and GONE</li></ul>",
        "<p>Category: KEPT</p>",
        f"<h2>KEPT</h2>{p(12)}{ADVERT}",
        f"<p>GONE:</p><p>Ad: {sentence(9)}</p><h2>Tides</h2>",
        f"<p>These five words are KEPT:</p><p>Ad: {sentence(9)}</p><h2>Tides</h2>",
        "<h2>GONE</h2><h2>KEPT</h2>",
        "<h2>KEPT</h2><h3>KEPT</h3>",
        "<h6>State: KEPT</h6><h6>Date: KEPT</h6>",
        f"<h2>{link('KEPT')}</h2><h2>Tides</h2>",
        f"<p>GONE is at {URL}</p>",
        f"<p>GONE: {URL}</p>{p(10)}<h2>Tides</h2>",
        f"<p>KEPT is at {URL}</p>{p(10)}<h2>Tides</h2>",
        f"<p>KEPT is at {URL}</p><p>{link(sentence(10))}</p>",
        f"<p>KEPT {words(20)} {URL}</p>" * 3 + "<h2>Tides</h2>",
        "<h2>KEPT<br>KEPT</h2>",
        "<h2>KEPT has more than five words</h2><h2>Tides</h2>",
        "<p><b>KEPT</b></p><p><b>KEPT</b></p>",
        f"<ul>{f'<li>KEPT {URL}</li>' * 3}</ul>",
        "".join(f"<p>{n}. KEPT {URL}</p>" for n in range(1, 4)),
        f"<p>- GONE {URL}</p>" * 3,
        f"<p>{URL} GONE</p>" * 3,
        f"<p>KEPT is at {URL}.</p>" * 3,
        f"<p>KEPT at {URL} now</p>" * 3,
        f"<p>KEPT {words(9)} {link(URL)}</p>" * 2 + f"<p>{words(19)} {link(URL)}</p>",
        f"<p>It is KEPT.</p>{SITES}",
        f"<p>Tides.</p><p>GONE:</p>{SITES}",
        f"<p>Tides.</p><p>KEPT</p>{SITES}",
        f"<p>Tides.</p><p>GONE</p><p>{URL}</p>{SITES}",
        f"<p>Tides.</p><p>KEPT has over four words</p><p>{URL}</p>{SITES}",
        f"<p>Tides.</p><p>GONE has over four words<br>{URL}</p>{SITES}",
        f"<p>Tides.</p><pre>KEPT</pre><p>{URL}</p>{SITES}",
    ],
)
def test_at_the_top_of_a_cut_post(opening):
    post = opening + p(20) + p(20) + p(20) + REST
    assert_sorted(opening, excerpt(post, about=55 + 60 * (len(opening) > 400)).html)


@pytest.mark.parametrize(
    "between",
    [
        "<p>GONE soon</p>",
        f"<p>KEPT {sentence(9)}</p>",
        f"<p>KEPT {words(16)}</p>",
        f"<p>GONE {words(9)}</p>",
        "<p>It is GONE.</p>",
        f"<p>GONE {words(7)} is below.</p>",
        f"<p>GONE {words(7)} is {link('here')}.</p>",
        "<p>KEPT soon</p>" * 4,
    ],
)
def test_between_two_adverts(between):
    assert_sorted(between, excerpt(p(10) + ADVERT + between + ADVERT + p(35) + REST).html)


@pytest.mark.parametrize(
    "before",
    [
        f"<p>{URL}GONE</p>",
        f"<p>KEPT {URL}</p>",
        "<p>KEPT</p>",
        "<p>KEPT is what you need:</p>",
        f"<p>Subscribe if KEPT {words(9)}</p>",
    ],
)
def test_just_before_an_advert(before):
    assert_sorted(before, excerpt(p(10) + before + ADVERT + p(35) + REST).html)


@pytest.mark.parametrize(
    "post",
    [
        p(20) + ADVERT * 2 + "<p>KEPT after adverts.</p>" + p(30),
        f"<p>Tides.</p>{SITES}<p>KEPT after links.</p>{p(45)}",
        f"{p(20)}{SITES}<p>GONE {words(24)} at {URL} now</p>{p(30)}",
    ],
)
def test_after_a_run_of_furniture(post):
    assert_sorted(post, excerpt(post + REST).html)


@pytest.mark.parametrize(
    "habit",
    [
        "<p>KEPT, dear reader.</p>",
        f"<p>{link('GONE')}</p>",
        "<table><tr><th>Day</th><th>Sea</th></tr><tr><td>Monday</td><td>KEPT</td></tr></table>",
        f"{APPEAL}<p>KEPT notes</p>",
        f"{APPEAL}<p>It is GONE.</p>",
        f"{APPEAL}<p>{link('GONE')}</p>",
        f"<p>Day {{}}: KEPT {words(20)} {link('here')}.</p>",
        f"<p><em>Day {{}}: KEPT {words(20)} here.</em></p>",
        f"<p><em>Day {{}}: KEPT {words(10)} {link('here')}.</em></p>",
        f"<p><em>Day {{}}: GONE {words(20)} {link('here')}.</em></p>",
        f"<p>Day {{}} dawns.</p><p>KEPT {link('Map')}</p>",
        f"<p>Day {{}} dawns.</p><p>KEPT {URL}</p>",
        f"<p>Day {{}} dawns. {sentence(9)}</p><p>GONE {URL}</p>",
        f"<p>Day {{}} dawns. {sentence(9)}</p><p>KEPT today.</p>",
    ],
)
def test_what_every_post_opens_with(habit):
    assert_sorted(habit, first(feed(lambda n: habit.format(n) + own(n, 30) + long(n))))


OFFER = f"<p>GONE for 50% off at {link('the quay')}, {words(26)}.</p>"


@pytest.mark.parametrize(
    "post",
    [
        f"{p(20)}<p>KEPT {sentence(9)} {link('Map')}.</p>{OFFER}",
        f"{p(20)}<h2>GONE</h2><p>{link('GONE')}</p>{OFFER}",
        f"{p(20)}<p><b>KEPT</b></p><p>{link('GONE')}</p>{OFFER}",
        f"{p(20)}<p>GONE:</p><p>{link('GONE')}</p>{OFFER}",
        f"{p(20)}<p>Ad: KEPT {words(5)}</p>",
        f"{p(50)}<p>Ad: KEPT {words(10)}</p>",
        f"{p(20)}<p>Ad: GONE {words(10)}</p>",
        f"<p>Disclaimer: KEPT {words(12)}</p>{p(10)}",
        f"<p>Disclaimer: KEPT</p><p>{sentence(20, '…')}</p>",
        f"{p(20)}<p>KEPT {words(20)}, and learn about your ad choices.</p>",
    ],
)
def test_in_a_short_post(post):
    assert_sorted(post, first(feed(lambda n: post, 1)))


@pytest.mark.parametrize(
    ("title", "post"),
    [
        ("KEPT tide", "<p>KEPT tide</p><p>By Jo Quay</p>"),
        ("The tide is KEPT.", f"<p>The tide is KEPT.</p>{p(20)}"),
        ("The tide is GONE.", f"<h3>The tide is: GONE.</h3>{p(20)}"),
        ("KEPT tide", f"<pre>KEPT tide</pre>{p(50)}{REST}"),
        ("GONE tide", f"<ul><li>GONE tide</li></ul>{p(50)}{REST}"),
        ("KEPT tide", f"<p>Picks</p><ul><li>KEPT tide</li></ul>{p(50)}{REST}"),
        ("The tide is KEPT", f"<p>The tide is KEPT, says Jo.</p>{p(50)}{REST}"),
        ("The tide is GONE", f"<p>Day 4: The tide is GONE</p>{p(50)}{REST}"),
        ("GONE tide", f"<p>News</p><p>GONE tide</p>{p(50)}{REST}"),
        ("GONE tide", f"{p(20)}{PICTURE}<p>GONE tide</p>{p(30)}{REST}"),
        ("GONE tide", f"<figcaption>{sentence(9)}</figcaption><p>GONE tide</p>{p(50)}{REST}"),
        ("GONE tide", f"{p(20)}<p>{SELF.format('GONE tide')}</p>"),
        ("KEPT tide", f"{p(20)}<p>More: {SELF.format('KEPT tide')}</p>"),
        ("The tide is late", f"{p(20)}<p>{SELF.format('The tide is late GONE')}</p>"),
        ("Low tide", f"{p(20)}<p>{SELF.format('KEPT')} appeared first on Site.</p>"),
    ],
)
def test_beside_the_title(title, post):
    assert_sorted(post, first(titled(lambda n: title, lambda n: post, 1)))


@pytest.mark.parametrize(
    "line",
    [
        f"<h2>{SELF.format('Tides')}</h2>",
        f"<p>{SELF.format('Tides')}:</p>",
        f"<p>It is low. {SELF.format('This post')} says why. {sentence(12)}</p>",
        f"<p>{words(14)} {SELF.format('this post')}</p>",
        '<p><a href="https://site.example/0#map">Map</a></p>',
    ],
)
def test_a_link_to_the_post_amid_it_does_not_end_it(line):
    assert "KEPT" in first(feed(lambda n: f"{p(20)}{line}<p>It is KEPT.</p>", 1))


@pytest.mark.parametrize(
    "ending",
    [f"<p>{SELF.format('More')}</p>", '<p><a href="https://site.example/0#more">More</a></p>'],
)
def test_a_closing_link_ends_it(ending):
    assert "GONE" not in first(feed(lambda n: f"{p(20)}{ending}<p>It is GONE.</p>", 1))


@pytest.mark.parametrize(
    "start",
    [
        f"<h2>{words(15)}</h2>",
        f"<p>{sentence(20)} Read these:</p>",
    ],
)
def test_the_authors_break_is_not_taken_after_a_heading_or_a_lead_in(start):
    assert "last25" in excerpt(f"{p(15)}{start}<!--more-->{p(25)}{REST}").html


def test_endless_furniture_ends_the_search():
    assert first(feed(lambda n: own(n, 20) + ADVERT * 200 + long(n), 1)) == own(0, 20) + MORE


def test_an_authors_break_inside_furniture_is_no_ending():
    assert excerpt(f"{ADVERT}<!--more-->{p(55)}{REST}").html == p(55)


@pytest.mark.parametrize(
    "opening",
    [
        '<ul><li><a href="#a">GONE roots</a><li><a href="#b">FAQ</a></ul>',
        '<ul><li>KEPT tables <a href="#a">↩</a></ul>',
        '<p>Índice GONE</p><ul><li><a href="#a">GONE roots</a></ul>',
        '<p>KEPT it.</p><ul><li><a href="#a">GONE roots</a></ul>',
        '<p>KEPT from the sea</p><ul><li><a href="#a">GONE roots</a></ul>',
        '<h2>KEPT</h2><ul><li><a href="#a">GONE roots</a></ul>',
        "<h2>Table of contents (click to expand or collapse)</h2><ul><li>GONE</ul>",
        f"{p(10)}<p>The KEPT chart that I drew is here:</p><p>{URL}KEPT</p><p>Ad: GONE</p>",
        f"{p(10)}<p>The KEPT chart that I drew is done.</p><p>{URL}GONE</p><p>Ad: GONE</p>",
    ],
)
def test_no_scrap_is_left_of_furniture_or_of_what_is_beside_it(opening):
    kept = excerpt(opening + p(35) + REST).html
    assert_sorted(opening, kept)
    assert "FAQ" not in kept


def test_the_publishers_link_before_the_authors_break_is_the_only_one():
    teaser = f"<p>{sentence(44)} {SELF.format('More')}</p>"
    assert first(feed(lambda n: f"{teaser}<!--more-->{REST}", 1)) == teaser


def test_a_paragraph_is_not_lost_for_ending_in_a_link_to_its_page():
    body = "".join(f"<p>{sentence(n)} {SELF.format('More')}</p>" for n in (12, 50))
    assert first(feed(lambda n: body, 1)) == body


@pytest.mark.parametrize(
    ("title", "habit", "stays"),
    [
        ("Tides 4.{} is out", "This release mends many holes, so upgrade at once.", True),
        ("Tides 4.{} is out", "This letter is written from a hut on the quay.", False),
        ("Tides 4.{} is out", f"Here is the new version. {sentence(30)}", False),
        ("Letter {}", "Get the latest version of our app from the shop.", False),
    ],
)
def test_a_standing_first_line_may_announce_a_release(title, habit, stays):
    assert (habit in first(titled(title.format, lambda n: f"<p>{habit}</p>{long(n)}"))) == stays
    last = titled(title.format, lambda n: f"{own(n, 65)}<p>{habit}</p>{APPEAL}")
    assert first(last) == own(0, 65) + MORE


@pytest.mark.parametrize(
    ("label", "item", "kept"),
    [
        ("<p>Mentioned here</p>", f"Jo Ropewalk of Hull: {link('x.com/jo')}", False),
        ("", f"Jo Ropewalk of Hull: {link('x.com/jo')}", False),
        ("", "Jo Ropewalk of Hull is our guest", True),
        ("", f"Jo Ropewalk of Hull is our guest, as {link('planned')}", True),
    ],
)
def test_a_list_of_links_is_not_left_with_only_its_first_item(label, item, kept):
    def body(n):
        listed = f"<ul><li>{item} {n}</li><li>{link(f'Quay {n}')}</li></ul>"
        return own(n, 45) + label + listed + APPEAL * 3

    html = first(feed(body))
    assert html == own(0, 45) + f"<ul><li>{item} 0</li></ul>" * kept + MORE


def test_a_lead_in_keeps_the_first_item_of_its_list():
    def body(n):
        items = f"<li>Jo Ropewalk of Hull: {link('x.com/jo')}</li><li>{link(f'Quay {n}')}</li>"
        return f"{own(n, 45).replace('.', ':')}<ul>{items.replace('Jo', f'Jo{n}')}</ul>{APPEAL * 3}"

    assert "Jo0" in first(feed(body))


def test_a_sponsors_box_goes_even_if_the_limit_falls_within_it():
    box = f"<div><h4>Sponsored link</h4><h4>{link('Buy ropes')}</h4>{own(1, 60)}</div>"
    assert excerpt(own(0, 30) + box + own(0, 25) + long(0)).html == own(0, 30) + own(0, 25)


@pytest.mark.parametrize(
    "inside",
    [
        f"<p>KEPT {link('here')}.</p>{own(1, 40)}{own(1, 200)}",
        f"<p>KEPT here.</p>{own(1, 30)}{own(1, 40)}",
        f"<p>KEPT {link('here')}.</p>{own(1, 19)}{own(1, 18)}{own(1, 7)}{own(1, 30)}",
    ],
)
def test_a_box_that_holds_the_rest_of_the_post_is_no_sponsors(inside):
    assert "KEPT" in excerpt(f"{own(0, 20)}<div><p>Advertisement</p>{inside}</div>").html
