"""How often, and how, the job asks."""

import itertools
import json
import os
import time
from email.utils import formatdate
from pathlib import Path

import pytest
import requests

from tests.loopback import redirect, reply
from tests.samples import post, rss, texts

FEED = rss(post())
OUTPUT = Path("public/a.xml")
HOUR = 3600


def sent(site, header="If-None-Match"):
    return [headers[header] for _, headers in site.seen]


def allowing(count, route):
    answered = itertools.count()
    return lambda handler: (route if next(answered) < count else reply(status=429))(handler)


@pytest.mark.parametrize("at_once", [1, 4])
def test_feeds_take_turns_on_a_host_that_allows_five(
    at_once, site, configure, cli, wait, monkeypatch
):
    monkeypatch.setattr("feedtrim.job.downloads.MOST_FOR_A_HOST", at_once)
    configure(**{f"f{number}": f"{site.url}/?{number}" for number in range(30)})
    for hour in range(6 if at_once == 1 else 12):
        site.routes["/"], site.seen = allowing(5, reply(FEED)), []
        assert cli().err.count("\n") == 1
        assert len(site.seen) <= 5 + at_once or hour
        wait(HOUR)
    assert len(os.listdir("public")) == 30


def test_a_feed_that_always_gets_429_does_not_keep_the_front(
    site, configure, cli, wait, monkeypatch
):
    monkeypatch.setattr("feedtrim.job.downloads.MOST_FOR_A_HOST", 1)
    site.routes = {"/bad": reply(status=429), "/": FEED}
    configure(bad=f"{site.url}/bad", a=site.url)
    for _ in range(3):
        cli()
        wait(2 * HOUR)
    assert OUTPUT.exists()


def test_a_pause_covers_the_host_and_no_other(site, start_site, configure, cli, wait):
    other = start_site("http://other.example")
    site.routes, other.routes = {"/a": FEED, "/b": reply(status=429)}, {"/": FEED}
    configure(a=f"{site.url}/a", b=f"{site.url}/b", c=other.url)
    cli("run", "a")
    cli("run", "b")
    assert [line.split(":")[1] for line in cli().err.splitlines()] == [" b"]
    assert (len(site.seen), len(other.seen)) == (2, 1)


def test_a_bare_429_backs_off_until_the_host_answers(site, configure, cli, wait):
    site.routes["/"] = reply(status=429)
    configure(a=site.url)
    for _ in range(24):
        cli()
        wait(HOUR + 1)
    assert len(site.seen) == 6
    site.routes["/"] = FEED
    assert cli("--force").status == cli().status == 0
    assert len(site.seen) == 8


def test_repeated_time_outs_pause_the_host_for_the_run(web, configure, cli):
    web.get("http://slow.example/", body=requests.ReadTimeout())
    configure(**{f"f{number}": f"http://slow.example/?{number}" for number in range(30)})
    assert cli().err.startswith("feedtrim: 30 feeds (f0, f1, f10, f11, f12 and 25 more): timed out")
    first = {call.request.url for call in web.calls}
    assert len(first) <= 6
    web.calls.reset()
    cli()
    assert web.calls and first.isdisjoint(call.request.url for call in web.calls)


@pytest.mark.parametrize(
    ("headers", "head", "seconds"),
    [
        ({"Cache-Control": "public, max-age=7200"}, "", 2 * HOUR),
        ({"Cache-Control": "max-age=31536000"}, "", 3 * HOUR),
        ({"Date": formatdate(10**9), "Expires": formatdate(10**9 + HOUR)}, "", HOUR),
        ({}, "<ttl>120</ttl>", 2 * HOUR),
    ],
)
def test_a_fresh_source_is_not_asked(headers, head, seconds, site, configure, cli, wait):
    site.routes["/"] = reply(rss(post(), head=head), headers={"ETag": "1", **headers})
    configure(a=site.url)
    cli()
    for asked in (1, 2):  # a 304 starts the time again
        wait(seconds - 200)
        assert (cli().status, len(site.seen)) == (0, asked)
        wait(200)
        assert (cli().status, len(site.seen)) == (0, asked + 1)
    cli("--force")
    assert len(site.seen) == 4


