import json
from contextlib import closing
from pathlib import Path

import pytest

from feedtrim.config.load import load
from feedtrim.job.state import State
from feedtrim.job.status import statuses
from tests.loopback import redirect
from tests.samples import post, rss

FEED = rss(post(), post("two"))


def test_entries_and_lengths(site, configure, cli):
    site.routes["/"] = FEED
    configure('words = 10\nread_more = ""', a=site.url)
    assert json.loads(cli("status", "--json").out)[0]["entries"] is None
    cli()
    cli()
    [feed] = json.loads(cli("status", "--json").out)
    assert (feed["entries"], feed["words_before"], feed["words_after"]) == (2, 101, 10)
    assert cli("status").out.split()[-4:] == ["2", "101", "->", "10"]
    released = "name title health address last_success last_change failing_since error moved_to"
    assert list(feed)[:9] == released.split()


def test_a_job_that_has_stopped(site, configure, cli, wait):
    site.routes["/"] = FEED
    configure(a=site.url)
    for _ in range(4):
        cli()
        wait(3600)
    assert cli("status").status == 0
    wait(3 * 3600)
    result = cli("status")
    assert result.status == 1 and "the job has not run since" in result.out
    assert json.loads(cli("status", "--json").out)[0]["stopped"] is True
    cli()
    assert cli("status").status == 0


def test_urls_are_those_that_a_reader_has(configure, cli, monkeypatch):
    monkeypatch.setenv("TOKEN", "Xk29fjQ7pLm3")
    configure(a="https://me:pw@a.example/${TOKEN}?key=1", b="${UNSET_HERE}")
    old = [line.split("\t")[0] for line in cli("status", "--urls").out.splitlines()]
    assert old == ["https://me:pw@a.example/Xk29fjQ7pLm3?key=1", "${UNSET_HERE}"]


@pytest.mark.parametrize(
    ("keys", "path"), [("", "/Xk29fjQ7pLm3/feed"), ("private = true", "/words")]
)
def test_a_move_that_could_show_a_token_names_only_the_site(keys, path, site, configure, cli):
    site.routes = {"/": redirect(path, 301), path: FEED}
    configure(keys, a=site.url)
    cli()
    assert json.loads(cli("status", "--json").out)[0]["moved_to"] == [f"{site.url}/"]


def test_a_plain_move_is_shown_whole(site, configure, cli):
    site.routes = {"/": redirect("/blog/?feed=rss2", 301), "/blog/": FEED}
    configure(a=site.url)
    cli()
    assert f"moved to {site.url}/blog/?feed=rss2" in cli("status").out


def test_causes_that_are_safe_to_publish(site, configure, cli):
    site.routes = {"/": FEED, "/page": b"<html></html>"}
    configure(a=[site.url, f"{site.url}/missing"], b=f"{site.url}/page", c="/no/such/file")
    cli()
    config = load(Path("config.toml"))
    with closing(State(config.state_dir, read_only=True)) as state:
        found = [(f.written, f.partial, f.public_error) for f in statuses(config, state)]
    assert found == [
        (True, True, "the source answered HTTP 404 Not Found"),
        (False, False, "the source is not a readable feed"),
        (False, False, "the source could not be fetched"),
    ]


def test_running_one_feed_by_hand_does_not_hide_a_stopped_job(site, configure, cli, wait):
    site.routes["/"] = FEED
    configure(a=site.url, b=site.url)
    cli()
    wait(3 * 86_400)
    cli("run", "a")
    assert "the job has not run since" in cli("status").out
    cli("run", "b")  # some schedule each feed by itself
    assert cli("status").status == 0
