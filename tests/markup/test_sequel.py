"""An excerpt does not stop one sentence before the point."""

import pytest

from feedtrim import excerpt
from tests.feeds.test_asides import cut
from tests.feeds.test_excerpts import MORE, first, titled
from tests.markup.test_about import REST, items, p, sentence


def point(start, words=20, stop="."):
    return start + sentence(words - len(start.split()), stop).replace("Tide", " tide")


@pytest.mark.parametrize(
    "start", ["But", "However,", "And yet", "Mais", "In this post", "I decided"]
)
@pytest.mark.parametrize("between", [" ", "</p><p>"])
@pytest.mark.parametrize("words", [8, 26])
def test_the_sentence_that_comes_to_the_point_is_kept(start, between, words):
    kept = f"<p>{sentence(55)}{between}{point(start, words)}</p>"
    assert excerpt(kept + REST).html == kept


@pytest.mark.parametrize(
    "following",
    [
        f"<p>{point('Butter')}</p>",
        f"<p>{point('But', 29)}</p>",
        f"<p>{point('But', 5)}</p>",
        f"<p>{point('But', 20, '?')}</p>",
        f"<p>{point('But', 12, ':')}</p>{items(30, 30)}",
        f"<h2>But first</h2>{p(20)}",
        f"<ul><li>{point('But', 20)}</li></ul>",
        f"<p>{sentence(9)} {point('In this post', 9)}</p>",
    ],
)
def test_any_other_sentence_is_left(following):
    assert excerpt(p(55) + following + REST).html == p(55)


def test_a_post_says_once_what_it_is_for():
    kept = f"<p>{point('In this post', 55)}</p>"
    assert excerpt(f"{kept}<p>{point('In this post')}</p>{REST}").html == kept


def test_a_post_that_ends_with_its_point_stays_whole():
    html = f"{p(55)}<p>{point('But', 24)}</p>"
    assert excerpt(html).html == html


@pytest.mark.parametrize(
    ("said", "next_says", "is_kept"),
    [("Low", "Mooring", True), ("Small", "Mooring", True), ("Small boats", "Mooring", False)],
)
def test_a_sentence_that_names_as_much_of_the_title_as_all_before_it(said, next_says, is_kept):
    start, sequel = f"<p>{point(said, 55)}</p>", f"<p>{point(next_says, 24)}</p>"
    assert cut(start + sequel + REST) == start + sequel * is_kept + MORE


@pytest.mark.parametrize(("rest", "is_whole"), [(22, True), (23, False)])
def test_a_post_stays_whole_if_little_follows_a_late_end(rest, is_whole):
    kept = f"{p(55)}<p>{point('But', 26)}</p>"
    assert excerpt(kept + p(rest)).html == kept + p(rest) * is_whole


@pytest.mark.parametrize(("name", "is_kept"), [("We like Hull", True), ("We like hull", False)])
def test_a_short_name_is_a_subject_too(name, is_kept):
    sequel = f"<p>{point(name, 24)}</p>"
    data = titled(lambda n: "A day in Hull", lambda n: p(55) + sequel + REST, 1)
    assert first(data) == p(55) + sequel * is_kept + MORE


@pytest.mark.parametrize(
    "start", ["Suppose", "Imagine", "You might think", "The first one", "But first"]
)
def test_an_excerpt_avoids_ending_on_a_set_up(start):
    html = f"<p>{sentence(42)} {point(start, 13)} {sentence(40)}</p>"
    assert excerpt(html + REST).html == p(42)
