import re
import tomllib
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtrim.config.edit import with_feeds, with_key, without_feeds

MOMENT = datetime(2027, 1, 2, 3, 4, 5, tzinfo=UTC)
CONFIG = """\
# Top
[feeds.a]
url = "a"  # beside

# About b
[feeds.b]
url = "b"
[feeds.b.headers]
X = "y"

# Last
"""


def test_a_key_goes_after_the_feeds_own_lines():
    assert with_key(CONFIG, "cut_from", {"a": MOMENT}) == CONFIG.replace(
        "# beside\n", "# beside\ncut_from = 2027-01-02T03:04:05Z\n"
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_taking_a_key_out_gives_the_text_back(line_end):
    text = CONFIG.replace("\n", line_end)
    assert with_key(with_key(text, "cut_from", {"a": MOMENT}), "cut_from", {"a": None}) == text


def test_removing_a_feed_keeps_the_comments_that_follow_it():
    assert without_feeds(CONFIG, ["a"]) == "# Top\n" + CONFIG[CONFIG.index("# About b") :]
    assert without_feeds(CONFIG, ["b"]) == CONFIG.partition("[feeds.b]")[0] + "# Last\n"


@given(st.text(st.characters(codec="utf-8"), min_size=1), st.text(st.characters(codec="utf-8")))
def test_any_name_and_address_stay_text(name, url):
    assert tomllib.loads(with_feeds("# Top", {name: {"url": url}})) == {
        "feeds": {name: {"url": url}}
    }


SHORT_FORMS = [
    "{0} = {{ url = 'u' }}\n",
    "{0}.url = 'u'\n",
    "{0}.url = 'u'\n{0}.words = 3\n",
]
TABLES = [
    "[feeds.{0}]\nurl = 'u'\n",
    "  [ feeds.'{0}' ]\n  url = [\n'u',\n]\n  cut_from = 2020-01-01\n\n",
    "[feeds.{0}]\nurl = 'u'\n\n[feeds.{0}.headers]\nX = 'y'\n",
    "[feeds.{0}]\nurl = 'u'\nheaders.X = 'y'\n",
    "[feeds.{0}]\nurl = 'u'\n[between_{0}]\nwords = 3\n",
]


@st.composite
def layouts(draw):
    short = draw(st.lists(st.sampled_from(SHORT_FORMS), max_size=3))
    forms = short + draw(st.lists(st.sampled_from(TABLES), min_size=not short, max_size=4))
    text = "[feeds]\n" * bool(short)
    text += "".join(f"# note {n}\n" + form.format(f"f{n}") for n, form in enumerate(forms))
    names = draw(st.sets(st.sampled_from([f"f{n}" for n in range(len(forms))]), min_size=1))
    return draw(st.sampled_from([text, text.rstrip(), text + "# end"])), sorted(names)


def comments(text):
    return re.findall("#.*", text)


@given(layouts(), st.sampled_from([MOMENT, None]))
def test_a_key_is_all_that_changes_in_any_layout(layout, value):
    text, names = layout
    expected = tomllib.loads(text)
    for name in names:
        expected["feeds"][name]["cut_from"] = value
        if value is None:
            del expected["feeds"][name]["cut_from"]
    edited = with_key(text, "cut_from", dict.fromkeys(names, value))
    assert (tomllib.loads(edited), comments(edited)) == (expected, comments(text))


@given(layouts())
def test_only_the_named_feeds_leave_any_layout(layout):
    text, names = layout
    expected = tomllib.loads(text)
    for name in names:
        del expected["feeds"][name]
    edited = without_feeds(text, names)
    assert ({"feeds": {}} | tomllib.loads(edited), comments(edited)) == (expected, comments(text))


@pytest.mark.parametrize(
    "text", ["feeds = { a = { url = 'a' }, b.url = 'b' }", "feeds.a.url = 'a'\nfeeds.b.url = 'b'"]
)
def test_feeds_with_no_header(text):
    assert tomllib.loads(without_feeds(text, ["a"])) == {"feeds": {"b": {"url": "b"}}}
    assert tomllib.loads(with_key(text, "words", {"a": 3}))["feeds"]["a"] == {
        "url": "a",
        "words": 3,
    }
