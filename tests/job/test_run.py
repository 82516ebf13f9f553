import json
import os
import sqlite3
import time
from pathlib import Path

import pytest

from tests.loopback import redirect, reply
from tests.samples import attributes, post, rss, texts

FEED = rss(post())
TAGGED = reply(FEED, headers={"ETag": '"1"'})
OUTPUT = Path("public/a.xml")
STATE = Path("state/state.sqlite3")


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""

    def advance(seconds):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + seconds)

    return advance


@pytest.mark.parametrize(
    "headers", [{"ETag": 'W/"1"'}, {"Last-Modified": "Mon, 01 Jul 2024 10:00:00 GMT"}, {}]
)
def test_an_unchanged_source_is_not_trimmed_again(headers, server, configure, cli, monkeypatch):
    server.routes["/"] = reply(FEED, headers=headers)
    configure(a=server.url)
    cli()
    written = OUTPUT.stat()
    monkeypatch.setattr("feedtrim.job.work.perform", lambda task: pytest.fail("trimmed"))
    assert "0 updated, 1 unchanged" in cli("-v").out
    assert OUTPUT.stat().st_ino == written.st_ino
    assert set(headers.values()) <= set(server.seen[-1][1].values())


def test_the_same_output_is_not_written_again(server, configure, cli):
    server.routes["/"] = FEED
    configure(a=server.url)
    cli()
    written = OUTPUT.stat()
    server.routes["/"] = FEED.replace(b"THE-END", b"edited past the cut")
    assert cli().status == 0
    assert OUTPUT.stat().st_ino == written.st_ino


@pytest.mark.parametrize("change", ["option", "base_url", "version", "deleted", "edited", "state"])
def test_a_change_takes_effect_despite_304(change, server, configure, cli, monkeypatch):
    server.routes["/"] = TAGGED
    configure('min_interval = "1h"', a=server.url)
    cli()
    {
        "option": lambda: configure('min_interval = "1h"\nwords = 2', a=server.url),
        "base_url": lambda: configure(
            'min_interval = "1h"', 'base_url = "http://f/"', a=server.url
        ),
        "version": lambda: monkeypatch.setattr("feedtrim.job.update.__version__", "next"),
        "deleted": OUTPUT.unlink,
        "edited": lambda: OUTPUT.write_bytes(OUTPUT.read_bytes()[:-20]),
        "state": lambda: STATE.write_bytes(b"not a database" * 100),
    }[change]()
    assert cli() == (0, "", "")
    assert [headers["If-None-Match"] for _, headers in server.seen] == [None, None]
    assert texts(OUTPUT.read_bytes(), "guid") == ["tag:one"]
    cli()
    assert len(server.seen) == 2


def test_entries_age_out_despite_304(server, configure, cli, wait):
    date = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    server.routes["/"] = reply(rss(post(more=f"<dc:date>{date}</dc:date>")), headers={"ETag": "1"})
    configure('max_age = "1d"', a=server.url)
    cli()
    assert texts(OUTPUT.read_bytes(), "guid") == ["tag:one"]
    wait(86_500)
    cli()
    assert texts(OUTPUT.read_bytes(), "guid") == []


