from itertools import accumulate

import pytest

from feedtrim.config.load import FeedConfig
from feedtrim.config.options import FeedOptions, FetchOptions
from feedtrim.job import decide
from feedtrim.job.records import FeedState, Pause, Refusal, SourceState

NOW = 1_800_000_000
DAY = 86_400
TAG = {"If-None-Match": "1"}


def feed(*sources, **fetch):
    sources = sources or ("https://a.example/",)
    return FeedConfig("a", sources, len(sources) > 1, FeedOptions(), FetchOptions(**fetch))


def record(source=(), **fields):
    known = {"validators": TAG, "digest": "d", "asked_with": "f"}
    return FeedState(sources={"": SourceState(**known | dict(source))}, **fields)


def facts(**given):
    return decide.Facts(NOW, "f", True)._replace(**given)


@pytest.mark.parametrize(
    ("source", "fields", "given", "is_due"),
    [
        ({"checked": NOW - 3545}, {}, {}, True),
        ({"checked": NOW - 3535}, {}, {}, False),
        ({"checked": NOW + 60, "not_before": NOW + 99, "gone": True}, {}, {}, True),
        ({"checked": NOW}, {}, {"intact": False}, True),
        ({"checked": NOW}, {"write_failed": True}, {}, True),
        ({"checked": NOW}, {"expires": NOW - 1}, {}, False),
        ({"checked": NOW}, {"trim_error": "slow"}, {"intact": False}, False),
        ({"checked": NOW, "error": "500"}, {}, {"intact": False}, False),
        ({"checked": NOW, "error": "500", "asked_with": "old"}, {}, {}, True),
        ({"not_before": NOW + 1}, {}, {"intact": False}, False),
        ({"not_before": NOW}, {}, {}, True),
        ({"checked": NOW - 7000, "lifetime": 7200}, {}, {}, False),
        ({"checked": NOW - 7150, "lifetime": 7200}, {}, {}, True),
        ({"checked": NOW - 7000, "ttl": 7200}, {}, {}, False),
        ({"checked": NOW - 7000, "ttl": 7200, "error": "500"}, {}, {}, True),
        ({"checked": NOW - 3 * 3600, "ttl": 10**6}, {}, {}, True),
        ({"checked": NOW - 2 * DAY, "gone": True}, {}, {}, False),
        ({"checked": NOW - 3 * DAY, "gone": True}, {}, {}, True),
        ({"checked": NOW, "gone": True}, {}, {"force": True}, True),
    ],
)
def test_whether_to_ask(source, fields, given, is_due):
    asked = decide.requests(feed(min_interval=3600), record(source, **fields), facts(**given))
    assert bool(asked) == is_due


BAD = {"If-None-Match": "bad"}


@pytest.mark.parametrize(
    ("sources", "source", "fields", "given", "validators"),
    [
        ("a", {}, {}, {}, TAG),
        ("a", {}, {}, {"intact": False}, {}),
        ("a", {}, {}, {"force": True}, {}),
        ("a", {}, {"expires": NOW - 1}, {"stored": {0}}, TAG),
        ("a", {}, {"expires": NOW - 1}, {}, {}),
        ("ab", {}, {}, {"stored": {0}}, TAG),
        ("ab", {}, {}, {}, {}),
        ("a", {"refusal": Refusal("", "f", "x", BAD, "")}, {}, {"intact": False}, BAD),
        ("a", {"refusal": Refusal("", "old", "x", BAD, "")}, {}, {"intact": False}, {}),
    ],
)
def test_what_to_send(sources, source, fields, given, validators):
    asked = decide.requests(feed(*sources), record(source, **fields), facts(**given))
    assert asked[0].validators.headers == validators


@pytest.mark.parametrize(
    ("new", "expires", "given", "expected"),
    [
        (True, None, {}, True),
        (False, None, {"intact": False}, False),
        (False, None, {"intact": False, "stored": {0}}, True),
        (False, NOW, {"stored": {0}}, False),
        (False, NOW - 1, {"stored": {0}}, True),
    ],
)
def test_whether_to_trim(new, expires, given, expected):
    assert decide.should_trim(record(expires=expires), facts(**given), new) == expected


@pytest.mark.parametrize(
    ("url", "source", "own_fault", "failing_for", "expected"),
    [
        ("https://a.example/", {}, False, 99, False),
        ("https://a.example/", {}, False, 100, True),
        ("https://a.example/", {}, True, 0, True),
        ("https://a.example/", {"digest": ""}, False, 0, True),
        ("https://a.example/", {"gone": True}, False, 0, True),
        ("/a.xml", {}, False, 0, True),
    ],
)
def test_whether_to_raise_the_alarm(url, source, own_fault, failing_for, expected):
    failing = record(source | {"error": "500"}, failing_since=NOW - failing_for)
    assert decide.is_alarming(feed(url), failing, own_fault, 100, NOW) == expected


@pytest.mark.parametrize(
    ("strikes", "retry_after", "answered_some", "seconds"),
    [
        (0, None, False, 1800),
        (1, None, False, 3600),
        (5000, None, False, DAY / 2),
        (9, None, True, 1800),
        (9, 60, False, 60),
    ],
)
def test_how_long_to_pause(strikes, retry_after, answered_some, seconds):
    last = Pause(0, 0, strikes, "") if strikes else None
    assert decide.pause_after_429(last, retry_after, answered_some, "", NOW).until == NOW + seconds


@pytest.mark.parametrize(
    ("gaps", "silence", "expected"),
    [
        ([3600] * 5, 2.9 * 3600, False),
        ([3600] * 5, 3.1 * 3600, True),
        ([3600, 30 * DAY, 3600, 3600], 4 * 3600, True),
        ([7 * DAY] * 5, 8 * DAY, False),
        ([10] * 9, DAY, False),
        ([], 2 * DAY, True),
    ],
)
def test_whether_the_job_has_stopped(gaps, silence, expected):
    runs = list(accumulate(gaps, initial=NOW))
    assert decide.has_stopped(runs, runs[-1] + silence) == expected
