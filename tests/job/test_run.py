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


@pytest.mark.parametrize(
    "headers", [{"ETag": 'W/"1"'}, {"Last-Modified": "Mon, 01 Jul 2024 10:00:00 GMT"}, {}]
)
def test_an_unchanged_source_is_not_trimmed_again(headers, site, configure, cli, monkeypatch):
    site.routes["/"] = reply(FEED, headers=headers)
    configure(a=site.url)
    cli()
    written = OUTPUT.stat()
    monkeypatch.setattr("feedtrim.job.update.Update.task", lambda self: pytest.fail("trimmed"))
    assert "0 updated, 1 unchanged" in cli("-v").out
    assert OUTPUT.stat().st_ino == written.st_ino
    assert set(headers.values()) <= set(site.seen[-1][1].values())


def test_the_same_output_is_not_written_again(site, configure, cli):
    site.routes["/"] = FEED
    configure(a=site.url)
    cli()
    written = OUTPUT.stat()
    site.routes["/"] = FEED.replace(b"THE-END", b"edited past the cut")
    assert cli().status == 0
    assert OUTPUT.stat().st_ino == written.st_ino


@pytest.mark.parametrize("change", ["option", "base_url", "version", "deleted", "edited", "state"])
def test_a_change_takes_effect_despite_304(change, site, configure, cli, monkeypatch):
    site.routes["/"] = TAGGED
    configure('min_interval = "1h"', a=site.url)
    cli()
    {
        "option": lambda: configure('min_interval = "1h"\nwords = 2', a=site.url),
        "base_url": lambda: configure('min_interval = "1h"', 'base_url = "http://f/"', a=site.url),
        "version": lambda: monkeypatch.setattr("feedtrim.job.update.__version__", "next"),
        "deleted": OUTPUT.unlink,
        "edited": lambda: OUTPUT.write_bytes(OUTPUT.read_bytes()[:-20]),
        "state": lambda: STATE.write_bytes(b"not a database" * 100),
    }[change]()
    assert cli() == (0, "", "")
    assert [headers["If-None-Match"] for _, headers in site.seen] == [None, None]
    assert texts(OUTPUT.read_bytes(), "guid") == ["tag:one"]
    cli()
    assert len(site.seen) == 2


def test_entries_age_out_despite_304(site, configure, cli, wait):
    date = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    site.routes["/"] = reply(rss(post(more=f"<dc:date>{date}</dc:date>")), headers={"ETag": "1"})
    configure('max_age = "1d"', a=site.url)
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
def test_waiting_lasts_across_runs(route, keys, seconds, site, configure, cli, wait):
    site.routes["/"] = route
    configure(keys, a=site.url)
    assert cli().status == cli().status
    assert len(site.seen) == 1
    cli("--force")
    assert len(site.seen) == 2
    wait(seconds)
    cli()
    assert len(site.seen) == 3


def test_gone_is_left_alone_but_still_reported(site, configure, cli, wait):
    site.routes["/"] = reply(status=410)
    configure(a=site.url)
    cli()
    wait(86_400)
    site.routes["/"] = FEED
    assert "410" in cli().err
    assert cli("--force") == cli() == (0, "", "")


def test_alert_after(site, configure, cli, wait):
    configure(top='alert_after = "1d"', a=site.url)
    assert cli().status == 1  # there is no good output yet
    site.routes["/"] = FEED
    cli()
    site.routes.clear()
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


def test_status(site, configure, cli):
    site.routes = {"/a": redirect("/new?key=abc", 301), "/new": FEED}
    configure(top='base_url = "https://f.example/x"', a=f"{site.url}/a", b=f"{site.url}/b")
    assert [feed["health"] for feed in json.loads(cli("status", "--json").out)] == ["pending"] * 2
    cli()
    a, b = json.loads(cli("status", "--json").out)
    assert (a["health"], a["moved_to"]) == ("ok", [f"{site.url}/new"])
    assert a["last_change"] == a["last_success"] is not None
    assert (b["last_success"], b["error"]) == (None, "HTTP 404 Not Found; check the url")
    assert f"{site.url}/a\thttps://f.example/x/a.xml\n" in cli("status", "--urls").out
    assert attributes(OUTPUT.read_bytes(), "atom:link")[0]["href"] == "https://f.example/x/a.xml"


def test_first_sighting_stands_in_for_a_date(site, configure, cli, wait):
    site.routes["/"] = FEED
    configure('format = "atom"', a=site.url)
    cli()
    [first] = texts(OUTPUT.read_bytes(), "atom:entry/atom:updated")
    wait(3600)
    site.routes["/"] = rss(post("two"), post())
    cli()
    new, old = texts(OUTPUT.read_bytes(), "atom:entry/atom:updated")
    assert new > old == first > "2020"


def test_dry_run_writes_nothing(site, configure, cli, tmp_path):
    site.routes["/"] = FEED
    configure(top="index = true", a=site.url)
    assert "1 updated" in cli("--dry-run").out
    assert os.listdir(tmp_path) == ["config.toml"]


def test_named_feeds_only(site, configure, cli):
    site.routes["/"] = FEED
    configure(a=site.url, garden="${UNSET_HERE}")
    assert cli("run", "a").status == 0
    assert "did you mean 'garden'" in cli("run", "gardn").err


def test_permissions(site, configure, cli):
    site.routes["/"] = FEED
    configure(a=site.url)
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


