import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from feedtrim import balance
from tests.markup.judge import documents, leaves_nothing_open, parse_errors, soup


@pytest.mark.parametrize(
    ("cut", "balanced"),
    [
        ('<div><p>Low <a href="/ti', "<div><p>Low </p></div>"),
        ("<p>a<br>b<br/><img src=x>", "<p>a<br>b<br/><img src=x></p>"),
        ("<div/>a", "<div/>a</div>"),
        ("<svg><path/><linearGradient>", "<svg><path/><linearGradient></linearGradient></svg>"),
        ("<math><mspace/><mi>x", "<math><mspace/><mi>x</mi></math>"),
        ("<svg><g><p>a", "<svg><g><p>a</p>"),
        ('<a title="a > b" href=/x/>c', '<a title="a > b" href=/x/>c</a>'),
        ('<p><a title="a > b', "<p></p>"),
        ("<DIV><x-y>a", "<DIV><x-y>a</x-y></div>"),
        ("<p>1 < 2 <3", "<p>1 < 2 <3</p>"),
        ("<p>a<", "<p>a</p>"),
        ("<p>a</", "<p>a</p>"),
        ("<p>a<!-- <b> --><!-- c > d", "<p>a<!-- <b> --></p>"),
        ("<svg><![CDATA[a > <b>", "<svg></svg>"),
        ("<svg><![CDATA[a > <b>]]>c", "<svg><![CDATA[a > <b>]]>c</svg>"),
        ("<script>a<b && '<p>'", "<script>a<b && '<p>'</script>"),
        ("<style>a{}</sty", "<style>a{}</style>"),
        ("<script><!--<script>a", "<script></script>"),
        ("<textarea><b>&am", "<textarea><b></textarea>"),
        ('<noscript><p><img src="a', "<noscript><p></p></noscript>"),
        ("<p><noscript><div>b</div>", "<p><noscript><div>b</div></noscript>"),
        ("<p>Salt &am", "<p>Salt </p>"),
        ("<p>It&#82", "<p>It</p>"),
        ("<p>It&#x", "<p>It</p>"),
        ("AT&T", "AT&T"),
        ("<p>a<p>b", "<p>a<p>b</p>"),
        ("<ul><li>a<ul><li>b<li>c", "<ul><li>a<ul><li>b<li>c</li></ul></li></ul>"),
        ("<dl><dt>a<dd>b", "<dl><dt>a<dd>b</dd></dl>"),
        ("<table><td>a<td>b<tr><td>c", "<table><td>a<td>b<tr><td>c</td></tr></table>"),
        ("<select><option>a<option>b", "<select><option>a<option>b</option></select>"),
        ("<p>a</div>b", "<p>a</div>b</p>"),
        ("<b><i>a</b>b", "<b><i>a</b>b</i>"),
        ("<b><i>a</b></i>", "<b><i>a</b></i>"),
        ("<b><p>a</b>b", "<b><p>a</b>b</p>"),
        ("<p><b>a</p>", "<p><b>a</p></b>"),
        ("<html><body><p>a", "<html><body><p>a</p></body></html>"),
        ("<p>a\r\n🌊\r<b>b\n<i", "<p>a\r\n🌊\r<b>b\n</b></p>"),
        ("", ""),
    ],
)
def test_repairs(cut, balanced):
    assert balance(cut) == balanced


@settings(max_examples=40)
@given(documents)
def test_every_prefix_parses_without_an_error(document):
    for end in range(len(document) + 1):
        balanced = balance(document[:end])
        assert leaves_nothing_open(balanced)
        assert parse_errors(balanced) == []


@given(soup, st.integers(0, 8))
def test_tag_soup_is_closed(html, dropped):
    # html5lib departs from today's standard on </p> in SVG, and on a table directly in a table.
    assume("</p>" not in html.partition("<svg>")[2] and html.count("<table>") < 2)
    assert leaves_nothing_open(balance(html[: len(html) - dropped]))


@given(soup | documents | st.text("<>/!-&#;ab\"'= [CDAT]"), st.integers(0, 30))
def test_balancing_twice_changes_nothing(html, dropped):
    once = balance(html[: len(html) - dropped])
    assert balance(once) == once


@given(documents)
def test_balanced_input_is_unchanged(document):
    assert balance(document) == document


def test_deep_nesting_with_stray_end_tags():
    html = "<div><b>" * 25_000 + "</i></li></p>" * 25_000
    assert balance(html) == html + "</b></div>" * 25_000
