"""An excerpt goes on a little, to name what the title is about."""

import pytest

from tests.feeds.test_excerpts import MORE, first, titled
from tests.feeds.test_furniture import words
from tests.markup.test_about import REST, p, sentence


def cut(title, body):
    return first(titled(lambda n: title, lambda n: body + REST, 1)).removesuffix(MORE)


@pytest.mark.parametrize(
    ("title", "later", "goes_on"),
    [
        ("On harbours", "Harbour", True),
        ("What is AIS", "AIS", True),
        ("Причал", "причала", True),
        ("On harbours", "quay", False),
        ("What is AIS", "RAISE", False),
        ("All about it", "about", False),
        ("A day with me", "with", False),
    ],
)
def test_it_goes_on_to_a_word_of_the_title(title, later, goes_on):
    second = f"<p>{words(22)} {later} too.</p>"
    assert cut(title, p(44) + second) == p(44) + second * goes_on


def test_a_word_that_it_has_already_is_no_reason_to_go_on():
    opening = f"<p>{words(42)} harbour too.</p>"
    assert cut("On harbours", f"{opening}<p>{words(22)} harbour too.</p>") == opening


def test_a_heading_does_not_count_as_naming_it():
    heading, second = "<h3>The harbour</h3>", f"<p>{words(22)} harbour too.</p>"
    assert cut("On harbours", heading + p(42) + second) == heading + p(42) + second


def test_it_is_not_worth_half_a_sentence():
    second = f"<p>{words(24)} harbour too, {sentence(40)}</p>"
    assert cut("On harbours", p(27) + second) == p(27)


@pytest.mark.parametrize(("length", "goes_on"), [(37, True), (38, False)])
def test_it_goes_no_further_than_one_and_a_half_times_the_target(length, goes_on):
    second = f"<p>Harbour {sentence(length)}</p>"
    assert cut("On harbours", p(44) + second) == p(44) + second * goes_on
