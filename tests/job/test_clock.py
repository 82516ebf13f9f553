"""A run under a wrong clock is put right by the next."""

import json
import time
from datetime import datetime
from email.utils import formatdate
from itertools import pairwise
from pathlib import Path

import pytest

from feedtrim.job.clock import mended
from feedtrim.job.records import FeedState
from tests.loopback import reply
from tests.samples import post, rss, texts

OUTPUT = Path("public/a.xml")
YEAR = 365 * 86_400
WRONG = pytest.mark.parametrize(
    "error", [10 * YEAR, -10 * YEAR, 1000 - time.time()], ids=["ahead", "behind", "unset"]
)


def dates():
    found = texts(OUTPUT.read_bytes(), "atom:entry/atom:updated")
    return [datetime.fromisoformat(date).timestamp() for date in found]


def is_recent(seconds):
    return -86_400 < seconds - time.time() <= 0


@WRONG
def test_first_sightings(error, site, configure, cli, wait):
    configure('format = "atom"', a=site.url)
    site.routes["/"] = rss(post())
    cli()
    [first] = dates()
    site.routes["/"] = reply(rss(post("two"), post()), headers={"ETag": "1"})
    wait(error)
    cli()
    wait(3600 - error)
    assert cli() == (0, "", "")
    new, old = dates()
    assert old == first < new and is_recent(new)
    [feed] = json.loads(cli("status", "--json").out)
    for field in ("last_success", "last_change", "last_run"):
        assert is_recent(datetime.fromisoformat(feed[field]).timestamp())


def test_a_first_run_before_the_clock_was_set(site, configure, cli, wait):
    configure('format = "atom"', a=site.url)
    site.routes["/"] = reply(rss(post()), headers={"ETag": "1"})
    wait(error := 1000 - time.time())
    cli()
    wait(-error)
    cli()
    assert is_recent(*dates())


def test_dates_stay_when_time_catches_up_with_a_clock_that_was_ahead(site, configure, cli, wait):
    configure('format = "atom"', a=site.url)
    site.routes["/"] = rss(post())
    wait(5 * 3600)
    cli()
    wait(-5 * 3600)
    cli()
    settled = dates()
    for _ in range(6):
        wait(3600)
        cli()
    assert dates() == settled


@WRONG
def test_max_age(error, site, configure, cli, wait):
    ages = {"new": 0, "old": YEAR}
    items = (
        post(n, more=f"<pubDate>{formatdate(time.time() - age)}</pubDate>")
        for n, age in ages.items()
    )
    site.routes["/"] = reply(rss(*items), headers={"ETag": "1"})
    configure('max_age = "30d"', a=site.url)
    wait(error)
    cli()
    wait(-error)
    cli()
    assert texts(OUTPUT.read_bytes(), "item/title") == ["new"]


@WRONG
@pytest.mark.parametrize("status", [410, 429, 503])
def test_waits(error, status, site, configure, cli, wait):
    site.routes["/"] = reply(status=status, headers={"Retry-After": "600"})
    configure('min_interval = "1h"', a=site.url)
    wait(error)
    cli()
    wait(-error)
    site.routes["/"] = rss(post())
    assert cli().status == 0


def test_what_cut_from_remembers_is_left_alone():
    record = FeedState(last_run=2e9, first_seen={"urn:uuid:1": 2e9, "cut_from": 2e9})
    assert mended(record, False, 1.5e9).first_seen == {"urn:uuid:1": 1.5e9, "cut_from": 2e9}


@pytest.mark.parametrize(
    "errors", [(1, 0, -1), (-1, 0, 1), (-1, -2), (2, 1, -1), (1, 0, -1, 0, -2)]
)
def test_one_slip_after_another(errors, site, configure, cli, wait):
    configure('format = "atom"', a=site.url)
    site.routes["/"] = reply(rss(post()), headers={"ETag": "1"})
    cli()
    first = dates()
    for last, error in pairwise((0, *errors, 0)):
        wait((error - last) * YEAR + 3600)
        cli()
    assert dates() == first
