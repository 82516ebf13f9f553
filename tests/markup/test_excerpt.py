import json
import re
import signal
from pathlib import Path

import pytest
import regex
from hypothesis import example, given
from hypothesis import strategies as st

from feedtrim import FeedtrimError, excerpt
from feedtrim.config.options import UNITS
from tests.markup.judge import (
    documents,
    leaves_nothing_open,
    parse_errors,
    soup,
    squeezed,
    text_of,
)

# The expected values in this file are model-labelled.
CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").open("rb")]
limits = st.builds(lambda unit, n: {unit: n}, st.sampled_from(UNITS), st.integers(1, 12))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    result = excerpt(case["html"], **{k: case[k] for k in (*UNITS, "base_url") if k in case})
    assert squeezed(text_of(result.html)) == squeezed(case["text"])
    assert result.truncated == case["truncated"]
    assert [part for part in case["contains"] if part not in result.html] == []
    assert [part for part in case["lacks"] if part in result.html] == []


@pytest.mark.parametrize(
    ("html", "options", "expected"),
    [
        ("<p><b>One</b>, two</p>", {"words": 1}, "<p><b>One…</b></p>"),
        ("One — two", {"words": 2}, "One…"),
        ("One two", {"words": 1, "ellipsis": " <more>"}, "One &lt;more&gt;"),
        ("Wait… there is more", {"words": 1}, "Wait…"),
        ("Pi is 3.14159265358979323846264338", {"chars": 4}, "Pi…"),
        ("3.14159", {"chars": 2}, "3.…"),
        ("今天，很好。明天", {"words": 4}, "今天，很好。"),
        ("ที่นี่มีปูสีดีที่นี่", {"words": 1}, "ที่นี่มีปู…"),
        ("<p>One</p><h2>Next <i>part</i></h2><p>Two</p>", {"words": 3}, "<p>One…</p>"),
        ("<p>One</p><h2>A</h2><h3>B</h3><p>Two</p>", {"paragraphs": 3}, "<p>One…</p>"),
        ("So <math><mi>a</mi><mo>+</mo><mi>b</mi></math>", {"chars": 4}, "So…"),
        ("One<br><br>Two<br>more<br><br>Three", {"paragraphs": 2}, "One<br><br>Two<br>more…"),
        ("<br>One<br><br><br><br>Two<br>", {}, "One<br><br>Two"),
        ("<p>One<br></p><p>&nbsp;</p><br><p><br>Two</p>", {}, "<p>One</p><p>Two</p>"),
        ("<div>A</div><div><br></div><div>B</div>", {}, "<div>A</div><br><div>B</div>"),
        ("One<div></div>Two</p>Three", {}, "One<br>Two<br>Three"),
        ("One<b> </b>Two", {}, "One Two"),
        ("<td>One</td><td>Two</td>", {}, "<div>One</div><div>Two</div>"),
        ("<p><b>One<p>Two", {}, "<p><b>One</b></p><p><b>Two</b></p>"),
        ("<p hidden>No<p style='display: none'>No<p>Yes", {}, "<p>Yes</p>"),
        ("<h2>One<a href='#one'>¶</a></h2>", {}, "<h2>One</h2>"),
        ("<ruby>雨<rt>あめ</rt></ruby>です", {"words": 2}, "<ruby>雨<rt>あめ</rt></ruby>で…"),
        ('A<sup><a href="#n">1</a></sup>', {"chars": 1}, 'A<sup><a href="#n">1</a></sup>'),
        ('A<a href="#n"><sup>1</sup></a> b c', {"words": 2}, "A b…"),
        ('One.<a href="#fn2">[2]</a> Two.', {"sentences": 1}, "One."),
        ('<span class="sr-only">View</span><div class="toc">Contents</div>One', {}, "One"),
        ("<details>One two</details>", {"words": 1}, '<details open="">One…</details>'),
        ('<script src="a.js"/><iframe/><p>One</p>', {}, "<p>One</p>"),
        ("<h3><button>Why?</button></h3><button>Copy</button>So", {}, "<h3>Why?</h3>So"),
        (
            '<a href="/law#s5">§</a> <a href="/a#notes">2</a> c',
            {"words": 2},
            '<a href="/law#s5">§</a> <a href="/a#notes">2…</a>',
        ),
        ("<!--more-->One two", {}, "One two"),
        ("One two three<!--more-->four", {"words": 2}, "One two…"),
        ('One<img src="/a"><!--more-->Two', {"words": 9}, 'One…<img src="/a">'),
        ('One<!--more--><img src="/a">', {"words": 9}, "One"),
        ("<p class=ad>No</p><p>A</p><p>B</p>", {"remove": [".ad", "p + p + p"]}, "<p>A</p>"),
        ("<h2>A</h2><p>b &lt;<br>c</p><td>d<td>e", {"plain": True}, "A b &lt; c d e"),
    ],
)
def test_rule(html, options, expected):
    assert excerpt(html, **options).html == expected


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        ("J. K. Rowling met Mr. A. Smith.", "They spoke."),
        ("The U.S. Senate sat at 5 p.m. Monday.", "It rose."),
        ("She moved to the U.S.", "It was cold."),
        ("Bring pens, paper, etc.", "Lunch is free."),
        ("See Fig. 3, e.g. the top row.", "Done."),
        ("“Stop!” he said.", "Nobody did."),
        ("It took 5 ms.", "Then it stopped."),
        ("He said no.", "We left."),
        ("it rained.", "we stayed in."),
        ("Well... maybe not.", "Ask."),
        ("(It was late.)", "We left."),
        ("1. Boil the water.", "Wait."),
        ("Am 3. Oktober ist frei.", "Gut."),
        ("他说：“下雨了。”", "我们走。"),
        ("هل أنت هنا؟", "نعم."),
        ("बारिश हुई।", "हम रुके।"),
    ],
)
def test_first_sentence(first, rest):
    assert excerpt(f"{first} {rest}", sentences=1).html == first


