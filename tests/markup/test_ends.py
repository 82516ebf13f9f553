"""Where an excerpt could end, and what is held against each place. "|" marks the place."""

import sys

import pytest

from feedtrim.markup.draft import Draft
from feedtrim.markup.ending import shape_of
from feedtrim.markup.ends import clause_ends, complete_ends, word_ends
from feedtrim.markup.faults import faults_of
from feedtrim.markup.gallery import Gallery
from feedtrim.markup.lines import lines_of
from feedtrim.markup.post import Post
from feedtrim.markup.progress import steps
from feedtrim.markup.walker import Walker
from tests.markup.test_about import PICTURE, p, sentence

S = sentence(30)
WORDS = sentence(30, "")
URL = "https://t.example/"


def draft_of(html):
    draft = Draft(sys.maxsize)
    Walker(html, draft, Gallery(draft, None, 3), Post()).read(sys.maxsize)
    return draft


def found(html, ends=lambda step: complete_ends(step, 0, 200)):
    offset = len(draft_of(html.partition("|")[0]).text().rstrip())
    draft = draft_of(html.replace("|", ""))
    passed = steps(lines_of(draft, draft.text()), 55, 200)
    return next(
        ((end, step) for step in passed for end in ends(step) if end.offset == offset), None
    )


def named(measures):
    return {name for name, amount in measures._asdict().items() if amount}


@pytest.mark.parametrize(
    "html",
    [
        f"<p>{S}|</p>",
        f"<h2>Tides|</h2>{p(20)}",
        f"{p(20)}<p>* * *|</p>{p(20)}",
        f"<p>{WORDS},|</p>{p(20)}",
        f"<ul><li>{WORDS}:|</li></ul>{p(20)}",
        f"<ul><li>{WORDS}:|{PICTURE}</li></ul>{p(20)}",
        f"<p>{WORDS}|</p><p>and so on.</p>",
        f"<p>{sentence(201)}|</p>{p(20)}",
        f"<p>{sentence(201)}| {S}</p>",
        "<table><tr><th>Day|</th></tr><tr><td>Monday</td></tr></table>",
        "<table><tr><td>Monday|</td><td>Low</td></tr></table>",
        f"<p>1.| {S}</p>",
        f"<p>{S} 2.| {S}</p>",
    ],
)
def test_no_excerpt_ends_here(html):
    assert found(html) is None


@pytest.mark.parametrize(
    ("html", "faults"),
    [
        (f"<p>{S}| {S}</p>", ""),
        (f"<p>{S}|</p>{p(20)}", ""),
        (f"<p>{S}|</p><p>and so on.</p>", "doubtful_stop"),
        (f"<p>{WORDS}|</p><p>{URL}</p>", "no_stop doubtful_stop"),
        (f"<p>{WORDS}|</p><pre>ls</pre>", "no_stop before_block"),
        (f"<p>{WORDS}, as follows:|</p>{PICTURE}<blockquote>and {S}</blockquote>", ""),
        (f"<p>{WORDS}, as follows:|</p>{PICTURE}<p>and {S}</p>", ""),
        (f"<ul><li>{S}|</li></ul><pre>ls</pre>", "before_block"),
        (f"<ul><li>{WORDS};|</li><li>{S}</li></ul>", "no_stop within_list"),
        (f"<p>{S}|</p><p>— Jo Quay</p>", "before_attribution before_block"),
        (f"{PICTURE}<p>{sentence(10)}|</p>{p(20)}", "label"),
        (f"{PICTURE}<p>{sentence(20)}|</p>{p(20)}", ""),
        (f'<p><a href="{URL}">{S}|</a> {S}</p>', ""),
        (f"<p>“{S}|</p>{p(20)}", ""),
        (f"<blockquote>{S}|</blockquote>{p(20)}", ""),
        (f"<blockquote>{S}| {S}</blockquote>", "within_quotation"),
        (f"<p>It is below zero in {S}| {S}</p>", ""),
        (f"<p>It is below zero in {sentence(12)}| {S}</p>", ""),
        (f"<p>Here are {sentence(12)}| {S}</p>", "announces"),
        (f"<p>Let me see {sentence(12)}|</p>{p(20)}", "announces"),
        (f"<p>Let me see {sentence(12)}|</p><h2>One</h2>", "announces points_at_block"),
        (f"<p>Two boats {sentence(12)}|</p>{p(20)}", ""),
        (f"<table><tr><td>{S}|</td><td>{S}</td></tr></table>", ""),
        (f"<table><tr><td>{sentence(9)}|</td></tr></table>{p(20)}", "in_table"),
        (f"<p>See:</p><p>{sentence(12)}|</p>{p(20)}", "scrap_after_colon"),
        (f"<p>See:</p><p>{S}|</p>{p(20)}", ""),
        (f"<p>{sentence(12)}|</p><p>See:</p>", ""),
        (f"<p>{sentence(12)}| See:</p>", ""),
        (f"<h2>One</h2><p>{sentence(12)}|</p>{p(20)}", ""),
        (f"<h2>{sentence(9, '')}</h2><h2>One</h2><p>{sentence(12)}|</p>{p(20)}", ""),
        (f"{p(20)}<p>1. Next</p><p>{sentence(12)}|</p>{p(20)}", "scrap_of_section"),
        (f"{p(20)}<p>Next</p><p>{sentence(12)}|</p>{p(20)}", ""),
        (f"{p(20)}<p>1. {sentence(9)}</p><p>{sentence(12)}|</p>{p(20)}", ""),
        (f"{p(20)}<p>1. Next</p><p>2. {sentence(12)}|</p>{p(20)}", ""),
        (f"{p(20)}<ul><li>Next</li></ul><p>{sentence(12)}|</p>{p(20)}", ""),
        (f"<p>Jo Quay|</p>{p(20)}", "no_stop pointer"),
        (f"<p>Jo left.|</p>{p(20)}", ""),
        (f"<p>Rope maker: Jo Quay of Hull|</p>{p(20)}", "no_stop pointer"),
        (f"<p>Rope maker: {sentence(9, '')}|</p>{p(20)}", "no_stop"),
        (f"<p>{sentence(7, '')}|</p>{p(20)}", "no_stop"),
        (f'<p><a href="{URL}">{sentence(7)}|</a></p>{p(20)}', "pointer"),
        (f'<p><a href="{URL}">{sentence(12)}|</a></p>{p(20)}', "pointer"),
        (f'<p>See <a href="{URL}">{sentence(12)}|</a></p>{p(20)}', ""),
        (f'<p><a href="{URL}">{sentence(12, "")}|</a></p>{p(20)}', "no_stop pointer"),
    ],
)
def test_what_is_held_against_an_end(html, faults):
    assert named(faults_of(*found(html))) == set(faults.split())