@pytest.mark.parametrize(
    ("route", "keys", "seconds"),
    [
        (reply(status=429, headers={"Retry-After": "600"}), "", 700),
        (reply(status=503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "", 87_000),
        (FEED, 'min_interval = "1h"', 3590),
        (reply(status=500), 'min_interval = "1h"', 3590),
    ],
)
def test_waiting_lasts_across_runs(route, keys, seconds, server, configure, cli, wait):
    server.routes["/"] = route
    configure(keys, a=server.url)
    assert cli().status == cli().status
    assert len(server.seen) == 1
    cli("--force")
    assert len(server.seen) == 2
    wait(seconds)
    cli()
    assert len(server.seen) == 3


def test_gone_is_not_asked_again_but_still_reported(server, configure, cli, wait):
    server.routes["/"] = reply(status=410)
    configure(a=server.url)
    cli()
    wait(10**7)
    server.routes["/"] = FEED
    assert "410" in cli().err
    assert cli("--force") == cli() == (0, "", "")


def test_alert_after(server, configure, cli, wait):
    configure(top='alert_after = "1d"', a=server.url)
    assert cli().status == 1  # there is no good output yet
    server.routes["/"] = FEED
    cli()
    server.routes.clear()
    assert cli() == (0, "", "")
    assert cli("status").status == 1
    wait(86_500)
    assert cli().status == 1


def test_a_local_failure_is_never_quiet(configure, cli):
    Path("a.xml").write_bytes(FEED)
    configure(top='alert_after = "1d"', a="a.xml")
    assert cli().status == 0
    Path("a.xml").write_bytes(FEED[:-20])
    assert cli().status == 1


def test_status(server, configure, cli):
    server.routes = {"/a": redirect("/new?key=abc", 301), "/new": FEED}
    configure(top='base_url = "https://f.example/x"', a=f"{server.url}/a", b=f"{server.url}/b")
    assert [feed["health"] for feed in json.loads(cli("status", "--json").out)] == ["pending"] * 2
    cli()
    a, b = json.loads(cli("status", "--json").out)
    assert (a["health"], a["moved_to"]) == ("ok", [f"{server.url}/new"])
    assert a["last_change"] == a["last_success"] is not None
    assert (b["last_success"], b["error"]) == (None, "HTTP 404 Not Found; check the url")
    assert f"{server.url}/a\thttps://f.example/x/a.xml\n" in cli("status", "--urls").out
    assert attributes(OUTPUT.read_bytes(), "atom:link")[0]["href"] == "https://f.example/x/a.xml"


def test_first_sighting_stands_in_for_a_date(server, configure, cli, wait):
    server.routes["/"] = FEED
    configure('format = "atom"', a=server.url)
    cli()
    [first] = texts(OUTPUT.read_bytes(), "atom:entry/atom:updated")
    wait(3600)
    server.routes["/"] = rss(post("two"), post())
    cli()
    new, old = texts(OUTPUT.read_bytes(), "atom:entry/atom:updated")
    assert new > old == first > "2020"


def test_dry_run_writes_nothing(server, configure, cli, tmp_path):
    server.routes["/"] = FEED
    configure(top="index = true", a=server.url)
    assert "1 updated" in cli("--dry-run").out
    assert os.listdir(tmp_path) == ["config.toml"]


def test_named_feeds_only(server, configure, cli):
    server.routes["/"] = FEED
    configure(a=server.url, garden="${UNSET_HERE}")
    assert cli("run", "a").status == 0
    assert "did you mean 'garden'" in cli("run", "gardn").err


def test_permissions(server, configure, cli):
    server.routes["/"] = FEED
    configure(a=server.url)
    previous = os.umask(0o027)
    cli()
    os.umask(previous)
    assert [path.stat().st_mode & 0o777 for path in (OUTPUT, STATE)] == [0o640, 0o600]


def test_other_peoples_files_stay(configure, cli):
    Path("public").mkdir()
    theirs = [Path("public", name) for name in ("a.xml", "b.xml", "index.html", ".a.xml.tmp")]
    for path in theirs:
        path.write_bytes(FEED)
    configure(top="index = true", a="public/b.xml", b="public/b.xml")
    result = cli("--force")
    assert (result.status, result.err.count("\n")) == (1, 3)
    assert [path.read_bytes() for path in theirs] == [FEED] * 4


def test_full_disk(server, configure, cli, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    server.routes["/"] = TAGGED
    configure(a=server.url)
    cli()
    good = OUTPUT.read_bytes()
    server.routes["/"] = reply(rss(post("two")), headers={"ETag": '"2"'})
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in cli().err
    assert (os.listdir("public"), OUTPUT.read_bytes()) == (["a.xml"], good)
    assert cli().status == 0
    assert texts(OUTPUT.read_bytes(), "guid") == ["tag:two"]


def test_state_from_a_newer_release_is_left_alone(configure, cli):
    configure(a="a.xml")
    cli()
    with sqlite3.connect(STATE) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = STATE.read_bytes()
    assert "newer feedtrim" in cli().err
    assert STATE.read_bytes() == before


def dated(name, day):
    return post(name, more=f"<pubDate>{day} Jul 2024 10:00 GMT</pubDate>")


def test_merging(server, configure, cli):
    other = rss(dated("b", 2), dated("a", 1)).replace(b"<title>Site", b"<title>Other")
    server.routes = {"/1": rss(dated("a", 1), dated("c", 3)), "/2": other}
    configure(a=[f"{server.url}/1", f"{server.url}/2"])
    assert cli() == (0, "", "")
    assert texts(OUTPUT.read_bytes(), "item/title") == ["c", "b", "a"]
    assert texts(OUTPUT.read_bytes(), "source") == ["Site", "Other", "Site"]

    for day, fault in ((4, reply(status=500)), (5, b"<html>")):
        server.routes = {"/1": rss(dated(f"new{day}", day)), "/2": fault}
        assert "a: source 2" in cli().err
        assert texts(OUTPUT.read_bytes(), "item/title") == [f"new{day}", "b", "a"]

    excerpts = texts(OUTPUT.read_bytes(), "item/description")
    STATE.unlink()
    server.routes["/1"] = rss(dated("new6", 6))
    assert cli().status == 1
    assert texts(OUTPUT.read_bytes(), "item/title") == ["new6", "b", "a"]
    assert texts(OUTPUT.read_bytes(), "item/description")[1:] == excerpts[1:]


def test_merging_tells_apart_sites_that_number_their_posts(configure, cli):
    for name in "xy":
        Path(name).write_bytes(rss(f"<guid>1</guid><link>https://{name}.example/1</link>"))
    configure(a=["x", "y"])
    cli()
    x, y = texts(OUTPUT.read_bytes(), "guid")
    assert x == "1" != y
    Path("x").write_bytes(rss())
    cli()
    assert texts(OUTPUT.read_bytes(), "guid") == [y]


def test_a_mended_config_does_not_wait_for_min_interval(server, configure, cli):
    server.routes["/"] = FEED
    configure('min_interval = "1d"\nmax_size = 10', a=server.url)
    cli()
    assert "--force" in cli().err
    configure('min_interval = "1d"', a=server.url)
    assert cli().status == 0


def test_a_whole_address_in_a_variable_keeps_its_token_private(server, configure, cli, monkeypatch):
    monkeypatch.setenv("FEED_URL", f"{server.url}/?t=Letmein12")
    server.routes["/"] = rss(post("one?t=Letmein12"))
    configure(a="${FEED_URL}")
    assert cli().status == 0
    assert b"Letmein12" not in OUTPUT.read_bytes()