@pytest.mark.parametrize(
    "options",
    [
        {"words": 1, "chars": 1},
        {"words": 0},
        {"words": True},
        {"words": "5"},
        {"max_images": -1},
        {"remove": ["p >"]},
        {"wrods": 5},
    ],
)
def test_bad_option_is_named(options):
    with pytest.raises(FeedtrimError, match=next(iter(options))):
        excerpt("text", **options)


ENDLESS = {
    "post": "<p>Some words of a post.</p>" * 70_000,
    "nesting": "<div><b>" * 20_000 + "deep " * 1000,
    "word": "a" * 3_000_000,
    "marks": "a" + "\u0301" * 100_000,
    "sentence": "and on " * 100_000,
    "stops": "." * 100_000 + "a",
    "images": '<img src="/a.png">' * 10_000,
    "emoji": '<img class="emoji" src="/a.png">' * 10_000,
    "data": f'<img src="data:image/png;base64,{"A" * 12_000_000}">Text',
    "cells": "<table><tr>" + "<td></td>" * 10_000 + "<td>a" * 10_000,
    "attribute": f'<p title="{"a" * 1_000_000}">' + "word " * 500,
    "players": '<video src="/a.mp4"></video>' * 10_000,
    "readings": "<ruby>雨" + "<rt>あめ</rt>" * 10_000,
}


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("name", ENDLESS)
def test_no_markup_defeats_the_limit(name, unit):
    result = excerpt(ENDLESS[name], **{unit: 1})
    assert 0 < len(result.html) < 20_000
    assert result.truncated


@given(documents | soup | st.text(), limits)
def test_output_has_no_unclosed_or_stray_tag(html, limit):
    result = excerpt(html, **limit).html
    assert leaves_nothing_open(result)
    assert [code for code in parse_errors(result) if "end-tag" in code or "eof" in code] == []


@given(documents, limits)
def test_text_is_a_prefix_of_the_visible_text(html, limit):
    visible = squeezed(text_of(re.sub(r"<(script|style|textarea|svg)>.*?</\1>", "", html)))
    result = excerpt(html, ellipsis="", **limit)
    kept = squeezed(text_of(result.html))
    assert visible.startswith(kept)
    assert result.truncated or kept == visible


@given(documents | soup, st.integers(1, 30))
def test_limits_hold(html, count):
    def text(**limit):
        result = excerpt(html, ellipsis="", **limit).html
        return text_of(
            re.sub(r"<(?=br|/?(?:p|h\d|div|li|td|d[dt]|pre|blockquote)\b)", " <", result)
        )

    assert len(regex.findall(r"雨\p{P}*|[^\s雨]+", text(words=count))) <= count
    assert len(regex.findall(r"\X", " ".join(text(chars=count).split()))) <= count
    assert text(sentences=count).count("It ends.") <= count


_runs = st.lists(
    st.builds(
        lambda wrap, count: wrap.format("seaweeds " * count),
        st.sampled_from(["{}", '<a href="/x">{}</a>', "<mi>{}</mi>", "<br>{}"]),
        st.sampled_from([1, 22, 23, 45, 55, 90]),
    ),
    min_size=1,
    max_size=3,
).map("".join)
_unsplittable = st.lists(
    st.builds("<{0}>{1}</{0}>".format, st.sampled_from(["h2", "h3", "math", "p"]), _runs),
    max_size=4,
).map("".join)


def never_returned(*_):
    pytest.fail("the cut did not end")


@given(_unsplittable, st.sampled_from(UNITS), st.sampled_from([1, 2, 23, 45, 55, 56, 90, 500]))
@example("<h3>" + "seaweeds " * 55 + '<a href="/x">more</a></h3>', "words", 55)
def test_every_cut_ends(html, unit, count):
    handler = signal.signal(signal.SIGALRM, never_returned)
    signal.alarm(20)
    try:
        assert ("seaweeds" in html) == ("s" in text_of(excerpt(html, **{unit: count}).html))
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, handler)