@pytest.mark.parametrize(
    ("html", "shape"),
    [
        (f"<p>{sentence(55)}|</p>{p(20)}", ""),
        (f"<p>{sentence(55)}| {S}</p>", "mid_block"),
        (f"<p>{sentence(55)}|<br>{S}</p>", "mid_block"),
        (f"<p>{S}|</p>{p(20)}", "distance out_of_range too_short"),
        (f"<p>{sentence(75)}|</p>{p(20)}", "distance out_of_range too_long"),
        (f"{p(45)}<p>{sentence(10)}|</p>{p(20)}", "scrap"),
        (f"{p(30)}<p>{sentence(20)} {sentence(5)}|</p>{p(20)}", "short_sentence"),
        (f"<p>{sentence(50)} {sentence(5)}|</p>{p(20)}", ""),
        (f"{p(20)}<h2>One</h2><p>{sentence(34)}|</p>{p(20)}", "idle lines headings"),
        (f"{p(20)}<p>Jo Quay</p><p>{sentence(33)}|</p>{p(20)}", "idle lines"),
        (f"{p(10)}<p>Jo Quay</p><p>{sentence(43)}|</p>{p(20)}", "lines"),
        (f"<ul><li>{sentence(20)}<li>Jo Quay<li>{sentence(33)}|</ul>{p(20)}", "lines"),
        (f"{'<p>Jo Quay</p>' * 10}<p>{sentence(35)}|</p>{p(20)}", "lines"),
    ],
)
def test_how_an_excerpt_falls_short_in_shape(html, shape):
    assert named(shape_of(*found(html), 55)) == set(shape.split())


@pytest.mark.parametrize(
    ("html", "is_end"),
    [
        (f"<p>{sentence(10, ',')}| {S}</p>", True),
        (f"<p>{sentence(5, ',')}| {S}</p>", False),
        (f"{p(9)}<p>{sentence(10, ',')}| {S}</p>", False),
        (f"<h2>{sentence(10, ',')}| {WORDS}</h2>", False),
        (f"<pre>{sentence(16)}|\n{S}</pre>", True),
        (f"<pre>{sentence(14)}|\n{S}</pre>", False),
    ],
)
def test_a_cut_within_a_sentence_comes_well_into_it(html, is_end):
    assert bool(found(html, lambda step: (*clause_ends(step, 71), *word_ends(step, 71)))) == is_end


@pytest.mark.parametrize(
    ("html", "is_end"),
    [
        (f"<p>{WORDS} (it was low.)| iPods {S}</p>", False),
        (f"<p>{WORDS} (it was low.)| {S}</p>", True),
        (f"<p>{S} (It was low.)| iPods {S}</p>", True),
    ],
)
def test_a_stop_in_brackets_does_not_end_the_sentence_around_them(html, is_end):
    assert (found(html) is not None) == is_end


@pytest.mark.parametrize(
    ("html", "fault", "is_held"),
    [
        (f"<p>{WORDS} for two reasons.| {S}</p>", "announces", True),
        (f"<p>Two things {S}| {S}</p>", "announces", False),
        (f"{p(20)}<h3>{S}|</h3>{p(20)}", "label", True),
        (f"<h3>{S}|</h3>{p(20)}", "label", False),
    ],
)
def test_a_promise_or_a_later_heading_leads_on(html, fault, is_held):
    assert (fault in named(faults_of(*found(html)))) == is_held


@pytest.mark.parametrize(
    ("items", "is_held"),
    [(f"<li>{S}|<li>{S}", True), (f"<li>{S}<li>{S}|<li>{S}", False), (f"<li>{S}|", False)],
)
def test_the_first_of_several_items_is_the_worst_to_end_on(items, is_held):
    assert ("first_of_list" in named(faults_of(*found(f"{p(9)}<ul>{items}</ul>{p(9)}")))) == is_held