def test_max_age_needs_no_download(site, configure, cli, wait):
    ages = (f"<pubDate>{formatdate(time.time() - n * HOUR)}</pubDate>" for n in (1, 20, 23))
    feed = rss(*(post(f"p{n}", more=age) for n, age in enumerate(ages)))
    site.routes["/"] = reply(feed, headers={"ETag": "1"})
    configure('max_age = "1d"\nmin_interval = "3h"', a=site.url)
    for left, asked in ((3, [None]), (2, [None]), (1, [None, "1"])):
        assert cli().status == 0
        assert (len(texts(OUTPUT.read_bytes(), "guid")), sent(site)) == (left, asked)
        wait(2.5 * HOUR)


@pytest.mark.parametrize("worked_before", [True, False])
def test_an_unreadable_body_is_downloaded_once(worked_before, site, configure, cli, wait):
    configure('min_interval = "1h"', a=site.url)
    if worked_before:
        site.routes["/"] = reply(FEED, headers={"ETag": "good"})
        cli()
        wait(HOUR)
    site.routes["/"], site.seen = reply(b"<html></html>", headers={"ETag": "bad"}), []
    for _ in range(5):
        assert "web page" in cli().err
        wait(HOUR / 2)
    assert sent(site)[1:] == ["bad", "bad"]
    wait(HOUR)
    site.routes["/"] = reply(FEED, headers={"ETag": "good"})
    assert cli().status == 0


def test_a_body_that_the_network_cut_short_is_asked_for_again(server, configure, cli):
    def cut_short(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nETag: 1\r\n\r\n" + FEED[:-30])

    server.routes["/"] = cut_short
    configure(a=server.url)
    assert cli().status == 1
    server.routes["/"] = reply(FEED, headers={"ETag": "1"})
    assert cli().status == 0


def test_a_feed_that_cannot_be_trimmed_keeps_to_min_interval(site, configure, cli):
    site.routes["/"] = rss(post("one?t=Xk29fjQ7pLm3"))
    configure('min_interval = "1h"', a=f"{site.url}/?t=Xk29fjQ7pLm3")
    assert "private = true" in cli().err and "private = true" in cli().err
    assert len(site.seen) == 1


def test_validators_go_only_to_the_address_that_gave_them(site, configure, cli):
    configure(a=site.url)
    for name in ("x", "x", "y"):
        site.routes = {
            "/": redirect(f"/{name}"),
            f"/{name}": reply(rss(post(name)), headers={"ETag": "1"}),
        }
        cli()
        assert texts(OUTPUT.read_bytes(), "item/title") == [name]
    assert sent(site) == [None, None, None, "1", None, None]


def test_a_304_updates_the_validators(site, configure, cli):
    date = formatdate(10**9)
    configure(a=site.url)
    for headers in ({"ETag": "1", "Last-Modified": date}, {"ETag": "2"}, {}):
        site.routes["/"] = reply(b"", 304, headers) if site.seen else reply(FEED, 200, headers)
        cli()
    assert (sent(site), sent(site, "If-Modified-Since")) == ([None, "1", "2"], [None, date, date])


@pytest.mark.parametrize("server_clock_is_ahead_too", [True, False])
def test_a_last_modified_in_the_future_is_never_sent(
    server_clock_is_ahead_too, site, configure, cli, wait
):
    ahead = formatdate(time.time() + 5 * HOUR)
    date = {"Date": ahead} if server_clock_is_ahead_too else {}
    site.routes["/"] = reply(FEED, headers={"Last-Modified": ahead, **date})
    configure(a=site.url)
    cli()
    wait(6 * HOUR)
    cli()
    assert sent(site, "If-Modified-Since") == [None, None]


@pytest.mark.parametrize(("status", "asked"), [(302, 4), (301, 2)])
def test_gone_behind_a_redirect(status, asked, site, configure, cli, wait):
    site.routes = {"/": redirect("/x", status), "/x": reply(status=410)}
    configure(a=site.url)
    assert "410" in cli().err and "410" in cli().err
    assert len(site.seen) == asked
    site.routes["/x"] = FEED
    wait(72 * HOUR)
    assert cli().status == 0


def test_one_cause_makes_one_line(web, configure, cli):
    urls = [f"http://down{number}.example/" for number in range(40)]
    configure(planet=urls, **{f"f{number}": url for number, url in enumerate(urls)}, odd="odd.xml")
    many, odd = cli().err.splitlines()
    assert many.startswith("feedtrim: 41 feeds (") and "cannot connect" in many
    assert odd.startswith("feedtrim: odd: cannot read")
    planet = json.loads(cli("status", "--json").out)[0]["error"]
    assert planet.count("cannot connect") == 1 and "and 35 more" in planet
