import pytest

from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from feedtrim.job import decide
from feedtrim.job.state import FeedState, SourceState

NOW = 1_800_000_000
TAG = {"If-None-Match": "1"}


def feed(*sources, **fetch):
    sources = sources or ("https://a.example/",)
    return FeedConfig("a", sources, len(sources) > 1, FeedOptions(), FetchOptions(**fetch))


@pytest.mark.parametrize(
    ("source", "current", "force", "expected"),
    [
        ({"checked": NOW - 3545}, True, False, {0: TAG}),
        ({"checked": NOW - 3535}, True, False, {}),
        ({"checked": NOW + 60}, True, False, {0: TAG}),
        ({"checked": NOW}, False, False, {0: {}}),
        ({"checked": NOW, "error": "500"}, False, False, {}),
        ({"checked": NOW, "error": "500", "asked_with": "old"}, False, False, {0: {}}),
        ({"not_before": NOW + 1}, False, False, {}),
        ({"not_before": NOW}, True, False, {0: TAG}),
        ({"gone": True}, True, False, {}),
        ({"gone": True}, False, True, {0: {}}),
    ],
)
def test_requests(source, current, force, expected):
    record = FeedState(sources={"": SourceState(TAG, **{"asked_with": "f"} | source)})
    assert decide.requests(feed(min_interval=3600), record, "f", current, NOW, force) == expected


@pytest.mark.parametrize(
    ("fingerprint", "output", "expires", "expected"),
    [
        ("f", "o", None, True),
        ("f", "o", NOW, True),
        ("f", "o", NOW - 1, False),
        ("other", "o", None, False),
        ("f", "edited", None, False),
    ],
)
def test_is_current(fingerprint, output, expires, expected):
    record = FeedState("f", "o", expires=expires)
    assert decide.is_current(record, fingerprint, output, NOW) == expected


@pytest.mark.parametrize(
    ("sources", "current", "new", "expected"),
    [("a", True, True, True), ("a", False, False, False), ("ab", False, False, True)],
)
def test_should_trim(sources, current, new, expected):
    assert decide.should_trim(feed(*sources), current, new) == expected


@pytest.mark.parametrize(
    ("url", "had_output", "failing_for", "expected"),
    [
        ("https://a.example/", True, 99, False),
        ("https://a.example/", True, 100, True),
        ("https://a.example/", False, 0, True),
        ("/a.xml", True, 0, True),
    ],
)
def test_is_alarming(url, had_output, failing_for, expected):
    record = FeedState(failing_since=NOW - failing_for, sources={"": SourceState(error="500")})
    assert decide.is_alarming(feed(url), record, had_output, 100, NOW) == expected