def test_full_disk(site, configure, cli, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    site.routes["/"] = TAGGED
    configure(a=site.url)
    cli()
    good = OUTPUT.read_bytes()
    site.routes["/"] = reply(rss(post("two")), headers={"ETag": '"2"'})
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


def test_merging(site, configure, cli):
    other = rss(dated("b", 2), dated("a", 1)).replace(b"<title>Site", b"<title>Other")
    site.routes = {"/1": rss(dated("a", 1), dated("c", 3)), "/2": other}
    configure(a=[f"{site.url}/1", f"{site.url}/2"])
    assert cli() == (0, "", "")
    assert texts(OUTPUT.read_bytes(), "item/title") == ["c", "b", "a"]
    assert texts(OUTPUT.read_bytes(), "source") == ["Site", "Other", "Site"]

    for day, fault in ((4, reply(status=500)), (5, b"<html>")):
        site.routes = {"/1": rss(dated(f"new{day}", day)), "/2": fault}
        assert "a: source 2" in cli().err
        assert texts(OUTPUT.read_bytes(), "item/title") == [f"new{day}", "b", "a"]

    excerpts = texts(OUTPUT.read_bytes(), "item/description")
    STATE.unlink()
    site.routes["/1"] = rss(dated("new6", 6))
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


def test_a_mended_config_does_not_wait_for_min_interval(site, configure, cli):
    site.routes["/"] = FEED
    configure('min_interval = "1d"\nmax_size = 10', a=site.url)
    cli()
    assert "--force" in cli().err
    configure('min_interval = "1d"', a=site.url)
    assert cli().status == 0


def test_a_symbolic_link_is_not_replaced(site, configure, cli):
    site.routes["/"] = FEED
    configure(a=site.url)
    cli()
    OUTPUT.symlink_to(OUTPUT.rename("kept.xml").resolve())
    site.routes["/"] = rss(post("two"))
    assert cli().status == 1
    assert OUTPUT.is_symlink()


def test_litter_that_another_config_may_be_writing_stays(configure, cli, wait):
    configure(a="a.xml")
    Path("public").mkdir()
    (litter := Path("public/.b.xml.0123abcd.feedtrim-tmp")).touch()
    cli()
    assert litter.exists()
    wait(4000)
    cli()
    assert not litter.exists()


def test_the_same_bytes_from_another_folder_resolve_afresh(site, configure, cli):
    feed = rss("<guid>tag:one</guid><link>one</link>").replace(b"https://site.example/", b"")
    configure(a=site.url)
    for folder in ("old", "new"):
        site.routes = {"/": redirect(f"/{folder}/feed"), f"/{folder}/feed": feed}
        cli()
        assert texts(OUTPUT.read_bytes(), "item/link") == [f"{site.url}/{folder}/one"]


def test_an_edit_at_the_end_of_a_long_pattern_takes_effect(site, configure, cli):
    site.routes["/"] = TAGGED
    for word, kept in (("two", ["one"]), ("one", [])):
        configure(f"exclude = ['/{'x' * 300}|{word}/']", a=site.url)
        cli()
        assert texts(OUTPUT.read_bytes(), "item/title") == kept


@pytest.mark.parametrize("fault", ["write", "new address", "new merged source", "question"])
def test_alert_after_does_not_quiet(fault, site, configure, cli, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    url, top = f"{site.url}/?t=Xk29fjQ7pLm3", 'alert_after = "1d"'
    site.routes["/"] = FEED
    configure(top=top, a=url)
    assert cli().status == 0
    site.routes["/"] = rss(post("two?t=Xk29fjQ7pLm3" if fault == "question" else "two"))
    if fault == "write":
        monkeypatch.setattr(os, "fsync", full)
    elif fault != "question":
        typo = f"{site.url}/typo"
        configure(top=top, a=typo if fault == "new address" else [url, typo])
    assert cli().status == cli().status == 1


def titled(title, *items):
    return rss(*items).replace(b"<title>Site", f"<title>{title}".encode())


@pytest.mark.parametrize("state_is_lost", [True, False])
def test_a_removed_source_leaves_while_another_fails(state_is_lost, site, configure, cli):
    site.routes = {f"/{name}": titled(name, post(name)) for name in "xyz"}
    configure(a=[f"{site.url}/{name}" for name in "xyz"])
    cli()
    del site.routes["/y"]
    configure(a=[f"{site.url}/{name}" for name in ("x", "y", "never")])
    if state_is_lost:
        STATE.unlink()
    cli()
    assert texts(OUTPUT.read_bytes(), "item/title") == ["x", "y"]


def test_a_source_that_changes_its_title_does_not_pile_up(site, configure, cli):
    configure(a=[f"{site.url}/x", f"{site.url}/never"])
    for day in "123":
        site.routes["/x"] = titled(f"Day {day}", post(day))
        cli()
        assert texts(OUTPUT.read_bytes(), "item/title") == [day]


@pytest.mark.parametrize("left", ["as a list", "alone", "with no state", "replaced"])
def test_a_source_leaves_a_merge_while_the_others_are_down(left, site, configure, cli):
    site.routes = {"/a": rss(post("from a")), "/b": rss(post("from b"))}
    configure(a=[f"{site.url}/a", kept := f"{site.url}/b"])
    cli()
    site.routes = {}
    if left == "with no state":
        STATE.unlink()
    configure(a={"alone": kept, "replaced": [f"{site.url}/c"]}.get(left, [kept]))
    assert cli().status == 1
    output = OUTPUT.read_text()
    assert ("from a" in output, "from b" in output) == (False, left != "replaced")
