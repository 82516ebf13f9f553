import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim.pages.direction import direction

HEBREW = "שלום לכל הקוראים של הבלוג"


@pytest.mark.parametrize(
    ("language", "html", "expected"),
    [
        ("he", "Linux", "rtl"),
        ("AR-eg", "", "rtl"),
        ("pa-Arab-PK", "", "rtl"),
        ("ks-Deva", "", "ltr"),
        ("arn", "", "ltr"),
        ("en-US", f'<a href="https://site.example/a/long/address">Linux</a> {HEBREW}', "rtl"),
        ("", "שלום is how one says hello", "ltr"),
    ],
)
def test_direction(language, html, expected):
    assert direction(language, html) == expected


@given(st.text("abc XYZ.,1", max_size=12))
def test_a_short_latin_opening_does_not_turn_a_text_round(opening):
    assert direction("", opening + HEBREW) == "rtl"
