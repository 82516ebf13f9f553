"""Notes ahead of a post. KEPT must stay in the excerpt, and GONE must go."""

import pytest

from feedtrim import excerpt
from tests.feeds.test_asides import TITLE, cut
from tests.feeds.test_excerpts import feed, first, long, own, titled
from tests.feeds.test_furniture import URL, assert_sorted, link, words
from tests.markup.test_about import REST, p

NOTE = words(44)


@pytest.mark.parametrize(
    ("opening", "reaches"),
    [
        (f"<p>Update (2020-01-02): {NOTE}.</p>", True),
        (f"<p>Language note: {NOTE}.</p>", True),
        (f"<p>追記：{NOTE}.</p>", True),
        (f"<h2>Update</h2><p>{NOTE} so far.</p>", True),
        (f"<p>This is the third post in a series {words(38)}.</p>", True),
        (f"<p>Note that {NOTE}.</p>", False),
        (f"<h2>Notes on rope</h2><p>{NOTE}.</p>", False),
        (f"<ul><li>Update: {NOTE} now.</li></ul>", False),
        (f"{p(15)}<p>Update: {words(30)}.</p>", False),
    ],
)
def test_an_excerpt_reaches_past_a_note(opening, reaches):
    html = excerpt(opening + p(26) + REST).html
    assert html == opening + p(26) * reaches


def test_it_does_not_reach_for_an_address():
    note = f"<p>Update: {NOTE} now.</p>"
    assert excerpt(f"{note}<p>{words(12)} {URL} {words(13)}.</p>{REST}").html == note


@pytest.mark.parametrize(("count", "reaches"), [(1, False), (2, True)])
def test_an_opening_that_one_neighbour_has_stays_and_is_reached_past(count, reaches):
    html = first(feed(lambda n: p(46) + own(n, 26) + long(n), count))
    assert html.startswith(p(46))
    assert (own(0, 26) in html) == reaches


@pytest.mark.parametrize(
    "opening",
    [
        f"<p>This post will erase your KEPT disk {words(20)}.</p>",
        f"<blockquote>{link('KEPT')} {words(20)}.</blockquote>",
    ],
)
def test_one_neighbour_is_too_few_to_remove_an_opening(opening):
    assert_sorted(opening, first(feed(lambda n: opening + long(n), 2)))


@pytest.mark.parametrize(
    "opening",
    [
        "<blockquote><p>This is a translation of GONE.<p>GONE at the end of the post.</blockquote>",
        "<blockquote><p>This is a translation of GONE.<p>KEPT comes first.</blockquote>",
        "<blockquote>This is a translation of GONE.</blockquote><p>This post is on KEPT.</p>",
        "<blockquote>KEPT is at the end of the post.</blockquote>",
        f"<p>[I now cross-post on {link('GONE')}]</p>",
        '<p>import { GONE } from "../a";<br>import GONE from “@b”</p>',
        '<p><code>import KEPT from "a";</code></p>',
        '<p>import GONE from "astro:assets";</p>',
        "<blockquote>This is a repost from GONE.</blockquote>",
        "<p>import KEPT from China</p>",
        '<p>import KEPT from "react";</p>',
        "<p><em>I wrote a bot to crosspost my KEPT notes.</em></p>",
        "<p><em>This post is GONE.</em></p><blockquote>This story is KEPT, he said.</blockquote>",
        f"<h2>Episode 28: {TITLE}<!--GONE--></h2>",
    ],
)
def test_what_heads_a_post(opening):
    html = cut(opening + p(40) + REST)
    assert_sorted(opening, html)
    assert TITLE not in html


@pytest.mark.parametrize(
    ("title", "line", "stays"),
    [
        ("138: Hull", "<p><b>Hull</b></p>", False),
        ("Hull", "<p>Day 2: Hull</p>", True),
        ("Hull", "<h2>10: Hull</h2>", True),
        ("Day 1: Hull", "<h2>Day 2 - Hull</h2>", True),
        ("May 2020 Security Releases", "<h2>(Update 6 May 2020) Security releases</h2>", True),
        ("May 2020 Security Releases", "<h2>Security releases of May 2020</h2>", False),
    ],
)
def test_a_title_with_a_number_or_an_update(title, line, stays):
    assert (line in first(titled(lambda n: title, lambda n: line + long(n), 1))) == stays


def test_a_long_sentence_may_point_ahead_from_its_start():
    assert excerpt(f"{p(36)}<p>He gave the following {words(32)}.</p>{REST}").html == p(36)


def test_an_excerpt_reaches_past_an_opening_quotation():
    quotation = f"<blockquote>{p(46)}</blockquote>"
    assert excerpt(quotation + p(26) + REST).html == quotation + p(26)


def test_it_does_not_reach_for_half_a_sentence():
    note = f"<p>Update: {words(24)}.</p>"
    assert excerpt(f"{note}<p>{words(29)}, {words(60)}.</p>{REST}").html == note


@pytest.mark.parametrize(("tag", "goes"), [("h2", True), ("p", False)])
def test_a_heading_that_repeats_the_title_goes_from_under_a_long_notice(tag, goes):
    notice = f"<p><em>This post is a part of a series {words(12)}.</em></p>"
    body = f"{notice}<{tag}>The trouble with tides</{tag}>"
    html = first(titled(lambda n: "Ropes 5: The trouble with tides", lambda n: body + long(n), 1))
    assert ("trouble" not in html) == goes


@pytest.mark.parametrize(
    ("line", "goes"),
    [("Published: 2020-01-02", True), ("Published: 1998-01-02", False), ("Due: 2020-01-02", False)],
)
def test_a_line_that_says_when_it_was_published_goes(line, goes):
    date = "<pubDate>Thu, 02 Jan 2020 12:00:00 GMT</pubDate>"
    html = first(feed(lambda n: f"<p>{line}</p>{long(n)}", 1, lambda n: date))
    assert (line not in html) == goes


@pytest.mark.parametrize(("mark", "stays"), [("« ", True), ("", False)])
def test_a_note_over_a_quotation_stays_as_it_may_say_whose_it_is(mark, stays):
    html = cut(f"<p>[From Jo {words(20)}.]</p><p>{mark}{words(34)}.</p>{REST}")
    assert ("From Jo" in html) == stays
